//! The actions that are not buttons: axes, motions, the cursor and values.

use alloc::vec::Vec;

use crate::actions::buttons::ButtonSet;
use crate::actions::layout::{Entry, Kind, MAX_ANALOGS};
use crate::bindings::contexts::{Hides, Layer};
use crate::{OppositeKeys, Tilt, Tuning};

/// The most motion that waits to be read. An absurd sample is thus over within 32 steps.
const MAX_PENDING_MOTION: f64 = 1e6;

/// Adds to the motion that a reader has not given out yet.
pub(crate) fn accumulate(pending: &mut [f64], motion: [f64; 2]) {
    for (sum, part) in pending.iter_mut().zip(motion) {
        *sum = (*sum + part).clamp(-MAX_PENDING_MOTION, MAX_PENDING_MOTION);
    }
}

/// The two buttons that push an axis along x, or along y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opposites {
    pub(crate) negative: usize,
    pub(crate) positive: usize,
}

/// What moves an analog action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The buttons for x, and perhaps for y.
    Directions([Option<Opposites>; 2]),
    Mouse,
    Wheel,
    Cursor,
    Game,
}

impl Source {
    /// The buttons for x and for y, if it is an axis.
    pub(crate) fn directions(self) -> [Option<Opposites>; 2] {
        match self {
            Self::Directions(directions) => directions,
            _ => [None; 2],
        }
    }

    pub(crate) fn buttons(self) -> ButtonSet {
        let pairs = self.directions().into_iter().flatten();
        pairs.flat_map(|p| [p.negative, p.positive]).collect()
    }
}

/// How far one way of a stick, or a trigger, is pushed, from 0 to 1, and the buttons it is bound to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Push {
    pub(crate) amount: f32,
    pub(crate) buttons: ButtonSet,
}

/// The pushes of one stick or trigger, which share a dead zone.
pub(crate) type Deflection = [Push; 4];

/// Where one analog action stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Level {
    /// A value, the cursor's position, or what a bot set an axis to.
    set: [f32; 2],
    /// What sticks and triggers give an axis, after their dead zones.
    sticks: Tilt,
    /// For x and y, whether a key pushed the positive direction later than the negative one.
    positive_is_last: [bool; 2],
}

/// Where all analog actions stand at one moment, as a plain value that a reader can keep.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Levels {
    held_by_keys: ButtonSet,
    levels: [Level; MAX_ANALOGS],
}

#[derive(Clone, Debug)]
pub(crate) struct Analog {
    pub(crate) kind: Kind,
    pub(crate) source: Source,
    pub(crate) tuning: Tuning,
    /// See [`Entry::channel`].
    pub(crate) channel: Option<usize>,
    /// Whether the contexts let the mouse reach it.
    pub(crate) visible: bool,
    /// Where the cursor went while it could not reach this action.
    missed_cursor: Option<[f32; 2]>,
}

/// Each analog action, at its [`Entry::index`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Analogs {
    pub(crate) actions: Vec<Analog>,
    pub(crate) now: Levels,
}

impl Analogs {
    pub(crate) fn add(&mut self, entry: &Entry, source: Source) {
        self.actions.push(Analog {
            kind: entry.kind,
            source,
            tuning: Tuning::new(),
            channel: entry.channel,
            visible: false,
            missed_cursor: None,
        });
    }

