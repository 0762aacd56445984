//! Drawing between steps.

pub(crate) mod history;
pub(crate) mod interpolate;
