//! A whole game in a window: `cargo run --example minimal`.
//! WASD or the arrows move the square, a timer changes its colour, and P pauses.

use std::{error::Error, sync::Arc, time::Duration};

use acron_fixed_loop::winit_030::{App, Frame, Host, Runner};
use acron_fixed_loop::{GameLoop, Interpolated};
use acron_input_map::InputMap;
use acron_timers::Timer;
use winit::{event::Event, window::Window};

type Result = std::result::Result<(), Box<dyn Error>>;
/// The input, the square's position, and its colour.
type State = (InputMap<&'static str>, Interpolated<[f32; 2]>, u32);

struct Screen(softbuffer::Surface<Arc<Window>, Arc<Window>>);

impl App for Screen {
    type State = State;
    type Error = Box<dyn Error>;

    fn event(&mut self, game: &mut GameLoop<State>, _: &mut Host, event: &Event<()>) -> Result {
        game.state_mut().0.handle(event);
        Ok(())
    }

    fn update(&mut self, game: &mut GameLoop<State>, _: &mut Host, _: Duration) -> Result {
        // No step runs during a pause, so this key is read outside the steps.
        match game.state_mut().0.take_frame().just_pressed("pause") {
            true if game.is_paused() => game.resume(),
            true => game.pause(),
            false => {}
        }
        Ok(())
    }

    fn draw(&mut self, game: &mut GameLoop<State>, host: &mut Host, _: Frame) -> Result {
        let (_, position, colour) = game.state();
        let [x, y] = position.at(game.alpha()).map(|at| at as usize);
        let [width, height]: [u32; 2] = host.window().inner_size().into();
        self.0.resize(width.try_into()?, height.try_into()?)?;
        let mut pixels = self.0.buffer_mut()?;
        pixels.fill(0);
        for row in pixels.chunks_mut(width as usize).skip(y).take(40) {
            row.iter_mut().skip(x).take(40).for_each(|at| *at = *colour);
        }
        host.window().pre_present_notify();
        Ok(pixels.present()?)
    }
}

fn main() -> Result {
    let input = InputMap::builder()
        .held("left", &["A", "Left"])
        .held("right", &["D", "Right"])
        .held("up", &["W", "Up"])
        .held("down", &["S", "Down"])
        .axis2("move", ["left", "right", "up", "down"])
        .edges("pause", &["P"]);
    let state = (input.build()?, Interpolated::new([100.0; 2]), 0xff_a0_30);
    let mut game = GameLoop::new(state).with_input(|(input, ..)| input);
    let mut blink = Timer::repeating(0.5)?.with_autostart(true);
    game.register_fn(move |(input, position, colour), _, dt| {
        let ([x, y], tilt) = (*position.current(), input.state().axis2("move").over(dt));
        position.push([x + 200.0 * tilt.x(), y + 200.0 * tilt.y()].map(|at| at.max(0.0)));
        *colour ^= 0xff_00_ff * (blink.tick(dt) % 2);
    });
    let attributes = Window::default_attributes().with_title("acron minimal");
    Runner::new(attributes, game).run(async |window, _| {
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Screen(softbuffer::Surface::new(&context, window)?))
    })
}
