//! The runner's callbacks: events, the work before each frame's steps, drawing and the exit.

use std::path::Path;
use std::time::Duration;

use acron_fixed_loop::GameLoop;
use acron_fixed_loop::winit_030::{App, Frame, Host};
use acron_governor::FrameTimes;
#[cfg(feature = "gamepad")]
use acron_input_map::{EventSink, gilrs_011::Gamepads};
use anyhow::Result;
use winit::event::Event;

use super::input::WindowInput;
use super::scale;
use super::surface::WindowSurface;
use crate::bindings::SavedBindings;
use crate::render::{Renderer, View, screenshot};
use crate::session::{Run, Session};
#[cfg(feature = "gamepad")]
use crate::shell::console;
use crate::shell::flags::Flags;
use crate::sim::Game;
use crate::ui::Overlay;
use crate::ui::interface::Interface;
use crate::ui::panel::Panel;

pub type OnExit<'a> = Box<dyn FnOnce(Session, Result<()>) + 'a>;

pub struct WindowedGame<'a> {
    flags: Flags,
    run: Run,
    on_exit: OnExit<'a>,
    input: WindowInput,
    #[cfg(feature = "gamepad")]
    gamepads: Option<Gamepads>,
    ui: Interface,
    renderer: Renderer,
    overlay: Overlay,
    /// Recorded in `draw` and submitted in `present`, since submitting can wait for the GPU.
    commands: Option<wgpu::CommandBuffer>,
    surface: WindowSurface,
}

impl<'a> WindowedGame<'a> {
    pub fn new(
        game: &mut GameLoop<Game>,
        flags: Flags,
        surface: WindowSurface,
        run: Run,
        bindings: SavedBindings,
        on_exit: OnExit<'a>,
    ) -> Self {
        let (window, gpu) = (surface.window.clone(), surface.gpu.clone());
        let ui = Interface::new(Panel::new(&flags, bindings), scale::is_touch_screen());
        let mut app = Self {
            input: WindowInput::new(window, ui.egui.clone(), gpu.max_side()),
            #[cfg(feature = "gamepad")]
            gamepads: Gamepads::open()
                .inspect_err(|error| console::warn(format_args!("no gamepads: {error}")))
                .ok(),
            renderer: Renderer::new(&gpu, surface.size(), surface.format()),
            overlay: Overlay::new(&gpu, surface.format()),
            commands: None,
            flags,
            run,
            on_exit,
            ui,
            surface,
        };
        // The first `update` returns a driver's failure, so that the outputs are still written.
        let _ = gpu.run(|| {
            app.warm_up(game);
            Ok(())
        });
        app
    }

    /// Draws once before the clock starts, so that compiling shaders costs the game no time.
    fn warm_up(&mut self, game: &mut GameLoop<Game>) {
        let (gpu, size) = (self.surface.gpu.clone(), self.surface.size());
        let scratch = gpu.texture(
            size,
            self.surface.format(),
            wgpu::TextureUsages::RENDER_ATTACHMENT,
        );
        self.run_ui(game);
        gpu.queue
            .submit([self.record(game, &scratch.create_view(&Default::default()))]);
        // A browser cannot wait. There, or if this fails, the first real frame only comes late.
        if cfg!(not(target_arch = "wasm32")) {
            let _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        }
        self.renderer.gpu_time();
    }

    /// Tells the governor what frames aim at, and how long the previous one took.
    fn govern(&mut self, frame: Frame) {
        let (resolution, gpu) = (&mut self.run.resolution, self.renderer.gpu_time());
        if let Some(previous) = frame.previous() {
            let times = FrameTimes::new(previous.interval()).with_cpu(previous.cpu());
            let plots = &mut self.ui.panel.plots;
            plots.push(
                times.with_gpu(gpu),
                frame.steps(),
                resolution.governor.scale(),
            );
        }
        resolution.follow(frame.pacing(), gpu);
    }

    /// Lays out the HUD and the panel.
    fn run_ui(&mut self, game: &mut GameLoop<Game>) {
        let (input, grabbed) = (self.input.take_egui_input(), self.input.mouse.is_grabbed());
        let scene_size = self.renderer.scene_size();
        let output = self.ui.run(input, game, &mut self.run, scene_size, grabbed);
        let requests = self
            .overlay
            .update(&self.surface.gpu, &self.ui.egui, output);
        self.input.apply_egui_output(requests);
    }

