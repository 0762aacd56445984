//! What each platform reports wrongly or leaves out, as rules on plain values.

use crate::{Code, Event, Input};

/// Chromium's distance for one click of the wheel, in CSS pixels. Other browsers and systems give
/// up to a fifth more.
const PIXELS_PER_CLICK: f64 = 100.0;
/// A shorter scroll in a browser, in CSS pixels, is from a touchpad. It is the default line, so
/// that a longer scroll never gives less.
const MIN_CLICK_PIXELS: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Platform {
    Windows,
    MacOs,
    /// On any system, because winit does not say which.
    Browser,
    Other,
}

impl Platform {
    pub(super) const CURRENT: Self = if cfg!(target_family = "wasm") {
        Self::Browser
    } else if cfg!(target_os = "windows") {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Other
    };

    /// The events for a key-down that is not a repeat.
    pub(super) fn key_down(self, code: Code, meta_is_down: bool, mut emit: impl FnMut(Event)) {
        // A browser on macOS reports no key-up while Cmd is down, so the key may still seem down.
        // Otherwise this is no new press of it: Chromium before 137 leaves some repeats unmarked.
        if self == Self::Browser && meta_is_down && Input::Key(code).modifier().is_none() {
            emit(Event::KeyUp(code));
        }
        emit(Event::KeyDown(code));
    }

    /// The events for a key-up.
    pub(super) fn key_up(self, code: Code, mut emit: impl FnMut(Event)) {
        // Windows reports only the key-up. If the key is down already, the map ignores this.
        if code == Code::PrintScreen && matches!(self, Self::Windows | Self::Browser) {
            emit(Event::KeyDown(code));
        }
        emit(Event::KeyUp(code));
        if self == Self::Browser && matches!(code, Code::MetaLeft | Code::MetaRight) {
            emit(Event::KeyUpsMissed);
        }
    }

    /// The event for a scroll in lines.
    pub(super) fn wheel_lines(self, lines: [f32; 2]) -> Event {
        // macOS accelerates the wheel, and gives a slow click as a tenth of a line.
        Event::WheelLines(lines.map(|part| {
            let is_fraction = part != 0.0 && part.abs() < 1.0;
            if self == Self::MacOs && is_fraction {
                part.signum()
            } else {
                part
            }
        }))
    }

    /// The events for a scroll in physical pixels, of which `pixel_ratio` make a CSS pixel.
    pub(super) fn wheel_pixels(
        self,
        pixels: [f64; 2],
        pixel_ratio: f64,
        mut emit: impl FnMut(Event),
    ) {
        if self != Self::Browser {
            return emit(Event::WheelPixels(pixels.map(|part| part as f32)));
        }
        // A browser reports the wheel's clicks in pixels too, and adds up those of one frame.
        let (mut clicks, mut touchpad) = ([0.0; 2], [0.0; 2]);
        for (axis, part) in pixels.into_iter().enumerate() {
            let css = part / pixel_ratio;
            if css.abs() >= MIN_CLICK_PIXELS {
                // The twentieth allows for rounding at an uneven display scale.
                let whole = (css.abs() / PIXELS_PER_CLICK + 0.05).floor();
                clicks[axis] = whole.max(1.0).copysign(css) as f32;
            } else {
                touchpad[axis] = css as f32;
            }
        }
        if clicks != [0.0; 2] {
            emit(Event::WheelLines(clicks));
        }
        if touchpad != [0.0; 2] {
            emit(Event::WheelPixels(touchpad));
        }
    }
}

#[cfg(test)]
mod tests;
