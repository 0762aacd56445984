//! Which governor chooses the render scale, and what it aims at.

use acron_governor::{Governor, PredictiveGovernor, ScaleController};
use clap::ValueEnum;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum GovernorKind {
    /// Predicts each frame's cost
    #[default]
    Predictive,
    /// acron's rule: a step up or down about once a second
    Stepped,
    /// Always full scale
    Off,
}

/// What is known about how frames reach the display.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FrameTarget {
    pub fps: f64,
    pub vsync: bool,
    /// How many frames the swap chain may queue.
    pub frame_latency: Option<u32>,
}

/// A governor that starts again from full scale when its kind changes.
pub struct Resolution {
    kind: GovernorKind,
    target: FrameTarget,
    pub governor: Box<dyn ScaleController>,
}

impl Resolution {
    pub fn new(kind: GovernorKind, target: FrameTarget) -> Self {
        let mut governor: Box<dyn ScaleController> = match kind {
            GovernorKind::Predictive => Box::new(predictive(target)),
            GovernorKind::Stepped => Box::new(Governor::new()),
            GovernorKind::Off => Box::new(Governor::new().with_adaptive(false)),
        };
        governor
            .set_target_rate(target.fps)
            .expect("frame rates are checked where they come in");
        Self {
            kind,
            target,
            governor,
        }
    }

    pub fn kind(&self) -> GovernorKind {
        self.kind
    }

    pub fn target(&self) -> FrameTarget {
        self.target
    }

    pub fn configure(&mut self, kind: GovernorKind, target: FrameTarget) {
        // The latency is known once there is a surface, before any frame.
        if (kind, target.frame_latency) != (self.kind, self.target.frame_latency) {
            *self = Self::new(kind, target);
        }
        self.target = target;
        self.governor.set_vsync(target.vsync);
        self.governor
            .set_target_rate(target.fps)
            .expect("frame rates are checked where they come in");
    }
}

fn predictive(target: FrameTarget) -> PredictiveGovernor {
    let mut governor = PredictiveGovernor::default().with_vsync(target.vsync);
    if let Some(frames) = target.frame_latency {
        governor
            .set_frame_latency(frames)
            .expect("a swap chain queues a few frames");
    }
    governor
}

#[test]
fn the_predictive_governor_is_told_the_frame_latency_where_it_is_known() {
    for frame_latency in [None, Some(1), Some(2)] {
        let target = FrameTarget {
            fps: 60.0,
            vsync: true,
            frame_latency,
        };
        assert_eq!(predictive(target).frame_latency(), frame_latency);
    }
}