    /// Shows the actions of the active layers, unless a higher layer hides their source.
    pub(crate) fn show<'a>(&mut self, layers: impl Iterator<Item = &'a Layer>) {
        let mut hidden = [false; MAX_ANALOGS];
        self.actions.iter_mut().for_each(|a| a.visible = false);
        for layer in layers {
            for (index, action) in self.actions.iter_mut().enumerate() {
                action.visible |= layer.analogs[index] && !hidden[index];
            }
            let own = self.actions.iter().zip(layer.analogs);
            for (upper, _) in own.filter(|&(_, has)| has && layer.hides != Hides::Nothing) {
                for (lower, hidden) in self.actions.iter().zip(&mut hidden) {
                    *hidden |= lower.source == upper.source;
                }
            }
        }
    }

    pub(crate) fn set_level(&mut self, index: usize, level: [f32; 2]) {
        self.actions[index].missed_cursor = None;
        self.now.levels[index].set = level;
    }

    /// Undoes what the game has set these kinds of action to. An axis goes back to its directions.
    pub(crate) fn unset(&mut self, kinds: &[Kind]) {
        for (action, level) in self.actions.iter().zip(&mut self.now.levels) {
            if kinds.contains(&action.kind) {
                level.set = [0.0; 2];
            }
        }
    }

    /// Notes where the cursor is, for [`follow_cursor`](Self::follow_cursor).
    pub(crate) fn move_cursor(&mut self, position: [f32; 2]) {
        for action in self.actions.iter_mut().filter(|a| a.kind == Kind::Cursor) {
            action.missed_cursor = Some(position);
        }
    }

    /// Brings the visible cursor actions to where the cursor last was.
    pub(crate) fn follow_cursor(&mut self) {
        for (action, level) in self.actions.iter_mut().zip(&mut self.now.levels) {
            if let Some(position) = action.missed_cursor.take_if(|_| action.visible) {
                level.set = position;
            }
        }
    }

    pub(crate) fn set_keys(&mut self, held_by_keys: ButtonSet) {
        let pushed = held_by_keys - core::mem::replace(&mut self.now.held_by_keys, held_by_keys);
        if pushed.is_empty() {
            return;
        }
        for (action, level) in self.actions.iter().zip(&mut self.now.levels) {
            let pairs = action.source.directions().into_iter().flatten();
            for (Opposites { negative, positive }, is_last) in
                pairs.zip(&mut level.positive_is_last)
            {
                // Of two that are pushed at once, the one declared later counts as last.
                let order = |button| pushed.contains(button).then_some(button);
                if order(positive) != order(negative) {
                    *is_last = order(positive) > order(negative);
                }
            }
        }
    }

    /// Sets what sticks and triggers give each axis. Of several that push one way, the farthest counts.
    pub(crate) fn set_sticks(&mut self, deflections: impl Iterator<Item = Deflection>) {
        // For each action, the lowest and the highest `[x, y]` of any stick.
        let (mut lowest, mut highest) = ([[0.0f32; 2]; MAX_ANALOGS], [[0.0f32; 2]; MAX_ANALOGS]);
        for deflection in deflections {
            let amount = |button| {
                let pushes = deflection.iter().filter(|p| p.buttons.contains(button));
                pushes.map(|push| push.amount).fold(0.0, f32::max)
            };
            let along = |pair: Opposites| amount(pair.positive) - amount(pair.negative);
            for (index, action) in self.actions.iter().enumerate() {
                let raw = action.source.directions().map(|p| p.map_or(0.0, along));
                let tilt = action.tuning.shape(raw.into());
                for (part, value) in tilt.to_array().into_iter().enumerate() {
                    lowest[index][part] = lowest[index][part].min(value);
                    highest[index][part] = highest[index][part].max(value);
                }
            }
        }
        for (index, level) in self.now.levels[..self.actions.len()].iter_mut().enumerate() {
            level.sticks = Tilt::from(lowest[index]) + Tilt::from(highest[index]);
        }
    }

    /// What sticks, or a bot, give an axis.
    pub(crate) fn without_keys(&self, index: usize) -> Tilt {
        match self.now.levels[index] {
            Level { set, .. } if set != [0.0; 2] => set.into(),
            Level { sticks, .. } if sticks == Tilt::default() => sticks,
            Level { sticks, .. } => self.actions[index].tuning.scale(sticks).into(),
        }
    }

    /// What an action that is no motion reads at `levels`. The keys of `key_pressed` count even if
    /// they are up again.
    pub(crate) fn read(&self, index: usize, levels: &Levels, key_pressed: ButtonSet) -> [f32; 2] {
        let (Analog { source, tuning, .. }, level) = (&self.actions[index], levels.levels[index]);
        if level.set != [0.0; 2] {
            return level.set;
        }
        let Source::Directions(directions) = *source else {
            return level.set;
        };
        let keys = levels.held_by_keys | key_pressed;
        let by_keys = |part: usize| {
            let Some(Opposites { negative, positive }) = directions[part] else {
                return 0.0;
            };
            let is_positive = match (keys.contains(negative), keys.contains(positive)) {
                (false, false) => return 0.0,
                (true, true) => match tuning.opposite_keys() {
                    OppositeKeys::Neutral => return 0.0,
                    OppositeKeys::LastWins => level.positive_is_last[part],
                    OppositeKeys::FirstWins => !level.positive_is_last[part],
                },
                (_, is_positive) => is_positive,
            };
            if is_positive { 1.0 } else { -1.0 }
        };
        tuning.scale(Tilt::new(by_keys(0), by_keys(1)) + level.sticks)
    }
}
