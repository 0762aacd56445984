//! The map, which wires its owners together. The other files here are its public calls, by topic.
//!
//! A key press goes this way from `handle` to `just_pressed`:
//!
//! ```text
//! Devices      notes that the key is down, and reports a press if it is meant for the game
//! Resolver     asks Bindings which buttons it presses, remembers them, and tells what changed
//! FrameReader  adds the changes up until `take_frame`       -> FrameInput::just_pressed
//! StepReader   adds them up until a step, as a Snapshot     -> InputState::just_pressed
//! ```

#[cfg(all(feature = "winit_030", any(test, target_family = "wasm")))]
mod browser;
pub(crate) mod builder;
mod devices;
mod drive;
mod events;
#[cfg(feature = "toml")]
mod file;
mod frames;
#[cfg(feature = "fixed_loop")]
mod game_loop;
mod options;
mod predict;
mod prompts;
pub(crate) mod rebind;
mod shared;
mod steps;
mod tapes;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::time::Duration;

use crate::Action;
use crate::actions::layout::Layout;
use crate::bindings::Bindings;
use crate::devices::{Devices, Report};
use crate::frame::reader::FrameReader;
use crate::resolve::analog::Analogs;
use crate::resolve::resolver::{Outcome, Resolver};
use crate::step::reader::StepReader;
use crate::step::timed::Update;

/// Turns one player's device events into actions.
///
/// Each press, release and unit of motion reaches exactly one [frame](Self::take_frame) and,
/// unless it came during a [pause](Self::pause), exactly one [step](Self::state).
///
/// ```
/// use acron_input_map::{Code, Event, InputMap};
///
/// let mut input = InputMap::builder()
///     .held("move_forward", &["w"])
///     .edges("jump", &["space"])
///     .build()?;
///
/// input.handle(Event::KeyDown(Code::Space));
/// input.handle(Event::KeyUp(Code::Space));
/// assert!(input.state().just_pressed("jump"));
/// input.end_step();
/// assert!(!input.state().just_pressed("jump"));
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct InputMap<A> {
    layout: Arc<Layout>,
    /// The action of each button.
    actions: Vec<A>,
    devices: Devices,
    bindings: Bindings,
    resolver: Resolver,
    frames: FrameReader,
    steps: StepReader<A>,
    #[cfg(feature = "toml")]
    file: crate::file::BindingsFile,
}

impl<A: Action> InputMap<A> {
    fn apply(&mut self, report: Report) {
        let mut tell = tell(&mut self.frames, &mut self.steps, None);
        self.resolver
            .apply(report, &self.devices, &self.bindings, &mut tell);
    }

    /// Follows a change that the player did not make: a release is cancelled, and a hold is no press.
    fn settle(&mut self) {
        self.apply(Report::Changed);
    }

    /// Follows a change of the contexts, or of whose the devices are.
    fn take_up_held_actions(&mut self) {
        self.resolver.take_up(&self.devices, &self.bindings);
        self.settle();
    }

    /// Puts a changed table in force. A key that is down does not take up a newly bound action.
    fn apply_bindings(&mut self) {
        self.bindings.rebuild_rules();
        self.settle();
    }

    /// Follows the beginning or the end of a pause.
    fn follow_pause(&mut self) {
        if !self.steps.is_paused() && self.resolver.end_pause() {
            self.settle();
        }
    }
}

/// Gives each outcome to both readers, with the time of its event if that is known.
fn tell<A: Action>(
    frames: &mut FrameReader,
    steps: &mut StepReader<A>,
    time: Option<Duration>,
) -> impl FnMut(&Analogs, Outcome) {
    move |analogs, outcome| {
        frames.record(analogs, outcome);
        match outcome {
            Outcome::Buttons(changes) => {
                steps.submit(Update::Buttons(changes), time);
                steps.submit(Update::Levels(analogs.now), time);
            }
            Outcome::Levels => steps.submit(Update::Levels(analogs.now), time),
            Outcome::Motion(index, by) => match analogs.actions[index].channel {
                Some(channel) => steps.submit(Update::Motion { channel, by }, time),
                None => return,
            },
        }
        steps.publish(analogs);
    }
}
