//! The calls that change the stack of contexts.

use super::InputMap;
use crate::{Action, SettingError};

/// # Contexts
impl<A: Action> InputMap<A> {
    /// Puts a context on top of the stack, or moves it there.
    ///
    /// What it hides is cancelled. A key that is down already presses nothing in it.
    ///
    /// ```
    /// use acron_input_map::{Code, Hides, InputMap};
    ///
    /// let mut input = InputMap::builder()
    ///     .edges("jump", &["space"])
    ///     .edges("confirm", &["space"])
    ///     .context("menu", Hides::Everything, ["confirm"])
    ///     .build()?;
    ///
    /// input.push_context("menu")?;
    /// input.set_down(Code::Space, true);
    /// assert!(input.take_frame().just_pressed("confirm"));
    /// input.pop_context();
    /// assert!(!input.state().just_pressed("jump"));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If no context has this name.
    pub fn push_context(&mut self, name: &str) -> Result<(), SettingError> {
        self.contexts.push(name)?;
        self.apply_contexts();
        Ok(())
    }

    /// Takes the top context off the stack, and gives its name.
    pub fn pop_context(&mut self) -> Option<&str> {
        let place = self.contexts.pop()?;
        self.apply_contexts();
        Some(self.contexts.name(place))
    }

    /// Takes a context off the stack wherever it is, if it is there.
    ///
    /// # Errors
    /// If no context has this name.
    pub fn remove_context(&mut self, name: &str) -> Result<(), SettingError> {
        self.contexts.remove(name)?;
        self.apply_contexts();
        Ok(())
    }

    /// The names of the contexts on the stack, from the bottom.
    pub fn contexts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.contexts.stacked_names()
    }

    fn apply_contexts(&mut self) {
        self.rebuild_rules();
        self.take_up_held_actions();
    }
}
