//! Joins the parts: what is known this frame, and which part acts on it.
//!
//! Times are in periods of the target rate, unless they are called seconds.

use super::curve::{cost_at, scale_for};
use super::gpu_times::{DELAY, GpuTimes};
use super::lateness::{Lateness, Miss, WHOLE_REFRESH};
use super::pace::{DISTINCT, OutsidePace, TOLERANCE, Window};
use super::{Settings, cpu::CpuLoad, search::Search};
use crate::{FrameTimes, GpuTime, Status};

/// The overrun that is always forgiven, which covers a 59.94 Hz display.
const SLACK: f64 = 0.002;
/// Where nothing holds frames back, they are to take this share of the period.
const UNPACED: f64 = 0.91;
/// A move of the scale by this much can be seen.
const VISIBLE: f64 = 0.02;
/// Each visible move adds 1 to the unrest, which falls by 1 in this many seconds.
const REST: f64 = 1.4;
/// At this unrest the scale waits to rise. From half of it, bursts under `BURST` frames are sat out.
const RESTLESS: f64 = 8.0;
const BURST: u32 = 12;

/// All that the controller has learned.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Model {
    gpu: GpuTimes,
    cpu: CpuLoad,
    lateness: Lateness,
    search: Search,
    pace: OutsidePace,
    window: Window,
    /// Whether the latest window lost time.
    late: bool,
    /// The share of the period that is kept from the GPU, for time that its timer does not see.
    overhead: f64,
    /// Frames to come whose times may still stem from before the latest cut.
    settling: u32,
    unrest: f64,
}

/// The latest frame, as the parts see it.
#[derive(Clone, Copy)]
struct Frame<'a> {
    settings: &'a Settings,
    scale: f64,
    time: f64,
    /// The seconds that frames are to take.
    period: f64,
    /// Whether its time is known, and cannot stem from before the latest cut.
    counts: bool,
    miss: Option<Miss>,
}

impl Model {
    /// Forgets what held only for the old settings, and keeps what frames cost.
    pub fn restarted(&self) -> Self {
        Self {
            gpu: self.gpu,
            // The first frames compile shaders, and show how uneven the display's beat is.
            settling: DELAY,
            ..Self::default()
        }
    }

    /// Takes a frame that was drawn at `scale`, and gives the next scale.
    pub fn update(&mut self, times: FrameTimes, scale: f32, settings: &Settings) -> f32 {
        let was_timed = self.gpu.full_cost().is_some();
        let frame = self.read_frame(times, scale.into(), settings);
        let sample = times.gpu().inspect(|gpu| self.read_gpu(*gpu, &frame));
        let full_cost = self.gpu.full_cost();
        if full_cost.is_some() != was_timed {
            // What the search found, and the moves that were made, rested on other evidence.
            (self.overhead, self.unrest) = (0.0, 0.0);
            self.search.restart(false);
        }
        let window = frame.counts.then(|| self.window.push(frame.time)).flatten();
        let paced = window.and_then(|window| self.follow_pace(window, &frame));
        let next = paced.or_else(|| match full_cost {
            _ if self.pace.dipping => None,
            Some(cost) => self.follow_gpu(cost, sample.is_some(), &frame),
            None => self.search(cost_at(frame.scale), &frame).map(scale_for),
        });
        let next = next.map_or(scale, |next| (next as f32).clamp(settings.floor, 1.0));
        if next != scale {
            self.note_move(next.into(), &frame);
        }
        next
    }

    pub fn status(&self, scale: f32, floor: f32) -> Status {
        let slow = self.cpu.level.max(self.pace.period) > 1.0;
        let late = self.late && self.lateness.since_miss < DELAY;
        if self.pace.dipping || (self.search.is_probing() && !slow && scale < 1.0) {
            Status::Probing
        } else if self.pace.is_gpus || ((slow || late) && scale <= floor) {
            Status::AtFloor
        } else if slow || (late && self.gpu.full_cost().is_some() && scale >= 1.0) {
            // Were the GPU the cause of these misses, its times would have brought a cut by now.
            Status::CpuBound
        } else {
            Status::of_scale(scale, floor)
        }
    }

