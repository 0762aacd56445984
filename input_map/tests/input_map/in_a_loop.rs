//! Changes inside a step, panics, resets, and maps that come into a loop late.

use std::panic::{AssertUnwindSafe, catch_unwind};

use acron_fixed_loop::{GameLoop, Rate, Stepper};
use acron_input_map::{Code, Device, Event, GestureWindows, Hides};

use crate::support::*;

type Change = fn(&mut Map);

struct Game {
    maps: Vec<Map>,
    /// What the next step does before it reads the first map, and after.
    before: Option<Change>,
    after: Option<Change>,
    live: Vec<State>,
    replay: State,
    replayed: Vec<State>,
}

struct Rig(GameLoop<Game>);

impl Rig {
    fn new() -> Self {
        let builder = game().value("yaw").context("menu", Hides::Everything, []);
        let map = builder.build().unwrap();
        let game = Game {
            replay: map.new_state(),
            maps: vec![map],
            before: None,
            after: None,
            live: Vec::new(),
            replayed: Vec::new(),
        };
        let mut game = GameLoop::new(game).with_input(|game| &mut game.maps);
        game.register_fn(Self::step);
        Self(game)
    }

    fn step(game: &mut Game, _: &mut acron_fixed_loop::Context<'_, Game>, _: f32) {
        let map = &mut game.maps[0];
        game.before.take().inspect(|change| change(map));
        game.replay.advance(map.snapshot());
        game.replayed.push(game.replay.clone());
        game.live.push(map.state().clone());
        game.after.take().inspect(|change| change(map));
        assert_eq!(map.state().snapshot(), game.replay.snapshot());
    }

    fn map(&mut self) -> &mut Map {
        &mut self.0.state_mut().maps[0]
    }

    /// Runs steps, and gives what each saw of an action.
    fn steps(&mut self, count: u32, action: &'static str) -> Vec<String> {
        self.0.step(count);
        let live = &self.0.state().live;
        let latest = &live[live.len() - count as usize..];
        latest.iter().map(|state| seen(state, action)).collect()
    }

    fn jumps(&self) -> u32 {
        self.0.state().live.iter().map(|s| s.presses("jump")).sum()
    }

    fn tap_in_each_of_ten_frames(&mut self) {
        for _ in 0..10 {
            play(self.map(), "space");
            self.0.frame(0.02);
        }
    }
}

#[test]
fn a_release_cancelled_in_a_step_goes_to_the_next_step() {
    let changes: [Change; 9] = [
        |map| map.push_context("menu").unwrap(),
        |map| map.rebind("jump", 0, Code::KeyJ).unwrap(),
        |map| map.unbind("jump", Code::Space),
        |map| map.set_keyboard_taken(true),
        |map| map.set_devices([Device::Mouse]),
        |map| map.handle(Event::FocusLost),
        Map::start_capture,
        Map::clear,
        |map| {
            map.pause();
            play(map, "-space");
        },
    ];
    for change in changes {
        let mut rig = Rig::new();
        play(rig.map(), "+space");
        rig.0.state_mut().after = Some(change);
        assert_eq!(rig.steps(3, "jump"), ["+held", "-cancelled", ""]);
        let Game { live, replayed, .. } = rig.0.state();
        let read = |states: &[State]| Vec::from_iter(states.iter().map(|s| seen(s, "jump")));
        assert_eq!(read(live), read(replayed));
    }
}

#[test]
fn what_a_step_feeds_reaches_the_next_whether_or_not_it_has_read() {
    let change: Change = |map| {
        play(map, "space");
        map.handle(Event::MouseMotion([2.0, 0.0]));
        map.set_value("yaw", 3.0);
    };
    let mut rig = Rig::new();
    (rig.0.state_mut().before, rig.0.state_mut().after) = (Some(change), Some(change));
    assert_eq!(rig.steps(3, "jump"), ["", "++--", ""]);
    let Game { live, replayed, .. } = rig.0.state();
    let numbers = live.iter().map(|s| (s.motion("look").x(), s.value("yaw")));
    assert!(numbers.eq([(0.0, 0.0), (4.0, 3.0), (0.0, 3.0)]));
    assert_eq!(live, replayed);
}

