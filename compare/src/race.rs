//! Times two sides on the same work.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// How many operations both sides must agree on before they are timed.
pub const CHECKED: usize = 170;
/// Many short rounds, of which the best counts, shrug off whatever else the machine is doing.
const ROUNDS: usize = 45;
const ROUND_TIME: Duration = Duration::from_millis(6);

/// The time for one operation, in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    pub ours: f64,
    pub peer: f64,
}

impl Times {
    /// Above 1, we are the faster.
    pub fn ratio(self) -> f64 {
        self.peer / self.ours
    }
}

/// The two sides did not do the same work, so their times would mean nothing.
#[derive(Debug, PartialEq)]
pub struct Mismatch {
    operation: usize,
    ours: usize,
    peer: usize,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            operation,
            ours,
            peer,
        } = self;
        write!(
            f,
            "operation {operation} fired {ours} on our side, but {peer} on the peer's"
        )
    }
}

/// One operation (a tick, an emit or a step), which returns how many things fired in it.
pub trait Side: FnMut() -> usize {}

impl<F: FnMut() -> usize> Side for F {}

pub fn race(mut ours: impl Side, mut peer: impl Side) -> Result<Times, Mismatch> {
    for operation in 1..=CHECKED {
        let (ours, peer) = (ours(), peer());
        if ours != peer {
            return Err(Mismatch {
                operation,
                ours,
                peer,
            });
        }
    }

    let (our_count, peer_count) = (
        operations_per_round(&mut ours),
        operations_per_round(&mut peer),
    );
    let mut best = Times {
        ours: f64::INFINITY,
        peer: f64::INFINITY,
    };
    for _ in 0..ROUNDS {
        best.ours = best.ours.min(nanos_each(&mut ours, our_count));
        best.peer = best.peer.min(nanos_each(&mut peer, peer_count));
    }
    Ok(best)
}

fn operations_per_round(side: &mut impl Side) -> u32 {
    let mut count = 2;
    while nanos_each(side, count) * f64::from(count) < ROUND_TIME.as_nanos() as f64 {
        count *= 2;
    }
    count
}

#[inline(never)]
fn nanos_each(side: &mut impl Side, count: u32) -> f64 {
    let start = Instant::now();
    for _ in 0..count {
        // Hiding the side's state keeps the compiler from merging one operation with the next.
        black_box(black_box(&mut *side)());
    }
    start.elapsed().as_nanos() as f64 / f64::from(count)
}

#[test]
fn sides_that_fire_differently_are_not_timed() {
    let mut counts = [1, 1, 2].into_iter();
    let mismatch = race(|| 1, || counts.next().unwrap()).unwrap_err();
    assert_eq!(
        mismatch.to_string(),
        "operation 3 fired 1 on our side, but 2 on the peer's"
    );
}
