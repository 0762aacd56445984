//! Several players on one machine.

use acron_input_map::Controller::{Keyboard, Keys, Nothing, Pad, Touch, Unplugged};
use acron_input_map::{
    AutoRepeat, Code, Controller, Direction, Event, Hides, MouseButton, OnConflict, PadAxis,
    PadButton, PadKind, SeatChange, TouchRegion,
};

use crate::support::*;

type Players = acron_input_map::Players<&'static str>;

fn controls() -> Map {
    game()
        .edges("confirm", &["Enter", "PadSouth"])
        .edges("pause", &["Esc", "PadStart"])
        .context("menu", Hides::Everything, ["confirm"])
        .global(["pause"])
        .build()
        .unwrap()
}

fn couch() -> Players {
    Players::new(controls(), 3)
}

fn shared_keyboard() -> Players {
    let letters = couch().with_keys("letters", &[("left", "A"), ("jump", "W"), ("fire", "F")]);
    let arrows = [("left", "Left"), ("jump", "Up"), ("fire", "Enter")];
    letters.unwrap().with_keys("arrows", &arrows).unwrap()
}

/// Plays words such as `+w` (down), `-w` (up), `w` (both), and `2PadSouth` on gamepad 2.
fn feed(players: &mut Players, script: &str) {
    for word in script.split_whitespace() {
        let name = word.trim_start_matches(['+', '-']);
        let pad = name[..1].parse::<usize>().ok();
        let [down, up] = match key(&name[usize::from(pad.is_some())..]).trigger() {
            acron_input_map::Input::Key(code) => [Event::KeyDown(code), Event::KeyUp(code)],
            acron_input_map::Input::Pad(button) => {
                [Event::PadDown, Event::PadUp].map(|event| event(pad.unwrap(), button))
            }
            other => panic!("{other}"),
        };
        [(down, '-'), (up, '+')]
            .into_iter()
            .filter(|&(_, not)| !word.starts_with(not))
            .for_each(|(event, _)| players.handle(event));
    }
}

/// Ends a step, and gives what each player's saw of an action.
fn each(players: &mut Players, action: &'static str) -> Vec<String> {
    let seen = players
        .iter()
        .map(|(_, map)| seen(map.state(), action))
        .collect();
    players.end_step();
    seen
}

fn seated(players: &Players) -> Vec<Option<Controller>> {
    (0..3).map(|seat| players.controller(seat)).collect()
}

fn changes(players: &mut Players) -> Vec<SeatChange> {
    std::iter::from_fn(|| players.next_change()).collect()
}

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
fn a_menu_reads_everybody_once_and_by_their_own_bindings() {
    let mut players = couch();
    players.handle(Event::PadConnected(1, PadKind::PlayStation));
    players.handle(Event::PadMoved(1, PadAxis::LeftStickX, 1.0));
    feed(&mut players, "x 1PadEast");
    players.handle(Event::PadMoved(1, PadAxis::LeftStickX, 0.0));
    players.set_joining(false);
    players
        .rebind_on_device(1, "pause", PadButton::Select, OnConflict::Swap)
        .unwrap();
    _ = players.take_frame();

    feed(&mut players, "1PadStart");
    players.handle(Event::MouseMotion([3.0, 0.0]));
    let frame = players.take_frame();
    assert_eq!(
        (
            frame.presses("pause"),
            frame.motion("look").x(),
            frame.axis2("move").x()
        ),
        (0, 3.0, 0.0)
    );
    assert_eq!(players.menu().prompt("confirm").unwrap(), "Cross");

    feed(&mut players, "1PadSelect esc 2PadStart");
    players.handle(Event::PadMoved(1, PadAxis::LeftStickY, -1.0));
    let frame = players.take_frame();
    assert_eq!(
        (
            frame.presses("pause"),
            players.frame(1).unwrap().presses("pause")
        ),
        (3, 1)
    );
    let mut repeat = AutoRepeat::default();
    assert!(
        repeat
            .tick_four_way(&frame, "move", 0.01)
            .eq([Direction::Down])
    );
}

