//! The simulation. It knows no window, no GPU and no wall clock, so the same inputs at the same
//! step rate always give the same run.

mod actions;
pub mod arena;
pub mod character;
mod checksum;
pub mod enemy;
mod game;
pub mod layer;
pub mod look;
pub mod player;
pub mod projectiles;
mod round;
pub mod score;
pub mod turret;
mod util;
pub mod waves;

pub use actions::{Act, controls};
pub use checksum::hash_bodies;
pub use game::{Game, Rules};
pub use look::Look;
pub use round::Round;
pub use util::golden_angle_turn;

/// Goes up whenever the same inputs would give another checksum.
pub const RULES_VERSION: u32 = 1;

/// The step rates, in Hz, that the game accepts.
pub const RATES: std::ops::RangeInclusive<f64> = 1.0..=1000.0;
