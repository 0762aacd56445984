//! Recording and playing replay files.

mod format;
mod playback;
mod reader;
mod writer;

pub use format::RecordedStep;
pub use playback::Playback;
pub use writer::Recorder;