    fn apply_frame_actions(&mut self, game: &mut GameLoop<Game>, elapsed: Duration) {
        self.ui.apply_frame_actions(game, elapsed);
        if let Some(grab) = self.ui.grab_request.take() {
            self.input.mouse.set(grab && !self.run.is_replay());
        }
    }

    fn record(&mut self, game: &GameLoop<Game>, output: &wgpu::TextureView) -> wgpu::CommandBuffer {
        let view = View {
            round: &game.state().round,
            // Without interpolation, each frame shows the latest step.
            alpha: if self.ui.panel.interpolate {
                game.alpha()
            } else {
                1.0
            },
            look: (!self.run.is_replay()).then_some(self.ui.look),
            scale: self.run.resolution.governor.scale(),
            load: self.ui.panel.load,
        };
        self.overlay
            .record_over(&self.surface.gpu, &mut self.renderer, &view, output)
    }

    fn save_screenshot(&mut self, game: &mut GameLoop<Game>, path: &Path) -> Result<()> {
        let (gpu, size) = (self.surface.gpu.clone(), self.surface.size());
        screenshot::save(&gpu, size, self.surface.format(), path, |target| {
            self.run_ui(game);
            gpu.queue.submit([self.record(game, target)]);
        })
    }
}

impl App for WindowedGame<'_> {
    type State = Game;
    type Error = anyhow::Error;

    fn event(
        &mut self,
        game: &mut GameLoop<Game>,
        host: &mut Host,
        event: &Event<()>,
    ) -> Result<()> {
        let (controls, time) = (&mut game.state_mut().controls, host.event_time());
        match event {
            Event::WindowEvent { event, .. } => {
                self.input.window_event(&mut self.ui, controls, event, time);
                // Read at once, so that a pause falls between the right two presses even in a long frame.
                self.apply_frame_actions(game, Duration::ZERO);
            }
            Event::DeviceEvent { event, .. } => self.input.device_event(controls, event, time),
            Event::Suspended => self.surface.release(),
            _ => {}
        }
        Ok(())
    }

    fn update(
        &mut self,
        game: &mut GameLoop<Game>,
        #[cfg_attr(not(feature = "gamepad"), expect(unused))] host: &mut Host,
        frame_time: Duration,
    ) -> Result<()> {
        self.surface.check()?;
        self.run.read_clock();
        if self.run.must_stop() {
            game.stop();
            return Ok(());
        }
        self.run.begin_frame();

        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            let mut receive = |event, time| {
                game.state_mut().controls.receive(event, time);
                self.ui.apply_frame_actions(game, Duration::ZERO);
            };
            gamepads.feed_at(&mut receive, host.now());
        }
        self.apply_frame_actions(game, frame_time);
        Ok(())
    }

    fn acquire(&mut self) -> Result<bool> {
        self.surface.acquire()
    }

    fn draw(&mut self, game: &mut GameLoop<Game>, host: &mut Host, frame: Frame) -> Result<()> {
        self.surface.gpu.clone().run(|| {
            self.govern(frame);
            self.run_ui(game);
            host.scheduler_mut()
                .set_low_latency(self.ui.panel.low_latency);
            self.commands = self.surface.view().map(|view| self.record(game, &view));
            Ok(())
        })
    }

    fn present(&mut self) -> Result<()> {
        self.surface.present(self.commands.take())?;
        if std::mem::take(&mut self.ui.panel.stall) {
            stall();
        }
        Ok(())
    }

    fn exit(mut self, mut game: GameLoop<Game>, outcome: Result<()>) -> Result<()> {
        self.run.read_clock();
        let outcome = outcome.and_then(|()| match self.flags.screenshot.take() {
            Some(path) => self.save_screenshot(&mut game, &path),
            None => Ok(()),
        });
        (self.on_exit)(
            Session {
                game,
                run: self.run,
            },
            outcome,
        );
        Ok(())
    }
}

/// Keeps the thread busy for a second, as a hitch would. A browser cannot sleep.
fn stall() {
    let began = web_time::Instant::now();
    while began.elapsed() < Duration::from_secs(1) {
        std::hint::spin_loop();
    }
}
