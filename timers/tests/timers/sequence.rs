use acron_timers::{Seconds, Sequence, SequenceBuilder, SettingError, Timer};
use allocation_counter::measure;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{DT, seeded};

pub fn attack() -> Sequence<char> {
    let script = Sequence::builder().wait(1.0).emit('a').wait(0.19).emit('b');
    script.wait_for('g').repeat().build().unwrap()
}

pub fn run(sequence: &mut Sequence<char>, dt: f32) -> String {
    sequence.tick(dt).collect()
}

/// Each event of the next `ticks` ticks, with its tick.
pub fn schedule(sequence: &mut Sequence<char>, ticks: u32) -> Vec<(u32, char)> {
    let mut events = Vec::new();
    for tick in 1..=ticks {
        events.extend(sequence.tick(DT).map(|event| (tick, event)));
    }
    events
}

#[test]
fn an_hour_of_waits_does_not_drift() {
    let script = Sequence::builder().wait(0.19).emit('a').repeat();
    let events = schedule(&mut script.build().unwrap(), 216_000);
    let exact = (1..=18_947_u32).map(|n| ((n * 19 * 60).div_ceil(100), 'a'));
    assert!(events.into_iter().eq(exact));
}

#[test]
fn a_long_tick_runs_to_the_cue_and_the_next_wait_counts_from_the_cue() {
    let mut attack = attack();
    assert_eq!(run(&mut attack, f32::INFINITY), "ab");
    assert_eq!(run(&mut attack, 5.0), "");
    assert!(attack.cue('g'));
    assert_eq!(schedule(&mut attack, 200), [(60, 'a'), (72, 'b')]);
    assert!(!attack.is_finished());
}

#[test]
fn an_early_or_wrong_cue_is_ignored() {
    let mut attack = attack();
    assert!(!attack.cue('g'));
    assert_eq!(run(&mut attack, 10.0), "ab");
    assert!(!attack.cue('a'));
    assert_eq!(run(&mut attack, 10.0), "");
    assert_eq!([attack.cue('g'), attack.cue('g')], [true, false]);
}

#[test]
fn a_cue_that_is_sent_early_is_kept_and_costs_no_time() {
    let mut attack = attack();
    assert!(attack.send('g'));
    let twice = [(60, 'a'), (72, 'b'), (132, 'a'), (143, 'b')];
    assert_eq!(schedule(&mut attack, 600), twice);
    assert!(attack.send('g'));
    assert_eq!(schedule(&mut attack, 600), twice[..2]);
}

#[test]
fn each_send_answers_one_wait_for_its_own_cue() {
    let script = (Sequence::builder().wait(1.0))
        .times(2, |it| it.wait_for('x').emit('1'))
        .times(2, |it| it.wait_for('y').emit('2').wait_for('x').emit('3'));
    let mut talk = script.build().unwrap();
    assert_eq!(
        ['y', 'x', 'x', 'x', '1'].map(|cue| talk.send(cue)),
        [true, true, true, true, false]
    );
    assert_eq!(run(&mut talk, 1.0), "1123");
    talk.send('x');
    assert_eq!(run(&mut talk, 1.0), "");
    talk.send('y');
    assert_eq!(run(&mut talk, 0.0), "23");
}

#[test]
fn a_skip_from_a_handler_ends_with_that_pass_at_any_rate() {
    for hz in [50.0, 60.0, 144.0] {
        let script = Sequence::builder().wait(0.1).emit('a').emit('f').repeat();
        let mut volley = script.build().unwrap();
        while volley.tick(1.0 / hz).next().is_none() {}
        assert_eq!(String::from_iter(volley.skip()), "f", "{hz} Hz");
    }
}

#[test]
fn a_tick_of_nothing_before_a_late_poll_delays_no_event() {
    for (ticks, dt) in (1..100_u8).flat_map(|ticks| [(ticks, 1.0 / 30.0), (ticks, 1.0 / 144.0)]) {
        let wait = f32::from(ticks) * dt;
        let script = Sequence::builder().emit('a').wait(wait).emit('b');
        let mut sequence = script.build().unwrap();
        (0..ticks).for_each(|_| _ = sequence.tick(dt));
        assert_eq!(String::from_iter(sequence.tick(0.0)), "ab", "{ticks}");
    }
}

#[test]
fn a_flood_of_sends_is_refused_at_the_limit() {
    let mut attack = attack();
    assert_eq!((0..70_000).filter(|_| attack.send('g')).count(), 65_535);
}

