//! The bytes of a tape. `docs/tapes.md` states the format.

use alloc::vec::Vec;

use super::error::TapeError;
use crate::actions::buttons::ButtonSet;
use crate::actions::layout::{Kind, Layout};
use crate::online::delta::{read_number, write_number};
use crate::step::history::History;
use crate::{DeltaError, GestureWindows, Snapshot};

const MAGIC: &[u8] = b"acron tape";
const VERSION: u8 = 1;

/// The most steps that one byte stands for, which bounds the time that a small file can claim.
pub(super) const MAX_RUN: u8 = 0x7f;
/// One for each of the recent levels.
const FIRST_STEP: u8 = 0x80;
const LAST_STEP: u8 = 0x8f;
const CHECK: u8 = 0xf0;
const RATE: u8 = 0xf1;
const WINDOWS: u8 = 0xf2;
const PAST: u8 = 0xf3;
const LEAD_IN: u8 = 0xf4;
const END: u8 = 0xff;

#[derive(Clone, Copy, Debug)]
pub(super) enum Record {
    /// So many steps, each as [predicted](Snapshot::predicted) from the one before.
    Run(u8),
    Step(Snapshot),
    /// For the step before it.
    Check(u64),
    Rate(u32, u32),
    Windows(GestureWindows),
    /// A button's past in the next step, where that does not follow from the steps before.
    Past(usize, History),
    /// What the step saw in which the recording began. It is not one of the tape's steps.
    LeadIn(Snapshot),
    End,
}

impl Record {
    pub(super) fn steps(&self) -> u8 {
        match *self {
            Self::Run(steps) => steps,
            Self::Step(_) => 1,
            _ => 0,
        }
    }
}

pub(super) fn write_header(layout: &Layout, out: &mut Vec<u8>) {
    out.extend(MAGIC);
    let entries = layout
        .entries()
        .iter()
        .filter(|entry| entry.reaches_steps());
    out.extend([VERSION, entries.clone().count() as u8]);
    for entry in entries {
        out.push(entry.kind as u8);
        write_number(entry.name.len() as u64, out);
        out.extend(entry.name.bytes());
    }
}

pub(super) fn read_header(bytes: &mut &[u8]) -> Result<Layout, TapeError> {
    *bytes = bytes.strip_prefix(MAGIC).ok_or(TapeError::NotATape)?;
    let [version] = take(bytes)?;
    if version != VERSION {
        return Err(TapeError::Version(version));
    }
    let mut layout = Layout::default();
    for _ in 0..take::<1>(bytes)?[0] {
        let kind = Kind::NUMBERED.get(usize::from(take::<1>(bytes)?[0]));
        let kind = *kind.ok_or(damage("an action is of no known kind"))?;
        let [length] = numbers(bytes)?;
        let name;
        (name, *bytes) = bytes
            .split_at_checked(length as usize)
            .ok_or(TapeError::Truncated)?;
        let name =
            core::str::from_utf8(name).map_err(|_| damage("an action's name is not UTF-8"))?;
        let declared = layout.declare(name, kind, false);
        declared.map_err(|_| damage("it has an action twice, or more than a map holds"))?;
    }
    Ok(layout)
}

/// What a step's record is relative to. The writer and the reader each keep one.
#[derive(Clone, Debug, Default)]
pub(super) struct Coder {
    held: ButtonSet,
    /// The latest first. Keys give an axis few levels, so these mostly stand in for them.
    recent_levels: [[i32; Snapshot::MAX_LEVELS]; (LAST_STEP - FIRST_STEP + 1) as usize],
}

impl Coder {
    /// With `slot` 0, this is what a run repeats.
    pub(super) fn base(&self, slot: usize) -> Snapshot {
        Snapshot {
            held: self.held,
            levels: self.recent_levels[slot],
            ..Snapshot::default()
        }
    }

    fn follow(&mut self, slot: usize, snapshot: &Snapshot) {
        match self.recent_levels[slot] == snapshot.levels {
            true => self.recent_levels[..=slot].rotate_right(1),
            false => self.recent_levels.rotate_right(1),
        }
        (self.held, self.recent_levels[0]) = (snapshot.held, snapshot.levels);
    }

