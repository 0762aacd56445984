#![doc = include_str!("../README.md")]
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Declare actions, axes and contexts | [`actions!`], [`Builder`] |
//! | Feed it | [`InputMap::handle`], [`Event`], [`InputMap::set_down`] |
//! | Read in the simulation | [`InputMap::state`], [`InputState`] |
//! | Read in menus and the camera | [`InputMap::take_frame`], [`Frame`] |
//! | Record, replay and roll back | [`Snapshot`], [`InputState::advance`] |
//! | Play against a server | [`Snapshot::write_delta`], [`SnapshotBuffer`], [`InputState::fingerprint`] |
//! | Rebind | [`InputMap::start_capture`], [`InputMap::rebind_on_device`], [`Binding`] |
//! | Build menus and options | [`AutoRepeat`], [`Event::pressed`], [`Tuning`], [`InputMap::set_toggle`] |
//! | Play on a touch screen | [`InputMap::set_touch_regions`], [`TouchRegion`] |
//! | Load a saved game | [`InputMap::carry_over`], [`InputMap::clear`] |
//! | Play without a device | [`InputMap::press`], [`InputMap::set_axis2`] |
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(any(
    all(doc, not(doctest)),
    all(doctest, feature = "fixed_loop", feature = "toml")
))]
#[doc = include_str!("../GUIDE.md")]
pub mod guide {}

mod action;
mod adapters;
mod analog;
mod binding;
mod bindings;
mod builder;
mod buttons;
mod devices;
mod error;
mod event;
#[cfg(feature = "toml")]
mod file;
mod frame;
mod history;
mod input;
mod keys;
mod layout;
mod map;
mod names;
mod online;
mod pause;
mod pending;
mod preallocated;
mod repeat;
#[cfg(feature = "serde")]
mod saved;
mod snapshot;
mod spelling;
mod state;
mod steps;
mod timed;
mod touch;
mod tuning;
mod unseen;
mod vector;

pub use keyboard_types::Code;

pub use action::Action;
#[doc(hidden)]
pub use action::SnakeCase as __SnakeCase;
pub use binding::Binding;
pub use bindings::contexts::Hides;
pub use builder::Builder;
pub use error::{ParseError, SettingError};
pub use event::{Device, Event, IntoEvents, PadAxis};
#[cfg(feature = "toml")]
pub use file::{FileError, FileErrorKind, Warning};
pub use frame::Frame;
pub use history::GestureWindows;
pub use input::{Direction, Input, MouseButton, PadButton};
pub use map::InputMap;
pub use map::rebind::{Conflict, OnConflict};
pub use online::{Arrival, DeltaError, SnapshotBuffer, StepRangeError};
pub use repeat::AutoRepeat;
pub use snapshot::Snapshot;
pub use state::InputState;
pub use touch::{TouchRegion, TouchStick};
pub use tuning::{OppositeKeys, Tuning};
pub use vector::{Distance, Tilt, TimeSpan};
