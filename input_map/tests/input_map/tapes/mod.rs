//! Recording a map's steps, and playing them again.

mod format;

use acron_fixed_loop::{GameLoop, Rate, Stepper};
use acron_input_map::{GestureWindows, Hides, InputMap, Tape, actions};
use proptest::prelude::*;

use crate::support::*;

/// Records a script of [`play`], in which each `.` ends a step.
fn tape_of(script: &str) -> Tape {
    let mut map = map();
    map.record();
    play(&mut map, script);
    Tape::from_bytes(&map.take_tape().to_bytes()).unwrap()
}

fn played(map: &mut Map, tape: &Tape) -> Vec<State> {
    map.play(tape.clone()).unwrap();
    std::iter::from_fn(|| map.is_playing().then(|| step(map))).collect()
}

fn steps(map: &mut Map, count: usize, action: &'static str) -> Vec<String> {
    (0..count).map(|_| stepped(map, action)).collect()
}

fn every_kind() -> Map {
    let more = game().axis("run", ["left", "right"]).cursor("aim");
    let more = more.value("yaw").wheel("zoom").frame_only(["zoom"]);
    more.context("menu", Hides::Everything, []).build().unwrap()
}

#[test]
fn frames_see_the_devices_while_a_tape_plays_and_steps_do_not() {
    let mut map = map();
    map.play(tape_of("LMB . . .")).unwrap();
    play(&mut map, "space");
    assert_eq!(framed(&mut map, "jump"), "+-");
    assert_eq!(framed(&mut map, "fire"), "");
    assert_eq!(seen(map.state(), "fire"), "+-");
    assert_eq!(steps(&mut map, 4, "jump"), [""; 4]);
}

#[test]
fn at_its_end_what_a_tape_held_is_cancelled_and_the_devices_take_over() {
    let mut map = game()
        .with_gesture_windows(GestureWindows::new().with_tap(1))
        .build()
        .unwrap();
    map.play(tape_of("+LMB +w . space .")).unwrap();
    play(&mut map, "+w +d .");
    assert_eq!(map.state().gesture_windows().tap(), 12);
    map.begin_step();
    assert!(map.is_playing());
    map.end_step();
    assert!(!map.is_playing() && !map.state().is_buffered("jump"));
    assert_eq!(map.state().gesture_windows().tap(), 1);

    let read = |map: &mut Map| {
        let state = step(map);
        ["fire", "forward", "right"].map(|action| seen(&state, action))
    };
    assert_eq!(read(&mut map), ["-cancelled", "-cancelled", "held"]);
    play(&mut map, "LMB");
    assert_eq!(read(&mut map), ["+-", "held", "held"]);
}

#[test]
fn after_a_tape_a_toggle_takes_one_press_and_a_charge_from_before_fires_no_shot() {
    for (before, during, is_stopped) in [("space .", "", true), ("", "space", false)] {
        let mut map = map();
        map.set_toggle("jump", true);
        play(&mut map, before);
        map.play(tape_of(". .")).unwrap();
        play(&mut map, &format!("{during} +LMB ."));
        if is_stopped {
            map.stop_playing();
        }
        play(&mut map, ". . space -LMB");
        let read = ["jump", "fire"].map(|action| seen(map.state(), action));
        assert_eq!(read, ["+held", "-cancelled"]);
    }
}

#[test]
fn a_step_that_runs_at_another_rate_than_it_was_recorded_at_is_named() {
    let run = |map: &mut Map, rates: [(u32, u32); 3]| {
        for rate in rates {
            map.set_step_rate(rate);
            map.end_step();
        }
        map.first_desync()
    };
    let mut map = map();
    map.record();
    run(&mut map, [(120, 1), (120, 1), (30, 1)]);
    let tape = map.take_tape();
    let plays = [[(60, 1); 3], [(120, 1); 3], [(120, 1), (240, 2), (30, 1)]].map(|rates| {
        map.play(tape.clone()).unwrap();
        run(&mut map, rates)
    });
    assert_eq!(plays, [Some(1), Some(3), None]);
}

#[test]
fn the_key_that_stops_a_tape_presses_nothing_in_a_step() {
    for in_a_step in [false, true] {
        let mut map = map();
        map.play(tape_of("+LMB . . . .")).unwrap();
        play(&mut map, ". +space");
        if in_a_step {
            map.begin_step();
        }
        map.stop_playing();
        assert!(!map.is_playing());
        if in_a_step {
            assert_eq!(stepped(&mut map, "fire"), "held");
        }
        assert_eq!(seen(map.state(), "jump"), "");
        assert_eq!(steps(&mut map, 2, "fire"), ["-cancelled", ""]);
    }
}

