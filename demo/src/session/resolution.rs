//! Which governor chooses the render scale, and what it aims at.

use acron_governor::{Governor, GpuTime, Pacing, PredictiveGovernor, ScaleController};

use crate::shell::flags::GovernorKind;

/// A governor that starts again from full scale when its kind changes.
pub struct Resolution {
    kind: GovernorKind,
    /// How many frames the swap chain may queue.
    frame_latency: Option<u32>,
    /// The latest frame's target rate.
    pub fps: f64,
    pub governor: Box<dyn ScaleController>,
}

impl Resolution {
    pub fn new(kind: GovernorKind, fps: f64) -> Self {
        Self {
            kind,
            frame_latency: None,
            fps,
            governor: governor(kind, None),
        }
    }

    pub fn kind(&self) -> GovernorKind {
        self.kind
    }

    pub fn set_kind(&mut self, kind: GovernorKind) {
        if kind != self.kind {
            (self.kind, self.governor) = (kind, governor(kind, self.frame_latency));
        }
    }

    /// This is known once there is a surface. It starts the governor again.
    pub fn set_frame_latency(&mut self, frames: Option<u32>) {
        (self.frame_latency, self.governor) = (frames, governor(self.kind, frames));
    }

    pub fn follow(&mut self, pacing: Pacing, gpu: Option<GpuTime>) {
        (self.fps, ..) = pacing;
        self.governor.follow(pacing, gpu);
    }
}

fn governor(kind: GovernorKind, frame_latency: Option<u32>) -> Box<dyn ScaleController> {
    match kind {
        GovernorKind::Predictive => {
            let governor =
                PredictiveGovernor::default().with_frame_latency(frame_latency.unwrap_or(0));
            Box::new(governor.expect("a swap chain queues a few frames"))
        }
        GovernorKind::Stepped => Box::new(Governor::new()),
        GovernorKind::Off => Box::new(Governor::new().with_adaptive(false)),
    }
}

#[test]
fn the_scale_carries_on_when_the_refresh_rate_or_vsync_changes() {
    use std::time::Duration;
    for kind in [GovernorKind::Predictive, GovernorKind::Stepped] {
        let mut resolution = Resolution::new(kind, 60.0);
        resolution.set_frame_latency(Some(2));
        let mut frame = |hz, vsync| {
            let slow = (hz, vsync, Duration::from_millis(50), Duration::ZERO);
            resolution.follow(slow, None);
            resolution.governor.scale()
        };
        let lowered = (0..60)
            .map(|_| frame(60.0, true))
            .find(|scale| *scale < 1.0);
        assert!(lowered.is_some());
        assert_eq!(
            [frame(75.0, true), frame(75.0, false)].map(Some),
            [lowered; 2]
        );
    }
}
