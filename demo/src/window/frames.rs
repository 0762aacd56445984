//! One frame in a window: wait for its time, run its steps, draw it, and tell the governor.

use std::path::Path;
use std::time::{Duration, Instant};

use acron_fixed_loop::{Clock, Pacer, Rate, SystemClock};
use acron_governor::FrameTimes;
use anyhow::Result;

use super::surface::Screen;
use crate::bindings::SavedBindings;
use crate::flags::Flags;
use crate::render::{Renderer, View, screenshot};
use crate::session::Session;
use crate::sim::Look;
use crate::ui::Overlay;
use crate::ui::hud::{self, Situation};
use crate::ui::panel::{Panel, Target};

/// How long a frame waits for its redraw before it runs undrawn. Wayland gives a hidden window no
/// redraws, and does not say that it is hidden.
const REDRAW_PATIENCE: Duration = Duration::from_millis(50);
/// No event tells of a new refresh rate, nor on Wayland of a move, and asking can be slow.
const DISPLAY_CHECK_PERIOD: Duration = Duration::from_secs(1);

pub struct Play {
    pub session: Session,
    pub(super) screen: Screen,
    pub(super) egui: egui_winit::State,
    pub(super) panel: Panel,
    pub(super) look: Look,
    pub(super) mouse_grabbed: bool,
    pub(super) occluded: bool,
    /// Whether the picture has changed. A paused game is drawn only then.
    pub(super) stale: bool,
    #[cfg(feature = "gamepad")]
    pub(super) gamepads: super::gamepad::Gamepads,
    renderer: Renderer,
    overlay: Overlay,
    clock: SystemClock,
    pacer: Pacer,
    asked_fps: Option<Rate>,
    target: Target,
    display_checked_at: Duration,
    /// When the redraw that has yet to come was asked for.
    redraw_asked_at: Option<Duration>,
    /// The CPU's work on the latest frame, once that has been drawn.
    drawn_in: Option<Duration>,
    stepped_in: Duration,
    steps: u32,
}

