//! The panel that shows what the crates do, and lets people change it.

use std::time::Duration;

use acron_fixed_loop::{GameLoop, Overload, Rate, Smoothing};
use clap::ValueEnum;
use egui::{CollapsingHeader, Slider, Ui};

use super::hud;
use super::plots::Plots;
use super::rebinding::Rebinding;
use crate::bindings::SavedBindings;
use crate::session::resolution::{GovernorKind, Resolution};
use crate::session::{Run, toggle_pause};
use crate::shell::flags::{Flags, MAX_LOAD};
use crate::sim::Game;

/// The limit of the two overload policies that have one in time.
const BACKLOG_LIMIT: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub struct Panel {
    pub visible: bool,
    pub interpolate: bool,
    pub load: u32,
    pub low_latency: bool,
    /// Set by the button, and cleared by the window once it has stalled.
    pub stall: bool,
    pub plots: Plots,
    rebinding: Rebinding,
}

impl Panel {
    pub fn new(flags: &Flags, bindings: SavedBindings, visible: bool) -> Self {
        Self {
            visible,
            interpolate: true,
            load: flags.load,
            low_latency: flags.low_latency,
            stall: false,
            plots: Plots::default(),
            rebinding: Rebinding::new(bindings),
        }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        game: &mut GameLoop<Game>,
        run: &mut Run,
        scene_size: [u32; 2],
    ) {
        self.rebinding.take_captured(&mut game.state_mut().controls);
        if !self.visible {
            return;
        }
        hud::notes(ui, &self.rebinding.notes(&game.state().controls));
        let height = (ui.ctx().content_rect().height() - 100.0).max(50.0);
        let window = egui::Window::new("Panel")
            .title_bar(false)
            .resizable(false)
            .fade_in(false);
        window
            .anchor(egui::Align2::RIGHT_TOP, [-16.0, 16.0])
            .default_size([290.0, height])
            .show(ui.ctx(), |ui| {
                ui.set_width(290.0);
                egui::ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| {
                        self.plots.show(ui, run.resolution.target().fps);
                        section(ui, "Loop", true, |ui| {
                            self.loop_switches(ui, game, !run.is_replay())
                        });
                        section(ui, "Ledger", true, |ui| ledger(ui, game));
                        section(ui, "Resolution", true, |ui| {
                            self.resolution(ui, &mut run.resolution, scene_size)
                        });
                        let controls = &mut game.state_mut().controls;
                        section(ui, "Controls", false, |ui| {
                            self.rebinding.show(ui, controls)
                        });
                    });
            });
    }

    fn loop_switches(&mut self, ui: &mut Ui, game: &mut GameLoop<Game>, rate_is_free: bool) {
        ui.horizontal(|ui| {
            // With the usual spacing, this row would widen the panel.
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.checkbox(&mut self.interpolate, "Interpolation");
            let mut smooth = game.stepper().smoothing().is_some();
            if ui.checkbox(&mut smooth, "Smoothing").changed() {
                game.set_smoothing(smooth.then(Smoothing::default));
            }
            ui.checkbox(&mut self.low_latency, "Low latency");
        });

        let mut hz = game.rate().hz().round() as u32;
        let slider = Slider::new(&mut hz, 10..=240)
            .clamping(egui::SliderClamping::Edits)
            .logarithmic(true);
        if ui
            .add_enabled(rate_is_free, slider.suffix(" Hz").text("Step rate"))
            .changed()
        {
            game.set_rate(Rate::from_hz(hz).expect("the slider's range is valid"));
        }
        let mut scale = game.stepper().time_scale();
        if ui
            .add(
                Slider::new(&mut scale, 0.1..=4.0)
                    .logarithmic(true)
                    .suffix("×")
                    .text("Time scale"),
            )
            .changed()
        {
            // Refused only for a typed NaN, and the slider then shows the unchanged scale.
            let _ = game.set_time_scale(scale);
        }

        ui.horizontal(|ui| {
            ui.label("Overload");
            let limit = BACKLOG_LIMIT.max(game.rate().time_of(1));
            let policies = [
                ("Step cap", Overload::Auto),
                ("Debt cap", Overload::DebtCap(limit)),
                ("Reset", Overload::Reset(limit)),
            ];
            for (name, policy) in policies {
                let chosen = std::mem::discriminant(&policy)
                    == std::mem::discriminant(&game.stepper().overload());
                if ui.selectable_label(chosen, name).clicked() {
                    game.set_overload(policy)
                        .expect("each limit is at least a step");
                }
            }
        });

        ui.horizontal(|ui| {
            if ui
                .button(if game.is_paused() { "Resume" } else { "Pause" })
                .clicked()
            {
                toggle_pause(game);
            }
            if ui
                .add_enabled(game.is_paused(), egui::Button::new("Single step"))
                .clicked()
            {
                game.step(1);
            }
            self.stall |= ui.button("Stall for 1 s").clicked();
        });
    }

    fn resolution(&mut self, ui: &mut Ui, resolution: &mut Resolution, [width, height]: [u32; 2]) {
        let target = resolution.target();
        ui.horizontal(|ui| {
            ui.label("Governor");
            for &kind in GovernorKind::value_variants() {
                if ui
                    .selectable_label(kind == resolution.kind(), format!("{kind:?}"))
                    .clicked()
                {
                    resolution.configure(kind, target);
                }
            }
        });
        ui.add(
            Slider::new(&mut self.load, 0..=MAX_LOAD)
                .logarithmic(true)
                .text("GPU load"),
        );
        ui.label(format!(
            "{width} × {height} for {:.0} fps: {}",
            target.fps,
            resolution.governor.status()
        ));
    }
}

fn section(ui: &mut Ui, title: &str, open: bool, body: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(egui::RichText::new(title).strong())
        .default_open(open)
        .show(ui, body);
}

fn ledger(ui: &mut Ui, game: &GameLoop<Game>) {
    let ledger = game.ledger();
    let net = |gain: Duration, loss: Duration| gain.as_secs_f64() - loss.as_secs_f64();
    let plain = |time: Duration| time.as_secs_f64();
    // The two columns always add up to the same.
    let rows = [
        [
            ("fed", plain(ledger.fed())),
            ("simulated", plain(ledger.simulated())),
        ],
        [
            ("time scale", net(ledger.sped_up(), ledger.slowed_down())),
            ("pending", plain(ledger.pending())),
        ],
        [
            ("smoothing", net(ledger.borrowed(), ledger.withheld())),
            ("skipped", plain(ledger.skipped())),
        ],
        [
            (
                "step, rate",
                net(ledger.stepped() + ledger.rate_gain(), ledger.rate_loss()),
            ),
            ("paused", plain(ledger.paused())),
        ],
    ];
    egui::Grid::new("ledger")
        .min_col_width(66.0)
        .spacing([4.0, 0.0])
        .min_row_height(15.0)
        .show(ui, |ui| {
            for row in rows {
                for (name, seconds) in row {
                    ui.weak(name);
                    ui.label(format!("{seconds:.3} s"));
                }
                ui.end_row();
            }
        });
}
