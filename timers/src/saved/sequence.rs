//! The saved layout of a sequence.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::time::Time;
use crate::sequence::Sequence;
use crate::sequence::script::{Loop, Step, measure_loops};
use crate::timer::Timer;
use crate::units::MAX_UNITS;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned<E> {
    V1(SavedSequence<E>),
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
            Step::WaitFor(cue) => SavedStep::WaitFor(cue),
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
        Versioned::V1(saved).serialize(serializer)
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Sequence<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(saved) = Versioned::deserialize(deserializer)?;
        let mut sequence = restore(saved).map_err(D::Error::custom)?;
        measure_loops(&mut sequence.steps).map_err(D::Error::custom)?;
        Ok(sequence)
    }
}

fn restore<E>(saved: SavedSequence<E>) -> Result<Sequence<E>, &'static str> {
    let steps = saved.steps.into_iter().map(restore_step);
    let steps: Vec<_> = steps.collect::<Result<_, _>>()?;
    check_loops(&steps, saved.position)?;
    let max_elapsed = match steps.get(saved.position) {
        Some(Step::Wait(wait)) => wait - 1,
        Some(Step::Emit(_)) => MAX_UNITS,
        Some(Step::WaitFor(_)) => 0,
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
    })
}

fn restore_step<E>(step: SavedStep<E>) -> Result<Step<E>, &'static str> {
    Ok(match step {
        SavedStep::Wait(wait) => {
            Step::Wait((wait.within(0, MAX_UNITS)).ok_or("a sequence's wait is out of range")?)
        }
        SavedStep::Emit(event) => Step::Emit(event),
        SavedStep::WaitFor(cue) => Step::WaitFor(cue),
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
