//! Touch. A finger presses its region's action with no binding, and from `holds` on it is like a key.

use core::mem::replace;

use super::InputMap;
use crate::actions::buttons::{ButtonSet, Cause};
use crate::actions::layout::Kind;
use crate::devices::down::Control;
use crate::devices::pads::LEFT_STICK;
use crate::resolve::touch::{Region, Target, distance};
use crate::{Action, Device, MouseButton, SettingError, TouchRegion, TouchStick};

/// # Touch
impl<A: Action> InputMap<A> {
    /// Sets the regions of the touch screen. Where they overlap, the later one is on top. Call it
    /// again when the window changes size, or in every frame.
    ///
    /// A finger that is down goes on as it began. It is cancelled if its action has no region left.
    ///
    /// ```
    /// use acron_input_map::{Event, InputMap, TouchRegion};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// input.set_touch_regions(&[TouchRegion::button("jump", [540.0, 260.0]..[640.0, 360.0])])?;
    /// input.handle(Event::TouchDown(0, [600.0, 300.0]));
    /// assert!(input.state().just_pressed("jump"));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If a region's action is of another kind than it needs, its area ends before it starts, or its
    /// radius or scale is not finite and above 0. The regions then stay as they were.
    pub fn set_touch_regions(&mut self, regions: &[TouchRegion<A>]) -> Result<(), SettingError> {
        let resolved = regions
            .iter()
            .map(|region| region.resolve(&self.layout, &self.analogs));
        resolved.clone().try_for_each(|region| region.map(drop))?;
        self.touches.set_regions(resolved.flatten());
        for place in (0..self.touches.fingers.len()).rev() {
            let finger = &self.touches.fingers[place];
            let is_same = |region: &Region| region.target == finger.region.target;
            if !self.touches.regions.iter().any(is_same) {
                self.lift_finger(finger.id, Cause::System);
            }
        }
        Ok(())
    }

    /// Where to draw the touch stick of an axis, while a finger is on it.
    pub fn touch_stick(&self, axis: A) -> Option<TouchStick> {
        let entry = self.layout.entry(axis).filter(|e| e.kind != Kind::Button)?;
        let target = Target::Axis(entry.index, self.analogs.actions[entry.index].source);
        Some(self.touches.finger_on(target)?.stick())
    }

    pub(super) fn land_finger(&mut self, id: u64, position: [f32; 2]) {
        // If the number is in use, that finger's release was lost.
        self.lift_finger(id, Cause::System);
        if !self.may_act(Device::Touch) || self.gate.pointer_taken {
            return;
        }
        let is_hit = |region: &&Region| region.contains(position) && self.is_shown(region.target);
        let Some(region) = self.touches.regions.iter().rfind(is_hit).cloned() else {
            return;
        };
        let target = region.target;
        let finger = self.touches.add(id, region, position);
        if let (Some(finger), Target::Button(button)) = (finger, target) {
            let control = finger.control(MouseButton::Left);
            self.holds.press(control, ButtonSet::from_iter([button]));
            self.settle(Cause::Player);
        }
    }

    /// Whether the contexts let a finger reach the action.
    fn is_shown(&self, target: Target) -> bool {
        let active = self.rules.active_buttons();
        match target {
            Target::Button(button) => active.contains(button),
            Target::Axis(_, source) => !(source.buttons() & active).is_empty(),
            Target::Motion(motion) => self.analogs.actions[motion].visible,
        }
    }

    pub(super) fn move_finger(&mut self, id: u64, position: [f32; 2]) {
        let Some(place) = self.touches.place_of(id) else {
            return;
        };
        let finger = &mut self.touches.fingers[place];
        let by = distance(replace(&mut finger.position, position), position);
        let (target, scale) = (finger.region.target, finger.region.size);
        match target {
            Target::Axis(..) => self.push_touch_stick(place),
            Target::Motion(motion) if self.may_act(Device::Touch) && self.is_shown(target) => {
                self.record_tuned_motion(motion, by.map(|pixels| pixels * scale));
            }
            Target::Motion(_) | Target::Button(_) => {}
        }
    }

    /// Presses and releases the directions of a finger's stick.
    fn push_touch_stick(&mut self, place: usize) {
        let may_act = self.may_act(Device::Touch);
        let finger = &mut self.touches.fingers[place];
        let pushes = finger.deflection(ButtonSet::ALL);
        for (way, (push, half)) in pushes.into_iter().flatten().zip(LEFT_STICK).enumerate() {
            let control = finger.control(half.input);
            let was_down = finger.ways_down[way];
            let is_down = self.pads.is_press(half.axis, push.amount);
            finger.ways_down[way] = is_down.unwrap_or(was_down);
            match (was_down, is_down) {
                (false, Some(true)) if may_act => self.holds.press(control, push.buttons),
                (true, Some(false)) => self.holds.forget_press(control),
                _ => {}
            }
        }
        // A direction that a context hides is not held until it is shown again.
        let (holds, matcher) = self.holds_and_matcher();
        holds.drop_unbound(matcher);
        self.settle(Cause::Player);
    }

    pub(super) fn lift_finger(&mut self, id: u64, cause: Cause) {
        let Some(place) = self.touches.place_of(id) else {
            return;
        };
        let serial = self.touches.fingers.remove(place).serial;
        let is_its = |control: Control| control.device == Device::Touch && control.finger == serial;
        match cause {
            Cause::System => self.cancel(is_its),
            Cause::Player => {
                self.holds.forget_presses(is_its);
                self.settle(cause);
            }
        }
    }
}