    fn read_frame<'a>(
        &mut self,
        times: FrameTimes,
        scale: f64,
        settings: &'a Settings,
    ) -> Frame<'a> {
        let (rate, vsync, pace) = (settings.target_rate, settings.vsync, self.pace.period);
        let time = seconds(times.frame()) * rate;
        let cpu = times.cpu().map_or(0.0, seconds) * rate;
        let overrun = time / self.cpu.measure(cpu, time, vsync).max(pace) - 1.0;
        let period = self.cpu.period(vsync).max(pace) / rate;
        self.unrest = (self.unrest - 1.0 / (rate * REST)).max(0.0);
        self.pace.held += period;
        let on_time = if vsync { DISTINCT - 1.0 } else { SLACK };
        self.gpu.count_frame(overrun > on_time);

        // Below scale 1, a larger allowance would be filled by the GPU and cost frames.
        let forgiven = [SLACK, TOLERANCE][usize::from(scale >= 1.0 && pace == 0.0)];
        let least = match vsync {
            // A pace that is out of step with the display loses a little now and then, at any scale.
            _ if pace > 0.0 => WHOLE_REFRESH,
            // Less is a torn frame at worst.
            true => WHOLE_REFRESH / 2.0,
            false => 2.0 * SLACK,
        };
        let miss = (time > 0.0).then(|| self.lateness.measure(overrun, forgiven, least));
        let counts = miss.is_some() && self.settling == 0;
        self.settling = self.settling.saturating_sub(1);
        self.lateness.debt *= f64::from(counts);
        Frame {
            settings,
            scale,
            time,
            period,
            counts,
            miss: miss.flatten().filter(|_| counts),
        }
    }

    fn read_gpu(&mut self, gpu: GpuTime, frame: &Frame) {
        let (time, period) = (seconds(gpu.time()), frame.period);
        let proof = match frame.miss {
            _ if self.unrest > RESTLESS / 2.0 => BURST,
            // Two late frames in a row bear out one GPU time that is no longer than they were.
            Some(miss) if !miss.is_lone() && time < period * (1.0 + miss.overrun) * DISTINCT => 1,
            _ => 2,
        };
        let jump = self.gpu.measure(time, gpu.scale().into(), period, proof);
        // A small jump, or one soon after a move, may be only the cost curve's error.
        if self.gpu.full_cost().is_some() && !(1.0 / DISTINCT..DISTINCT).contains(&jump) {
            self.overhead = 0.0;
            self.search.restart(false);
            if self.pace.overloaded && self.unrest < 0.5 {
                self.pace = OutsidePace::default();
            }
        }
    }

    /// Takes a window of frame times, and gives the next scale if that calls for one.
    fn follow_pace(&mut self, window: Window, frame: &Frame) -> Option<f64> {
        let (settings, scale, mean) = (frame.settings, frame.scale, window.mean());
        let (floor, due) = (f64::from(settings.floor), self.cpu.period(settings.vsync));
        let share = cost_at(scale) * settings.target_rate;
        let gpu = self.gpu.full_cost().map(|cost| cost * share);
        self.late = mean > due * (1.0 + TOLERANCE / 2.0);
        // An overload that fades shows no jump.
        self.pace.overloaded &= gpu.is_some_and(|gpu| gpu * cost_at(floor / scale) >= due);
        let tells = scale <= floor && (self.pace.dipping || mean > self.pace.period + SLACK);
        let mut explained = gpu.unwrap_or(0.0) * DISTINCT;
        if tells && settings.vsync && self.gpu.is_exposed(true) {
            // With no queue, the GPU's time explains all the refreshes that it touches.
            explained = libm::ceil(explained);
        }
        if tells && mean > due.max(explained) * (1.0 + TOLERANCE) {
            let back = self.pace.set(window, floor);
            (self.pace.overloaded, self.overhead) = (gpu > Some(due), 0.0);
            self.pace.is_gpus = explained > due;
            // Where the cuts did help, the floor may be just what fits.
            self.search.restart(back.is_none());
            return back;
        }
        if self.pace.period > 0.0 && (tells || self.pace.has_ended(window)) {
            self.pace = OutsidePace::default();
            self.search.restart(false);
        } else if scale > floor && gpu.is_none_or(|gpu| gpu > due) && self.pace.dip(scale) {
            return Some(floor);
        }
        let room = self.frames_show_cost() && mean < UNPACED * UNPACED + TOLERANCE;
        (room && scale < 1.0 && self.unrest < RESTLESS).then(|| {
            self.search.restart(false);
            scale_for(cost_at(scale) * UNPACED / mean)
        })
    }

    /// The tracker chooses, within the share of the period that the search finds to be the GPU's.
    fn follow_gpu(&mut self, full_cost: f64, sampled: bool, frame: &Frame) -> Option<f64> {
        let (
            Frame {
                settings,
                scale,
                period,
                ..
            },
            share,
        ) = (*frame, 1.0 - self.overhead);
        let used = full_cost * cost_at(scale) / period;
        let busy = used + self.cpu.level;
        // Overhead shows while the GPU is not too slow, as a late window or as a frame that takes as long
        // as CPU and GPU together. With both mostly idle, frames are late for another reason.
        let in_turn = (frame.time / busy - 1.0).abs() < 2.0 * TOLERANCE && !settings.vsync;
        let shows = self.overhead > 0.0 || ((self.late || in_turn) && !self.gpu.was_slow());
        let idle = scale >= 1.0 && busy < (0.6 * frame.time).min(1.0);
        let slowed = self.cpu.level.max(self.pace.period) > 1.0;
        if frame.miss.is_some() && (!shows || idle || slowed) {
            self.search.learn_strays(frame.miss);
        } else if let Some(mut next) = self.search(share, frame) {
            if next < share {
                // A cut starts from what the GPU does use, or the first few would change nothing.
                next *= (used / share + 2.0 * TOLERANCE).min(1.0);
            }
            // More overhead than puts the scale at the floor would only delay its return.
            let least = full_cost * cost_at(settings.floor.into()) / period;
            self.overhead = 1.0 - next.max(least).min(1.0);
        }
        (sampled || share != 1.0 - self.overhead).then_some(())?;
        let exposed = self.gpu.is_exposed(settings.queues());
        let allowed = period * (1.0 - self.overhead);
        let next = self.gpu.tracker.choose(scale, allowed, exposed)?;
        if self.unrest < RESTLESS {
            return Some(next);
        }
        // A cut cannot wait, so it goes a little further, and spares the next.
        (next < scale).then_some(next - 2.0 * VISIBLE * (self.unrest / RESTLESS - 1.0))
    }

    fn search(&mut self, level: f64, frame: &Frame) -> Option<f64> {
        frame.counts.then_some(())?;
        // At level 1 with no GPU times, nothing shows that there is room, and the misses may be overrun.
        if level < 1.0 || self.gpu.full_cost().is_some() {
            self.search.learn_strays(frame.miss);
        }
        let may_probe = self.unrest < RESTLESS && !self.frames_show_cost();
        match frame.miss {
            Some(miss) => self.search.miss(miss, level),
            None => self.search.hit(level, frame.period, may_probe),
        }
    }

    /// Whether frame times stand in for GPU times, since nothing holds frames back.
    fn frames_show_cost(&self) -> bool {
        let free = self.lateness.is_unpaced() && self.pace.period == 0.0;
        free && self.cpu.level < UNPACED * UNPACED && self.gpu.full_cost().is_none()
    }

    fn note_move(&mut self, to: f64, frame: &Frame) {
        let period = frame.period * frame.settings.target_rate;
        let mean = |miss: Miss| period * (1.0 + miss.lost / f64::from(miss.gap));
        self.pace
            .moved(frame.scale, to, frame.miss.map_or(frame.time, mean));
        self.window = Window::default();
        let seen = ((to - frame.scale).abs() / VISIBLE).min(1.0);
        self.unrest = (self.unrest + seen).min(2.0 * RESTLESS);
        if to < frame.scale {
            // A swap chain may still hold two frames from before.
            self.settling = 2;
        } else {
            self.lateness.since_miss = 0;
        }
    }
}

/// A longer time than a minute tells nothing more, and the limit keeps sums and ratios finite.
fn seconds(time: core::time::Duration) -> f64 {
    time.as_secs_f64().min(60.0)
}
