//! The calls that record and play tapes.

use super::InputMap;
use crate::tape::player::Player;
use crate::{Action, Tape, TapeError, TapeWriter};

/// # Tapes
impl<A: Action> InputMap<A> {
    /// Records what each step sees, from the next one on. An earlier recording is dropped.
    ///
    /// Called in a step, it also keeps what the rest of that step sees, and a [`play`](Self::play)
    /// in a step shows that at once. So a ghost that starts where its lap did, at "Go!" or on
    /// the line, is exact whether the cars move before that point of the step or after it.
    pub fn record(&mut self) {
        self.steps.record();
    }

    /// The bytes that were recorded since the last call. Append them to a file in each step, and a
    /// crash loses none: a step is there as soon as it has begun.
    ///
    /// ```
    /// # use std::io::Write;
    /// # let mut input = acron_input_map::InputMap::builder().edges("jump", &[]).build()?;
    /// # let mut file = Vec::new();
    /// input.record();
    /// for _step in 0..3 {
    ///     input.begin_step();
    ///     file.write_all(input.flush_tape())?;
    ///     input.end_step();
    /// }
    /// assert!(acron_input_map::Tape::from_bytes(&file)?.is_cut_off());
    ///
    /// input.stop_recording();
    /// file.write_all(input.flush_tape())?;
    /// assert_eq!(acron_input_map::Tape::from_bytes(&file)?, input.take_tape());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn flush_tape(&mut self) -> &[u8] {
        let writer = self.steps.tapes.writer.as_deref_mut();
        writer.map_or(&[], TapeWriter::flush)
    }

    /// Ends the recording, and keeps it for [`flush_tape`](Self::flush_tape) and [`take_tape`](Self::take_tape).
    pub fn stop_recording(&mut self) {
        if let Some(writer) = &mut self.steps.tapes.writer {
            writer.end();
        }
    }

    /// Ends the recording, and gives all of it. Without one, the tape has no steps.
    #[must_use = "the map no longer has the recording"]
    pub fn take_tape(&mut self) -> Tape {
        let writer = self.steps.tapes.writer.take();
        let writer = writer.map_or_else(|| TapeWriter::new(self.state()), |writer| *writer);
        writer.finish()
    }

    /// Plays a tape, from the next step on. Steps then see exactly what they saw, gestures and buffers
    /// included, whatever the devices do. Frames still see the devices, so a key can end an attract mode.
    /// If its [recording](Self::record) began in a step, call this at the same point of one.
    ///
    /// Actions are matched by name, and those that the tape lacks are idle. When it ends, what it
    /// held gets a cancelled release, and the devices take over.
    ///
    /// # Errors
    /// If the tape has an action that this map's steps do not. Nothing changes then.
    pub fn play(&mut self, tape: Tape) -> Result<(), TapeError> {
        let player = Player::new(tape, &self.layout)?;
        self.steps.play(player, &self.resolver.analogs);
        Ok(())
    }

    /// Whether a tape is playing: until its last step has ended.
    pub fn is_playing(&self) -> bool {
        self.steps.tapes.player.is_some()
    }

    /// Ends the tape that is playing, as if it had run out. No press made while it played reaches a step.
    pub fn stop_playing(&mut self) {
        let was_playing = self.is_playing();
        self.steps.stop_playing(&self.resolver.analogs);
        self.follow_tape(was_playing);
    }

    /// Follows the end of a tape, during which the steps saw none of the devices' presses.
    pub(super) fn follow_tape(&mut self, was_playing: bool) {
        if was_playing && !self.is_playing() {
            self.resolver.begin_anew();
            self.settle();
        }
    }

    /// Call this in a step, with a hash of your world that is the same in every run. A recording
    /// stores it, a tape that plays compares it with the one it has, and otherwise it is ignored.
    ///
    /// A step may have no check, or several, which are compared in order. If both runs check in a step,
    /// they must do so equally often. Each takes nine bytes.
    pub fn check(&mut self, hash: u64) {
        self.steps.check(hash);
    }

    /// The first step of the latest tape played, counted from 1, in which a [`check`](Self::check) differed,
    /// or that ran at another [rate](Tape::rates) than it was recorded at.
    pub fn first_desync(&self) -> Option<u64> {
        self.steps.tapes.first_desync
    }
}
