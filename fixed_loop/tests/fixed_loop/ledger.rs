use std::time::Duration;

use acron_fixed_loop::{Overload, Rate, Smoothing, Stepper};
use proptest::prelude::*;

use crate::rates::any_rate;
use crate::{assert_balanced, assert_near, cases, hz, ms};

#[derive(Clone, Debug)]
pub enum Action {
    Frame { time: Duration, steps_taken: usize },
    Step,
    Pause,
    Resume,
    Rate(Rate),
    Scale(f64),
    Overload(Overload),
    Smoothing(bool),
}

pub fn any_actions() -> impl Strategy<Value = Vec<Action>> {
    let time = prop_oneof![8 => 0..40_000_000_u64, 1 => 0..2_000_000_000_u64]
        .prop_map(Duration::from_nanos);
    let steps_taken = prop_oneof![5 => Just(usize::MAX), 1 => 0..3_usize];
    let limit = || (1000..1500_u64).prop_map(ms);
    let action = prop_oneof![
        20 => (time, steps_taken).prop_map(|(time, steps_taken)| Action::Frame { time, steps_taken }),
        1 => Just(Action::Step),
        1 => Just(Action::Pause),
        3 => Just(Action::Resume),
        1 => any_rate().prop_map(Action::Rate),
        1 => (0.0..3.0).prop_map(Action::Scale),
        1 => prop_oneof![
            Just(Overload::Auto),
            (1..8_u32).prop_map(Overload::StepCap),
            limit().prop_map(Overload::DebtCap),
            limit().prop_map(Overload::Reset),
        ].prop_map(Action::Overload),
        1 => any::<bool>().prop_map(Action::Smoothing),
    ];
    prop::collection::vec(action, 1..120)
}

impl Action {
    /// Gives the number of steps that it ran.
    pub fn apply(&self, stepper: &mut Stepper) -> usize {
        match *self {
            Self::Frame { time, steps_taken } => {
                return stepper.advance(time).take(steps_taken).count();
            }
            Self::Step => {
                stepper.step();
                return 1;
            }
            Self::Pause => stepper.pause(),
            Self::Resume => stepper.resume(),
            Self::Rate(rate) => stepper.set_rate(rate),
            Self::Scale(scale) => stepper.set_time_scale(scale).unwrap(),
            Self::Overload(overload) => stepper.set_overload(overload).unwrap(),
            Self::Smoothing(on) => stepper.set_smoothing(on.then(Smoothing::new)),
        }
        0
    }
}

/// The terms in float seconds, kept from what a user can see.
#[derive(Default)]
struct Model {
    fed: Duration,
    simulated: f64,
    stepped: f64,
    skipped: f64,
    paused: f64,
    scaled: f64,
}

impl Model {
    fn apply(&mut self, action: &Action, stepper: &mut Stepper) {
        let (dt, due) = (1.0 / stepper.rate().hz(), f64::from(stepper.due_steps()));
        self.simulated += action.apply(stepper) as f64 * dt;
        match *action {
            Action::Frame { time, .. } => {
                self.fed += time;
                self.skipped += stepper.last_skip().as_secs_f64();
                if stepper.is_paused() {
                    self.paused += time.as_secs_f64();
                } else {
                    self.scaled += time.as_secs_f64() * (stepper.time_scale() - 1.0);
                }
            }
            Action::Step => self.stepped += dt,
            Action::Pause => self.paused += due * dt,
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_ledger_always_balances_and_each_term_is_what_it_says(actions in any_actions()) {
        let (mut stepper, mut model) = (Stepper::default(), Model::default());
        for action in &actions {
            model.apply(action, &mut stepper);
            let ledger = stepper.ledger();
            assert_balanced(ledger);
            prop_assert!((0.0..1.0).contains(&stepper.alpha()));
            prop_assert_eq!((ledger.fed(), ledger.simulated()), (model.fed, stepper.elapsed()));
            let pending = (f64::from(stepper.due_steps()) + f64::from(stepper.alpha())) / stepper.rate().hz();
            for (found, expected) in [
                (ledger.simulated(), model.simulated),
                (ledger.pending(), pending),
                (ledger.stepped(), model.stepped),
                (ledger.skipped(), model.skipped),
                (ledger.paused(), model.paused),
                (ledger.sped_up(), model.scaled.max(0.0)),
                (ledger.slowed_down(), -model.scaled.min(0.0)),
            ] {
                assert_near(found.as_secs_f64(), expected, 2e-7);
            }
            prop_assert!((ledger.borrowed() + ledger.withheld()).as_secs_f64() * stepper.rate().hz() <= 1.5);
        }
    }
}

#[test]
fn a_rate_change_books_what_keeping_alpha_cost() {
    let mut stepper = Stepper::new(hz(10));
    stepper.feed(ms(90));
    stepper.set_rate(hz(60));
    assert_eq!(
        (stepper.ledger().pending(), stepper.ledger().rate_loss()),
        (ms(15), ms(75))
    );
    stepper.set_rate(hz(5));
    assert_eq!(
        (stepper.ledger().pending(), stepper.ledger().rate_gain()),
        (ms(180), ms(90))
    );
}

#[test]
fn the_ledger_prints_the_terms_that_are_not_zero() {
    let mut stepper = Stepper::new(hz(100)).with_max_steps(5).unwrap();
    assert_eq!(stepper.ledger().to_string(), "fed 0ns = simulated 0ns");
    assert_eq!(stepper.advance(ms(75)).count(), 5);
    stepper.step();
    assert_eq!(
        stepper.ledger().to_string(),
        "fed 75ms + stepped 10ms = simulated 60ms + pending 5ms + skipped 20ms"
    );
}
