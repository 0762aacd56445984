//! A tick of many timers. Each side hands over the number of every timer that fires.

use std::hint::black_box;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Duration;

use acron_timers::{EventTimers, Seconds, SignalTimers, TimeSpan, Timer};
use bevy_time::TimerMode;
use hierarchical_hash_wheel_timer::IdOnlyTimerEntry;
use hierarchical_hash_wheel_timer::wheels::cancellable::QuadWheelWithOverflow;

use crate::race::Side;

/// A tick at 60 Hz, as our loop and Bevy's hand it out.
pub const DT: f32 = 1.0 / 60.0;
const BEVY_DT: Duration = Duration::from_nanos(16_666_667);

/// A repeating timer, part of the way through its period. Both are in ticks.
#[derive(Clone, Copy)]
pub struct Spec {
    period: u32,
    elapsed: u32,
}

/// A fixed pseudo-random sequence: Knuth's MMIX generator, less its weak low bits.
fn noise() -> impl FnMut(u32) -> u32 {
    let mut state = 1_u64;
    move |below| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (state >> 32) as u32 % below
    }
}

fn spread(count: usize, periods: RangeInclusive<u32>) -> Vec<Spec> {
    let mut random = noise();
    let mut spec = || {
        let period = periods.start() + random(periods.end() - periods.start() + 1);
        Spec {
            period,
            elapsed: random(period),
        }
    };
    (0..count).map(|_| spec()).collect()
}

/// About 1% fire in each tick.
pub fn busy(count: usize) -> Vec<Spec> {
    spread(count, 60..=160)
}

/// About 10 in a million fire in each tick.
pub fn sparse(count: usize) -> Vec<Spec> {
    spread(count, 60_000..=160_000)
}

/// None fires.
pub fn idle(count: usize) -> Vec<Spec> {
    vec![
        Spec {
            period: u32::MAX,
            elapsed: 0
        };
        count
    ]
}

impl Spec {
    fn ours(&self) -> Timer {
        let seconds = |ticks| Seconds::ratio(ticks, 60).expect("60 is not zero");
        let timer = Timer::repeating(seconds(self.period)).expect("no period is zero");
        let mut timer = timer.with_autostart(true);
        timer.tick(seconds(self.elapsed));
        timer
    }

    fn bevy(&self) -> bevy_time::Timer {
        let mut timer = bevy_time::Timer::new(BEVY_DT * self.period, TimerMode::Repeating);
        timer.tick(BEVY_DT * self.elapsed);
        timer
    }
}

fn event_group(timers: impl Iterator<Item = Timer>) -> EventTimers<u32> {
    let mut group = EventTimers::new();
    for (number, timer) in (0..).zip(timers) {
        group.add(timer, number);
    }
    group
}

fn tick_group(group: &mut EventTimers<u32>, dt: impl TimeSpan) -> usize {
    group.tick(black_box(dt)).map(black_box).count()
}

fn tick_bevy(timers: &mut [bevy_time::Timer], dt: Duration) -> usize {
    let (dt, mut fired) = (black_box(dt), 0);
    for (number, timer) in timers.iter_mut().enumerate() {
        for _ in 0..timer.tick(dt).times_finished_this_tick() {
            black_box(number);
            fired += 1;
        }
    }
    fired
}

pub fn group(specs: &[Spec]) -> impl Side + use<> {
    let mut group = event_group(specs.iter().map(Spec::ours));
    move || tick_group(&mut group, DT)
}

/// Each deadline is moved to some point within its tick, so the timeouts have to be sorted.
pub fn scattered_group(specs: &[Spec]) -> impl Side + use<> {
    let mut random = noise();
    let mut group = event_group(specs.iter().map(|spec| {
        let mut timer = spec.ours();
        timer.tick(Duration::from_micros(random(16_000).into()));
        timer
    }));
    move || tick_group(&mut group, DT)
}

pub fn signal_group(specs: &[Spec]) -> impl Side + use<> {
    let mut group = SignalTimers::new();
    for spec in specs {
        group.add(spec.ours(), |fired: &mut usize| *fired += 1);
    }
    move || {
        let mut fired = 0;
        group.tick_to(&mut fired, black_box(DT));
        fired
    }
}

pub fn lone<T: TimeSpan>(specs: &[Spec], dt: T) -> impl Side + use<T> {
    let mut timers: Vec<_> = specs.iter().map(Spec::ours).collect();
    move || {
        let dt = black_box(dt);
        timers.iter_mut().map(|timer| timer.tick(dt) as usize).sum()
    }
}

pub fn bevy(specs: &[Spec]) -> impl Side + use<> {
    let mut timers: Vec<_> = specs.iter().map(Spec::bevy).collect();
    move || tick_bevy(&mut timers, BEVY_DT)
}

/// Frame times as a clock measures them, between 15 and 18 ms.
fn uneven_frames() -> impl FnMut() -> Duration {
    let mut random = noise();
    move || Duration::new(0, 15_000_000 + random(3_000_000))
}

pub fn uneven_group(specs: &[Spec]) -> impl Side + use<> {
    let (mut group, mut frame) = (event_group(specs.iter().map(Spec::ours)), uneven_frames());
    move || tick_group(&mut group, frame())
}

pub fn uneven_bevy(specs: &[Spec]) -> impl Side + use<> {
    let (mut timers, mut frame) = (
        Vec::from_iter(specs.iter().map(Spec::bevy)),
        uneven_frames(),
    );
    move || tick_bevy(&mut timers, frame())
}

/// The wheel turns by a millisecond at a time, so a millisecond stands for a tick.
pub fn wheel(specs: &[Spec]) -> impl Side + use<> {
    let ticks = |count: u32| Duration::from_millis(count.into());
    let mut wheel = QuadWheelWithOverflow::new();
    for (id, spec) in (0_u32..).zip(specs) {
        let entry = Rc::new(IdOnlyTimerEntry {
            id,
            delay: ticks(spec.period),
        });
        let first_wait = ticks(spec.period - spec.elapsed);
        wheel
            .insert_ref_with_delay(entry, first_wait)
            .expect("no wait is zero");
    }
    move || {
        let due = wheel.tick();
        let fired = due.len();
        for entry in due {
            black_box(entry.id);
            wheel.insert_ref(entry).expect("no period is zero");
        }
        fired
    }
}
