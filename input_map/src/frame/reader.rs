//! The frames' side of a map: it gathers changes, and gives them to one frame.

use alloc::sync::Arc;
use core::marker::PhantomData;
use core::mem::take;

use super::pushes::{StickPushes, keeps_to};
use crate::actions::buttons::{ButtonSet, Counts};
use crate::actions::layout::{Kind, Layout, MAX_ANALOGS};
use crate::resolve::analog::{Analogs, Levels, accumulate};
use crate::resolve::resolver::Outcome;
use crate::{Action, Direction, Distance, Tilt};

/// A game that takes no frame in this many of the loop's has stopped reading frames.
const MAX_UNTAKEN: u8 = 3;

const WAYS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

#[derive(Clone, Debug, Default, PartialEq)]
struct Edges {
    presses: Counts,
    releases: Counts,
    cancelled: ButtonSet,
    /// See [`Changes::key_pressed`](crate::actions::buttons::Changes::key_pressed).
    key_pressed: ButtonSet,
}

impl Edges {
    fn add(&mut self, other: &Self) {
        self.presses.add_all(&other.presses);
        self.releases.add_all(&other.releases);
        self.cancelled |= other.cancelled;
        self.key_pressed |= other.key_pressed;
    }
}

/// One for each analog action.
type Motions = [[f64; 2]; MAX_ANALOGS];

/// Gathers what happens until the next [`FrameInput`] is taken.
#[derive(Clone, Debug, Default)]
pub(crate) struct FrameReader {
    held: ButtonSet,
    edges: Edges,
    motion: Motions,
    sticks: [StickPushes; MAX_ANALOGS],
    /// The loop's frames since one was taken, up to [`MAX_UNTAKEN`].
    untaken: u8,
    /// From then on, what came before the loop's last frame began. Its next frame drops that.
    expiring: (Edges, Motions),
}

impl FrameReader {
    pub(crate) fn record(&mut self, analogs: &Analogs, outcome: Outcome) {
        match outcome {
            Outcome::Motion(index, by) => return accumulate(&mut self.motion[index], by),
            Outcome::Levels => {}
            Outcome::Buttons(changes) => {
                let edges = &mut self.edges;
                self.held = changes.held;
                edges.presses.add(changes.pressed, |_| 1);
                edges.releases.add(changes.released, |_| 1);
                edges.cancelled |= changes.cancelled;
                edges.key_pressed |= changes.key_pressed;
            }
        }
        for (index, analog) in analogs.actions.iter().enumerate() {
            if analog.kind == Kind::Axis2 {
                self.sticks[index].note(analogs.without_keys(index));
            }
        }
    }

    #[cfg(feature = "fixed_loop")]
    pub(crate) fn begin_loop_frame(&mut self) {
        self.untaken = MAX_UNTAKEN.min(self.untaken + 1);
        if self.untaken == MAX_UNTAKEN {
            self.expiring = (take(&mut self.edges), take(&mut self.motion));
            self.sticks.iter_mut().for_each(|stick| _ = stick.take());
        }
    }

    pub(crate) fn hand_edges_to(&mut self, other: &mut Self) {
        other.edges.add(&take(&mut self.edges));
    }

    pub(crate) fn take<A>(
        &mut self,
        layout: Arc<Layout>,
        analogs: &Analogs,
        cursor: Option<[f32; 2]>,
    ) -> FrameInput<A> {
        if take(&mut self.untaken) == MAX_UNTAKEN {
            self.edges.add(&self.expiring.0);
            for (motion, earlier) in self.motion.iter_mut().zip(self.expiring.1) {
                accumulate(motion, earlier);
            }
        }
        let mut values = [[0.0; 2]; MAX_ANALOGS];
        let mut pushes = [None; MAX_ANALOGS];
        for (index, analog) in analogs.actions.iter().enumerate() {
            values[index] = match analog.kind {
                Kind::Motion => take(&mut self.motion[index]).map(|part| part as f32),
                _ => analogs.read(index, &analogs.now, self.edges.key_pressed),
            };
            if analog.kind != Kind::Axis2 {
                continue;
            }
            pushes[index] = self.sticks[index].take();
            if self.edges.key_pressed.is_empty() {
                continue;
            }
            let keys = analog.source.buttons() & self.edges.key_pressed;
            if let Some(presses) = keys.iter().map(|key| self.edges.presses.0[key]).max() {
                let tilt = Tilt::from(analogs.read(index, &Levels::default(), keys));
                pushes[index] = tilt.four_way().map(|way| (way, presses.max(1)));
            }
        }
        FrameInput {
            layout,
            held: self.held,
            edges: take(&mut self.edges),
            analogs: values,
            pushes,
            outdone: [[false; 4]; MAX_ANALOGS],
            cursor,
            action: PhantomData,
        }
    }
}

