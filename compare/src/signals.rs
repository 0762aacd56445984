//! An emit. Every side runs the same closures, which capture a value and add to a counter.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use acron_signals::Signal;
use signals2::{Connect1, Emit1};

use crate::race::Side;

/// Atomic only because signals2 lends its callbacks nothing. A load and a store cost no lock.
static CALLS: AtomicUsize = AtomicUsize::new(0);

fn callback() -> impl Fn(usize) + Send + Sync {
    let weight = black_box(1);
    move |value| CALLS.store(CALLS.load(Relaxed) + value * weight, Relaxed)
}

fn counting(mut emit: impl FnMut(usize)) -> impl Side {
    move || {
        CALLS.store(0, Relaxed);
        emit(black_box(1));
        CALLS.load(Relaxed)
    }
}

fn signal(callbacks: usize) -> Signal<usize> {
    let mut signal = Signal::new();
    for _ in 0..callbacks {
        signal.connect(callback());
    }
    signal
}

pub fn direct(callbacks: usize) -> impl Side {
    let mut signal = signal(callbacks);
    counting(move |value| signal.emit(value))
}

/// The form whose callbacks may change the signal's owner.
pub fn prepared(callbacks: usize) -> impl Side {
    let mut signal = signal(callbacks);
    counting(move |value| signal.prepare(value).deliver(&mut ()))
}

/// The least that a list of callbacks can cost.
pub fn floor(callbacks: usize) -> impl Side {
    let boxed = |_| Box::new(callback()) as Box<dyn FnMut(usize)>;
    let mut list: Vec<_> = (0..callbacks).map(boxed).collect();
    counting(move |value| list.iter_mut().for_each(|callback| callback(value)))
}

pub fn signals2(callbacks: usize) -> impl Side {
    let signal = signals2::Signal::<(usize,)>::new();
    for _ in 0..callbacks {
        signal.connect(callback());
    }
    counting(move |value| _ = signal.emit(value))
}
