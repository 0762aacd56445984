//! Who has paused a map: the game's own code, or a loop.

#[derive(Debug, Default)]
pub(crate) struct Pause {
    /// What the loop last said, if one has spoken.
    by_loop: Option<bool>,
    /// What the game said, where that overrides the loop. A pause by hand lasts until a resume by
    /// hand, and a resume by hand until the loop next pauses.
    by_hand: Option<bool>,
}

impl Clone for Pause {
    /// A copy is in no loop, so one that is made in a pause and used after it misses no press.
    fn clone(&self) -> Self {
        Self {
            by_loop: None,
            by_hand: self.by_hand.filter(|&paused| paused),
        }
    }
}

impl Pause {
    pub(crate) fn is_paused(&self) -> bool {
        self.by_hand.or(self.by_loop) == Some(true)
    }

    pub(crate) fn set_by_hand(&mut self, paused: bool) {
        self.by_hand = (paused || self.by_loop == Some(true)).then_some(paused);
    }

    /// Gives what the loop had said before.
    #[cfg(feature = "fixed_loop")]
    pub(crate) fn set_by_loop(&mut self, paused: bool) -> Option<bool> {
        if self.by_loop != Some(paused) {
            self.by_hand = self.by_hand.filter(|&by_hand| by_hand);
        }
        self.by_loop.replace(paused)
    }
}
