//! The cost of a step, a frame and a removal. It first prints the ratios that the targets are about.

use std::hint::black_box;
use std::time::{Duration, Instant};

use acron_fixed_loop::{Context, GameLoop, Handle, LoopObject, Smoothing, Stepper};
use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};

/// Does next to nothing in each of a step's three calls.
#[derive(Default)]
struct Trivial(f32);

impl LoopObject<()> for Trivial {
    fn physics_process(&mut self, _: &mut (), _: &mut Context<()>, dt: f32) {
        self.0 += dt;
    }

    fn after_physics(&mut self, _: &mut (), _: &mut Context<()>, dt: f32) {
        self.0 -= dt;
    }

    fn update_visuals(&mut self, _: &mut (), _: &mut Context<()>, alpha: f32) {
        self.0 *= alpha;
    }
}

/// The floor: the same calls with no handles, removal or context.
trait Bare {
    fn physics_process(&mut self, dt: f32);
    fn after_physics(&mut self, dt: f32);
    fn update_visuals(&mut self, alpha: f32);
}

impl Bare for Trivial {
    fn physics_process(&mut self, dt: f32) {
        self.0 += dt;
    }

    fn after_physics(&mut self, dt: f32) {
        self.0 -= dt;
    }

    fn update_visuals(&mut self, alpha: f32) {
        self.0 *= alpha;
    }
}

fn bare_objects(count: usize) -> Vec<Box<dyn Bare>> {
    (0..count)
        .map(|_| Box::new(Trivial::default()) as _)
        .collect()
}

fn bare_step(objects: &mut [Box<dyn Bare>]) {
    let (objects, dt, alpha) = black_box((objects, 1.0 / 60.0, 0.0));
    objects
        .iter_mut()
        .for_each(|object| object.physics_process(dt));
    objects
        .iter_mut()
        .for_each(|object| object.after_physics(dt));
    objects
        .iter_mut()
        .for_each(|object| object.update_visuals(alpha));
}

type Populated = (GameLoop<()>, Vec<Handle<Trivial>>);

fn populated(count: usize) -> Populated {
    let mut game = GameLoop::new(());
    let handles = (0..count)
        .map(|_| game.register(Trivial::default()))
        .collect();
    game.step(1);
    (game, handles)
}

/// Oldest first, which is the worst order for a plain `Vec`.
fn remove_all((game, handles): &mut Populated) {
    for &handle in handles.iter() {
        black_box(game.unregister(handle));
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// Takes turns and keeps each side's best, so that a busy machine slows neither more than the other.
fn best_of<const N: usize>(rounds: u32, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..rounds).fold([f64::INFINITY; N], |best, _| {
        let times = round();
        std::array::from_fn(|side| best[side].min(times[side]))
    })
}

fn print_ratios() {
    for count in [1_000, 10_000, 100_000] {
        let (mut game, mut bare) = (populated(count).0, bare_objects(count));
        let [ours, floor] = best_of(500, || {
            [timed(|| game.step(1)), timed(|| bare_step(&mut bare))]
        });
        let [removal] = best_of(20, || {
            let mut population = populated(count);
            [timed(|| remove_all(&mut population))]
        });
        let each = |seconds: f64| seconds * 1e9 / count as f64;
        println!(
            "{count:>6} objects: step {:.2} ns each, {:.2}x the bare loop; removal {:.1} ns each",
            each(ours),
            ours / floor,
            each(removal),
        );
    }
    let mut steppers = [None, Some(Smoothing::new())].map(jittery_frames);
    let [plain, smoothed] = best_of(500, || {
        steppers
            .each_mut()
            .map(|frame| timed(|| (0..1000).map(|_| frame()).sum::<usize>()))
    });
    println!(
        "a stepper's frame: {:.0} ns, and {:.1}x that with smoothing",
        plain * 1e6,
        smoothed / plain,
    );
}

/// Each call feeds a stepper one more frame, and counts its steps.
fn jittery_frames(smoothing: Option<Smoothing>) -> impl FnMut() -> usize {
    let mut stepper = Stepper::default().with_smoothing(smoothing);
    let times = [16_200, 17_400, 16_100, 16_967].map(Duration::from_micros);
    let mut times = times.into_iter().cycle();
    move || {
        let steps = stepper.advance(black_box(times.next().unwrap()));
        steps.map(black_box).count()
    }
}

fn objects(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("objects");
    for count in [1_000, 10_000, 100_000] {
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::new("step", count), |bencher| {
            let mut game = populated(count).0;
            bencher.iter(|| game.step(1));
        });
        group.bench_function(BenchmarkId::new("bare", count), |bencher| {
            let mut objects = bare_objects(count);
            bencher.iter(|| bare_step(&mut objects));
        });
        group.bench_function(BenchmarkId::new("remove_all", count), |bencher| {
            bencher.iter_batched_ref(|| populated(count), remove_all, BatchSize::PerIteration);
        });
    }
    group.finish();
}

fn frames(criterion: &mut Criterion) {
    for (name, smoothing) in [
        ("frame/plain", None),
        ("frame/smoothed", Some(Smoothing::new())),
    ] {
        let mut frame = jittery_frames(smoothing);
        criterion.bench_function(name, |bencher| bencher.iter(&mut frame));
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "--bench") {
        print_ratios();
    }
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .sample_size(20)
        .configure_from_args();
    objects(&mut criterion);
    frames(&mut criterion);
    criterion.final_summary();
}
