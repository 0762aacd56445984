//! Ten minutes of the built-in match: the time of a step, and the heap, minute by minute.

use std::time::{Duration, Instant};

use clap::Parser;
use demo::session::{Pilot, Session};
use demo::shell::flags::Flags;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const STEPS_A_MINUTE: u32 = 3600;

fn main() -> anyhow::Result<()> {
    let mut session = Session::new(
        &Flags::parse_from(["demo"]),
        demo::sim::controls(),
        Pilot::Bot,
    )?;
    let mut peaks = Vec::new();
    println!("minute  mean step  99th percentile  peak heap  wave");
    for minute in 1..=10 {
        HEAP.reset_peak_usage();
        let mut times: Vec<Duration> = (0..STEPS_A_MINUTE)
            .map(|_| {
                let began = Instant::now();
                session.game.step(1);
                began.elapsed()
            })
            .collect();
        times.sort();
        let mean = times.iter().sum::<Duration>() / STEPS_A_MINUTE;
        let [mean, slow] =
            [mean, times[times.len() * 99 / 100]].map(|time| time.as_secs_f64() * 1000.0);
        let (peak, wave) = (
            HEAP.peak_usage_as_mb(),
            session.game.state().round.waves.number,
        );
        println!("{minute:>6}  {mean:>6.3} ms  {slow:>12.3} ms  {peak:>6.2} MB  {wave:>4}");
        peaks.push(peak);
    }
    let highest = |peaks: &[f32]| peaks.iter().copied().fold(0.0, f32::max);
    println!(
        "peak heap, last five minutes / first five: {:.2}",
        highest(&peaks[5..]) / highest(&peaks[..5])
    );
    Ok(())
}
