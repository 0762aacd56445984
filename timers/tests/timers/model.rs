//! Random operations against a list of timers that count in exact fractions.
//!
//! Any operation can come between two polls, which covers whatever a callback could do.

use std::time::Duration;

use acron_timers::{EventTimers, Seconds, Timer, TimerId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

type Exact = num_rational::Ratio<i128>;

/// A fraction of a second, and the type in which the group is given it.
#[derive(Clone, Copy, Debug)]
struct Time(u32, u32, Spelling);

#[derive(Clone, Copy, Debug)]
enum Spelling {
    F32,
    F64,
    Duration,
    Ratio,
}

impl Time {
    fn exact(self) -> Exact {
        Exact::new(self.0.into(), self.1.into())
    }

    fn spelt(self) -> Seconds {
        let seconds = f64::from(self.0) / f64::from(self.1);
        let spelt = match self.2 {
            Spelling::F32 => Seconds::new(seconds as f32),
            Spelling::F64 => Seconds::new(seconds),
            Spelling::Duration => Seconds::new(Duration::from_secs_f64(seconds)),
            Spelling::Ratio => Seconds::ratio(self.0, self.1),
        };
        spelt.unwrap()
    }
}

fn time() -> impl Strategy<Value = Time> {
    use Spelling::*;
    // Few denominators make many ties. 61 is one that the timers have to round.
    let fraction = prop_oneof![
        8 => (0..7_u32, select(&[10, 30, 60, 61][..])),
        1 => select(&[(1, 144), (1, 165), (50, 2997), (1001, 30_000), (1, 1)][..]),
    ];
    (fraction, select(&[F32, F64, Duration, Ratio][..]))
        .prop_map(|((p, q), spelling)| Time(p, q, spelling))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    OneShot,
    Repeating,
    After,
}

#[derive(Clone, Copy, Debug)]
enum Command {
    Start,
    StartWith(Time),
    Stop,
    Pause,
    Resume,
    Remove,
}

#[derive(Clone, Copy, Debug)]
enum Op {
    Add(Kind, Time),
    On(Index, Command),
    Tick(Time),
    Poll(u8),
    Restore,
}

fn op() -> impl Strategy<Value = Op> {
    use Command::*;
    let kind = select(&[Kind::OneShot, Kind::Repeating, Kind::After][..]);
    let command = prop_oneof![
        5 => select(&[Start, Stop, Pause, Resume, Resume, Remove][..]),
        1 => time().prop_map(StartWith),
    ];
    prop_oneof![
        6 => (kind, time()).prop_map(|(kind, wait)| Op::Add(kind, wait)),
        8 => (any::<Index>(), command).prop_map(|(which, command)| Op::On(which, command)),
        6 => time().prop_map(Op::Tick),
        6 => (1..12_u8).prop_map(Op::Poll),
        1 => Just(Op::Restore),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Removed,
    Stopped,
    Paused,
    Running,
    Due,
}

struct ModelTimer {
    id: TimerId,
    kind: Kind,
    wait: Exact,
    left: Exact,
    state: State,
}

impl ModelTimer {
    fn obey(&mut self, command: Command) {
        self.state = match (command, self.state) {
            (Command::Remove, _) | (_, State::Removed) => State::Removed,
            (Command::StartWith(Time(0, ..)), state) if self.kind == Kind::Repeating => state,
            (Command::StartWith(wait), _) => {
                self.wait = wait.exact();
                return self.obey(Command::Start);
            }
            (Command::Start, _) => {
                self.left = self.wait;
                State::Running
            }
            (Command::Stop, _) if self.kind == Kind::After => State::Removed,
            (Command::Stop, _) => State::Stopped,
            (Command::Pause, State::Running | State::Due) => State::Paused,
            (Command::Resume, State::Paused) => State::Running,
            (_, state) => state,
        };
    }

    fn add_time_left(&mut self, time: Exact) {
        if matches!(self.state, State::Running | State::Due) {
            self.left += time;
            self.state = if self.left > 0.into() {
                State::Running
            } else {
                State::Due
            };
        }
    }

    fn time_left(&self) -> Duration {
        let nanos = match self.state {
            State::Removed | State::Stopped => 0,
            _ => (self.left * 1_000_000_000).round().to_integer().max(0),
        };
        Duration::from_nanos(nanos as u64)
    }
}

fn poll(model: &mut [ModelTimer]) -> Option<usize> {
    let due = (0..model.len()).filter(|&number| model[number].state == State::Due);
    let number = due.min_by_key(|&number| model[number].left)?;
    let timer = &mut model[number];
    match timer.kind {
        Kind::Repeating => timer.add_time_left(timer.wait),
        Kind::OneShot | Kind::After => timer.obey(Command::Stop),
    }
    Some(number)
}

fn add(
    group: &mut EventTimers<usize>,
    kind: Kind,
    wait: Seconds,
    number: usize,
) -> Option<TimerId> {
    match kind {
        Kind::OneShot => Some(group.add(Timer::new(wait).ok()?.with_autostart(true), number)),
        Kind::Repeating => group.every(wait, number).ok(),
        Kind::After => group.after(wait, number).ok(),
    }
}

/// Returns whether the timer existed, or `None` for a refused wait.
fn command(group: &mut EventTimers<usize>, id: TimerId, command: Command) -> Option<bool> {
    Some(match command {
        Command::Start => group.start(id),
        Command::StartWith(wait) => group.start_with(id, wait.spelt()).ok()?,
        Command::Stop => group.stop(id),
        Command::Pause => group.pause(id),
        Command::Resume => group.resume(id),
        Command::Remove => group.remove(id).is_some(),
    })
}

#[cfg(feature = "serde")]
fn restored(group: &EventTimers<usize>) -> EventTimers<usize> {
    serde_json::from_str(&serde_json::to_string(group).unwrap()).unwrap()
}

#[cfg(not(feature = "serde"))]
fn restored(group: &EventTimers<usize>) -> EventTimers<usize> {
    group.clone()
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The second group is restored from itself now and then, and must stay the same as the first.
    #[test]
    fn a_group_and_its_restored_copy_follow_exact_fractions(ops in vec(op(), 0..150)) {
        let mut groups = [EventTimers::new(), EventTimers::new()];
        let mut model: Vec<ModelTimer> = Vec::new();
        for op in ops {
            match op {
                Op::Add(kind, time) => {
                    let ids = groups.each_mut().map(|it| add(it, kind, time.spelt(), model.len()));
                    prop_assert_eq!(ids[0], ids[1]);
                    prop_assert_eq!(ids[0].is_none(), kind == Kind::Repeating && time.0 == 0);
                    let (wait, state) = (time.exact(), State::Running);
                    model.extend(ids[0].map(|id| ModelTimer { id, kind, wait, left: wait, state }));
                }
                Op::On(_, _) if model.is_empty() => {}
                Op::On(which, order) => {
                    let timer = which.get_mut(&mut model);
                    for group in &mut groups {
                        let existed = command(group, timer.id, order).unwrap_or(true);
                        prop_assert_eq!(existed, timer.state != State::Removed);
                    }
                    timer.obey(order);
                }
                Op::Tick(dt) => {
                    groups.iter_mut().for_each(|group| _ = group.tick(dt.spelt()));
                    model.iter_mut().for_each(|timer| timer.add_time_left(-dt.exact()));
                }
                Op::Poll(times) => for _ in 0..times {
                    prop_assert_eq!(groups.each_mut().map(EventTimers::poll), [poll(&mut model); 2]);
                },
                Op::Restore => groups[1] = restored(&groups[1]),
            }
            prop_assert_eq!(&groups[0], &groups[1]);
        }

        let group = &groups[1];
        prop_assert_eq!(group.len(), model.iter().filter(|it| it.state != State::Removed).count());
        for timer in model {
            let stopped = matches!(timer.state, State::Removed | State::Stopped);
            prop_assert_eq!(group.is_stopped(timer.id), stopped);
            prop_assert_eq!(group.is_paused(timer.id), timer.state == State::Paused);
            prop_assert_eq!(group.time_left(timer.id), timer.time_left());
        }
    }

    #[test]
    fn a_lone_timer_follows_exact_fractions(wait in time(), ticks in vec(time(), 0..60)) {
        prop_assume!(wait.0 > 0);
        let mut timer = Timer::repeating(wait.spelt()).unwrap().with_autostart(true);
        let (mut elapsed, mut firings) = (Exact::from(0), 0);
        for dt in ticks {
            elapsed += dt.exact();
            firings += i128::from(timer.tick(dt.spelt()));
            prop_assert_eq!(firings, (elapsed / wait.exact()).to_integer());
        }
    }
}
