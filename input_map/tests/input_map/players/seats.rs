//! Taking a seat, and giving it up.

use super::*;

#[test]
fn a_press_takes_the_lowest_free_seat_and_each_device_plays_for_its_own() {
    let mut players = couch();
    feed(&mut players, "7PadEast x 2PadEast 5PadEast");
    assert_eq!(
        seated(&players),
        [Some(Pad(7)), Some(Keyboard), Some(Pad(2))]
    );
    feed(&mut players, "+2PadSouth space 5PadSouth");
    assert_eq!(each(&mut players, "jump"), ["", "+-", "+held"]);

    players.leave(1);
    players.leave(1);
    assert!(players.len() == 2 && players.get(1).is_none() && players.get(9).is_none());
    feed(&mut players, "5PadEast space");
    assert_eq!(seated(&players)[1], Some(Pad(5)));
    use SeatChange::{Joined, Left};
    assert_eq!(
        changes(&mut players),
        [Joined(0), Joined(1), Joined(2), Left(1), Joined(1)]
    );
}

#[test]
fn joining_presses_and_holds_nothing_also_if_the_key_repeats() {
    let mut players = couch();
    feed(&mut players, "+w +w +0PadSouth +0PadSouth");
    for pull in [0.9, 1.0] {
        players.handle(Event::PadMoved(1, PadAxis::RightTrigger, pull));
    }
    let frame = players.take_frame();
    for action in ["forward", "jump", "fire"] {
        assert!(!frame.is_active(action));
        assert_eq!(each(&mut players, action), [""; 3]);
    }
    feed(&mut players, "-w +w");
    assert_eq!(each(&mut players, "forward"), ["+held", "", ""]);
}

#[test]
fn only_a_real_press_joins() {
    let mut players = couch();
    for event in [
        Event::KeyAlreadyDown(Code::Tab),
        Event::KeyDown(Code::Tab),
        Event::KeyUp(Code::KeyA),
        Event::PadConnected(0, PadKind::Xbox),
        Event::PadMoved(0, PadAxis::LeftStickX, 1.0),
        Event::WheelLines([0.0, 1.0]),
        Event::MouseMotion([9.0, 9.0]),
        Event::TouchDown(0, [1.0, 1.0]),
        Event::FocusLost,
        Event::PadDown(0, PadButton::South),
        Event::FocusGained,
    ] {
        players.handle(event);
    }
    players
        .maps_mut()
        .for_each(|map| map.set_keyboard_taken(true));
    feed(&mut players, "x");
    assert!(players.is_empty());

    let button = [TouchRegion::button("jump", [0.0, 0.0]..[9.0, 9.0])];
    players
        .maps_mut()
        .for_each(|map| map.set_touch_regions(&button).unwrap());
    players.handle(Event::TouchDown(1, [1.0, 1.0]));
    players.handle(Event::MouseDown(MouseButton::Left));
    assert_eq!(seated(&players), [Some(Touch), Some(Keyboard), None]);
    assert_eq!(each(&mut players, "jump"), ["", ""]);
    players.handle(Event::TouchUp(1));
    players.handle(Event::TouchDown(2, [1.0, 1.0]));
    assert_eq!(each(&mut players, "jump"), ["+held", ""]);
}

#[test]
fn the_titles_enter_works_the_title_and_joins_nobody() {
    for mut players in [couch(), shared_keyboard()] {
        players.set_joining(false);
        players.push_context("menu").unwrap();
        feed(&mut players, "+enter");
        assert_eq!(players.take_frame().presses("confirm"), 1);
        players.set_joining(true);
        feed(&mut players, "+enter -enter");
        assert!(players.is_empty());

        feed(&mut players, "enter");
        assert_eq!(
            (players.len(), players.take_frame().presses("confirm")),
            (1, 0)
        );
        feed(&mut players, "enter");
        assert_eq!(
            (players.len(), players.take_frame().presses("confirm")),
            (1, 1)
        );
        assert_eq!(players.pop_context(), Some("menu"));
        assert_eq!(players.get(0).unwrap().contexts().count(), 0);
    }
}

#[test]
fn an_unplugged_pad_keeps_its_seat_for_the_next_free_pad() {
    for is_joining in [true, false] {
        let mut players = couch();
        feed(&mut players, "0PadEast 1PadEast +1RT");
        each(&mut players, "fire");
        players.set_joining(is_joining);
        players.leave(0);
        changes(&mut players);
        players.handle(Event::PadDisconnected(1));
        assert_eq!(
            (players.len(), players.unplugged(), players.controller(1)),
            (1, Some(1), Some(Unplugged))
        );
        assert_eq!(each(&mut players, "fire"), ["-cancelled"]);

        feed(&mut players, "+4PadSouth");
        assert_eq!(
            (seated(&players), players.unplugged()),
            (vec![None, Some(Pad(4)), None], None)
        );
        assert_eq!(each(&mut players, "jump"), [""]);
        assert_eq!(
            changes(&mut players),
            [SeatChange::Unplugged(1), SeatChange::Returned(1)]
        );
    }
}

#[test]
fn a_player_who_leaves_during_a_capture_gives_the_keyboard_back() {
    let mut players = shared_keyboard();
    feed(&mut players, "w");
    players.get_mut(0).unwrap().start_capture();
    players.leave(0);
    feed(&mut players, "up");
    assert_eq!(players.controller(0), Some(Keys("arrows")));
}

