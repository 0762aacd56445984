//! A small arena game that shows the five acron crates working together.
//!
//! Read [`session`] first. Its three parts import in one direction: [`sim`] knows nothing else,
//! [`render`] reads it and changes nothing, and [`window`] and [`headless`] wire them up.

pub mod bindings;
mod bot;
pub mod console;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod flags;
pub mod headless;
pub mod interrupt;
mod monitor;
#[cfg(not(target_arch = "wasm32"))]
pub mod overwrite;
mod palette;
pub mod render;
mod replay;
pub mod report;
pub mod resolution;
pub mod session;
pub mod sim;
mod ui;
#[cfg(target_arch = "wasm32")]
pub mod web;
pub mod window;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/recipes.md")]
struct Recipes;
