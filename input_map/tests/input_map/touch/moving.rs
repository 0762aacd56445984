//! Fingers that move: on a stick, on a drag, and from button to button.

use super::*;

#[test]
fn a_stick_has_dead_zones_and_a_rim_and_says_where_to_draw_it() {
    let mut map = phone();
    assert_eq!(map.touch_stick("move"), None);
    map.handle(TouchDown(1, STICK));
    for ([x, y], tilt, thumb) in [
        ([15.0, 0.0], [0.0, 0.0], [115.0, 200.0]),
        ([-57.5, 0.0], [-0.5, 0.0], [42.5, 200.0]),
        ([0.0, 57.5], [0.0, -0.5], [100.0, 257.5]),
        ([300.0, -400.0], [0.6, 0.8], [160.0, 120.0]),
    ] {
        map.handle(push(x, y));
        assert_near(map.take_frame().axis2("move"), tilt);
        assert_near(step(&mut map).axis2("move"), tilt);
        let stick = map.touch_stick("move").unwrap();
        assert_eq!(stick.centre(), STICK);
        assert_near(stick.thumb(), thumb);
    }
    for other in ["left", "look"] {
        assert_eq!(map.touch_stick(other), None);
    }
    map.handle(TouchUp(1));
    assert_eq!(map.touch_stick("move"), None);
    let state = step(&mut map);
    assert_near(state.axis2("move"), [0.0, 0.0]);
    assert_eq!([seen(&state, "right"), seen(&state, "forward")], ["-", "-"]);
}

#[test]
fn a_trembling_thumb_presses_its_direction_once() {
    let mut map = phone();
    map.handle(TouchDown(1, STICK));
    for (x, expected) in [
        (49.0, ""),
        (50.0, "+held"),
        (41.0, "held"),
        (51.0, "held"),
        (39.0, "-"),
        (45.0, ""),
        (60.0, "+held"),
    ] {
        map.handle(push(x, 0.0));
        assert_eq!(stepped(&mut map, "right"), expected, "{x}");
    }
}

#[test]
fn a_stick_takes_one_finger_and_can_move_a_1d_axis() {
    let builder = InputMap::builder().held("l", &[]).held("r", &[]);
    let mut map = builder.axis("run", ["l", "r"]).build().unwrap();
    let stick = TouchRegion::stick("run", [0.0; 2]..[f32::INFINITY; 2], 100.0);
    map.set_touch_regions(&[stick]).unwrap();
    feed(&mut map, [TouchDown(1, STICK), push(-100.0, 0.0)]);
    feed(&mut map, [TouchDown(2, STICK), TouchMoved(2, DRAG)]);
    assert_eq!(step(&mut map).axis("run"), -1.0);
    feed(&mut map, [TouchUp(1), TouchMoved(2, JUMP)]);
    assert_eq!(step(&mut map).axis("run"), 0.0);
}

#[test]
fn a_drag_follows_its_tuning() {
    let mut map = phone();
    let tuning = Tuning::new().with_sensitivity(0.25).unwrap();
    map.set_tuning("look", tuning.with_inverted_y(true))
        .unwrap();
    feed(
        &mut map,
        [
            TouchDown(0, DRAG),
            TouchMoved(0, [410.0, 90.0]),
            TouchMoved(0, [406.0, 104.0]),
        ],
    );
    assert_near(map.take_frame().motion("look"), [3.0, -2.0]);
}

