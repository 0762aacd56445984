//! Paused time is never caught up, whether or not frames ran during it.

use acron_fixed_loop::{Context, GameLoop, LoopObject, ManualClock};

use crate::{assert_balanced, hz, ms};

type Change = fn(&mut GameLoop<()>);

#[test]
fn a_pause_or_stop_with_no_frames_runs_no_step_and_skips_nothing() {
    let pause_in_a_step: Change = |game| {
        let pauser = game.register_fn(|_, ctx, _| ctx.pause());
        game.step(1);
        game.unregister(pauser);
    };
    let ways: [(Change, Change, u64); 4] = [
        (
            |game| game.set_time_scale(0.0).unwrap(),
            |game| game.set_time_scale(1.0).unwrap(),
            60_000,
        ),
        (GameLoop::pause, GameLoop::resume, 60_000),
        (pause_in_a_step, GameLoop::resume, 60_000),
        (GameLoop::stop, GameLoop::start, 0),
    ];
    for (halt, go_on, paused) in ways {
        let (mut game, clock) = (GameLoop::new(()), ManualClock::new());
        game.run_frame(&clock);
        halt(&mut game);
        clock.advance(60.0);
        go_on(&mut game);
        assert_eq!(game.run_frame(&clock), 0);
        assert_eq!(
            (game.ledger().skipped(), game.ledger().paused()),
            (ms(0), ms(paused))
        );
        assert_balanced(game.ledger());
        clock.advance(0.05);
        game.resume();
        assert_eq!(game.run_frame(&clock), 3);
    }
}

#[test]
fn all_the_time_after_a_frame_that_resumed_counts() {
    struct Resumer;
    impl LoopObject<()> for Resumer {
        fn physics_process(&mut self, _: &mut (), _: &mut Context<()>, _: f32) {}

        fn process(&mut self, _: &mut (), ctx: &mut Context<()>, _: f32) {
            ctx.resume();
        }
    }
    let (mut game, clock) = (GameLoop::new(()).with_rate(hz(10)), ManualClock::new());
    game.register(Resumer);
    game.pause();
    game.run_frame(&clock);
    clock.advance(0.2);
    assert_eq!(game.run_frame(&clock), 2);
}

#[test]
fn the_time_between_two_frames_counts_as_paused_if_a_resume_came_in_it() {
    for (paused_frames, gap) in [(1, 20), (3, 70), (1, 60_000), (0, 20)] {
        let (mut game, clock) = (GameLoop::new(()), ManualClock::new());
        game.run_frame(&clock);
        game.pause();
        for _ in 0..paused_frames {
            clock.advance(1.0);
            game.run_frame(&clock);
        }
        game.resume();
        clock.advance(ms(gap));
        assert_eq!((game.run_frame(&clock), game.frame_time()), (0, ms(gap)));
        assert_eq!(game.ledger().paused(), game.ledger().fed());
        clock.advance(ms(50));
        assert_eq!(game.run_frame(&clock), 3);
    }
}
