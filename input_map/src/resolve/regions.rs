//! The regions of a touch screen.

use core::ops::Range;

use super::analog::{Analogs, Source};
use crate::actions::layout::{Kind, Layout};
use crate::{Action, SettingError};

/// A rectangle of the screen that acts as a button, a stick or a drag. Give a list of them to
/// [`InputMap::set_touch_regions`](crate::InputMap::set_touch_regions).
///
/// Its `area` goes from the top left corner to the bottom right one, in the pixels of
/// [`Event::TouchDown`](crate::Event::TouchDown). The right and bottom edges are outside it.
///
/// If the system takes a finger, its release is cancelled. A region whose action a context hides lets a new
/// finger through to the one below. Beyond 16 fingers on regions, a further one is ignored.
#[derive(Clone, Debug, PartialEq)]
pub struct TouchRegion<A> {
    area: Range<[f32; 2]>,
    button: Option<A>,
    stick: Option<(A, f32)>,
    drag: Option<(A, f32)>,
    slides: bool,
}

impl<A: Action> TouchRegion<A> {
    fn new(area: Range<[f32; 2]>) -> Self {
        Self {
            area,
            button: None,
            stick: None,
            drag: None,
            slides: false,
        }
    }

    /// Holds a `held` or `edges` action until the finger lifts.
    pub fn button(action: A, area: Range<[f32; 2]>) -> Self {
        Self {
            button: Some(action),
            ..Self::new(area)
        }
    }

    /// Moves an axis as a gamepad's left stick would. Its centre is where the finger lands, and its
    /// rim is `radius` pixels from there. It takes one finger at a time.
    pub fn stick(axis: A, area: Range<[f32; 2]>, radius: f32) -> Self {
        Self {
            stick: Some((axis, radius)),
            ..Self::new(area)
        }
    }

    /// Adds `scale` to a motion for each pixel that the finger moves. Positive is right and down.
    pub fn drag(motion: A, area: Range<[f32; 2]>, scale: f32) -> Self {
        Self::new(area).with_drag(motion, scale)
    }

    /// Makes it a [drag](Self::drag) as well, so that the thumb that holds Fire also aims.
    #[must_use]
    pub fn with_drag(self, motion: A, scale: f32) -> Self {
        let drag = Some((motion, scale));
        Self { drag, ..self }
    }

    /// Lets a finger slide between this button and the others that slide, as on a D-pad. A finger
    /// that lands on one holds whichever of them it is over, and none while it is between them.
    #[must_use]
    pub fn with_slide(self) -> Self {
        let slides = self.button.is_some();
        Self { slides, ..self }
    }

    /// Checks the region, and finds its actions.
    pub(crate) fn check(&self, layout: &Layout, analogs: &Analogs) -> Result<Region, SettingError> {
        for part in 0..2 {
            let length = self.area.end[part] - self.area.start[part];
            if length.is_nan() || length < 0.0 {
                return Err(SettingError::OutOfRange {
                    setting: ["a touch region's width", "a touch region's height"][part],
                    value: length.into(),
                    allowed: "at least 0",
                });
            }
        }
        let stick = self.stick.map(|(axis, radius)| {
            SettingError::unless_positive("a touch stick's radius", radius.into())?;
            let index = layout.require(axis, &[Kind::Axis, Kind::Axis2], "an axis")?;
            Ok(Stick {
                index,
                source: analogs.actions[index].source,
                radius: radius.into(),
            })
        });
        let drag = self.drag.map(|(motion, scale)| {
            SettingError::unless_positive("a drag's scale", scale.into())?;
            let index = layout.require(motion, &[Kind::Motion], "a motion")?;
            Ok((index, scale.into()))
        });
        Ok(Region {
            area: self.area.clone(),
            button: self.button.map(|b| layout.require_button(b)).transpose()?,
            stick: stick.transpose()?,
            drag: drag.transpose()?,
            slides: self.slides,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stick {
    pub(super) index: usize,
    pub(super) source: Source,
    pub(super) radius: f64,
}

/// A [`TouchRegion`], with each action by its [`Entry::index`](crate::actions::layout::Entry::index).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Region {
    area: Range<[f32; 2]>,
    pub(super) button: Option<usize>,
    pub(super) stick: Option<Stick>,
    /// A motion, and its scale.
    pub(super) drag: Option<(usize, f64)>,
    pub(super) slides: bool,
}

impl Region {
    pub(super) fn contains(&self, point: [f32; 2]) -> bool {
        (0..2).all(|part| (self.area.start[part]..self.area.end[part]).contains(&point[part]))
    }
}
