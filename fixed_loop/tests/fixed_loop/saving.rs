use acron_fixed_loop::{Angle, Interpolated, Overload, Rate, Stepper};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::ledger::any_actions;
use crate::{assert_balanced, cases, ms};

const STEPPER: &str = include_str!("../fixtures/stepper_1.json");
const VALUES: &str = include_str!("../fixtures/values_1.json");

#[test]
fn a_stepper_saved_by_the_first_release_carries_on() {
    let mut stepper: Stepper = serde_json::from_str(STEPPER).unwrap();
    assert_eq!(
        (stepper.rate(), stepper.overload()),
        (Rate::new(60_000, 1001).unwrap(), Overload::DebtCap(ms(250)))
    );
    assert_eq!(
        (
            stepper.time_scale(),
            stepper.smoothing().unwrap().max_drift()
        ),
        (0.5, 2.0)
    );
    assert_eq!(
        (stepper.step_count(), stepper.ledger().paused()),
        (35, ms(2000))
    );
    assert_eq!(
        (0..100)
            .map(|_| stepper.advance(0.033_367).count())
            .sum::<usize>(),
        100
    );
    assert_balanced(stepper.ledger());
}

#[test]
fn values_saved_by_the_first_release_still_load() {
    let (heading, policies): (Interpolated<Angle>, [Overload; 2]) =
        serde_json::from_str(VALUES).unwrap();
    assert_eq!(heading.at(0.5), Angle::from_radians(1.5));
    assert_eq!(policies, [Overload::StepCap(5), Overload::Reset(ms(100))]);
}

#[test]
fn the_same_saves_load_from_a_format_without_field_names() {
    type Values = (Interpolated<Angle>, [Overload; 2]);
    let saved: (Stepper, Values) =
        bincode::deserialize(include_bytes!("../fixtures/all_1.bincode")).unwrap();
    assert_eq!(saved.0, serde_json::from_str(STEPPER).unwrap());
    assert_eq!(saved.1, serde_json::from_str(VALUES).unwrap());
}

#[test]
fn a_later_layout_is_refused_by_name() {
    let error = serde_json::from_str::<Stepper>(&STEPPER.replace("v1", "v3")).unwrap_err();
    assert!(
        error.to_string().contains("`v3`, expected one of `v1`"),
        "{error}"
    );
}

fn load_with(pointer: &str, value: Value) -> Result<Stepper, serde_json::Error> {
    let mut saved: Value = serde_json::from_str(STEPPER).unwrap();
    *saved.pointer_mut(pointer).unwrap() = value;
    serde_json::from_value(saved)
}

#[test]
fn a_first_release_save_at_a_time_scale_of_0_runs_in_a_new_loop() {
    let saved = load_with("/v1/time_scale", json!(0)).unwrap();
    assert_eq!(saved.time_scale(), 0.0);
    let mut game = acron_fixed_loop::GameLoop::new(()).with_stepper(saved);
    assert!(game.frame(0.1) > 0);
    game.restart();
    assert_eq!(game.stepper().time_scale(), 1.0);
}

#[test]
fn damage_is_an_error_that_names_it() {
    for (pointer, value, cause) in [
        ("/v1/timeline/rate", json!([60, 0]), "rate of 60/0 Hz"),
        ("/v1/timeline/steps", json!(u64::MAX), "step count"),
        ("/v1/timeline/steps", json!(0), "step count"),
        ("/v1/timeline/steps", json!(36), "does not balance"),
        ("/v1/timeline/phase", json!([1001, 0]), "alpha"),
        ("/v1/overload", json!({ "StepCap": 0 }), "max_steps"),
        ("/v1/time_scale", json!(u32::MAX), "time_scale"),
        ("/v1/smoothing/max_drift", json!(-1.0), "max_drift"),
        ("/v1/books/fed", json!([-1, 0]), "negative"),
        ("/v1/books/borrowed", json!([-2, 0]), "borrowed"),
        (
            "/v1/smoother/refresh/period",
            json!(-1.0),
            "smoothing state",
        ),
        ("/v1/smoother/refresh/memory", json!(0.0), "smoothing state"),
        (
            "/v1/smoother/cadence/steps_per_frame",
            json!(0.0),
            "smoothing state",
        ),
    ] {
        let message = load_with(pointer, value).unwrap_err().to_string();
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

#[test]
fn steps_cannot_be_due_in_a_saved_pause() {
    let mut stepper = Stepper::default();
    stepper.feed(ms(20));
    let saved = serde_json::to_string(&stepper)
        .unwrap()
        .replace("\"paused\":false", "\"paused\":true");
    assert!(
        serde_json::from_str::<Stepper>(&saved)
            .unwrap_err()
            .to_string()
            .contains("due during a pause")
    );
}

fn numbers(value: &Value, pointer: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| numbers(field, &format!("{pointer}/{key}")))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(i, item)| numbers(item, &format!("{pointer}/{i}")))
            .collect(),
        _ => vec![pointer.into()],
    }
}

#[test]
fn whatever_damage_loads_still_keeps_time() {
    let values = [
        json!(0),
        json!(1),
        json!(-1),
        json!(1e-40),
        json!(9e14),
        json!(1e39),
        json!(u32::MAX),
        json!(i64::MAX),
        json!(i64::MIN),
    ];
    let mut loaded = 0;
    for pointer in numbers(&serde_json::from_str(STEPPER).unwrap(), "") {
        for mut stepper in values
            .iter()
            .filter_map(|value| load_with(&pointer, value.clone()).ok())
        {
            stepper.set_time_scale(0.5).unwrap();
            let steps: usize = (0..30).map(|_| stepper.advance(0.033_367).count()).sum();
            assert!((26..=34).contains(&steps), "{pointer}: {steps} steps");
            assert_balanced(stepper.ledger());
            loaded += 1;
        }
    }
    assert!(loaded > 20);
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_stepper_in_any_state_loads_as_it_was_saved(actions in any_actions()) {
        let mut stepper = Stepper::default();
        for action in actions {
            action.apply(&mut stepper);
            let loaded: Stepper = serde_json::from_str(&serde_json::to_string(&stepper).unwrap()).unwrap();
            prop_assert_eq!(&loaded, &stepper);
        }
    }
}
