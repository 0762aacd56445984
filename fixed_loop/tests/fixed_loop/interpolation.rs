use acron_fixed_loop::{Angle, Interpolated, interpolated};

use crate::assert_near;

fn moving() -> Interpolated<f32> {
    let mut value = Interpolated::new(0.0);
    value.push(1.0);
    value
}

#[test]
fn floats_and_their_groupings_blend_linearly() {
    assert_eq!(
        (
            interpolated(3.0_f32, 7.0, 0.25),
            interpolated(3.0_f64, 7.0, 0.25)
        ),
        (4.0, 4.0)
    );
    assert_eq!(
        interpolated([[0.0_f32, 8.0]], [[4.0, 0.0]], 0.25),
        [[1.0, 6.0]]
    );
    assert_eq!(
        interpolated((0.0_f32, [2.0_f64]), (4.0, [6.0]), 0.5),
        (2.0, [4.0])
    );
    assert_eq!(
        interpolated((0.0_f32, 1.0_f32, 2.0_f32), (2.0, 5.0, 8.0), 0.5),
        (1.0, 3.0, 5.0)
    );
}

#[test]
fn a_holder_blends_its_last_two_values() {
    let mut value = moving();
    value.push(5.0);
    assert_eq!(
        (*value.previous(), *value.current(), value.at(0.25)),
        (1.0, 5.0, 2.0)
    );
}

#[test]
fn a_teleport_draws_nothing_in_between() {
    let mut value = moving();
    value.teleport(100.0);
    assert_eq!(value.at(0.5), 100.0);
}

#[test]
fn an_origin_shift_keeps_the_motion() {
    let mut value = moving();
    value.shift(100.0);
    assert_eq!(value.at(0.5), 100.5);
    value.shift_with(|x| *x -= 50.0);
    assert_eq!(value.at(0.5), 50.5);
}

#[test]
fn an_angle_turns_the_short_way() {
    let blend = |from, to, alpha| {
        interpolated(Angle::from_degrees(from), Angle::from_degrees(to), alpha).degrees()
    };
    assert_near(blend(179.0, -179.0, 0.5), 180.0, 1e-3);
    assert_near(blend(-179.0, 179.0, 0.5), -180.0, 1e-3);
    assert_near(blend(10.0, 770.0, 0.25), 20.0, 1e-3);
    assert_eq!(Angle::from_radians(2.5).radians(), 2.5);
}
