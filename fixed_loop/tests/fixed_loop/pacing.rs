use std::{cell::Cell, rc::Rc, time::Duration};

use acron_fixed_loop::{Clock, Context, GameLoop, LoopObject, ManualClock, Pacer, Smoothing};

use crate::{hz, ms};

/// Oversleeps, counts its wake-ups, and fails a loop that spins.
#[derive(Default)]
struct Sleepy {
    clock: ManualClock,
    late_by: Duration,
    wake_ups: Cell<u32>,
}

impl Clock for Sleepy {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn sleep_until(&self, deadline: Duration) {
        self.wake_ups.set(self.wake_ups.get() + 1);
        assert!(self.wake_ups.get() < 10_000, "the loop spins");
        self.clock.sleep_until(deadline + self.late_by);
    }
}

fn stop_at<G: 'static>(game: &mut GameLoop<G>, step: u64) {
    game.register_fn(move |_, ctx, _| {
        if ctx.step_count() == step {
            ctx.stop();
        }
    });
}

#[test]
fn late_sleeps_do_not_add_up() {
    let clock = Sleepy {
        late_by: ms(2),
        ..Sleepy::default()
    };
    let mut pacer = Pacer::new(hz(60));
    let waited: Duration = (0..600).map(|_| pacer.wait(&clock)).sum();
    assert_eq!((clock.now(), waited), (ms(10_002), ms(10_002)));
}

#[test]
fn a_server_s_late_sleeps_do_not_add_up_either() {
    for smoothing in [None, Some(Smoothing::new())] {
        let clock = Sleepy {
            late_by: ms(2),
            ..Sleepy::default()
        };
        let mut server = GameLoop::new(());
        server.set_smoothing(smoothing);
        stop_at(&mut server, 600);
        server.run(&clock);
        assert_eq!((clock.now(), clock.wake_ups.get()), (ms(10_002), 600));
    }
}

#[test]
fn no_burst_of_frames_follows_a_stall() {
    let (clock, mut pacer) = (ManualClock::new(), Pacer::new(hz(50)));
    pacer.wait(&clock);
    clock.advance(ms(3005));
    assert_eq!(
        [(); 3].map(|()| pacer.wait(&clock)),
        [ms(3005), ms(20), ms(20)]
    );
}

#[test]
fn the_pacer_s_schedule_starts_with_its_first_wait() {
    let (clock, mut pacer) = (ManualClock::new(), Pacer::new(hz(50)));
    pacer.set_rate(hz(25));
    clock.advance(ms(7));
    assert_eq!((pacer.wait(&clock), clock.now()), (ms(40), ms(47)));
}

#[test]
fn a_new_frame_rate_counts_from_the_latest_frame() {
    let (clock, mut pacer) = (ManualClock::new(), Pacer::new(hz(1)));
    pacer.wait(&clock);
    pacer.set_rate(hz(100));
    assert_eq!((pacer.wait(&clock), clock.now()), (ms(10), ms(1010)));
}

#[test]
fn the_first_frame_takes_no_time_however_late_it_comes() {
    let (mut game, clock) = (GameLoop::new(()), ManualClock::new());
    clock.advance(5.0);
    assert_eq!(
        (game.run_frame(&clock), game.ledger()),
        (0, Default::default())
    );
    clock.advance(ms(50));
    assert_eq!(game.run_frame(&clock as &dyn Clock), 3);
}

#[test]
fn steps_that_cost_20_ms_leave_frames_drawn_and_the_loss_reported() {
    struct Slow {
        frames: u32,
        steps_this_frame: u32,
    }
    impl LoopObject<Rc<Sleepy>> for Slow {
        fn physics_process(&mut self, clock: &mut Rc<Sleepy>, _: &mut Context<Rc<Sleepy>>, _: f32) {
            clock.clock.advance(ms(20));
            self.steps_this_frame += 1;
        }

        fn process(&mut self, _: &mut Rc<Sleepy>, _: &mut Context<Rc<Sleepy>>, _: f32) {
            assert!(std::mem::take(&mut self.steps_this_frame) <= 5);
            self.frames += 1;
        }
    }
    let clock = Rc::new(Sleepy::default());
    let mut game = GameLoop::new(clock.clone());
    let slow = game.register(Slow {
        frames: 0,
        steps_this_frame: 0,
    });
    stop_at(&mut game, 600);
    game.run(&*clock);
    assert!(game[slow].frames >= 120);
    assert!(
        game.last_skip() > ms(16) && game.ledger().skipped() > ms(1800),
        "{}",
        game.ledger()
    );
}

#[test]
fn a_paused_or_slowed_server_wakes_once_a_step_and_can_be_resumed() {
    struct Operator(u32);
    impl LoopObject<()> for Operator {
        fn physics_process(&mut self, _: &mut (), ctx: &mut Context<()>, _: f32) {
            ctx.stop();
        }

        fn process(&mut self, _: &mut (), ctx: &mut Context<()>, _: f32) {
            self.0 += 1;
            if self.0 > 50 && ctx.is_paused() {
                ctx.resume();
            }
        }
    }
    let (mut server, clock) = (
        GameLoop::new(())
            .with_rate(hz(50))
            .with_time_scale(0.1)
            .unwrap(),
        Sleepy::default(),
    );
    server.register(Operator(0));
    server.pause();
    server.run(&clock);
    assert_eq!(
        (clock.now(), clock.wake_ups.get(), server.ledger().paused()),
        (ms(1200), 60, ms(1000))
    );
}

#[test]
fn a_second_run_does_not_catch_up_the_time_between() {
    let (mut server, clock) = (GameLoop::new(()), Sleepy::default());
    stop_at(&mut server, 60);
    stop_at(&mut server, 120);
    server.run(&clock);
    clock.clock.advance(30.0);
    server.run(&clock);
    assert_eq!((clock.now(), server.ledger().fed()), (ms(32_000), ms(2000)));
}

#[cfg(feature = "std")]
#[test]
fn the_system_clock_never_wakes_early() {
    let clock = acron_fixed_loop::SystemClock::default();
    clock.sleep_until(ms(5));
    clock.sleep_until(Duration::ZERO);
    assert!(clock.now() >= ms(5) && std::time::Instant::now() >= clock.instant_at(ms(5)));
    assert_eq!(clock.instant_at(ms(30)) - clock.instant_at(ms(10)), ms(20));
    assert!(clock.instant_at(Duration::MAX) > clock.instant_at(ms(1)));
}
