//! Reading the bindings file.

use acron_input_map::{FileErrorKind, InputMap, Warning};
use proptest::prelude::*;

use crate::support::*;

const SAMPLE: &str = include_str!("../../fixtures/bindings_v1.toml");

fn loaded(contents: impl AsRef<[u8]>) -> String {
    let mut map = map();
    assert_eq!(map.load_bindings_from(contents).unwrap(), []);
    map.all_bindings_toml()
}

fn messages(warnings: Vec<Warning>) -> Vec<String> {
    warnings.iter().map(Warning::to_string).collect()
}

#[test]
fn a_version_1_file_loads_and_behaves() {
    let mut map = map();
    map.load_bindings_from(SAMPLE).unwrap();
    play(&mut map, "+j +LMB +ctrl +up +d");
    assert!(map.state().held_names().eq(["right", "forward", "jump"]));
    let expected = r#"version = 1

[bindings]
left = ["KeyA", "LeftStickLeft"]
right = ["KeyD", "LeftStickRight"]
back = ["KeyS", "LeftStickDown"]
forward = ["Control+ArrowUp"]
jump = ["KeyJ", "PadSouth"]
fire = []
"#;
    assert_eq!(map.all_bindings_toml(), expected);
}

#[test]
fn however_an_editor_saved_it_the_result_is_the_same() {
    let text = format!("# Größe\n{SAMPLE}");
    let windows = text.replace('\n', "\r\n");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let variants: [Vec<u8>; 7] = [
        windows.clone().into(),
        text.replace('\n', "\r").into(),
        format!("\u{FEFF}{windows}").into(),
        utf16(&format!("\u{FEFF}{windows}"), u16::to_le_bytes),
        utf16(&format!("\u{FEFF}{windows}"), u16::to_be_bytes),
        text.chars().map(|c| c as u8).collect(),
        text.to_uppercase().into(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(loaded(variant), loaded(SAMPLE), "variant {index}");
    }
}

#[test]
fn text_from_a_word_processor_or_a_forum_loads() {
    let pasted = "```toml\n[bindings]\njump\u{A0}= [“J”, ‘K’, „L“]\n```";
    assert_eq!(loaded(pasted), loaded("[bindings]\njump = ['j', 'k', 'l']"));
    let error = map()
        .load_bindings_from(pasted.replace('K', "Kk"))
        .unwrap_err();
    assert_eq!(error.line(), Some(3));

    let mut map = map();
    map.load_bindings_from("[bindings]\nemote = \"“hi”\"")
        .unwrap();
    assert!(map.changed_bindings_toml().contains("“hi”"));
}

#[test]
fn the_version_may_be_left_out_and_a_lone_string_is_a_list() {
    let clean = loaded("version = 1\n[bindings]\njump = [\"KeyJ\"]");
    for text in [
        "[bindings]\njump = 'j'",
        "version = '1'\nbindings.jump = ['j', 'J']",
        "version = 1.0\nbindings = { Jump = 'raw-j' }",
    ] {
        assert_eq!(loaded(text), clean);
    }
    assert_eq!(loaded(""), map().all_bindings_toml());
}

#[test]
fn action_names_match_whatever_the_case_spaces_or_underscores() {
    for name in ["MoveLeft", "move-left", "'Move Left'", "MOVE_LEFT"] {
        let mut map = InputMap::builder().held("move_left", &[]).build().unwrap();
        map.load_bindings_from(format!("[bindings]\n{name} = 'q'"))
            .unwrap();
        assert_eq!(bound(&map, "move_left"), "KeyQ");
    }
}

#[test]
fn a_bad_file_names_the_line_and_the_cause_and_changes_nothing() {
    let many = format!("[bindings]\njump = {:?}", ["j"; 33]);
    for (text, line, expected) in [
        (
            "[bindings]\nfire = 'f'\njump = [\n'j',\n'Spcae']",
            5,
            r#"unknown key "Spcae" (the nearest name is "Space")"#,
        ),
        (
            "\nversion = 2\n[keys]\njump = 5",
            2,
            "the file is version 2, and this game reads up to version 1",
        ),
        ("version = 0", 1, "the version must be the number 1"),
        ("version = true", 1, "the version must be the number 1"),
        (
            "jump = 'j'",
            1,
            r#""jump" must come after a line that says [bindings]"#,
        ),
        (
            "\n\n[binding]\njump = 'j'",
            3,
            "unknown section [binding] (write [bindings], or [player.2] for a second player)",
        ),
        (
            "bindings = 'j'",
            1,
            "bindings must be a section, headed [bindings]",
        ),
        (
            "[bindings]\njump = 1",
            2,
            r#""jump" needs key names in quotes, as in "1" or ["W", "Up"]"#,
        ),
        ("[bindings]\njump = Space\n", 2, "in `jump = Space`"),
        (
            "[bindings]\njump = 'Space\nfire = 'f'",
            2,
            "in `jump = 'Space`",
        ),
        (
            "[bindings]\njump = ''",
            2,
            "a key name is empty (for no key, write [])",
        ),
        (
            "[bindings]\njump = 'j'\nJump = 'k'",
            3,
            r#""Jump" is bound on line 2 already"#,
        ),
        (&many, 2, "over the limit of 32 bindings"),
    ] {
        let mut map = map();
        map.load_bindings_from(format!("{SAMPLE}fly = 'f'"))
            .unwrap();
        let before = map.changed_bindings_toml();
        let error = map.load_bindings_from(text).unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with(&format!("line {line}: ")) && message.ends_with(expected),
            "{message}"
        );
        assert_eq!((error.line(), error.is_not_found()), (Some(line), false));
        assert_eq!(map.changed_bindings_toml(), before);
    }
}

