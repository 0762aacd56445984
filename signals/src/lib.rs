#![doc = include_str!("../README.md")]
//!
//! The [guide] says which emit to call.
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
