//! A player who finds things on the screen by their text.

use std::path::PathBuf;
use std::time::Duration;

use acron_input_map::{Code, InputMap};
use egui::{Pos2, Rect, Shape, Vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{DeviceId, ElementState, MouseButton, Touch, TouchPhase, WindowEvent};

use crate::bindings::{BindingsFile, SavedBindings};
use crate::session::{Pilot, Session};
use crate::shell::flags::Flags;
use crate::sim::Act;
use crate::ui::interface::Interface;
use crate::ui::panel::Panel;

/// Pixels for each point.
const SCALE: f32 = 2.0;
const FRAME: Duration = Duration::from_millis(50);

pub struct Player {
    pub ui: Interface,
    pub session: Session,
    pub screen: Rect,
    /// What the latest frame drew, each with the part of the screen that it is clipped to.
    pub shapes: Vec<(Rect, Shape)>,
    pub file: PathBuf,
    _folder: tempfile::TempDir,
    has_fingers: bool,
    events: Vec<egui::Event>,
    cursor: Pos2,
}

impl Player {
    pub fn with_mouse(size: [f32; 2]) -> Self {
        Self::new(size, false, None)
    }

    pub fn with_fingers(size: [f32; 2]) -> Self {
        Self::new(size, true, None)
    }

    pub fn new(size: [f32; 2], has_fingers: bool, stored: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("bindings.toml");
        if let Some(text) = stored {
            std::fs::write(&file, text).unwrap();
        }
        let (controls, saved) = SavedBindings::load_or_default(BindingsFile::new(Some(&file)));
        let flags = Flags::from_args(["--headless"]).unwrap();
        let mut player = Self {
            ui: Interface::new(Panel::new(&flags, saved), has_fingers),
            session: Session::new(&flags, controls, Pilot::Human).unwrap(),
            screen: Rect::from_min_size(Pos2::ZERO, size.into()),
            shapes: Vec::new(),
            file,
            _folder: folder,
            has_fingers,
            events: Vec::new(),
            cursor: Pos2::ZERO,
        };
        player.frames(2);
        player
    }

    pub fn controls(&mut self) -> &mut InputMap<Act> {
        &mut self.session.game.state_mut().controls
    }

    /// How many presses of an action the steps have seen.
    pub fn presses(&self, name: &str) -> u64 {
        self.session.game[self.session.run.monitor].presses[name]
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.ui.apply_frame_actions(&mut self.session.game, FRAME);
            self.session.frame(FRAME);
            let Session { game, run } = &mut self.session;
            let mut input = egui::RawInput {
                screen_rect: Some(self.screen),
                time: Some(run.frames as f64 * FRAME.as_secs_f64()),
                events: std::mem::take(&mut self.events),
                ..Default::default()
            };
            let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
            viewport.native_pixels_per_point = Some(SCALE);
            let mut output = self.ui.run(input, game, run, [1, 1], false);
            output.textures_delta.clear();
            let shapes = output.shapes.into_iter();
            self.shapes = shapes.map(|it| (it.clip_rect, it.shape)).collect();
        }
    }

    /// The texts that can be read whole, in the order of drawing.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.shapes.iter().filter_map(|(clip, shape)| {
            let Shape::Text(text) = shape else {
                return None;
            };
            let area = text.galley.rect.translate(text.pos.to_vec2());
            (clip.contains_rect(area.shrink(1.0))).then_some((text.galley.text(), area))
        })
    }

    pub fn sees(&self, part: &str) -> bool {
        self.texts().any(|(text, _)| text.contains(part))
    }

    /// The middle of the first text that is `label`.
    #[track_caller]
    pub fn find(&self, label: &str) -> Pos2 {
        let found = self.texts().find(|(text, _)| *text == label);
        let all = || self.texts().map(|(text, _)| text).collect::<Vec<_>>();
        let (_, area) = found.unwrap_or_else(|| panic!("no {label:?} in {:?}", all()));
        area.center()
    }

    /// Taps or clicks a text.
    #[track_caller]
    pub fn press(&mut self, label: &str) {
        self.press_at(self.find(label));
    }

    pub fn press_at(&mut self, at: Pos2) {
        if self.has_fingers {
            self.touch(9, TouchPhase::Started, at);
            self.touch(9, TouchPhase::Ended, at);
        } else {
            self.click(MouseButton::Left, at);
        }
        // Until egui's animations are over.
        self.frames(8);
    }

    pub fn click(&mut self, button: MouseButton, at: Pos2) {
        let (device_id, position) = (DeviceId::dummy(), pixels(at));
        self.send(WindowEvent::CursorMoved {
            device_id,
            position,
        });
        for state in [ElementState::Pressed, ElementState::Released] {
            self.send(WindowEvent::MouseInput {
                device_id,
                state,
                button,
            });
        }
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: Pos2) {
        self.send(WindowEvent::Touch(Touch {
            device_id: DeviceId::dummy(),
            phase,
            location: pixels(at),
            force: None,
            id,
        }));
    }

    pub fn drag(&mut self, id: u64, from: Pos2, by: Vec2) {
        self.touch(id, TouchPhase::Started, from);
        self.touch(id, TouchPhase::Moved, from + by);
    }

    /// A test cannot build winit's `KeyEvent`.
    pub fn key(&mut self, code: Code) {
        self.controls().set_down(code, true);
        self.controls().set_down(code, false);
        self.frames(2);
    }

    /// Passes on an event, and runs a frame. egui gets what egui-winit would make of it.
    pub fn send(&mut self, event: WindowEvent) {
        use egui::Event::{PointerButton, PointerGone, PointerMoved};
        let (events, cursor) = (&mut self.events, &mut self.cursor);
        let points = |pixels: PhysicalPosition<f64>| Pos2::from(<[f32; 2]>::from(pixels)) / SCALE;
        let button = |pos, is_left, pressed| PointerButton {
            pos,
            button: match is_left {
                true => egui::PointerButton::Primary,
                false => egui::PointerButton::Secondary,
            },
            pressed,
            modifiers: Default::default(),
        };
        let controls = &mut self.session.game.state_mut().controls;
        (self.ui).window_event(controls, &event, None, false, |event| match *event {
            WindowEvent::CursorMoved { position, .. } => {
                *cursor = points(position);
                events.push(PointerMoved(*cursor));
            }
            WindowEvent::MouseInput {
                state, button: it, ..
            } => events.push(button(*cursor, it == MouseButton::Left, state.is_pressed())),
            WindowEvent::Touch(Touch {
                phase, location, ..
            }) => {
                let at = points(location);
                events.extend(match phase {
                    TouchPhase::Started => vec![PointerMoved(at), button(at, true, true)],
                    TouchPhase::Moved => vec![PointerMoved(at)],
                    TouchPhase::Ended => vec![button(at, true, false), PointerGone],
                    TouchPhase::Cancelled => vec![PointerGone],
                });
            }
            _ => {}
        });
        self.frames(1);
    }
}

fn pixels(point: Pos2) -> PhysicalPosition<f64> {
    <[f32; 2]>::from(point * SCALE).into()
}