/// What happened since the frame before: the reader for menus, the camera and the pause key.
///
/// It comes from [`InputMap::take_frame`](crate::InputMap::take_frame) and borrows nothing. It is
/// independent of the steps, works during a pause, and is not quantised. A query of an action that
/// was not declared, or is of another kind, panics in a debug build, and otherwise reads as idle.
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
pub struct FrameInput<A> {
    layout: Arc<Layout>,
    held: ButtonSet,
    edges: Edges,
    analogs: [[f32; 2]; MAX_ANALOGS],
    pushes: [Option<(Direction, u32)>; MAX_ANALOGS],
    /// The [`WAYS`] that players hold whose push is not the one in `analogs`.
    outdone: [[bool; 4]; MAX_ANALOGS],
    cursor: Option<[f32; 2]>,
    action: PhantomData<fn() -> A>,
}

impl<A: Action> FrameInput<A> {
    /// Whether it is down.
    #[track_caller]
    pub fn is_held(&self, action: A) -> bool {
        self.layout
            .query_button(action)
            .is_some_and(|button| self.held.contains(button))
    }

    /// Whether it is down, or was pressed since the frame before.
    #[track_caller]
    pub fn is_active(&self, action: A) -> bool {
        self.is_held(action) || self.just_pressed(action)
    }

    /// Whether it was pressed since the frame before.
    #[track_caller]
    pub fn just_pressed(&self, action: A) -> bool {
        self.presses(action) > 0
    }

    /// Whether it was released since the frame before, by the player or [not](Self::just_cancelled).
    #[track_caller]
    pub fn just_released(&self, action: A) -> bool {
        self.releases(action) > 0
    }

    /// Whether a release in this frame was not the player's doing: focus was lost, or a device, a
    /// context or a binding went away.
    #[track_caller]
    pub fn just_cancelled(&self, action: A) -> bool {
        let button = self.layout.query_button(action);
        button.is_some_and(|button| self.edges.cancelled.contains(button))
            && self.just_released(action)
    }

    /// How often it was pressed since the frame before.
    #[track_caller]
    pub fn presses(&self, action: A) -> u32 {
        self.layout
            .query_button(action)
            .map_or(0, |button| self.edges.presses.0[button])
    }

    /// How often it was released since the frame before.
    #[track_caller]
    pub fn releases(&self, action: A) -> u32 {
        self.layout
            .query_button(action)
            .map_or(0, |button| self.edges.releases.0[button])
    }

    #[track_caller]
    fn numbers(&self, action: A, kind: Kind) -> [f32; 2] {
        self.layout
            .query(action, kind)
            .map_or([0.0; 2], |entry| self.analogs[entry.index])
    }

    /// A 1D axis. Devices move it from -1 to 1 times its sensitivity.
    #[track_caller]
    pub fn axis(&self, action: A) -> f32 {
        self.numbers(action, Kind::Axis)[0]
    }

    /// A 2D axis. Devices give it a length of at most its sensitivity.
    #[track_caller]
    pub fn axis2(&self, action: A) -> Tilt {
        self.numbers(action, Kind::Axis2).into()
    }

    /// The way that a 2D axis was pushed anew, and how often. The tilt cannot tell taps from a hold.
    #[track_caller]
    pub(crate) fn pushes(&self, action: A) -> Option<(Direction, u32)> {
        self.pushes[self.layout.query(action, Kind::Axis2)?.index]
    }

    /// Whether any player keeps a 2D axis pushed this way.
    #[track_caller]
    pub(crate) fn holds(&self, action: A, way: Direction) -> bool {
        let entry = self.layout.query(action, Kind::Axis2);
        let mut others = WAYS
            .into_iter()
            .zip(entry.map_or([false; 4], |it| self.outdone[it.index]));
        keeps_to(self.axis2(action), way) || others.any(|other| other == (way, true))
    }

    /// How far the mouse or the wheel went since the frame before.
    #[track_caller]
    pub fn motion(&self, action: A) -> Distance {
        self.numbers(action, Kind::Motion).into()
    }

    /// Where the cursor is, in pixels from the window's top left corner, if it is in the window.
    pub fn cursor(&self) -> Option<[f32; 2]> {
        self.cursor
    }

    /// Joins another player's frame to this one. Motions are not summed, since maps share the mouse.
    pub(crate) fn add(&mut self, other: &Self) {
        self.held |= other.held;
        self.edges.add(&other.edges);
        self.cursor = self.cursor.or(other.cursor);
        for (index, mut theirs) in other.analogs.into_iter().enumerate() {
            if Tilt::from(theirs).length() > Tilt::from(self.analogs[index]).length() {
                core::mem::swap(&mut self.analogs[index], &mut theirs);
            }
            for (is_held, way) in self.outdone[index].iter_mut().zip(WAYS) {
                *is_held |= keeps_to(theirs.into(), way);
            }
            match (&mut self.pushes[index], other.pushes[index]) {
                (Some((way, count)), Some((same, more))) if *way == same => *count += more,
                (ours, theirs) => *ours = ours.or(theirs),
            }
        }
    }
}
