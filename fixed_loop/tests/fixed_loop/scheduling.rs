//! The frame scheduler, on a simulated display and call by call.

use std::time::Duration;

use acron_fixed_loop::{FrameScheduler, Rate, Redraw, WhenHidden};

use crate::simulated_window::{Counts, Fifo, SimulatedWindow};
use crate::{assert_near, hz, ms};

const NANOSECOND: Duration = Duration::from_nanos(1);

fn capped(cap: u32) -> FrameScheduler {
    FrameScheduler::new().with_cap(hz(cap))
}

/// A window on a 60 Hz display, whose swap chain has had time to fill.
fn running(scheduler: FrameScheduler) -> SimulatedWindow {
    let mut window = SimulatedWindow::new(scheduler).on_display(hz(60));
    window.run(3);
    window
}

fn frame(time: u64, interval: impl Into<Option<u64>>) -> Redraw {
    Redraw::Frame {
        time: ms(time),
        interval: interval.into().map(ms),
    }
}

/// Checks the frames and steps of ten seconds, and that the loop does not spin.
#[track_caller]
fn assert_rates(window: &mut SimulatedWindow, drawn: u32, undrawn: u32) {
    window.run(3);
    let counts = window.run(10);
    assert_near(counts.drawn, f64::from(10 * drawn), 1.0);
    assert_near(counts.undrawn, f64::from(10 * undrawn), 1.0);
    assert_near(counts.steps, 600.0, 4.0);
    assert!(
        counts.turns <= 4 * (counts.drawn + counts.undrawn),
        "{counts:?}"
    );
    assert_eq!(window.game.ledger().skipped(), Duration::ZERO);
}

/// The refreshes that get a frame in a minute, when the scheduler is asked up to 0.2 ms off each.
fn refreshes_drawn(mut scheduler: FrameScheduler, refresh: Rate, seed: u64) -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(seed);
    let drawn = (1..=refresh.steps_in(60.0)).filter(|&count| {
        let jitter = Duration::from_nanos(random.u64(..=400_000));
        let answer = scheduler.on_redraw(refresh.time_of(count) + jitter);
        matches!(answer, Redraw::Frame { .. })
    });
    drawn.collect()
}

fn uneven(refreshes: &[u64], gap: u64) -> usize {
    refreshes
        .windows(2)
        .filter(|pair| pair[1] - pair[0] != gap)
        .count()
}

#[test]
fn under_vsync_the_display_or_a_lower_cap_sets_the_rate() {
    for (cap, refresh, rate) in [
        (None, 60, 60),
        (None, 144, 144),
        (Some(30), 60, 30),
        (Some(60), 144, 60),
        (Some(60), 60, 60),
        (Some(200), 60, 60),
    ] {
        let scheduler = FrameScheduler::new().with_cap(cap.map(hz));
        let mut window = SimulatedWindow::new(scheduler).on_display(hz(refresh));
        assert_rates(&mut window, rate, 0);
        assert_eq!(window.scheduler.target_rate(), hz(rate));
        assert_eq!(window.scheduler.is_vsync_paced(), rate == refresh);
    }
}

#[test]
fn without_vsync_only_the_cap_limits() {
    for (cap, rate, target) in [(Some(90), 90, 90), (None, 500, 75)] {
        let mut scheduler = FrameScheduler::new()
            .with_vsync(false)
            .with_cap(cap.map(hz));
        scheduler.set_refresh_rate(hz(75));
        assert_eq!(scheduler.target_rate(), hz(target));
        assert!(!scheduler.is_vsync_paced());
        assert_rates(&mut SimulatedWindow::new(scheduler), rate, 0);
    }
}

#[test]
fn a_present_that_never_blocks_is_held_just_above_the_refresh_rate() {
    let mut window = SimulatedWindow::new(FrameScheduler::new());
    window.scheduler.set_refresh_rate(hz(75));
    assert_rates(&mut window, 77, 0);
}

#[test]
fn a_refresh_rate_that_is_reported_low_loses_no_refresh() {
    let mut window = running(FrameScheduler::new());
    window.scheduler.set_refresh_rate(hz(59));
    assert_rates(&mut window, 60, 0);
}

#[test]
fn with_an_unknown_refresh_rate_frames_keep_to_the_cap_or_to_60() {
    for (scheduler, rate) in [
        (FrameScheduler::new(), 60),
        (capped(120), 120),
        (capped(20), 20),
    ] {
        assert_eq!(scheduler.target_rate(), hz(rate));
        assert!(!scheduler.is_vsync_paced());
        assert_rates(&mut SimulatedWindow::new(scheduler), rate, 0);
    }
}

