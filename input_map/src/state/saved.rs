//! The serde form of the step's reader, which is checked on the way in.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::InputState;
use crate::history::History;
use crate::layout::{Kind, Layout};
use crate::{GestureWindows, Snapshot};

/// Names the layout, so that a later one can be told from it in formats that store no field names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned {
    V1(Saved),
}

/// Actions are stored by name, so the action type needs no serde and an enum can be reordered.
#[derive(Serialize, Deserialize)]
struct SavedAction {
    name: String,
    kind: Kind,
    frame_only: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "InputState")]
struct Saved {
    actions: Vec<SavedAction>,
    snapshot: Snapshot,
    history: Vec<History>,
    consumed: u64,
    windows: GestureWindows,
    next_windows: GestureWindows,
}

impl<A> Serialize for InputState<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let actions = self.layout.entries().iter().map(|entry| SavedAction {
            name: entry.name.clone(),
            kind: entry.kind,
            frame_only: entry.kind != Kind::Button && entry.channel.is_none(),
        });
        let Self {
            snapshot,
            consumed,
            windows,
            next_windows,
            ..
        } = *self;
        let (actions, history) = (actions.collect(), self.history.clone());
        Versioned::V1(Saved {
            actions,
            snapshot,
            history,
            consumed,
            windows,
            next_windows,
        })
        .serialize(serializer)
    }
}

impl<'de, A> Deserialize<'de> for InputState<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(Saved {
            actions,
            snapshot,
            history,
            consumed,
            windows,
            next_windows,
        }) = Versioned::deserialize(deserializer)?;
        let mut layout = Layout::default();
        for SavedAction {
            name,
            kind,
            frame_only,
        } in actions
        {
            layout
                .declare(name.as_str(), kind, frame_only)
                .map_err(Error::custom)?;
        }
        if history.len() != layout.buttons().count() {
            return Err(Error::invalid_length(
                history.len(),
                &"a history for each button",
            ));
        }
        let (layout, action) = (Arc::new(layout), PhantomData);
        Ok(Self {
            layout,
            snapshot,
            history,
            consumed,
            windows,
            next_windows,
            action,
        })
    }
}
