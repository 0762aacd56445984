//! Going to a step number, and loading a saved stepper.

use std::time::Duration;

use acron_fixed_loop::{GameLoop, ManualClock, Rate, Stepper};

use crate::{assert_balanced, hz, ms};

#[test]
fn a_loop_starts_at_a_week_old_servers_step_without_running_any() {
    let mut game = GameLoop::new(Vec::new());
    game.register_fn(|seen, ctx, _| seen.push(ctx.step_count()));
    game.jump_to(36_288_000).unwrap();
    let week = Duration::from_secs(7 * 86_400);
    assert_eq!((game.elapsed(), game.ledger().stepped()), (week, week));
    game.frame(ms(40));
    assert_eq!(game.state(), &[36_288_001, 36_288_002]);
    assert_balanced(game.ledger());
}

#[test]
fn a_jump_keeps_alpha_and_drops_the_due_steps() {
    let mut stepper = Stepper::new(hz(10));
    stepper.feed(ms(250));
    for (step, stepped, skipped) in [(10, 800, 0), (7, 500, 0), (1, 0, 100)] {
        stepper.jump_to(step).unwrap();
        assert_eq!(
            (stepper.step_count(), stepper.due_steps(), stepper.alpha()),
            (step, 0, 0.5)
        );
        let ledger = stepper.ledger();
        assert_eq!(
            (ledger.stepped(), ledger.skipped()),
            (ms(stepped), ms(skipped))
        );
        assert_balanced(ledger);
    }
}

#[test]
fn steps_at_an_earlier_rate_keep_their_length_unless_the_jump_goes_back_among_them() {
    let mut stepper = Stepper::new(hz(10));
    stepper.jump_to(5).unwrap();
    stepper.set_rate(hz(100));
    for (step, elapsed) in [(7, 520), (5, 500), (4, 40)] {
        stepper.jump_to(step).unwrap();
        assert_eq!(stepper.elapsed(), ms(elapsed));
        assert_balanced(stepper.ledger());
    }
}

#[test]
fn the_furthest_jump_can_be_repeated_and_saved_and_one_more_is_refused() {
    let mut stepper = Stepper::new(Rate::new(1, 1000).unwrap());
    for step in [0, 1 << 53].repeat(20) {
        stepper.jump_to(step).unwrap();
    }
    assert_balanced(stepper.ledger());
    #[cfg(feature = "serde")]
    assert_eq!(
        bincode::deserialize::<Stepper>(&bincode::serialize(&stepper).unwrap()).unwrap(),
        stepper
    );
    let error = stepper.jump_to((1 << 53) + 1).unwrap_err();
    assert!(error.to_string().ends_with("is not from 0 to 2^53"));
    assert_eq!(stepper.step_count(), 1 << 53);
}

#[test]
fn a_running_loop_takes_a_saved_stepper_and_does_not_catch_up_the_loading() {
    let (mut game, clock) = (GameLoop::new(0).with_rate(hz(10)), ManualClock::new());
    game.register_fn(|latest, ctx, _| *latest = ctx.step_count());
    game.frame(ms(250));
    let saved = game.stepper().clone();
    game.set_rate(hz(50));
    game.step(9);
    game.run_frame(&clock);

    clock.advance(3.0);
    game.set_stepper(saved.clone());
    assert_eq!((game.run_frame(&clock), game.stepper()), (0, &saved));
    clock.advance(ms(50));
    assert_eq!((game.run_frame(&clock), *game.state()), (1, 3));
}

#[test]
fn a_game_saved_in_a_menu_that_stops_time_by_its_scale_runs_when_it_is_loaded() {
    let mut game = GameLoop::new(());
    game.set_time_scale(0.0).unwrap();
    let saved = game.stepper().clone();
    game.set_time_scale(1.0).unwrap();
    game.set_stepper(saved.clone());
    assert_eq!(game.frame(ms(50)), 3);
    assert_eq!(GameLoop::new(()).with_stepper(saved).frame(ms(50)), 3);

    let standing = Stepper::default().with_time_scale(0.0).unwrap();
    assert_eq!(GameLoop::new(()).with_stepper(standing).frame(ms(50)), 0);
}
