//! The state that a map lends to its steps.

use core::ops::Deref;

use crate::{Action, InputState};

/// A map's own [`InputState`]. It answers the same queries, but only the map moves it on: to replay
/// steps, [play](crate::InputMap::play) a tape.
///
/// ```compile_fail,E0596
/// let mut input = acron_input_map::InputMap::builder().edges("jump", &[]).build().unwrap();
/// input.state_mut().advance(Default::default());
/// ```
#[derive(Clone, Debug)]
pub struct LiveState<A>(pub(crate) InputState<A>);

impl<A: Action> LiveState<A> {
    /// Empties the action's buffer, and tells whether a press was in it. No other query changes.
    #[track_caller]
    pub fn consume(&mut self, action: A) -> bool {
        self.0.consume(action)
    }
}

impl<A> Deref for LiveState<A> {
    type Target = InputState<A>;

    fn deref(&self) -> &InputState<A> {
        &self.0
    }
}
