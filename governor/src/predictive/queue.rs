//! Whether frames queue, so that a slow one is absorbed. The hint is a first guess, and frames correct it.

use super::fields::{COUNTS, fields};
use super::target::Target;

/// Derived: frames by which a GPU time may trail its frame: three in a queue, and the rest to read it back.
pub(super) const MAX_GPU_DELAY: u32 = 7;
/// Fitted: slow frames that must be late, with none absorbed between, to end the belief in a queue.
const MAX_SCORE: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct QueueEstimate {
    /// Frames count as queued above 0. `None` until they have shown something.
    score: Option<f64>,
    overran: bool,
    /// Frames for which the latest late one may still be what a GPU time is about.
    late_for: u32,
}

fields! { QueueEstimate => score in -MAX_SCORE..=MAX_SCORE; overran, late_for in COUNTS }

impl QueueEstimate {
    pub fn is_queued(&self, target: Target) -> bool {
        self.score(target) > 0.0
    }

    /// Takes a frame's time and any GPU time, in periods. Only with no queue is a frame late because
    /// of a lone, small overrun.
    pub fn measure(&mut self, frame: f64, gpu: Option<f64>, target: Target) {
        let on_time = frame < if target.vsync { 1.15 } else { 1.002 };
        self.late_for = if on_time {
            self.late_for.saturating_sub(1)
        } else {
            MAX_GPU_DELAY
        };
        let Some(gpu) = gpu else { return };
        if !core::mem::replace(&mut self.overran, gpu > 1.0) && (1.005..1.25).contains(&gpu) {
            let absorbed = self.late_for == 0;
            let score = self.score(target) + if absorbed { MAX_SCORE } else { -1.0 };
            self.score = Some(score.clamp(-MAX_SCORE, MAX_SCORE));
        }
    }

    /// Under vsync a queue is assumed even against the hint, though weakly. A wrong guess of a queue
    /// shows at the first slow frame, while a wrong guess of none avoids the frames that would show it.
    fn score(&self, target: Target) -> f64 {
        let hinted = target.frame_latency.is_some_and(|frames| frames >= 2);
        self.score
            .unwrap_or(2.0 * f64::from(target.vsync) + f64::from(hinted))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(vsync: bool, frame_latency: Option<u32>) -> Target {
        Target {
            vsync,
            frame_latency,
            ..Target::TEST
        }
    }

    /// Plays a frame of `frame` periods, and then its GPU time of `gpu` periods `delay` frames later.
    fn slow(queue: &mut QueueEstimate, frame: f64, gpu: f64, delay: u32, target: Target) -> bool {
        queue.measure(frame, Some(0.9), target);
        (1..delay).for_each(|_| queue.measure(1.0, None, target));
        queue.measure(1.0, Some(gpu), target);
        queue.is_queued(target)
    }

    #[test]
    fn vsync_and_the_hint_each_make_a_queue_take_more_late_frames_to_disprove() {
        let late_frames = |vsync, hint| {
            let (mut queue, target) = (QueueEstimate::default(), target(vsync, hint));
            let first = usize::from(queue.is_queued(target));
            first
                + (0..9)
                    .take_while(|_| slow(&mut queue, 2.0, 1.1, 2, target))
                    .count()
        };
        assert_eq!(
            [None, Some(1), Some(2)].map(|hint| late_frames(false, hint)),
            [0, 0, 1]
        );
        assert_eq!(
            [None, Some(1), Some(2)].map(|hint| late_frames(true, hint)),
            [2, 2, 3]
        );
    }

    #[test]
    fn a_small_overrun_with_no_recent_late_frame_shows_a_queue() {
        let shows = |frame, gpu, delay| {
            slow(
                &mut QueueEstimate::default(),
                frame,
                gpu,
                delay,
                target(false, None),
            )
        };
        assert_eq!(
            [shows(1.0, 1.01, 2), shows(1.0, 1.24, 2), shows(1.1, 1.1, 7)],
            [true; 3]
        );
        assert_eq!(
            [
                shows(1.0, 1.004, 2),
                shows(1.0, 1.25, 2),
                shows(1.01, 1.01, 6)
            ],
            [false; 3]
        );
    }
}
