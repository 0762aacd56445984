use super::contexts::Layer;
use super::table::Row;
use super::*;
use crate::{Code, Hides};

/// Buttons 0 and 1 are both on Space, and 1 is in a context that hides what it uses.
pub(crate) fn space_is_button_0() -> Bindings {
    let mut table = BindingTable::default();
    for name in ["jump", "horn"] {
        table.push(Row::new(name, [Code::Space.into()].into()).unwrap());
    }
    let mut contexts = Contexts::new(2, Layer::new(Hides::Nothing));
    let mut vehicle = Layer::new(Hides::SharedInputs);
    vehicle.buttons.set(1, true);
    contexts.declare("vehicle", vehicle).unwrap();
    Bindings::new(table, contexts)
}

#[test]
fn the_contexts_choose_the_rules_and_keep_a_shared_key_from_being_a_conflict() {
    let mut bindings = space_is_button_0();
    let pressed = |bindings: &Bindings| bindings.rules.pressed_by(Code::Space.into(), |_| false);
    assert!(pressed(&bindings).unwrap().iter().eq([0]));
    bindings.contexts.push("vehicle").unwrap();
    bindings.rebuild_rules();
    assert!(pressed(&bindings).unwrap().iter().eq([1]));
    assert_eq!(bindings.sharing(0, Code::Space.into()).next(), None);
}
