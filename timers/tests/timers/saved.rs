use std::time::Duration;

use acron_timers::{EventTimers, Timer, TimerId};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{DT, once, repeating, seeded};

const SAMPLE: &str = include_str!("../fixtures/timers_v1.json");

/// A lone timer, a group, and the id of the group's paused timer.
type Save = (Timer, EventTimers<String>, TimerId);

/// What the sample holds: timers in every state, a vacant slot, and a tick that is half delivered.
fn sample() -> Save {
    let mut lone = repeating(1.0 / 3.0);
    lone.tick(DT);

    let mut group = EventTimers::new();
    group.add(repeating(0.4), "wave".into());
    group.after(0.5, "gone".into()).unwrap();
    group.after(0.9, "overdue".into()).unwrap();
    group.after(4.0 / 3.0, "shot".into()).unwrap();
    group.add(Timer::default(), "stopped".into());
    let paused = group.add(once(0.1), "paused".into());
    group.pause(paused);
    assert!(group.tick(1.0).take(2).eq(["wave", "gone"]));
    (lone, group, paused)
}

#[test]
fn the_first_format_still_loads_and_fires_on_the_right_ticks() {
    let (mut lone, mut group, paused): Save = serde_json::from_str(SAMPLE).unwrap();
    assert_eq!((lone.clone(), group.clone(), paused), sample());
    assert_eq!((1..100).find(|_| lone.tick(DT) > 0), Some(19));

    assert!(std::iter::from_fn(|| group.poll()).eq(["wave", "overdue"]));
    group.resume(paused);
    let fired = (1..=30).filter_map(|tick| Some(format!("{tick} {}", group.tick(DT).next()?)));
    assert!(fired.eq(["6 paused", "12 wave", "20 shot"]));
}

#[test]
fn the_first_format_loads_without_field_names_too() {
    let bytes = include_bytes!("../fixtures/timers_v1.bincode");
    assert_eq!(bincode::deserialize::<Save>(bytes).unwrap(), sample());
}

#[test]
fn a_later_layout_is_refused_by_name() {
    let error = serde_json::from_str::<Save>(&SAMPLE.replace("v1", "v2")).unwrap_err();
    assert!(
        error.to_string().contains("`v2`, expected one of `v1`"),
        "{error}"
    );
}

#[test]
fn saving_writes_the_first_format() {
    assert_eq!(
        json!(sample()),
        serde_json::from_str::<Value>(SAMPLE).unwrap()
    );
}

#[test]
fn the_extremes_survive_a_save() {
    let mut group = EventTimers::new();
    group.every(1e-9, 0).unwrap();
    group.after(0.0, 1).unwrap();
    group.after(Timer::MAX_WAIT, 2).unwrap();
    for _ in 0..4 {
        let loaded: EventTimers<u8> = serde_json::from_value(json!(group)).unwrap();
        assert_eq!(loaded, group);
        group.tick(Duration::MAX);
    }
}

fn load_with(path: &str, value: Value) -> serde_json::Result<Save> {
    let mut save: Value = serde_json::from_str(SAMPLE).unwrap();
    *save.pointer_mut(path).unwrap() = value;
    serde_json::from_value(save)
}

#[test]
fn damage_is_an_error_that_names_it() {
    let units_in_a_nanosecond = 14_999_985_u64 << 36;
    for (path, value, message) in [
        (
            "/0/v1/wait_time",
            json!([0, 0, 0]),
            "time_left is out of range",
        ),
        ("/0/v1/wait_time/0", json!(-1), "wait_time is out of range"),
        (
            "/0/v1/wait_time/0",
            json!(u32::MAX),
            "wait_time is out of range",
        ),
        (
            "/0/v1/wait_time/0",
            json!(i64::MAX),
            "wait_time is out of range",
        ),
        (
            "/0/v1/wait_time",
            json!([0, 1_000_000_000, 0]),
            "wait_time is out of range",
        ),
        (
            "/0/v1/wait_time/2",
            json!(units_in_a_nanosecond),
            "wait_time is out of range",
        ),
        (
            "/0/v1/time_left/0",
            json!(-5_000_000_000_i64),
            "time_left is out of range",
        ),
        ("/0/v1/state", json!("stopped"), "time_left is out of range"),
        ("/1/v1/clock/0", json!(-1), "clock is out of range"),
        (
            "/1/v1/next_serial",
            json!(u64::MAX),
            "next_serial is out of range",
        ),
        ("/1/v1/next_serial", json!(5), "not below next_serial"),
        ("/1/v1/slots/0/taken/serial", json!(2), "used twice"),
        (
            "/1/v1/slots/0/taken/disposable",
            json!(true),
            "stopped or repeating",
        ),
        (
            "/1/v1/slots/4/taken/disposable",
            json!(true),
            "stopped or repeating",
        ),
        ("/1/v1/slots/3/taken/due", json!(true), "has not run out"),
        ("/1/v1/slots/4/taken/due", json!(true), "has not run out"),
        (
            "/1/v1/slots/0/taken/timer/v1/wait_time",
            json!([0, 0, 0]),
            "a wait of 0 s",
        ),
        (
            "/1/v1/slots/0/taken/timer/v1/wait_time",
            json!([0, 1, 0]),
            "than one tick allows",
        ),
    ] {
        let error = load_with(path, value).unwrap_err().to_string();
        assert!(error.contains(message), "{path}: {error}");
    }
}

fn leaves(value: &Value, path: &str) -> Vec<String> {
    let under = |key: &dyn std::fmt::Display, child| leaves(child, &format!("{path}/{key}"));
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(i, it)| under(&i, it))
            .collect(),
        Value::Object(fields) => fields.iter().flat_map(|(key, it)| under(key, it)).collect(),
        _ => vec![path.into()],
    }
}

fn junk() -> impl Strategy<Value = Value> {
    prop_oneof![
        4 => (any::<i64>(), 0..64).prop_map(|(bits, shift)| json!(bits >> shift)),
        1 => any::<bool>().prop_map(Value::from),
        1 => prop::sample::select(&["stopped", "running", "paused", "vacant"][..]).prop_map(Value::from),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damage_that_loads_still_gives_a_working_group(
        path in prop::sample::select(leaves(&json!(sample()), "")),
        value in junk(),
    ) {
        if let Ok((mut lone, mut group, id)) = load_with(&path, value) {
            group.resume(id);
            for dt in [0.0, DT, 3.0] {
                lone.tick(dt);
                let limit = group.len() * Timer::MAX_TIMEOUTS_PER_TICK as usize;
                prop_assert!(group.tick(dt).take(limit + 1).count() <= limit);
                prop_assert!((0.0..=1.0).contains(&lone.fraction_elapsed()));
            }
            let fresh = group.after(1.0, "fresh".into()).unwrap();
            prop_assert_eq!(group.ids().max(), Some(fresh));
            prop_assert_eq!(serde_json::from_value(json!(group)).ok(), Some(group));
        }
    }
}
