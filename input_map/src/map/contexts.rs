//! Which bindings are in force.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Analog, Button, Cause, InputMap};
use crate::layout::{Kind, Layout};
use crate::snapshot::{each_bit, has};
use crate::spelling::same_name;
use crate::{Action, Binding, SettingError};

/// What a context hides from those below it on the stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hides {
    /// Nothing: a key that both use presses both actions.
    Nothing,
    /// The keys, buttons and motions that it uses itself, as a vehicle would.
    #[default]
    SharedInputs,
    /// Everything, as a menu would.
    Everything,
}

/// A bit for each button, and for each analog action.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ActionSet {
    buttons: u64,
    analogs: u64,
}

impl ActionSet {
    pub(crate) fn of<A: Action>(
        actions: &[A],
        layout: &Layout,
        analogs: &[Analog],
    ) -> Result<Self, SettingError> {
        let mut set = Self::default();
        for &action in actions {
            let unknown = || SettingError::unknown_action(action.name(), "an action");
            let entry = layout.entry(action).ok_or_else(unknown)?;
            if entry.kind == Kind::Button {
                set.buttons |= 1 << entry.index;
            } else {
                set.analogs |= 1 << entry.index;
                set.buttons |= analogs[entry.index].source.buttons();
            }
        }
        Ok(set)
    }
}

#[derive(Clone, Debug)]
struct Context {
    name: String,
    hides: Hides,
    actions: ActionSet,
}

/// A binding that is in force.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub(super) binding: Binding,
    pub(super) button: usize,
    hides: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Contexts {
    declared: Vec<Context>,
    /// Places in `declared`, from the bottom.
    stack: Vec<usize>,
    global: ActionSet,
    /// The actions that are neither global nor in a context.
    bottom: ActionSet,
    pub(super) rules: Vec<Rule>,
}

impl Contexts {
    pub(crate) fn new(global: ActionSet) -> Self {
        let bottom = ActionSet {
            buttons: !global.buttons,
            analogs: !global.analogs,
        };
        Self {
            declared: Vec::new(),
            stack: Vec::new(),
            global,
            bottom,
            rules: Vec::new(),
        }
    }

    pub(crate) fn declare(
        &mut self,
        name: &str,
        hides: Hides,
        actions: ActionSet,
    ) -> Result<(), SettingError> {
        if self
            .declared
            .iter()
            .any(|context| same_name(&context.name, name))
        {
            return Err(SettingError::DuplicateName(name.into()));
        }
        self.bottom.buttons &= !actions.buttons;
        self.bottom.analogs &= !actions.analogs;
        self.declared.push(Context {
            name: name.into(),
            hides,
            actions,
        });
        Ok(())
    }

    fn find(&self, name: &str) -> Result<usize, SettingError> {
        let place = self
            .declared
            .iter()
            .position(|context| context.name == name);
        place.ok_or_else(|| SettingError::UnknownContext(name.into()))
    }

    /// Whether two buttons are rivals for a key: they share a context, or one is global.
    pub(crate) fn are_rivals(&self, a: usize, b: usize) -> bool {
        let mut sets = self
            .declared
            .iter()
            .map(|context| context.actions)
            .chain([self.bottom]);
        let global = self.global.buttons;
        a != b
            && (has(global, a)
                || has(global, b)
                || sets.any(|set| has(set.buttons, a) && has(set.buttons, b)))
    }

    /// Walks the stack from the top, and keeps what nothing above hides.
    fn resolve<A>(&mut self, buttons: &[Button<A>], analogs: &mut [Analog]) {
        let stacked = self.stack.iter().rev().map(|&place| &self.declared[place]);
        let layers = [(self.global, Hides::Nothing)]
            .into_iter()
            .chain(stacked.map(|context| (context.actions, context.hides)))
            .chain([(self.bottom, Hides::Nothing)]);

        self.rules.clear();
        let (mut visible_analogs, mut hiding_analogs) = (0, 0);
        for (actions, hides) in layers {
            let above = self.rules.len();
            for button in each_bit(actions.buttons).take_while(|&button| button < buttons.len()) {
                for &binding in &buttons[button].bindings {
                    let hides_it = |rule: &Rule| rule.hides && rule.binding.is_within(&binding);
                    if !self.rules[..above].iter().any(hides_it) {
                        self.rules.push(Rule {
                            binding,
                            button,
                            hides: hides != Hides::Nothing,
                        });
                    }
                }
            }
            for (index, analog) in analogs.iter().enumerate() {
                let hidden = each_bit(hiding_analogs).any(|i| analogs[i].source == analog.source);
                visible_analogs |= u64::from(has(actions.analogs, index) && !hidden) << index;
            }
            match hides {
                Hides::Nothing => {}
                Hides::SharedInputs => hiding_analogs |= actions.analogs,
                Hides::Everything => break,
            }
        }
        for (index, analog) in analogs.iter_mut().enumerate() {
            analog.visible = has(visible_analogs, index);
        }
    }
}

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
        let place = self.contexts.find(name)?;
        self.contexts.stack.retain(|&other| other != place);
        self.contexts.stack.push(place);
        self.apply_contexts();
        Ok(())
    }

    /// Takes the top context off the stack, and gives its name.
    pub fn pop_context(&mut self) -> Option<&str> {
        let place = self.contexts.stack.pop()?;
        self.apply_contexts();
        Some(&self.contexts.declared[place].name)
    }

    /// Takes a context off the stack wherever it is, if it is there.
    ///
    /// # Errors
    /// If no context has this name.
    pub fn remove_context(&mut self, name: &str) -> Result<(), SettingError> {
        let place = self.contexts.find(name)?;
        self.contexts.stack.retain(|&other| other != place);
        self.apply_contexts();
        Ok(())
    }

    /// The names of the contexts on the stack, from the bottom.
    pub fn contexts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.contexts
            .stack
            .iter()
            .map(|&place| self.contexts.declared[place].name.as_str())
    }

    fn apply_contexts(&mut self) {
        self.contexts.resolve(&self.buttons, &mut self.analogs);
        self.devices.recheck(&self.contexts.rules, self.joins_late);
        self.settle(Cause::Circumstance);
    }

    /// Puts changed bindings in force. Unlike after a menu, no key that is down takes anything up.
    pub(crate) fn apply_bindings(&mut self) {
        self.contexts.resolve(&self.buttons, &mut self.analogs);
        self.devices.recheck(&self.contexts.rules, 0);
        self.settle(Cause::Circumstance);
    }
}
