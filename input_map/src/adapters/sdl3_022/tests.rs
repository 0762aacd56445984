use super::*;

#[test]
fn each_key_of_a_full_keyboard_has_a_code_of_its_own() {
    let mut codes = std::collections::BTreeSet::new();
    let (usual, modifiers) = (4..=Scancode::F24 as i32, 224..=231);
    for key in usual.chain(modifiers).filter_map(Scancode::from_i32) {
        let code = code(key).unwrap_or_else(|| panic!("{key:?} has no code"));
        assert!(codes.insert(code) || key == Scancode::NonUsHash, "{key:?}");
    }
    let keys = [
        Scancode::_1,
        Scancode::Return,
        Scancode::Grave,
        Scancode::Kp5,
        Scancode::RGui,
    ];
    let expected = [
        Code::Digit1,
        Code::Enter,
        Code::Backquote,
        Code::Numpad5,
        Code::MetaRight,
    ];
    assert_eq!(keys.map(code), expected.map(Some));
}
