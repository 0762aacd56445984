//! Starts the game in a window, or says why there can be none.

use std::fmt;
use std::sync::Arc;

use acron_fixed_loop::winit_030::Runner;
use acron_fixed_loop::{FrameScheduler, GameLoop};
use acron_input_map::InputMap;
use anyhow::Result;
use winit::window::{Window, WindowAttributes};

use super::app::{OnExit, WindowedGame};
use super::surface::WindowSurface;
use crate::bindings::SavedBindings;
use crate::session::{self, Pilot, Run};
use crate::shell::flags::Flags;
use crate::sim::{Act, Game};

/// All that a windowed game starts from.
pub struct Launch<'a> {
    pub flags: Flags,
    pub controls: InputMap<Act>,
    pub bindings: SavedBindings,
    /// A replay's bytes, in place of the file that the flags name.
    pub replay: Option<Vec<u8>>,
    /// Gets the session and how it ended, if the game started at all. Outputs are written here,
    /// since after Cmd+Q on macOS nothing else runs.
    pub on_exit: OnExit<'a>,
}

/// The error when there is no display or no graphics driver. It says which.
#[derive(Debug)]
pub struct Unavailable(String);

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unavailable {}

impl<'a> Launch<'a> {
    /// Plays until the game ends.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run(self) -> Result<()> {
        let size = super::scale::initial_size(self.flags.size);
        let runner = self.runner(Window::default_attributes().with_inner_size(size));
        let mut has_window = false;
        let outcome = runner.run(async |window, game| {
            has_window = true;
            if self.flags.size.is_none() {
                super::scale::shrink_to_monitor(&window);
            }
            self.open(window, game).await
        });
        match outcome {
            Err(_) if !has_window => Err(Unavailable("no display was found".into()).into()),
            outcome => outcome,
        }
    }

    fn runner(&self, attributes: WindowAttributes) -> Runner<Game> {
        let scheduler = FrameScheduler::new()
            .with_cap(self.flags.fps)
            .with_low_latency(self.flags.low_latency);
        let game = session::game_loop(self.controls.clone());
        Runner::new(attributes.with_title("acron arena"), game).with_scheduler(scheduler)
    }

    async fn open(
        self,
        window: Arc<Window>,
        game: &mut GameLoop<Game>,
    ) -> Result<WindowedGame<'a>> {
        let surface = WindowSurface::open(window)
            .await
            .map_err(|cause| Unavailable(format!("{cause:#}")))?;
        let mut run = Run::start(game, &self.flags, Pilot::Human, self.replay)?;
        run.resolution.set_frame_latency(surface.frame_latency());
        Ok(WindowedGame::new(
            game,
            self.flags,
            surface,
            run,
            self.bindings,
            self.on_exit,
        ))
    }
}

#[cfg(target_arch = "wasm32")]
impl Launch<'static> {
    /// Starts the game on the canvas in `attributes`, and returns at once. `on_end` gets the error
    /// of a game that could not start, or else `Ok` after `on_exit`.
    pub fn spawn(
        self,
        attributes: WindowAttributes,
        on_ready: impl FnOnce() + 'static,
        on_end: impl FnOnce(Result<()>) + 'static,
    ) {
        let runner = self.runner(attributes);
        runner.spawn(
            async move |window, game| self.open(window, game).await.inspect(|_| on_ready()),
            on_end,
        );
    }
}
