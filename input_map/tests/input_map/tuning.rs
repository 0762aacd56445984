//! Dead zones and the response curve, and their saved form.

use acron_input_map::{Event, PadAxis, Tuning};

use crate::support::*;

fn worn() -> Tuning {
    let tuning = Tuning::new().with_dead_zone(0.25).unwrap();
    tuning.with_outer_dead_zone(0.75).unwrap()
}

#[test]
fn a_worn_stick_reaches_one_at_the_outer_dead_zone_and_keys_still_give_one() {
    let mut map = map();
    map.handle(Event::PadMoved(0, PadAxis::LeftStickX, 0.75));
    map.set_tuning("move", worn()).unwrap();
    assert_eq!(map.state().axis2("move").x(), 1.0);
    let read = [0.9, 0.5, 0.25].map(|position| {
        map.handle(Event::PadMoved(0, PadAxis::LeftStickX, position));
        step(&mut map).axis2("move").x()
    });
    assert_eq!(read, [1.0, 0.5, 0.0]);
    play(&mut map, "+a");
    assert_eq!(map.state().axis2("move").x(), -1.0);
}

#[test]
fn the_dead_zones_must_leave_some_travel() {
    assert_eq!(
        [Tuning::new(), worn()].map(|t| t.outer_dead_zone()),
        [1.0, 0.75]
    );
    assert!(worn().with_outer_dead_zone(1.0).is_ok());
    for bad in [0.25, 1.1, f32::NAN] {
        assert_eq!(
            worn().with_outer_dead_zone(bad).unwrap_err().to_string(),
            format!("the outer dead zone is {bad}, but must be above the dead zone and at most 1")
        );
    }
    assert_eq!(
        worn().with_dead_zone(0.75).unwrap_err().to_string(),
        "the dead zone is 0.75, but must be at least 0 and below the outer dead zone"
    );
}

#[test]
fn a_curve_bends_a_sticks_travel_and_not_its_direction_nor_keys() {
    let mut map = map();
    let tuning = worn().with_curve(2.0).unwrap();
    map.set_tuning("move", tuning).unwrap();
    for ([x, y], expected) in [
        ([0.5, 0.0], [0.25, 0.0]),
        ([-0.3, 0.4], [-0.15, 0.2]),
        ([0.0, 1.0], [0.0, 1.0]),
        ([0.0, 0.25], [0.0, 0.0]),
    ] {
        map.handle(Event::PadMoved(0, PadAxis::LeftStickX, x));
        map.handle(Event::PadMoved(0, PadAxis::LeftStickY, y));
        assert_near(step(&mut map).axis2("move"), expected);
    }
    play(&mut map, "+w +d");
    assert_near(map.state().axis2("move"), [0.5f32.sqrt(); 2]);
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(
            tuning.with_curve(bad).unwrap_err().to_string(),
            format!("the curve is {bad}, but must be finite and above 0")
        );
    }
}

#[cfg(feature = "serde")]
mod stored {
    use acron_input_map::OppositeKeys;
    use serde_json::{Value, from_str, from_value, json};

    use super::*;

    const TUNING: &str = include_str!("../fixtures/tuning_v1.json");

    #[test]
    fn a_stored_tuning_opens() {
        let tuning = worn().with_sensitivity(2.0).unwrap().with_inverted_y(true);
        let tuning = tuning.with_opposite_keys(OppositeKeys::LastWins);
        crate::fixtures::assert_stored_as(
            &tuning,
            TUNING,
            include_bytes!("../fixtures/tuning_v1.bincode"),
        );
    }

    #[test]
    fn a_stored_tuning_with_a_curve_opens_unless_that_is_damaged() {
        let json = include_str!("../fixtures/tuning_v2.json");
        let bincode = include_bytes!("../fixtures/tuning_v2.bincode");
        crate::fixtures::assert_stored_as(&worn().with_curve(1.5).unwrap(), json, bincode);
        let error = from_str::<Tuning>(&json.replace("1.5", "0.0")).unwrap_err();
        assert!(error.to_string().starts_with("the curve is 0"), "{error}");
    }

    #[test]
    fn a_damaged_tuning_is_an_error_that_names_the_setting() {
        for (field, damage, expected) in [
            ("dead_zone", json!(-1), "the dead zone is -1"),
            (
                "outer_dead_zone",
                json!(0.125),
                "the outer dead zone is 0.125",
            ),
            ("sensitivity", json!(0), "the sensitivity is 0"),
            ("opposite_keys", json!("Both"), "unknown variant `Both`"),
        ] {
            let mut stored: Value = from_str(TUNING).unwrap();
            stored["v1"][field] = damage;
            let error = from_value::<Tuning>(stored).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }
}
