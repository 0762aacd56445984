//! Dynamic resolution that holds a frame rate