#[test]
fn a_move_to_another_display_changes_the_rate_and_loses_no_time() {
    let mut window = running(FrameScheduler::new());
    for refresh in [144, 50] {
        window = window.on_display(hz(refresh));
        assert_rates(&mut window, refresh, 0);
        assert_eq!(window.scheduler.target_rate(), hz(refresh));
    }
}

#[test]
fn a_cap_that_divides_the_refresh_rate_gives_even_frames() {
    for (cap, refresh) in [
        (30, 60),
        (20, 60),
        (60, 60),
        (60, 120),
        (72, 144),
        (60, 240),
    ] {
        let gap = u64::from(refresh / cap);
        for seed in 0..8 {
            let scheduler = capped(cap).with_animation_frames(seed % 2 == 0);
            let drawn = refreshes_drawn(scheduler, hz(refresh), seed);
            assert_eq!((drawn.len() as u32, uneven(&drawn, gap)), (60 * cap, 0));
        }

        let mut window = SimulatedWindow::new(capped(cap)).on_display(hz(refresh));
        window.run(60);
        let refresh_of =
            |shown: Duration| (shown.as_secs_f64() * f64::from(refresh)).round() as u64;
        let drawn: Vec<_> = window
            .drawn
            .iter()
            .map(|frame| refresh_of(frame.shown))
            .collect();
        assert_eq!(uneven(&drawn, gap), 0, "{cap} at {refresh} Hz");
    }
}

#[test]
fn animation_frames_stay_even_on_a_display_that_is_a_little_off_its_rate() {
    for refresh in ["59.94", "60.05"] {
        let scheduler = capped(30).with_animation_frames(true);
        assert_eq!(
            uneven(&refreshes_drawn(scheduler, refresh.parse().unwrap(), 1), 2),
            0
        );
    }
}

#[test]
fn a_refresh_rate_of_1_hz_means_unknown() {
    let mut window = SimulatedWindow::new(FrameScheduler::new());
    window.scheduler.set_refresh_rate(hz(1));
    assert_eq!(window.scheduler.target_rate(), hz(60));
    assert_rates(&mut window, 60, 0);
}

#[test]
fn a_cap_of_60_at_144_hz_gives_3600_frames_a_minute() {
    for seed in 0..8 {
        let scheduler = capped(60).with_animation_frames(seed % 2 == 0);
        assert_near(
            refreshes_drawn(scheduler, hz(144), seed).len() as u32,
            3600.0,
            1.0,
        );
    }
    assert_eq!(
        SimulatedWindow::new(capped(60))
            .on_display(hz(144))
            .run(60)
            .drawn,
        3600
    );
}

#[test]
fn a_window_that_is_hidden_or_gets_no_redraws_runs_on_undrawn() {
    for (scheduler, rate) in [(FrameScheduler::new(), 60), (capped(20), 20)] {
        for reported in [true, false] {
            let mut window = running(scheduler.clone());
            window.scheduler.set_hidden(reported);
            window.gets_redraws = reported;
            assert_rates(&mut window, 0, rate);

            window.scheduler.set_hidden(false);
            window.gets_redraws = true;
            assert_rates(&mut window, rate, 0);
            let lag = window.now - ms(1000) - window.game.elapsed();
            assert!(lag < ms(70), "{lag:?}");
        }
    }
}

#[test]
fn or_it_pauses_and_sleeps_and_catches_nothing_up() {
    for reported in [true, false] {
        let mut window = running(FrameScheduler::new().with_when_hidden(WhenHidden::Pause));
        window.scheduler.set_hidden(reported);
        window.gets_redraws = reported;
        let turns = if reported { 1 } else { 2 };
        assert_eq!(
            window.run(10),
            Counts {
                turns,
                ..Counts::default()
            }
        );

        window.scheduler.set_hidden(false);
        assert_eq!(window.scheduler.on_redraw(window.now), frame(0, None));
    }
}

