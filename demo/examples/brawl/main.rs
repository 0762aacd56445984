//! A brawler for two on a couch: `cargo run --example brawl --features brawl`.
//! Two share the keyboard. With `--features brawl,gamepad`, either can take a gamepad instead.
//!
//! `controls` declares the input, `fight` has the rules, `screens` all that is round a match, and
//! `draw` the picture.

mod controls;
mod draw;
mod fight;
mod screens;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use acron_fixed_loop::winit_030::{App, Frame, Host, Runner};
use screens::Brawl;
use winit::{dpi::LogicalSize, event::Event, window::Window};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Cabinet {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    heading: String,
    #[cfg(feature = "gamepad")]
    pads: acron_input_map::gilrs_011::Gamepads,
}

impl App for Cabinet {
    type State = screens::Game;
    type Error = Box<dyn std::error::Error>;

    fn event(&mut self, game: &mut Brawl, _: &mut Host, event: &Event<()>) -> Result {
        game.state_mut().players.handle(event);
        Ok(())
    }

    fn update(&mut self, game: &mut Brawl, _: &mut Host, dt: Duration) -> Result {
        #[cfg(feature = "gamepad")]
        self.pads.feed(&mut game.state_mut().players);
        screens::update(game, dt)
    }

    fn draw(&mut self, game: &mut Brawl, host: &mut Host, _: Frame) -> Result {
        let lines = draw::text(game.state());
        if lines[0] != self.heading {
            self.heading.clone_from(&lines[0]);
            (host.window()).set_title(&format!("acron brawl: {}", self.heading));
        }
        let size: [u32; 2] = host.window().inner_size().into();
        (self.surface).resize(size[0].try_into()?, size[1].try_into()?)?;
        let mut pixels = self.surface.buffer_mut()?;
        draw::picture(&mut pixels, size, game, &lines);
        host.window().pre_present_notify();
        Ok(pixels.present()?)
    }
}

fn main() -> Result {
    let settings = dirs::config_dir().ok_or("there is no folder for settings")?;
    let game = screens::new_game(settings.join("acron-brawl"))?;
    let window = Window::default_attributes().with_inner_size(LogicalSize::new(640, 360));
    Runner::new(window, game).run(async |window, _| {
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Cabinet {
            surface: softbuffer::Surface::new(&context, window)?,
            heading: String::new(),
            #[cfg(feature = "gamepad")]
            pads: acron_input_map::gilrs_011::Gamepads::open()?,
        })
    })
}