    pub(super) fn write(&mut self, record: Record, out: &mut Vec<u8>) {
        let mut put = |tag: u8, numbers: &[u32]| {
            out.push(tag);
            numbers.iter().for_each(|&n| write_number(n.into(), out));
        };
        match record {
            Record::Run(steps) => put(steps, &[]),
            Record::Step(snapshot) => {
                let mut recent = self.recent_levels.iter();
                let slot = recent.position(|it| *it == snapshot.levels).unwrap_or(0);
                put(FIRST_STEP + slot as u8, &[]);
                snapshot.write_delta(self.base(slot), out);
                self.follow(slot, &snapshot);
            }
            Record::Check(hash) => {
                put(CHECK, &[]);
                out.extend(hash.to_le_bytes());
            }
            Record::Rate(steps, seconds) => put(RATE, &[steps, seconds]),
            Record::Windows(windows) => put(WINDOWS, &windows.to_array()),
            Record::Past(button, past) => {
                let [a, b, c, d] = past.to_array();
                put(PAST, &[button as u32, a, b, c, d]);
            }
            Record::LeadIn(snapshot) => {
                put(LEAD_IN, &[]);
                snapshot.write_delta(Snapshot::default(), out);
            }
            Record::End => put(END, &[]),
        }
    }

    /// Reads a record from the front of `bytes`.
    pub(super) fn read(&mut self, bytes: &mut &[u8]) -> Result<Record, TapeError> {
        Ok(match take::<1>(bytes)?[0] {
            steps @ 1..=MAX_RUN => Record::Run(steps),
            tag @ FIRST_STEP..=LAST_STEP => {
                let slot = usize::from(tag - FIRST_STEP);
                let snapshot = Snapshot::read_delta(self.base(slot), bytes).map_err(from_delta)?;
                self.follow(slot, &snapshot);
                Record::Step(snapshot)
            }
            CHECK => Record::Check(u64::from_le_bytes(take(bytes)?)),
            RATE => match numbers(bytes)? {
                [0, _] | [_, 0] => return Err(damage("a rate has a 0")),
                [steps, seconds] => Record::Rate(steps, seconds),
            },
            WINDOWS => Record::Windows(GestureWindows::from_array(numbers(bytes)?)),
            PAST => {
                let [button] = numbers(bytes)?;
                Record::Past(button as usize, History::from_array(numbers(bytes)?))
            }
            LEAD_IN => {
                let snapshot = Snapshot::read_delta(Snapshot::default(), bytes);
                Record::LeadIn(snapshot.map_err(from_delta)?)
            }
            END => Record::End,
            _ => return Err(damage("a record is of no known kind")),
        })
    }
}

/// Reads a record from the front of `bytes`, if it is a check.
pub(super) fn read_check(bytes: &mut &[u8]) -> Option<u64> {
    *bytes = bytes.strip_prefix(&[CHECK])?;
    take(bytes).ok().map(u64::from_le_bytes)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], TapeError> {
    let first;
    (first, *bytes) = bytes.split_first_chunk().ok_or(TapeError::Truncated)?;
    Ok(*first)
}

fn numbers<const N: usize>(bytes: &mut &[u8]) -> Result<[u32; N], TapeError> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        let wide = read_number(bytes).map_err(from_delta)?;
        *number = wide.try_into().or(Err(from_delta(DeltaError::BadNumber)))?;
    }
    Ok(numbers)
}

fn from_delta(error: DeltaError) -> TapeError {
    match error {
        DeltaError::Truncated => TapeError::Truncated,
        DeltaError::UnknownField => damage("a step has a field of no known kind"),
        DeltaError::BadNumber => damage("a number is too large or too long"),
    }
}

/// The caller fills in the place, if it is past the header.
fn damage(cause: &'static str) -> TapeError {
    TapeError::Damaged {
        after_step: 0,
        offset: 0,
        cause,
    }
}
