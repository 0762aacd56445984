#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod blend;
mod error;
mod game_loop;
mod glue;
mod pacing;
mod stepper;
mod time;

pub use blend::history::History;
pub use blend::interpolate::{Angle, Interpolate, Interpolated, interpolated};
pub use error::SettingError;
pub use game_loop::seams::{LoopEvent, Physics, StepInput, StepStart};
pub use game_loop::{Context, FnObject, GameLoop, Handle, LoopObject};
#[cfg(feature = "rapier2d_036")]
pub use glue::rapier::rapier2d_036;
#[cfg(feature = "rapier3d_036")]
pub use glue::rapier::rapier3d_036::RapierPhysics;
#[cfg(feature = "winit_030")]
pub use glue::winit_030;
pub use pacing::follower::{Correction, Follower};
pub use pacing::pacer::Pacer;
pub use pacing::scheduler::{FrameScheduler, Redraw, WhenHidden};
pub use stepper::ledger::Ledger;
pub use stepper::overload::Overload;
pub use stepper::smoothing::Smoothing;
pub use stepper::{Step, Stepper, Steps};
pub use time::TimeSpan;
#[cfg(all(
    feature = "std",
    not(all(target_family = "wasm", any(target_os = "unknown", target_os = "none")))
))]
pub use time::clock::system::SystemClock;
pub use time::clock::{Clock, ManualClock};
pub use time::rate::Rate;

#[cfg(any(doc, doctest))]
#[doc = include_str!("../GUIDE.md")]
pub mod guide {}
