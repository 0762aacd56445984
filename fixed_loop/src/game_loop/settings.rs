//! The stepper's settings and readings, on the loop.

use core::time::Duration;

use super::GameLoop;
use crate::stepper::builders;
use crate::{Ledger, Overload, Rate, SettingError, Smoothing, Stepper};

macro_rules! forward {
    ($($doc:literal fn $name:ident(&self) -> $result:ty;)*) => {$(
        #[doc = concat!($doc, " See [`Stepper::", stringify!($name), "`].")]
        pub fn $name(&self) -> $result {
            self.stepper.$name()
        }
    )*};
    ($($doc:literal fn $name:ident(&mut self, $value:ident: $type:ty) $(-> $result:ty)?;)*) => {$(
        #[doc = concat!($doc, " See [`Stepper::", stringify!($name), "`].")]
        pub fn $name(&mut self, $value: $type) $(-> $result)? {
            self.stepper.$name($value)
        }
    )*};
}

impl<G> GameLoop<G> {
    builders!();

    /// Takes the settings, step count and pause of `stepper`, as when loading a saved game.
    #[must_use]
    pub fn with_stepper(mut self, stepper: Stepper) -> Self {
        self.set_paused(stepper.is_paused());
        self.stepper = stepper;
        self
    }

    /// The plain data under the loop, to read or to save.
    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    forward! {
        "The step rate." fn rate(&self) -> Rate;
        "The length of a step in seconds." fn dt(&self) -> f32;
        "The blend weight for drawing, in [0, 1)." fn alpha(&self) -> f32;
        "The steps run so far." fn step_count(&self) -> u64;
        "The game time of all steps run." fn elapsed(&self) -> Duration;
        "The game time that overload cost the latest frame." fn last_skip(&self) -> Duration;
        "Where all the time went." fn ledger(&self) -> Ledger;
        "Whether the loop is paused." fn is_paused(&self) -> bool;
        "The overload policy." fn overload(&self) -> Overload;
        "Game seconds for each second fed." fn time_scale(&self) -> f64;
        "The smoothing in use, if any." fn smoothing(&self) -> Option<Smoothing>;
    }

    forward! {
        "Changes the rate, keeping alpha." fn set_rate(&mut self, rate: Rate);
        "Changes the overload policy." fn set_overload(&mut self, overload: Overload) -> Result<(), SettingError>;
        "Slows or speeds the game." fn set_time_scale(&mut self, scale: f64) -> Result<(), SettingError>;
        "Turns smoothing on or off." fn set_smoothing(&mut self, smoothing: impl Into<Option<Smoothing>>);
    }
}
