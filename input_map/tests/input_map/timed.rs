//! Events with timestamps reach the step in which they happened.

use std::time::Duration;

use acron_fixed_loop::{Clock, GameLoop, ManualClock, Rate, Smoothing, Stepper};
use acron_input_map::{Code, Event, PadAxis, Snapshot};
use proptest::prelude::*;

use crate::support::*;

const DOWN: Event = Event::KeyDown(Code::Space);
const UP: Event = Event::KeyUp(Code::Space);

type Script = [(Duration, Event)];
type Handler = fn(&mut Map, Event, Duration);

const TIMED: Handler = Map::handle_at;
const UNTIMED: Handler = |input, event, _| input.handle(event);

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

struct Game {
    input: Map,
    steps: Vec<State>,
}

/// A loop that has read its clock once, at zero.
struct Rig {
    game: GameLoop<Game>,
    clock: ManualClock,
    /// How `play` hands over an event.
    handle: Handler,
}

impl Rig {
    fn new(stepper: Stepper) -> Self {
        let (input, steps) = (map(), Vec::new());
        let game = GameLoop::new(Game { input, steps }).with_stepper(stepper);
        let (mut game, clock) = (game.with_input(|game| &mut game.input), ManualClock::new());
        game.register_fn(|game, _, _| game.steps.push(game.input.state().clone()));
        game.run_frame(&clock);
        Self {
            game,
            clock,
            handle: TIMED,
        }
    }

    /// Its steps end every 10 ms.
    fn at_100_hz() -> Self {
        Self::new(Stepper::new(Rate::from_hz(100).unwrap()))
    }

    fn input(&mut self) -> &mut Map {
        &mut self.game.state_mut().input
    }

    fn frame_at(&mut self, now: Duration) -> Vec<State> {
        self.clock.sleep_until(now);
        self.game.run_frame(&self.clock);
        std::mem::take(&mut self.game.state_mut().steps)
    }

    /// What each step of a frame saw of the jump.
    fn jumps_at(&mut self, now: u64) -> Vec<String> {
        let steps = self.frame_at(ms(now));
        steps.iter().map(|state| seen(state, "jump")).collect()
    }

    fn play(mut self, script: &Script, frames: impl Iterator<Item = Duration>) -> Vec<State> {
        let (mut script, mut steps) = (script, Vec::new());
        for now in frames {
            deliver(self.handle, self.input(), &mut script, now);
            steps.extend(self.frame_at(now));
        }
        steps
    }
}

/// Hands over the events that have happened by `now`.
fn deliver(handle: Handler, input: &mut Map, script: &mut &Script, now: Duration) {
    let (past, future) = script.split_at(script.partition_point(|&(time, _)| time <= now));
    past.iter()
        .for_each(|&(time, event)| handle(input, event, time));
    *script = future;
}

fn frames(fps: u32, seconds: u32) -> impl Iterator<Item = Duration> {
    (1..=fps * seconds).map(move |frame| Duration::from_secs(frame.into()) / fps)
}

#[test]
fn an_event_reaches_the_first_step_that_ends_at_or_after_it_and_the_frame_at_once() {
    let mut rig = Rig::at_100_hz();
    rig.input().handle_at(DOWN, ms(20));
    rig.input().handle_at(UP, ms(30) + Duration::from_nanos(1));
    rig.input().handle_at(DOWN, ms(42));
    assert_eq!(framed(rig.input(), "jump"), "++-held");
    assert_eq!(rig.jumps_at(45), ["", "+held", "held", "-"]);
    assert_eq!(rig.jumps_at(55), ["+held"]);
}

#[test]
fn order_of_arrival_is_kept_over_stamps_and_among_events_with_none() {
    let mut rig = Rig::at_100_hz();
    rig.input().handle_at(DOWN, ms(15));
    rig.input().handle(UP);
    rig.input().handle_at(DOWN, ms(25));
    rig.input().handle_at(UP, ms(1));
    assert_eq!(rig.jumps_at(30), ["", "+-", "+-"]);
    rig.input().handle(DOWN);
    rig.input().handle_at(UP, ms(45));
    assert_eq!(rig.jumps_at(50), ["+held", "-"]);
}

#[test]
fn a_stamp_from_the_past_or_far_ahead_goes_to_the_next_step() {
    for stamp in [ms(0), ms(70) + Duration::from_nanos(1), Duration::MAX] {
        let mut rig = Rig::at_100_hz();
        rig.jumps_at(30);
        rig.input().handle_at(DOWN, stamp);
        assert_eq!(rig.jumps_at(50), ["+held", "held"]);
    }
    let mut rig = Rig::at_100_hz();
    rig.input().handle_at(DOWN, ms(30));
    assert_eq!(rig.jumps_at(10), [""]);
    assert_eq!(rig.jumps_at(30), ["", "+held"]);
}

