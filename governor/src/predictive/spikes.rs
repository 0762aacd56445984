//! Spikes: lone costly frames that keep coming. Room is made for them if it is cheap enough.
//!
//! [`Spikes`] does this when their size can be measured, and [`Shelter`] when only misses show.

use super::curve::Curve;

/// Spikes are counted over about this many frames, which at one in a hundred holds a fair sample.
const MEMORY: f64 = 1800.0;
/// Fewer than this are hitches, not a pattern.
const PATTERN: f64 = 2.3;
/// A frame of more than this many times the usual cost is a hitch: no affordable scale would hide it.
const LARGEST_SPIKE: f64 = 3.0;
/// The price of a late frame: being rid of one in a hundred is worth this many percent of the pixels,
const PRICE: f64 = 40.0;
/// but being rid of any number is not worth more than this share.
const DEAREST: f64 = 0.34;
/// Once room is made, it is kept until it is this much dearer than that, so that the scale does not flap.
const LOYALTY: f64 = 1.5;
/// Spikes are rare, so a margin of this few deviations already lets very few through.
const MARGIN_DEVIATIONS: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Spikes {
    /// Fading counts of the spikes and of all frames.
    count: f64,
    frames: f64,
    /// Their mean excess, as a share of the usual cost.
    excess: f64,
    absorbing: bool,
}

impl Spikes {
    /// Takes an ordinary frame, with the error of the outlier just before it if there was one.
    pub fn record(&mut self, outlier: Option<f64>) {
        self.count -= self.count / MEMORY;
        self.frames += 1.0 - self.frames / MEMORY;
        if let Some(excess) = outlier.filter(|excess| (0.0..LARGEST_SPIKE - 1.0).contains(excess)) {
            self.count += 1.0;
            self.excess += (excess - self.excess) / self.count;
        }
    }

    /// Lowers `fit`, a share of the full cost, so that spikes fit too, if that is worth its pixels.
    pub fn limit(&mut self, fit: f64, exact_fit: f64, noise: f64, curve: &Curve) -> f64 {
        let leeway = if self.absorbing { LOYALTY } else { 1.0 };
        self.absorbing = false;
        if self.count * leeway < PATTERN {
            return fit;
        }
        let lower = fit.min(exact_fit / ((1.0 + self.excess) * (1.0 + MARGIN_DEVIATIONS * noise)));
        let kept = curve.scale(lower) / curve.scale(fit).min(1.0);
        self.absorbing = 1.0 - kept * kept
            < (PRICE * leeway * self.count / self.frames).min(DEAREST * libm::sqrt(leeway));
        if self.absorbing { lower } else { fit }
    }

    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        use super::goal::within;
        within([self.count, self.frames], MEMORY + 1.0) && within([self.excess], LARGEST_SPIKE)
    }
}

/// Lone misses add 1 to the strain, and each frame takes this off: rarer ones are not worth any pixels.
const TOLERATED_RATE: f64 = 0.002;
/// The strain that brings the ceiling, or shows it useless. It takes three misses, so hitches do not.
const MOST_STRAIN: f64 = 2.4;
/// The ceiling costs a quarter of the pixels. Spikes that come through it are too dear to hide.
const CEILING: f64 = 0.875;
/// Seconds for which the ceiling stands before full scale is tried again,
const SHELTER_TIME: f64 = 30.0;
/// and for which it is not tried again once it has failed.
const REST_TIME: f64 = 60.0;

/// A ceiling on the scale, found by trial, under which spikes of unknown size are on time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shelter {
    stage: Stage,
    strain: f64,
    time_left: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    #[default]
    Open,
    Sheltered,
    GivenUp,
}

impl Shelter {
    pub fn ceiling(&self) -> f64 {
        if self.stage == Stage::Sheltered {
            CEILING
        } else {
            1.0
        }
    }

    /// Takes a frame of `dt` seconds, and whether it was a lone miss with the scale at the ceiling.
    pub fn step(&mut self, lone_miss: bool, dt: f64) {
        self.strain = (self.strain - TOLERATED_RATE).max(0.0) + f64::from(lone_miss);
        self.time_left = (self.time_left - dt).max(0.0);
        if self.strain > MOST_STRAIN {
            let (stage, time_left) = match self.stage {
                Stage::Open => (Stage::Sheltered, SHELTER_TIME),
                Stage::Sheltered | Stage::GivenUp => (Stage::GivenUp, REST_TIME),
            };
            *self = Self {
                stage,
                strain: 0.0,
                time_left,
            };
        } else if self.time_left == 0.0 {
            self.stage = Stage::Open;
        }
    }

    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        super::goal::within([self.strain, self.time_left], REST_TIME)
    }
}
