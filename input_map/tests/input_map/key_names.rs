//! Every way to spell a key.

use acron_input_map::{Binding, Code, Input, MouseButton, PadButton, ParseError};
use proptest::prelude::*;

use crate::support::*;

/// The saved name, then other spellings.
const SPELLINGS: &[&[&str]] = &[
    &["KeyW", "w", "W", "raw-w", "key_w", " w "],
    &["Digit1", "1", "raw-1", "Key1"],
    &["Space", "space"],
    &["ArrowUp", "arrow_up", "Up", "raw-arrow_up"],
    &["PageUp", "page_up", "PgUp", "page-up"],
    &[
        "ShiftLeft",
        "lshift",
        "Left Shift",
        "Left-Shift",
        "Left\u{A0}Shift",
    ],
    &["Control", "control", "Ctrl"],
    &["Meta", "Cmd", "Super"],
    &["Escape", "Esc"],
    &["Enter", "Return"],
    &["Numpad5", "Num 5", "KP_5", "keypad5"],
    &["NumpadAdd", "Numpad +", "KpAdd"],
    &["NumpadSubtract", "Num -"],
    &["NumLock", "num_lock"],
    &["Minus", "-"],
    &["Equal", "+", "="],
    &["MouseLeft", "mouse1", "LMB"],
    &["MouseMiddle", "mouse2"],
    &["MouseRight", "mouse3"],
    &["MouseOther12", "mouse other 12"],
    &["WheelUp", "wheel_up"],
    &["PadSouth", "face_a", "Gamepad South"],
    &["DPadUp", "dpad_up", "D-Pad Up"],
    &["LeftShoulder", "lshoulder", "PadLeftShoulder"],
    &[
        "Control+KeyS",
        "Ctrl+S",
        "ctrl + s",
        "control-s",
        "S+Ctrl",
        "ctrl+ctrl+s",
        "control-raw-s",
    ],
    &[
        "Control+Shift+KeyA",
        "shift-control-a",
        "Shift+Ctrl+A",
        "shift-control+a",
    ],
    &["Control+Shift+Alt+Meta+KeyA", "meta-alt-shift-control-a"],
    &["Shift+ArrowLeft", "shift-left", "shift-arrow_left"],
    &["Control+Minus", "Ctrl+-", "control--"],
    &[
        "Control+Equal",
        "Ctrl++",
        "control-+",
        "Ctrl + +",
        "+ + Ctrl",
    ],
    &["Control+NumpadAdd", "Ctrl+Num +"],
    &["Control+Shift", "ctrl+shift"],
    &["ShiftLeft+KeyQ+KeyE", "q+e+lshift"],
    &["Control+WheelUp", "control-wheel_up", "WheelUp+Ctrl"],
];

#[test]
fn every_spelling_saves_as_one_name() {
    for spellings in SPELLINGS {
        for spelling in *spellings {
            assert_eq!(key(spelling).to_string(), spellings[0], "{spelling}");
        }
    }
}

#[test]
fn a_misspelt_key_gives_the_word_and_the_nearest_name() {
    for (text, word, nearest) in [
        ("Spcae", "Spcae", "Space"),
        ("Ctrl + escpe", "escpe", "Escape"),
        ("shift-PadSuoth", "PadSuoth", "PadSouth"),
        ("Shfit+A", "Shfit", "Shift"),
        ("Ctrl+", "Ctrl+", "Ctrl"),
        ("PadBackspace", "PadBackspace", "Backspace"),
        ("Key\nWW", "Key WW", "KeyW"),
    ] {
        let expected = format!("unknown key \"{word}\" (the nearest name is \"{nearest}\")");
        assert_eq!(text.parse::<Binding>().unwrap_err().to_string(), expected);
    }
    for unknown in ["MouseOuter1", "MouseOther65536", "_", "raw", "q-e"] {
        assert!(
            matches!(
                unknown.parse::<Binding>(),
                Err(ParseError::UnknownKey { .. })
            ),
            "{unknown}"
        );
    }
}

#[test]
fn a_punctuation_mark_is_never_the_nearest_name() {
    let Err(ParseError::UnknownKey { nearest, .. }) = "é".parse::<Input>() else {
        panic!("é is no key")
    };
    assert!(nearest.chars().all(char::is_alphanumeric), "{nearest}");
}

#[test]
fn a_huge_word_gives_a_short_message() {
    let error = "x"
        .repeat(100_000)
        .parse::<Binding>()
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with(&format!("unknown key \"{}...\"", "x".repeat(60))),
        "{error}"
    );
}

#[test]
fn an_impossible_chord_says_why() {
    for (text, expected) in [
        (" ", "a key name is empty"),
        ("a+b+c+d+e+f", "a chord has more than 5 keys"),
        (
            "WheelUp+A",
            "the wheel cannot be held, so it must end its chord",
        ),
    ] {
        assert_eq!(text.parse::<Binding>().unwrap_err().to_string(), expected);
    }
    assert_eq!(Binding::chord([]), Err(ParseError::Empty));
    assert_eq!(
        Binding::chord([Input::Shift; 6]),
        Err(ParseError::ChordTooLong)
    );
}

#[test]
fn a_binding_can_be_made_and_read_without_names() {
    let made: [Binding; 3] = [
        Code::KeyW.into(),
        MouseButton::Left.into(),
        PadButton::South.into(),
    ];
    assert_eq!(
        format!("{made:?}"),
        "[Binding(KeyW), Binding(MouseLeft), Binding(PadSouth)]"
    );
    assert!(
        key("a+ctrl")
            .inputs()
            .eq([Input::Control, Code::KeyA.into()])
    );
    assert_eq!(key("a+ctrl").trigger(), Code::KeyA.into());
}

#[test]
fn another_frameworks_key_is_known_by_its_debug_name() {
    assert_eq!(
        Input::from_key_debug(format_args!("LeftSuper")),
        Some(Code::MetaLeft.into())
    );
    assert_eq!(Input::from_key_debug(format_args!("World1")), None);
    assert_eq!(Input::from_key_debug([0; 40]), None);
    // Android's key, not the gamepad's button.
    assert_eq!(Input::from_key_debug(format_args!("Back")), None);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn case_spaces_and_underscores_never_matter(
        row in prop::sample::select(SPELLINGS),
        noise in prop::collection::vec((any::<bool>(), "[ _]?"), 30),
    ) {
        let noisy: String = row[0].chars().zip(noise).map(|(c, (upper, gap))| {
            format!("{gap}{}", if upper { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() })
        }).collect();
        prop_assert_eq!(noisy.parse(), Ok(key(row[0])));
    }

    #[test]
    fn any_text_is_an_error_or_a_binding_that_reads_back(
        text in "((ctrl|shift|lalt|a|1|up|lmb|wheel_up|é|\\PC)[-+ ]{0,2}){1,4}"
    ) {
        match text.parse::<Binding>() {
            Ok(binding) => prop_assert_eq!(binding.to_string().parse(), Ok(binding)),
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }
}
