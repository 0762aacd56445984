//! Whether a click or a finger is egui's or the game's.

use egui::{Pos2, Rect};
use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, Touch, TouchPhase, WindowEvent};

/// What egui has drawn, and which pointers it has. A press on a widget stays egui's.
#[derive(Debug, Default)]
pub struct Routing {
    /// Where the latest frame has widgets, in pixels.
    pub widgets: Vec<Rect>,
    cursor: Option<PhysicalPosition<f64>>,
    /// From a left press that is not the game's until its release.
    has_click: bool,
    /// egui follows one finger, and must not see those that play. This is its latest event.
    finger: Option<Touch>,
}

impl Routing {
    /// Gives egui its share of an event. Returns whether the game must leave the pointer alone.
    ///
    /// While `capturing`, the wheel and all buttons but the left are there to be bound, wherever the
    /// cursor is.
    pub fn route(
        &mut self,
        event: &WindowEvent,
        grabbed: bool,
        capturing: bool,
        to_egui: &mut impl FnMut(&WindowEvent),
    ) -> bool {
        match event {
            WindowEvent::Touch(touch) => return self.route_touch(*touch, to_egui),
            WindowEvent::CursorMoved { .. }
            | WindowEvent::MouseInput { .. }
            | WindowEvent::MouseWheel { .. }
                if grabbed =>
            {
                return false;
            }
            WindowEvent::CursorMoved { position, .. } => self.cursor = Some(*position),
            WindowEvent::MouseInput {
                button: MouseButton::Left,
                state,
                ..
            } => {
                let was_ours = self.has_click;
                self.has_click = state.is_pressed() && (self.is_hovering() || capturing);
                to_egui(event);
                return self.has_click || was_ours || self.is_hovering();
            }
            WindowEvent::MouseInput { state, .. } if capturing && state.is_pressed() => {
                return false;
            }
            WindowEvent::MouseWheel { .. } if capturing => return false,
            WindowEvent::Focused(false) => {
                self.has_click = false;
                self.cancel_finger(to_egui);
            }
            _ => {}
        }
        to_egui(event);
        !grabbed && (self.is_hovering() || self.has_click)
    }

    fn route_touch(&mut self, touch: Touch, to_egui: &mut impl FnMut(&WindowEvent)) -> bool {
        let lands_on_widget = touch.phase == TouchPhase::Started && self.is_hit(touch.location);
        let is_followed = self.finger.map_or(lands_on_widget, |it| it.id == touch.id);
        if is_followed && touch.phase == TouchPhase::Cancelled {
            self.cancel_finger(to_egui);
        } else if is_followed {
            self.finger = (touch.phase != TouchPhase::Ended).then_some(touch);
            to_egui(&WindowEvent::Touch(touch));
        }
        lands_on_widget
    }

    /// egui goes on dragging after a cancelled touch, so it is told that the finger lifted. The
    /// detour makes that no click.
    fn cancel_finger(&mut self, to_egui: &mut impl FnMut(&WindowEvent)) {
        let Some(last) = self.finger.take() else {
            return;
        };
        for (phase, location) in [
            (TouchPhase::Moved, PhysicalPosition::new(-1000.0, -1000.0)),
            (TouchPhase::Moved, last.location),
            (TouchPhase::Ended, last.location),
        ] {
            to_egui(&WindowEvent::Touch(Touch {
                phase,
                location,
                ..last
            }));
        }
    }

    fn is_hovering(&self) -> bool {
        self.cursor.is_some_and(|cursor| self.is_hit(cursor))
    }

    fn is_hit(&self, position: PhysicalPosition<f64>) -> bool {
        let position = Pos2::from(<[f32; 2]>::from(position));
        self.widgets.iter().any(|area| area.contains(position))
    }
}
