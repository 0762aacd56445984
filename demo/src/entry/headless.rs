//! A run with no window: frames of a simulated length, as fast as the machine allows.

use std::path::Path;

use acron_fixed_loop::Rate;
use anyhow::{Context, Result};

use crate::render::{Gpu, Renderer, View, screenshot};
use crate::session::Session;
use crate::shell::flags::{DEFAULT_SIZE, Flags};
use crate::ui::hud::{self, Pointer};
use crate::ui::layout::Layout;
use crate::ui::{Overlay, style};

/// How long the built-in match lasts, in game seconds, when nothing else ends it.
const MATCH_SECONDS: f64 = 30.0;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The flags, with an end to the run if they give none.
pub fn bounded(flags: &Flags) -> Flags {
    let endless = flags.seconds.is_none() && flags.replay.is_none();
    let steps = flags
        .steps
        .or(endless.then(|| flags.rate.steps_in(MATCH_SECONDS)));
    Flags {
        steps,
        ..flags.clone()
    }
}

/// The device for the screenshot, if one is wanted.
pub async fn gpu_for(flags: &Flags) -> Result<Option<Gpu>> {
    if flags.screenshot.is_none() {
        return Ok(None);
    }
    let gpu = Gpu::without_window()
        .await
        .context("cannot take a screenshot")?;
    gpu.check_size(flags.size.unwrap_or(DEFAULT_SIZE))?;
    Ok(Some(gpu))
}

pub fn play(session: &mut Session, fps: Rate) {
    while !session.is_over() {
        run_frame(session, fps);
    }
}

/// One frame of [`play`], for a caller that must not block until the end.
pub fn run_frame(session: &mut Session, fps: Rate) {
    // Whole nanoseconds that add up to the exact frame rate.
    let frame_time = fps.time_of(session.run.frames + 1) - fps.time_of(session.run.frames);
    session.frame(frame_time);
}

pub fn save_screenshot(gpu: &Gpu, session: &Session, flags: &Flags, path: &Path) -> Result<()> {
    let (game, size) = (session.game.state(), flags.size.unwrap_or(DEFAULT_SIZE));
    let context = style::context();
    let mut overlay = Overlay::new(gpu, FORMAT);
    let screen = egui::vec2(size[0] as f32, size[1] as f32);
    let input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, screen)),
        ..Default::default()
    };
    let output = context.run_ui(input, |ui| {
        let mut layout = Layout::new(ui.ctx().content_rect());
        hud::status(ui, &mut layout, &game.round);
        hud::banner(ui, &mut layout, game, false, Pointer::FreeMouse);
        hud::help(ui, &mut layout, game, Pointer::FreeMouse);
    });
    overlay.update(gpu, &context, output);

    let view = View {
        round: &game.round,
        alpha: session.game.alpha(),
        look: None,
        scale: 1.0,
        load: flags.load,
    };
    screenshot::save(gpu, size, FORMAT, path, |target| {
        let mut renderer = Renderer::new(gpu, size, FORMAT);
        gpu.queue
            .submit([overlay.record_over(gpu, &mut renderer, &view, target)]);
    })
}
