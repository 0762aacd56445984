//! One number for a map's declarations.

use super::InputState;
use crate::Action;
use crate::actions::layout::Layout;

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

impl<A: Action> InputState<A> {
    /// A number that is equal for two maps if each can read the other's snapshots. Compare it in a
    /// handshake. It is the same on every platform and in every version.
    ///
    /// It covers each action's name, its kind, whether it is frame-only, and their order. It leaves
    /// out bindings, contexts, tuning and gesture windows, and `held` and `edges` are one kind.
    ///
    /// It is 64-bit FNV-1a over each action in turn: the name in UTF-8, the byte 255, the kind
    /// (button, axis, 2D axis, motion, cursor and value are 0 to 5), and 1 for an action other than a
    /// button that snapshots hold, or else 0.
    ///
    /// ```
    /// use acron_input_map::InputMap;
    ///
    /// let ours = InputMap::builder().cursor("aim").value("zoom").build()?;
    /// let theirs = InputMap::builder().value("aim").value("zoom").build()?;
    /// assert!(ours.state().names().eq(theirs.state().names()));
    /// assert_ne!(ours.state().fingerprint(), theirs.state().fingerprint());
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn fingerprint(&self) -> u64 {
        of(&self.layout)
    }
}

pub(super) fn of(layout: &Layout) -> u64 {
    let bytes = layout.entries().iter().flat_map(|entry| {
        // UTF-8 has no byte 255, so no name runs into what follows it.
        let rest = [255, entry.kind.number(), u8::from(entry.channel.is_some())];
        entry.name.bytes().chain(rest)
    });
    bytes.fold(FNV_OFFSET, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
    })
}
