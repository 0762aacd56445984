//! An emit. Every side runs the same closures, which add to a counter.
//!
//! The counters are atomic only because signals2 lends its callbacks nothing. No lock is taken.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use acron_signals::Signal;
use signals2::{Connect1, Emit1};

use crate::race::{CHECKED, Side};

fn add(counter: &AtomicUsize, value: usize) {
    counter.store(counter.load(Relaxed) + value, Relaxed);
}

/// A number of callbacks, and a way to count their calls.
pub trait Work: Copy {
    fn callbacks(self) -> impl Iterator<Item = impl Fn(usize) + Send + Sync + 'static>;

    /// The calls that any side has made so far.
    fn calls(self) -> usize;
}

/// Callbacks that all add to one total, as they would to a score.
#[derive(Clone, Copy)]
pub struct Total(pub usize);

static TOTAL: AtomicUsize = AtomicUsize::new(0);

impl Work for Total {
    fn callbacks(self) -> impl Iterator<Item = impl Fn(usize) + Send + Sync + 'static> {
        let weight = black_box(1);
        (0..self.0).map(move |_| move |value| add(&TOTAL, value * weight))
    }

    fn calls(self) -> usize {
        TOTAL.load(Relaxed)
    }
}

/// Callbacks with a counter each. None waits for the one before, so only the dispatch is timed.
#[derive(Clone, Copy)]
pub struct Separate(pub usize);

static COUNTERS: [AtomicUsize; 1000] = [const { AtomicUsize::new(0) }; 1000];

impl Work for Separate {
    fn callbacks(self) -> impl Iterator<Item = impl Fn(usize) + Send + Sync + 'static> {
        COUNTERS[..self.0]
            .iter()
            .map(|counter| move |value| add(counter, value))
    }

    fn calls(self) -> usize {
        COUNTERS.iter().map(|counter| counter.load(Relaxed)).sum()
    }
}

/// Counting would cost as much as an emit, so it stops when the race stops checking.
fn side(work: impl Work, mut emit: impl FnMut(usize)) -> impl Side {
    let mut checks = 0..CHECKED;
    move || {
        let before = checks.next().map(|_| work.calls());
        emit(black_box(1));
        before.map_or(0, |before| work.calls() - before)
    }
}

fn signal(work: impl Work) -> Signal<usize> {
    let mut signal = Signal::new();
    for callback in work.callbacks() {
        signal.connect(callback);
    }
    signal
}

pub fn direct(work: impl Work) -> impl Side {
    let mut signal = signal(work);
    side(work, move |value| signal.emit(value))
}

/// The form whose callbacks may change the signal's owner.
pub fn prepared(work: impl Work) -> impl Side {
    let mut signal = signal(work);
    side(work, move |value| signal.prepare(value).deliver(&mut ()))
}

/// The least that a list of callbacks can cost.
pub fn floor(work: impl Work) -> impl Side {
    let boxed = |callback| Box::new(callback) as Box<dyn FnMut(usize)>;
    let mut list: Vec<_> = work.callbacks().map(boxed).collect();
    side(work, move |value| {
        list.iter_mut().for_each(|callback| callback(value))
    })
}

pub fn signals2(work: impl Work) -> impl Side {
    let signal = signals2::Signal::<(usize,)>::new();
    for callback in work.callbacks() {
        signal.connect(callback);
    }
    side(work, move |value| _ = signal.emit(value))
}
