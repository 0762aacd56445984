//! Playing a tape into a state.

use alloc::vec::Vec;

use super::error::TapeError;
use super::format::{Coder, Record, read_check};
use super::recorded::Tape;
use crate::actions::layout::{Entry, Kind, Layout};
use crate::step::history::History;
use crate::{Action, GestureWindows, InputState, Snapshot};

#[derive(Clone, Debug)]
pub(crate) struct Player {
    tape: Tape,
    /// The map's action for each of the tape's.
    ours: Vec<Entry>,
    coder: Coder,
    /// Where the next record starts.
    at: usize,
    /// The step that is shown, counted from 1, and what it sees in the map's order.
    step: u64,
    snapshot: Snapshot,
    windows: GestureWindows,
    rate: Option<(u32, u32)>,
    /// How many more steps the latest record stands for.
    steps_left: u8,
    /// Whether a check has been compared in this step.
    has_compared: bool,
}

impl Player {
    pub(crate) fn new(tape: Tape, layout: &Layout) -> Result<Self, TapeError> {
        let ours = tape.layout.entries().iter().map(|theirs| {
            let ours = layout.counterpart(theirs).cloned();
            ours.ok_or_else(|| TapeError::Action(theirs.name.clone()))
        });
        Ok(Self {
            ours: ours.collect::<Result<_, _>>()?,
            coder: Coder::default(),
            at: tape.header_len,
            step: 0,
            snapshot: Snapshot::default(),
            windows: GestureWindows::new(),
            rate: None,
            steps_left: 0,
            has_compared: false,
            tape,
        })
    }

    fn pairs(&self) -> impl Iterator<Item = (&Entry, &Entry)> {
        self.tape.layout.entries().iter().zip(&self.ours)
    }

    /// Makes `state` show the tape's next step, and tells whether there is one.
    pub(crate) fn show_next(&mut self, state: &mut InputState<impl Action>) -> bool {
        if self.step == self.tape.steps {
            return false;
        }
        if self.step == 0 {
            state.pasts_mut().fill(History::default());
        }
        self.snapshot = self.snapshot.predicted();
        while self.steps_left == 0 {
            match self.read(state) {
                Record::Step(theirs) => self.snapshot = theirs.rearranged(self.pairs()),
                Record::LeadIn(_) => state.pasts_mut().fill(History::default()),
                _ => {}
            }
        }
        (self.step, self.steps_left) = (self.step + 1, self.steps_left - 1);
        state.show(self.snapshot, self.windows);
        true
    }

    /// Gives the step if it was recorded at another rate.
    pub(crate) fn check_rate(&self, ours: (u32, u32)) -> Option<u64> {
        let hz = |(steps, seconds)| f64::from(steps) / f64::from(seconds);
        (hz(self.rate?) != hz(ours)).then_some(self.step)
    }

    /// Makes `state` show the step in which the recording began, if it began in one.
    pub(crate) fn show_lead_in(&mut self, state: &mut InputState<impl Action>) {
        if !self.tape.has_lead_in() {
            return;
        }
        state.pasts_mut().fill(History::default());
        loop {
            if let Record::LeadIn(theirs) = self.read(state) {
                return state.show(theirs.rearranged(self.pairs()), self.windows);
            }
        }
    }

    /// Takes the next record, and follows it if it is of the windows, the rate or a past.
    fn read(&mut self, state: &mut InputState<impl Action>) -> Record {
        let mut rest = &self.tape.bytes[self.at..];
        let record = self
            .coder
            .read(&mut rest)
            .expect("a tape has all its steps");
        (self.at, self.steps_left) = (self.tape.bytes.len() - rest.len(), record.steps());
        match record {
            Record::Windows(windows) => self.windows = windows,
            Record::Rate(steps, seconds) => self.rate = Some((steps, seconds)),
            Record::Past(button, past) => {
                let mut buttons = self.ours.iter().filter(|it| it.kind == Kind::Button);
                if let Some(ours) = buttons.nth(button) {
                    state.pasts_mut()[ours.index] = past;
                }
            }
            _ => {}
        }
        record
    }

    fn next_check(&mut self) -> Option<u64> {
        let mut rest = &self.tape.bytes[self.at..];
        let recorded = read_check(&mut rest).filter(|_| self.steps_left == 0)?;
        self.at = self.tape.bytes.len() - rest.len();
        Some(recorded)
    }

    /// Compares with the step's next check, if it has any, and gives the step if they differ.
    pub(crate) fn check(&mut self, hash: u64) -> Option<u64> {
        let recorded = self.next_check();
        self.has_compared |= recorded.is_some();
        // The recording may have ended between two checks of its last step.
        let is_known = recorded.is_some() || (self.has_compared && self.step < self.tape.steps);
        (is_known && recorded != Some(hash)).then_some(self.step)
    }

    /// Gives the step that ends, if only some of its checks were made.
    pub(crate) fn end_checks(&mut self) -> Option<u64> {
        let has_compared = core::mem::take(&mut self.has_compared);
        (has_compared && self.next_check().is_some()).then_some(self.step)
    }
}
