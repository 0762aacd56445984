//! The player's bindings, and where they are kept between runs.

mod file;
mod saved;

pub use file::BindingsFile;
pub use saved::{BindingsStore, SavedBindings};
