//! The name of a timer in a group.

/// Names a timer in the group that made it, and in clones and saved copies of that group.
///
/// Once the timer is removed its id finds nothing, however many timers come after. Ids sort in
/// creation order. Each group numbers its own, so an id means nothing to an unrelated group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimerId {
    pub(crate) serial: u64,
    pub(crate) index: u32,
}
