#![doc = include_str!("../README.md")]
//!
//! # Which emit?
//!
//! | The callbacks change | Type | Call |
//! |---|---|---|
//! | Only what they capture | `Signal<A>` | [`signal.emit(args)`](Signal::emit) |
//! | Something else, such as a score | `Signal<A, Score>` | [`signal.emit_to(&mut score, args)`](Signal::emit_to) |
//! | The signal's owner | `Signal<A, Self>` | [`self.signal.prepare(args).deliver(self)`](Signal::prepare) |
//! | Any of these, later | | [`queue.push(signal.prepare(args))`](EmitQueue) |
//!
//! [`Callback`] lists the functions and closures that can be connected.
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;

#[cfg(any(doc, doctest))]
#[doc = include_str!("../GUIDE.md")]
pub mod guide {}

mod callback;
mod connection;
mod emission;
mod entry;
mod link;
mod list;
mod queue;
mod receiver;
mod registry;
mod signal;

pub use callback::{Callback, Reply};
pub use connection::{Connection, ConnectionKey, Guard};
pub use emission::Emission;
pub use queue::EmitQueue;
pub use signal::Signal;
