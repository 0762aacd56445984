//! What a page knows about the event at hand, and winit does not pass on. Elsewhere there is no page.

#[cfg(target_family = "wasm")]
pub(crate) fn key_event() -> Option<web_sys::KeyboardEvent> {
    wasm_bindgen::JsCast::dyn_into(web_sys::window()?.event()).ok()
}

/// Physical pixels per CSS pixel. winit multiplies a browser's scrolling by it.
pub(super) fn pixel_ratio() -> f64 {
    #[cfg(target_family = "wasm")]
    if let Some(window) = web_sys::window() {
        return window.device_pixel_ratio();
    }
    1.0
}

/// Whether Meta is down with the key at hand.
pub(super) fn is_meta_down() -> bool {
    #[cfg(target_family = "wasm")]
    if let Some(event) = key_event() {
        return event.meta_key();
    }
    false
}
