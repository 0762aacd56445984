//! The saved layout of a sequence.

use alloc::vec::Vec;
use core::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::time::Time;
use crate::seconds::Seconds;
use crate::sequence::Sequence;
use crate::sequence::script::{Kept, Loop, Step, measure_loops};
use crate::time_span::RawTime;
use crate::timer::Timer;
use crate::units::MAX_UNITS;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned<E> {
    V1(SavedSequence<E>),
    /// Only where something is pending, so that older builds open all other saves.
    V1Pending(SavedSequence<E>, Pending),
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Pending {
    kept: Vec<SavedKept>,
    skipping: bool,
    unspent_dt: Option<SavedTick>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Kept")]
struct SavedKept {
    step: usize,
    cue: usize,
    count: u16,
}

/// Floats are saved as their bits.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Tick", rename_all = "snake_case")]
enum SavedTick {
    F32(u32),
    F64(u64),
    Duration(Duration),
    Exact { floor: Time, inexact: bool },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sequence")]
struct SavedSequence<E> {
    steps: Vec<SavedStep<E>>,
    position: usize,
    elapsed: Time,
    passes: u32,
    paused: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Step", rename_all = "snake_case")]
enum SavedStep<E> {
    Wait(Time),
    Emit(E),
    WaitFor(E),
    Times { start: usize, times: u32, done: u32 },
    Repeat { start: usize },
}

impl<E: Serialize> Serialize for Sequence<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let steps = self.steps.iter().map(|step| match step {
            Step::Wait(wait) => SavedStep::Wait(Time::of(*wait)),
            Step::Emit(event) => SavedStep::Emit(event),
            Step::WaitFor(cue, _) => SavedStep::WaitFor(cue),
            &Step::Repeat(Loop {
                start, times, done, ..
            }) => match times {
                Some(times) => SavedStep::Times { start, times, done },
                None => SavedStep::Repeat { start },
            },
        });
        let saved = SavedSequence {
            steps: steps.collect(),
            position: self.position,
            elapsed: Time::of(self.elapsed),
            passes: self.passes,
            paused: self.paused,
        };
        let pending = pending(self);
        if pending == Pending::default() {
            Versioned::V1(saved).serialize(serializer)
        } else {
            Versioned::V1Pending(saved, pending).serialize(serializer)
        }
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Sequence<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (saved, pending) = match Versioned::deserialize(deserializer)? {
            Versioned::V1(saved) => (saved, Pending::default()),
            Versioned::V1Pending(saved, pending) => (saved, pending),
        };
        let mut sequence = restore(saved, pending).map_err(D::Error::custom)?;
        measure_loops(&mut sequence.steps).map_err(D::Error::custom)?;
        Ok(sequence)
    }
}

fn pending<E>(sequence: &Sequence<E>) -> Pending {
    let kept = (0..)
        .zip(&sequence.steps)
        .filter_map(|(step, it)| match *it {
            Step::WaitFor(_, Kept { cue, count }) if count > 0 => {
                Some(SavedKept { step, cue, count })
            }
            _ => None,
        });
    Pending {
        kept: kept.collect(),
        skipping: sequence.skipping,
        unspent_dt: sequence.unspent_dt.map(|dt| match dt {
            RawTime::F32(bits) => SavedTick::F32(bits),
            RawTime::F64(bits) => SavedTick::F64(bits),
            RawTime::Duration(dt) => SavedTick::Duration(dt),
            RawTime::Exact(Seconds { floor, inexact }) => SavedTick::Exact {
                floor: Time::of(floor),
                inexact,
            },
        }),
    }
}

fn restore<E>(saved: SavedSequence<E>, pending: Pending) -> Result<Sequence<E>, &'static str> {
    let steps = saved.steps.into_iter().map(restore_step);
    let mut steps: Vec<_> = steps.collect::<Result<_, _>>()?;
    for SavedKept { step, cue, count } in pending.kept {
        match steps.get_mut(step) {
            Some(Step::WaitFor(_, kept)) if step != saved.position && count > 0 => {
                *kept = Kept { cue, count };
            }
            _ => return Err("a sequence has a kept cue that does not fit its step"),
        }
    }
    if pending.skipping && !matches!(steps.get(saved.position), Some(Step::Emit(_))) {
        return Err("a sequence is skipping, but its position is at no event");
    }
    check_loops(&steps, saved.position)?;
    let max_elapsed = match steps.get(saved.position) {
        Some(Step::Wait(wait)) => wait - 1,
        Some(Step::Emit(_)) => MAX_UNITS,
        Some(Step::WaitFor(..)) => 0,
        None if saved.position == steps.len() => 0,
        Some(Step::Repeat(_)) | None => return Err("a sequence's position is out of range"),
    };
    if saved.passes >= Timer::MAX_TIMEOUTS_PER_TICK {
        return Err("a sequence's passes is out of range");
    }
    Ok(Sequence {
        steps,
        position: saved.position,
        elapsed: (saved.elapsed.within(0, max_elapsed))
            .ok_or("a sequence's elapsed is out of range")?,
        passes: saved.passes,
        paused: saved.paused,
        skipping: pending.skipping,
        unspent_dt: pending.unspent_dt.map(restore_tick).transpose()?,
    })
}

fn restore_tick(tick: SavedTick) -> Result<RawTime, &'static str> {
    Ok(match tick {
        SavedTick::F32(bits) => RawTime::F32(bits),
        SavedTick::F64(bits) => RawTime::F64(bits),
        SavedTick::Duration(dt) => RawTime::Duration(dt),
        SavedTick::Exact { floor, inexact } => RawTime::Exact(Seconds {
            floor: (floor.within(0, MAX_UNITS)).ok_or("a sequence's unspent_dt is out of range")?,
            inexact,
        }),
    })
}

fn restore_step<E>(step: SavedStep<E>) -> Result<Step<E>, &'static str> {
    Ok(match step {
        SavedStep::Wait(wait) => {
            Step::Wait((wait.within(0, MAX_UNITS)).ok_or("a sequence's wait is out of range")?)
        }
        SavedStep::Emit(event) => Step::Emit(event),
        SavedStep::WaitFor(cue) => Step::WaitFor(cue, Kept::default()),
        SavedStep::Times { start, times, done } => Step::Repeat(Loop {
            done,
            ..Loop::new(start, Some(times))
        }),
        SavedStep::Repeat { start } => Step::Repeat(Loop::new(start, None)),
    })
}

fn check_loops<E>(steps: &[Step<E>], position: usize) -> Result<(), &'static str> {
    // The steps that a loop may start at without cutting through an earlier loop.
    let mut starts = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let Step::Repeat(it) = step else {
            starts.push(index);
            continue;
        };
        let first = (starts.binary_search(&it.start))
            .map_err(|_| "a sequence's loop has a start that is out of range")?;
        starts.truncate(first + 1);
        let is_running = (it.start..index).contains(&position);
        if it.times.is_some_and(|times| it.done >= times) || (it.done > 0 && !is_running) {
            return Err("a sequence's loop has a done that does not fit its times or the position");
        }
    }
    Ok(())
}
