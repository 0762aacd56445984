//! All that stands between the player and the loop: the HUD, the panel and the camera's angles.
//! It knows winit's events and no window.

use std::time::Duration;

use acron_fixed_loop::GameLoop;
use acron_input_map::{InputMap, IntoEvents};
use winit::event::{MouseButton, TouchPhase, WindowEvent};

use super::hud::{self, Pointer};
use super::layout::Layout;
use super::panel::Panel;
use super::routing::Routing;
use super::style;
use super::touch::{self, TouchControls};
use crate::session::{Run, toggle_pause};
use crate::sim::{Act, Game, Look};

/// Radians for each count of mouse motion.
const MOUSE_SENSITIVITY: f32 = 0.0025;
/// Radians a second for a key, or a stick at its rim.
const TURN_SPEED: f32 = 2.6;
/// On a narrower screen, and on a touch screen, the panel starts closed.
const WIDTH_FOR_PANEL: f32 = 700.0;

pub struct Interface {
    pub egui: egui::Context,
    pub panel: Panel,
    /// Where the human is looking, which is newer than any step's look.
    pub look: Look,
    /// Whether to grab the mouse or to free it. The window takes this.
    pub grab_request: Option<bool>,
    routing: Routing,
    /// From a touch until the next key or click.
    is_touched: bool,
    has_looked: bool,
    /// A page's size is not known before its first frame.
    has_size: bool,
    /// The round's steps at the latest frame. Fewer mean that it has restarted.
    round_steps: u64,
}

impl Interface {
    pub fn new(panel: Panel, is_touched: bool) -> Self {
        Self {
            egui: style::context(),
            panel,
            look: Look::default(),
            grab_request: None,
            routing: Routing::default(),
            is_touched,
            has_looked: false,
            has_size: false,
            round_steps: 0,
        }
    }

    /// Shares an event between egui and the input map. `time` is when it really happened, where
    /// that is known.
    pub fn window_event(
        &mut self,
        controls: &mut InputMap<Act>,
        event: &WindowEvent,
        time: Option<Duration>,
        grabbed: bool,
        mut to_egui: impl FnMut(&WindowEvent),
    ) {
        let (typing, capturing) = (
            self.egui.egui_wants_keyboard_input(),
            controls.is_capturing(),
        );
        // Tab would give a widget the focus, and the game's keys with it.
        if typing || !matches!(event, WindowEvent::KeyboardInput { .. }) {
            let taken = self.routing.route(event, grabbed, capturing, &mut to_egui);
            controls.set_pointer_taken(taken);
        }
        controls.set_keyboard_taken(typing);

        let is_games = !controls.is_pointer_taken();
        self.is_touched &= event.pressed().is_none();
        match event {
            WindowEvent::Touch(finger) if finger.phase == TouchPhase::Started => {
                self.is_touched = true;
                // egui does not see this finger, so what it would end there is ended here.
                if is_games {
                    controls.cancel_capture();
                    self.egui.memory_mut(egui::Memory::stop_text_input);
                }
            }
            WindowEvent::MouseInput {
                button: MouseButton::Left,
                state,
                ..
            } if is_games && !state.is_pressed() => self.grab_request = Some(true),
            WindowEvent::Focused(false) => self.grab_request = Some(false),
            _ => {}
        }
        controls.handle_at(event, time);
    }

    /// Acts on what the map has seen since the last call, with held keys and sticks counted for
    /// `elapsed`.
    pub fn apply_frame_actions(&mut self, game: &mut GameLoop<Game>, elapsed: Duration) {
        self.panel.take_captured(&mut game.state_mut().controls);
        let frame = game.state_mut().controls.take_frame();

        let turn = frame.axis2(Act::Turn).over(elapsed);
        let mouse = frame.motion(Act::MouseLook);
        let right = turn.x() * TURN_SPEED + mouse.x() * MOUSE_SENSITIVITY;
        let up = turn.y() * TURN_SPEED - mouse.y() * MOUSE_SENSITIVITY;
        if right != 0.0 || up != 0.0 {
            self.look = self.look.turned(-right, up);
            self.has_looked |= self.is_touched;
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
            self.grab_request = Some(false);
        }
    }

    /// Lays out one frame, after its steps.
    pub fn run(
        &mut self,
        input: egui::RawInput,
        game: &mut GameLoop<Game>,
        run: &mut Run,
        scene_size: [u32; 2],
        grabbed: bool,
    ) -> egui::FullOutput {
        if let Some(screen) = input.screen_rect.filter(|_| !self.has_size) {
            self.has_size = true;
            self.panel.visible |= !self.is_touched && screen.width() >= WIDTH_FOR_PANEL;
        }
        let steps = game.state().round.steps;
        if steps < std::mem::replace(&mut self.round_steps, steps) {
            self.look = Look::default();
        }
        let pointer = match (self.is_touched, grabbed) {
            (true, _) => Pointer::Touch,
            (false, true) => Pointer::GrabbedMouse,
            (false, false) => Pointer::FreeMouse,
        };
        self.egui.clone().run_ui(input, |ui| {
            let mut layout = Layout::new(ui.ctx().content_rect());
            let panel_area = self.panel.visible.then(|| layout.reserve_panel());
            let question = self.show_hud(ui, &mut layout, game, pointer);
            let panel = self.panel.show(ui, panel_area, game, run, scene_size);
            let widgets = question.into_iter().chain(panel);
            self.routing.widgets = widgets.map(|area| area * ui.pixels_per_point()).collect();
        })
    }

    /// What matters most gets its place first. Gives the area that takes clicks, if there is one.
    fn show_hud(
        &mut self,
        ui: &mut egui::Ui,
        layout: &mut Layout,
        game: &mut GameLoop<Game>,
        pointer: Pointer,
    ) -> Option<egui::Rect> {
        let (paused, state) = (game.is_paused(), game.state_mut());
        let mut buttons = TouchControls::default();
        if pointer == Pointer::Touch {
            buttons.show(ui, layout, state, paused);
        }
        hud::status(ui, layout, &state.round);
        let question = self.panel.show_damage(ui, layout, &mut state.controls);
        let banner = hud::banner(ui, layout, state, paused, pointer);
        if pointer != Pointer::Touch {
            hud::help(ui, layout, state, pointer);
        } else if !state.round.player.is_alive() && !paused {
            buttons.show_restart(ui, layout, banner);
        } else if !self.has_looked {
            touch::look_hint(ui, layout);
        }

        let regions = buttons.regions(layout.screen, ui.pixels_per_point());
        (state.controls.set_touch_regions(&regions))
            .expect("a screen's size is at least 0, and its scale above 0");
        question
    }
}
