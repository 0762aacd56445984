//! Fingers on a stick, a drag and buttons.

mod moving;

use std::time::Duration;

use acron_input_map::Event::{self, TouchCancelled, TouchDown, TouchMoved, TouchUp};
use acron_input_map::{Device, Hides, InputMap, TouchRegion, Tuning};
use proptest::prelude::*;

use crate::support::{Map, assert_near, framed, game, map, play, seeded, seen, step, stepped};

const STICK: [f32; 2] = [100.0, 200.0];
const DRAG: [f32; 2] = [400.0, 100.0];
const JUMP: [f32; 2] = [550.0, 300.0];
const FIRE: [f32; 2] = [450.0, 300.0];

fn regions() -> Vec<TouchRegion<&'static str>> {
    vec![
        TouchRegion::stick("move", [0.0, 0.0]..[320.0, 360.0], 100.0),
        TouchRegion::drag("look", [320.0, 0.0]..[640.0, 360.0], 2.0),
        TouchRegion::button("jump", [500.0, 260.0]..[600.0, 360.0]),
        TouchRegion::button("fire", [400.0, 260.0]..[500.0, 360.0]),
        TouchRegion::button("confirm", [400.0, 260.0]..[500.0, 360.0]),
    ]
}

fn phone() -> Map {
    let mut map = game()
        .edges("confirm", &[])
        .context("menu", Hides::Everything, ["confirm"])
        .build()
        .unwrap();
    map.set_touch_regions(&regions()).unwrap();
    map
}

fn feed<const N: usize>(map: &mut Map, events: [Event; N]) {
    events.into_iter().for_each(|event| map.handle(event));
}

/// Finger 1 goes this far right and down from where it lands on the stick.
fn push(x: f32, y: f32) -> Event {
    TouchMoved(1, [STICK[0] + x, STICK[1] + y])
}

#[test]
fn taps_shorter_than_a_step_each_reach_one_step_and_one_frame() {
    let mut map = phone();
    feed(
        &mut map,
        [
            TouchDown(0, JUMP),
            TouchUp(0),
            TouchDown(0, JUMP),
            TouchUp(0),
        ],
    );
    for expected in ["++--", ""] {
        assert_eq!(framed(&mut map, "jump"), expected);
        assert_eq!(stepped(&mut map, "jump"), expected);
    }
}

#[test]
fn a_region_has_its_left_and_top_edges_and_not_the_others() {
    for (point, presses) in [
        ([500.0, 260.0], 1),
        ([599.9, 359.9], 1),
        ([499.9, 300.0], 0),
        ([550.0, 259.9], 0),
        ([600.0, 300.0], 0),
        ([550.0, 360.0], 0),
    ] {
        let mut map = phone();
        map.handle(TouchDown(0, point));
        assert_eq!(map.state().presses("jump"), presses, "{point:?}");
    }
}

#[test]
fn an_action_is_held_until_its_last_finger_or_key_is_up() {
    let mut map = phone();
    feed(
        &mut map,
        [TouchDown(0, JUMP), TouchDown(1, JUMP), TouchUp(0)],
    );
    play(&mut map, "space");
    assert_eq!(stepped(&mut map, "jump"), "+held");
    map.handle(TouchUp(1));
    assert_eq!(stepped(&mut map, "jump"), "-");
}

#[test]
fn each_finger_stays_with_the_region_where_it_landed() {
    let mut map = phone();
    feed(
        &mut map,
        [TouchDown(1, STICK), TouchDown(2, DRAG), TouchDown(3, FIRE)],
    );
    feed(&mut map, [TouchDown(4, [700.0, 0.0]), TouchMoved(4, JUMP)]);
    feed(
        &mut map,
        [push(400.0, 0.0), TouchMoved(2, JUMP), TouchMoved(3, STICK)],
    );
    let state = step(&mut map);
    assert!(state.held_names().eq(["right", "fire"]));
    assert_near(state.axis2("move"), [1.0, 0.0]);
    assert_near(state.motion("look"), [300.0, 400.0]);
    assert_near(step(&mut map).motion("look"), [0.0, 0.0]);
}

#[test]
fn whatever_takes_a_finger_away_cancels_it() {
    let ways: [fn(&mut Map); 5] = [
        |map| {
            feed(
                map,
                [TouchCancelled(0), TouchCancelled(1), TouchCancelled(2)],
            )
        },
        |map| feed(map, [Event::FocusLost, Event::FocusGained]),
        |map| map.set_touch_regions(&[]).unwrap(),
        |map| map.set_devices([Device::Mouse]),
        // The phone turns.
        |map| {
            let turned = [
                TouchRegion::stick("move", [0.0, 320.0]..[180.0, 640.0], 100.0),
                TouchRegion::drag("look", [0.0, 0.0]..[360.0, 320.0], 2.0),
                TouchRegion::button("fire", [260.0, 540.0]..[360.0, 640.0]),
            ];
            map.set_touch_regions(&turned).unwrap();
        },
    ];
    for take_away in ways {
        let mut map = phone();
        feed(
            &mut map,
            [
                TouchDown(0, FIRE),
                TouchDown(1, STICK),
                push(100.0, 0.0),
                TouchDown(2, DRAG),
            ],
        );
        map.end_step();
        take_away(&mut map);
        feed(&mut map, [push(0.0, 100.0), TouchMoved(2, JUMP)]);
        assert_eq!(framed(&mut map, "fire"), "+-cancelled");
        let state = step(&mut map);
        assert_eq!(
            ["fire", "right", "back"].map(|a| seen(&state, a)),
            ["-cancelled", "-cancelled", ""]
        );
        assert_near(state.axis2("move"), [0.0, 0.0]);
        assert_near(state.motion("look"), [0.0, 0.0]);
        map.handle(TouchUp(0));
        assert_eq!(stepped(&mut map, "fire"), "");
    }
}

