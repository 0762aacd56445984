//! The map. Events change what is down (`devices`), what is down and the visible bindings
//! (`contexts`) decide which actions are held, and each change of that goes to both readers.

mod analog;
mod contexts;
mod devices;
mod drive;
mod pads;
mod pointer;
mod rebind;
mod roomy;
mod steps;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::take;

pub(crate) use self::analog::{Analog, Source};
pub use self::contexts::Hides;
pub(crate) use self::contexts::{ActionSet, Contexts};
pub(crate) use self::rebind::Button;
pub use self::rebind::Conflict;
#[cfg(feature = "toml")]
pub(crate) use self::rebind::{MAX_BINDINGS, binding_list};

use self::analog::Pushes;
use self::devices::Devices;
use self::rebind::Capture;
use self::steps::StepEdges;
use crate::frame::FrameEdges;
use crate::layout::{Layout, MAX_ANALOGS};
use crate::{Action, Builder, Frame, GestureWindows, InputState, SettingError, Snapshot, Tuning};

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
    pub(crate) buttons: Vec<Button<A>>,
    analogs: Vec<Analog>,
    /// Like every `u64` here, a bit for each button: those that can be held without a press.
    joins_late: u64,
    pub(crate) contexts: Contexts,
    devices: Devices,
    capture: Capture,
    /// What a test or a bot holds.
    driven: u64,
    held: u64,
    pushes: Pushes,
    frame: FrameEdges,
    step: StepEdges,
    /// What the coming step sees. `state` has it too, but the user may replace that.
    snapshot: Snapshot,
    state: InputState<A>,
    /// The entries of the last file loaded that name no action here.
    #[cfg(feature = "toml")]
    pub(crate) foreign_entries: Vec<crate::file::Entry>,
}

/// Who changed what is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Player,
    /// A lost focus, a new context and the like: a release is cancelled, and a hold is no press.
    Circumstance,
}

impl<A: Action> InputMap<A> {
    /// Starts declaring a map.
    pub fn builder() -> Builder<A> {
        Builder::default()
    }

    pub(crate) fn new(
        layout: Layout,
        buttons: Vec<Button<A>>,
        analogs: Vec<Analog>,
        joins_late: u64,
        contexts: Contexts,
        windows: GestureWindows,
    ) -> Self {
        let layout = Arc::new(layout);
        let mut map = Self {
            state: InputState::new(layout.clone(), windows),
            layout,
            buttons,
            analogs,
            joins_late,
            contexts,
            devices: Devices::new(),
            capture: Capture::Off,
            driven: 0,
            held: 0,
            pushes: Pushes::new(),
            frame: FrameEdges::default(),
            step: StepEdges::default(),
            snapshot: Snapshot::default(),
            #[cfg(feature = "toml")]
            foreign_entries: Vec::new(),
        };
        map.apply_bindings();
        map
    }

    /// The step's reader. It sees all that came since the last [`end_step`](Self::end_step).
    pub fn state(&self) -> &InputState<A> {
        &self.state
    }

    /// The step's reader, to [`consume`](InputState::consume) a buffered press.
    pub fn state_mut(&mut self) -> &mut InputState<A> {
        &mut self.state
    }

    /// A reader of your own with this map's declarations and windows, which has seen nothing yet.
    /// [`advance`](InputState::advance) it with live, recorded or remote snapshots.
    pub fn new_state(&self) -> InputState<A> {
        InputState::new(self.layout.clone(), self.windows())
    }

    /// What the step sees, to record or send. Take it before [`end_step`](Self::end_step).
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot
    }

    /// Ends the step: the edges and motion that it saw are spent.
    ///
    /// Under the `fixed_loop` feature, `GameLoop::with_input` has the loop call it. Feed events and drive actions
    /// between steps, or in a step before anything reads it.
    pub fn end_step(&mut self) {
        self.step.spend(&self.snapshot, self.held);
        for analog in &mut self.analogs {
            analog.spend(&self.snapshot);
        }
        self.snapshot = self.compose();
        self.state.advance(self.snapshot);
    }

    /// The frame's reader, with all that came since the last call. Call it once a frame.
    #[must_use = "no later frame sees these presses"]
    pub fn take_frame(&mut self) -> Frame<A> {
        let edges = take(&mut self.frame);
        let mut analogs = [[0.0; 2]; MAX_ANALOGS];
        for (value, analog) in analogs.iter_mut().zip(&mut self.analogs) {
            *value = analog.take_for_frame(&self.pushes, edges.keyed);
        }
        let (layout, cursor) = (self.layout.clone(), self.devices.cursor);
        Frame {
            layout,
            held: self.held,
            edges,
            analogs,
            cursor,
            action: PhantomData,
        }
    }

    /// Keeps presses and motion from the steps until [`resume`](Self::resume). Frames still see
    /// them, and what came before the pause waits for the next step.
    ///
    /// A step that runs during the pause sees what is held. A loop that was given the map through
    /// `GameLoop::with_input` calls this for you.
    pub fn pause(&mut self) {
        self.step.paused = true;
    }

    /// Ends the pause. What was let go during it gets one cancelled release.
    pub fn resume(&mut self) {
        self.step.resume(self.held);
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.step.paused
    }

    /// The lengths of taps, long presses, double taps and the press buffer.
    pub fn windows(&self) -> GestureWindows {
        self.state.windows()
    }

    /// Sets the windows of [`state`](Self::state), from the coming step on.
    pub fn set_windows(&mut self, windows: GestureWindows) {
        self.state.set_windows_now(windows);
    }

    /// How an axis or a motion responds, or `None` for any other action.
    pub fn tuning(&self, action: A) -> Option<Tuning> {
        self.layout
            .require_tunable(action)
            .ok()
            .map(|index| self.analogs[index].tuning)
    }

    /// Sets how an axis or a motion responds.
    ///
    /// # Errors
    /// For any other action.
    pub fn set_tuning(&mut self, action: A, tuning: Tuning) -> Result<(), SettingError> {
        self.analogs[self.layout.require_tunable(action)?].tuning = tuning;
        self.publish();
        Ok(())
    }

    /// Works out what is held now, and tells both readers what changed.
    fn settle(&mut self, cause: Cause) {
        let (by_anything, by_keys) = self.devices.holds();
        let held = by_anything | self.driven;
        let (mut pressed, released) = (held & !self.held, self.held & !held);
        let mut keyed = self.pushes.set_keys(by_keys | self.driven);
        let mut cancelled = 0;
        if cause == Cause::Circumstance {
            (pressed, keyed, cancelled) = (0, 0, released);
        }
        self.held = held;

        self.frame.presses.add_one_to(pressed);
        self.frame.releases.add_one_to(released);
        self.frame.cancelled |= cancelled;
        self.frame.keyed |= keyed;
        self.step.record(pressed, released, cancelled, keyed);
        self.read_sticks();
        self.publish();
    }

    fn publish(&mut self) {
        self.snapshot = self.compose();
        self.state.revise(self.snapshot);
    }

    fn compose(&self) -> Snapshot {
        let mut snapshot = self.step.buttons(self.held, self.joins_late);
        for analog in &self.analogs {
            analog.write(&mut snapshot, &self.pushes, self.step.keyed);
        }
        snapshot
    }
}
