//! Each rule on either side of its threshold. The filter is free of scale, so a refresh is 20 here.

use super::*;

fn settled(jitter: f32) -> Refresh {
    Refresh {
        recent: [20.0; RECENT],
        period: 20.0,
        lateness: 0.0,
        jitter,
        bias: 0.0,
        memory: 99.0,
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 2e-5, "{found} is not {expected}");
}

#[test]
fn the_first_frames_pass_unfiltered_with_a_tolerance_as_wide_as_their_scatter() {
    let mut refresh = Refresh::default();
    for (seconds, tolerance) in [(21.0, 0.03), (20.0, 0.08), (20.0, 0.03), (40.0, 0.13)] {
        let display = refresh.observe(seconds);
        assert_eq!(
            (display.filtered, display.seconds, display.correction_gain),
            (false, seconds, 1.0)
        );
        assert_near(display.tolerance, tolerance);
    }
}

#[test]
fn a_grid_starts_from_the_four_frames_that_agree_best() {
    let mut refresh = Refresh::default();
    for seconds in [1.0, 19.0, 300.0, 22.0, 20.0, 310.0, 21.0] {
        assert!(!refresh.observe(seconds).filtered);
    }
    assert_eq!((refresh.period, refresh.jitter), (20.5, 1.5));
    let mut refresh = Refresh {
        recent: [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 5.8],
        ..Refresh::default()
    };
    assert_eq!((refresh.usual_refreshes(), refresh.period), (None, 1.875));
}

#[test]
fn a_grid_is_given_up_when_six_frames_of_seven_are_off_it_the_same_way() {
    let usual = |jitter, seconds| {
        let mut refresh = Refresh {
            recent: [seconds; RECENT],
            ..settled(jitter)
        };
        refresh.recent[6] = 20.0;
        refresh.usual_refreshes()
    };
    assert_eq!(
        [18.3, 18.5, 21.5, 21.7].map(|seconds| usual(0.5, seconds)),
        [None, Some(1.0), Some(1.0), None]
    );
    assert_eq!(
        [23.5, 23.7].map(|seconds| usual(4.0, seconds)),
        [Some(1.0), None]
    );
    assert_eq!(
        [usual(1.6, 60.0), usual(1.7, 60.0), usual(0.1, 100.0)],
        [Some(3.0), None, None]
    );
}

fn counted(jitter: f32, lateness: f32, [previous, seconds]: [f32; 2]) -> f32 {
    let mut refresh = Refresh {
        lateness,
        ..settled(jitter)
    };
    refresh.recent[1] = previous;
    refresh.count_refreshes(seconds)
}

#[test]
fn a_long_frame_is_a_miss_if_jitter_explains_its_distance_from_a_refresh() {
    for (jitter, threshold) in [(0.1, 38.4), (0.5, 36.0), (2.0, 34.0), (4.5, 38.0)] {
        let either_side = [-0.1, 0.1].map(|by| counted(jitter, 0.0, [20.0, threshold + by]));
        assert_eq!(either_side, [1.0, 2.0], "jitter {jitter}");
    }
    assert_eq!(
        [
            counted(0.1, 0.0, [20.0, 100.0]),
            counted(0.1, 3.0, [20.0, 37.0])
        ],
        [5.0, 2.0]
    );
}

#[test]
fn lateness_that_stays_for_a_second_frame_is_a_miss() {
    assert_eq!(
        [11.9, 12.1].map(|lateness| counted(0.1, lateness, [32.0, 20.0])),
        [1.0, 2.0]
    );
    assert_eq!(
        [13.9, 14.1].map(|lateness| counted(3.5, lateness, [34.0, 20.0])),
        [1.0, 2.0]
    );
    assert_eq!(
        [
            counted(0.1, 14.0, [34.0, 6.0]),
            counted(0.1, 14.0, [34.0, 42.0])
        ],
        [1.0, 3.0]
    );
}

#[test]
fn lateness_that_crept_up_is_no_miss() {
    assert_eq!(
        [28.9, 29.1].map(|previous| counted(0.1, 15.0, [previous, 20.0])),
        [1.0, 2.0]
    );
}

#[test]
fn a_very_early_frame_takes_a_miss_back_without_stalling_the_game() {
    assert_eq!(
        [7.9, 8.1].map(|seconds| counted(0.1, 0.0, [40.0, seconds])),
        [0.0, 1.0]
    );
    let display = Refresh {
        lateness: -2.0,
        ..settled(0.5)
    }
    .observe(2.0);
    assert_eq!(
        (display.seconds, display.lateness, display.missed),
        (20.0, 0.0, 0.0)
    );
}

#[test]
fn at_half_rate_a_single_refresh_is_a_short_frame() {
    let mut refresh = Refresh {
        recent: [40.0; RECENT],
        ..settled(0.1)
    };
    let display = refresh.observe(20.0);
    assert_eq!(
        (display.seconds, display.usual, display.missed),
        (20.0, 40.0, -20.0)
    );
}

/// Six points on a line and a seventh 2.8 above it have a least-squares line 1.3 higher there, and 0.3 steeper.
#[test]
fn the_grid_moves_as_a_least_squares_line_would() {
    let mut refresh = Refresh {
        memory: 6.0,
        ..settled(1.0)
    };
    let display = refresh.observe(22.8);
    assert_near(display.seconds, 21.3);
    assert_near(display.lateness, 1.5);
    assert_near(refresh.period, 20.3);
    assert_near(refresh.jitter, 1.3);
    assert_eq!((display.correction_gain, refresh.memory), (0.12, 7.0));
}

#[test]
fn a_wild_timestamp_counts_as_three_jitters() {
    for (seconds, sign) in [(28.0, 1.0), (12.0, -1.0)] {
        let mut refresh = settled(0.5);
        let display = refresh.observe(seconds);
        assert_near(display.seconds, 20.0 + sign * 1.5 * 398.0 / 10_100.0);
        assert_near(display.correction_gain, 199.0 / 10_100.0);
        assert_near(refresh.bias, sign * 3.0 / 16.0);
    }
}

#[test]
fn the_jitter_stays_between_a_thousandth_and_a_quarter_of_a_refresh() {
    for (jitter, bounded) in [(0.0, 0.02), (9.0, 5.0)] {
        let mut refresh = settled(jitter);
        refresh.observe(20.0);
        assert_near(refresh.jitter, bounded * 47.0 / 48.0);
    }
}

#[test]
fn the_memory_shrinks_while_the_errors_lean_one_way() {
    for (bias, memory) in [(0.9, 100.0), (0.92, 79.2), (-0.92, 79.2)] {
        let mut refresh = Refresh {
            bias,
            ..settled(0.5)
        };
        refresh.observe(20.0);
        assert_near(refresh.memory, memory);
    }
}

#[test]
fn rough_frames_widen_the_tolerance_and_make_a_miss_doubtful() {
    for (jitter, tolerance, miss_uncertain) in [
        (0.38, 0.007_63, false),
        (0.42, 0.008_17, true),
        (3.0, 0.03, true),
    ] {
        let display = settled(jitter).observe(20.0 + jitter);
        assert_near(display.tolerance, tolerance);
        assert_eq!(display.miss_uncertain, miss_uncertain);
    }
}
