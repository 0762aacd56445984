//! A finished tape.

use alloc::vec::Vec;
use core::fmt;

use super::error::TapeError;
use super::format::{Coder, Record, read_header};
use crate::actions::layout::Layout;

/// What each step of a run saw, by the actions' names: a replay, a ghost, a bug report or a test.
///
/// It is plain data. [`InputMap::record`](crate::InputMap::record) makes one, and
/// [`InputMap::play`](crate::InputMap::play) plays it. It holds no world, so start both from the same.
///
/// ```
/// use acron_input_map::{InputMap, Tape};
///
/// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
/// input.record();
/// input.tap("jump");
/// input.end_step();
/// let bytes = input.take_tape().to_bytes();
///
/// input.play(Tape::from_bytes(&bytes)?)?;
/// assert!(input.state().just_pressed("jump"));
/// input.end_step();
/// assert!(!input.is_playing());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Tape {
    pub(super) layout: Layout,
    /// The header, and then whole and valid records.
    pub(super) bytes: Vec<u8>,
    pub(super) header_len: usize,
    pub(super) steps: u64,
    pub(super) has_end: bool,
}

impl Tape {
    /// Reads a tape, in time and memory that are linear in its size. One that is
    /// [cut off](Self::is_cut_off) is read as far as it goes.
    ///
    /// # Errors
    /// If the bytes are no tape, are in a later format, end inside the header, or are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TapeError> {
        let mut rest = bytes;
        let layout = read_header(&mut rest)?;
        let header_len = bytes.len() - rest.len();
        let (mut coder, mut len, mut steps, mut has_end) = (Coder::default(), header_len, 0, false);
        while !rest.is_empty() {
            let cause = match coder.read(&mut rest) {
                _ if has_end => "more bytes follow its end",
                Err(TapeError::Damaged { cause, .. }) => cause,
                Err(_) => break,
                Ok(Record::Check(_)) if steps == 0 => "a check comes before any step",
                Ok(record) => {
                    steps += u64::from(record.steps());
                    (len, has_end) = (bytes.len() - rest.len(), matches!(record, Record::End));
                    continue;
                }
            };
            return Err(TapeError::Damaged {
                after_step: steps,
                offset: len,
                cause,
            });
        }
        Ok(Self {
            layout,
            bytes: bytes[..len].into(),
            header_len,
            steps,
            has_end,
        })
    }

    /// The tape as bytes, which are the same on every platform. Every later release reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.bytes.clone()
    }

    /// How many steps it has.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether its bytes ended before the recording did, as after a crash.
    pub fn is_cut_off(&self) -> bool {
        !self.has_end
    }

    /// The rate at which it was begun, as `(steps, seconds)`, which `Rate::try_from` takes. Run the
    /// loop at that rate to play it. It is `None` if the map was never [told](crate::InputMap::set_step_rate) one.
    pub fn rate(&self) -> Option<(u32, u32)> {
        self.rates().next().map(|(_, rate)| rate)
    }

    /// Each [rate](Self::rate) that the recording had, after the number of its first step, counted from 1.
    pub fn rates(&self) -> impl Iterator<Item = (u64, (u32, u32))> {
        self.records().filter_map(|(step, record)| match record {
            Record::Rate(steps, seconds) => Some((step + 1, (steps, seconds))),
            _ => None,
        })
    }

    pub(super) fn has_lead_in(&self) -> bool {
        let mut opening = self.records().take_while(|&(step, _)| step == 0);
        opening.any(|(_, record)| matches!(record, Record::LeadIn(_)))
    }

    /// Each record, after the number of steps up to its end.
    fn records(&self) -> impl Iterator<Item = (u64, Record)> {
        let (mut coder, mut rest, mut step) = (Coder::default(), &self.bytes[self.header_len..], 0);
        core::iter::from_fn(move || {
            let record = coder.read(&mut rest).ok()?;
            step += u64::from(record.steps());
            Some((step, record))
        })
    }
}

/// Leaves out the bytes, of which there can be millions.
impl fmt::Debug for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tape = f.debug_struct("Tape");
        tape.field("steps", &self.steps).finish_non_exhaustive()
    }
}
