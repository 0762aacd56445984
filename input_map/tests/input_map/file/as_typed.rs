//! Bindings files as people type and save them.

use acron_input_map::InputMap;

use crate::support::*;

fn menu() -> Map {
    InputMap::builder()
        .edges("ui.accept", &["Enter"])
        .edges("ui.tab.next", &["Tab"])
        .edges("größe", &["G"])
        .build()
        .unwrap()
}

fn refusal(text: &str) -> String {
    menu().load_bindings_from(text).unwrap_err().to_string()
}

#[test]
fn a_stray_byte_in_a_comment_garbles_no_name() {
    let mut map = menu();
    let bytes = [
        "[bindings]\n“größe” = ['J', “#”] # caf".as_bytes(),
        b"\xE9\n",
    ]
    .concat();
    assert_eq!(
        map.load_bindings_from(bytes).unwrap().len(),
        1,
        "# is ambiguous"
    );
    assert_eq!(bound(&map, "größe"), "KeyJ Digit3");
}

#[test]
fn another_encoding_outside_comments_is_refused_by_name() {
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| "# A\n[bindings]".encode_utf16().flat_map(unit).collect();
    let files: [(Vec<u8>, _); 6] = [
        (b"[bindings] # \x80\r\n'gr\xF6\xDFe' = 'J'".into(), 2),
        (b"[bindings]\nui.accept = \x93J\x94".into(), 2),
        (b"\xEF\xBB\xBF[bindings]\nui.accept =\xA0'J'".into(), 2),
        (b"[bindings]\n'#\xF6' = 'J'".into(), 2),
        (utf16(u16::to_le_bytes), 1),
        (utf16(u16::to_be_bytes), 1),
    ];
    for (bytes, line) in files {
        let error = menu().load_bindings_from(bytes).unwrap_err().to_string();
        assert_eq!(
            error,
            format!("line {line}: the text cannot be read (save the file as UTF-8)")
        );
    }
}

#[test]
fn invisible_characters_between_words_do_not_matter() {
    let mut map = map();
    let text = "\u{FEFF}\u{FEFF}\u{FEFF}[bindings]\n\u{FEFF}jump =\u{200B}'j'\n  ```";
    assert_eq!(map.load_bindings_from(text).unwrap(), []);
    assert_eq!(bound(&map, "jump"), "KeyJ");
}

#[test]
fn a_name_with_dots_needs_no_quotes() {
    for text in [
        "[bindings]\nui.accept = 'X'\nUI.tab.next = ['Y']",
        "[bindings.ui]\naccept = 'X'\ntab.next = 'Y'",
        "bindings.ui.accept = 'X'\nbindings.'ui.tab.next' = 'Y'",
    ] {
        let mut map = menu();
        assert_eq!(map.load_bindings_from(text).unwrap(), []);
        let bindings = ["ui.accept", "ui.tab.next"].map(|action| bound(&map, action));
        assert_eq!(bindings, ["KeyX", "KeyY"]);
    }
    assert_eq!(
        refusal("[bindings]\nui.a = 'A'\n'ui.accept' = 'X'\nui.accept = 'Y'"),
        r#"line 4: "ui.accept" is bound on line 3 already"#
    );
}

#[test]
fn a_table_in_braces_or_under_a_huge_name_is_no_action() {
    let dotted = |bytes| format!("[bindings]\n{}.b = 'X'", "a".repeat(bytes));
    assert!(menu().load_bindings_from(dotted(100)).is_ok());
    for text in [&dotted(101), "[bindings]\nui = { accept = 'X' }"] {
        assert!(refusal(text).contains("needs key names in quotes"));
    }
}

#[test]
fn a_name_that_needs_quotes_says_so() {
    for name in ["move left", "größe", "zoom/in"] {
        assert_eq!(
            refusal(&format!("[bindings]\n{name} = 'X'")),
            format!("line 2: put the name \"{name}\" in quotes, in `{name} = 'X'`")
        );
    }
    for line in ["'a b' = X", "a 'b' = 'X'", "ui.accept = X", "[a b] = 'X'"] {
        let message = refusal(&format!("[bindings]\n{line}"));
        assert!(!message.contains("put the name"), "{message}");
    }
}

#[test]
fn deep_nesting_is_refused_on_a_small_stack() {
    let too_deep = |text: String| {
        let thread = std::thread::Builder::new().stack_size(512 << 10);
        let message = thread.spawn(move || refusal(&text)).unwrap();
        message.join().unwrap().ends_with("than the limit of 16")
    };
    let dotted = |parts| vec!["a"; parts].join(".");
    let nested = |tables, key: &str| format!("{{{key} = ").repeat(tables) + &"}".repeat(tables);

    assert!(too_deep(format!("a = {}", nested(78, &dotted(79)))));
    assert!(too_deep(format!("“a” = {}", nested(78, &dotted(9)))));
    assert!(too_deep(format!("a = {}", "{a.a.a.a = ],\n".repeat(78))));
    assert!(too_deep(format!("[{}]", dotted(100_000))));
    assert!(too_deep(format!("a = {}", "[".repeat(100_000))));
    for (depth, is_refused) in [(16, false), (17, true)] {
        assert_eq!(too_deep(format!("{} = 1", dotted(depth + 1))), is_refused);
        assert_eq!(too_deep(format!("a = {}", nested(depth, "a"))), is_refused);
    }
}

#[test]
fn only_what_leads_to_one_value_counts_as_nesting() {
    let lines: Vec<_> = (0..20).map(|n| format!("a{n}.b = ['[.{{']")).collect();
    let comment = format!("# {}\n", "[.".repeat(20));
    for text in [
        format!("{comment}[bindings]\n{}", lines.join("\n")),
        format!("bindings = {{ {} }}", lines.join(", ")),
    ] {
        assert_eq!(menu().load_bindings_from(text).unwrap().len(), 20);
    }
}

#[test]
fn a_name_that_other_games_read_differently_is_a_warning() {
    let warnings = |keys: &str| {
        let text = format!("[bindings]\n\nui.accept = {keys}");
        let warnings = menu().load_bindings_from(text).unwrap();
        warnings.iter().map(|w| w.to_string()).collect::<Vec<_>>()
    };
    for (chord, name, here, elsewhere) in [
        ("mouse2", "mouse2", "MouseMiddle", "MouseRight"),
        ("Ctrl + MOUSE_3", "MOUSE_3", "MouseRight", "MouseMiddle"),
        ("shift-raw-num0", "raw-num0", "Numpad0", "Digit0"),
        ("Num1+A", "Num1", "Numpad1", "Digit1"),
        ("KP_STAR", "KP_STAR", "NumpadStar", "NumpadMultiply"),
        ("Back", "Back", "PadSelect", "Backspace"),
    ] {
        let expected = format!(
            "line 3: \"{name}\" is taken as {here}, but some games mean {elsewhere} \
             (write \"{here}\" or \"{elsewhere}\")"
        );
        assert_eq!(warnings(&format!("'{chord}'")), [expected]);
    }
    let plain = "['mouse1', 'RMB', 'MouseMiddle', 'Numpad1', 'KP1', '1', 'NumpadStar', 'NumLock']";
    assert_eq!(warnings(plain), [""; 0]);
}