impl Play {
    pub fn new(flags: &Flags, screen: Screen, session: Session, bindings: SavedBindings) -> Self {
        let (context, gpu) = (egui::Context::default(), &screen.gpu);
        let max_side = Some(gpu.max_side() as usize);
        let mut play = Self {
            panel: Panel::new(flags, bindings, &context),
            egui: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &screen.window,
                None,
                None,
                max_side,
            ),
            renderer: Renderer::new(gpu, screen.size(), screen.format()),
            overlay: Overlay::new(gpu, screen.format()),
            look: Look::default(),
            mouse_grabbed: false,
            occluded: false,
            stale: true,
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepad::Gamepads::open(),
            clock: SystemClock::new(),
            pacer: Pacer::default(),
            asked_fps: flags.fps,
            target: Target {
                fps: 0.0,
                vsync: false,
            },
            display_checked_at: Duration::ZERO,
            redraw_asked_at: None,
            drawn_in: None,
            stepped_in: Duration::ZERO,
            steps: 0,
            session,
            screen,
        };
        play.follow_display();
        play.warm_up();
        play
    }

    /// Draws once before the clock starts, so that compiling shaders costs the game no time.
    fn warm_up(&mut self) {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let scratch = self
            .screen
            .gpu
            .texture(self.screen.size(), self.screen.format(), usage);
        let frame = self.record(&scratch.create_view(&Default::default()));
        self.screen.gpu.queue.submit([frame]);
        // Should this wait fail, the first real frame only comes late.
        let _ = self
            .screen
            .gpu
            .device
            .poll(wgpu::PollType::wait_indefinitely());
        self.renderer.gpu_time();
    }

    /// Aims the limiter and the governor at the display that the window is on.
    fn follow_display(&mut self) {
        self.display_checked_at = self.clock.now();
        let refresh = self.screen.refresh_rate();
        let (target, cap) =
            match refresh.filter(|&hz| self.asked_fps.is_none_or(|fps| fps.hz() >= hz)) {
                // Vsync paces these frames. The limiter stays just out of its way, for where it does not block.
                Some(fps) => {
                    let backstop = Rate::from_hz(fps as u32 + 2).unwrap_or_default();
                    let asked = self.asked_fps.filter(|asked| asked.hz() < backstop.hz());
                    (Target { fps, vsync: true }, asked.unwrap_or(backstop))
                }
                None => {
                    let cap = self.asked_fps.unwrap_or_default();
                    (
                        Target {
                            fps: cap.hz(),
                            vsync: false,
                        },
                        cap,
                    )
                }
            };
        if target != self.target {
            self.target = target;
            self.pacer.set_rate(cap);
            self.session.governor = self.panel.governor.build(target.fps, target.vsync);
        }
    }

    /// Starts the next frame if its time has come, and tells when to look again.
    ///
    /// A frame that will be seen runs in its redraw, so that it takes the time at the display's beat.
    /// Any other runs here.
    pub fn advance_if_due(&mut self) -> Instant {
        if self.pacer.is_due(&self.clock) {
            match self.ask_for_redraw() {
                Some(give_up_at) if self.clock.now() < give_up_at => {
                    return self.clock.instant_at(give_up_at);
                }
                _ => self.run_frame(),
            }
            // Looking around changes a paused game's picture.
            self.ask_for_redraw();
        }
        self.clock.instant_at(self.pacer.deadline())
    }

    /// Asks for a redraw if there is something new to show, and tells until when to wait for it.
    fn ask_for_redraw(&mut self) -> Option<Duration> {
        self.stale |= !self.session.game.is_paused();
        if !self.stale || self.is_hidden() {
            return None;
        }
        self.screen.window.request_redraw();
        Some(*self.redraw_asked_at.get_or_insert(self.clock.now()) + REDRAW_PATIENCE)
    }

    fn run_frame(&mut self) {
        if std::mem::take(&mut self.panel.stall) {
            std::thread::sleep(Duration::from_secs(1));
        }
        let frame_time = self.pacer.begin_frame(&self.clock);
        self.govern(frame_time);

        let began = Instant::now();
        self.poll_devices(frame_time);
        self.steps = self.session.frame(frame_time);
        self.stepped_in = began.elapsed();

        if self.clock.now() >= self.display_checked_at + DISPLAY_CHECK_PERIOD {
            self.follow_display();
        }
    }

    /// Tells the governor about the frame that just ended, if it was drawn.
    fn govern(&mut self, frame_time: Duration) {
        if let Some(cpu) = self.drawn_in.take() {
            let times = FrameTimes::new(frame_time)
                .with_cpu(cpu)
                .with_gpu(self.renderer.gpu_time());
            self.panel
                .plots
                .push(times, self.steps, self.session.governor.scale());
            self.session.governor.update(times);
        }
    }

    fn is_hidden(&self) -> bool {
        // X11 does not call a minimised window occluded.
        let window = &self.screen.window;
        self.occluded || (!window.has_focus() && window.is_minimized() == Some(true))
    }

    pub fn redraw(&mut self) -> Result<()> {
        self.redraw_asked_at = None;
        if self.pacer.is_due(&self.clock) {
            self.run_frame();
        }
        let Some(frame) = self.screen.acquire()? else {
            return Ok(());
        };
        // Only the recording counts as the CPU's work. Acquiring, submitting and presenting wait for the GPU.
        let began = Instant::now();
        let commands = self.record(&frame.texture.create_view(&Default::default()));
        self.drawn_in = Some(self.stepped_in + began.elapsed());
        self.screen.gpu.queue.submit([commands]);
        self.screen.present(frame);
        Ok(())
    }

    pub fn save_screenshot(&mut self, path: &Path) -> Result<()> {
        let gpu = self.screen.gpu.clone();
        screenshot::save(
            &gpu,
            self.screen.size(),
            self.screen.format(),
            path,
            |target| {
                gpu.queue.submit([self.record(target)]);
            },
        )
    }

    fn record(&mut self, output: &wgpu::TextureView) -> wgpu::CommandBuffer {
        self.run_ui();
        let game = &self.session.game;
        let view = View {
            round: &game.state().round,
            // Without interpolation, each frame shows the latest step.
            alpha: if self.panel.interpolate {
                game.alpha()
            } else {
                1.0
            },
            look: (!self.session.is_replay()).then_some(self.look),
            scale: self.session.governor.scale(),
            load: self.panel.load,
        };
        self.overlay
            .record_over(&self.screen.gpu, &mut self.renderer, &view, output)
    }

    fn run_ui(&mut self) {
        let situation = if self.session.game.is_paused() {
            Situation::Paused
        } else if self.mouse_grabbed {
            Situation::Playing
        } else {
            Situation::MouseIsFree
        };
        let context = self.egui.egui_ctx().clone();
        let output = context.run_ui(self.egui.take_egui_input(&self.screen.window), |ui| {
            hud::show(ui, self.session.game.state(), situation);
            self.panel.show(
                ui,
                &mut self.session,
                self.target,
                self.renderer.scene_size(),
            );
        });
        self.stale = output
            .viewport_output
            .values()
            .any(|viewport| viewport.repaint_delay.is_zero());
        let requests = self.overlay.update(&self.screen.gpu, &context, output);
        if !self.mouse_grabbed {
            self.egui
                .handle_platform_output(&self.screen.window, requests);
        }
    }
}
