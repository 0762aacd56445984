//! The saved layout of a timer.

use core::num::NonZeroU32;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::time::Time;
use crate::timer::{State, Timer};
use crate::units::MAX_UNITS;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned {
    V1(SavedTimer),
    /// Only for a period that `set_time_left` changed, so that older builds open all other saves.
    #[serde(rename = "v1_override")]
    Overridden {
        timer: SavedTimer,
        override_micros: NonZeroU32,
    },
    /// The same, where it was given a computed time.
    #[serde(rename = "v1_slack")]
    Slack {
        timer: SavedTimer,
        override_micros: NonZeroU32,
        slack_nanos: u16,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Timer")]
struct SavedTimer {
    wait_time: Time,
    time_left: Time,
    state: SavedState,
    one_shot: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "State", rename_all = "snake_case")]
enum SavedState {
    Stopped,
    Running,
    Paused,
}

impl Serialize for Timer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let timer = SavedTimer {
            wait_time: Time::of(self.wait),
            time_left: Time::of(self.left),
            state: match self.state {
                State::Stopped => SavedState::Stopped,
                State::Running => SavedState::Running,
                State::Paused => SavedState::Paused,
            },
            one_shot: self.one_shot,
        };
        let saved = match (self.override_micros, self.slack_nanos) {
            (None, _) => Versioned::V1(timer),
            (Some(override_micros), 0) => Versioned::Overridden {
                timer,
                override_micros,
            },
            (Some(override_micros), slack_nanos) => Versioned::Slack {
                timer,
                override_micros,
                slack_nanos,
            },
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Timer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (saved, override_micros, slack_nanos) = match Versioned::deserialize(deserializer)? {
            Versioned::V1(timer) => (timer, None, 0),
            Versioned::Overridden {
                timer,
                override_micros,
            } => (timer, Some(override_micros), 0),
            Versioned::Slack {
                timer,
                override_micros,
                slack_nanos,
            } => (timer, Some(override_micros), slack_nanos),
        };
        let wait = (saved.wait_time.within(0, MAX_UNITS))
            .ok_or_else(|| D::Error::custom("a timer's wait_time is out of range"))?;
        let max_left = override_micros.map_or(wait, |_| MAX_UNITS);
        let (state, left) = match saved.state {
            SavedState::Stopped => (State::Stopped, saved.time_left.within(0, 0)),
            SavedState::Running => (State::Running, saved.time_left.within(-MAX_UNITS, max_left)),
            SavedState::Paused => (State::Paused, saved.time_left.within(-MAX_UNITS, max_left)),
        };
        let timer = Self {
            wait,
            left: left.ok_or_else(|| D::Error::custom("a timer's time_left is out of range"))?,
            override_micros,
            slack_nanos,
            state,
            one_shot: saved.one_shot,
        };
        timer.checked().map_err(D::Error::custom)
    }
}
