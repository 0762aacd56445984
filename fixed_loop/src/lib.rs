#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod clock;
mod error;
mod follower;
mod game_loop;
mod history;
mod input;
mod interpolate;
mod ledger;
mod overload;
mod pacer;
mod physics;
#[cfg(feature = "rapier3d_036")]
mod rapier;
mod rate;
mod scheduler;
mod smoothing;
mod stepper;
mod time;
mod time_scale;
mod timeline;
#[cfg(feature = "winit_030")]
pub mod winit_030;

#[cfg(all(
    feature = "std",
    not(all(target_family = "wasm", any(target_os = "unknown", target_os = "none")))
))]
pub use clock::system::SystemClock;
pub use clock::{Clock, ManualClock};
pub use error::SettingError;
pub use follower::{Correction, Follower};
pub use game_loop::{Context, FnObject, GameLoop, Handle, LoopObject};
pub use history::History;
pub use input::StepInput;
pub use interpolate::{Angle, Interpolate, Interpolated, interpolated};
pub use ledger::Ledger;
pub use overload::Overload;
pub use pacer::Pacer;
pub use physics::Physics;
#[cfg(feature = "rapier3d_036")]
pub use rapier::RapierPhysics;
pub use rate::Rate;
pub use scheduler::{FrameScheduler, Redraw, WhenHidden};
pub use smoothing::Smoothing;
pub use stepper::{Step, Stepper, Steps};
pub use time::TimeSpan;

#[cfg(any(doc, doctest))]
#[doc = include_str!("../GUIDE.md")]
pub mod guide {}
