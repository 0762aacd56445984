//! The bindings file: TOML that players edit by hand.

mod decode;
mod disk;
mod format;
mod report;

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::path::Path;

pub(crate) use self::format::Entry;
pub use self::report::{FileError, FileErrorKind, Warning};

use self::format::Word;
use crate::map::{MAX_BINDINGS, binding_list};
use crate::spelling::{nearest, significant};
use crate::{Action, Binding, InputMap};

const VERSION: u64 = 1;
const MAX_BYTES: usize = 1 << 20;
/// Only so many unknown actions get a search for the nearest name, which keeps a huge file quick.
const MAX_SUGGESTIONS: usize = 100;
/// A name that is further than this from every action is not a misspelling.
const MAX_SLIPS: usize = 2;

/// # The bindings file
///
/// ```toml
/// version = 1
///
/// [bindings]
/// jump = ["Space", "PadSouth"]
/// crouch = []
/// ```
impl<A: Action> InputMap<A> {
    /// Loads a bindings file, as [`load_bindings_from`](Self::load_bindings_from) does.
    ///
    /// # Errors
    /// Also if the file cannot be read. At a game's first start, expect
    /// [`is_not_found`](FileError::is_not_found).
    pub fn load_bindings(&mut self, path: impl AsRef<Path>) -> Result<Vec<Warning>, FileError> {
        let path = path.as_ref();
        let loaded = disk::read(path)
            .map_err(FileError::io)
            .and_then(|bytes| self.load_bindings_from(bytes));
        loaded.map_err(|error| error.in_file(path, false))
    }

    /// Loads the text or the bytes of a bindings file. The actions that it leaves out get their
    /// defaults, less any binding that it gives to a conflicting action.
    ///
    /// ```
    /// let mut input = acron_input_map::InputMap::builder().edges("jump", &["space"]).build()?;
    ///
    /// let warnings = input.load_bindings_from("[bindings]\nJump = 'ctrl + j'")?;
    /// assert!(warnings.is_empty());
    /// assert_eq!(input.bindings("jump"), ["Control+KeyJ".parse()?]);
    ///
    /// let error = input.load_bindings_from("[bindings]\njump = 'Spcae'").unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 2: unknown key "Spcae" (the nearest name is "Space")"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is malformed, has an unknown key name, is of a newer version or is over 1 MiB. The
    /// bindings then stay as they were.
    pub fn load_bindings_from(
        &mut self,
        contents: impl AsRef<[u8]>,
    ) -> Result<Vec<Warning>, FileError> {
        let names: Vec<String> = self
            .actions()
            .map(|action| significant(action.name()).collect())
            .collect();
        let mut lists: Vec<_> = self
            .buttons
            .iter()
            .map(|button| button.defaults.clone())
            .collect();
        let (mut listed, mut foreign) = (BTreeSet::new(), Vec::new());
        for entry in format::parse(contents.as_ref())? {
            let identity = entry.identity();
            match names.iter().position(|name| *name == identity) {
                Some(button) => {
                    lists[button] = bindings_of(&entry)?;
                    listed.insert(button);
                }
                None => foreign.push(entry),
            }
        }

        // Nothing can fail from here on.
        for (button, list) in self.buttons.iter_mut().zip(lists) {
            button.bindings = list;
        }
        self.foreign_entries = foreign;
        let mut warnings = self.unknown_actions();
        for button in (0..self.buttons.len()).filter(|button| !listed.contains(button)) {
            self.yield_defaults(button, &mut warnings);
        }
        self.report_shared(&mut warnings);
        self.apply_bindings();
        Ok(warnings)
    }

    /// Saves [what differs from the defaults](Self::changed_bindings_toml), and makes the folder if
    /// need be. A crash leaves the old file or the new one, never a part.
    ///
    /// Entries for actions that this build lacks are kept, from the file that is replaced and from
    /// the one last loaded. Comments are not.
    ///
    /// # Errors
    /// If the file cannot be written, or is there already and would not load: a player's typo or a
    /// newer game's file is never overwritten.
    pub fn save_bindings(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        let save = || {
            let mut old = self.clone();
            old.load_bindings_from(disk::read_replaceable(path).map_err(FileError::io)?)?;
            let text = self.changes_with(old.foreign_entries.iter().chain(&self.foreign_entries));
            if text.len() > MAX_BYTES {
                return Err(FileError::new(FileErrorKind::TooLarge, None));
            }
            disk::replace(path, &text).map_err(FileError::io)
        };
        save().map_err(|error| error.in_file(path, true))
    }

