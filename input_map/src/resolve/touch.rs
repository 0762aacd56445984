//! The regions of a touch screen, and the fingers that are on them.

use alloc::vec::Vec;
use core::ops::Range;

use crate::actions::buttons::ButtonSet;
use crate::actions::layout::{Kind, Layout};
use crate::devices::down::Control;
use crate::preallocated::Preallocated;
use crate::resolve::analog::{Analogs, Deflection, Push, Source};
use crate::{Action, Device, Input, SettingError};

/// A further finger is ignored until it lands again.
const MAX_FINGERS: usize = 16;

/// A rectangle of the screen that acts as a button, a stick or a drag. Give a list of them to
/// [`InputMap::set_touch_regions`](crate::InputMap::set_touch_regions).
///
/// Its `area` goes from the top left corner to the bottom right one, in the pixels of
/// [`Event::TouchDown`](crate::Event::TouchDown). The right and bottom edges are outside it.
#[derive(Clone, Debug, PartialEq)]
pub struct TouchRegion<A> {
    action: A,
    area: Range<[f32; 2]>,
    shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Button,
    Stick { radius: f32 },
    Drag { scale: f32 },
}

impl<A: Action> TouchRegion<A> {
    /// Holds a `held` or `edges` action until the finger lifts.
    pub fn button(action: A, area: Range<[f32; 2]>) -> Self {
        Self::new(action, area, Shape::Button)
    }

    /// Moves an axis as a gamepad's left stick would. Its centre is where the finger lands, and its
    /// rim is `radius` pixels from there. It takes one finger at a time.
    pub fn stick(axis: A, area: Range<[f32; 2]>, radius: f32) -> Self {
        Self::new(axis, area, Shape::Stick { radius })
    }

    /// Adds `scale` to a motion for each pixel that the finger moves. Positive is right and down.
    pub fn drag(motion: A, area: Range<[f32; 2]>, scale: f32) -> Self {
        Self::new(motion, area, Shape::Drag { scale })
    }

    fn new(action: A, area: Range<[f32; 2]>, shape: Shape) -> Self {
        Self {
            action,
            area,
            shape,
        }
    }

    /// Checks the region, and finds its action.
    pub(crate) fn resolve(
        &self,
        layout: &Layout,
        analogs: &Analogs,
    ) -> Result<Region, SettingError> {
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
        let index_among = |kinds: &[Kind], expected| {
            let entry = kinds
                .iter()
                .find_map(|&kind| layout.find(self.action, kind));
            let error = || SettingError::unknown_action(self.action.name(), expected);
            entry.map(|entry| entry.index).ok_or_else(error)
        };
        let (target, size) = match self.shape {
            Shape::Button => (Target::Button(layout.require_button(self.action)?), 0.0),
            Shape::Stick { radius } => {
                SettingError::unless_positive("a touch stick's radius", radius.into())?;
                let axis = index_among(&[Kind::Axis2, Kind::Axis], "an axis")?;
                (
                    Target::Axis(axis, analogs.actions[axis].source),
                    radius.into(),
                )
            }
            Shape::Drag { scale } => {
                SettingError::unless_positive("a drag's scale", scale.into())?;
                let motion = index_among(&[Kind::Motion], "a motion")?;
                (Target::Motion(motion), scale.into())
            }
        };
        let area = self.area.clone();
        Ok(Region { area, target, size })
    }
}

/// Where to draw a touch stick, in pixels from the window's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchStick {
    centre: [f32; 2],
    thumb: [f32; 2],
}

impl TouchStick {
    /// Where the finger landed.
    pub const fn centre(&self) -> [f32; 2] {
        self.centre
    }

    /// Where the finger is, or the nearest point of the rim if it is beyond that.
    pub const fn thumb(&self) -> [f32; 2] {
        self.thumb
    }
}

