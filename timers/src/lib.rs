#![doc = include_str!("../README.md")]
//!
//! # Where to look
//!
//! | You want | Use |
//! |---|---|
//! | One cooldown, as a field or a component | [`Timer`] |
//! | Many timers that can be saved, hashed and rolled back | [`EventTimers`] |
//! | Timers that call a method | [`SignalTimers`] |
//! | A script of waits, events and cues | [`Sequence`] |
//! | To start, stop, pause or remove a timer in either group | [`TimerGroup`] |
//! | To know how `0.1` becomes exact | [`TimeSpan`] |
//!
//! Timers know no wall clock: a tick is their only source of time.
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

#[cfg(any(doc, doctest))]
#[doc = include_str!("../GUIDE.md")]
pub mod guide {}

mod callbacks;
mod deadlines;
mod due;
mod error;
mod events;
mod fraction;
mod group;
mod id;
mod products;
#[cfg(feature = "serde")]
mod saved;
mod schedule;
mod seconds;
mod sequence;
mod shortcuts;
mod time_span;
mod timeout;
mod timer;
mod units;

/// The signals behind [`SignalTimers`], so that they need no entry in your manifest.
pub use acron_signals as signals;

pub use callbacks::SignalTimers;
pub use error::SettingError;
pub use events::{EventTimers, Polled, Timeouts};
pub use group::TimerGroup;
pub use id::TimerId;
pub use seconds::Seconds;
pub use sequence::{Sequence, SequenceBuilder, SequenceEvents};
pub use time_span::TimeSpan;
pub use timeout::Timeout;
pub use timer::Timer;