#[test]
fn a_cancelled_finger_leaves_the_others_and_the_keys_alone() {
    let mut map = phone();
    play(&mut map, "+w");
    feed(
        &mut map,
        [TouchDown(0, FIRE), TouchDown(1, JUMP), TouchCancelled(0)],
    );
    assert!(map.state().held_names().eq(["forward", "jump"]));
}

#[test]
fn a_number_that_lands_again_has_lost_its_release() {
    let mut map = phone();
    feed(&mut map, [TouchDown(0, FIRE), TouchDown(0, JUMP)]);
    let state = step(&mut map);
    assert_eq!(
        ["fire", "jump"].map(|a| seen(&state, a)),
        ["+-cancelled", "+held"]
    );
}

#[test]
fn a_finger_is_ignored_if_it_lands_in_a_ui_or_for_another_player() {
    let blocks: [fn(&mut Map, bool); 2] = [Map::set_pointer_taken, |map, on| {
        map.set_devices([if on { Device::Mouse } else { Device::Touch }])
    }];
    for block in blocks {
        let mut map = phone();
        block(&mut map, true);
        map.handle(TouchDown(0, FIRE));
        block(&mut map, false);
        map.handle(TouchDown(1, JUMP));
        assert_eq!(
            ["fire", "jump"].map(|a| seen(map.state(), a)),
            ["", "+held"]
        );
    }
    assert_eq!(TouchUp(0).device(), Some(Device::Touch));
}

#[test]
fn a_ui_and_changes_to_other_regions_leave_a_finger_alone() {
    let mut map = phone();
    map.handle(TouchDown(0, FIRE));
    map.set_pointer_taken(true);
    map.set_touch_regions(&regions()[3..]).unwrap();
    assert_eq!(stepped(&mut map, "fire"), "+held");
    map.handle(TouchUp(0));
    assert_eq!(stepped(&mut map, "fire"), "-");
}

#[test]
fn a_menu_cancels_fingers_and_gives_back_held_actions_and_the_stick() {
    let mut map = phone();
    feed(
        &mut map,
        [
            TouchDown(0, FIRE),
            TouchDown(1, STICK),
            TouchDown(2, DRAG),
            TouchDown(3, JUMP),
        ],
    );
    assert_eq!(stepped(&mut map, "confirm"), "");
    map.push_context("menu").unwrap();
    feed(&mut map, [push(100.0, 0.0), TouchMoved(2, JUMP)]);
    let state = step(&mut map);
    assert_eq!(
        ["fire", "jump", "right"].map(|a| seen(&state, a)),
        ["-cancelled", "-cancelled", ""]
    );
    assert_near(state.axis2("move"), [0.0, 0.0]);
    map.pop_context();
    map.handle(TouchMoved(2, [JUMP[0] + 1.0, JUMP[1]]));
    let state = step(&mut map);
    assert_eq!(
        ["fire", "jump", "right"].map(|a| seen(&state, a)),
        ["held", "", "held"]
    );
    assert_near(state.axis2("move"), [1.0, 0.0]);
    assert_near(state.motion("look"), [2.0, 0.0]);
}

#[test]
fn the_tap_that_closes_a_menu_fires_no_gun() {
    let mut map = phone();
    map.push_context("menu").unwrap();
    feed(&mut map, [TouchDown(0, FIRE), TouchDown(1, STICK)]);
    assert_eq!(framed(&mut map, "confirm"), "+held");
    map.pop_context();
    assert_eq!(stepped(&mut map, "fire"), "");
    assert_eq!(map.touch_stick("move"), None);
}

#[test]
fn a_pause_keeps_taps_from_steps_and_not_from_frames() {
    let mut map = phone();
    map.pause();
    feed(
        &mut map,
        [TouchDown(0, JUMP), TouchUp(0), TouchDown(1, FIRE)],
    );
    assert_eq!(framed(&mut map, "jump"), "+-");
    map.resume();
    assert_eq!(["jump", "fire"].map(|a| seen(map.state(), a)), ["", "held"]);
}

#[test]
fn a_toggle_outlasts_its_finger_and_a_key_switches_it_off() {
    let mut map = phone();
    map.set_toggle("jump", true);
    feed(
        &mut map,
        [
            TouchDown(0, JUMP),
            TouchUp(0),
            TouchDown(0, DRAG),
            TouchCancelled(0),
        ],
    );
    assert_eq!(stepped(&mut map, "jump"), "+held");
    play(&mut map, "space");
    assert_eq!(stepped(&mut map, "jump"), "-");
}