#[test]
fn a_captured_key_presses_nothing_for_anybody_and_joins_nobody() {
    for (joined, captured) in [("w up", "+up"), ("w", "+up"), ("w up", "+esc")] {
        let mut players = shared_keyboard();
        feed(&mut players, &format!("{joined} 0PadEast"));
        let (count, map) = (players.len(), players.get_mut(0).unwrap());
        map.start_capture();
        feed(&mut players, &format!("{captured} 0PadSouth"));
        assert_eq!(
            players.get_mut(0).unwrap().take_captured(),
            Some(key(&captured[1..]))
        );
        feed(&mut players, captured);
        let frame = players.take_frame();
        assert_eq!(
            [frame.presses("jump"), frame.presses("pause")],
            [1, 0],
            "only the pad's jump"
        );
        assert_eq!(
            (players.len(), each(&mut players, "jump").concat()),
            (count, "+-".into())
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
fn a_name_is_typed_whoever_has_the_keyboard_and_joins_nobody() {
    for (mut players, joined) in [
        (couch(), "0PadEast"),
        (couch(), "x"),
        (shared_keyboard(), "up"),
    ] {
        feed(&mut players, joined);
        players.set_typing(true);
        feed(&mut players, "w space");
        "w \u{8}é"
            .chars()
            .for_each(|typed| players.handle(Event::Text(typed)));
        let mut name = String::new();
        players.type_into(&mut name, 8);
        assert_eq!(
            (&*name, players.len(), players.take_frame().presses("jump")),
            ("wé", 1, 0)
        );
    }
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
fn each_seat_records_and_plays_its_own_tape() {
    let mut players = couch();
    feed(&mut players, "x 0PadEast");
    (0..2).for_each(|seat| players.get_mut(seat).unwrap().record());
    let live = ["space", "+0PadSouth", ""].map(|script| {
        feed(&mut players, script);
        each(&mut players, "jump")
    });
    let tapes = [0, 1].map(|seat| players.get_mut(seat).unwrap().take_tape());

    players.leave_all();
    for tape in tapes {
        let seat = players.join(Nothing).unwrap();
        players.get_mut(seat).unwrap().play(tape).unwrap();
    }
    assert_eq!([(); 3].map(|()| each(&mut players, "jump")), live);
}

#[cfg(feature = "fixed_loop")]
#[test]
fn a_loop_steps_and_pauses_every_seat() {
    struct Game {
        players: Players,
        jumps: [u32; 3],
    }
    let state = Game {
        players: couch(),
        jumps: [0; 3],
    };
    let mut game = acron_fixed_loop::GameLoop::new(state).with_input(|g| &mut g.players);
    game.register_fn(|g, _, _| {
        for (seat, input) in g.players.iter() {
            g.jumps[seat] += input.state().presses("jump");
        }
    });
    feed(&mut game.state_mut().players, "space space");
    game.advance(0.05);
    game.pause();
    feed(&mut game.state_mut().players, "space 0PadSouth 0PadSouth");
    game.resume();
    feed(&mut game.state_mut().players, "0PadSouth");
    game.advance(0.05);
    assert_eq!(game.state().jumps, [1, 1, 0]);
}

#[cfg(feature = "toml")]
mod file {
    use std::fs;

    use super::*;

    const SAMPLE: &str = include_str!("../fixtures/bindings_v1_players.toml");
    const ONE_PLAYER: &str = "version = 1\n\n[bindings]\njump = [\"KeyJ\", \"PadSouth\"]\n";

    fn jumps(players: &Players) -> Vec<String> {
        players.iter().map(|(_, map)| bound(map, "jump")).collect()
    }

    #[test]
    fn the_fixture_gives_each_seat_and_set_its_own_keys() {
        let mut players = shared_keyboard();
        assert_eq!(players.load_bindings_from(SAMPLE).unwrap(), []);
        feed(&mut players, "0PadEast 1PadEast rshift p");
        assert_eq!(
            jumps(&players),
            ["Space PadNorth", "Space PadWest", "ShiftRight"]
        );
        assert_eq!(players.take_frame().presses("pause"), 1);

        let mut other = shared_keyboard();
        other
            .load_bindings_from(players.all_bindings_toml())
            .unwrap();
        assert_eq!(other.all_bindings_toml(), players.all_bindings_toml());

        let warnings = controls().load_bindings_from(SAMPLE).unwrap();
        assert_eq!(
            warnings[0].to_string(),
            "line 6: this game has no player \"2\""
        );
    }

    #[test]
    fn one_players_file_is_the_first_seats_alone_and_stays_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bindings.toml");
        fs::write(&path, ONE_PLAYER).unwrap();
        let (mut loaded, mut later) = (controls(), couch());
        loaded.load_bindings(&path).unwrap();
        later.load_bindings(&path).unwrap();
        for mut players in [Players::new(loaded, 3), later] {
            feed(&mut players, "x 0PadEast");
            assert_eq!(jumps(&players), ["KeyJ PadSouth", "Space PadSouth"]);
            players.save_bindings(&path).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), ONE_PLAYER);
        }
    }

    #[test]
    fn each_change_is_saved_in_its_own_section_also_by_one_seats_map() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut players) = (folder.path().join("bindings.toml"), shared_keyboard());
        players.load_bindings(&path).unwrap_err();
        feed(&mut players, "w 0PadEast");
        players
            .rebind_on_device(0, "jump", key("Up"), OnConflict::Swap)
            .unwrap();
        players.save_bindings(&path).unwrap();
        let second = players.get_mut(1).unwrap();
        second.rebind("fire", 1, PadButton::West).unwrap();
        second.save_bindings(&path).unwrap();
        assert_eq!(second.load_bindings(&path).unwrap(), []);
        let expected = r#"version = 1

[bindings]

[player.letters]
jump = ["ArrowUp"]

[player.arrows]
jump = ["KeyW"]

[player.2]
fire = ["MouseLeft", "PadWest"]
"#;
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    }

    #[test]
    fn a_key_in_two_sets_is_a_warning_and_a_typo_changes_nobody() {
        let mut players = shared_keyboard();
        let warnings = players
            .load_bindings_from("[player.Arrows]\njump = 'F'")
            .unwrap();
        let expected = r#"conflict: KeyF is bound to both "jump of arrows" and "fire of letters""#;
        assert!(warnings.iter().map(ToString::to_string).eq([expected]));

        let before = players.all_bindings_toml();
        let error =
            players.load_bindings_from("[bindings]\njump = 'J'\n[player.3]\njump = 'Spcae'");
        assert_eq!(
            (error.unwrap_err().line(), players.all_bindings_toml()),
            (Some(4), before)
        );
    }
}
