//! Changes inside a step, panics, resets, and maps that come into a loop late.

use std::panic::{AssertUnwindSafe, catch_unwind};

use acron_fixed_loop::GameLoop;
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
fn a_release_cancelled_after_the_step_has_read_goes_to_the_next_step() {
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
fn presses_motion_and_values_reach_a_step_until_it_reads_and_then_the_next() {
    let change: Change = |map| {
        play(map, "space");
        map.handle(Event::MouseMotion([2.0, 0.0]));
        map.set_value("yaw", 3.0);
    };
    let mut rig = Rig::new();
    (rig.0.state_mut().before, rig.0.state_mut().after) = (Some(change), Some(change));
    assert_eq!(rig.steps(3, "jump"), ["+-", "+-", ""]);
    let Game { live, replayed, .. } = rig.0.state();
    assert!(
        live.iter()
            .map(|s| s.motion("look").x())
            .eq([2.0, 2.0, 0.0])
    );
    assert_eq!(live, replayed);
}

#[test]
fn every_way_of_reading_closes_the_step_and_reading_between_steps_does_not() {
    let reads: [Change; 3] = [
        |map| _ = map.state(),
        |map| _ = map.state_mut(),
        |map| _ = map.snapshot(),
    ];
    for read in reads {
        let mut map = map();
        read(&mut map);
        map.begin_step();
        map.tap("fire");
        read(&mut map);
        map.tap("jump");
        let [first, second] = [step(&mut map), step(&mut map)];
        assert_eq!(["fire", "jump"].map(|a| seen(&first, a)), ["+-", ""]);
        assert_eq!(["fire", "jump"].map(|a| seen(&second, a)), ["", "+-"]);
    }
}

#[test]
fn windows_set_after_the_step_has_read_are_for_the_next() {
    let (mut map, windows) = (map(), GestureWindows::new().with_buffer(1));
    map.begin_step();
    let old = map.state().windows();
    map.set_windows(windows);
    assert_eq!([map.state().windows(), map.windows()], [old, windows]);
    map.end_step();
    assert_eq!(map.state().windows(), windows);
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
fn a_press_outlasts_a_step_that_panics_before_it_reads() {
    let mut rig = Rig::new();
    play(rig.map(), "space");
    rig.0.state_mut().before = Some(|_| panic!("on purpose"));
    assert!(catch_unwind(AssertUnwindSafe(|| rig.0.step(1))).is_err());
    assert_eq!(rig.steps(2, "jump"), ["+-", ""]);
    assert_eq!(rig.0.state().live, rig.0.state().replayed);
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