#[test]
fn timed_touches_reach_the_steps_in_which_they_happened() {
    let (mut map, ms) = (phone(), Duration::from_millis);
    for (event, time) in [
        (TouchDown(1, STICK), 1),
        (TouchDown(0, JUMP), 12),
        (push(100.0, 0.0), 15),
        (TouchUp(0), 25),
        (TouchUp(1), 26),
    ] {
        map.handle_at(event, ms(time));
    }
    for (end, jump, x) in [(10, "", 0.0), (20, "+held", 1.0), (30, "-", 0.0)] {
        map.begin_step_at(ms(end), ms(30));
        let state = step(&mut map);
        assert_eq!((&*seen(&state, "jump"), state.axis2("move").x()), (jump, x));
    }
}

#[test]
fn the_seventeenth_finger_is_ignored() {
    for (others, presses) in [(15, 1), (16, 0)] {
        let mut map = phone();
        (0..others).for_each(|id| map.handle(TouchDown(id, DRAG)));
        map.handle(TouchDown(99, JUMP));
        assert_eq!(map.state().presses("jump"), presses);
    }
}

#[test]
fn positions_that_are_no_numbers_are_ignored_and_huge_ones_stay_on_the_rim() {
    let mut map = phone();
    feed(
        &mut map,
        [
            TouchDown(1, STICK),
            push(f32::MAX, 0.0),
            push(f32::NAN, 0.0),
        ],
    );
    feed(
        &mut map,
        [TouchDown(1, [f32::INFINITY; 2]), TouchDown(2, DRAG)],
    );
    feed(
        &mut map,
        [TouchMoved(2, [f32::NAN; 2]), TouchMoved(2, [401.0, 100.0])],
    );
    assert_near(map.state().axis2("move"), [1.0, 0.0]);
    assert_near(map.state().motion("look"), [2.0, 0.0]);
}

#[test]
fn a_bad_region_is_named_and_changes_nothing() {
    let area = || [0.0; 2]..[0.0; 2];
    let mut map = phone();
    for (region, message) in [
        (
            TouchRegion::button("move", area()),
            "\"move\" is not declared as a held or edges action",
        ),
        (
            TouchRegion::stick("look", area(), 1.0),
            "\"look\" is not declared as an axis",
        ),
        (
            TouchRegion::drag("move", area(), 1.0),
            "\"move\" is not declared as a motion",
        ),
        (
            TouchRegion::stick("move", area(), 0.0),
            "a touch stick's radius is 0, but must be finite and above 0",
        ),
        (
            TouchRegion::drag("look", area(), -1.0),
            "a drag's scale is -1, but must be finite and above 0",
        ),
        (
            TouchRegion::button("jump", [3.0, 0.0]..[2.0, 5.0]),
            "a touch region's width is -1, but must be at least 0",
        ),
        (
            TouchRegion::button("jump", [0.0; 2]..[1.0, f32::NAN]),
            "a touch region's height is NaN, but must be at least 0",
        ),
    ] {
        let error = map.set_touch_regions(&[region]).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
    map.handle(TouchDown(0, JUMP));
    assert_eq!(stepped(&mut map, "jump"), "+held");
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Each finger of one map is a key of its own in the other.
    #[test]
    fn fingers_on_buttons_give_the_snapshots_of_keys(
        script in prop::collection::vec((0..12u8, 0..4usize), 0..80),
    ) {
        let build = || {
            let builder = InputMap::builder().held("fire", &["1", "2"]).edges("jump", &["3", "4"]);
            builder.context("menu", Hides::Everything, []).build().unwrap()
        };
        let (mut touched, mut typed) = (build(), build());
        touched.set_touch_regions(&regions()[2..4]).unwrap();
        let mut down = [false; 4];
        for (what, finger) in script {
            let id = finger as u64;
            // A finger that lands under the menu is on no region, where a key would wait for it to close.
            if what < 5 && (down[finger] || typed.contexts().count() == 0) {
                down[finger] ^= true;
                let point = [FIRE, JUMP][finger / 2];
                touched.handle(if down[finger] { TouchDown(id, point) } else { TouchUp(id) });
                play(&mut typed, &format!("{}{}", if down[finger] { '+' } else { '-' }, id + 1));
            }
            for map in [&mut touched, &mut typed] {
                match (what, finger) {
                    (5 | 6, _) => map.end_step(),
                    (7, 0) => map.push_context("menu").unwrap(),
                    (7, _) => _ = map.pop_context(),
                    (8, 0) => map.pause(),
                    (8, _) => map.resume(),
                    (9, _) => map.set_toggle(["fire", "jump"][finger / 2], finger % 2 == 0),
                    (10, 0) => map.clear(),
                    (11, 0) => feed(map, [Event::FocusLost, Event::FocusGained]),
                    _ => {}
                }
            }
            prop_assert_eq!(touched.snapshot(), typed.snapshot());
        }
    }
}
