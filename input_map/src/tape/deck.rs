//! A map's two tapes: the one that it records, and the one that it plays.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::player::Player;
use super::writer::TapeWriter;
use crate::{Action, InputState};

#[derive(Clone, Debug, Default)]
pub(crate) struct Deck {
    pub(crate) writer: Option<Box<TapeWriter>>,
    /// The checks of a step that nothing began. It is written only when it ends, and they after it.
    pub(crate) early_checks: Vec<u64>,
    pub(crate) player: Option<Box<Player>>,
    pub(crate) first_desync: Option<u64>,
}

impl Deck {
    pub(crate) fn begin_step(&mut self, state: &InputState<impl Action>, rate: Option<(u32, u32)>) {
        if let (Some(player), Some(rate)) = (&self.player, rate) {
            self.first_desync = self.first_desync.or(player.check_rate(rate));
        }
        if let Some(writer) = self.writer.as_mut().filter(|writer| !writer.has_ended()) {
            rate.inspect(|&rate| writer.set_rate(rate));
            writer.push(state);
            self.early_checks
                .drain(..)
                .for_each(|hash| writer.check(hash));
        }
    }

    pub(crate) fn end_step(&mut self) {
        let desync = self.player.as_mut().and_then(|player| player.end_checks());
        self.first_desync = self.first_desync.or(desync);
    }

    pub(crate) fn check(&mut self, hash: u64, step_has_begun: bool) {
        match self.writer.as_mut().filter(|writer| !writer.has_ended()) {
            Some(writer) if step_has_begun => writer.check(hash),
            Some(_) => self.early_checks.push(hash),
            None => {}
        }
        let desync = self.player.as_mut().and_then(|player| player.check(hash));
        self.first_desync = self.first_desync.or(desync);
    }
}
