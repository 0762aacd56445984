//! A turret owns a group, whose `reload` timer calls the turret's own method.

use acron_timers::{SettingError, SignalTimers, Timer, TimerId};

struct Turret {
    timers: SignalTimers<Turret>,
    reload: TimerId,
    loaded: bool,
}

impl Turret {
    fn new() -> Result<Self, SettingError> {
        let mut timers = SignalTimers::new();
        let reload = timers.add(Timer::new(0.8)?, Self::on_reloaded);
        Ok(Self {
            timers,
            reload,
            loaded: true,
        })
    }

    fn fire(&mut self) {
        self.loaded = false;
        self.timers.start(self.reload);
    }

    fn on_reloaded(&mut self) {
        self.loaded = true;
    }

    fn physics_process(&mut self, dt: f32) {
        SignalTimers::tick_in(self, |turret| &mut turret.timers, dt);
    }
}

fn ticks_to_reload(turret: &mut Turret) -> u32 {
    turret.fire();
    let mut ticks = 0;
    while !turret.loaded {
        turret.physics_process(1.0 / 60.0);
        ticks += 1;
    }
    ticks
}

fn main() -> Result<(), SettingError> {
    let ticks = ticks_to_reload(&mut Turret::new()?);
    println!("The turret fired, and was loaded again on tick {ticks} at 60 Hz.");
    Ok(())
}

#[test]
fn the_turret_is_loaded_again_on_tick_48_every_time() {
    let mut turret = Turret::new().unwrap();
    assert_eq!([(); 3].map(|()| ticks_to_reload(&mut turret)), [48; 3]);
}
