//! Joins the parts: which evidence there is this frame, and which part acts on it.

use super::fields::{COUNTS, TIMES, fields};
use super::lateness::{Lateness, Miss};
use super::queue::{MAX_GPU_DELAY, QueueEstimate};
use super::target::{MAX_TIME, Target};
use super::{cpu::CpuLoad, overhead::Overhead, pace::OutsidePace, search::Search};
use super::{timer_check::TimerCheck, tracker::LoadTracker};
use crate::{FrameTimes, GpuTime, Status};

/// Derived: frames without a GPU time after which the timer counts as gone. That is longer than any
/// delay, and at the start it also lets the first frames, which compile shaders, go by.
const GPU_GAP: u32 = 12;
/// Fitted: when the CPU takes more of the period than this, frame times say little about the GPU.
const BUSY_CPU: f64 = 0.8;
/// Fitted: a late frame of which the CPU and GPU times make up less than this was late for another reason.
const BUSY_SHARE: f64 = 0.6;
/// Fitted: two frames in a row of over this many periods confirm a jump in the GPU's time.
const LATE: f64 = 1.06;
/// Fitted: a probe gives the GPU at most this much more of the period, as the tracker adds a margin of its own.
const MAX_RELEASE: f64 = 0.08;

/// The best that is known about what frames cost.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Evidence {
    GpuTimes,
    FrameTimes,
    Misses,
}

/// All that the controller has learned.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Model {
    tracker: LoadTracker,
    timer: TimerCheck,
    cpu: CpuLoad,
    lateness: Lateness,
    queue: QueueEstimate,
    search: Search,
    overhead: Overhead,
    pace: OutsidePace,
    /// Frames since the latest GPU time, cut, and move of either kind.
    since_gpu: u32,
    since_cut: u32,
    since_move: u32,
    /// The latest frame's time and the one before, or 0 if unknown.
    time: f64,
    last_time: f64,
}

fields! { Model => tracker, timer, cpu, lateness, queue, search, overhead, pace in COUNTS;
since_gpu, since_cut, since_move in COUNTS; time, last_time in TIMES }

impl Model {
    /// Forgets what held only for the old settings, and keeps what frames cost.
    pub(super) fn restart(&mut self) {
        let old = core::mem::take(self);
        (self.tracker, self.timer, self.since_gpu) = (old.tracker, old.timer, old.since_gpu);
    }

    /// Takes a frame, and gives the next scale.
    pub(super) fn update(&mut self, times: FrameTimes, target: Target) -> f32 {
        let before = self.evidence(target);
        let miss = self.read_frame(times, target);
        let gpu = self.read_gpu(times, target);
        let evidence = self.evidence(target);
        if evidence != before {
            // The tracker's curve goes too: without GPU times, a wrong one could never be put right.
            (self.tracker, self.overhead, self.search) = Default::default();
        }
        let paced = self.follow_pace(target);
        let next = paced.unwrap_or_else(|| match evidence {
            _ if self.pace.is_dipping() => target.scale,
            Evidence::GpuTimes => self.follow_gpu(gpu, miss, target),
            Evidence::FrameTimes => self.follow_frame_times(target),
            Evidence::Misses => {
                let level = self.search(miss, self.tracker.curve.cost(target.scale), target);
                self.tracker.curve.scale(level)
            }
        });
        let next = next.clamp(target.floor, 1.0) as f32;
        if f64::from(next) != target.scale {
            self.note_move(miss, next.into(), target);
        }
        next
    }

    pub(super) fn status(&self, target: Target) -> Status {
        let Target { scale, floor, .. } = target;
        let slow = self.cpu.level().max(self.pace.period()) > target.budget;
        let late = self.lateness.is_late() && self.time > target.budget;
        if self.pace.is_dipping() || (self.search.is_probing() && !slow && scale < 1.0) {
            Status::Probing
        } else if (slow || late) && scale <= floor {
            Status::AtFloor
        } else if slow || (late && self.since_gpu < GPU_GAP && scale >= 1.0) {
            // Were the GPU the cause of these misses, its times would have brought a cut by now.
            Status::CpuBound
        } else {
            Status::of_scale(scale as f32, floor as f32)
        }
    }

    fn evidence(&self, target: Target) -> Evidence {
        let idle_cpu = self.cpu.level() < BUSY_CPU * target.budget;
        if self.since_gpu < GPU_GAP {
            Evidence::GpuTimes
        } else if self.lateness.is_unpaced() && idle_cpu && self.pace.period() == 0.0 {
            Evidence::FrameTimes
        } else {
            Evidence::Misses
        }
    }

    /// How long frames are to take: the budget, unless the CPU or an outside pace is slower.
    fn period(&self, target: Target) -> f64 {
        self.cpu.period(target).max(self.pace.period())
    }

    /// Whether the latest frame's time is known, and cannot stem from before a move `since` frames ago.
    /// Any swap chain may queue two, and a hint of more than three is not worth slower cuts if it is wrong.
    fn is_settled(&self, since: u32, target: Target) -> bool {
        self.time > 0.0 && since > target.frame_latency.unwrap_or(0).clamp(2, 3)
    }

