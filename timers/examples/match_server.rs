//! A dedicated server with only the loop and timers: a 128 Hz match that ends after two seconds.

use acron_fixed_loop::{GameLoop, Rate, SystemClock};
use acron_timers::EventTimers;

#[derive(Clone, Debug)]
enum Event {
    Broadcast,
    MatchOver,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut timers = EventTimers::new();
    timers.every(0.25, Event::Broadcast)?;
    timers.after(2.0, Event::MatchOver)?;

    let mut server = GameLoop::new(timers)
        .with_rate(Rate::from_hz(128)?)
        .with_max_debt(0.25)?;
    server.register_fn(|timers, ctx, dt| {
        for event in timers.tick(dt) {
            println!("step {}: {event:?}", ctx.step_count());
            if let Event::MatchOver = event {
                ctx.stop();
            }
        }
    });
    server.run(&SystemClock::new());

    assert_eq!(server.step_count(), 256);
    Ok(())
}
