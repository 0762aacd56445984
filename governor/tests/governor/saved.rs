//! Saved states keep opening, and damaged ones are refused.

use crate::game::{Game, late, pixels};
use acron_governor::{FrameTimes, Governor, PredictiveGovernor, SceneSizer, Status};
use serde_json::{Value, from_str, from_value};
use std::time::Duration;

const STEPPED: &str = include_str!("../fixtures/governor.json");
const PREDICTIVE: &str = include_str!("../fixtures/predictive_governor.json");
const FLAT: &str = include_str!("../fixtures/predictive_governor_flat.json");
const V2: &str = include_str!("../fixtures/predictive_governor_v2.json");
const SIZER: &str = include_str!("../fixtures/scene_sizer.json");
const FRAME: &str = include_str!("../fixtures/frame.json");

#[test]
fn a_saved_stepped_governor_goes_on_with_its_period() {
    let mut governor: Governor = from_str(STEPPED).unwrap();
    assert_eq!((0..44).position(|_| governor.update(0.025)), Some(3));
    assert_eq!(governor.scale(), 0.84);
}

#[test]
fn a_saved_predictive_governor_goes_on_holding_its_load() {
    let mut game = Game::timed();
    game.governor = from_str(PREDICTIVE).unwrap();
    let frames = game.play(2.0, 22.0);
    assert!(late(&frames) == 0 && pixels(&frames) > 0.85);
    assert_eq!(game.governor.status(), Status::GpuBound);
}

#[test]
fn the_saved_plain_values_open() {
    let sizer: SceneSizer = from_str(SIZER).unwrap();
    assert_eq!(sizer.size([3840, 2160], 0.7), Some([1344, 752]));
    let (times, status): (FrameTimes, Status) = from_str(FRAME).unwrap();
    assert_eq!(
        (times.cpu(), times.gpu().unwrap().scale(), status),
        (Some(Duration::from_millis(6)), 0.75, Status::CpuBound)
    );
}

#[test]
fn the_same_saves_open_from_a_format_without_field_names() {
    use Status::{AtFloor, CpuBound, GpuBound, Probing, Steady};
    let saved: (
        Governor,
        PredictiveGovernor,
        SceneSizer,
        (FrameTimes, Status),
        [Status; 5],
    ) = bincode::deserialize(include_bytes!("../fixtures/all.bincode")).unwrap();
    assert_eq!(saved.0, from_str(STEPPED).unwrap());
    assert_eq!(saved.1, from_str(PREDICTIVE).unwrap());
    assert_eq!(saved.2, from_str(SIZER).unwrap());
    assert_eq!(saved.3, from_str(FRAME).unwrap());
    assert_eq!(saved.4, [Steady, GpuBound, CpuBound, Probing, AtFloor]);
}

#[test]
fn a_later_layout_is_refused_by_name() {
    let error = from_str::<PredictiveGovernor>(&PREDICTIVE.replace("v1", "v3")).unwrap_err();
    assert!(
        error.to_string().contains("`v3`, expected one of `v1`"),
        "{error}"
    );
}

/// The JSON pointer of every number that is written with a fraction.
fn floats(value: &Value, pointer: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, value)| floats(value, &format!("{pointer}/{key}")))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(n, value)| floats(value, &format!("{pointer}/{n}")))
            .collect(),
        value if value.is_f64() => vec![pointer.to_owned()],
        _ => Vec::new(),
    }
}

fn with(saved: &str, pointer: &str, value: impl Into<Value>) -> Value {
    let mut saved: Value = from_str(saved).unwrap();
    *saved.pointer_mut(pointer).unwrap() = value.into();
    saved
}

#[test]
fn any_absurd_number_in_a_saved_state_is_an_error() {
    type Opens = fn(Value) -> bool;
    let formats: [(&str, Opens); 3] = [
        (STEPPED, |value| from_value::<Governor>(value).is_ok()),
        (V2, |value| from_value::<PredictiveGovernor>(value).is_ok()),
        (SIZER, |value| from_value::<SceneSizer>(value).is_ok()),
    ];
    for (saved, opens) in formats {
        let pointers = floats(&from_str(saved).unwrap(), "");
        assert!(!pointers.is_empty());
        for pointer in pointers {
            assert!(
                !opens(with(saved, &pointer, -1e6)) && !opens(with(saved, &pointer, 1e6)),
                "{pointer}"
            );
        }
    }
}

#[test]
fn a_saved_setting_out_of_range_is_named() {
    let errors = [
        from_value::<Governor>(with(STEPPED, "/v1/period/secs", u64::MAX)).err(),
        from_value::<Governor>(with(STEPPED, "/v1/smoothed/secs", u64::MAX)).err(),
        from_value::<PredictiveGovernor>(with(PREDICTIVE, "/v1/floor", 0.9)).err(),
        from_value::<SceneSizer>(with(SIZER, "/v1/alignment", 0)).err(),
    ];
    for (error, name) in
        errors
            .into_iter()
            .zip(["period", "smoothed frame time", "scale", "alignment"])
    {
        assert!(
            error
                .unwrap()
                .to_string()
                .starts_with(&format!("the {name} must be from"))
        );
    }
}

#[test]
fn a_v1_save_keeps_its_settings_and_scale() {
    let saved = PREDICTIVE
        .replace("\"vsync\": false", "\"vsync\": true")
        .replace("60.0", "75.0");
    let saved = saved
        .replace("\"floor\": 0.5", "\"floor\": 0.6")
        .replace("\"adaptive\": true", "\"adaptive\": false");
    let mut expected = PredictiveGovernor::new(75)
        .unwrap()
        .with_vsync(true)
        .with_adaptive(false);
    expected
        .set_floor(0.6)
        .and(expected.set_scale(0.76655877))
        .unwrap();
    assert_eq!(from_str::<PredictiveGovernor>(&saved).unwrap(), expected);
}

#[test]
fn a_flat_save_keeps_its_settings_and_scale_whatever_it_had_learned() {
    let mut expected = PredictiveGovernor::default().with_frame_latency(2).unwrap();
    expected.set_scale(0.75235754).unwrap();
    let bytes = include_bytes!("../fixtures/predictive_governor_flat.bincode");
    assert_eq!(expected, bincode::deserialize(bytes).unwrap());
    assert_eq!(expected, from_str(FLAT).unwrap());
    let wild = with(FLAT, "/v1_flat/learned/numbers/0", 1e13);
    assert_eq!(expected, from_value(wild).unwrap());
}

#[test]
fn a_save_is_the_settings_and_the_scale() {
    let governor = PredictiveGovernor::new(144).unwrap().with_vsync(false);
    let mut governor = governor.with_frame_latency(2).unwrap();
    governor.set_floor(0.625).unwrap();
    governor.set_scale(0.75).unwrap();
    let bytes = include_bytes!("../fixtures/predictive_governor_v2.bincode");
    assert_eq!(governor, from_str(V2).unwrap());
    assert_eq!(governor, bincode::deserialize(bytes).unwrap());
    assert!(!governor.update(0.005));
    assert_eq!(serde_json::to_string(&governor).unwrap(), V2.trim());
    assert_eq!(bincode::serialize(&governor).unwrap(), bytes);
}

#[test]
fn a_save_after_frames_of_a_minute_loads() {
    let mut governor = PredictiveGovernor::default();
    for cpu in [60.0, 60.0, 60.0, 0.0, 0.0] {
        governor.update(FrameTimes::new(60.0).with_cpu(cpu));
    }
    let loaded: PredictiveGovernor = from_str(&serde_json::to_string(&governor).unwrap()).unwrap();
    assert_eq!(loaded.scale(), governor.scale());
}
