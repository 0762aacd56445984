//! In a binary of its own, because it replaces the allocator.

use acron_fixed_loop::{GameLoop, Interpolated, ManualClock, Pacer, Smoothing};

#[test]
fn a_steady_step_allocates_nothing() {
    let mut game = GameLoop::new(Interpolated::new(0.0)).with_smoothing(Smoothing::new());
    let handles: Vec<_> = (0..100)
        .map(|_| game.register_fn(|x, _, dt| x.push(x.current() + dt)))
        .collect();
    game.register_fn(move |_, ctx, _| {
        // Reaching and removing others is free too, and so is closing the gaps.
        let next = handles[ctx.step_count() as usize / 10];
        assert!(!ctx.contains(next) || ctx.unregister(next));
    });
    let (clock, mut pacer) = (ManualClock::new(), Pacer::default());
    game.run_frame(&clock);

    let allocations = allocation_counter::measure(|| {
        for _ in 0..600 {
            pacer.wait(&clock);
            game.run_frame(&clock);
        }
        assert!(game.ledger().simulated().as_secs() >= 9);
    });

    assert_eq!(allocations.count_total, 0);
    assert!(game.object_count() < 50);
}

#[test]
fn objects_that_come_and_go_hold_memory_flat() {
    let mut game = GameLoop::new(());
    for _ in 0..10 {
        game.register_fn(|_, ctx, _| {
            ctx.register_fn(|_, ctx, _| ctx.unregister_self());
        });
    }
    game.step(100);

    let allocations = allocation_counter::measure(|| assert_eq!(game.step(1000), 1000));

    assert_eq!((allocations.bytes_current, game.object_count()), (0, 20));
}