#[test]
fn a_waiting_press_survives_a_pause_and_one_made_during_it_reaches_no_step() {
    let mut rig = Rig::at_100_hz();
    rig.input().handle_at(DOWN, ms(12));
    assert_eq!(rig.jumps_at(15), [""]);
    rig.game.pause();
    assert_eq!(seen(rig.input().state(), "jump"), "+held");
    for (event, time) in [(UP, 20), (DOWN, 30), (UP, 40)] {
        rig.input().handle_at(event, ms(time));
    }
    rig.game.resume();
    assert!(rig.jumps_at(50).is_empty());
    assert_eq!(rig.jumps_at(70), ["+-cancelled", ""]);
}

#[test]
fn a_resume_with_no_pause_leaves_events_waiting() {
    let mut rig = Rig::at_100_hz();
    rig.input().handle_at(DOWN, ms(15));
    rig.input().resume();
    assert_eq!(rig.jumps_at(20), ["", "+held"]);
}

#[test]
fn after_a_step_changes_the_rate_a_press_reaches_the_same_step_at_any_frame_rate() {
    for (rate, step) in [(20, 27), (120, 110)] {
        for fps in [1000, 144, 25] {
            let mut rig = Rig::new(Stepper::default());
            rig.game.register_fn(move |_, ctx, _| {
                if ctx.step_count() == 10 {
                    ctx.set_rate(Rate::from_hz(rate).unwrap());
                }
            });
            let steps = rig.play(&[(ms(1000), DOWN)], frames(fps, 2));
            let pressed = steps.iter().position(|state| state.just_pressed("jump"));
            assert_eq!(pressed, Some(step - 1), "{rate} Hz at {fps} fps");
        }
    }
}

#[test]
fn presses_in_skipped_or_frozen_time_reach_the_next_step() {
    let stepper = Stepper::new(Rate::from_hz(100).unwrap());
    let mut rig = Rig::new(stepper.with_max_steps(5).unwrap());
    rig.input().handle_at(DOWN, ms(100));
    rig.input().handle_at(UP, ms(985));
    assert_eq!(rig.jumps_at(1000), ["+held", "held", "held", "-", ""]);
    rig.game.freeze(0.1);
    rig.input().handle_at(DOWN, ms(1020));
    assert!(rig.jumps_at(1050).is_empty());
    rig.input().handle_at(UP, ms(1115));
    assert_eq!(rig.jumps_at(1120), ["+held", "-"]);
}

#[test]
fn a_reset_a_clear_and_joining_a_paused_loop_drop_what_waits() {
    let ways: [fn(&mut Rig); 3] = [
        |rig| rig.game.reset(),
        |rig| rig.input().clear(),
        |rig| {
            let waiting = rig.input().clone();
            rig.game.pause();
            *rig.input() = waiting;
            rig.game.resume();
        },
    ];
    for way in ways {
        let mut rig = Rig::at_100_hz();
        rig.input().handle_at(DOWN, ms(5));
        rig.input().handle_at(UP, ms(6));
        way(&mut rig);
        rig.input().begin_step();
        assert_eq!(stepped(rig.input(), "jump"), "");
    }
}

#[test]
fn steps_that_are_told_no_time_lose_nothing() {
    let mut rig = Rig::at_100_hz();
    rig.input().handle_at(DOWN, ms(15));
    rig.game.step(1);
    assert_eq!(rig.jumps_at(0), ["+held"]);

    let mut input = map();
    input.handle_at(DOWN, ms(15));
    assert_eq!([(); 2].map(|()| stepped(&mut input, "jump")), ["", "+held"]);
}

#[test]
fn what_a_step_drives_waits_behind_the_events_before_it() {
    let mut input = map();
    input.handle_at(DOWN, ms(25));
    let steps = [10, 20, 30].map(|end| {
        input.begin_step_at(ms(end), ms(30));
        input.press("fire");
        let state = step(&mut input);
        ["fire", "jump"].map(|a| seen(&state, a))
    });
    assert_eq!(steps, [["", ""], ["", ""], ["+held", "+held"]]);
}

#[test]
fn a_full_queue_hands_its_oldest_to_the_next_step() {
    let mut rig = Rig::at_100_hz();
    for _ in 0..1030 {
        rig.input()
            .handle_at(Event::MouseMotion([1.0, 0.0]), ms(15));
    }
    let moved: Vec<_> = rig
        .frame_at(ms(20))
        .iter()
        .map(|state| state.motion("look").to_array()[0])
        .collect();
    assert_eq!(moved, [6.0, 1024.0]);
}

