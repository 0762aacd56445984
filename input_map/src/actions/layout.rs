//! The declared actions, and where each one's value is kept.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::buttons::MAX_BUTTONS;
use crate::spelling::{nearest, same_name};
use crate::{Action, SettingError};

/// The most actions that are not buttons, in snapshots or not.
pub(crate) const MAX_ANALOGS: usize = 16;
/// The numbers that a snapshot has room for.
pub(crate) const MAX_LEVELS: usize = 8;
pub(crate) const MAX_DISTANCES: usize = 4;

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// Tapes and fingerprints store these by number, so add only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Button,
    Axis,
    Axis2,
    Motion,
    Cursor,
    Value,
}

impl Kind {
    /// Each at its number.
    pub(crate) const NUMBERED: [Self; 6] = [
        Self::Button,
        Self::Axis,
        Self::Axis2,
        Self::Motion,
        Self::Cursor,
        Self::Value,
    ];

    fn in_words(self) -> &'static str {
        match self {
            Self::Button => "a held or edges action",
            Self::Axis => "a 1D axis",
            Self::Axis2 => "a 2D axis",
            Self::Motion => "a motion",
            Self::Cursor => "a cursor",
            Self::Value => "a value",
        }
    }

    /// How many numbers it takes in a snapshot.
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Button => 0,
            Self::Axis | Self::Value => 1,
            Self::Axis2 | Self::Motion | Self::Cursor => 2,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// Its place among the buttons, or else among the analog actions.
    pub(crate) index: usize,
    /// Its first place among a snapshot's distances if it is a motion, or else among the levels.
    /// Buttons and frame-only actions have none.
    pub(crate) channel: Option<usize>,
}

impl Entry {
    /// Whether snapshots hold it, as they do all but the frame-only actions.
    pub(crate) fn reaches_steps(&self) -> bool {
        self.kind == Kind::Button || self.channel.is_some()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    entries: Vec<Entry>,
    /// The place in `entries` for each [`Action::ordinal`]. It only saves a search by name.
    by_ordinal: Vec<Option<u8>>,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl Eq for Layout {}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.entries.hash(hasher);
    }
}

impl Layout {
    pub(crate) fn declare(
        &mut self,
        action: impl Action,
        kind: Kind,
        frame_only: bool,
    ) -> Result<(), SettingError> {
        let name = action.name();
        if self
            .entries
            .iter()
            .any(|entry| same_name(&entry.name, name))
        {
            return Err(SettingError::DuplicateName(name.into()));
        }
        let fits = |needed: usize, (limit, what)| {
            let error = || SettingError::Capacity {
                action: name.into(),
                what,
                limit,
            };
            (needed <= limit).then_some(()).ok_or_else(error)
        };

        let buttons = self.buttons().count();
        let (index, room) = match kind {
            Kind::Button => (buttons, (MAX_BUTTONS, "held and edges actions")),
            _ => (
                self.entries.len() - buttons,
                (MAX_ANALOGS, "axes, motions and values"),
            ),
        };
        fits(index + 1, room)?;

        let mut channel = None;
        if kind != Kind::Button && !frame_only {
            let is_motion = kind == Kind::Motion;
            let alike = |e: &&Entry| e.channel.is_some() && (e.kind == Kind::Motion) == is_motion;
            let used: usize = self
                .entries
                .iter()
                .filter(alike)
                .map(|e| e.kind.width())
                .sum();
            let room = if is_motion {
                (MAX_DISTANCES, "distances in a snapshot")
            } else {
                (MAX_LEVELS, "levels in a snapshot")
            };
            fits(used + kind.width(), room)?;
            channel = Some(used);
        }

        if let Some(ordinal) = action.ordinal().map(usize::from) {
            self.by_ordinal
                .resize(self.by_ordinal.len().max(ordinal + 1), None);
            self.by_ordinal[ordinal] = u8::try_from(self.entries.len()).ok();
        }
        self.entries.push(Entry {
            name: name.into(),
            kind,
            index,
            channel,
        });
        Ok(())
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(crate) fn buttons(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(|entry| entry.kind == Kind::Button)
    }

    /// As [`InputState::fingerprint`](crate::InputState::fingerprint) states it.
    pub(crate) fn fingerprint(&self) -> u64 {
        let bytes = self.entries.iter().flat_map(|entry| {
            // UTF-8 has no byte 255, so no name runs into what follows it.
            let rest = [255, entry.kind as u8, u8::from(entry.channel.is_some())];
            entry.name.bytes().chain(rest)
        });
        bytes.fold(FNV_OFFSET, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
        })
    }

