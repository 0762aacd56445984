//! How well a stepper played a capture.

use acron_fixed_loop::{Rate, Smoothing, Stepper};

use super::captures::Capture;

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// Frames of too few or too many steps that later cancel out.
    pub wasted: f64,
    /// The RMS gap between how far the game moved in a frame and how long the frame was shown.
    pub judder_ms: f64,
    /// The largest gap between the game and the clock, in steps.
    pub drift: f64,
}

/// Plays `capture` from each of `phases` starting alphas. Drift is the worst, and the rest are means.
pub fn score(capture: &Capture, rate: Rate, smoothing: Option<Smoothing>, phases: u32) -> Score {
    let mut total = Score::default();
    for phase in 0..phases {
        let one = play(
            capture,
            rate,
            smoothing,
            f64::from(phase) / f64::from(phases),
        );
        total.wasted += one.wasted / f64::from(phases);
        total.judder_ms += one.judder_ms / f64::from(phases);
        total.drift = total.drift.max(one.drift);
    }
    total
}

fn play(capture: &Capture, rate: Rate, smoothing: Option<Smoothing>, alpha: f64) -> Score {
    let mut stepper = Stepper::new(rate)
        .with_max_debt(3600.0)
        .expect("no step takes an hour");
    stepper.feed(alpha / rate.hz());
    stepper.set_smoothing(smoothing);
    let (mut game, mut clock) = (alpha, alpha);
    let (mut steps, mut gaps, mut drift) = (Vec::new(), Vec::new(), 0.0_f64);
    for (&measured, &shown) in capture.measured.iter().zip(&capture.shown) {
        steps.push(stepper.advance(measured).count() as f64);
        let now = stepper.step_count() as f64 + f64::from(stepper.alpha());
        if shown > 0.0 {
            gaps.push(((now - game) / rate.hz() - shown) * 1000.0);
        }
        game = now;
        clock += measured * rate.hz();
        drift = drift.max((game - clock).abs());
    }
    let judder_ms = (gaps.iter().map(|gap| gap * gap).sum::<f64>() / gaps.len() as f64).sqrt();
    Score {
        wasted: wasted(&steps, usual(&capture.measured) * rate.hz()),
        judder_ms,
        drift,
    }
}

/// sum|n - 1| - |sum(n - 1)| for a display near the step rate. For other whole ratios, n is counted
/// over as many frames as make one step, or against the steps that make one frame.
fn wasted(steps: &[f64], steps_per_frame: f64) -> f64 {
    let frames = (1.0 / steps_per_frame).round().max(1.0);
    let expected = steps_per_frame.round().max(1.0);
    let surplus = || {
        steps
            .chunks_exact(frames as usize)
            .map(|chunk| chunk.iter().sum::<f64>() - expected)
    };
    surplus().map(f64::abs).sum::<f64>() - surplus().sum::<f64>().abs()
}

fn usual(times: &[f64]) -> f64 {
    quantile(times.to_vec(), 0.5)
}

pub fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    let index = (values.len() as f64 * share) as usize;
    *values.select_nth_unstable_by(index, f64::total_cmp).1
}
