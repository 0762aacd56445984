//! The fingers that are on regions. A finger presses its region's action with no binding.

use alloc::vec::Vec;

use super::analog::{Analogs, Deflection, Push};
use super::matcher::Matcher;
use super::regions::{Region, Stick};
use crate::actions::buttons::{ButtonSet, Held};
use crate::devices::pads::LEFT_STICK;
use crate::preallocated::Preallocated;

/// A further finger is ignored until it lands again.
const MAX_FINGERS: usize = 16;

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

#[derive(Clone, Debug)]
pub(super) struct Finger {
    /// The platform's number for it, which later fingers may have again.
    id: u64,
    /// The region where it landed, or that it last slid to.
    region: Region,
    origin: [f32; 2],
    position: [f32; 2],
    /// Its region's button, or the directions that it pushes far enough.
    pressed: ButtonSet,
    /// Those of `pressed` that it holds.
    pub(super) buttons: ButtonSet,
}

impl Finger {
    /// From its origin to its position, in radii of its stick and at most one. Positive is down.
    fn offset(&self, stick: Stick) -> [f64; 2] {
        let [x, y] = distance(self.origin, self.position);
        let limit = libm::sqrt(x * x + y * y).max(stick.radius);
        [x / limit, y / limit]
    }

    /// On a stick, how far it pushes left, right, down and up, and those of `buttons` that this moves.
    pub(super) fn deflection(&self, buttons: ButtonSet) -> Option<Deflection> {
        let stick = self.region.stick?;
        let pairs = stick.source.directions();
        let [x, y] = self.offset(stick).map(|part| part as f32);
        Some(core::array::from_fn(|way| {
            let button = pairs[way / 2].map(|pair| [pair.negative, pair.positive][way % 2]);
            Push {
                amount: [-x, x, y, -y][way].max(0.0),
                buttons: ButtonSet::from_iter(button) & buttons,
            }
        }))
    }

    /// Goes to `position`, and gives what it presses anew there.
    fn press(&mut self, position: [f32; 2], regions: &[Region], matcher: Matcher<'_>) -> ButtonSet {
        let active = matcher.active_buttons();
        let before = core::mem::replace(&mut self.position, position);
        if self.region.slides {
            let is_shown = |region: &Region| region.button.is_some_and(|b| active.contains(b));
            let mut under = regions.iter().filter(|r| r.slides && r.contains(position));
            // A button that a context has brought under a resting finger was not slid to.
            let crosses = |r: &Region| r.contains(before) != r.contains(position);
            let top = under.clone().rfind(|r| is_shown(r)).or(under.next_back());
            let uncovers =
                |r: &Region| crosses(&self.region) && is_shown(r) == is_shown(&self.region);
            if let Some(region) = top.filter(|&top| crosses(top) || uncovers(top)) {
                self.region = region.clone();
            }
        }
        let has_left = self.region.slides && !self.region.contains(self.position);
        let mut pressed = ButtonSet::from_iter(self.region.button.filter(|_| !has_left));
        let pushes = self.deflection(ButtonSet::ALL);
        for (push, half) in pushes.into_iter().flatten().zip(LEFT_STICK) {
            match matcher.devices.pads.is_press(half.axis, push.amount) {
                Some(true) => pressed |= push.buttons,
                Some(false) => {}
                None => pressed |= push.buttons & self.pressed,
            }
        }
        self.buttons &= pressed;
        (pressed - core::mem::replace(&mut self.pressed, pressed)) & active
    }
}

