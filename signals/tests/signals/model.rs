//! Random operations, from outside and from within callbacks, against a plain list.

use std::collections::VecDeque;

use acron_signals::{Connection, EmitQueue, Guard, Reply, Signal};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const GUARDS: usize = 2;
/// Callbacks can emit without end, so each run has this many calls that do anything.
const FUEL: usize = 150;

#[derive(Clone, Copy, Debug)]
enum Term {
    Lasting,
    Once,
    While(usize),
}

#[derive(Clone, Debug)]
enum Op {
    /// Connects a callback that performs `script`.
    Connect {
        term: Term,
        script: Vec<Op>,
        leaves: bool,
    },
    /// Disconnects the nth connection ever made.
    Disconnect(usize),
    ReplaceGuard(usize),
    Clear,
    Block(bool),
    Emit,
    Queue,
    Flush,
}

fn op() -> impl Strategy<Value = Op> {
    let simple = || {
        prop_oneof![
            4 => (0..12_usize).prop_map(Op::Disconnect),
            2 => (0..GUARDS).prop_map(Op::ReplaceGuard),
            1 => Just(Op::Clear),
            2 => prop::bool::weighted(0.3).prop_map(Op::Block),
            6 => Just(Op::Emit),
            3 => Just(Op::Queue),
            3 => Just(Op::Flush),
        ]
    };
    let or_connect = |inner: BoxedStrategy<Op>| {
        let guarded = (0..GUARDS).prop_map(Term::While);
        let term = prop_oneof![Just(Term::Lasting), Just(Term::Once), guarded];
        let connect = (term, vec(inner, 0..3), prop::bool::weighted(0.2)).prop_map(
            |(term, script, leaves)| Op::Connect {
                term,
                script,
                leaves,
            },
        );
        prop_oneof![3 => simple(), 2 => connect].boxed()
    };
    or_connect(or_connect(simple().boxed()))
}

#[derive(Default)]
struct Real {
    signal: Signal<(), Real>,
    queue: EmitQueue<Real>,
    guards: [Guard; GUARDS],
    connections: Vec<Connection>,
    calls: Vec<usize>,
}

impl Real {
    fn apply(&mut self, op: &Op) {
        match op.clone() {
            Op::Connect {
                term,
                script,
                leaves,
            } => {
                let number = self.connections.len();
                let callback = move |real: &mut Self| {
                    real.calls.push(number);
                    if real.calls.len() < FUEL {
                        script.iter().for_each(|op| real.apply(op));
                    }
                    if leaves {
                        Reply::Disconnect
                    } else {
                        Reply::Stay
                    }
                };
                self.connections.push(match term {
                    Term::Lasting => self.signal.connect(callback),
                    Term::Once => self.signal.connect_once(callback),
                    Term::While(guard) => self.signal.connect_while(&self.guards[guard], callback),
                });
            }
            Op::Disconnect(number) => {
                if let Some(&connection) = self.connections.get(number) {
                    self.signal.disconnect(connection);
                }
            }
            Op::ReplaceGuard(guard) => self.guards[guard] = Guard::new(),
            Op::Clear => self.signal.clear(),
            Op::Block(true) => self.signal.block(),
            Op::Block(false) => self.signal.unblock(),
            Op::Emit => self.signal.prepare(()).deliver(self),
            Op::Queue => self.queue.push(self.signal.prepare(())),
            Op::Flush => EmitQueue::flush_in(self, |real| &mut real.queue),
        }
    }
}

#[derive(Default)]
struct Model {
    /// Every callback that was ever connected.
    callbacks: Vec<(Term, Vec<Op>, bool)>,
    connected: Vec<usize>,
    blocked: bool,
    queue: VecDeque<Vec<usize>>,
    calls: Vec<usize>,
}

impl Model {
    fn apply(&mut self, op: &Op) {
        match op.clone() {
            Op::Connect {
                term,
                script,
                leaves,
            } => {
                self.connected.push(self.callbacks.len());
                self.callbacks.push((term, script, leaves));
            }
            Op::Disconnect(number) => self.connected.retain(|&other| other != number),
            Op::ReplaceGuard(guard) => self
                .connected
                .retain(|&n| !matches!(self.callbacks[n].0, Term::While(g) if g == guard)),
            Op::Clear => self.connected.clear(),
            Op::Block(blocked) => self.blocked = blocked,
            Op::Emit => self.deliver(self.audience()),
            Op::Queue => self.queue.push_back(self.audience()),
            Op::Flush => {
                for _ in 0..self.queue.len() {
                    let audience = self.queue.pop_front().unwrap_or_default();
                    self.deliver(audience);
                }
            }
        }
    }

    fn audience(&self) -> Vec<usize> {
        if self.blocked {
            Vec::new()
        } else {
            self.connected.clone()
        }
    }

    fn deliver(&mut self, audience: Vec<usize>) {
        for number in audience {
            if !self.connected.contains(&number) {
                continue;
            }
            let (term, script, leaves) = self.callbacks[number].clone();
            if let Term::Once = term {
                self.apply(&Op::Disconnect(number));
            }
            self.calls.push(number);
            if self.calls.len() < FUEL {
                script.iter().for_each(|op| self.apply(op));
            }
            if leaves {
                self.apply(&Op::Disconnect(number));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_signal_behaves_like_a_plain_list(ops in vec(op(), 0..40)) {
        let (mut real, mut model) = (Real::default(), Model::default());
        for op in &ops {
            real.apply(op);
            model.apply(op);
            prop_assert_eq!(&real.calls, &model.calls);
            prop_assert_eq!(real.signal.len(), model.connected.len());
            prop_assert_eq!(real.signal.is_empty(), model.connected.is_empty());
            prop_assert_eq!(real.queue.len(), model.queue.len());
        }
    }
}