#[test]
fn a_skip_gives_the_rest_of_the_events_and_finishes() {
    let script = (Sequence::builder().emit('a'))
        .times(3, |it| it.wait(1.0).emit('b').wait_for('g'))
        .emit('c');
    let mut scene = script.wait(5.0).build().unwrap();
    assert_eq!(run(&mut scene, 1.5), "ab");
    scene.pause();
    assert_eq!(String::from_iter(scene.clone().skip()), "bbc");

    assert_eq!(scene.skip().next(), Some('b'));
    assert_eq!(scene.poll(), Some('b'));
    assert!(!scene.is_finished());
    assert_eq!(run(&mut scene, 0.0), "c");
    assert!(scene.is_finished());
    assert_eq!(scene.skip().next(), None);
}

#[test]
fn a_skip_ends_an_endless_loop_with_its_present_pass_and_loses_no_event_that_is_due() {
    let script = Sequence::builder().emit('a').wait(1.0).emit('b').repeat();
    let mut beat = script.build().unwrap();
    beat.tick(2.5);
    assert_eq!(String::from_iter(beat.skip()), "ababab");
    assert!(beat.is_finished());
}

#[test]
fn a_skip_keeps_to_the_limit_on_passes() {
    let line = |it: SequenceBuilder<char>| it.emit('a').wait_for('g');
    let script = Sequence::builder().times(u32::MAX, |it| it.times(u32::MAX, line));
    let events = String::from_iter(script.emit('z').build().unwrap().skip());
    assert_eq!(events, "a".repeat(65_536) + "z");
}

#[test]
fn a_pause_holds_time_and_events_but_takes_a_cue() {
    let mut attack = attack();
    attack.tick(1.0);
    attack.pause();
    assert!(attack.is_paused());
    assert_eq!(run(&mut attack, 10.0), "");
    attack.resume();
    assert!(!attack.is_paused());
    assert_eq!([0.18, 0.01].map(|dt| run(&mut attack, dt)), ["a", "b"]);
    attack.pause();
    assert!(attack.cue('g'));
}

#[test]
fn a_restart_gives_the_sequence_as_it_was_built() {
    let script = Sequence::builder().times(3, |it| it.emit('a').wait(1.0));
    let built = script.emit('b').wait_for('g').build().unwrap();
    for time in [0.5, 1.5, 9.0] {
        let mut sequence = built.clone();
        run(&mut sequence, time);
        (0..2).for_each(|_| _ = sequence.send('g'));
        sequence.skip();
        sequence.pause();
        sequence.restart();
        assert_eq!(sequence, built);
    }
}

#[test]
fn it_ends_once_its_last_wait_is_over_and_its_events_are_taken() {
    let script = Sequence::builder().emit('a').wait(1.0);
    let mut sequence = script.build().unwrap();
    assert_eq!(run(&mut sequence, 0.99), "a");
    assert!(!sequence.is_finished());
    assert_eq!(run(&mut sequence, 0.01), "");
    assert!(sequence.is_finished());

    sequence.restart();
    (0..100).for_each(|_| _ = sequence.tick(Timer::MAX_WAIT));
    assert!(!sequence.is_finished());
    assert_eq!(sequence.poll(), Some('a'));
    assert!(sequence.is_finished());
    assert!(Sequence::<char>::builder().build().unwrap().is_finished());
}

#[test]
fn a_loop_can_follow_an_introduction() {
    let intro = Sequence::builder().emit('i');
    let script = intro.times(1, |it| it.wait(1.0).emit('a').repeat());
    assert_eq!(run(&mut script.build().unwrap(), 3.0), "iaaa");
}

#[test]
fn a_script_that_cannot_run_is_refused() {
    let new = Sequence::<char>::builder;
    let error = |script: SequenceBuilder<char>| script.build().unwrap_err();
    for script in [
        new().repeat(),
        new().emit('a').wait(0.0).repeat(),
        new().wait(1.0).times(2, |it| it.emit('a')),
        new().times(0, |it| it.wait(1.0)).repeat(),
    ] {
        assert_eq!(error(script), SettingError::ZeroLengthLoop);
    }
    for script in [
        new().wait(1.0).repeat().emit('a'),
        new().times(2, |it| it.wait(1.0).repeat()),
    ] {
        assert_eq!(error(script), SettingError::StepAfterRepeat);
    }
    let first_is_negative = new().times(2, |it| it.wait(-1.0)).wait(f32::NAN);
    assert_eq!(error(first_is_negative), SettingError::Negative(-1.0));
    assert!(new().wait_for('g').repeat().build().is_ok());
}

#[test]
fn a_bad_tick_counts_as_no_time() {
    let mut attack = attack();
    let events = [f32::NAN, -5.0, 1.0].map(|dt| run(&mut attack, dt));
    assert_eq!(events, ["", "", "a"]);
}

