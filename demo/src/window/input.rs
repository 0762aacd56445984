//! Shares the window's events between egui and the input map, and acts on the actions that frames
//! read: looking, pausing and the panel.

use std::sync::Arc;
use std::time::Duration;

use acron_fixed_loop::GameLoop;
use acron_input_map::{InputMap, IntoEvents};
use winit::event::{DeviceEvent, ElementState, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::window::Window;

use super::mouse::MouseGrab;
use super::scale;
use crate::session::toggle_pause;
use crate::sim::{Act, Game, Look};
use crate::ui::hud::Pointer;
use crate::ui::panel::Panel;
use crate::ui::touch;

/// Radians for each count of mouse motion.
const MOUSE_SENSITIVITY: f32 = 0.0025;
/// Radians a second for a key, or a stick at its rim.
const TURN_SPEED: f32 = 2.6;
/// A longer frame turns the camera only this long, so that a held key does not spin it after a stall.
const MAX_TURN_TIME: Duration = Duration::from_millis(250);

pub struct WindowInput {
    /// Where the human is looking, which is newer than any step's look.
    pub look: Look,
    mouse: MouseGrab,
    /// From a touch until the next key or click.
    is_touched: bool,
    window: Arc<Window>,
    egui: egui_winit::State,
    is_replay: bool,
}

impl WindowInput {
    pub fn new(
        window: Arc<Window>,
        context: egui::Context,
        max_texture_side: u32,
        is_replay: bool,
    ) -> Self {
        let (viewport, max_side) = (egui::ViewportId::ROOT, Some(max_texture_side as usize));
        Self {
            look: Look::default(),
            mouse: MouseGrab::new(window.clone()),
            is_touched: false,
            egui: egui_winit::State::new(context, viewport, &window, None, None, max_side),
            window,
            is_replay,
        }
    }

    pub fn pointer(&self) -> Pointer {
        if self.is_touched {
            Pointer::Touch
        } else if self.mouse.is_grabbed() {
            Pointer::GrabbedMouse
        } else {
            Pointer::FreeMouse
        }
    }

    /// `time` is when the event really happened, where that is known.
    pub fn window_event(
        &mut self,
        controls: &mut InputMap<Act>,
        panel: &mut Panel,
        event: &WindowEvent,
        time: Option<Duration>,
    ) {
        let (egui, grabbed) = (self.egui.egui_ctx(), self.mouse.is_grabbed());
        let typing = egui.egui_wants_keyboard_input();
        let was_on_panel = egui.is_pointer_over_egui() || egui.egui_wants_pointer_input();

        let for_egui = match event {
            // Or Tab would give a widget the focus, and the game's keys with it.
            WindowEvent::KeyboardInput { .. } => typing,
            WindowEvent::CursorMoved { .. }
            | WindowEvent::MouseInput { .. }
            | WindowEvent::MouseWheel { .. } => !grabbed,
            _ => true,
        };
        if for_egui {
            let _ = self.egui.on_window_event(&self.window, event);
        }
        let on_panel = match event {
            WindowEvent::Touch(finger) if finger.phase == TouchPhase::Started => {
                self.finger_landed(controls, panel, finger)
            }
            _ => !grabbed && (was_on_panel || self.pointer_moved_onto_panel()),
        };

        let capturing = controls.is_capturing();
        controls.set_keyboard_taken(typing);
        controls.set_pointer_taken(on_panel);
        handle(controls, event, time);

        self.is_touched &= event.pressed().is_none();
        match event {
            WindowEvent::MouseInput {
                state: ElementState::Released,
                button: MouseButton::Left,
                ..
            } if !on_panel && !capturing && !self.is_replay => self.mouse.set(true),
            WindowEvent::Focused(false) => self.mouse.set(false),
            _ => {}
        }
    }

    /// Shows the touch controls, and returns whether the finger is on the panel. On a phone the panel
    /// covers the game, so the first touch hides it, and so does any touch beside it.
    fn finger_landed(
        &mut self,
        controls: &mut InputMap<Act>,
        panel: &mut Panel,
        finger: &Touch,
    ) -> bool {
        let egui = self.egui.egui_ctx();
        let scale = egui.pixels_per_point();
        touch::set_regions(controls, egui.content_rect(), scale);
        let position = egui::Pos2::from(<[f32; 2]>::from(finger.location)) / scale;
        panel.visible &= self.is_touched && self.is_on_panel(position);
        self.is_touched = true;
        panel.visible
    }

    /// Raw motion turns the camera only while the mouse is grabbed.
    pub fn device_event(
        &self,
        controls: &mut InputMap<Act>,
        event: &DeviceEvent,
        time: Option<Duration>,
    ) {
        if self.mouse.is_grabbed() {
            handle(controls, event, time);
        }
    }

    /// egui's own answer is a frame old, and a quick click can come sooner than that.
    fn pointer_moved_onto_panel(&self) -> bool {
        let mut events = self.egui.egui_input().events.iter().rev();
        let position = events.find_map(|event| match event {
            egui::Event::PointerMoved(position) => Some(*position),
            _ => None,
        });
        position.is_some_and(|position| self.is_on_panel(position))
    }

    fn is_on_panel(&self, position: egui::Pos2) -> bool {
        let layer = self.egui.egui_ctx().layer_id_at(position);
        layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }

    /// Acts on what the map has seen since the last call, with held keys and sticks counted for
    /// `elapsed`. Returns whether the camera turned.
    pub fn apply_frame_actions(
        &mut self,
        game: &mut GameLoop<Game>,
        panel: &mut Panel,
        elapsed: Duration,
    ) -> bool {
        let frame = game.state_mut().controls.take_frame();

        let turn = frame.axis2(Act::Turn).over(elapsed.min(MAX_TURN_TIME));
        let mouse = frame.motion(Act::MouseLook);
        let right = turn.x() * TURN_SPEED + mouse.x() * MOUSE_SENSITIVITY;
        let up = turn.y() * TURN_SPEED - mouse.y() * MOUSE_SENSITIVITY;
        let turned = right != 0.0 || up != 0.0;
        if turned {
            self.look = self.look.turned(-right, up);
        }
        self.look.write(&mut game.state_mut().controls);

        let mut wants_pointer = frame.just_pressed(Act::FreeMouse);
        if frame.just_pressed(Act::Pause) {
            toggle_pause(game);
            wants_pointer |= game.is_paused();
        }
        if frame.just_pressed(Act::Panel) {
            panel.visible = !panel.visible;
            wants_pointer |= panel.visible;
        }
        if wants_pointer {
            self.mouse.set(false);
        }
        turned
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

/// With a time, the event reaches the step in which it happened. Desktop winit gives none.
fn handle(controls: &mut InputMap<Act>, event: impl IntoEvents, time: Option<Duration>) {
    match time {
        Some(time) => controls.handle_at(event, time),
        None => controls.handle(event),
    }
}