#[test]
fn an_object_that_only_logs_the_input_changes_nothing() {
    let seen_by_b = |a_logs: bool| {
        let mut game = GameLoop::new((map(), Vec::new())).with_input(|game| &mut game.0);
        game.register_fn(move |(map, _), _, _| _ = a_logs.then(|| format!("{:?}", map.state())));
        game.register_fn(|(map, log), ctx, _| {
            if ctx.step_count() == 1 {
                map.tap("jump");
            }
            log.push(seen(map.state(), "jump"));
        });
        game.step(3);
        game.into_state().1
    };
    assert_eq!([false, true].map(seen_by_b), [["", "+-", ""]; 2]);
}

/// Whether two taps that are `gap` seconds apart make a double tap.
fn is_double_tap(rig: &mut Rig, gap: f64) -> bool {
    for wait in [1.0, gap, 0.05] {
        (0..10).for_each(|_| _ = rig.0.frame(wait / 10.0));
        rig.map().tap("jump");
    }
    let steps = std::mem::take(&mut rig.0.state_mut().live);
    rig.map().clear();
    steps.iter().any(|step| step.just_double_tapped("jump"))
}

#[test]
fn gestures_take_the_same_time_at_any_rate_unless_they_were_given_in_steps() {
    let mut rig = Rig::new();
    for hz in [120, 30, 144, 60] {
        rig.0.set_rate(Rate::from_hz(hz).unwrap());
        let doubles = [0.22, 0.36].map(|gap| is_double_tap(&mut rig, gap));
        assert_eq!(doubles, [true, false], "at {hz} Hz");
    }
    rig.map().set_gesture_windows(GestureWindows::new());
    rig.0.set_rate(Rate::from_hz(120).unwrap());
    let doubles = [0.12, 0.22].map(|gap| is_double_tap(&mut rig, gap));
    assert_eq!(doubles, [true, false]);
}

#[test]
fn taps_at_a_time_scale_of_zero_reach_no_step_and_one_from_before_does() {
    for (before, jumps) in [("", 0), ("space", 1)] {
        let mut rig = Rig::new();
        play(rig.map(), before);
        rig.0.set_time_scale(0.0).unwrap();
        rig.tap_in_each_of_ten_frames();
        rig.0.set_time_scale(1.0).unwrap();
        rig.0.frame(0.05);
        assert_eq!(rig.jumps(), jumps);
    }
}

#[test]
fn no_press_or_charge_from_before_reaches_a_loaded_game() {
    let mut rig = Rig::new();
    play(rig.map(), "+space");
    rig.0.step(1);
    play(rig.map(), "LMB");
    rig.0.set_stepper(Stepper::default());
    play(rig.map(), "-space");
    assert_eq!(rig.steps(2, "jump"), ["-cancelled", ""]);
    let live = &rig.0.state().live;
    assert!(!live[1].is_buffered("jump") && !live[1].is_buffered("fire"));
}

#[test]
fn windows_set_in_a_step_are_for_the_next() {
    let (mut map, windows) = (map(), GestureWindows::new().with_buffer(1));
    map.begin_step();
    let old = map.state().gesture_windows();
    map.set_gesture_windows(windows);
    assert_eq!(
        [map.state().gesture_windows(), map.gesture_windows()],
        [old, windows]
    );
    map.end_step();
    assert_eq!(map.state().gesture_windows(), windows);
}

#[test]
fn a_press_is_seen_once_though_its_step_panics() {
    let mut rig = Rig::new();
    play(rig.map(), "space");
    rig.0.state_mut().after = Some(|_| panic!("on purpose"));
    assert!(catch_unwind(AssertUnwindSafe(|| rig.0.step(1))).is_err());
    assert!(!rig.map().state().just_pressed("jump"));
    rig.0.step(2);
    assert_eq!(rig.jumps(), 1);
}

#[test]
fn a_map_paused_by_hand_and_restored_into_a_running_loop_keeps_taps_from_the_steps() {
    let mut rig = Rig::new();
    rig.0.pause();
    rig.map().pause();
    let saved = rig.map().clone();
    rig.0.resume();
    *rig.map() = saved;
    rig.tap_in_each_of_ten_frames();
    rig.map().resume();
    rig.0.step(2);
    assert_eq!(rig.jumps(), 0);
}