#[test]
fn a_huge_tick_skips_the_passes_beyond_the_limit_and_keeps_the_phase() {
    let limit = Timer::MAX_TIMEOUTS_PER_TICK as usize;
    let beat = |it: SequenceBuilder<char>| it.wait(0.25).emit('a');
    let mut endless = beat(Sequence::builder()).repeat().build().unwrap();
    for (passes, events) in [(limit, limit), (limit + 1, limit), (1 << 30, limit)] {
        assert_eq!(endless.tick(passes as f64 / 4.0 + 0.2).count(), events);
        assert_eq!([0.04, 0.01].map(|dt| run(&mut endless, dt)), ["", "a"]);
    }

    let script = Sequence::builder().times(1000, |it| it.times(1000, beat));
    let script = script.wait(1.0).emit('z').build().unwrap();
    for time in [100_000.0, 250_000.5] {
        let mut counted = script.clone();
        counted.tick(time).for_each(drop);
        assert!(!run(&mut counted, 250_000.75 - time).contains('z'));
        assert_eq!(run(&mut counted, 0.25), "z");
    }
}

#[test]
fn running_allocates_nothing() {
    let (mut attack, mut events) = (attack(), 0);
    let used = measure(|| {
        for _ in 0..720 {
            events += attack.tick(DT).count();
            attack.cue('g');
        }
        attack.restart();
        (0..720).for_each(|_| _ = attack.send('g'));
        events += attack.skip().count();
    });
    assert_eq!((used.count_total, events), (0, 22));
}

#[derive(Clone, Debug)]
pub enum Part {
    /// In hundredths of a second.
    Wait(u32),
    Emit(char),
    Cue,
    Times(u32, Vec<Part>),
}

pub fn parts() -> impl Strategy<Value = Vec<Part>> {
    let leaf = prop_oneof![
        4 => (0..30_u32).prop_map(Part::Wait),
        4 => prop::char::range('a', 'f').prop_map(Part::Emit),
        1 => Just(Part::Cue),
    ];
    let part = leaf.prop_recursive(2, 12, 3, |inner| {
        (0..4_u32, vec(inner, 0..4)).prop_map(|(count, mut body)| {
            body.push(Part::Wait(1));
            Part::Times(count, body)
        })
    });
    vec(part, 0..8)
}

/// Repeats `parts` for ever, with a wait of 0.07 s after each pass.
pub fn looped(parts: &[Part]) -> Sequence<char> {
    fn add(script: SequenceBuilder<char>, parts: &[Part]) -> SequenceBuilder<char> {
        parts.iter().fold(script, |script, part| match part {
            Part::Wait(hundredths) => script.wait(*hundredths as f32 / 100.0),
            Part::Emit(event) => script.emit(*event),
            Part::Cue => script.wait_for('g'),
            Part::Times(count, body) => script.times(*count, |it| add(it, body)),
        })
    }
    let script = add(Sequence::builder(), parts);
    script.wait(0.07).repeat().build().unwrap()
}

fn unrolled(parts: &[Part]) -> Vec<Part> {
    let unroll = |part: &Part| match part {
        Part::Times(count, body) => (0..*count).flat_map(|_| unrolled(body)).collect(),
        other => vec![other.clone()],
    };
    parts.iter().flat_map(unroll).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The model counts in whole 1/300 s.
    #[test]
    fn it_behaves_like_its_unrolled_script(
        parts in parts(),
        ticks in vec((prop_oneof![9 => Just(5_u32), 1 => 0..900_u32], 0..8), 0..100),
    ) {
        let mut sequence = looped(&parts);
        let steps = unrolled(&parts).into_iter().chain([Part::Wait(7)]);
        let (mut steps, mut time, mut kept) = (steps.cycle().peekable(), 0, 0);
        for (dt, cue) in ticks {
            let mut expected = String::new();
            time += dt;
            loop {
                match steps.peek() {
                    Some(&Part::Wait(hundredths)) if 3 * hundredths <= time => time -= 3 * hundredths,
                    Some(&Part::Emit(event)) => expected.push(event),
                    Some(Part::Cue) if kept > 0 => kept -= 1,
                    Some(Part::Cue) => {
                        time = 0;
                        break;
                    }
                    _ => break,
                }
                steps.next();
            }
            let events: String = sequence.tick(Seconds::ratio(dt, 300).unwrap()).collect();
            prop_assert_eq!(events, expected);
            if cue < 4 {
                let awaited = steps.next_if(|step| matches!(step, Part::Cue)).is_some();
                prop_assert_eq!(sequence.cue('g'), awaited);
            } else if cue == 4 {
                sequence.send('g');
                kept += 1;
            }
        }
    }
}
