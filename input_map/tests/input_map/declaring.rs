//! Action types, capacities and bad settings.

use acron_input_map::{
    Action, Builder, GestureWindows, Hides, InputMap, SettingError, Snapshot, Tuning, actions,
};

use crate::support::*;

actions! {
    #[derive(PartialOrd, Ord)]
    enum Act { Unused, MoveLeft, ToggleUI, HUDScale, Slot1Up, Leap = "jump" }
}

#[test]
fn variants_are_named_in_snake_case() {
    let all = [
        Act::MoveLeft,
        Act::ToggleUI,
        Act::HUDScale,
        Act::Slot1Up,
        Act::Leap,
    ];
    assert!(all.iter().map(Act::name).eq([
        "move_left",
        "toggle_ui",
        "hud_scale",
        "slot1_up",
        "jump"
    ]));
    for (identifier, name) in [
        ("Move_Left", "move_left"),
        ("A", "a"),
        ("AB", "ab"),
        ("aB", "a_b"),
    ] {
        assert_eq!(acron_input_map::__SnakeCase::new(identifier).as_str(), name);
    }
}

#[test]
fn actions_are_indexed_in_the_order_of_the_builder() {
    let builder = InputMap::builder()
        .edges(Act::Leap, &[])
        .value(Act::HUDScale);
    let mut map = builder.held(Act::MoveLeft, &[]).build().unwrap();
    map.press(Act::MoveLeft);
    assert_eq!(map.snapshot().to_bytes()[0], 0b10);
    assert!(map.state().names().eq(["jump", "hud_scale", "move_left"]));
    assert!(map.actions().eq([Act::Leap, Act::MoveLeft]));
    assert!(
        map.state()
            .press_counts()
            .eq([("jump", 0), ("move_left", 1)])
    );
}

#[test]
#[cfg(debug_assertions)]
fn a_debug_build_names_a_mistaken_action_and_the_nearest_one() {
    let button = r#""Jump" is not declared as a held or edges action (the nearest one is "jump")"#;
    let axis = r#""run" is a 1D axis, and not declared as a 2D axis (the nearest one is "move")"#;
    let any = r#""mvoe" is not declared as an action (the nearest one is "move")"#;
    type Mistake = fn(&mut Map);
    let mistakes: [(Mistake, &str); 12] = [
        (|map| _ = map.state().just_pressed("Jump"), button),
        (|map| _ = map.state_mut().consume("Jump"), button),
        (|map| _ = map.new_state().axis2("run"), axis),
        (|map| _ = map.take_frame().just_pressed("Jump"), button),
        (|map| _ = map.take_frame().axis2("run"), axis),
        (|map| map.press("Jump"), button),
        (|map| map.set_axis2("run", [1.0, 0.0]), axis),
        (|map| map.set_toggle("Jump", true), button),
        (|map| map.reset_bindings("Jump"), button),
        (|map| _ = map.bindings("mvoe"), any),
        (|map| _ = map.tuning("mvoe"), any),
        (|map| _ = map.touch_stick("mvoe"), any),
    ];
    for (mistake, expected) in mistakes {
        let builder = game().axis("run", ["left", "right"]);
        let panic = std::panic::catch_unwind(|| mistake(&mut builder.build().unwrap()));
        assert_eq!(*panic.unwrap_err().downcast::<String>().unwrap(), expected);
    }
}

#[test]
#[cfg(not(debug_assertions))]
fn in_a_release_build_an_undeclared_action_or_one_of_another_kind_is_idle() {
    let builder = InputMap::builder()
        .edges(Act::Leap, &[])
        .value(Act::HUDScale);
    let mut map = builder.build().unwrap();
    map.press(Act::Unused);
    map.press(Act::HUDScale);
    map.set_value(Act::Leap, 1.0);
    map.set_axis(Act::HUDScale, 1.0);
    assert_eq!(map.snapshot(), Snapshot::default());

    map.press(Act::Leap);
    map.set_value(Act::HUDScale, 1.0);
    let frame = map.take_frame();
    for action in [Act::Unused, Act::HUDScale] {
        assert!(!map.state().is_held(action) && !map.state_mut().consume(action));
        assert!(!frame.is_held(action) && !frame.just_pressed(action));
        assert_eq!((map.state().axis(action), frame.axis(action)), (0.0, 0.0));
        assert!(map.bindings(action).is_empty() && map.conflicts_with(action, key("w")).is_empty());
    }
}

