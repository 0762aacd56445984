//! The latest frames, plotted.

use std::collections::VecDeque;

use acron_governor::FrameTimes;
use egui_plot::{Line, Plot, PlotPoints};

use crate::render::palette::{CRATES, Colour, EMBER, FRIEND, PAPER};

const FRAMES: usize = 120;

#[derive(Debug, Default)]
struct Series(VecDeque<f64>);

impl Series {
    fn push(&mut self, value: f64) {
        if self.0.len() == FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(value);
    }

    /// Plots from 0 to at least `top`, beside its name and latest value.
    fn show(
        &self,
        ui: &mut egui::Ui,
        name: &str,
        colour: Colour,
        top: f64,
        format: fn(f64) -> String,
    ) {
        ui.horizontal(|ui| {
            let points: PlotPoints = (0..)
                .zip(&self.0)
                .map(|(frame, &value)| [f64::from(frame), value])
                .collect();
            Plot::new(name)
                .width(170.0)
                .height(32.0)
                .min_size(egui::Vec2::ZERO)
                .include_x(FRAMES as f64)
                .include_y(0.0)
                .include_y(top)
                .show_axes(false)
                .show_grid(false)
                .show_x(false)
                .show_y(false)
                .sense(egui::Sense::hover())
                .allow_scroll(false)
                .allow_zoom(false)
                .show(ui, |plot| {
                    plot.line(Line::new(name, points).color(colour.egui()))
                });
            let latest = self
                .0
                .back()
                .map_or_else(|| "not measured".to_owned(), |&value| format(value));
            ui.label(format!("{name}\n{latest}"));
        });
    }
}

#[derive(Debug, Default)]
pub struct Plots {
    frame_ms: Series,
    gpu_ms: Series,
    steps: Series,
    scale: Series,
}

impl Plots {
    pub fn push(&mut self, times: FrameTimes, steps: u32, scale: f32) {
        self.frame_ms.push(times.frame().as_secs_f64() * 1000.0);
        if let Some(gpu) = times.gpu() {
            self.gpu_ms.push(gpu.time().as_secs_f64() * 1000.0);
        }
        self.steps.push(steps.into());
        self.scale.push(scale.into());
    }

    pub(super) fn show(&self, ui: &mut egui::Ui, target_fps: f64) {
        let top = 1500.0 / target_fps;
        self.frame_ms
            .show(ui, "Frame time", PAPER, top, |ms| format!("{ms:.1} ms"));
        self.gpu_ms
            .show(ui, "GPU time", CRATES[1], top, |ms| format!("{ms:.1} ms"));
        self.steps
            .show(ui, "Steps a frame", EMBER, 2.0, |steps| format!("{steps}"));
        self.scale.show(ui, "Render scale", FRIEND, 1.0, |scale| {
            format!("{scale:.2}")
        });
    }
}
