//! The serde forms of the small values. Each is a struct of its own, so that the live type can change.

use core::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::actions::buttons::ButtonSet;
use crate::{AutoRepeat, Direction, GestureWindows, OppositeKeys, SettingError, Snapshot, Tuning};

/// Stores a type as another, whose `new` saves it and whose `load` checks it.
macro_rules! stored_as {
    ($live:ty, $saved:ty) => {
        impl Serialize for $live {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$saved>::new(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $live {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$saved>::deserialize(deserializer)?
                    .load()
                    .map_err(D::Error::custom)
            }
        }
    };
}
stored_as!(Snapshot, SnapshotV1);
stored_as!(GestureWindows, WindowsV1);
stored_as!(Tuning, SavedTuning);
stored_as!(AutoRepeat, SavedRepeat);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot")]
struct SnapshotV1 {
    held: u64,
    cancelled: u64,
    presses: [u64; 3],
    levels: [i32; 8],
    distances: [i32; 4],
}

impl SnapshotV1 {
    fn new(snapshot: &Snapshot) -> Self {
        Self {
            held: snapshot.held.bits(),
            cancelled: snapshot.cancelled.bits(),
            presses: snapshot.presses.map(ButtonSet::bits),
            levels: snapshot.levels,
            distances: snapshot.distances,
        }
    }

    fn load(self) -> Result<Snapshot, SettingError> {
        Ok(Snapshot {
            held: ButtonSet::from_bits(self.held),
            cancelled: ButtonSet::from_bits(self.cancelled),
            presses: self.presses.map(ButtonSet::from_bits),
            levels: self.levels,
            distances: self.distances,
            ..Snapshot::default()
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "GestureWindows")]
struct WindowsV1 {
    tap: u32,
    long_press: u32,
    double_tap: u32,
    buffer: u32,
}

impl WindowsV1 {
    fn new(windows: &GestureWindows) -> Self {
        Self {
            tap: windows.tap(),
            long_press: windows.long_press(),
            double_tap: windows.double_tap(),
            buffer: windows.buffer(),
        }
    }

    fn load(self) -> Result<GestureWindows, SettingError> {
        let steps = [self.tap, self.long_press, self.double_tap, self.buffer];
        Ok(GestureWindows::from_array(steps))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tuning", rename_all = "snake_case")]
enum SavedTuning {
    /// Without a curve, so that older builds open it too.
    V1(TuningV1),
    V2 {
        curve: f32,
        base: TuningV1,
    },
}

#[derive(Serialize, Deserialize)]
struct TuningV1 {
    dead_zone: f32,
    outer_dead_zone: f32,
    sensitivity: f32,
    inverted_x: bool,
    inverted_y: bool,
    #[serde(with = "OppositeKeysV1")]
    opposite_keys: OppositeKeys,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "OppositeKeys")]
enum OppositeKeysV1 {
    Neutral,
    LastWins,
    FirstWins,
}

impl SavedTuning {
    fn new(tuning: &Tuning) -> Self {
        let base = TuningV1 {
            dead_zone: tuning.dead_zone(),
            outer_dead_zone: tuning.outer_dead_zone(),
            sensitivity: tuning.sensitivity(),
            inverted_x: tuning.is_inverted_x(),
            inverted_y: tuning.is_inverted_y(),
            opposite_keys: tuning.opposite_keys(),
        };
        match tuning.curve() {
            1.0 => Self::V1(base),
            curve => Self::V2 { curve, base },
        }
    }

    fn load(self) -> Result<Tuning, SettingError> {
        let (saved, curve) = match self {
            Self::V1(base) => (base, 1.0),
            Self::V2 { curve, base } => (base, curve),
        };
        Ok(Tuning::new()
            .with_curve(curve)?
            .with_dead_zone(saved.dead_zone)?
            .with_outer_dead_zone(saved.outer_dead_zone)?
            .with_sensitivity(saved.sensitivity)?
            .with_inverted_x(saved.inverted_x)
            .with_inverted_y(saved.inverted_y)
            .with_opposite_keys(saved.opposite_keys))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "AutoRepeat", rename_all = "snake_case")]
enum SavedRepeat {
    V1(RepeatV1),
}

#[derive(Serialize, Deserialize)]
struct RepeatV1 {
    delay_nanos: u64,
    period_nanos: u64,
    nanos_left: Option<u64>,
    #[serde(with = "DirectionV1")]
    direction: Direction,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Direction")]
enum DirectionV1 {
    Left,
    Right,
    Down,
    Up,
}

impl SavedRepeat {
    fn new(repeat: &AutoRepeat) -> Self {
        Self::V1(RepeatV1 {
            delay_nanos: repeat.delay,
            period_nanos: repeat.period,
            nanos_left: repeat.left,
            direction: repeat.direction,
        })
    }

    fn load(self) -> Result<AutoRepeat, SettingError> {
        let Self::V1(saved) = self;
        let [delay, period] = [saved.delay_nanos, saved.period_nanos].map(Duration::from_nanos);
        Ok(AutoRepeat {
            left: saved.nanos_left,
            direction: saved.direction,
            ..AutoRepeat::new(delay, period)?
        })
    }
}
