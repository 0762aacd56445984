//! Making a tape, step by step.

use alloc::vec::Vec;
use core::mem::replace;

use super::format::{Coder, MAX_RUN, Record, read_header, write_header};
use super::recorded::Tape;
use crate::step::history::History;
use crate::{Action, GestureWindows, InputState};

/// Makes a [`Tape`] from an [`InputState`] of your own, such as a server's for one client.
/// [`InputMap::record`](crate::InputMap::record) does this for a map's.
///
/// ```
/// use acron_input_map::{InputMap, Snapshot, TapeWriter};
///
/// let mut state = InputMap::builder().edges("jump", &[]).build()?.new_state();
/// let mut writer = TapeWriter::new(&state);
/// state.advance(Snapshot::default());
/// writer.push(&state);
/// assert_eq!(writer.finish().steps(), 1);
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TapeWriter {
    tape: Tape,
    coder: Coder,
    rate: Option<(u32, u32)>,
    windows: GestureWindows,
    /// Each button's past in the next step, as it follows from the tape so far.
    pasts: Vec<History>,
    /// Whether the last byte is a run that may still grow.
    run_is_open: bool,
    /// How many bytes have been given out.
    flushed: usize,
}

impl TapeWriter {
    /// Starts a tape with the actions of `state`.
    pub fn new(state: &InputState<impl Action>) -> Self {
        let mut bytes = Vec::new();
        write_header(state.layout(), &mut bytes);
        Self {
            tape: Tape {
                layout: read_header(&mut &bytes[..]).expect("these actions fit a map"),
                header_len: bytes.len(),
                bytes,
                steps: 0,
                has_end: false,
            },
            coder: Coder::default(),
            rate: None,
            windows: GestureWindows::new(),
            pasts: state.readings().map(|_| History::default()).collect(),
            run_is_open: false,
            flushed: 0,
        }
    }

    fn write(&mut self, record: Record) {
        self.run_is_open = matches!(record, Record::Run(_));
        self.coder.write(record, &mut self.tape.bytes);
    }

    /// Notes the rate of the steps that follow, as a `Rate` or as `(steps, seconds)`. A pair with a 0 is ignored.
    pub fn set_rate(&mut self, rate: impl Into<(u32, u32)>) {
        let rate @ (steps, seconds) = rate.into();
        if steps > 0 && seconds > 0 && self.rate.replace(rate) != Some(rate) {
            self.write(Record::Rate(steps, seconds));
        }
    }

    /// Keeps what the step sees that is running as the recording begins.
    pub(crate) fn lead_in(&mut self, state: &InputState<impl Action>) {
        self.write_windows_and_pasts(state);
        self.write(Record::LeadIn(state.snapshot()));
        self.pasts.fill(History::default());
    }

    fn write_windows_and_pasts(&mut self, state: &InputState<impl Action>) {
        if replace(&mut self.windows, state.gesture_windows()) != self.windows {
            self.write(Record::Windows(self.windows));
        }
        for (button, mut reading) in state.readings().enumerate().take(self.pasts.len()) {
            // The game that plays the tape may not consume, so that is written as a past too.
            reading.consumed = false;
            if replace(&mut self.pasts[button], reading.end()) != reading.past {
                self.write(Record::Past(button, reading.past));
            }
        }
    }

    /// Adds the step that `state` is at.
    pub fn push(&mut self, state: &InputState<impl Action>) {
        self.write_windows_and_pasts(state);
        self.tape.steps += 1;
        match self.tape.bytes.last_mut() {
            _ if state.snapshot() != self.coder.base(0) => {
                self.write(Record::Step(state.snapshot()))
            }
            Some(run) if self.run_is_open && *run < MAX_RUN => *run += 1,
            _ => self.write(Record::Run(1)),
        }
    }

    /// Adds a [check](crate::InputMap::check) to the latest step, if there is one.
    pub fn check(&mut self, hash: u64) {
        if self.tape.steps > 0 {
            self.write(Record::Check(hash));
        }
    }

    /// Ends the tape.
    pub fn finish(mut self) -> Tape {
        self.end();
        self.tape
    }

    /// Gives the tape with no end, so that it says that it is [cut off](Tape::is_cut_off).
    pub fn cut_off(self) -> Tape {
        self.tape
    }

    pub(crate) fn end(&mut self) {
        if !replace(&mut self.tape.has_end, true) {
            self.write(Record::End);
        }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.tape.has_end
    }

    /// The bytes since the last call, none of which will change.
    pub(crate) fn flush(&mut self) -> &[u8] {
        self.run_is_open = false;
        &self.tape.bytes[replace(&mut self.flushed, self.tape.bytes.len())..]
    }
}
