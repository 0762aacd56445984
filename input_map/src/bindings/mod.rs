//! From inputs to buttons. The `table` has every binding, the `contexts` choose the `rules` in
//! force, and `holds` remembers what each control pressed under them.

pub(crate) mod contexts;
pub(crate) mod rules;
pub(crate) mod table;