#[test]
fn a_file_over_one_mebibyte_is_refused() {
    let mut text = "#".repeat(1 << 20);
    assert!(map().load_bindings_from(&text).is_ok());
    text.push('#');
    let error = map().load_bindings_from(&text).unwrap_err();
    assert!(matches!(error.kind(), FileErrorKind::TooLarge));
    assert!(error.to_string().contains("1 MiB"));
}

#[test]
fn new_actions_get_their_defaults_unless_the_player_uses_the_key() {
    let old_game = || {
        InputMap::builder()
            .edges("jump", &["space"])
            .held("crouch", &["c"])
    };
    let mut old = old_game().build().unwrap();
    old.rebind("jump", 0, key("j")).unwrap();
    old.unbind("crouch", key("c"));

    let mut new = old_game()
        .edges("dash", &["q"])
        .edges("map", &["j"])
        .build()
        .unwrap();
    let warnings = new.load_bindings_from(old.changed_bindings_toml()).unwrap();
    assert_eq!(
        ["jump", "crouch", "dash", "map"].map(|a| bound(&new, a)),
        ["KeyJ", "", "KeyQ", ""]
    );
    assert_eq!(
        messages(warnings),
        [r#"conflict: "map" loses its default KeyJ, which is bound to "jump""#]
    );
}

#[test]
fn a_key_that_the_file_gives_to_two_actions_is_kept_and_reported() {
    let mut map = map();
    let warnings = map
        .load_bindings_from("[bindings]\nfire = 'j'\njump = 'j'")
        .unwrap();
    assert_eq!(
        messages(warnings),
        [r#"conflict: KeyJ is bound to both "jump" and "fire""#]
    );
    assert_eq!(map.conflicts().len(), 1);
}

#[test]
fn a_key_that_two_actions_share_by_default_is_no_news() {
    let mut map = game().edges("climb", &["space"]).build().unwrap();
    assert_eq!(
        map.load_bindings_from("[bindings]\njump = ['space', 'j']")
            .unwrap(),
        []
    );
    assert_eq!(bound(&map, "climb"), "Space");
}

#[test]
fn an_unknown_action_is_a_warning() {
    let warnings = map()
        .load_bindings_from("[bindings]\nteleport = 't'\njupmp2 = 'j'")
        .unwrap();
    let expected = [
        r#"line 2: this game has no action "teleport" to bind"#,
        r#"line 3: this game has no action "jupmp2" to bind (the nearest name is "jump")"#,
    ];
    assert_eq!(messages(warnings), expected);
}

#[test]
fn loading_starts_from_the_defaults_and_cancels_what_is_no_longer_bound() {
    let mut map = map();
    map.rebind("jump", 0, key("j")).unwrap();
    play(&mut map, "+j .");
    map.load_bindings_from("").unwrap();
    assert_eq!(stepped(&mut map, "jump"), "-cancelled");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_bindings_load_back_from_all_and_from_the_changes(
        changes in prop::collection::vec((0..6usize, 0..3usize, "(ctrl\\+)?(w|a|space|shift|lshift|LMB|-)"), 0..6)
    ) {
        let mut map = map();
        let mut other = map.clone();
        for (action, slot, binding) in changes {
            let action = map.actions().nth(action).unwrap();
            map.rebind(action, slot, key(&binding)).unwrap();
        }
        for text in [map.all_bindings_toml(), map.changed_bindings_toml()] {
            other.load_bindings_from(text).unwrap();
            prop_assert_eq!(other.all_bindings_toml(), map.all_bindings_toml());
        }
    }

    #[test]
    fn a_damaged_file_loads_or_gives_one_line_and_changes_nothing(
        damage in prop::collection::vec((0..SAMPLE.len(), any::<u8>()), 1..4),
        length in 0..2 * SAMPLE.len(),
    ) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes.truncate(length);
        let mut map = map();
        match map.load_bindings_from(bytes) {
            Ok(_) => prop_assert!(map.load_bindings_from(map.changed_bindings_toml()).is_ok()),
            Err(error) => {
                prop_assert_eq!(error.to_string().lines().count(), 1);
                prop_assert!(map.actions().all(|a| map.bindings(a) == map.default_bindings(a)));
            }
        }
    }
}
