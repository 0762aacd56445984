//! The behaviour of `acron_signals`, through its public API.

mod connecting;
mod deferred;
mod guards;
mod memory;
mod model;
mod reentrancy;
mod scaling;

use acron_signals::Signal;

/// Owns a signal whose callbacks are lent all of it, and records which of them ran.
#[derive(Clone, Default)]
struct Owner {
    signal: Signal<(), Owner>,
    log: String,
}

impl Owner {
    /// Emits, and returns what the callbacks recorded.
    fn emit(&mut self) -> String {
        self.reemit();
        std::mem::take(&mut self.log)
    }

    fn reemit(&mut self) {
        self.signal.prepare(()).deliver(self);
    }

    fn a(&mut self) {
        self.log.push('a');
    }

    fn b(&mut self) {
        self.log.push('b');
    }

    fn c(&mut self) {
        self.log.push('c');
    }
}
