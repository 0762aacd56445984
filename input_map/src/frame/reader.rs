//! The frames' side of a map: it gathers changes, and gives them to one frame.

use alloc::sync::Arc;
use core::marker::PhantomData;
use core::mem::take;

use crate::actions::buttons::{ButtonSet, Changes, Counts};
use crate::actions::layout::{Kind, Layout, MAX_ANALOGS};
use crate::resolve::analog::{Analogs, Levels, accumulate};
use crate::{Action, Direction, Distance, Tilt};

#[derive(Clone, Debug, Default, PartialEq)]
struct Edges {
    presses: Counts,
    releases: Counts,
    cancelled: ButtonSet,
    /// See [`Changes::key_pressed`].
    key_pressed: ButtonSet,
}

/// Gathers what happens until the next [`Frame`] is taken.
#[derive(Clone, Debug, Default)]
pub(crate) struct FrameReader {
    held: ButtonSet,
    edges: Edges,
    /// One for each analog action.
    motion: [[f64; 2]; MAX_ANALOGS],
}

impl FrameReader {
    pub(crate) fn record(&mut self, changes: &Changes) {
        self.held = changes.held;
        self.edges.presses.add_one_to(changes.pressed);
        self.edges.releases.add_one_to(changes.released);
        self.edges.cancelled |= changes.cancelled;
        self.edges.key_pressed |= changes.key_pressed;
    }

    pub(crate) fn add_motion(&mut self, index: usize, motion: [f64; 2]) {
        accumulate(&mut self.motion[index], motion);
    }

    pub(crate) fn take<A>(
        &mut self,
        layout: Arc<Layout>,
        analogs: &Analogs,
        cursor: Option<[f32; 2]>,
    ) -> Frame<A> {
        let mut values = [[0.0; 2]; MAX_ANALOGS];
        let mut key_pushes = [None; MAX_ANALOGS];
        for (index, analog) in analogs.actions.iter().enumerate() {
            values[index] = match analog.kind {
                Kind::Motion => take(&mut self.motion[index]).map(|part| part as f32),
                _ => analogs.read(index, &analogs.now, self.edges.key_pressed),
            };
            let keys = analog.source.buttons() & self.edges.key_pressed;
            if let Some(presses) = keys.iter().map(|key| self.edges.presses.0[key]).max() {
                let tilt = Tilt::from(analogs.read(index, &Levels::default(), keys));
                key_pushes[index] = tilt.four_way().map(|way| (way, presses.max(1)));
            }
        }
        Frame {
            layout,
            held: self.held,
            edges: take(&mut self.edges),
            analogs: values,
            key_pushes,
            cursor,
            action: PhantomData,
        }
    }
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
    layout: Arc<Layout>,
    held: ButtonSet,
    edges: Edges,
    analogs: [[f32; 2]; MAX_ANALOGS],
    key_pushes: [Option<(Direction, u32)>; MAX_ANALOGS],
    cursor: Option<[f32; 2]>,
    action: PhantomData<fn() -> A>,
}

impl<A: Action> Frame<A> {
    /// Whether it is down.
    pub fn is_held(&self, action: A) -> bool {
        self.layout
            .button(action)
            .is_some_and(|button| self.held.contains(button))
    }

    /// Whether it is down, or was pressed since the frame before.
    pub fn is_active(&self, action: A) -> bool {
        self.is_held(action) || self.just_pressed(action)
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
            .is_some_and(|button| self.edges.cancelled.contains(button))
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

    /// A 1D axis. Devices move it from -1 to 1 times its sensitivity.
    pub fn axis(&self, action: A) -> f32 {
        self.numbers(action, Kind::Axis)[0]
    }

    /// A 2D axis. Devices give it a length of at most its sensitivity.
    pub fn axis2(&self, action: A) -> Tilt {
        self.numbers(action, Kind::Axis2).into()
    }

    /// The way that keys pushed a 2D axis anew, and how often. The tilt cannot tell taps from a hold.
    pub(crate) fn key_pushes(&self, action: A) -> Option<(Direction, u32)> {
        self.key_pushes[self.layout.find(action, Kind::Axis2)?.index]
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
