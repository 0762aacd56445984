//! The control law: which evidence there is this frame, and which part acts on it.

use super::audit::Audit;
use super::curve::Curve;
use super::goal::Goal;
use super::overhead::Overhead;
use super::pacing::Pacing;
use super::search::Search;
use super::spikes::Shelter;
use super::tracker::{Sample, Tracker};
use crate::{FrameTimes, Status};
use core::ops::RangeInclusive;
use core::time::Duration;

/// Frames after a move whose times may still be those of the old scale, as a swap chain queues two.
const SETTLE: u32 = 2;
/// Frames without a GPU time after which the timer counts as gone. That is longer than any delay,
/// and at the start it also lets the first frames, which compile shaders, go by.
const GPU_GAP: u32 = 12;
/// A lone frame of more than this many periods is a hitch, which says nothing about the scale.
const HITCH: f64 = 2.5;
/// Times and scales beyond these tell nothing more, and would only strain the arithmetic.
pub(super) const LONGEST: f64 = 60.0;
pub(super) const GPU_SCALES: RangeInclusive<f64> = 0.005..=4.0;

/// The best that is known about what frames cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Evidence {
    #[default]
    GpuTimes,
    FrameTimes,
    Misses,
}

/// All that the controller has learned.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Law {
    evidence: Evidence,
    curve: Curve,
    pacing: Pacing,
    tracker: Option<Tracker>,
    overhead: Overhead,
    search: Search,
    shelter: Shelter,
    audit: Audit,
    /// Frames since the latest GPU time, cut, and move of either kind.
    since_gpu: u32,
    since_cut: u32,
    since_move: u32,
    last_miss: Option<f64>,
}

/// One frame, as read.
#[derive(Clone, Copy, Debug)]
struct Frame {
    time: Option<f64>,
    /// Its time, if it was late and the CPU time does not explain that.
    miss: Option<f64>,
    /// If the frame before missed too, the shorter of the two.
    in_a_row: Option<f64>,
    gpu: Option<Sample>,
}

impl Law {
    /// Forgets what held only for the old settings, and keeps what frames cost.
    pub fn restart(&mut self) {
        *self = Self {
            evidence: self.evidence,
            curve: self.curve,
            tracker: self.tracker,
            since_gpu: self.since_gpu,
            ..Self::default()
        };
    }

    /// Takes a frame that was drawn at `scale`, and gives the next scale.
    pub fn update(&mut self, times: FrameTimes, scale: f64, goal: Goal) -> f64 {
        let frame = self.read(times, scale, goal);
        let next = self
            .undo_futile_cuts(frame, scale, goal)
            .unwrap_or_else(|| match self.evidence {
                Evidence::GpuTimes => self.follow_gpu_times(frame, scale, goal),
                _ if self.audit.is_futile() => scale,
                Evidence::FrameTimes => self.follow_frame_times(frame, scale, goal),
                Evidence::Misses => self.follow_misses(frame, scale, goal),
            });
        let next = narrow(next.clamp(goal.floor, 1.0));
        if next != scale {
            self.since_move = 0;
            if next < scale {
                self.since_cut = 0;
            }
            let proven = self.gpu_times_tell_all();
            self.audit
                .moved(scale, next, frame.time.unwrap_or(0.0), proven);
        }
        next
    }

    pub fn status(&self, scale: f64, goal: Goal) -> Status {
        let late = self.pacing.is_mostly_late();
        let cpu = self.pacing.cpu();
        // Were the GPU the cause of these misses, its times would have brought a cut by now.
        let not_the_gpu = self.gpu_times_tell_all();
        let cpu_is_slow = cpu > goal.budget || (late && self.last_miss.is_some() && not_the_gpu);
        if self.audit.is_futile() || (cpu_is_slow && scale > goal.floor) {
            Status::CpuBound
        } else if self.search.is_probing() {
            Status::Probing
        } else if late && scale <= goal.floor {
            Status::AtFloor
        } else {
            Status::of_scale(scale as f32, goal.floor as f32)
        }
    }

    /// Whether there are GPU times, and no overhead that they miss.
    fn gpu_times_tell_all(&self) -> bool {
        self.evidence == Evidence::GpuTimes && self.overhead.time(self.pacing.cpu()) == 0.0
    }

