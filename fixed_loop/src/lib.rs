//! An exact fixed-step game loop with render interpolation
#![no_std]

extern crate alloc;

mod input;

pub use input::StepInput;
