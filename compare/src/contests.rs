//! Who races whom, on what.

use acron_timers::Seconds;

use crate::race::{Mismatch, Times, race};
use crate::signals::{Separate, Total, direct, floor, prepared, signals2};
use crate::timers::{DT, bevy, busy, group, idle, lone, sparse};
use crate::{input, leafwing, timers};

pub struct Contest {
    pub name: &'static str,
    /// The least ratio that the project promises. The rest are shown for a full picture.
    pub target: Option<f64>,
    pub run: fn() -> Result<Times, Mismatch>,
}

const fn promised(
    name: &'static str,
    target: f64,
    run: fn() -> Result<Times, Mismatch>,
) -> Contest {
    Contest {
        name,
        target: Some(target),
        run,
    }
}

const fn shown(name: &'static str, run: fn() -> Result<Times, Mismatch>) -> Contest {
    Contest {
        name,
        target: None,
        run,
    }
}

const MANY: usize = 100_000;

pub const CONTESTS: &[Contest] = &[
    promised("timers_4_vs_bevy", 1.0, || {
        race(group(&busy(4)), bevy(&busy(4)))
    }),
    promised("timers_idle_100k_vs_bevy", 1000.0, || {
        race(group(&idle(MANY)), bevy(&idle(MANY)))
    }),
    promised("timers_busy_100k_vs_bevy", 6.0, || {
        race(group(&busy(MANY)), bevy(&busy(MANY)))
    }),
    promised("timers_busy_100k_vs_wheel", 1.0, || {
        race(group(&busy(MANY)), timers::wheel(&busy(MANY)))
    }),
    promised("timers_sparse_1m_vs_bevy", 100.0, || {
        race(group(&sparse(1_000_000)), bevy(&sparse(1_000_000)))
    }),
    promised("timers_4_uneven_vs_bevy", 0.5, || {
        race(
            timers::uneven_group(&busy(4)),
            timers::uneven_bevy(&busy(4)),
        )
    }),
    promised("lone_1000_f32_vs_bevy", 1.0, || {
        race(lone(&busy(1000), DT), bevy(&busy(1000)))
    }),
    promised("emit_8_vs_signals2", 1.5, || {
        race(direct(Total(8)), signals2(Total(8)))
    }),
    promised("emit_8_vs_floor", 0.75, || {
        race(direct(Total(8)), floor(Total(8)))
    }),
    promised("emit_1000_vs_floor", 0.75, || {
        race(direct(Total(1000)), floor(Total(1000)))
    }),
    promised("input_vs_leafwing", 5.0, || {
        race(input::step(), leafwing::step())
    }),
    shown("timers_1_vs_bevy", || race(group(&busy(1)), bevy(&busy(1)))),
    shown("timers_scattered_100k_vs_bevy", || {
        race(timers::scattered_group(&busy(MANY)), bevy(&busy(MANY)))
    }),
    shown("timers_scattered_100k_vs_wheel", || {
        race(
            timers::scattered_group(&busy(MANY)),
            timers::wheel(&busy(MANY)),
        )
    }),
    shown("timers_callbacks_100k_vs_bevy", || {
        race(timers::signal_group(&busy(MANY)), bevy(&busy(MANY)))
    }),
    shown("lone_1000_seconds_vs_bevy", || {
        let dt = Seconds::new(DT).expect("an ordinary step");
        race(lone(&busy(1000), dt), bevy(&busy(1000)))
    }),
    shown("emit_1_vs_floor", || {
        race(direct(Total(1)), floor(Total(1)))
    }),
    shown("emit_8_prepared_vs_floor", || {
        race(prepared(Total(8)), floor(Total(8)))
    }),
    shown("emit_8_prepared_vs_signals2", || {
        race(prepared(Total(8)), signals2(Total(8)))
    }),
    shown("emit_8_separate_vs_floor", || {
        race(direct(Separate(8)), floor(Separate(8)))
    }),
    shown("emit_1000_separate_vs_floor", || {
        race(direct(Separate(1000)), floor(Separate(1000)))
    }),
];
