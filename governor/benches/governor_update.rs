//! What one frame costs in each controller.

use acron_governor::{FrameTimes, Governor, GpuTime, PredictiveGovernor, ScaleController};
use criterion::{Criterion, criterion_group, criterion_main};
use std::hint::black_box;
use std::time::Duration;

/// Feeds `controller` a noisy 22 ms load that answers to its scale.
fn bench(
    criterion: &mut Criterion,
    name: &str,
    mut controller: impl ScaleController,
    gpu_timer: bool,
) {
    let mut n = 0u32;
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            n = (n + 37) % 101;
            let scale = controller.scale();
            let cost = Duration::from_micros(
                ((21_000 + 20 * n) as f32 * (0.3 + 0.7 * scale * scale)) as u64,
            );
            let frame = if gpu_timer {
                cost
            } else {
                cost.max(Duration::from_micros(16_667))
            };
            let gpu = gpu_timer.then(|| GpuTime::new(cost, scale));
            controller.update(black_box(FrameTimes::new(frame).with_gpu(gpu)))
        });
    });
}

fn update(criterion: &mut Criterion) {
    bench(criterion, "stepped", Governor::new(), false);
    bench(
        criterion,
        "predictive, timed",
        PredictiveGovernor::default().with_vsync(false),
        true,
    );
    bench(
        criterion,
        "predictive, blind",
        PredictiveGovernor::default().with_vsync(false),
        false,
    );
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = update
}
criterion_main!(benches);