    fn read(&mut self, times: FrameTimes, scale: f64, goal: Goal) -> Frame {
        let seconds = |time: Duration| time.as_secs_f64().min(LONGEST);
        for frames in [
            &mut self.since_gpu,
            &mut self.since_cut,
            &mut self.since_move,
        ] {
            *frames = frames.saturating_add(1);
        }
        self.pacing.read_cpu(times.cpu().map_or(0.0, seconds));
        let time = Some(seconds(times.frame())).filter(|time| *time > 0.0);
        let miss = time.filter(|time| self.pacing.read_frame(*time, scale, goal));
        let last_miss = core::mem::replace(&mut self.last_miss, miss);
        let miss = miss.filter(|_| self.since_cut > SETTLE);
        let in_a_row = miss.zip(last_miss).map(|(this, last)| this.min(last));

        let gpu = times.gpu().map(|gpu| {
            self.since_gpu = 0;
            let drawn_at = f64::from(gpu.scale()).clamp(*GPU_SCALES.start(), *GPU_SCALES.end());
            Sample {
                cost: seconds(gpu.time()),
                scale: drawn_at,
                witness: in_a_row.filter(|_| drawn_at == scale),
                from_gpu: true,
            }
        });
        let evidence = match self.pacing.shows_cost() {
            _ if self.since_gpu < GPU_GAP => Evidence::GpuTimes,
            true => Evidence::FrameTimes,
            false => Evidence::Misses,
        };
        if core::mem::replace(&mut self.evidence, evidence) != evidence {
            // The curve goes too: without GPU times, a wrong one could never be put right.
            (self.curve, self.tracker, self.overhead, self.search) = Default::default();
        }
        Frame {
            time,
            miss,
            in_a_row,
            gpu,
        }
    }

    fn undo_futile_cuts(&mut self, frame: Frame, scale: f64, goal: Goal) -> Option<f64> {
        let time = frame.time.filter(|_| self.since_move > SETTLE)?;
        let from = self
            .audit
            .step(time, !self.pacing.shows_cost(), scale, &self.curve, goal)?;
        (self.tracker, self.overhead) = Default::default();
        // While every frame is late anyway, there is nothing to shelter from.
        Some(if from >= self.ceiling(goal) {
            1.0
        } else {
            from
        })
    }

    fn follow_gpu_times(&mut self, frame: Frame, scale: f64, goal: Goal) -> f64 {
        let cpu = self.pacing.cpu();
        let miss = frame.miss.filter(|_| !self.audit.is_futile());
        self.overhead
            .step(miss, frame.gpu.map(|gpu| gpu.cost), cpu, goal);
        let allowed = if cpu > goal.budget {
            goal.allowed(cpu)
        } else {
            goal.budget - self.overhead.time(cpu)
        };
        frame
            .gpu
            .map_or(scale, |sample| self.track(sample, scale, allowed))
    }

    fn follow_frame_times(&mut self, frame: Frame, scale: f64, goal: Goal) -> f64 {
        // A frame that waited for the CPU does not show the GPU's cost.
        let cost = frame
            .time
            .filter(|time| self.since_move > SETTLE && !self.pacing.is_cpus_doing(*time, goal));
        cost.map_or(scale, |cost| {
            self.track(
                Sample {
                    cost,
                    scale,
                    witness: None,
                    from_gpu: false,
                },
                scale,
                goal.budget,
            )
        })
    }

    fn track(&mut self, sample: Sample, scale: f64, allowed: f64) -> f64 {
        let Some(tracker) = &mut self.tracker else {
            // One sample may be a hitch, so nothing is decided on it.
            self.tracker = Some(Tracker::new(sample));
            return scale;
        };
        tracker.measure(sample, &mut self.curve);
        tracker.choose(scale, allowed, &self.curve)
    }

    fn follow_misses(&mut self, frame: Frame, scale: f64, goal: Goal) -> f64 {
        let is_hitch =
            frame.in_a_row.is_none() && frame.miss.is_some_and(|time| time > HITCH * goal.budget);
        if frame.time.is_none() || is_hitch || self.since_cut <= SETTLE {
            return scale;
        }
        let ceiling = self.ceiling(goal);
        let next = match frame.miss {
            Some(_) => self
                .search
                .miss(frame.in_a_row, scale, ceiling, &self.curve, goal),
            None => Some(self.search.hit(scale, ceiling, &self.curve, goal)),
        };
        self.shelter
            .step(next.is_none() && scale >= ceiling, goal.budget);
        next.unwrap_or(scale)
    }

    fn ceiling(&self, goal: Goal) -> f64 {
        narrow(self.shelter.ceiling()).max(goal.floor)
    }

    /// Whether this is a state that frames could have led to.
    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        self.curve.is_sound()
            && self.pacing.is_sound()
            && self.tracker.is_none_or(|tracker| tracker.is_sound())
            && self.overhead.is_sound()
            && self.search.is_sound()
            && self.shelter.is_sound()
            && self.audit.is_sound()
            && super::goal::within([self.last_miss.unwrap_or(0.0)], LONGEST)
    }
}

/// The game sees the scale as an `f32`, and it has to compare equal when it comes back.
fn narrow(scale: f64) -> f64 {
    f64::from(scale as f32)
}
