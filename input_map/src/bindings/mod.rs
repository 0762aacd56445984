//! What is bound. The `table` has every binding, and the `contexts` choose the `rules` in force.

pub(crate) mod contexts;
pub(crate) mod rules;
pub(crate) mod table;

use alloc::vec::Vec;

use self::contexts::Contexts;
use self::rules::Rules;
use self::table::BindingTable;
use crate::{Binding, Input, SettingError};

#[derive(Clone, Debug)]
pub(crate) struct Bindings {
    pub(crate) table: BindingTable,
    pub(crate) contexts: Contexts,
    pub(crate) rules: Rules,
    /// Each key of the sets that share this map's keyboard, with its set's number.
    pub(crate) owners: Vec<(Input, usize)>,
}

impl Bindings {
    pub(crate) fn new(mut table: BindingTable, contexts: Contexts) -> Self {
        for (button, row) in table.iter_mut().enumerate() {
            row.rivals = contexts.rivals_of(button);
        }
        let mut bindings = Self {
            table,
            contexts,
            rules: Rules::default(),
            owners: Vec::new(),
        };
        bindings.rebuild_rules();
        bindings
    }

    /// Follows a change of the table or the contexts.
    pub(crate) fn rebuild_rules(&mut self) {
        self.rules
            .rebuild(&self.table, self.contexts.active_layers());
    }

    /// The sets of keys that have `key`.
    pub(crate) fn owners_of(&self, key: Input) -> impl Iterator<Item = usize> {
        let owners = self.owners.iter().filter(move |(own, _)| own.overlaps(key));
        owners.map(|&(_, set)| set)
    }

    /// Whether two keys are in different sets, and so under different players' fingers.
    pub(crate) fn are_apart(&self, keys: [Input; 2]) -> bool {
        let is_shared = |set| self.owners_of(keys[1]).any(|other| other == set);
        keys.iter().all(|&key| self.owners_of(key).next().is_some())
            && !self.owners_of(keys[0]).any(is_shared)
    }

    /// The other buttons that `binding` fires where `button` works.
    pub(crate) fn sharing(&self, button: usize, binding: Binding) -> impl Iterator<Item = usize> {
        let others = self.contexts.working_beside(button).iter();
        others.filter(move |&other| self.table[other].slot_of(binding).is_some())
    }

    /// Each `[chord, plain]` of buttons beside `button` such that, while `binding` is held, the key of
    /// `plain` fires `chord` instead.
    pub(crate) fn diverting(
        &self,
        button: usize,
        binding: Binding,
    ) -> impl Iterator<Item = [usize; 2]> {
        let others = self.contexts.working_beside(button);
        others.iter().filter_map(move |chord| {
            let row = &self.table[chord];
            let mut completed = row.bindings.iter().chain(&row.foreign).filter(|theirs| {
                let is_given = |part| binding.inputs().any(|input| input.overlaps(part));
                let is_part = theirs.held().any(|part| part.overlaps(binding.trigger()));
                is_part && theirs.held().all(is_given)
            });
            let plain = completed.find_map(|theirs| {
                let mut plain = self.sharing(chord, theirs.trigger().into());
                plain.find(|&plain| others.contains(plain))
            })?;
            Some([chord, plain])
        })
    }

    /// Refuses to swap `binding` between `button` and `other` if that takes a global action's key, or
    /// gives a global action a key of a context.
    pub(crate) fn check_swap(
        &self,
        [button, other]: [usize; 2],
        binding: Binding,
    ) -> Result<(), SettingError> {
        let contexts = &self.contexts;
        let gives = contexts.is_global(button) && contexts.is_in_a_context(other);
        if contexts.is_global(other) || gives {
            return Err(SettingError::reserved(binding, &self.table[other].name));
        }
        Ok(())
    }

    /// Refuses a key that another set has, or that is everybody's where `button` works.
    pub(crate) fn check_not_foreign(
        &self,
        button: usize,
        key: Binding,
    ) -> Result<(), SettingError> {
        let is_alike = |other: &Binding| other.trigger().overlaps(key.trigger());
        let is_own = self
            .table
            .iter()
            .any(|row| row.bindings.iter().any(is_alike));
        let is_anothers = !is_own && self.owners_of(key.trigger()).next().is_some();
        let beside = self.contexts.working_beside(button);
        for (other, row) in self.table.iter().enumerate() {
            let is_beside = other == button || beside.contains(other);
            let keeps =
                |it: &Binding| (is_anothers && is_alike(it)) || (is_beside && it.clashes(&key));
            if row.foreign.iter().any(keeps) {
                return Err(SettingError::reserved(key, &row.name));
            }
        }
        Ok(())
    }

    /// A captured chord without the modifiers that are another map's keys, since another player held those.
    pub(crate) fn without_foreign_modifiers(&self, chord: Binding) -> Binding {
        let foreign = || self.table.iter().flat_map(|row| &row.foreign);
        let is_own = |&part: &Input| !foreign().any(|theirs| theirs.trigger().overlaps(part));
        let mut own = Binding::from(chord.trigger());
        chord.held().filter(is_own).for_each(|part| own.add(part));
        own
    }
}

#[cfg(test)]
pub(crate) mod tests;
