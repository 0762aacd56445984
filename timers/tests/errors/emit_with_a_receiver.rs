use acron_timers::signals::{EmitQueue, Signal};

struct Door {
    knocked: Signal<(), Self>,
    later: EmitQueue<Self>,
}

impl Door {
    fn knock(&mut self) {
        self.knocked.emit(());
        self.later.flush();
    }
}

fn main() {}