/// The percentage of 2,000 holds of 30 to 300 ms whose length in steps differs from an exact run's.
fn holds_that_differ(fps: u32, handle: Handler, smoothing: Option<Smoothing>) -> f64 {
    let (mut time, mut seed) = (Duration::ZERO, 1_u64);
    let mut random = move |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        Duration::from_micros((seed >> 33) % below)
    };
    let mut script = Vec::new();
    for event in [DOWN, UP].repeat(2000) {
        time += ms(30) + random(270_000);
        script.push((time, event));
    }
    let step_of = |time: Duration| (time.as_nanos() * 60).div_ceil(1_000_000_000);
    let exact = script
        .chunks(2)
        .map(|hold| step_of(hold[1].0) - step_of(hold[0].0));

    // The display is 0.1% slow, so that frames fall at every phase of a step.
    let jittery =
        frames(fps, time.as_secs() as u32 + 2).map(|now| now * 1001 / 1000 + random(1000));
    let rig = Rig::new(Stepper::default().with_smoothing(smoothing));
    let steps = Rig { handle, ..rig }.play(&script, jittery);
    let when = |edge: fn(&State, &'static str) -> u32| {
        let each = (0..).zip(&steps);
        each.flat_map(|(step, state)| vec![step; edge(state, "jump") as usize])
            .collect::<Vec<u128>>()
    };
    let (presses, releases) = (when(State::presses), when(State::releases));
    assert_eq!((presses.len(), releases.len()), (2000, 2000));
    let lengths = releases.iter().zip(presses).map(|(up, down)| up - down);
    lengths.zip(exact).filter(|(a, b)| a != b).count() as f64 / 20.0
}

#[test]
fn holds_have_their_true_length_and_nearly_so_under_smoothing() {
    for fps in [20, 30, 60, 144] {
        let [plain, smoothed] =
            [None, Some(Smoothing::new())].map(|s| holds_that_differ(fps, TIMED, s));
        let untimed = holds_that_differ(fps, UNTIMED, None);
        println!(
            "{fps} fps: {untimed}% of holds differ untimed, {plain}% timed, {smoothed}% timed and smoothed"
        );
        assert!(untimed > 20.0 && plain == 0.0 && smoothed <= 2.0);
    }
}

fn any_script() -> impl Strategy<Value = Vec<(Duration, Event)>> {
    let key = || prop::sample::select(vec![Code::Space, Code::KeyW, Code::KeyS, Code::KeyA]);
    let event = prop_oneof![
        6 => key().prop_map(Event::KeyDown),
        6 => key().prop_map(Event::KeyUp),
        3 => any::<[i8; 2]>().prop_map(|by| Event::MouseMotion(by.map(|part| f32::from(part) / 7.0))),
        3 => (-1.0..1.0_f32).prop_map(|to| Event::PadMoved(0, PadAxis::LeftStickY, to)),
        1 => Just(Event::FocusLost),
        3 => Just(Event::FocusGained),
    ];
    // Whole tens of milliseconds fall on the ends of steps and frames.
    let time = prop_oneof![
        (0..100_u64).prop_map(|n| ms(n * 10)),
        (0..1_000_000_000_u64).prop_map(Duration::from_nanos)
    ];
    prop::collection::vec((time, event), 1..80).prop_map(|mut script| {
        script.sort_by_key(|&(time, _)| time);
        script
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    /// The model hands each step its own events through `handle`.
    #[test]
    fn the_same_events_give_the_same_snapshots_at_any_frame_rate(
        script in any_script(),
        rate in prop::sample::select(vec![(50, 1), (60, 1), (240, 1), (60_000, 1001)]),
        percent in prop::sample::select(vec![100, 100, 37, 250_u32]),
        (frozen_step, freeze) in (1..15_u64, prop_oneof![Just(0), 1..200_u64].prop_map(ms)),
        fps in prop::sample::select(vec![7, 20, 30, 60, 144, 1000]),
    ) {
        let stepper = Stepper::new(rate.try_into().unwrap()).with_max_debt(10.0).unwrap();
        let stepper = stepper.with_time_scale(f64::from(percent) / 100.0).unwrap();

        let (mut input, mut events, mut expected) = (map(), script.iter().peekable(), Vec::<Snapshot>::new());
        for step in 1.. {
            let end = Duration::from_nanos(step * u64::from(rate.1) * 100_000_000_000 / u64::from(rate.0 * percent));
            let end = if step > frozen_step { end + freeze } else { end };
            if end > ms(1500) {
                break;
            }
            while let Some(&(_, event)) = events.next_if(|&&(time, _)| time <= end) {
                input.handle(event);
            }
            expected.push(input.snapshot());
            input.end_step();
        }

        let mut rig = Rig::new(stepper.clone());
        rig.game.register_fn(move |_, ctx, _| if ctx.step_count() == frozen_step { ctx.freeze(freeze) });
        let looped: Vec<_> = rig.play(&script, frames(fps, 2)).iter().map(State::snapshot).collect();
        prop_assert_eq!(&looped[..expected.len()], &expected);

        let (mut stepper, mut input, mut script) = (stepper, map(), &script[..]);
        let (mut last, mut bare) = (Duration::ZERO, Vec::new());
        for now in frames(fps, 2) {
            deliver(TIMED, &mut input, &mut script, now);
            stepper.feed(now - std::mem::replace(&mut last, now));
            while let Some(step) = stepper.next_step() {
                input.begin_step_at(stepper.step_end(now), now);
                bare.push(input.snapshot());
                input.end_step();
                if step.number() == frozen_step {
                    stepper.freeze(freeze);
                }
            }
        }
        prop_assert_eq!(bare, looped);
    }
}
