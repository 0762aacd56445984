//! Axes, motions and values.

use core::mem::take;

use crate::layout::Entry;
use crate::snapshot::{each_bit, from_units, has, round_to_units, truncate_to_units};
use crate::{OppositeKeys, Snapshot, Tilt, Tuning};

/// The most motion that waits to be read. An absurd sample is thus over within 32 steps.
const MAX_PENDING_MOTION: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The negative and the positive button for x, and perhaps for y.
    Directions([Option<[usize; 2]>; 2]),
    Mouse,
    Wheel,
    Cursor,
    Game,
}

impl Source {
    /// A bit for each button that it reads.
    pub(super) fn buttons(self) -> u64 {
        let Self::Directions(lines) = self else {
            return 0;
        };
        lines
            .into_iter()
            .flatten()
            .flatten()
            .map(|button| 1 << button)
            .fold(0, |all, bit| all | bit)
    }
}

/// How hard each button is pushed, for the axes that it is a direction of.
#[derive(Clone, Debug)]
pub(super) struct Pushes {
    /// A bit for each button that a key or a bot holds.
    keys: u64,
    /// When each was last pushed by a key, on a clock that counts such pushes.
    pushed_at: [u64; Snapshot::MAX_BUTTONS],
    clock: u64,
    /// From 0 to 1 for each button, by sticks and triggers.
    pub(super) sticks: [f32; Snapshot::MAX_BUTTONS],
}

impl Pushes {
    pub(super) fn new() -> Self {
        Self {
            keys: 0,
            pushed_at: [0; Snapshot::MAX_BUTTONS],
            clock: 0,
            sticks: [0.0; Snapshot::MAX_BUTTONS],
        }
    }

    /// Gives those that are new.
    pub(super) fn set_keys(&mut self, keys: u64) -> u64 {
        let new = keys & !self.keys;
        self.keys = keys;
        for button in each_bit(new) {
            self.clock += 1;
            self.pushed_at[button] = self.clock;
        }
        new
    }

    /// What the keys say along one line. Those in `tapped` count even if they are up again.
    fn by_keys(&self, [negative, positive]: [usize; 2], tapped: u64, rule: OppositeKeys) -> f32 {
        let keys = self.keys | tapped;
        let positive_is_last = self.pushed_at[positive].cmp(&self.pushed_at[negative]) as i8;
        f32::from(match (has(keys, negative), has(keys, positive), rule) {
            (true, true, OppositeKeys::LastWins) => positive_is_last,
            (true, true, OppositeKeys::FirstWins) => -positive_is_last,
            (negative, positive, _) => i8::from(positive) - i8::from(negative),
        })
    }
}

/// An action that is not a button.
#[derive(Clone, Debug)]
pub(crate) struct Analog {
    pub(super) source: Source,
    pub(super) tuning: Tuning,
    /// Whether the contexts let devices reach it.
    pub(super) visible: bool,
    /// A value, the cursor's position, or what a bot set an axis to.
    pub(super) level: [f32; 2],
    channel: Option<usize>,
    width: usize,
    motion_for_steps: [f64; 2],
    motion_for_frame: [f64; 2],
}

impl Analog {
    pub(crate) fn new(entry: &Entry, source: Source) -> Self {
        Self {
            source,
            tuning: Tuning::new(),
            visible: false,
            level: [0.0; 2],
            channel: entry.channel,
            width: entry.kind.width(),
            motion_for_steps: [0.0; 2],
            motion_for_frame: [0.0; 2],
        }
    }

    fn is_motion(&self) -> bool {
        matches!(self.source, Source::Mouse | Source::Wheel)
    }

    pub(super) fn add_motion(&mut self, motion: [f64; 2], paused: bool) {
        let add = |pending: &mut [f64; 2]| {
            for (sum, part) in pending.iter_mut().zip(motion) {
                *sum = (*sum + part).clamp(-MAX_PENDING_MOTION, MAX_PENDING_MOTION);
            }
        };
        add(&mut self.motion_for_frame);
        if !paused {
            add(&mut self.motion_for_steps);
        }
    }

    fn current_level(&self, pushes: &Pushes, tapped: u64) -> [f32; 2] {
        match self.source {
            Source::Directions(lines) if self.level == [0.0; 2] => {
                let rule = self.tuning.opposite_keys();
                let by_keys = |line| pushes.by_keys(line, tapped, rule);
                let by_sticks =
                    |[less, more]: [usize; 2]| pushes.sticks[more] - pushes.sticks[less];
                let keys = Tilt::from(lines.map(|line| line.map_or(0.0, by_keys)));
                self.tuning
                    .tilt(keys, lines.map(|line| line.map_or(0.0, by_sticks)).into())
            }
            _ => self.level,
        }
    }

    pub(super) fn take_for_frame(&mut self, pushes: &Pushes, tapped: u64) -> [f32; 2] {
        if self.is_motion() {
            take(&mut self.motion_for_frame).map(|part| part as f32)
        } else {
            self.current_level(pushes, tapped)
        }
    }

    pub(super) fn write(&self, snapshot: &mut Snapshot, pushes: &Pushes, tapped: u64) {
        let Some(first) = self.channel else { return };
        let (channels, units) = if self.is_motion() {
            (
                &mut snapshot.distances[first..],
                self.motion_for_steps.map(truncate_to_units),
            )
        } else {
            (
                &mut snapshot.levels[first..],
                self.current_level(pushes, tapped).map(round_to_units),
            )
        };
        channels[..self.width].copy_from_slice(&units[..self.width]);
    }

    /// Forgets the motion that a step has `seen`, and keeps the remainder.
    pub(super) fn spend(&mut self, seen: &Snapshot) {
        if let Some(first) = self.channel.filter(|_| self.is_motion()) {
            for (pending, &units) in self
                .motion_for_steps
                .iter_mut()
                .zip(&seen.distances[first..])
            {
                *pending -= from_units(units);
            }
        }
    }
}
