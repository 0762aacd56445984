//! Players who share the keyboard.

use super::*;

#[test]
fn two_share_the_keyboard_and_the_other_keys_are_everybodys() {
    let mut players = shared_keyboard();
    players.set_joining(false);
    feed(&mut players, "w");
    players.set_joining(true);
    feed(&mut players, "esc space up a");
    assert_eq!(
        seated(&players),
        [Some(Keys("arrows")), Some(Keys("letters")), None]
    );
    assert!(!players.get(1).unwrap().state().is_buffered("jump"));
    assert_eq!(players.take_frame().presses("pause"), 1);

    feed(&mut players, "+w space up up");
    assert_eq!(each(&mut players, "jump"), ["++--", "+held"]);
    assert_eq!(players.take_frame().presses("jump"), 3);
    assert_eq!(players.get(0).unwrap().prompt("jump").unwrap(), "Up");
    assert_eq!(
        ["jump", "pause"].map(|it| players.prompt(it).unwrap()),
        ["Up", "Esc"]
    );
    assert_eq!(
        [Keyboard, Keys("arrows"), Keys("numpad")].map(|c| players.join(c)),
        [None; 3]
    );
}

#[test]
fn a_bad_set_of_keys_is_refused_by_name() {
    for (name, keys, expected) in [
        ("Arrows", ("jump", "J"), "Arrows"),
        ("menu", ("jump", "J"), "menu"),
        ("2", ("jump", "J"), "\"2\""),
        ("numpad", ("move", "J"), "move"),
        ("numpad", ("jump", "Spcae"), "Space"),
        ("numpad", ("jump", "F"), "KeyF is kept for \"fire\""),
    ] {
        let error = shared_keyboard()
            .with_keys(name, &[keys])
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_swap_sees_the_other_sets_of_keys_and_leaves_everybodys_keys_alone() {
    let mut players = shared_keyboard();
    feed(&mut players, "w");
    let mut swap = |action, name| players.rebind_on_device(0, action, key(name), OnConflict::Swap);
    assert_eq!(swap("jump", "Up").unwrap(), [(Keys("arrows"), "jump")]);
    assert_eq!(swap("fire", "Left").unwrap(), [(Keys("arrows"), "left")]);
    assert_eq!(swap("fire", "A").unwrap(), [(Keys("letters"), "left")]);
    assert_eq!(
        swap("fire", "Esc").unwrap_err().to_string(),
        "Escape is kept for \"pause\""
    );
    assert!(
        players
            .rebind_on_device(1, "jump", key("J"), OnConflict::Swap)
            .is_err()
    );

    feed(&mut players, "w");
    let keys = |(_, map)| {
        ["left", "jump", "fire"]
            .map(|action| bound(map, action))
            .join(" ")
    };
    assert!(
        players
            .iter()
            .map(keys)
            .eq(["ArrowLeft ArrowUp KeyA", "KeyF KeyW Enter"])
    );
}

#[test]
fn one_players_map_refuses_to_swap_with_another_player_or_everybody() {
    let mut players = shared_keyboard();
    feed(&mut players, "w up");
    let mut swap = |seat, name| {
        let map = players.get_mut(seat).unwrap();
        let swapped = map.rebind_on_device("fire", key(name), OnConflict::Swap);
        swapped.map_err(|error| error.to_string())
    };
    assert_eq!(
        swap(0, "Left").unwrap_err(),
        "ArrowLeft is kept for \"left\""
    );
    assert_eq!(swap(0, "Esc").unwrap_err(), "Escape is kept for \"pause\"");
    assert_eq!((swap(0, "J"), swap(1, "F")), (Ok(vec![]), Ok(vec![])));
    assert_eq!(swap(1, "J").unwrap_err(), "KeyJ is kept for \"fire\"");
}

#[test]
fn one_players_reset_undoes_their_swaps_and_leaves_no_key_with_two() {
    let keys = |players: &Players| {
        let keys = |(_, map)| ["left", "jump", "fire"].map(|it| bound(map, it)).join(" ");
        players.iter().map(keys).collect::<Vec<_>>()
    };
    for (swaps, other) in [
        (
            &[(0, "jump", "Up"), (0, "fire", "Left")],
            "ArrowLeft ArrowUp Enter",
        ),
        (&[(1, "fire", "W"), (1, "left", "J")], "KeyJ ArrowUp Enter"),
        (
            &[(0, "fire", "K"), (1, "jump", "F")],
            "ArrowLeft KeyK Enter",
        ),
    ] {
        let mut players = shared_keyboard();
        feed(&mut players, "w up");
        for &(seat, action, name) in swaps {
            let swapped = players.rebind_on_device(seat, action, key(name), OnConflict::Swap);
            swapped.unwrap();
        }
        players.reset_bindings(0);
        assert_eq!(keys(&players), ["KeyA KeyW KeyF", other]);
    }
}

#[test]
fn a_key_with_two_actions_moves_as_one_and_no_context_or_chord_lets_two_share_it() {
    let players = couch().with_keys("letters", &[("fire", "F")]).unwrap();
    let other = [
        ("jump", "J"),
        ("confirm", "J"),
        ("left", "Shift+K"),
        ("confirm", "O"),
    ];
    let mut players = players.with_keys("other", &other).unwrap();
    feed(&mut players, "f j");
    let keys = |players: &Players| ["jump", "confirm"].map(|it| bound(players.get(1).unwrap(), it));
    players
        .rebind_on_device(0, "fire", key("J"), OnConflict::Swap)
        .unwrap();
    assert_eq!(keys(&players), ["KeyF", "KeyF KeyO"]);
    players.reset_bindings(0);
    assert_eq!(keys(&players), ["KeyJ", "KeyJ KeyO"]);

    for name in ["K", "Shift+J"] {
        assert!(
            players
                .rebind_on_device(0, "fire", key(name), OnConflict::Swap)
                .is_err()
        );
    }
    for name in ["K", "O"] {
        let map = players.get_mut(0).unwrap();
        assert!(
            map.rebind_on_device("fire", key(name), OnConflict::Swap)
                .is_err()
        );
    }
}

#[test]
fn a_swap_leaves_no_other_player_without_a_key_or_with_everybodys() {
    let swap = |own: &[(&'static str, &str)], other: &[(&'static str, &str)], action, name| {
        let controls = InputMap::builder()
            .edges("jump", &[])
            .edges("ready", &[])
            .edges("confirm", &["Enter"])
            .context("menu", Hides::Everything, ["ready", "confirm"]);
        let players = Players::new(controls.build().unwrap(), 2).with_keys("own", own);
        let mut players = players.unwrap().with_keys("other", other).unwrap();
        players.join(Keys("own"));
        players.join(Keys("other"));
        let swapped = players.rebind_on_device(0, action, key(name), OnConflict::Swap);
        let keys = ["jump", "ready"].map(|it| bound(players.get(1).unwrap(), it));
        swapped.map_or_else(|error| error.to_string(), |_| keys.join(" "))
    };
    let both = |key| [("jump", key), ("ready", key)];
    assert_eq!(swap(&[("jump", "J")], &both("K"), "jump", "K"), "KeyJ KeyJ");
    let refused = [
        swap(&both("J"), &[("jump", "K")], "jump", "K"),
        swap(&[("jump", "Enter")], &[("ready", "K")], "jump", "K"),
        swap(&[("jump", "Enter")], &[], "ready", "Enter"),
    ];
    let keepers = [("KeyK", "jump"), ("KeyK", "ready"), ("Enter", "confirm")];
    assert_eq!(
        refused,
        keepers.map(|(key, it)| format!("{key} is kept for \"{it}\""))
    );
}

#[test]
fn a_set_of_keys_that_is_rebound_to_the_mouse_hears_it() {
    let mut players = shared_keyboard();
    feed(&mut players, "w up");
    players
        .rebind_on_device(1, "fire", MouseButton::Right, OnConflict::Swap)
        .unwrap();
    players.handle(Event::MouseDown(MouseButton::Right));
    assert_eq!(each(&mut players, "fire"), ["", "+held"]);
}

#[test]
fn the_key_that_closes_a_menu_fires_no_gun() {
    let mut players = shared_keyboard();
    feed(&mut players, "w up");
    players.push_context("menu").unwrap();
    feed(&mut players, "+Enter");
    assert_eq!(players.take_frame().presses("confirm"), 1);
    players.pop_context();
    assert_eq!(each(&mut players, "fire"), ["", ""]);
    feed(&mut players, "-Enter +Enter");
    assert_eq!(each(&mut players, "fire"), ["", "+held"]);
}

#[test]
fn contexts_and_chords_part_a_sets_keys_from_everybodys_as_in_one_map() {
    let controls = |jump: &[&str], horn: &[&str]| {
        let controls = InputMap::builder()
            .edges("jump", jump)
            .edges("horn", horn)
            .edges("next", &["Space"])
            .edges("zoom", &["Ctrl+Space", "H"])
            .context("dialogue", Hides::SharedInputs, ["next"])
            .context("car", Hides::SharedInputs, ["horn"]);
        controls.build().unwrap()
    };
    for context in [None, Some("dialogue"), Some("car")] {
        for script in ["Space", "+LCtrl Space", "h", "+LCtrl h"] {
            let mut one = controls(&["Space"], &["H"]);
            let players = Players::new(controls(&[], &[]), 1);
            let mut players = players
                .with_keys("set", &[("jump", "Space"), ("horn", "H")])
                .unwrap();
            players.join(Keys("set"));
            if let Some(name) = context {
                one.push_context(name).unwrap();
                players.push_context(name).unwrap();
            }
            play(&mut one, script);
            feed(&mut players, script);
            let presses = [one.take_frame(), players.take_frame()]
                .map(|frame| ["jump", "horn", "next", "zoom"].map(|action| frame.presses(action)));
            assert_eq!(presses[0], presses[1], "{script} in {context:?}");
        }
    }
}

#[test]
fn a_swap_with_another_set_goes_by_no_context_and_spares_its_global_keys() {
    let arrows = [("jump", "Up"), ("pause", "P")];
    let players = couch().with_keys("letters", &[("confirm", "E")]).unwrap();
    let mut players = players.with_keys("arrows", &arrows).unwrap();
    feed(&mut players, "e");
    let mut swap = |name| players.rebind_on_device(0, "confirm", key(name), OnConflict::Swap);
    assert_eq!(swap("Up").unwrap(), [(Keys("arrows"), "jump")]);
    assert_eq!(
        swap("P").unwrap_err().to_string(),
        "KeyP is kept for \"pause\""
    );
}

#[test]
fn keeping_one_of_everybodys_keys_is_a_conflict() {
    let mut players = shared_keyboard();
    feed(&mut players, "w");
    let kept = players.rebind_on_device(0, "jump", key("Esc"), OnConflict::Keep);
    assert_eq!(kept.unwrap(), [(Keyboard, "pause")]);
}

#[test]
fn the_mouse_stays_with_its_set_until_another_binds_a_button_and_any_set_can_capture_one() {
    let players = couch().with_keys("mouse", &[("fire", "LMB")]).unwrap();
    let mut players = players.with_keys("arrows", &[("fire", "Up")]).unwrap();
    players.join(Keys("mouse"));
    players.join(Keys("arrows"));
    let click = |players: &mut Players| {
        players.handle(Event::MouseDown(MouseButton::Left));
        players.handle(Event::MouseUp(MouseButton::Left));
    };
    let looks = |players: &mut Players| {
        players.handle(Event::MouseMotion([5.0, 0.0]));
        _ = players.take_frame();
        [0, 1].map(|seat| players.frame(seat).unwrap().motion("look").x())
    };
    players
        .get_mut(0)
        .unwrap()
        .rebind("fire", 0, Code::Space)
        .unwrap();
    click(&mut players);
    assert_eq!(looks(&mut players), [5.0, 0.0]);

    players.get_mut(1).unwrap().start_capture();
    click(&mut players);
    let second = players.get_mut(1).unwrap();
    let captured = second.take_captured().unwrap();
    second.rebind("fire", 0, captured).unwrap();
    assert_eq!(looks(&mut players), [0.0, 5.0]);
}

#[test]
fn one_press_ends_only_one_of_two_captures() {
    for first in ["j", "RightCtrl"] {
        let mut players = shared_keyboard();
        feed(&mut players, "w up");
        (0..2).for_each(|seat| players.get_mut(seat).unwrap().start_capture());
        let mut capture = |script| {
            feed(&mut players, script);
            [0, 1].map(|seat| players.get_mut(seat).unwrap().take_captured())
        };
        assert_eq!(capture(first), [Some(key(first)), None]);
        assert_eq!(capture("k"), [None, Some(key("k"))]);
    }
}

#[test]
fn one_flick_of_the_wheel_ends_one_capture_and_two_pads_end_two() {
    let mut players = shared_keyboard();
    feed(&mut players, "w up");
    (0..2).for_each(|seat| players.get_mut(seat).unwrap().start_capture());
    (0..3).for_each(|_| players.handle(Event::WheelLines([0.0, 1.0])));
    let captured = [0, 1].map(|seat| players.get_mut(seat).unwrap().take_captured());
    assert_eq!(captured, [Some(key("WheelUp")), None]);

    let mut players = couch();
    feed(&mut players, "0PadEast 1PadEast");
    (0..2).for_each(|seat| players.get_mut(seat).unwrap().start_capture());
    feed(&mut players, "0PadNorth 1PadNorth");
    let captured = [0, 1].map(|seat| players.get_mut(seat).unwrap().take_captured());
    assert_eq!(captured, [Some(key("PadNorth")); 2]);
}

#[test]
fn a_menus_prompt_names_a_key_while_the_keyboard_is_in_use() {
    let mut players = shared_keyboard();
    for (script, prompt) in [
        ("", "W"),
        ("up", "Up"),
        ("esc", "Up"),
        ("w esc", "W"),
        ("0PadEast", "Pad South"),
        ("esc", "Up"),
    ] {
        feed(&mut players, script);
        assert_eq!(players.prompt("jump").unwrap(), prompt, "after {script}");
    }
}
