#![doc = include_str!("../README.md")]
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Declare actions, axes and contexts | [`actions!`], [`Builder`] |
//! | Feed it | [`InputMap::handle`], [`Event`], [`InputMap::set_down`] |
//! | Read in the simulation | [`InputMap::state`], [`InputState`] |
//! | Read in menus and the camera | [`InputMap::take_frame`], [`FrameInput`] |
//! | Record and replay | [`InputMap::record`], [`InputMap::play`], [`Tape`] |
//! | Roll back | [`Snapshot`], [`InputState::advance`] |
//! | Play against a server | [`Snapshot::write_delta`], [`SnapshotBuffer`], [`InputState::fingerprint`] |
//! | Rebind | [`InputMap::start_capture`], [`InputMap::rebind_on_device`], [`Binding`] |
//! | Build menus and options | [`AutoRepeat`], [`Event::pressed`], [`Tuning`], [`InputMap::set_toggle`] |
//! | Type a name | [`InputMap::set_typing`], [`InputMap::type_into`] |
//! | Seat several players | [`Players`] |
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

mod actions;
mod adapters;
mod bindings;
mod controls;
mod devices;
mod error;
#[cfg(feature = "toml")]
mod file;
mod frame;
mod map;
mod online;
mod players;
mod preallocated;
mod resolve;
#[cfg(feature = "serde")]
mod saved;
mod spelling;
mod step;
mod tape;

pub use keyboard_types::Code;

pub use actions::action::Action;
#[doc(hidden)]
pub use actions::action::SnakeCase as __SnakeCase;
#[cfg(feature = "gilrs_011")]
pub use adapters::gilrs_011;
#[cfg(feature = "miniquad_04")]
pub use adapters::miniquad_04;
#[cfg(all(feature = "sdl3_022", not(target_os = "unknown")))]
pub use adapters::sdl3_022;
pub use bindings::contexts::Hides;
pub use controls::binding::Binding;
pub use controls::event::{Device, Event, EventSink, IntoEvents, PadAxis, PadKind};
pub use controls::input::{Direction, Input, MouseButton, PadButton};
pub use controls::vector::{Distance, Tilt, TimeSpan};
pub use error::{ParseError, SettingError};
#[cfg(feature = "toml")]
pub use file::{FileError, FileErrorKind, Warning};
pub use frame::reader::FrameInput;
pub use frame::repeat::AutoRepeat;
pub use map::InputMap;
pub use map::builder::Builder;
pub use map::rebind::{Conflict, OnConflict};
pub use online::{Arrival, DeltaError, SnapshotBuffer, StepRangeError};
pub use players::{Controller, Players, SeatChange};
pub use resolve::regions::TouchRegion;
pub use resolve::touch::TouchStick;
pub use resolve::tuning::{OppositeKeys, Tuning};
pub use step::history::GestureWindows;
pub use step::live::LiveState;
pub use step::snapshot::Snapshot;
pub use step::state::InputState;
pub use tape::error::TapeError;
pub use tape::recorded::Tape;
pub use tape::writer::TapeWriter;
