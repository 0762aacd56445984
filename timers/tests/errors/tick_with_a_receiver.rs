use acron_timers::SignalTimers;

struct Turret {
    timers: SignalTimers<Self>,
}

impl Turret {
    fn update(&mut self, dt: f32) {
        self.timers.tick(dt);
    }
}

fn main() {}
