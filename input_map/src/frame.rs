//! The frame's reader.

use alloc::sync::Arc;
use core::marker::PhantomData;

use crate::layout::{Kind, Layout, MAX_ANALOGS};
use crate::snapshot::{each_bit, has};
use crate::{Action, Distance, Snapshot, Tilt};

/// A count for each button.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counts(pub(crate) [u32; Snapshot::MAX_BUTTONS]);

impl Default for Counts {
    fn default() -> Self {
        Self([0; Snapshot::MAX_BUTTONS])
    }
}

impl Counts {
    pub(crate) fn add_one_to(&mut self, buttons: u64) {
        for button in each_bit(buttons) {
            self.0[button] = self.0[button].saturating_add(1);
        }
    }
}

/// The edges since the last frame was taken.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FrameEdges {
    pub(crate) presses: Counts,
    pub(crate) releases: Counts,
    pub(crate) cancelled: u64,
    /// The buttons that a key pressed, as against a stick.
    pub(crate) keyed: u64,
}

/// What happened since the frame before: the reader for menus, the camera and the pause key.
///
/// It comes from [`InputMap::take_frame`](crate::InputMap::take_frame) and borrows nothing. It is
/// independent of the steps, works during a pause, and is not quantised. An action that was not
/// declared, or is of another kind than a query asks for, reads as idle.
///
/// ```
/// use acron_input_map::{Code, Event, InputMap};
///
/// let mut input = InputMap::builder().edges("pause", &["p"]).build()?;
/// input.pause();
/// input.handle(Event::KeyDown(Code::KeyP));
/// assert!(input.take_frame().just_pressed("pause"));
/// assert!(!input.take_frame().just_pressed("pause"));
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Frame<A> {
    pub(crate) layout: Arc<Layout>,
    pub(crate) held: u64,
    pub(crate) edges: FrameEdges,
    pub(crate) analogs: [[f32; 2]; MAX_ANALOGS],
    pub(crate) cursor: Option<[f32; 2]>,
    pub(crate) action: PhantomData<fn() -> A>,
}

impl<A: Action> Frame<A> {
    /// Whether it is down.
    pub fn is_held(&self, action: A) -> bool {
        self.layout
            .button(action)
            .is_some_and(|button| has(self.held, button))
    }

    /// Whether it was pressed since the frame before.
    pub fn just_pressed(&self, action: A) -> bool {
        self.presses(action) > 0
    }

    /// Whether it was released since the frame before, by the player or [not](Self::just_cancelled).
    pub fn just_released(&self, action: A) -> bool {
        self.releases(action) > 0
    }

    /// Whether a release in this frame was not the player's doing: focus was lost, or a device, a
    /// context or a binding went away.
    pub fn just_cancelled(&self, action: A) -> bool {
        self.layout
            .button(action)
            .is_some_and(|button| has(self.edges.cancelled, button))
    }

    /// How often it was pressed since the frame before.
    pub fn presses(&self, action: A) -> u32 {
        self.layout
            .button(action)
            .map_or(0, |button| self.edges.presses.0[button])
    }

    /// How often it was released since the frame before.
    pub fn releases(&self, action: A) -> u32 {
        self.layout
            .button(action)
            .map_or(0, |button| self.edges.releases.0[button])
    }

    fn numbers(&self, action: A, kind: Kind) -> [f32; 2] {
        self.layout
            .find(action, kind)
            .map_or([0.0; 2], |entry| self.analogs[entry.index])
    }

    /// A 1D axis, from -1 to 1 times its sensitivity.
    pub fn axis(&self, action: A) -> f32 {
        self.numbers(action, Kind::Axis)[0]
    }

    /// A 2D axis, whose length is at most its sensitivity.
    pub fn axis2(&self, action: A) -> Tilt {
        self.numbers(action, Kind::Axis2).into()
    }

    /// How far the mouse or the wheel went since the frame before.
    pub fn motion(&self, action: A) -> Distance {
        self.numbers(action, Kind::Motion).into()
    }

    /// Where the cursor is, in pixels from the window's top left corner, if it is in the window.
    pub fn cursor(&self) -> Option<[f32; 2]> {
        self.cursor
    }
}
