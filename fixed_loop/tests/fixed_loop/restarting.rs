//! New games and quick-loads.

use acron_fixed_loop::{GameLoop, ManualClock, Stepper};

use crate::{hz, ms};

#[test]
fn a_restart_keeps_the_objects_and_a_reset_does_not() {
    let mut game = GameLoop::new(0);
    let rules = game.register_fn(|steps, _, _| *steps += 1);
    game.step(4);
    game.stop();
    game.restart();
    assert_eq!(
        (game.frame(0.05), game.step_count(), *game.state()),
        (3, 3, 7)
    );
    game.reset();
    assert!(!game.contains(rules));
}

#[test]
fn a_restart_from_a_pause_menu_runs_and_a_reset_stays_paused() {
    let mut game = GameLoop::new(());
    game.pause();
    game.reset();
    assert_eq!((game.frame(0.05), game.is_paused()), (0, true));
    game.restart();
    assert_eq!((game.frame(0.05), game.is_paused()), (3, false));
}

#[test]
fn a_new_game_begins_at_the_speed_and_rate_that_the_loop_was_built_with() {
    for new_game in [GameLoop::restart, GameLoop::reset] {
        let mut game = GameLoop::new(()).with_time_scale(2.0).unwrap();
        game.set_rate(hz(30));
        let built = game.stepper().clone();
        game.register_fn(|_, ctx, _| {
            ctx.set_time_scale(0.2).unwrap();
            ctx.set_rate(hz(10));
            ctx.slow(0.5, 9.0);
            ctx.freeze(f32::INFINITY);
        });
        game.step(1);
        new_game(&mut game);
        assert_eq!(game.stepper(), &built);

        game.set_stepper(Stepper::new(hz(30)).with_time_scale(0.2).unwrap());
        new_game(&mut game);
        assert_eq!(game.stepper(), &built);
    }
}

#[test]
fn a_load_keeps_the_loop_s_own_pause_and_catches_nothing_up() {
    for (saved_paused, paused) in [(true, false), (false, true)] {
        let (mut game, clock, mut saved) =
            (GameLoop::new(()), ManualClock::new(), Stepper::default());
        saved.jump_to(30).unwrap();
        if saved_paused {
            saved.pause()
        } else {
            game.pause()
        }
        assert!(!GameLoop::new(()).with_stepper(saved.clone()).is_paused());
        game.run_frame(&clock);
        clock.advance(2.0);
        game.set_stepper(saved);
        assert_eq!((game.run_frame(&clock), game.is_paused()), (0, paused));
        assert_eq!((game.step_count(), game.ledger().fed()), (30, ms(0)));
    }
}

#[test]
fn a_checkpoint_from_within_a_step_brings_none_of_that_frames_other_steps() {
    let mut game = GameLoop::new(None);
    game.register_fn(|saved, ctx, _| _ = saved.get_or_insert_with(|| ctx.stepper().clone()));
    assert_eq!(game.frame(0.07), 4);
    let saved = game.state().clone().unwrap();
    game.set_stepper(saved);
    assert_eq!((game.frame(0.0), game.step_count()), (0, 1));
}
