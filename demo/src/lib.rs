//! A small arena game that shows the five acron crates working together.
//!
//! Read [`session`] first. The parts import in one direction: [`sim`] knows nothing else,
//! [`render`] reads it and changes nothing, and [`window`] and [`entry`] wire them up.

pub mod bindings;
pub mod entry;
pub mod render;
mod replay;
pub mod session;
pub mod shell;
pub mod sim;
mod ui;
pub mod window;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/recipes.md")]
struct Recipes;
