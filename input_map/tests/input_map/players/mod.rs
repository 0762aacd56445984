//! Several players on one machine.

#[cfg(feature = "toml")]
mod file;
mod key_sets;
mod modifiers;
mod seats;

use acron_input_map::Controller::{Keyboard, Keys, Nothing, Pad, Touch, Unplugged};
use acron_input_map::{
    AutoRepeat, Code, Controller, Direction, Event, Hides, InputMap, MouseButton, OnConflict,
    PadAxis, PadButton, PadKind, SeatChange, TouchRegion,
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
    let own = players.get(1).unwrap().label(PadButton::Select);
    assert_eq!(players.prompt("pause"), Some(own));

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

fn menu_moves(players: &mut Players, repeat: &mut AutoRepeat, frames: usize) -> Vec<Direction> {
    let moves = |_| repeat.tick_four_way(&players.take_frame(), "move", 0.1);
    (0..frames).flat_map(moves).collect()
}

#[test]
fn the_latest_push_repeats_while_another_player_holds_another_way() {
    let (mut players, mut repeat) = (couch(), AutoRepeat::default());
    feed(&mut players, "0PadEast 1PadEast");
    players.handle(Event::PadMoved(0, PadAxis::LeftStickX, 1.0));
    assert_eq!(menu_moves(&mut players, &mut repeat, 1), [Direction::Right]);
    players.handle(Event::PadMoved(1, PadAxis::LeftStickY, -1.0));
    assert_eq!(
        menu_moves(&mut players, &mut repeat, 10),
        [Direction::Down; 7]
    );
}

#[test]
fn joining_with_a_stick_held_moves_no_menu_again() {
    let (mut players, mut repeat) = (couch(), AutoRepeat::default());
    players.handle(Event::PadMoved(0, PadAxis::LeftStickX, 1.0));
    assert_eq!(menu_moves(&mut players, &mut repeat, 1), [Direction::Right]);
    feed(&mut players, "0PadEast");
    assert_eq!(menu_moves(&mut players, &mut repeat, 2), []);
}

#[test]
fn a_new_players_frame_has_no_press_of_the_one_before() {
    let mut players = couch();
    feed(&mut players, "0PadEast 0PadSouth");
    _ = players.take_frame();
    feed(&mut players, "0PadSouth");
    players.leave(0);
    feed(&mut players, "1PadEast");
    assert!(!players.frame(0).unwrap().just_pressed("jump"));
    assert_eq!(players.take_frame().presses("jump"), 1);
    assert!(!players.frame(0).unwrap().just_pressed("jump"));
}

#[test]
fn a_player_with_a_gamepad_types_a_name_on_the_keyboard_and_seats_nobody() {
    let mut players = couch();
    feed(&mut players, "0PadEast");
    players.get_mut(0).unwrap().set_typing(true);
    feed(&mut players, "a enter");
    players.handle(Event::Text('a'));
    assert!(players.get_mut(0).unwrap().take_text().eq(['a']));
    assert_eq!(players.len(), 1);
}

#[test]
fn a_menus_prompt_follows_typing_to_the_keyboard() {
    let mut players = couch();
    feed(&mut players, "0PadEast");
    players.set_typing(true);
    feed(&mut players, "j");
    assert_eq!(players.prompt("confirm").unwrap(), "Enter");
}

#[test]
fn a_bot_works_no_menu() {
    let mut players = couch();
    players.join(Nothing);
    let bot = players.get_mut(0).unwrap();
    bot.tap("confirm");
    bot.set_axis2("move", [0.0, -1.0]);
    let frame = players.take_frame();
    assert_eq!(
        (frame.presses("confirm"), frame.axis2("move").y()),
        (0, 0.0)
    );
    assert!(players.frame(0).unwrap().just_pressed("confirm"));
}

#[test]
fn two_players_pushes_in_one_frame_move_a_cursor_twice() {
    let mut players = couch();
    feed(&mut players, "x 0PadEast s");
    players.handle(Event::PadMoved(0, PadAxis::LeftStickY, -1.0));
    let (mut repeat, frame) = (AutoRepeat::default(), players.take_frame());
    assert!(
        repeat
            .tick_four_way(&frame, "move", 0.01)
            .eq([Direction::Down; 2])
    );
}

#[test]
fn a_menu_reads_a_players_mouse_as_it_is_tuned_and_gets_no_notch_that_is_captured() {
    let mut players = Players::new(game().wheel("zoom").build().unwrap(), 2);
    feed(&mut players, "x");
    let slow = acron_input_map::Tuning::new()
        .with_sensitivity(0.5)
        .unwrap();
    players
        .get_mut(0)
        .unwrap()
        .set_tuning("look", slow)
        .unwrap();
    players.handle(Event::MouseMotion([8.0, 0.0]));
    assert_eq!(players.take_frame().motion("look").x(), 4.0);

    let players = Players::new(game().wheel("zoom").build().unwrap(), 2);
    let mut players = players.with_keys("set", &[("jump", "W")]).unwrap();
    feed(&mut players, "w");
    players.get_mut(0).unwrap().start_capture();
    players.handle(Event::WheelLines([0.0, 1.0]));
    assert_eq!(players.take_frame().motion("zoom").y(), 0.0);
    assert_eq!(
        players.get_mut(0).unwrap().take_captured(),
        Some(key("WheelUp"))
    );
}

#[test]
fn a_players_trigger_steers_the_menu_only_by_their_own_bindings() {
    let controls = InputMap::builder()
        .held("brake", &["LeftTrigger"])
        .held("gas", &["RightTrigger"])
        .axis("speed", ["brake", "gas"]);
    let mut players = Players::new(controls.build().unwrap(), 2);
    feed(&mut players, "0PadEast");
    players.get_mut(0).unwrap().set_bindings("gas", []).unwrap();
    players.handle(Event::PadMoved(0, PadAxis::RightTrigger, 0.6));
    assert_eq!(players.take_frame().axis("speed"), 0.0);
    players.leave(0);
    assert!(players.take_frame().axis("speed") > 0.0);
}

#[test]
fn a_key_that_is_captured_while_typing_types_nothing() {
    let mut players = couch();
    feed(&mut players, "x");
    players.set_typing(true);
    players.get_mut(0).unwrap().start_capture();
    feed(&mut players, "+j");
    players.handle(Event::Text('j'));
    assert_eq!(players.get_mut(0).unwrap().take_captured(), Some(key("j")));
    players.handle(Event::Text('k'));
    assert!(players.take_text().eq(['k']));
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
