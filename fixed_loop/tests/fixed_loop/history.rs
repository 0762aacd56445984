//! Values stamped by step.

use std::collections::BTreeMap;

use acron_fixed_loop::{Angle, History, Interpolate};
use proptest::prelude::*;

use crate::{assert_near, cases};

fn history(capacity: usize, values: &[(u64, f32)]) -> History<f32> {
    let mut history = History::new(capacity).unwrap();
    for &(step, value) in values {
        history.insert(step, value);
    }
    history
}

#[test]
fn it_reads_between_the_nearest_stamps_and_holds_at_the_ends() {
    let x = history(8, &[(20, 0.0), (10, 4.0), (12, 8.0)]);
    let reads = [(0, 0.5), (9, 0.9), (10, 0.0), (10, 0.5), (11, 1.0)];
    assert_eq!(
        reads.map(|(step, alpha)| x.at(step, alpha).unwrap()),
        [4.0, 4.0, 4.0, 5.0, 8.0]
    );
    let reads = [(12, 0.0), (15, 0.25), (20, 0.0), (20, 0.5), (u64::MAX, 1.0)];
    assert_eq!(
        reads.map(|(step, alpha)| x.at(step, alpha).unwrap()),
        [8.0, 4.75, 0.0, 0.0, 0.0]
    );
}

#[test]
fn a_bad_alpha_stays_within_its_step() {
    let x = history(2, &[(10, 0.0), (14, 4.0)]);
    let alphas = [f32::NAN, -3.0, 7.0, f32::INFINITY];
    assert_eq!(
        alphas.map(|alpha| x.at(11, alpha).unwrap()),
        [1.0, 1.0, 2.0, 2.0]
    );
}

#[test]
fn the_highest_step_numbers_are_as_precise_as_the_first() {
    let x = history(2, &[(u64::MAX - 4, 0.0), (u64::MAX, 4.0)]);
    assert_eq!(x.at(u64::MAX - 3, 0.25), Some(1.25));
}

#[test]
fn it_is_empty_until_a_value_comes_and_after_clear() {
    let mut x = history(2, &[]);
    assert_eq!(x.at(0, 0.0), None);
    x.insert(5, 1.0);
    assert_eq!((x.at(0, 0.0), x.at(9, 0.0)), (Some(1.0), Some(1.0)));
    x.clear();
    assert_eq!(x.at(5, 0.0), None);
}

#[test]
fn the_capacity_is_two_or_more_and_32_by_default() {
    let error = History::<f32>::new(1).unwrap_err();
    assert_eq!(error.to_string(), "capacity of 1 is not 2 or more");
    assert_eq!(History::<f32>::new(32), Ok(History::default()));
    assert_eq!(history(usize::MAX, &[(1, 1.0)]).iter().len(), 1);
}

#[test]
fn it_takes_any_blend_even_of_what_cannot_be_cloned() {
    struct Heading(Angle);
    impl Interpolate for Heading {
        fn interpolate(&self, current: &Self, alpha: f32) -> Self {
            Self(self.0.interpolate(&current.0, alpha))
        }
    }
    let mut heading = History::default();
    heading.insert(0, Heading(Angle::from_degrees(170.0)));
    heading.insert(4, Heading(Angle::from_degrees(-170.0)));
    assert_near(heading.at(1, 0.0).unwrap().0.degrees(), 175.0, 1e-3);
    assert_near(heading.at(9, 0.0).unwrap().0.degrees(), -170.0, 1e-3);
}

#[test]
fn when_the_steps_start_again_the_new_values_are_drawn() {
    for (old_values, first) in [(100, 0), (100, 8000), (10, 0)] {
        let mut x = History::default();
        (9000..9000 + old_values).for_each(|step| x.insert(step, -1.0));
        for step in first..first + 40 {
            x.insert(step, step as f32);
            assert_eq!(x.at(step, 0.0), Some(step as f32));
        }
        assert_eq!(x.at(first + 30, 0.5), Some(first as f32 + 30.5));
        assert!(x.iter().all(|(step, _)| step < 9000));
    }
}

#[test]
fn stragglers_from_long_ago_do_not_empty_it() {
    let mut x = History::default();
    for step in (100..132).chain([5, 6, 132, 7]) {
        x.insert(step, step as f32);
    }
    assert_eq!(
        [110, 131].map(|step| x.at(step, 0.5)),
        [Some(110.5), Some(131.5)]
    );
}

#[test]
fn a_teleport_keeps_the_past_and_shows_at_its_step_whatever_comes_late() {
    let values = [(10, 0.0), (12, 2.0), (16, 100.0), (18, 104.0)];
    for before in 0..=values.len() {
        let mut x = history(8, &values[..before]);
        x.teleport(16, 100.0);
        values
            .iter()
            .for_each(|&(step, value)| x.insert(step, value));
        let reads = [(11, 0.0), (15, 0.99), (16, 0.0), (17, 0.0)];
        assert_eq!(
            reads.map(|(step, alpha)| x.at(step, alpha).unwrap()),
            [1.0, 2.0, 100.0, 102.0]
        );
    }
}

#[test]
fn nothing_slides_across_a_teleport_that_was_dropped_before_a_late_value() {
    let mut x = history(3, &[]);
    x.teleport(16, 100.0);
    for (step, value) in [(13, 3.0), (19, 103.0), (22, 106.0)] {
        x.insert(step, value);
    }
    let reads = [15, 18, 20].map(|step| x.at(step, 0.0).unwrap());
    assert_eq!(reads, [3.0, 3.0, 104.0]);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn it_keeps_the_latest_value_of_each_step_in_any_order(
        values in prop::collection::vec((0_u64..20, -9.0_f32..9.0), 0..40),
    ) {
        let model: BTreeMap<_, _> = values.iter().copied().collect();
        prop_assert!(history(20, &values).iter().eq(model.iter().map(|(step, value)| (*step, value))));
    }

    #[test]
    fn values_that_come_a_little_out_of_order_never_cost_the_newest(
        delays in prop::collection::vec(0_u64..8, 100),
    ) {
        let mut steps: Vec<_> = (0..100).collect();
        steps.sort_by_key(|&step| step + delays[step as usize]);
        let x = history(32, &steps.iter().map(|&step| (step, step as f32)).collect::<Vec<_>>());
        prop_assert!(x.iter().rev().take(24).map(|(step, _)| step).eq((76..100).rev()));
        prop_assert_eq!(x.iter().len(), 32);
    }
}
