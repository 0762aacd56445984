//! The serde form of the step's reader, which is checked on the way in.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::InputState;
use crate::actions::buttons::ButtonSet;
use crate::actions::layout::{Kind, Layout};
use crate::step::history::History;
use crate::step::snapshot::Origin;
use crate::{GestureWindows, Snapshot};

/// Names the layout, so that a later one can be told from it in formats that store no field names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned {
    V1(StateV1),
    /// Written only between a `clear` and the next step, when some buttons are owed a release.
    V1Cleared(StateV1, u64),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "InputState")]
struct StateV1 {
    actions: Vec<ActionV1>,
    snapshot: Snapshot,
    history: Vec<Past>,
    consumed: u64,
    windows: GestureWindows,
    next_windows: GestureWindows,
}

/// Actions are stored by name, so the action type needs no serde.
#[derive(Serialize, Deserialize)]
#[serde(rename = "SavedAction")]
struct ActionV1 {
    name: String,
    #[serde(with = "KindV1")]
    kind: Kind,
    frame_only: bool,
}

/// Stored by name or by number: add new ones at the end.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind", rename = "Kind")]
enum KindV1 {
    Button,
    Axis,
    Axis2,
    Motion,
    Cursor,
    Value,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "History", rename = "History")]
struct HistoryV1 {
    held_for: u32,
    may_be_gesture: bool,
    double_tap_steps_left: u32,
    buffer_steps_left: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Past(#[serde(with = "HistoryV1")] History);

impl<A> Serialize for InputState<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let actions = self.layout.entries().iter().map(|entry| ActionV1 {
            name: entry.name.clone(),
            kind: entry.kind,
            frame_only: !entry.reaches_steps(),
        });
        let state = StateV1 {
            actions: actions.collect(),
            snapshot: self.snapshot,
            history: self.history.iter().copied().map(Past).collect(),
            consumed: self.consumed.bits(),
            windows: self.windows,
            next_windows: self.next_windows,
        };
        match self.cleared {
            ButtonSet::EMPTY => Versioned::V1(state),
            cleared => Versioned::V1Cleared(state, cleared.bits()),
        }
        .serialize(serializer)
    }
}

impl<'de, A> Deserialize<'de> for InputState<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (saved, cleared) = match Versioned::deserialize(deserializer)? {
            Versioned::V1(saved) => (saved, ButtonSet::EMPTY),
            Versioned::V1Cleared(saved, cleared) => (saved, ButtonSet::from_bits(cleared)),
        };
        let mut layout = Layout::default();
        for action in saved.actions {
            layout
                .declare(action.name.as_str(), action.kind, action.frame_only)
                .map_err(Error::custom)?;
        }
        let history = saved.history;
        if history.len() != layout.buttons().count() {
            return Err(Error::invalid_length(
                history.len(),
                &"a history for each button",
            ));
        }
        Ok(Self {
            origin: Origin(layout.fingerprint()),
            layout: Arc::new(layout),
            snapshot: saved.snapshot,
            history: history.iter().map(|past| past.0).collect(),
            consumed: ButtonSet::from_bits(saved.consumed),
            cleared,
            windows: saved.windows,
            next_windows: saved.next_windows,
            action: PhantomData,
        })
    }
}