/// In `f64`, where the difference of two `f32` cannot overflow.
fn distance(from: [f32; 2], to: [f32; 2]) -> [f64; 2] {
    [0, 1].map(|part| f64::from(to[part]) - f64::from(from[part]))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Touches {
    /// From the bottom.
    regions: Vec<Region>,
    /// Only those that landed on a region.
    pub(super) fingers: Preallocated<Finger, MAX_FINGERS>,
}

impl Touches {
    pub(crate) fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }

    /// Replaces the regions, and drops each finger whose own is not among them.
    pub(crate) fn set_regions(&mut self, regions: impl Iterator<Item = Region>) {
        self.regions.clear();
        self.regions.extend(regions);
        self.fingers.retain(|f| self.regions.contains(&f.region));
    }

    /// The stick of the axis at `index`, while a finger is on it.
    pub(crate) fn stick(&self, index: usize) -> Option<TouchStick> {
        self.fingers.iter().find_map(|finger| {
            let stick = finger.region.stick.filter(|stick| stick.index == index)?;
            let (centre, offset) = (finger.origin, finger.offset(stick));
            let thumb = [0, 1].map(|part| centre[part] + (offset[part] * stick.radius) as f32);
            Some(TouchStick { centre, thumb })
        })
    }

    pub(super) fn held(&self, others: Held) -> Held {
        self.fingers.iter().fold(others, |held, finger| {
            held.with(finger.buttons, finger.region.stick.is_none())
        })
    }

    /// The buttons whose presses are still down, toggles included.
    pub(super) fn pressed(&self) -> ButtonSet {
        self.fingers.iter().flat_map(|f| f.pressed.iter()).collect()
    }

    /// Adds a finger on the top region that the contexts show, unless there are too many, or that is
    /// a stick and has one. It has pressed nothing until it has [moved](Self::move_to).
    pub(super) fn land(&mut self, id: u64, at: [f32; 2], active: ButtonSet, analogs: &Analogs) {
        let is_shown = |region: &Region| match (region.button, region.stick, region.drag) {
            (Some(button), ..) => active.contains(button),
            (_, Some(stick), _) => !(stick.source.buttons() & active).is_empty(),
            (.., drag) => drag.is_some_and(|(motion, _)| analogs.actions[motion].visible),
        };
        let Some(region) = self.regions.iter().rfind(|r| r.contains(at) && is_shown(r)) else {
            return;
        };
        let is_busy = region.stick.is_some_and(|s| self.stick(s.index).is_some());
        if !is_busy && self.fingers.len() < MAX_FINGERS {
            self.fingers.push(Finger {
                id,
                region: region.clone(),
                origin: at,
                position: at,
                pressed: ButtonSet::EMPTY,
                buttons: ButtonSet::EMPTY,
            });
        }
    }

    /// If moving a finger to `position` drags a motion, that motion and the distance.
    pub(super) fn drag(&self, id: u64, position: [f32; 2]) -> Option<(usize, [f64; 2])> {
        let finger = self.fingers.iter().find(|finger| finger.id == id)?;
        let (motion, scale) = finger.region.drag?;
        let pixels = distance(finger.position, position);
        Some((motion, pixels.map(|part| part * scale)))
    }

    /// Moves a finger, and gives what it has pressed anew. It holds all of that but the `toggles`.
    pub(super) fn move_to(
        &mut self,
        id: u64,
        position: [f32; 2],
        toggles: ButtonSet,
        matcher: Matcher<'_>,
    ) -> Option<ButtonSet> {
        let finger = self.fingers.iter_mut().find(|finger| finger.id == id)?;
        let pressed = finger.press(position, &self.regions, matcher);
        finger.buttons |= pressed - toggles;
        Some(pressed)
    }

    pub(super) fn lift(&mut self, id: u64) {
        self.fingers.retain(|finger| finger.id != id);
    }

    /// Lets go of every button but these.
    pub(super) fn keep(&mut self, buttons: ButtonSet) {
        self.fingers.iter_mut().for_each(|f| f.buttons &= buttons);
    }

    /// Lets fingers go back to those of `buttons` that they pressed.
    pub(super) fn take_up(&mut self, buttons: ButtonSet) {
        for finger in self.fingers.iter_mut() {
            finger.buttons |= finger.pressed & buttons;
        }
    }
}
