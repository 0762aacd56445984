//! Joins the interface to a real window: egui's glue for winit, and the mouse's grab.

use std::sync::Arc;
use std::time::Duration;

use acron_input_map::InputMap;
use winit::event::{DeviceEvent, WindowEvent};
use winit::window::Window;

use super::mouse::MouseGrab;
use super::scale;
use crate::sim::Act;
use crate::ui::interface::Interface;

pub struct WindowInput {
    pub mouse: MouseGrab,
    window: Arc<Window>,
    egui: egui_winit::State,
}

impl WindowInput {
    pub fn new(window: Arc<Window>, context: egui::Context, max_texture_side: u32) -> Self {
        let (viewport, max_side) = (egui::ViewportId::ROOT, Some(max_texture_side as usize));
        Self {
            mouse: MouseGrab::new(window.clone()),
            egui: egui_winit::State::new(context, viewport, &window, None, None, max_side),
            window,
        }
    }

    pub fn window_event(
        &mut self,
        ui: &mut Interface,
        controls: &mut InputMap<Act>,
        event: &WindowEvent,
        time: Option<Duration>,
    ) {
        ui.window_event(controls, event, time, self.mouse.is_grabbed(), |event| {
            let _ = self.egui.on_window_event(&self.window, event);
        });
    }

    /// Raw motion turns the camera only while the mouse is grabbed.
    pub fn device_event(
        &self,
        controls: &mut InputMap<Act>,
        event: &DeviceEvent,
        time: Option<Duration>,
    ) {
        if self.mouse.is_grabbed() {
            controls.handle_at(event, time);
        }
    }

    /// The events since the last call, for one run of egui.
    pub fn take_egui_input(&mut self) -> egui::RawInput {
        let zoom = scale::ui_zoom(&self.window);
        let context = self.egui.egui_ctx();
        context.options_mut(|options| options.zoom_factor = zoom);
        self.egui.take_egui_input(&self.window)
    }

    /// Sets the cursor's shape, and whatever else egui asks of the window.
    pub fn apply_egui_output(&mut self, output: egui::PlatformOutput) {
        if !self.mouse.is_grabbed() {
            self.egui.handle_platform_output(&self.window, output);
        }
    }
}