    /// A bindings file with what differs from the defaults, and the loaded entries for actions that
    /// this build lacks. It is for storage other than a file, such as a browser's.
    pub fn changed_bindings_toml(&self) -> String {
        self.changes_with(self.foreign_entries.iter())
    }

    /// A bindings file with every binding in effect. It loads back to the same.
    pub fn all_bindings_toml(&self) -> String {
        self.toml_of(|_| true)
    }

    fn toml_of(&self, is_wanted: impl Fn(usize) -> bool) -> String {
        let mut text = format::header();
        for (_, button) in self
            .buttons
            .iter()
            .enumerate()
            .filter(|&(index, _)| is_wanted(index))
        {
            text += &format::line(
                button.action.name(),
                button.bindings.iter().map(Binding::to_string),
            );
        }
        text
    }

    fn changes_with<'a>(&self, foreign: impl Iterator<Item = &'a Entry>) -> String {
        let mut text = self.toml_of(|index| {
            let button = &self.buttons[index];
            // A default that the player shares with another action would be lost if left out.
            let is_shared = |&binding: &Binding| self.new_rivals(index, binding).next().is_some();
            button.bindings != button.defaults || button.bindings.iter().any(is_shared)
        });
        let mut written = BTreeSet::new();
        for entry in foreign.filter(|entry| written.insert(entry.identity())) {
            text += &format::line(&entry.action.text, entry.keys.iter().map(|key| &key.text));
        }
        text
    }

    /// The buttons that conflict with `button` over `binding`, and do not by default.
    fn new_rivals(&self, button: usize, binding: Binding) -> impl Iterator<Item = usize> {
        let by_default =
            move |b: usize| self.buttons[b].defaults.iter().any(|d| d.clashes(&binding));
        self.rivals(button, binding)
            .filter(move |&other| !(by_default(button) && by_default(other)))
    }

    fn name_of(&self, button: usize) -> String {
        self.buttons[button].action.name().into()
    }

    fn yield_defaults(&mut self, button: usize, warnings: &mut Vec<Warning>) {
        let mut kept = Vec::new();
        for &binding in &self.buttons[button].defaults {
            match self.new_rivals(button, binding).next() {
                Some(other) => {
                    let (action, taken_by) = (self.name_of(button), self.name_of(other));
                    warnings.push(Warning::DefaultTaken {
                        action,
                        binding,
                        taken_by,
                    });
                }
                None => kept.push(binding),
            }
        }
        self.buttons[button].bindings = kept;
    }

    fn report_shared(&self, warnings: &mut Vec<Warning>) {
        for button in 0..self.buttons.len() {
            for &binding in &self.buttons[button].bindings {
                for other in self
                    .new_rivals(button, binding)
                    .skip_while(|&other| other < button)
                {
                    let actions = [self.name_of(button), self.name_of(other)];
                    warnings.push(Warning::SharedBinding { binding, actions });
                }
            }
        }
    }

    fn unknown_actions(&self) -> Vec<Warning> {
        let suggest = |name: &str| {
            let (nearest, slips) =
                nearest(name, self.buttons.iter().map(|button| button.action.name()))?;
            (slips <= MAX_SLIPS).then(|| nearest.into())
        };
        let warn = |(count, entry): (usize, &Entry)| {
            let Word { text: name, line } = entry.action.clone();
            let nearest = if count < MAX_SUGGESTIONS {
                suggest(&name)
            } else {
                None
            };
            Warning::UnknownAction {
                line,
                name,
                nearest,
            }
        };
        self.foreign_entries.iter().enumerate().map(warn).collect()
    }
}

fn bindings_of(entry: &Entry) -> Result<Vec<Binding>, FileError> {
    let parse = |key: &Word| {
        key.text
            .parse()
            .map_err(|error| FileError::new(FileErrorKind::Key(error), Some(key.line)))
    };
    // One too many is enough to refuse a huge list.
    let keys = entry.keys.iter().take(MAX_BINDINGS + 1);
    let bindings: Vec<Binding> = keys.map(parse).collect::<Result<_, _>>()?;
    binding_list(entry.action.text.as_str(), bindings)
        .map_err(|error| FileError::malformed(entry.action.line, error.to_string()))
}