/// The action of a region, by its [`Entry::index`](crate::actions::layout::Entry::index).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Button(usize),
    Axis(usize, Source),
    Motion(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Region {
    area: Range<[f32; 2]>,
    pub(crate) target: Target,
    /// A stick's radius, or a drag's scale.
    pub(crate) size: f64,
}

impl Region {
    pub(crate) fn contains(&self, point: [f32; 2]) -> bool {
        (0..2).all(|part| (self.area.start[part]..self.area.end[part]).contains(&point[part]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Finger {
    /// The platform's number for it, which later fingers may have again.
    pub(crate) id: u64,
    /// Its own number, for [`Control::finger`].
    pub(crate) serial: u32,
    /// The region where it landed, as that was then.
    pub(crate) region: Region,
    origin: [f32; 2],
    pub(crate) position: [f32; 2],
    /// On a stick, whether left, right, down and up count as pressed.
    pub(crate) ways_down: [bool; 4],
}

impl Finger {
    /// A finger is a device of its own, with one button or one stick.
    pub(crate) fn control(&self, input: impl Into<Input>) -> Control {
        Control {
            finger: self.serial,
            ..Device::Touch.control(input)
        }
    }

    /// From its origin to its position, in radii of its stick and at most one. Positive is down.
    fn offset(&self) -> [f64; 2] {
        let [x, y] = distance(self.origin, self.position);
        let limit = libm::sqrt(x * x + y * y).max(self.region.size);
        [x / limit, y / limit]
    }

    pub(crate) fn stick(&self) -> TouchStick {
        let (centre, offset) = (self.origin, self.offset());
        let thumb = [0, 1].map(|part| centre[part] + (offset[part] * self.region.size) as f32);
        TouchStick { centre, thumb }
    }

    /// On a stick, how far it pushes left, right, down and up, and those of `buttons` that this moves.
    pub(crate) fn deflection(&self, buttons: ButtonSet) -> Option<Deflection> {
        let Target::Axis(_, source) = self.region.target else {
            return None;
        };
        let pairs = source.directions();
        let [x, y] = self.offset().map(|part| part as f32);
        Some(core::array::from_fn(|way| {
            let button = pairs[way / 2].map(|pair| [pair.negative, pair.positive][way % 2]);
            Push {
                amount: [-x, x, y, -y][way].max(0.0),
                buttons: ButtonSet::from_iter(button) & buttons,
            }
        }))
    }
}

/// In `f64`, where the difference of two `f32` cannot overflow.
pub(crate) fn distance(from: [f32; 2], to: [f32; 2]) -> [f64; 2] {
    [0, 1].map(|part| f64::from(to[part]) - f64::from(from[part]))
}

#[derive(Clone, Debug)]
pub(crate) struct Touches {
    /// From the bottom.
    pub(crate) regions: Vec<Region>,
    /// Only those that landed on a region.
    pub(crate) fingers: Preallocated<Finger>,
    next_serial: u32,
}

impl Touches {
    pub(crate) fn new() -> Self {
        Self {
            regions: Vec::new(),
            fingers: Preallocated::new(0),
            next_serial: 0,
        }
    }

    pub(crate) fn set_regions(&mut self, regions: impl Iterator<Item = Region>) {
        self.regions.clear();
        self.regions.extend(regions);
        let room = MAX_FINGERS - self.fingers.len();
        self.fingers.reserve(room);
    }

    pub(crate) fn place_of(&self, id: u64) -> Option<usize> {
        self.fingers.iter().position(|finger| finger.id == id)
    }

    pub(crate) fn finger_on(&self, target: Target) -> Option<&Finger> {
        self.fingers.iter().find(|f| f.region.target == target)
    }

    /// Adds a finger, unless there are too many, or its stick has one.
    pub(crate) fn add(&mut self, id: u64, region: Region, position: [f32; 2]) -> Option<&Finger> {
        let is_stick = matches!(region.target, Target::Axis(..));
        let is_busy = is_stick && self.finger_on(region.target).is_some();
        if is_busy || self.fingers.len() == MAX_FINGERS {
            return None;
        }
        self.next_serial = self.next_serial.wrapping_add(1);
        self.fingers.push(Finger {
            id,
            serial: self.next_serial,
            region,
            origin: position,
            position,
            ways_down: [false; 4],
        });
        self.fingers.last()
    }
}