#[test]
fn the_enter_that_ends_a_name_works_the_menu_and_joins_nobody() {
    let mut players = couch();
    feed(&mut players, "0PadEast");
    players.push_context("menu").unwrap();
    players.set_typing(true);
    feed(&mut players, "Enter");
    assert!(players.take_frame().just_pressed("confirm"));
    assert_eq!(players.len(), 1);
}

#[test]
fn a_player_who_joins_has_no_toggle_on() {
    for (mut players, key) in [
        (couch(), "a"),
        (shared_keyboard(), "a"),
        (couch(), "0PadEast"),
    ] {
        for map in players.maps_mut() {
            map.set_toggle("left", true);
            map.rebind("left", 9, PadButton::East).unwrap();
        }
        // Once on a free device, and once by the player before.
        players.set_joining(false);
        for _ in 0..2 {
            feed(&mut players, key);
            assert!(players.take_frame().is_held("left"));
            players.leave_all();
            players.set_joining(true);
            feed(&mut players, key);
            assert!(!players.take_frame().is_held("left"));
            assert_eq!(each(&mut players, "left"), [""]);
        }
    }
}

#[test]
fn changes_that_nobody_reads_do_not_pile_up() {
    let mut players = couch();
    for _ in 0..1000 {
        players.leave_all();
        players.join(Nothing);
    }
    let kept = changes(&mut players);
    assert_eq!((kept.len(), kept[255]), (256, SeatChange::Joined(0)));
}

#[test]
fn the_press_that_starts_the_game_fires_no_gun_when_the_game_then_seats_its_device() {
    for (controller, word) in [(Keyboard, "+Enter"), (Pad(0), "+0PadSouth")] {
        let mut map = controls();
        map.set_bindings("fire", [key("Enter"), key("PadSouth")])
            .unwrap();
        let mut players = Players::new(map, 2);
        players.set_joining(false);
        players.push_context("menu").unwrap();
        feed(&mut players, word);
        assert!(players.take_frame().just_pressed("confirm"));
        players.join(controller);
        players.pop_context();
        assert_eq!(each(&mut players, "fire"), [""]);
    }
}

#[test]
fn alt_tab_and_the_click_that_ends_a_name_join_nobody() {
    let mut players = couch();
    feed(&mut players, "+LAlt Tab -LAlt");
    players.set_typing(true);
    players.handle(Event::MouseDown(MouseButton::Left));
    assert!(players.is_empty());
    players.set_typing(false);
    feed(&mut players, "Tab");
    assert_eq!(players.len(), 1);
}

#[test]
fn pads_that_come_back_in_another_order_get_their_own_seats() {
    let mut players = couch();
    feed(&mut players, "0PadEast 1PadEast");
    [0, 1]
        .into_iter()
        .for_each(|pad| players.handle(Event::PadDisconnected(pad)));
    feed(&mut players, "1PadEast 0PadEast");
    assert_eq!(seated(&players), [Some(Pad(0)), Some(Pad(1)), None]);
}

#[test]
fn a_player_whose_pad_is_unplugged_is_prompted_for_no_key() {
    let mut players = couch();
    feed(&mut players, "0PadEast");
    players.handle(Event::PadDisconnected(0));
    assert_eq!(players.get(0).unwrap().prompt("jump").unwrap(), "Pad South");
}

#[test]
fn the_next_player_gets_nothing_that_the_one_before_had_going() {
    let controls = game().value("yaw").context("bag", Hides::Everything, []);
    let whole = Players::new(controls.build().unwrap(), 1);
    let keys = [("jump", "Space"), ("fire", "F")];
    for mut players in [whole.clone(), whole.with_keys("set", &keys).unwrap()] {
        feed(&mut players, "space");
        let map = players.get_mut(0).unwrap();
        map.set_bindings("fire", [key("F")]).unwrap();
        map.set_toggle("fire", true);
        feed(&mut players, "f");
        let map = players.get_mut(0).unwrap();
        map.push_context("bag").unwrap();
        map.set_typing(true);
        map.set_value("yaw", 2.0);
        map.record();
        players.leave(0);
        players.end_step();
        assert!(!players.take_frame().is_held("fire"));

        feed(&mut players, "space space");
        let map = players.get_mut(0).unwrap();
        assert_eq!(
            (map.state().value("yaw"), map.take_tape().steps()),
            (0.0, 0)
        );
        assert_eq!(each(&mut players, "jump"), ["+-"]);
    }
}

#[test]
fn a_player_who_joins_leaves_another_devices_toggle_on() {
    let mut players = couch();
    players
        .maps_mut()
        .for_each(|map| map.set_toggle("left", true));
    players.set_joining(false);
    feed(&mut players, "a");
    players.join(Pad(0));
    assert!(players.take_frame().is_held("left"));
}

#[test]
fn a_new_player_gets_no_tape_or_text_from_before() {
    let mut players = couch();
    players.join(Pad(0));
    players.get_mut(0).unwrap().record();
    players.end_step();
    players.set_typing(true);
    players.handle(Event::Text('b'));
    players.leave(0);
    for controller in [Keyboard, Pad(1)] {
        let seat = players.join(controller).unwrap();
        let map = players.get_mut(seat).unwrap();
        assert_eq!((map.take_tape().steps(), map.take_text().count()), (0, 0));
    }
}
