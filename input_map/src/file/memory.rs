//! What a map remembers of its files, to tell its own changes from the player's.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::disk::is_same;
use super::format::{Entries, FIRST_PLAYER};
use super::section::{Lines, Lists, Visit};

/// A file, or with `None` the text that the game stores itself.
pub(super) type Place<'a> = Option<&'a Path>;

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// The last to each place.
    pub(super) visits: Vec<(Option<PathBuf>, Visit)>,
    /// The entries of the last load that were for no action here.
    pub(super) foreign: Entries,
}

/// Which section is a map's, and what the map remembers of it.
#[derive(Debug, Default)]
pub(crate) struct BindingsFile {
    /// `None` unless it is one of several players' maps.
    pub(super) player: Option<String>,
    /// Locked, because a save takes `&self`.
    memory: Mutex<Memory>,
}

impl Clone for BindingsFile {
    fn clone(&self) -> Self {
        let (player, memory) = (self.player.clone(), self.memory().clone().into());
        Self { player, memory }
    }
}

impl BindingsFile {
    /// Makes it a player's. Tells whether a file had lines for it as another's.
    pub(crate) fn hand_to(&mut self, player: &str) -> bool {
        let is_another = self.player() != player;
        self.player = Some(player.into());
        let has_lines = |(_, visit): &(_, Visit)| visit.lines.iter().any(Option::is_some);
        is_another && take(&mut *self.memory()).visits.iter().any(has_lines)
    }

    pub(super) fn player(&self) -> &str {
        self.player.as_deref().unwrap_or(FIRST_PLAYER)
    }

    pub(super) fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn last_visit(&self, place: Place<'_>) -> Option<Visit> {
        let visits = &self.memory().visits;
        let (_, visit) = visits
            .iter()
            .find(|(at, _)| is_same(at.as_deref(), place))?;
        Some(visit.clone())
    }

    pub(super) fn note(&self, place: Place<'_>, bindings: Lists, lines: Lines) {
        let visits = &mut self.memory().visits;
        visits.retain(|(at, _)| !is_same(at.as_deref(), place));
        visits.push((place.map(PathBuf::from), Visit { bindings, lines }));
    }
}