#[test]
fn a_tape_that_is_started_in_a_step_begins_with_the_next() {
    let mut map = map();
    map.tap("fire");
    map.begin_step();
    map.record();
    map.check(1);
    play(&mut map, "space . .");
    let tape = map.take_tape();
    assert_eq!(tape.steps(), 1);

    map.begin_step();
    map.play(tape).unwrap();
    map.check(2);
    assert_eq!(steps(&mut map, 3, "jump"), ["", "+-", ""]);
    assert_eq!(map.first_desync(), None);
}

/// A recording that begins in a step, and what that step and the later ones saw.
fn begun_in_a_step() -> (Tape, Vec<State>) {
    let mut map = map();
    map.set_step_rate((120, 1));
    play(&mut map, "+LMB . space . space +d");
    map.begin_step();
    map.record();
    let mut live = vec![step(&mut map)];
    live.extend(["-LMB", "", "space"].map(|keys| {
        play(&mut map, keys);
        step(&mut map)
    }));
    (map.take_tape(), live)
}

#[test]
fn a_tape_that_is_played_in_a_step_shows_the_rest_of_the_one_in_which_it_began() {
    let ((tape, live), mut ghost) = (begun_in_a_step(), map());
    assert!(live[0].just_double_tapped("jump"));
    assert_eq!((tape.steps(), tape.rate()), (3, Some((120, 1))));

    play(&mut ghost, "+w .");
    ghost.begin_step();
    assert_eq!(played(&mut ghost, &tape), live);
    assert_eq!(played(&mut ghost, &tape), live[1..], "between steps");
}

#[test]
fn a_map_that_has_recorded_nothing_gives_a_tape_that_is_over_at_once() {
    let mut map = map();
    let tape = map.take_tape();
    assert_eq!((tape.steps(), tape.rate()), (0, None));
    map.play(tape).unwrap();
    assert!(!map.is_playing() && map.flush_tape().is_empty());
}

#[test]
fn the_first_step_whose_check_differs_is_named() {
    for begins_steps in [false, true] {
        let run = |map: &mut Map, first_wrong: u64| {
            for number in 1..=300 {
                if begins_steps {
                    map.begin_step();
                }
                if number % 10 == 0 {
                    map.check(number);
                    map.check(u64::from(number >= first_wrong));
                }
                map.end_step();
            }
        };
        let mut map = map();
        map.record();
        run(&mut map, u64::MAX);
        let tape = map.take_tape();
        for (first_wrong, named) in [
            (1, Some(10)),
            (301, None),
            (295, Some(300)),
            (140, Some(140)),
        ] {
            map.play(tape.clone()).unwrap();
            run(&mut map, first_wrong);
            assert_eq!((map.is_playing(), map.first_desync()), (false, named));
        }
        assert_eq!(played(&mut map, &tape).len(), 300);
        assert_eq!(
            map.first_desync(),
            None,
            "checks that are not made are not compared"
        );
    }
}

#[test]
fn a_step_with_a_check_more_or_less_is_named() {
    let run = |map: &mut Map, enemies: [u64; 3]| {
        for count in enemies {
            (0..count).for_each(|enemy| map.check(enemy));
            map.end_step();
        }
        map.first_desync()
    };
    let mut map = map();
    map.record();
    run(&mut map, [3; 3]);
    let tape = map.take_tape();
    for (enemies, named) in [
        ([3, 2, 3], Some(2)),
        ([4, 3, 3], Some(1)),
        ([3, 3, 1], Some(3)),
        ([3, 0, 3], None),
    ] {
        map.play(tape.clone()).unwrap();
        assert_eq!(run(&mut map, enemies), named, "{enemies:?}");
    }
}

#[test]
fn a_later_build_with_more_and_reordered_actions_plays_it() {
    actions! { enum Act { Glide, Zoom, Pitch, Look, Fire, Jump, Move, Forward, Back, Right, Left } }
    use Act::*;
    let builder = InputMap::builder()
        .wheel(Zoom)
        .value(Pitch)
        .mouse_motion(Look);
    let buttons = [Glide, Fire, Jump, Forward, Back, Right, Left].into_iter();
    let builder = buttons.fold(builder, |builder, action| builder.held(action, &[]));
    let mut later = builder
        .axis2(Move, [Left, Right, Back, Forward])
        .build()
        .unwrap();

    let mut map = map();
    play(&mut map, "+LMB . space .");
    map.record();
    map.add_motion("look", [3.0, 4.0]);
    play(&mut map, "+d space .");
    later.play(map.take_tape()).unwrap();
    let state = later.state();
    assert!(state.held_names().eq(["fire", "right"]) && state.just_double_tapped(Jump));
    assert_eq!((state.held_for(Fire), state.axis2(Move).x()), (3, 1.0));
    assert_eq!([Look, Zoom].map(|it| state.motion(it).y()), [4.0, 0.0]);
}

