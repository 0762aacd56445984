//! The panel's list of controls, where a click rebinds one.

use acron_input_map::{Action, Binding, Code, InputMap, OnConflict, SettingError};
use egui::Ui;

use crate::bindings::SavedBindings;
use crate::sim::Act;

#[derive(Debug)]
pub struct Rebinding {
    saved: SavedBindings,
    /// The action and slot that the next input goes to.
    waiting: Option<(Act, usize)>,
}

impl Rebinding {
    pub fn new(saved: SavedBindings) -> Self {
        Self {
            saved,
            waiting: None,
        }
    }

    /// The result of the latest load or save, and which bindings conflict.
    pub fn notes(&self, controls: &InputMap<Act>) -> Vec<String> {
        let conflicts = controls
            .conflicts()
            .into_iter()
            .map(|conflict| conflict.to_string());
        self.saved.notes.iter().cloned().chain(conflicts).collect()
    }

    /// Binds the input that was waited for, if it has come.
    pub fn take_captured(&mut self, controls: &mut InputMap<Act>) {
        let Some(binding) = controls.take_captured() else {
            return;
        };
        let Some((action, slot)) = self.waiting.take() else {
            return;
        };
        if binding != Code::Escape.into() {
            match rebind(controls, action, slot, binding) {
                Ok(()) => self.saved.save(controls),
                Err(error) => self.saved.notes = vec![error.to_string()],
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut InputMap<Act>) {
        ui.label("Click to rebind or swap, right-click to unbind.");
        for action in controls.actions().collect::<Vec<_>>() {
            ui.horizontal_wrapped(|ui| {
                ui.label(action.name().replace('_', " "));
                for slot in 0..=controls.bindings(action).len() {
                    self.slot_button(ui, controls, action, slot);
                }
            });
        }
        if ui.button("Reset to the defaults").clicked() {
            controls.reset_all_bindings();
            self.saved.save(controls);
        }
    }

    fn slot_button(&mut self, ui: &mut Ui, controls: &mut InputMap<Act>, action: Act, slot: usize) {
        let binding = controls.bindings(action).get(slot).copied();
        let waiting = controls.is_capturing() && self.waiting == Some((action, slot));
        let text = match binding {
            _ if waiting => "Press a key (Esc cancels)".to_owned(),
            Some(binding) => controls.label(binding),
            None => "+".to_owned(),
        };
        let button = ui.add(egui::Button::new(text).small().selected(waiting));
        if button.clicked() {
            self.waiting = Some((action, slot));
            controls.start_capture();
        } else if let Some(binding) = binding.filter(|_| button.secondary_clicked()) {
            controls.unbind(action, binding);
            self.saved.save(controls);
        }
    }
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
