//! The loop and the input map on SDL 3, with timed input. The keys in the places of A and D move, and
//! Space or a click hops. Hold F and let go for a high jump. A gamepad works too.

use std::error::Error;

use acron_fixed_loop::{Clock, GameLoop, Interpolated, Pacer, Rate, SystemClock};
use acron_input_map::sdl3_022::Adapter;
use acron_input_map::{InputMap, actions};
use sdl3::{event::Event, pixels::Color, render::FRect};
use sdl3_022 as sdl3;

actions! { enum Act { Left, Right, Move, Hop, Charge } }

struct Game {
    input: InputMap<Act>,
    ball: Interpolated<[f32; 2]>,
    climb: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = InputMap::builder()
        .held(Act::Left, &["A", "Left", "LeftStickLeft"])
        .held(Act::Right, &["D", "Right", "LeftStickRight"])
        .axis(Act::Move, [Act::Left, Act::Right])
        .edges(Act::Hop, &["Space", "LMB", "WheelUp", "PadSouth"])
        .edges(Act::Charge, &["F", "RMB", "RightTrigger"])
        .build()?;
    let (ball, climb) = (Interpolated::new([400.0, 0.0]), 0.0);
    // The steps of a stall are made up for, each with the input of its own moment.
    let mut game = GameLoop::new(Game { input, ball, climb })
        .with_input(|g| &mut g.input)
        .with_max_debt(5.0)?;
    game.register_fn(|g, ctx, dt| {
        let ([x, height], keys) = (*g.ball.current(), g.input.state());
        let say = |what| println!("step {}: {what}", ctx.step_count());
        g.climb -= 2000.0 * dt;
        for _ in 0..keys.presses(Act::Hop) {
            say("hop");
            g.climb = 600.0;
        }
        if keys.just_pressed(Act::Charge) {
            say("charge");
        }
        if keys.just_cancelled(Act::Charge) {
            say("cancel");
        } else if keys.just_released(Act::Charge) {
            say("jump");
            g.climb = 1200.0;
        }
        let x = x + keys.axis(Act::Move) * 300.0 * dt;
        g.ball.push([x, f32::max(0.0, height + g.climb * dt)]);
    });

    let sdl = sdl3::init()?;
    let window = sdl.video()?.window("acron on SDL", 800, 600).build()?;
    let (mut pump, mut adapter) = (sdl.event_pump()?, Adapter::new(&sdl, &window)?);
    let mut canvas = window.into_canvas();
    let (clock, mut pacer) = (SystemClock::new(), Pacer::new(Rate::from_hz(60)?));
    loop {
        pacer.wait(&clock);
        for event in adapter.feed_at(&mut game.state_mut().input, pump.poll_iter(), clock.now()) {
            if let Event::Quit { .. } = event {
                return Ok(());
            }
        }
        game.run_frame(&clock);

        let prompt = |action| game.state().input.prompt(action).unwrap_or_default();
        let title = format!(
            "acron on SDL: {} and {} move",
            prompt(Act::Left),
            prompt(Act::Right)
        );
        if canvas.window().title() != title {
            canvas.window_mut().set_title(&title)?;
        }
        let [x, height] = game.state().ball.at(game.alpha());
        canvas.set_draw_color(Color::BLACK);
        canvas.clear();
        canvas.set_draw_color(Color::RGB(255, 160, 48));
        canvas.fill_rect(FRect::new(x - 20.0, 560.0 - height, 40.0, 40.0))?;
        canvas.present();
    }
}
