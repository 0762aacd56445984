//! An app that tells the page what the runner does with it, in `window.seen`. Its setup awaits the promise
//! `window.loaded`, and Escape makes it fail.

use std::{error::Error, time::Duration};

use acron_fixed_loop::winit_030::{App, Frame, Host, Runner};
use acron_fixed_loop::{FrameScheduler, GameLoop, WhenHidden};
use js_sys::{Array, Promise, Reflect, global};
use winit::{event::Event, window::Window};

type Result = std::result::Result<(), Box<dyn Error>>;

fn tell(text: &str) -> Result {
    let seen = Reflect::get(&global(), &"seen".into()).unwrap();
    js_sys::wasm_bindgen::JsCast::unchecked_into::<Array>(seen).push(&text.into());
    Ok(())
}

struct Probe;

impl App for Probe {
    type State = ();
    type Error = Box<dyn Error>;

    fn event(&mut self, _: &mut GameLoop<()>, _: &mut Host, event: &Event<()>) -> Result {
        match format!("{event:?}") {
            text if text.contains("Named(Escape)") => Err("escaped".into()),
            text => tell(&text),
        }
    }

    fn update(&mut self, _: &mut GameLoop<()>, _: &mut Host, _: Duration) -> Result {
        tell("update")
    }

    fn draw(&mut self, _: &mut GameLoop<()>, _: &mut Host, frame: Frame) -> Result {
        tell(&format!("draw for {}", frame.target_rate().hz()))
    }

    fn save(&mut self, _: &mut GameLoop<()>) -> Result {
        tell("save")
    }
}

fn main() -> Result {
    let scheduler = FrameScheduler::new().with_when_hidden(WhenHidden::Run);
    let runner = Runner::new(Window::default_attributes(), GameLoop::new(()));
    runner.with_scheduler(scheduler).run(async |_, _| {
        tell("setup")?;
        let loaded = Promise::from(Reflect::get(&global(), &"loaded".into()).unwrap());
        loaded.await.unwrap();
        Ok(Probe)
    })
}
