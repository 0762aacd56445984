//! Who has paused a map: the game's own code, or a loop.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pause {
    /// What the loop last said.
    by_loop: bool,
    /// What the game said, where that overrides the loop. A pause by hand lasts until a resume by
    /// hand, and a resume by hand until the loop next pauses.
    by_hand: Option<bool>,
}

impl Pause {
    pub(crate) fn is_paused(self) -> bool {
        self.by_hand.unwrap_or(self.by_loop)
    }

    pub(crate) fn is_by_loop_alone(self) -> bool {
        self.by_loop && self.by_hand.is_none()
    }

    pub(crate) fn set_by_hand(&mut self, paused: bool) {
        self.by_hand = (paused || self.by_loop).then_some(paused);
    }

    #[cfg(feature = "fixed_loop")]
    pub(crate) fn set_by_loop(&mut self, paused: bool) {
        if self.by_loop != paused {
            self.by_loop = paused;
            self.by_hand = self.by_hand.filter(|&by_hand| by_hand);
        }
    }
}
