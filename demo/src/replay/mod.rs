//! Replay files: a tape, behind a header with the version of the rules. `docs/demo.md` has the layout.

mod format_1;
mod playback;
mod recorder;

pub use playback::Playback;
pub use recorder::Recorder;

const MAGIC: &[u8; 12] = b"acron replay";
const FORMAT_VERSION: u32 = 2;