    fn read_frame(&mut self, times: FrameTimes, target: Target) -> Option<Miss> {
        let counts = [self.since_gpu, self.since_cut, self.since_move];
        [self.since_gpu, self.since_cut, self.since_move] = counts.map(|n| n.saturating_add(1));
        (self.last_time, self.time) = (self.time, seconds(times.frame()));
        let cpu = times.cpu().map_or(0.0, seconds);
        self.cpu.measure(cpu, self.time, target);
        if self.time == 0.0 {
            return None;
        }
        let period = self.cpu.last_period(self.time, target);
        let periods = self.time / period.max(self.pace.period());
        let telling = self.period(target) == target.budget && self.timer.is_trusted();
        // While most frames are late, one more says nothing about a queue.
        let gpu = times.gpu().filter(|_| telling && !self.lateness.is_late());
        let gpu = gpu.map(|gpu| seconds(gpu.time()) / target.budget);
        self.queue.measure(periods, gpu, target);
        let at_limit = target.scale >= 1.0 || target.scale <= target.floor;
        // An outside pace holds frames back as vsync does.
        let paced = target.vsync || self.pace.period() > target.budget;
        let miss = self.lateness.measure(periods - 1.0, at_limit, paced);
        if self.is_settled(self.since_cut, target) {
            return miss;
        }
        self.lateness.clear_debt();
        None
    }

    fn read_gpu(&mut self, times: FrameTimes, target: Target) -> Option<GpuTime> {
        let gpu = times.gpu()?;
        if self.time > 0.0 && self.lateness.since_miss > MAX_GPU_DELAY {
            let share = seconds(gpu.time()) / self.period(target);
            self.timer.measure(share, target.scale <= target.floor);
        }
        self.timer.is_trusted().then(|| self.since_gpu = 0)?;
        Some(gpu)
    }

    fn follow_pace(&mut self, target: Target) -> Option<f64> {
        self.is_settled(self.since_move, target).then_some(())?;
        let (evidence, budget) = (self.evidence(target), self.cpu.period(target));
        let mean = self.pace.measure(self.time, budget)?;
        let timed = evidence == Evidence::GpuTimes;
        let (cost, curve) = (self.tracker.full_cost(), self.tracker.curve);
        let waits = target.vsync && !self.queue.is_queued(target);
        let unrounded = evidence == Evidence::FrameTimes || (timed && !waits);
        let dipped = self.pace.is_dipping();
        let (cost, target) = (cost.filter(|_| timed), Target { budget, ..target });
        let next = self.pace.step(mean, cost, unrounded, curve, target)?;
        let at_edge = self.pace.period() > 0.0 && (dipped || next <= target.floor);
        self.search.restart(at_edge);
        self.overhead.share = 0.0;
        if !timed {
            // Both measured against another period.
            (self.tracker, self.lateness) = Default::default();
        }
        Some(next)
    }

    fn follow_gpu(&mut self, gpu: Option<GpuTime>, miss: Option<Miss>, target: Target) -> f64 {
        let (period, since_miss) = (self.period(target), self.lateness.since_miss);
        let overran = gpu.is_some_and(|gpu| seconds(gpu.time()) > period);
        let unexplained = self.overhead.step(since_miss, miss.is_some(), overran);
        let full_cost = self.tracker.full_cost().unwrap_or(0.0);
        let (busy, scale) = (full_cost + self.cpu.level(), target.scale);
        let idle = scale >= 1.0 && busy < period.min(BUSY_SHARE * self.time);
        // With a slow CPU the target rate is out of reach, and a few frames are not worth many pixels.
        if miss.is_none() || (unexplained && !idle && self.cpu.level() <= target.budget) {
            let level = self.search(miss, 1.0 - self.overhead.share, target);
            self.overhead.share = (1.0 - level).max(self.overhead.share - MAX_RELEASE);
        }
        // More overhead than puts the scale at the floor would only delay its return.
        let floor_share = full_cost * self.tracker.curve.cost(target.floor) / period;
        self.overhead.share = self.overhead.share.min(1.0 - floor_share).max(0.0);
        let Some(gpu) = gpu else { return scale };
        let (cost, drawn_at) = (seconds(gpu.time()), f64::from(gpu.scale()));
        let both = self.time.min(self.last_time);
        let late = (drawn_at == scale && both > LATE * period).then_some(both);
        let allowed = period * (1.0 - self.overhead.share);
        let queued = self.queue.is_queued(target);
        self.tracker.learn_curve(cost, drawn_at);
        self.tracker.measure(cost, drawn_at, late, queued);
        self.tracker.choose(scale, allowed, queued)
    }

    fn follow_frame_times(&mut self, target: Target) -> f64 {
        // A frame that waited for the CPU does not show the GPU's cost.
        let waited = self.cpu.last_period(self.time, target) > target.budget;
        if waited || !self.is_settled(self.since_move, target) {
            return target.scale;
        }
        self.tracker.measure(self.time, target.scale, None, false);
        self.tracker.choose(target.scale, target.budget, false)
    }

    fn search(&mut self, miss: Option<Miss>, level: f64, target: Target) -> f64 {
        match miss {
            _ if !self.is_settled(self.since_cut, target) => level,
            Some(miss) => self.search.miss(miss, level),
            None => self.search.hit(level, self.period(target)),
        }
    }

    fn note_move(&mut self, miss: Option<Miss>, to: f64, target: Target) {
        self.since_move = 0;
        if to < target.scale {
            self.since_cut = 0;
        } else {
            self.lateness.since_miss = 0;
        }
        let mean_time = miss.map(|miss| self.period(target) * (1.0 + miss.mean_overrun()));
        let time = mean_time.unwrap_or(self.time);
        self.pace.moved(target.scale, to, time);
    }
}

fn seconds(time: core::time::Duration) -> f64 {
    time.as_secs_f64().min(MAX_TIME)
}