#[test]
fn a_finger_slides_between_the_buttons_that_slide() {
    let button = |action, x: f32| TouchRegion::button(action, [x, 0.0]..[x + 10.0, 10.0]);
    let sliding = [("left", 0.0), ("right", 10.0), ("right", 20.0)];
    let mut regions = Vec::from(sliding.map(|(action, x)| button(action, x).with_slide()));
    regions.push(button("jump", 30.0));
    let mut map = map();
    map.set_touch_regions(&regions).unwrap();
    for (event, expected) in [
        (TouchDown(0, [5.0, 5.0]), ["+held", "", ""]),
        (TouchMoved(0, [15.0, 5.0]), ["-", "+held", ""]),
        (TouchMoved(0, [25.0, 5.0]), ["", "held", ""]),
        (TouchMoved(0, [35.0, 5.0]), ["", "-", ""]),
        (TouchMoved(0, [5.0, 5.0]), ["+held", "", ""]),
        (TouchUp(0), ["-", "", ""]),
        (TouchDown(0, [35.0, 5.0]), ["", "", "+held"]),
        (TouchMoved(0, [5.0, 5.0]), ["", "", "held"]),
    ] {
        map.handle(event);
        map.set_touch_regions(&regions).unwrap();
        let state = step(&mut map);
        assert_eq!(
            ["left", "right", "jump"].map(|a| seen(&state, a)),
            expected,
            "{event:?}"
        );
    }
}

#[test]
fn a_resting_finger_slides_to_no_button_that_a_menu_shows_or_hides() {
    let mut map = phone();
    let regions = ["fire", "confirm"].map(|it| TouchRegion::button(it, [0.0; 2]..[9.0; 2]));
    map.set_touch_regions(&regions.map(TouchRegion::with_slide))
        .unwrap();
    map.push_context("menu").unwrap();
    map.handle(TouchDown(0, [5.0; 2]));
    map.pop_context();
    map.handle(TouchMoved(0, [6.0; 2]));
    assert_eq!(framed(&mut map, "fire"), "");

    feed(
        &mut map,
        [TouchMoved(0, [20.0; 2]), TouchMoved(0, [5.0; 2])],
    );
    assert_eq!(framed(&mut map, "fire"), "+held");
    map.push_context("menu").unwrap();
    map.handle(TouchMoved(0, [6.0; 2]));
    assert_eq!(framed(&mut map, "confirm"), "");
}

#[test]
fn a_finger_that_slid_under_a_menu_holds_afterwards_and_presses_nothing() {
    for (action, expected) in [("right", "held"), ("jump", "")] {
        let button = |action, x: f32| TouchRegion::button(action, [x, 0.0]..[x + 10.0, 10.0]);
        let regions = [button("left", 0.0), button(action, 10.0)].map(TouchRegion::with_slide);
        let mut map = phone();
        map.set_touch_regions(&regions).unwrap();
        map.handle(TouchDown(0, [5.0; 2]));
        map.push_context("menu").unwrap();
        map.handle(TouchMoved(0, [15.0, 5.0]));
        map.pop_context();
        map.handle(TouchMoved(0, [16.0, 5.0]));
        assert_eq!(framed(&mut map, action), expected);
    }
}

#[test]
fn the_edge_of_a_hidden_button_presses_nothing_in_a_menu() {
    let regions = [
        ("left", 0.0, 10.0),
        ("right", 10.0, 20.0),
        ("confirm", 0.0, 20.0),
    ]
    .map(|(it, from, to)| TouchRegion::button(it, [from, 0.0]..[to, 10.0]).with_slide());
    let mut map = phone();
    map.set_touch_regions(&regions).unwrap();
    map.handle(TouchDown(0, [15.0, 5.0]));
    map.push_context("menu").unwrap();
    map.handle(TouchMoved(0, [5.0; 2]));
    assert_eq!(framed(&mut map, "confirm"), "");
}

#[test]
fn a_button_that_is_a_drag_aims_while_it_fires() {
    let mut map = map();
    let fire = TouchRegion::button("fire", [0.0; 2]..[10.0; 2]);
    assert!(
        map.set_touch_regions(&[fire.clone().with_drag("move", 1.0)])
            .is_err()
    );
    map.set_touch_regions(&[fire.with_drag("look", 2.0)])
        .unwrap();
    feed(
        &mut map,
        [TouchDown(0, [5.0; 2]), TouchMoved(0, [50.0, 0.0])],
    );
    assert_near(map.state().motion("look"), [90.0, -10.0]);
    assert_eq!(stepped(&mut map, "fire"), "+held");
}