#[test]
fn a_tape_with_an_action_that_the_steps_lack_is_refused_by_name() {
    let mut recorder = InputMap::builder().mouse_motion("look").build().unwrap();
    let lacking = [
        InputMap::builder(),
        InputMap::builder().cursor("look"),
        InputMap::builder()
            .mouse_motion("look")
            .frame_only(["look"]),
    ];
    for builder in lacking {
        let mut map = builder.build().unwrap();
        let error = map.play(recorder.take_tape()).unwrap_err();
        assert!(error.to_string().contains("\"look\"") && !map.is_playing());
    }
}

#[test]
fn each_of_two_players_has_a_tape_under_a_bare_stepper() {
    let run = |players: &mut [Map; 2], scripts: [&str; 2]| {
        let (mut stepper, mut states) = (Stepper::new(Rate::from_hz(120).unwrap()), Vec::new());
        for _ in 0..5 {
            players
                .iter_mut()
                .zip(scripts)
                .for_each(|(map, script)| play(map, script));
            for start in stepper.advance(0.03) {
                players.iter_mut().for_each(|map| map.begin_step_for(start));
                states.push(players.each_mut().map(step));
            }
        }
        states
    };
    let mut players = [map(), map()];
    players.iter_mut().for_each(Map::record);
    let live = run(&mut players, ["space", "+w LMB"]);
    for map in &mut players {
        let tape = map.take_tape();
        assert_eq!(tape.rate(), Some((120, 1)));
        map.play(tape).unwrap();
    }
    assert_eq!(run(&mut players, ["a", "space"]), live);
}

/// A map, and what each step saw before and after it consumed the jump.
type Game = GameLoop<(Map, Vec<State>)>;

fn game_loop() -> Game {
    let mut game = GameLoop::new((every_kind(), Vec::new())).with_input(|game| &mut game.0);
    add_rules(&mut game);
    game
}

fn add_rules(game: &mut Game) {
    game.register_fn(|(map, states), _, _| {
        states.push(map.state().clone());
        if states.len() % 10 == 1 {
            map.state_mut().consume("jump");
        }
        states.push(map.state().clone());
    });
}

/// Some keys, something that the game does, a number, and a frame's milliseconds.
type Frame = (String, u8, f32, u8);

fn frames() -> impl Strategy<Value = Vec<Frame>> {
    let keys = "([-+]?(w|a|d|space|LMB|LeftStickUp) ){0,3}";
    prop::collection::vec((keys, 0..40_u8, -9.0..9.0_f32, 0..80_u8), 1..40)
}

fn run_frame(game: &mut Game, (keys, change, number, milliseconds): &Frame) {
    let map = &mut game.state_mut().0;
    play(map, keys);
    match change {
        0 => map.clear(),
        1 => map.push_context("menu").unwrap(),
        2 | 3 => _ = map.pop_context(),
        4 => map.set_gesture_windows(GestureWindows::new().with_buffer(2).with_long_press(4)),
        5..10 => map.set_value("yaw", *number),
        10..14 => map.add_motion("look", [*number, 0.1]),
        14 => game.pause(),
        15..20 => game.resume(),
        20 => game.set_rate(Rate::from_hz(u32::from(*milliseconds) + 30).unwrap()),
        21 => game.set_stepper(Stepper::default()),
        22 => {
            game.reset();
            add_rules(game);
        }
        _ => {}
    }
    game.frame(f64::from(*milliseconds) / 1000.0);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn steps_see_what_they_saw_whatever_the_devices_and_the_loop_do(
        (before, recorded, meanwhile) in (frames(), frames(), frames()),
    ) {
        let mut game = game_loop();
        before.iter().for_each(|frame| run_frame(&mut game, frame));
        game.state_mut().1.clear();
        game.state_mut().0.record();
        recorded.iter().for_each(|frame| run_frame(&mut game, frame));
        let live = std::mem::take(&mut game.state_mut().1);
        let tape = Tape::from_bytes(&game.state_mut().0.take_tape().to_bytes()).unwrap();
        prop_assert_eq!(2 * tape.steps(), live.len() as u64);

        game.state_mut().0.play(tape).unwrap();
        for frame in meanwhile.iter().cycle().take(200) {
            run_frame(&mut game, frame);
        }
        while game.state().0.is_playing() {
            game.step(1);
        }
        prop_assert_eq!(&game.state().1[..live.len()], &live);
    }
}
