//! Grabbing the mouse for looking around.

use std::sync::Arc;

use winit::window::{CursorGrabMode, Window};

#[derive(Debug)]
pub struct MouseGrab {
    window: Arc<Window>,
    #[cfg(not(target_arch = "wasm32"))]
    grabbed: bool,
}

#[cfg(not(target_arch = "wasm32"))]
impl MouseGrab {
    pub fn new(window: Arc<Window>) -> Self {
        Self {
            window,
            grabbed: false,
        }
    }

    pub fn is_grabbed(&self) -> bool {
        self.grabbed
    }

    pub fn set(&mut self, grab: bool) {
        if grab != self.grabbed {
            self.grabbed = request(&self.window, grab) && grab;
            self.window.set_cursor_visible(!self.grabbed);
        }
    }
}

#[cfg(target_arch = "wasm32")]
impl MouseGrab {
    pub fn new(window: Arc<Window>) -> Self {
        Self { window }
    }

    /// Asks the page, since winit reports neither a refused pointer lock nor one lost to Esc.
    pub fn is_grabbed(&self) -> bool {
        let document = web_sys::window().and_then(|window| window.document());
        document.is_some_and(|document| document.pointer_lock_element().is_some())
    }

    pub fn set(&mut self, grab: bool) {
        if grab != self.is_grabbed() {
            request(&self.window, grab);
        }
    }
}

/// Returns whether the window system took the request.
fn request(window: &Window, grab: bool) -> bool {
    // X11 cannot lock the pointer and macOS cannot confine it.
    let modes: &[_] = if grab {
        &[CursorGrabMode::Locked, CursorGrabMode::Confined]
    } else {
        &[CursorGrabMode::None]
    };
    modes
        .iter()
        .any(|&mode| window.set_cursor_grab(mode).is_ok())
}
