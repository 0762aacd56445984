//! The panel that shows what the crates do, and lets people change it.

use std::time::Duration;

use acron_fixed_loop::{GameLoop, Overload, Rate, Smoothing};
use acron_input_map::InputMap;
use clap::ValueEnum;
use egui::{Button, CollapsingHeader, Rect, ScrollArea, Slider, Ui, UiBuilder};

use super::hud;
use super::layout::Layout;
use super::plots::Plots;
use super::rebinding::Rebinding;
use crate::bindings::SavedBindings;
use crate::render::palette::EMBER;
use crate::session::resolution::Resolution;
use crate::session::{Run, toggle_pause};
use crate::shell::flags::{Flags, GovernorKind, MAX_LOAD};
use crate::sim::{Act, Game};

/// The limit of the two overload policies that have one in time.
const BACKLOG_LIMIT: Duration = Duration::from_millis(250);
/// A narrower panel scrolls sideways too.
const ROW_WIDTH: f32 = 290.0;
const CLOSE_HEIGHT: f32 = 28.0;
/// Longer notes scroll.
const NOTES_HEIGHT: f32 = 48.0;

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
    pub fn new(flags: &Flags, bindings: SavedBindings) -> Self {
        Self {
            visible: false,
            interpolate: true,
            load: flags.load,
            low_latency: flags.low_latency,
            stall: false,
            plots: Plots::default(),
            rebinding: Rebinding::new(bindings),
        }
    }

    /// Binds the input that a rebinding waited for, if it has come.
    pub fn take_captured(&mut self, controls: &mut InputMap<Act>) {
        self.visible &= !self.rebinding.take_captured(controls);
    }

    /// Tells of saved bindings that did not load, unless the open panel does. Gives the place.
    pub fn show_damage(
        &mut self,
        ui: &mut Ui,
        layout: &mut Layout,
        controls: &mut InputMap<Act>,
    ) -> Option<Rect> {
        let saved = &mut self.rebinding.saved;
        if self.visible || !saved.is_damaged {
            return None;
        }
        let answers = ["Reset the bindings", "Not now"];
        let (place, [reset, dismiss]) = hud::question(ui, layout, &saved.notes.join("\n"), answers);
        if reset {
            saved.reset(controls);
        }
        saved.is_damaged &= !dismiss;
        Some(place)
    }

    /// Draws the panel within `area`, which a closed one lacks, and gives the part that it covers.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Option<Rect>,
        game: &mut GameLoop<Game>,
        run: &mut Run,
        scene_size: [u32; 2],
    ) -> Option<Rect> {
        let covered = area.map(|area| {
            let mut ui = ui.new_child(
                UiBuilder::new()
                    .scope_id(egui::Id::unique("panel"))
                    .max_rect(area),
            );
            let frame = egui::Frame::window(ui.style()).inner_margin(egui::vec2(4.0, 6.0));
            let shown = frame.show(&mut ui, |ui| self.contents(ui, game, run, scene_size));
            shown.response.rect
        });
        self.rebinding.end_frame(&mut game.state_mut().controls);
        covered
    }

    /// The notes and the Close button stay in view under the part that scrolls.
    fn contents(&mut self, ui: &mut Ui, game: &mut GameLoop<Game>, run: &mut Run, size: [u32; 2]) {
        let (width, spacing) = (ui.available_width(), ui.spacing().item_spacing.y);
        let notes = self.rebinding.notes(&game.state().controls).join("\n");
        let is_damaged = self.rebinding.saved.is_damaged;
        let mut footer = CLOSE_HEIGHT + spacing;
        if !notes.is_empty() {
            footer += NOTES_HEIGHT + spacing;
        }
        let scrolling = |area: ScrollArea, height: f32| {
            // By default the first finger that egui sees would not scroll.
            let area = area.scroll_source(egui::scroll_area::ScrollSource::ALL);
            area.max_height(height.max(0.0)).min_scrolled_height(0.0)
        };
        let directions = ScrollArea::new([width < ROW_WIDTH, true]);
        let body = scrolling(directions, ui.available_height() - footer);
        body.auto_shrink([false, true]).show(ui, |ui| {
            self.plots.show(ui, run.resolution.fps);
            section(ui, "Loop", true, |ui| {
                self.loop_switches(ui, game, !run.is_replay())
            });
            section(ui, "Ledger", true, |ui| ledger(ui, game));
            section(ui, "Resolution", true, |ui| {
                self.resolution(ui, &mut run.resolution, size)
            });
            let controls = &mut game.state_mut().controls;
            section(ui, "Controls", false, |ui| {
                self.rebinding.show(ui, controls)
            });
        });
        if !notes.is_empty() {
            let area = scrolling(ScrollArea::vertical().id_salt("notes"), NOTES_HEIGHT);
            area.show(ui, |ui| ui.colored_label(EMBER.egui(), notes));
        }
        ui.horizontal(|ui| {
            let half = [width / 2.0, CLOSE_HEIGHT];
            if is_damaged
                && ui
                    .add_sized(half, Button::new("Reset the bindings"))
                    .clicked()
            {
                self.rebinding.saved.reset(&mut game.state_mut().controls);
            }
            let rest = [ui.available_width(), CLOSE_HEIGHT];
            self.visible &= !ui.add_sized(rest, Button::new("Close")).clicked();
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
                .add_enabled(game.is_paused(), Button::new("Single step"))
                .clicked()
            {
                game.step(1);
            }
            self.stall |= ui.button("Stall for 1 s").clicked();
        });
    }

    fn resolution(&mut self, ui: &mut Ui, resolution: &mut Resolution, [width, height]: [u32; 2]) {
        ui.horizontal(|ui| {
            ui.label("Governor");
            for &kind in GovernorKind::value_variants() {
                if ui
                    .selectable_label(kind == resolution.kind(), format!("{kind:?}"))
                    .clicked()
                {
                    resolution.set_kind(kind);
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
            resolution.fps,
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
