//! The cost of a tick, for a lone timer and for groups of several sizes.

use std::hint::black_box;

use acron_timers::{EventTimers, Seconds, Timer};
use criterion::{Criterion, criterion_group, criterion_main};

const DT: f32 = 1.0 / 60.0;

fn lone(criterion: &mut Criterion) {
    let mut timer = Timer::repeating(0.8).unwrap().with_autostart(true);
    let exact = Seconds::new(DT).unwrap();
    criterion.bench_function("lone/f32", |bencher| {
        bencher.iter(|| timer.tick(black_box(DT)))
    });
    criterion.bench_function("lone/seconds", |bencher| {
        bencher.iter(|| timer.tick(black_box(exact)))
    });
}

fn groups(criterion: &mut Criterion) {
    for (name, shortest) in [("idle", 1e9), ("busy", 1.0)] {
        for size in [4, 1000, 100_000] {
            let mut timers = EventTimers::new();
            for number in 0..size {
                let period = shortest + f64::from(number % 101) / 60.0;
                timers.every(period, number).unwrap();
            }
            criterion.bench_function(&format!("{name}/{size}"), |bencher| {
                bencher.iter(|| timers.tick(black_box(DT)).count());
            });
        }
    }
}

criterion_group!(benches, lone, groups);
criterion_main!(benches);
