//! The map, which wires the parts together. The other files here are its public calls, by topic.
//!
//! A key press goes this way from `handle` to `just_pressed`:
//!
//! ```text
//! events.rs         `handle` calls `go_down`
//! devices/down      notes that the key is down, whatever else is going on
//! devices/gate      says whether its device may act: assigned, in focus, not in a UI
//! bindings/rules    finds the buttons that it presses under the active contexts
//! bindings/holds    remembers them, until the key goes up or is cancelled
//! `settle`, below   compares what is held with what was, and gives the `Changes` to both readers
//!    frame          adds them up until `take_frame`           -> Frame::just_pressed
//!    steps, unseen  adds them up until a step, as a Snapshot  -> InputState::just_pressed
//! ```
//!
//! After `handle_at`, the `Changes` wait in `timed` before they reach `unseen`. A finger has a region
//! in place of rules: `touch.rs` gives it straight to `bindings/holds`.

pub(crate) mod builder;
mod capture;
mod contexts;
mod devices;
mod drive;
mod events;
#[cfg(feature = "toml")]
mod file;
mod options;
mod predict;
mod prompts;
mod readers;
pub(crate) mod rebind;
mod steps;
mod tapes;
mod touch;

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::actions::buttons::{ButtonSet, Cause, Changes, Held};
use crate::actions::layout::Layout;
use crate::bindings::contexts::Contexts;
use crate::bindings::rules::Rules;
use crate::bindings::table::BindingTable;
use crate::devices::capture::Capture;
use crate::devices::down::{Control, Down};
use crate::devices::gate::Gate;
use crate::devices::labels::Labels;
use crate::devices::pads::{Pads, STICKS_AND_TRIGGERS};
use crate::devices::shift::LastShiftEvent;
use crate::devices::wheel::Wheel;
use crate::frame::reader::FrameReader;
use crate::resolve::analog::Analogs;
use crate::resolve::holds::{Holds, Matcher};
use crate::resolve::touch::Touches;
use crate::step::reader::StepReader;
use crate::step::timed::Update;
use crate::{Action, Device, GestureWindows, InputState};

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

    // What is physically so.
    down: Down,
    last_shift_event: LastShiftEvent,
    pads: Pads,
    wheel: Wheel,
    touches: Touches,
    cursor: Option<[f32; 2]>,
    labels: Labels,

    // What may act, and on what.
    gate: Gate,
    capture: Capture,
    table: BindingTable,
    #[cfg(feature = "toml")]
    file: crate::file::BindingsFile,
    contexts: Contexts,
    rules: Rules,

    // What does act.
    holds: Holds,
    /// What a test or a bot holds.
    driven: ButtonSet,
    /// What the readers were last told.
    held: Held,
    analogs: Analogs,

    frames: FrameReader,
    steps: StepReader<A>,
}

/// What a builder has declared.
pub(crate) struct Declared<A> {
    pub(crate) layout: Layout,
    pub(crate) actions: Vec<A>,
    pub(crate) table: BindingTable,
    pub(crate) contexts: Contexts,
    pub(crate) analogs: Analogs,
    pub(crate) holds_without_press: ButtonSet,
}

impl<A: Action> InputMap<A> {
    pub(crate) fn new(declared: Declared<A>) -> Self {
        let layout = Arc::new(declared.layout);
        let state = InputState::new(layout.clone(), GestureWindows::new());
        let mut map = Self {
            layout,
            actions: declared.actions,
            down: Down::new(),
            last_shift_event: LastShiftEvent::default(),
            pads: Pads::new(),
            wheel: Wheel::new(),
            touches: Touches::new(),
            cursor: None,
            labels: Labels::new(),
            gate: Gate::default(),
            capture: Capture::Off,
            table: declared.table,
            #[cfg(feature = "toml")]
            file: Default::default(),
            contexts: declared.contexts,
            rules: Rules::default(),
            holds: Holds::new(declared.holds_without_press),
            driven: ButtonSet::EMPTY,
            held: Held::default(),
            analogs: declared.analogs,
            frames: FrameReader::default(),
            steps: StepReader::new(state, declared.holds_without_press),
        };
        map.rebuild_rules();
        map
    }