#[test]
fn a_missing_redraw_is_awaited_for_a_time_that_suits_the_choice() {
    for (choice, asked, limit, runs) in [
        (WhenHidden::Run, 10, 50, true),
        (WhenHidden::Run, 45, 65, true),
        (WhenHidden::Pause, 10, 510, false),
    ] {
        let (mut scheduler, limit) = (FrameScheduler::new().with_when_hidden(choice), ms(limit));
        assert_eq!(scheduler.on_redraw(ms(0)), frame(0, None));
        assert_eq!(scheduler.wait_until(ms(asked)), Some(limit));
        assert_eq!(scheduler.wait_until(limit - NANOSECOND), Some(limit));
        assert_eq!(scheduler.on_idle(limit - NANOSECOND), None);
        assert_eq!(scheduler.on_idle(limit), runs.then_some(limit));
    }
}

#[test]
fn a_paused_game_s_frames_go_on_drawn_or_hidden() {
    let mut window = running(FrameScheduler::new());
    window.game.pause();
    let counts = window.run(2);
    assert_eq!((counts.drawn, counts.steps), (120, 0));
    window.scheduler.set_hidden(true);
    assert_near(window.run(2).undrawn, 120.0, 1.0);
}

#[test]
fn at_128_hz_no_step_is_lost_when_redraws_stop() {
    let mut window = running(FrameScheduler::new());
    window.game.set_rate(hz(128));
    window.gets_redraws = false;
    assert_near(window.run(2).steps, 256.0, 3.0);
    assert_eq!(window.game.ledger().skipped(), Duration::ZERO);
}

#[test]
fn by_choice_a_paused_game_is_drawn_once_for_each_change_and_sleeps() {
    let once = Counts {
        drawn: 1,
        ..Counts::default()
    };
    let run = |window: &mut SimulatedWindow| {
        let counts = window.run(10);
        assert!(counts.turns <= 2, "{counts:?}");
        Counts { turns: 0, ..counts }
    };
    let mut window = running(FrameScheduler::new().with_idle_rate(None));
    window.game.pause();
    assert_eq!(run(&mut window), once);
    assert_eq!(run(&mut window), Counts::default());
    window.scheduler.invalidate();
    assert_eq!(run(&mut window), once);

    window.game.resume();
    assert_rates(&mut window, 60, 0);
}

#[test]
fn an_idle_rate_polls_a_paused_game_and_the_first_frame_after_takes_no_time() {
    let mut window = running(FrameScheduler::new().with_idle_rate(hz(10)));
    window.game.pause();
    window.run(1);
    let polling = Counts {
        undrawn: 100,
        turns: 100,
        ..Counts::default()
    };
    assert_eq!(window.run(10), polling);
    window.scheduler.set_paused(false);
    assert_eq!(window.scheduler.on_redraw(window.now), frame(0, None));
}

#[test]
fn a_dragged_window_that_gets_only_redraws_goes_on_within_its_cap() {
    for (scheduler, rate) in [
        (FrameScheduler::new(), 60),
        (capped(30), 30),
        (capped(30).with_low_latency(true), 30),
    ] {
        let mut window = running(scheduler);
        window.gets_idle_calls = false;
        assert_rates(&mut window, rate, 0);
    }
}

#[test]
fn nothing_runs_while_suspended_and_nothing_is_caught_up() {
    let mut window = running(FrameScheduler::new().with_low_latency(true));
    while window.scheduler.on_redraw(window.now) != Redraw::Acquire {
        window.now += ms(20);
    }
    window.scheduler.set_suspended(true);
    assert_eq!(window.scheduler.on_redraw(window.now), Redraw::Skip);

    // Whether or not the event loop turns meanwhile.
    let mut frozen = window.scheduler.clone();
    assert_eq!(
        window.run(60),
        Counts {
            turns: 1,
            ..Counts::default()
        }
    );
    for scheduler in [&mut window.scheduler, &mut frozen] {
        scheduler.set_suspended(false);
        assert_eq!(scheduler.on_redraw(window.now), Redraw::Acquire);
        assert_eq!(scheduler.on_redraw(window.now), frame(0, None));
    }
}

#[test]
fn low_latency_takes_input_to_screen_from_48_ms_to_33() {
    for (images, low_latency, latency) in
        [(3, false, 48), (3, true, 33), (2, false, 31), (2, true, 16)]
    {
        let mut window = running(FrameScheduler::new().with_low_latency(low_latency));
        window.fifo = Some(Fifo {
            refresh: hz(60),
            images,
        });
        assert_rates(&mut window, 60, 0);
        for frame in window.drawn.iter().rev().take(600) {
            assert_near(
                (frame.shown - frame.input_read).as_secs_f64() * 1e3,
                f64::from(latency),
                0.7,
            );
        }
    }
}

