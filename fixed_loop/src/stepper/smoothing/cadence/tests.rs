//! Each rule on either side of its threshold. A step is 0.1 s throughout.

use super::*;

/// One frame on a display that usually shows `usual` steps a frame.
#[derive(Clone, Copy)]
struct Case {
    usual: f32,
    missed: f32,
    tolerance: f32,
    miss_uncertain: bool,
    filtered: bool,
    alpha: f32,
    advance: f32,
    target: f32,
    owed: f32,
}

const EVEN: Case = Case {
    usual: 1.0,
    missed: 0.0,
    tolerance: 0.01,
    miss_uncertain: false,
    filtered: true,
    alpha: 0.0,
    advance: 1.0,
    target: 1.0,
    owed: 1.0,
};

impl Case {
    fn kept_by(self, cadence: &mut Cadence) -> f32 {
        let Self {
            tolerance,
            miss_uncertain,
            filtered,
            alpha,
            owed,
            ..
        } = self;
        let (usual, missed) = (self.usual / 10.0, self.missed / 10.0);
        let display = DisplayEstimate {
            seconds: usual,
            lateness: 0.0,
            correction_gain: 0.0,
            usual,
            tolerance,
            missed,
            miss_uncertain,
            filtered,
        };
        let frame = Frame {
            seconds: usual,
            steps_per_second: 10.0,
            alpha,
            owed,
            max_drift: 2.0,
        };
        cadence.keep(self.advance, self.target, &display, &frame)
    }

    #[track_caller]
    fn gives(self, expected: f32) {
        let kept = self.kept_by(&mut Cadence::default());
        assert!((kept - expected).abs() < 1e-6, "{kept} is not {expected}");
    }
}

#[test]
fn alpha_waits_just_inside_either_boundary() {
    Case {
        alpha: 0.1,
        advance: 0.95,
        ..EVEN
    }
    .gives(0.95);
    Case {
        alpha: 0.1,
        advance: 0.8,
        ..EVEN
    }
    .gives(0.9001);
    Case {
        alpha: 0.9,
        advance: 1.2,
        ..EVEN
    }
    .gives(1.0999);
    Case {
        usual: 3.0,
        advance: 2.9,
        target: 3.0,
        owed: 3.0,
        ..EVEN
    }
    .gives(3.0001);
}

#[test]
fn a_faster_display_has_a_boundary_for_each_frame() {
    let quarter = Case {
        usual: 0.25,
        target: 0.25,
        owed: 0.25,
        ..EVEN
    };
    Case {
        alpha: 0.51,
        advance: 0.2,
        ..quarter
    }
    .gives(0.240_025);
    Case {
        alpha: 0.74,
        advance: 0.3,
        ..quarter
    }
    .gives(0.259_975);
    Case {
        alpha: 0.74,
        advance: 0.3,
        target: 0.4,
        ..quarter
    }
    .gives(0.3);
    Case {
        alpha: 0.74,
        missed: 0.51,
        advance: 0.8,
        target: 0.8,
        ..quarter
    }
    .gives(0.759_975);
}

#[test]
fn the_wait_ends_when_the_display_s_clock_is_too_far_off() {
    Case {
        advance: 0.9,
        target: -0.49,
        ..EVEN
    }
    .gives(1.0001);
    Case {
        advance: 0.9,
        target: -0.51,
        ..EVEN
    }
    .gives(0.9);
    Case {
        advance: 2.1,
        target: 2.49,
        ..EVEN
    }
    .gives(1.9999);
    Case {
        advance: 2.1,
        target: 2.51,
        ..EVEN
    }
    .gives(2.1);
}

#[test]
fn the_wait_ends_at_the_drift_bound() {
    Case {
        advance: 0.9,
        owed: -0.99,
        ..EVEN
    }
    .gives(1.0001);
    Case {
        advance: 0.9,
        owed: -1.01,
        ..EVEN
    }
    .gives(0.9);
}

#[test]
fn a_missed_refresh_may_take_its_step_and_a_short_frame_may_drop_one() {
    let long = Case {
        missed: 1.0,
        target: 2.0,
        ..EVEN
    };
    Case {
        advance: 2.0,
        ..long
    }
    .gives(2.0);
    Case {
        advance: 1.99,
        ..long
    }
    .gives(1.99);
    Case {
        alpha: 0.9,
        advance: 2.2,
        ..long
    }
    .gives(2.0999);
    Case {
        usual: 2.0,
        missed: -1.0,
        advance: 0.9,
        ..EVEN
    }
    .gives(1.0001);
}

#[test]
fn a_game_well_ahead_drops_back_at_a_doubtful_miss() {
    let ahead = Case {
        missed: 1.0,
        miss_uncertain: true,
        alpha: 0.5,
        advance: 2.1,
        target: 1.6,
        ..EVEN
    };
    ahead.gives(1.1);
    Case {
        target: 1.7,
        ..ahead
    }
    .gives(2.1);
    Case {
        miss_uncertain: false,
        ..ahead
    }
    .gives(2.1);
    Case {
        missed: 0.0,
        advance: 1.0,
        target: 0.0,
        ..ahead
    }
    .gives(1.0);
}

#[test]
fn only_a_ratio_within_the_tolerance_is_kept() {
    let learnt = |usual, filtered| {
        let mut cadence = Cadence::default();
        Case {
            usual,
            filtered,
            ..EVEN
        }
        .kept_by(&mut cadence);
        (cadence.frames_left > 0).then_some(cadence.steps_per_frame)
    };
    assert_eq!(
        [0.991, 1.009, 1.011].map(|usual| learnt(usual, true)),
        [Some(1.0), Some(1.0), None]
    );
    assert_eq!(
        [4.03, 4.05, 0.252, 0.253].map(|usual| learnt(usual, true)),
        [Some(4.0), None, Some(0.25), None]
    );
    assert_eq!(
        [1.0, 2.0, 0.5].map(|usual| learnt(usual, false)),
        [Some(1.0), None, None]
    );
}

#[test]
fn a_ratio_outlives_a_disturbance_but_not_a_plain_change() {
    let frames_it_lasts = |first: Case, then: Case| {
        let mut cadence = Cadence::default();
        first.kept_by(&mut cadence);
        (1..100).find(|_| {
            then.kept_by(&mut cadence);
            cadence.frames_left == 0
        })
    };
    let [double, near, far] = [2.0, 2.11, 2.13].map(|usual| Case { usual, ..EVEN });
    assert_eq!(frames_it_lasts(double, near), Some(48));
    assert_eq!(frames_it_lasts(double, far), Some(1));
    assert_eq!(
        frames_it_lasts(
            double,
            Case {
                filtered: false,
                ..far
            }
        ),
        Some(48)
    );
    assert_eq!(
        frames_it_lasts(
            Case {
                tolerance: 0.02,
                ..double
            },
            far
        ),
        Some(48)
    );
    assert_eq!(
        frames_it_lasts(
            Case {
                tolerance: 0.1,
                filtered: false,
                ..EVEN
            },
            Case {
                usual: 1.07,
                ..EVEN
            }
        ),
        Some(1)
    );
}
