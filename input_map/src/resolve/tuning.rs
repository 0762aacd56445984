//! How an axis or a motion responds.

use crate::{SettingError, Tilt};

/// What an axis reads while two opposite keys are both down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OppositeKeys {
    /// They cancel out.
    #[default]
    Neutral,
    /// The one pressed later counts.
    LastWins,
    /// The one pressed earlier counts.
    FirstWins,
}

/// How an axis or a motion responds.
///
/// It is applied before values go into a [`Snapshot`](crate::Snapshot), so a replay does not
/// depend on it.
///
/// ```
/// use acron_input_map::{Distance, Event, InputMap, Tuning};
///
/// let tuning = Tuning::new().with_sensitivity(0.5)?.with_inverted_y(true);
/// let mut input = InputMap::builder().mouse_motion("look").with_tuning("look", tuning).build()?;
/// input.handle(Event::MouseMotion([8.0, 2.0]));
/// assert_eq!(input.take_frame().motion("look"), Distance::new(4.0, -1.0));
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    dead_zone: f32,
    outer_dead_zone: f32,
    curve: f32,
    sensitivity: f32,
    inverted_x: bool,
    inverted_y: bool,
    opposite_keys: OppositeKeys,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new()
    }
}

impl Tuning {
    /// A dead zone of 0.15, no outer one, no curve, a sensitivity of 1, nothing inverted, and
    /// opposite keys cancel out.
    pub const fn new() -> Self {
        Self {
            dead_zone: 0.15,
            outer_dead_zone: 1.0,
            curve: 1.0,
            sensitivity: 1.0,
            inverted_x: false,
            inverted_y: false,
            opposite_keys: OppositeKeys::Neutral,
        }
    }

    /// Sets the radius within which a stick or trigger reads 0. The rest of its travel is
    /// stretched to reach from 0 to 1. Keys and motion have no dead zone.
    ///
    /// # Errors
    /// Unless it is at least 0 and below the [outer dead zone](Self::with_outer_dead_zone), which is 1
    /// by default.
    pub fn with_dead_zone(self, dead_zone: f32) -> Result<Self, SettingError> {
        if (0.0..self.outer_dead_zone).contains(&dead_zone) {
            return Ok(Self { dead_zone, ..self });
        }
        let allowed = if self.outer_dead_zone < 1.0 {
            "at least 0 and below the outer dead zone"
        } else {
            "at least 0 and below 1"
        };
        Err(SettingError::OutOfRange {
            setting: "the dead zone",
            value: dead_zone.into(),
            allowed,
        })
    }

    /// Sets the radius beyond which a stick or trigger reads 1, so that a worn one still gets
    /// there. Keys give 1 whatever it is.
    ///
    /// # Errors
    /// Unless it is above the dead zone and at most 1.
    pub fn with_outer_dead_zone(self, outer_dead_zone: f32) -> Result<Self, SettingError> {
        if outer_dead_zone > self.dead_zone && outer_dead_zone <= 1.0 {
            return Ok(Self {
                outer_dead_zone,
                ..self
            });
        }
        Err(SettingError::OutOfRange {
            setting: "the outer dead zone",
            value: outer_dead_zone.into(),
            allowed: "above the dead zone and at most 1",
        })
    }

    /// Sets the response curve: a stick's or trigger's travel between the dead zones, from 0 to 1, is
    /// raised to this power. At 2, half the travel reads a quarter, for finer aim. Its direction stays
    /// as it is, and keys and motion have no curve.
    ///
    /// # Errors
    /// Unless it is finite and above 0.
    pub fn with_curve(self, curve: f32) -> Result<Self, SettingError> {
        SettingError::unless_positive("the curve", curve.into())?;
        Ok(Self { curve, ..self })
    }

    /// Sets the factor on what is read.
    ///
    /// # Errors
    /// Unless it is finite and above 0.
    pub fn with_sensitivity(self, sensitivity: f32) -> Result<Self, SettingError> {
        SettingError::unless_positive("the sensitivity", sensitivity.into())?;
        Ok(Self {
            sensitivity,
            ..self
        })
    }

    /// Sets whether x is turned round. A 1D axis has only x.
    #[must_use]
    pub const fn with_inverted_x(self, inverted_x: bool) -> Self {
        Self { inverted_x, ..self }
    }

    /// Sets whether y is turned round.
    #[must_use]
    pub const fn with_inverted_y(self, inverted_y: bool) -> Self {
        Self { inverted_y, ..self }
    }

    /// Sets the rule for opposite keys.
    #[must_use]
    pub const fn with_opposite_keys(self, opposite_keys: OppositeKeys) -> Self {
        Self {
            opposite_keys,
            ..self
        }
    }

    /// The radius within which a stick or trigger reads 0.
    pub const fn dead_zone(&self) -> f32 {
        self.dead_zone
    }

    /// The radius beyond which a stick or trigger reads 1.
    pub const fn outer_dead_zone(&self) -> f32 {
        self.outer_dead_zone
    }

    /// The power to which a stick's or trigger's travel is raised.
    pub const fn curve(&self) -> f32 {
        self.curve
    }

    /// The factor on what is read.
    pub const fn sensitivity(&self) -> f32 {
        self.sensitivity
    }

    /// Whether x is turned round.
    pub const fn is_inverted_x(&self) -> bool {
        self.inverted_x
    }

    /// Whether y is turned round.
    pub const fn is_inverted_y(&self) -> bool {
        self.inverted_y
    }

    /// The rule for opposite keys.
    pub const fn opposite_keys(&self) -> OppositeKeys {
        self.opposite_keys
    }

    /// Sensitivity and inversion, as a factor for x and one for y.
    pub(crate) fn factors(&self) -> [f32; 2] {
        [self.inverted_x, self.inverted_y].map(|inverted| {
            if inverted {
                -self.sensitivity
            } else {
                self.sensitivity
            }
        })
    }

    /// What one stick or trigger gives an axis.
    pub(crate) fn shape(&self, stick: Tilt) -> Tilt {
        let (inner, outer, reach) = (self.dead_zone, self.outer_dead_zone, stick.length());
        if reach <= inner {
            return Tilt::default();
        }
        let mut travel = (reach.min(outer) - inner) / (outer - inner);
        if self.curve != 1.0 {
            travel = libm::powf(travel, self.curve);
        }
        stick * (travel / reach)
    }

    /// What an axis reads when its keys and sticks add up to `sum`.
    pub(crate) fn scale(&self, sum: Tilt) -> [f32; 2] {
        let length = sum.length().max(1.0);
        let [x, y] = self.factors();
        [sum.x() / length * x, sum.y() / length * y]
    }
}