    /// The action with the name and kind of one from another layout, if steps see both.
    pub(crate) fn counterpart(&self, theirs: &Entry) -> Option<&Entry> {
        let mut alike = self.entries.iter().filter(|ours| ours.kind == theirs.kind);
        let ours = alike.find(|ours| same_name(&ours.name, &theirs.name));
        ours.filter(|ours| ours.reaches_steps() && theirs.reaches_steps())
    }

    pub(crate) fn entry(&self, action: impl Action) -> Option<&Entry> {
        match action
            .ordinal()
            .and_then(|ordinal| *self.by_ordinal.get(usize::from(ordinal))?)
        {
            Some(place) => self.entries.get(usize::from(place)),
            None => self
                .entries
                .iter()
                .find(|entry| entry.name == action.name()),
        }
    }

    /// [`entry`](Self::entry) for the programmer's own call. A debug build panics if there is none.
    #[track_caller]
    pub(crate) fn declared(&self, action: impl Action) -> Option<&Entry> {
        let entry = self.entry(action);
        if cfg!(debug_assertions) && entry.is_none() {
            self.refuse(action.name(), None);
        }
        entry
    }

    /// [`declared`](Self::declared) for an action of one kind.
    #[track_caller]
    pub(crate) fn query(&self, action: impl Action, kind: Kind) -> Option<&Entry> {
        let entry = self.entry(action).filter(|entry| entry.kind == kind);
        if cfg!(debug_assertions) && entry.is_none() {
            self.refuse(action.name(), Some(kind));
        }
        entry
    }

    #[track_caller]
    pub(crate) fn query_button(&self, action: impl Action) -> Option<usize> {
        self.query(action, Kind::Button).map(|entry| entry.index)
    }

    #[cold]
    #[track_caller]
    fn refuse(&self, name: &str, kind: Option<Kind>) -> ! {
        let mut message = format!("\"{name}\" is ");
        if let Some(entry) = self.entries.iter().find(|entry| entry.name == name) {
            message += &format!("{}, and ", entry.kind.in_words());
        }
        message += "not declared as ";
        message += kind.map_or("an action", Kind::in_words);
        let fits = |entry: &&Entry| kind.is_none_or(|kind| entry.kind == kind);
        let names = self.entries.iter().filter(fits).map(|entry| &*entry.name);
        match nearest(name, names) {
            Some((nearest, _)) => panic!("{message} (the nearest one is \"{nearest}\")"),
            None => panic!("{message}"),
        }
    }

    /// The [`Entry::index`] of an action of one of these kinds, which `expected` puts in words.
    pub(crate) fn require(
        &self,
        action: impl Action,
        kinds: &[Kind],
        expected: &'static str,
    ) -> Result<usize, SettingError> {
        match self.entry(action) {
            Some(entry) if kinds.contains(&entry.kind) => Ok(entry.index),
            _ => Err(SettingError::unknown_action(action.name(), expected)),
        }
    }

    pub(crate) fn require_button(&self, action: impl Action) -> Result<usize, SettingError> {
        self.require(action, &[Kind::Button], Kind::Button.in_words())
    }

    pub(crate) fn require_tunable(&self, action: impl Action) -> Result<usize, SettingError> {
        let kinds = [Kind::Axis, Kind::Axis2, Kind::Motion];
        self.require(action, &kinds, "an axis or a motion")
    }
}
