//! Shares the window's events between egui and the input map, and reads the frame's actions.

use std::time::Duration;

use winit::event::{ElementState, MouseButton, WindowEvent};

use super::frames::Play;
use crate::sim::Act;
use crate::ui::panel::toggle_pause;

/// Radians for each count of mouse motion.
const MOUSE_SENSITIVITY: f32 = 0.0025;
/// Radians a second for a key, or a stick at its rim.
const TURN_SPEED: f32 = 2.6;

impl Play {
    pub(super) fn window_event(&mut self, event: &WindowEvent) {
        self.stale = true;
        let egui = self.egui.egui_ctx();
        let typing = egui.egui_wants_keyboard_input();
        let on_panel =
            !self.mouse_grabbed && (egui.is_pointer_over_egui() || egui.egui_wants_pointer_input());

        let for_egui = match event {
            // Or Tab would give a widget the focus, and the game's keys with it.
            WindowEvent::KeyboardInput { .. } => typing,
            WindowEvent::CursorMoved { .. }
            | WindowEvent::MouseInput { .. }
            | WindowEvent::MouseWheel { .. } => !self.mouse_grabbed,
            _ => true,
        };
        if for_egui {
            let _ = self.egui.on_window_event(&self.screen.window, event);
        }
        let on_panel = on_panel || (!self.mouse_grabbed && self.pointer_is_on_panel());

        let controls = &mut self.session.game.state_mut().controls;
        let capturing = controls.is_capturing();
        controls.set_keyboard_taken(typing);
        controls.set_pointer_taken(on_panel);
        controls.handle(event);

        match event {
            WindowEvent::MouseInput {
                state: ElementState::Released,
                button: MouseButton::Left,
                ..
            } if !on_panel && !capturing && !self.session.is_replay() => self.grab_mouse(true),
            WindowEvent::Focused(false) => self.grab_mouse(false),
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            _ => {}
        }
        // Read at once, so that a pause falls between the right two presses even in a long frame.
        self.read_frame_actions(Duration::ZERO);
    }

    /// egui's own answer is a frame old, and a quick click can come sooner than that.
    fn pointer_is_on_panel(&self) -> bool {
        let mut moves = self
            .egui
            .egui_input()
            .events
            .iter()
            .filter_map(|event| match event {
                egui::Event::PointerMoved(position) => Some(*position),
                _ => None,
            });
        let layer = moves
            .next_back()
            .and_then(|position| self.egui.egui_ctx().layer_id_at(position));
        layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }

    pub(super) fn poll_devices(&mut self, frame_time: Duration) {
        #[cfg(feature = "gamepad")]
        while self
            .gamepads
            .poll(&mut self.session.game.state_mut().controls)
        {
            self.stale = true;
            self.read_frame_actions(Duration::ZERO);
        }
        // After a stall, a held key should not spin the camera.
        self.read_frame_actions(frame_time.min(Duration::from_millis(250)));
    }

    fn read_frame_actions(&mut self, elapsed: Duration) {
        let game = &mut self.session.game;
        let frame = game.state_mut().controls.take_frame();

        let turn = frame.axis2(Act::Turn).over(elapsed);
        let mouse = if self.mouse_grabbed {
            frame.motion(Act::MouseLook)
        } else {
            Default::default()
        };
        let right = turn.x() * TURN_SPEED + mouse.x() * MOUSE_SENSITIVITY;
        let up = turn.y() * TURN_SPEED - mouse.y() * MOUSE_SENSITIVITY;
        if right != 0.0 || up != 0.0 {
            self.look = self.look.turned(-right, up);
            self.stale = true;
        }
        self.look.write(&mut game.state_mut().controls);

        let mut wants_pointer = frame.just_pressed(Act::FreeMouse);
        if frame.just_pressed(Act::Pause) {
            toggle_pause(game);
            wants_pointer |= game.is_paused();
        }
        if frame.just_pressed(Act::Panel) {
            self.panel.visible = !self.panel.visible;
            wants_pointer |= self.panel.visible;
        }
        if wants_pointer {
            self.grab_mouse(false);
        }
    }

    fn grab_mouse(&mut self, grab: bool) {
        if grab != self.mouse_grabbed {
            self.mouse_grabbed = self.screen.grab_mouse(grab);
        }
    }
}