#[test]
fn a_step_that_ends_without_reading_has_had_its_press() {
    let mut map = map();
    play(&mut map, "space");
    map.begin_step();
    map.end_step();
    assert_eq!(stepped(&mut map, "jump"), "");
}

#[test]
fn a_copy_made_in_a_step_does_not_repeat_that_steps_press() {
    let mut map = map();
    play(&mut map, "space");
    map.begin_step();
    assert!(map.state().just_pressed("jump"));
    let mut copy = map.clone();
    play(&mut copy, "LMB");
    copy.begin_step();
    assert_eq!(["jump", "fire"].map(|a| seen(copy.state(), a)), ["", "+-"]);
}

#[test]
fn a_map_added_during_a_pause_is_paused() {
    let mut rig = Rig::new();
    let fresh = rig.map().clone();
    rig.0.pause();
    rig.0.state_mut().maps.insert(0, fresh);
    play(rig.map(), "+w");
    rig.tap_in_each_of_ten_frames();
    rig.0.resume();
    assert_eq!(rig.steps(2, "forward"), ["held"; 2]);
    assert_eq!(rig.jumps(), 0);
}

#[test]
fn a_map_copied_during_a_pause_and_put_back_later_gets_every_press_since() {
    let mut rig = Rig::new();
    play(rig.map(), "+LMB");
    rig.0.step(1);
    rig.0.pause();
    play(rig.map(), "space -LMB");
    let copy = rig.map().clone();
    rig.0.resume();

    *rig.map() = copy.clone();
    rig.tap_in_each_of_ten_frames();
    assert_eq!(rig.jumps(), 10);
    assert_eq!(seen(&rig.0.state().live[1], "fire"), "-cancelled");

    *rig.map() = copy;
    play(rig.map(), "+w +LMB");
    rig.map().add_motion("look", [1.0, 0.0]);
    assert_eq!(rig.steps(1, "fire"), ["+-heldcancelled"]);
    assert_eq!(rig.0.state().live.last().unwrap().motion("look").x(), 1.0);
}

#[test]
fn a_map_paused_by_hand_stays_paused_until_it_is_resumed_by_hand() {
    let mut rig = Rig::new();
    rig.map().pause();
    rig.tap_in_each_of_ten_frames();
    rig.0.pause();
    rig.0.resume();
    rig.tap_in_each_of_ten_frames();
    assert_eq!((rig.map().is_paused(), rig.jumps()), (true, 0));
    rig.map().resume();
    rig.tap_in_each_of_ten_frames();
    assert_eq!(rig.jumps(), 10);
}

#[test]
fn a_map_resumed_by_hand_feeds_single_steps_until_the_loops_next_pause() {
    let mut rig = Rig::new();
    rig.0.pause();
    rig.map().resume();
    rig.0.frame(0.02);
    play(rig.map(), "space");
    assert_eq!(rig.steps(1, "jump"), ["+-"]);
    rig.0.resume();
    rig.0.pause();
    assert!(rig.map().is_paused());
}

#[test]
fn a_new_game_has_no_press_of_the_old_one_and_keeps_what_is_held() {
    let mut rig = Rig::new();
    play(rig.map(), "space +w +a");
    rig.0.step(1);
    play(rig.map(), "LMB -a");
    rig.map().add_motion("look", [1.0, 0.0]);
    rig.0.stop();
    rig.0.reset();

    let map = rig.map();
    let state = map.state();
    assert!(!state.is_buffered("jump") && !state.is_buffered("fire"));
    assert_eq!(state.motion("look").x(), 0.0);
    assert_eq!(
        ["forward", "left"].map(|a| seen(state, a)),
        ["held", "-cancelled"]
    );
    play(map, "space");
    assert!(map.state().is_buffered("jump") && !map.state().just_double_tapped("jump"));
}

#[test]
fn a_tap_during_a_freeze_reaches_the_step_after_it_once() {
    let mut rig = Rig::new();
    rig.0.freeze(0.1);
    assert_eq!(rig.0.frame(0.05), 0);
    rig.map().handle(Event::KeyDown(Code::Space));
    assert_eq!(rig.0.frame(0.04), 0);
    rig.map().handle(Event::KeyUp(Code::Space));
    assert_eq!(rig.0.frame(0.05), 2);
    let live = rig.0.state().live.iter();
    assert!(live.map(|state| seen(state, "jump")).eq(["+-", ""]));
}
