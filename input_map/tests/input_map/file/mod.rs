//! The bindings file.

mod as_typed;
mod editing;
mod model;
mod reading;
mod saving;
