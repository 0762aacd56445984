//! The panel's list of controls, where a click rebinds one.

use acron_input_map::{Action, Binding, Code, InputMap, MouseButton, OnConflict, SettingError};
use egui::{Button, Ui};

use crate::bindings::SavedBindings;
use crate::sim::Act;

/// An action, and a place in its list of bindings.
type Slot = (Act, usize);

#[derive(Debug)]
pub struct Rebinding {
    pub saved: SavedBindings,
    /// Where the next input goes.
    waiting: Option<Slot>,
    /// Whether this frame has shown that it waits.
    is_asking: bool,
}

impl Rebinding {
    pub fn new(saved: SavedBindings) -> Self {
        Self {
            saved,
            waiting: None,
            is_asking: false,
        }
    }

    /// Which bindings conflict, and the result of the latest load or save.
    pub fn notes(&self, controls: &InputMap<Act>) -> Vec<String> {
        let conflicts = controls.conflicts().into_iter().map(|conflict| {
            let [first, second] = conflict.actions().map(label);
            let input = controls.label(conflict.binding());
            match conflict.diverted().map(label) {
                None => format!("{input} is bound to both {first} and {second}"),
                Some(plain) => format!("Holding {input} for {first} turns {plain} into {second}"),
            }
        });
        conflicts.chain(self.saved.notes.clone()).collect()
    }

    /// Binds the input that was waited for, if it has come. Returns whether that was the panel's own
    /// key, which is not bound.
    pub fn take_captured(&mut self, controls: &mut InputMap<Act>) -> bool {
        let Some(binding) = controls.take_captured() else {
            return false;
        };
        let is_panels = controls.bindings(Act::Panel).contains(&binding);
        let cancels = is_panels || binding == Code::Escape.into();
        if let Some(slot) = self.waiting.take().filter(|_| !cancels) {
            self.bind(controls, slot, binding);
        }
        is_panels
    }

    /// A capture lasts only while the player can see that it waits, and clicks nothing else.
    pub fn end_frame(&mut self, controls: &mut InputMap<Act>) {
        if !std::mem::take(&mut self.is_asking) && self.waiting.take().is_some() {
            controls.cancel_capture();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut InputMap<Act>) {
        ui.label("Click to rebind or swap, right-click to unbind.");
        if !controls.is_capturing() {
            self.waiting = None;
        }
        for action in controls.actions().collect::<Vec<_>>() {
            ui.horizontal_wrapped(|ui| {
                ui.label(label(action));
                for place in 0..=controls.bindings(action).len() {
                    self.slot_button(ui, controls, (action, place));
                }
            });
            if let Some(slot) = self.waiting.filter(|(waiting, _)| *waiting == action) {
                ui.horizontal(|ui| self.choices(ui, controls, slot));
            }
        }
        if ui.button("Reset to the defaults").clicked() {
            self.saved.reset(controls);
        }
    }

    fn slot_button(&mut self, ui: &mut Ui, controls: &mut InputMap<Act>, slot: Slot) {
        let waiting = self.waiting == Some(slot);
        let text = match controls.bindings(slot.0).get(slot.1) {
            _ if waiting => "Press a key".to_owned(),
            Some(&binding) => controls.label(binding),
            None => "+".to_owned(),
        };
        let button = ui.add(Button::new(text).small().selected(waiting));
        if button.clicked() {
            (self.waiting, self.is_asking) = (Some(slot), true);
            controls.start_capture();
            // The choices must be in view too.
            ui.scroll_to_rect(button.rect.expand2(egui::vec2(0.0, 44.0)), None);
        } else if button.secondary_clicked() {
            self.unbind(controls, slot);
        } else if waiting {
            let clicked_elsewhere = ui.input(|input| input.pointer.primary_clicked());
            self.is_asking |= ui.is_rect_visible(button.rect) && !clicked_elsewhere;
        }
    }

    /// Esc and a left click cancel a capture, so they are bound from here. Any click ends it.
    fn choices(&mut self, ui: &mut Ui, controls: &mut InputMap<Act>, slot: Slot) {
        for binding in [Binding::from(Code::Escape), MouseButton::Left.into()] {
            if ui.button(controls.label(binding)).clicked() {
                self.bind(controls, slot, binding);
            }
        }
        if ui.button("Nothing").clicked() {
            self.unbind(controls, slot);
        }
        let _ = ui.button("Cancel");
    }

    fn bind(&mut self, controls: &mut InputMap<Act>, (action, place): Slot, binding: Binding) {
        self.change(controls, |it| rebind(it, action, place, binding));
    }

    fn unbind(&mut self, controls: &mut InputMap<Act>, (action, place): Slot) {
        if let Some(&binding) = controls.bindings(action).get(place) {
            self.change(controls, |it| {
                it.unbind(action, binding);
                Ok(())
            });
        }
    }

    /// Makes a change and saves it, unless it takes the panel's last key.
    fn change(
        &mut self,
        controls: &mut InputMap<Act>,
        change: impl Fn(&mut InputMap<Act>) -> Result<(), SettingError>,
    ) {
        let opens_panel = |map: &InputMap<Act>| {
            (map.bindings(Act::Panel).iter()).any(|it| !it.trigger().is_on_pad())
        };
        let mut trial = controls.clone();
        if change(&mut trial).is_ok() && opens_panel(controls) && !opens_panel(&trial) {
            self.saved.notes = vec!["The panel needs a key, or it could not be opened".into()];
        } else if let Err(error) = change(controls) {
            self.saved.notes = vec![error.to_string()];
        } else {
            self.saved.save(controls);
        }
    }
}

fn label(action: Act) -> String {
    action.name().replace('_', " ")
}

/// Replaces the action's main binding on the device that `binding` is on, and swaps with any action
/// that had it. The `+` button, and a second binding on that device, keep to their own slot.
fn rebind(
    controls: &mut InputMap<Act>,
    action: Act,
    slot: usize,
    binding: Binding,
) -> Result<(), SettingError> {
    let same_device = |old: &Binding| old.trigger().is_on_pad() == binding.trigger().is_on_pad();
    let old = controls.bindings(action);
    let is_extra = old
        .get(slot)
        .is_none_or(|clicked| same_device(clicked) && old[..slot].iter().any(same_device));
    if is_extra {
        controls.rebind(action, slot, binding)
    } else {
        controls
            .rebind_on_device(action, binding, OnConflict::Swap)
            .map(drop)
    }
}

#[test]
fn a_captured_input_replaces_a_binding_on_its_own_device() {
    // Fire has the left mouse button, F and the right trigger. Jump has Space and South.
    for (slot, captured, fire, jump) in [
        (0, "J", "J F PadRightTrigger", "Space PadSouth"),
        (1, "J", "LMB J PadRightTrigger", "Space PadSouth"),
        (2, "J", "J F PadRightTrigger", "Space PadSouth"),
        (3, "J", "LMB F PadRightTrigger J", "Space PadSouth"),
        (1, "PadEast", "LMB F PadEast", "Space PadSouth"),
        (0, "Space", "Space F PadRightTrigger", "LMB PadSouth"),
    ] {
        let mut controls = crate::sim::controls();
        rebind(&mut controls, Act::Fire, slot, captured.parse().unwrap()).unwrap();
        for (action, names) in [(Act::Fire, fire), (Act::Jump, jump)] {
            let expected: Vec<Binding> =
                names.split(' ').map(|name| name.parse().unwrap()).collect();
            assert_eq!(
                controls.bindings(action),
                expected,
                "{captured} in slot {slot}"
            );
        }
    }
}
