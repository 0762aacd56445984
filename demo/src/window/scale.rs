//! The size of the window and of its UI, and the kind of screen.

use winit::window::Window;

use crate::shell::flags::DEFAULT_SIZE;

/// `--size` is in pixels. Without it, the window is as large to the eye on any display.
#[cfg(not(target_arch = "wasm32"))]
pub fn initial_size(pixels: Option<[u32; 2]>) -> winit::dpi::Size {
    use winit::dpi::{LogicalSize, PhysicalSize};
    match pixels {
        Some(size) => PhysicalSize::<u32>::from(size).into(),
        None => LogicalSize::<u32>::from(DEFAULT_SIZE).into(),
    }
}

/// The default size times the display's scale can be more than a laptop's screen.
#[cfg(not(target_arch = "wasm32"))]
pub fn shrink_to_monitor(window: &Window) {
    let Some(monitor) = window.current_monitor() else {
        return;
    };
    let [width, height] = monitor.size().into();
    // A tenth is left for the title bar and the task bar.
    let scale = fitting_scale([width, height - height / 10], window.scale_factor());
    if scale < window.scale_factor() {
        let size = winit::dpi::LogicalSize::<u32>::from(DEFAULT_SIZE);
        let _ = window.request_inner_size(size.to_physical::<u32>(scale));
    }
}

/// What egui must multiply the display's scale by. A small window keeps the layout that it has at a
/// scale of 1. A page keeps the browser's scale, or a phone's text would be too small to read.
pub fn ui_zoom(window: &Window) -> f32 {
    if cfg!(target_arch = "wasm32") {
        return 1.0;
    }
    let display_scale = window.scale_factor();
    (fitting_scale(window.inner_size().into(), display_scale) / display_scale) as f32
}

/// Whether a finger is the main pointer, as on a phone. A desktop finds out at the first touch.
pub fn is_touch_screen() -> bool {
    #[cfg(target_arch = "wasm32")]
    if let Some(Ok(Some(query))) =
        web_sys::window().map(|page| page.match_media("(pointer: coarse)"))
    {
        return query.matches();
    }
    false
}

/// The largest scale, from 1 up to the display's, at which the default size fits into `pixels`.
fn fitting_scale(pixels: [u32; 2], display_scale: f64) -> f64 {
    let [x, y] = [0, 1].map(|axis| f64::from(pixels[axis]) / f64::from(DEFAULT_SIZE[axis]));
    // In quarters, since egui draws its fonts again for each new scale.
    let fitting = (x.min(y) * 4.0).floor() / 4.0;
    fitting.max(1.0).min(display_scale)
}

#[test]
fn the_scale_is_the_displays_where_there_is_room() {
    for (pixels, display_scale, scale) in [
        ([1280, 720], 2.0, 1.0),
        ([400, 760], 2.0, 1.0),
        ([1920, 1440], 2.0, 1.5),
        ([2560, 1079], 2.0, 1.25),
        ([2560, 1440], 2.0, 2.0),
        ([3840, 2160], 2.0, 2.0),
        ([3840, 2160], 1.0, 1.0),
        ([0, 0], 0.75, 0.75),
    ] {
        assert_eq!(fitting_scale(pixels, display_scale), scale, "{pixels:?}");
    }
}
