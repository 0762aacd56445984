//! The cost of an emit, directly, to the owner, and through a queue.

use std::hint::black_box;

use acron_signals::{EmitQueue, Signal};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

fn emit(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("emit");
    for callbacks in [1, 8, 1000] {
        let mut signal = Signal::<u64, u64>::new();
        for weight in 0..callbacks {
            signal
                .connect(move |sum: &mut u64, value: u64| *sum = sum.wrapping_add(value ^ weight));
        }
        let (mut sum, mut queue) = (0, EmitQueue::new());

        group.bench_function(BenchmarkId::new("direct", callbacks), |bencher| {
            bencher.iter(|| signal.emit_to(&mut sum, black_box(1)));
        });
        group.bench_function(BenchmarkId::new("prepared", callbacks), |bencher| {
            bencher.iter(|| signal.prepare(black_box(1)).deliver(&mut sum));
        });
        group.bench_function(BenchmarkId::new("queued", callbacks), |bencher| {
            bencher.iter(|| {
                queue.push(signal.prepare(black_box(1)));
                queue.flush_to(&mut sum);
            });
        });
    }
    group.finish();
}

criterion_group!(benches, emit);
criterion_main!(benches);