    /// Whether the device reaches actions just now.
    fn may_act(&self, device: Device) -> bool {
        self.gate.may_act(device) && !self.capture.is_waiting()
    }

    fn holds_and_matcher(&mut self) -> (&mut Holds, Matcher<'_>) {
        let matcher = Matcher {
            rules: &self.rules,
            down: &self.down,
            gate: &self.gate,
        };
        (&mut self.holds, matcher)
    }

    /// Follows a change of the bindings or the contexts. The caller brings the holds into line.
    fn rebuild_rules(&mut self) {
        self.rules
            .rebuild(&self.table, self.contexts.active_layers());
        self.analogs.show(self.contexts.active_layers());
    }

    /// Follows a change of the contexts or the devices: what is down holds the `held` actions in
    /// its reach, with no press.
    fn take_up_held_actions(&mut self) {
        let (holds, matcher) = self.holds_and_matcher();
        holds.drop_unbound(matcher);
        holds.take_up(matcher);
        self.settle(Cause::System);
    }

    /// Gives what these controls hold a cancelled release. They then wait for a fresh press.
    fn cancel(&mut self, is_cancelled: impl Fn(Control) -> bool) {
        let (holds, matcher) = self.holds_and_matcher();
        holds.cancel(is_cancelled, matcher);
        self.settle(Cause::System);
    }

    /// Works out what is held and where the axes are, and tells both readers what changed.
    fn settle(&mut self, cause: Cause) {
        let mut held = self.holds.held();
        held.all |= self.driven;
        held.by_keys |= self.driven;
        let changes = Changes::between(self.held, held, cause);
        self.held = held;
        self.frames.record(&changes);
        self.steps.submit(Update::Buttons(changes));

        self.analogs.set_keys(held.by_keys);
        self.read_sticks();
        self.publish();
    }

    fn read_sticks(&mut self) {
        let matcher = Matcher {
            rules: &self.rules,
            down: &self.down,
            gate: &self.gate,
        };
        let may_act = |device| self.gate.may_act(device) && !self.capture.is_waiting();
        let pads = self
            .pads
            .all()
            .iter()
            .filter(|pad| may_act(Device::Pad(pad.number)));
        let holds = &self.holds;
        let deflections = pads.flat_map(|pad| {
            let stick = move |halves| holds.deflection(pad, halves, matcher);
            STICKS_AND_TRIGGERS.into_iter().filter_map(stick)
        });
        let fingers = self
            .touches
            .fingers
            .iter()
            .filter(|_| may_act(Device::Touch));
        let steered = self.rules.active_buttons() - holds.toggles();
        let thumbs = fingers.filter_map(|finger| finger.deflection(steered));
        self.analogs.set_sticks(deflections.chain(thumbs));
    }

    fn record_tuned_motion(&mut self, index: usize, by: [f64; 2]) {
        let [x, y] = self.analogs.actions[index].tuning.factors().map(f64::from);
        self.record_motion(index, [by[0] * x, by[1] * y]);
    }

    fn record_motion(&mut self, index: usize, by: [f64; 2]) {
        self.frames.add_motion(index, by);
        if let Some(channel) = self.analogs.actions[index].channel {
            self.steps.submit(Update::Motion { channel, by });
            self.steps.publish(&self.analogs);
        }
    }

    /// Shows the coming step all that has changed.
    fn publish(&mut self) {
        if self.may_act(Device::Mouse) {
            self.analogs.follow_cursor();
        }
        self.steps.submit(Update::Levels(self.analogs.now));
        self.steps.publish(&self.analogs);
    }
}