#[test]
fn a_name_made_at_run_time_finds_its_action() {
    let mut map = map();
    map.press("jump");
    let (frame, name) = (map.take_frame(), String::from("jump"));
    assert!(map.state().is_held(name.as_str()) && frame.is_held(name.as_str()));
}

fn message(builder: Builder<&str>) -> String {
    builder.build().unwrap_err().to_string()
}

#[test]
fn a_map_holds_its_stated_capacity_and_refuses_more() {
    type Declare = for<'a> fn(Builder<&'a str>, &'a str) -> Builder<&'a str>;
    let names: Vec<String> = (0..70).map(|n| format!("a{n}")).collect();
    let cases: [(Declare, usize, &str); 5] = [
        (
            |b, name| b.held(name, &[]),
            Snapshot::MAX_BUTTONS,
            "64 held and edges actions",
        ),
        (
            |b, name| b.value(name),
            Snapshot::MAX_LEVELS,
            "8 levels in a snapshot",
        ),
        (|b, name| b.cursor(name), 4, "8 levels in a snapshot"),
        (
            |b, name| b.wheel(name),
            Snapshot::MAX_DISTANCES / 2,
            "4 distances in a snapshot",
        ),
        (
            |b, name| b.wheel(name).frame_only([name]),
            16,
            "16 axes, motions and values",
        ),
    ];
    for (declare, fits, limit) in cases {
        let full = names[..fits]
            .iter()
            .map(String::as_str)
            .fold(Builder::default(), declare);
        let mut map = full.clone().build().unwrap();
        if fits == 64 {
            map.tap(&names[63]);
            assert!(map.state().just_pressed(&names[63]));
        }
        let error = declare(full, "extra").build().unwrap_err();
        assert!(matches!(error, SettingError::Capacity { .. }));
        assert_eq!(
            error.to_string(),
            format!("action \"extra\" goes over the limit of {limit}")
        );
    }
}

#[test]
fn a_bad_declaration_names_its_cause() {
    let menu = || game().context("menu", Hides::Nothing, []);
    for (builder, expected) in [
        (
            game().held("use", &["Entr"]),
            r#"action "use": unknown key "Entr" (the nearest name is "Enter")"#,
        ),
        (game().value("Jump"), r#""Jump" is declared twice"#),
        (
            menu().context("menu", Hides::Nothing, []),
            r#""menu" is declared twice"#,
        ),
        (
            game().axis("x", ["left", "look"]),
            r#""look" is not declared as a held or edges action"#,
        ),
        (
            game().global(["quit"]),
            r#""quit" is not declared as an action"#,
        ),
        (
            game().frame_only(["jump"]),
            r#""jump" is not declared as an axis or a motion"#,
        ),
        (
            game().with_tuning("x", Tuning::new()),
            r#""x" is not declared as an axis or a motion"#,
        ),
    ] {
        assert_eq!(message(builder), expected);
    }
}

#[test]
fn a_bad_number_names_the_value_and_the_limit() {
    let error = Tuning::new().with_dead_zone(1.1).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the dead zone is 1.1, but must be at least 0 and below 1"
    );
    let error = GestureWindows::for_rate(0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the rate is 0, but must be finite and above 0"
    );
    assert!(Tuning::new().with_dead_zone(1.0).is_err());
    for bad in [f32::NAN, f32::INFINITY, -0.5] {
        assert!(Tuning::new().with_dead_zone(bad).is_err());
        assert!(Tuning::new().with_sensitivity(bad).is_err());
        assert!(map().set_pixels_per_line(bad).is_err());
    }
}

#[test]
fn maps_and_readers_can_live_in_an_ecs() {
    fn is_plain<T: Clone + Send + Sync + 'static>(value: T) -> T {
        value
    }
    let mut map = is_plain(map());
    assert_eq!(is_plain(map.take_frame()), map.take_frame());
    assert_eq!(&is_plain(map.new_state()), map.state());
}