#[test]
fn an_early_redraw_sleeps_at_most_20_ms_and_one_within_a_millisecond_is_on_time() {
    let mut scheduler = capped(10);
    assert_eq!(scheduler.on_redraw(ms(0)), frame(0, None));
    assert_eq!(scheduler.on_redraw(ms(5)), Redraw::SleepUntil(ms(25)));
    assert_eq!(
        scheduler.on_redraw(ms(99) - NANOSECOND),
        Redraw::SleepUntil(ms(100))
    );
    assert_eq!(scheduler.on_redraw(ms(99)), frame(99, 99));
    assert_eq!(scheduler.on_redraw(ms(190)), Redraw::SleepUntil(ms(200)));

    // At a high cap, a quarter of the period.
    let (mut scheduler, quarter) = (capped(1000), ms(1) / 4);
    assert_eq!(scheduler.on_redraw(ms(0)), frame(0, None));
    assert_eq!(
        scheduler.on_redraw(quarter * 3 - NANOSECOND),
        Redraw::SleepUntil(ms(1))
    );
    assert!(matches!(
        scheduler.on_redraw(quarter * 3),
        Redraw::Frame { .. }
    ));
}

#[test]
fn a_break_in_drawing_gives_a_governor_no_interval() {
    let mut scheduler = capped(10);
    assert_eq!(scheduler.on_redraw(ms(0)), frame(0, None));
    scheduler.set_hidden(true);
    assert_eq!(scheduler.on_redraw(ms(100)), Redraw::Skip);
    assert_eq!(scheduler.on_idle(ms(100)), Some(ms(100)));
    scheduler.set_hidden(false);
    assert_eq!(scheduler.on_redraw(ms(200)), frame(100, None));
    assert_eq!(scheduler.on_redraw(ms(300)), frame(100, 100));

    // Also where the only sign was that redraws stopped.
    assert_eq!(scheduler.wait_until(ms(300)), Some(ms(350)));
    assert_eq!(scheduler.on_idle(ms(400)), Some(ms(100)));
    assert_eq!(scheduler.on_idle(ms(900)), Some(ms(500)));
    assert_eq!(scheduler.on_redraw(ms(1000)), frame(100, None));

    // A frame that is merely slow is no break.
    assert_eq!(scheduler.wait_until(ms(1000)), Some(ms(1050)));
    assert_eq!(scheduler.on_idle(ms(1100)), Some(ms(100)));
    assert_eq!(scheduler.on_redraw(ms(1200)), frame(100, 200));
}

#[test]
fn animation_frames_never_block_nor_time_out() {
    let mut scheduler = FrameScheduler::new()
        .with_animation_frames(true)
        .with_low_latency(true);
    assert!(scheduler.is_vsync_paced());
    assert_eq!(scheduler.on_redraw(ms(0)), frame(0, None));
    assert_eq!(scheduler.on_redraw(ms(4)), frame(4, 4));
    scheduler.set_cap(hz(10));
    assert!(!scheduler.is_vsync_paced());
    assert_eq!(scheduler.on_redraw(ms(50)), Redraw::Skip);
    assert_eq!(scheduler.wait_until(ms(50)), None);
    assert_eq!(scheduler.on_idle(ms(900)), None);
    assert_eq!(scheduler.on_redraw(ms(904)), frame(900, 900));
}

#[test]
fn a_hidden_tab_pauses_unless_told_to_run() {
    let tab = FrameScheduler::new().with_animation_frames(true);
    let running = tab.clone().with_when_hidden(WhenHidden::Run);
    for (mut scheduler, undrawn) in [(tab, None), (running, Some(ms(1000)))] {
        assert_eq!(scheduler.on_redraw(ms(0)), frame(0, None));
        scheduler.set_hidden(true);
        assert_eq!(scheduler.on_idle(ms(1000)), undrawn);
        scheduler.set_hidden(false);
        assert_eq!(scheduler.on_redraw(ms(1000)), frame(0, None));
    }
}

#[test]
fn a_timestamp_from_before_the_previous_frame_counts_no_time_twice() {
    let mut scheduler = FrameScheduler::new().with_animation_frames(true);
    assert_eq!(scheduler.on_redraw(ms(10)), frame(0, None));
    assert_eq!(scheduler.on_redraw(ms(8)), frame(0, 0));
    assert_eq!(scheduler.on_redraw(ms(20)), frame(10, 12));
}
