//! What can happen in a game, and random mixes of it.

use acron_input_map::{Code, Device, Input};
use proptest::prelude::*;
use proptest::sample::select;

use super::controls::{FINGERS, Layer, Name, TOGGLES, finger};

/// Something that a device or the game does to a map.
#[derive(Clone, Debug)]
pub enum Change {
    /// A key, a button, a trigger or a finger goes down or up.
    Set(Device, Input, bool),
    Taps(Device, Input, u32),
    /// A pad's left stick moves sideways to here.
    Stick(usize, f32),
    Unplug(usize),
    CancelTouch(u16),
    /// The player lets go of both Shift keys, and the system says so in one of its ways.
    ShiftsUp(ShiftReport),
    AlreadyDown(Code),
    KeyUpsMissed,
    WheelUp,
    Motion(i8),
    Cursor(u8),
    /// As on a desktop, `NoShiftDown` comes before the loss of focus.
    Focus(bool),
    /// A UI takes or returns the keyboard or the mouse.
    Taken(Device, bool),
    /// The map listens to every device but this one.
    AllDevicesBut(Device),
    AllDevices,
    Context(Layer, bool),
    Capture(bool),
    Typing(bool),
    Toggle(Name, bool),
    Rebind(Name, &'static str),
    ResetBindings,
    Clear,
    /// One of the [`EPISODES`].
    Episode(&'static [Change]),
}

#[derive(Clone, Copy, Debug)]
pub enum ShiftReport {
    /// `NoShiftDown`, and then one key-up.
    Windows,
    /// One key-up, and then `NoShiftDown`.
    Browser,
    /// Like a browser, and then the other key-up.
    Wine,
}

/// Something that the game does to its list of maps.
#[derive(Clone, Copy, Debug)]
pub enum ListEdit {
    Add,
    Clone,
    Restore,
}

/// A change to how often steps come.
#[derive(Clone, Copy, Debug)]
pub enum Tempo {
    Rate(u32),
    Scale(f64),
    /// A speed for so many seconds. At 0 it is a freeze.
    Slow(f64, f32),
    EndSlow,
}

/// How a step ends.
#[derive(Clone, Copy, Debug, Default)]
pub enum Ending {
    #[default]
    Plain,
    Pause,
    Resume,
    Stop,
    Panic,
    Tempo(Tempo),
}

/// What an object does in a step.
#[derive(Clone, Debug, Default)]
pub struct StepPlan {
    pub changes: Vec<Change>,
    pub list_edit: Option<ListEdit>,
    pub ending: Ending,
}

#[derive(Clone, Debug)]
pub enum Op {
    Change(Change),
    /// A change whose events have a timestamp, so that they queue for the next step.
    Stamped(Change),
    /// A frame after so many milliseconds, with a plan for its first step.
    Frame(u64, StepPlan),
    SingleStep(StepPlan),
    Pause(bool),
    /// A pause of a minute, with these changes and no frames.
    Suspend(Vec<Change>),
    Stop,
    Start,
    Reset,
    Restart,
    Tempo(Tempo),
    /// Saves the stepper, or gives the saved one back to the loop.
    QuickSave,
    QuickLoad,
    Edit(ListEdit),
}

pub const PADS: usize = 3;
pub const DEVICES: &[Device] = &[
    Device::Keyboard,
    Device::Mouse,
    Device::Touch,
    Device::Pad(0),
    Device::Pad(1),
    Device::Pad(2),
];
const LIST_EDITS: &[ListEdit] = &[ListEdit::Add, ListEdit::Clone, ListEdit::Restore];

/// Changes that matter together, and that chance would seldom put in a row.
const EPISODES: &[&[Change]] = {
    use Change::*;
    const fn key(code: Code, down: bool) -> Change {
        Set(Device::Keyboard, Input::Key(code), down)
    }
    &[
        &[
            Toggle("left", true),
            key(Code::KeyA, true),
            Rebind("left", "S"),
            ResetBindings,
        ],
        &[
            key(Code::ShiftLeft, true),
            key(Code::ShiftRight, true),
            key(Code::ShiftLeft, false),
            Focus(false),
        ],
        &[
            key(Code::Space, true),
            Taken(Device::Keyboard, true),
            Taken(Device::Keyboard, false),
            key(Code::Space, true),
        ],
    ]
};

/// Every key, button, trigger and finger that is played.
pub fn buttons() -> Vec<(Device, Input)> {
    let on = |device, names: &'static str| {
        let inputs = names.split(' ').map(|name| name.parse().unwrap());
        inputs.map(move |input| (device, input))
    };
    on(Device::Keyboard, "A D S M Space LCtrl LShift RShift")
        .chain(on(Device::Mouse, "LMB"))
        .chain((0..FINGERS.len() as u16).map(|n| (Device::Touch, finger(n))))
        .chain((0..PADS).flat_map(|pad| on(Device::Pad(pad), "PadSouth LB RT")))
        .collect()
}

/// Changes to the given buttons, and all other kinds. What blocks input ends sooner than it starts.
fn change(buttons: Vec<(Device, Input)>) -> BoxedStrategy<Change> {
    let (button, rarely) = (select(buttons), prop::bool::weighted(0.3));
    let positions = select(&[-1.0, 0.0, 0.1, 1.0]);
    let rebound = select(&["left", "brake", "jump", "save"]);
    let bindings = select(&["A", "S", "Ctrl+S", "Shift+A", "PadSouth", "LB+PadSouth"]);
    prop_oneof![
        36 => (button.clone(), prop::bool::weighted(0.6)).prop_map(|((d, i), down)| Change::Set(d, i, down)),
        3 => (button, 1..10u32).prop_map(|((device, input), n)| Change::Taps(device, input, n)),
        7 => (0..PADS, positions).prop_map(|(pad, x)| Change::Stick(pad, x)),
        1 => (0..PADS).prop_map(Change::Unplug),
        1 => (0..FINGERS.len() as u16).prop_map(Change::CancelTouch),
        2 => select(&[ShiftReport::Windows, ShiftReport::Browser, ShiftReport::Wine]).prop_map(Change::ShiftsUp),
        1 => select(&[Change::AlreadyDown(Code::KeyA), Change::AlreadyDown(Code::ShiftLeft), Change::KeyUpsMissed]),
        2 => rarely.prop_map(Change::Typing),
        4 => (select(TOGGLES), prop::bool::weighted(0.8)).prop_map(|(action, on)| Change::Toggle(action, on)),
        1 => select(EPISODES).prop_map(Change::Episode),
        1 => Just(Change::WheelUp),
        2 => any::<i8>().prop_map(Change::Motion),
        2 => any::<u8>().prop_map(Change::Cursor),
        3 => rarely.prop_map(|lost| Change::Focus(!lost)),
        4 => (select(&[Device::Keyboard, Device::Mouse]), rarely).prop_map(|(d, taken)| Change::Taken(d, taken)),
        10 => (select(&[Layer::Vehicle, Layer::Menu]), prop::bool::weighted(0.4)).prop_map(|(l, on)| Change::Context(l, on)),
        2 => any::<bool>().prop_map(Change::Capture),
        2 => (rebound, bindings).prop_map(|(action, binding)| Change::Rebind(action, binding)),
        1 => select(&[Change::ResetBindings, Change::Clear]),
        2 => select(DEVICES).prop_map(Change::AllDevicesBut),
        2 => Just(Change::AllDevices),
    ]
    .boxed()
}

fn tempo() -> impl Strategy<Value = Tempo> {
    let slow = (select(&[0.0, 0.0, 0.25]), select(&[0.01, 0.1, 0.5]));
    prop_oneof![
        3 => select(&[20, 60, 120, 144]).prop_map(Tempo::Rate),
        4 => select(&[0.0, 0.3, 1.0, 1.0, 3.0]).prop_map(Tempo::Scale),
        3 => slow.prop_map(|(speed, seconds)| Tempo::Slow(speed, seconds)),
        1 => Just(Tempo::EndSlow),
    ]
}

fn op(change: BoxedStrategy<Change>) -> impl Strategy<Value = Op> {
    let changes = prop::collection::vec(change.clone(), 0..3);
    let ending = prop_oneof![
        12 => Just(Ending::Plain),
        3 => tempo().prop_map(Ending::Tempo),
        5 => select(&[Ending::Pause, Ending::Resume, Ending::Stop, Ending::Panic]),
    ];
    let list_edit = prop::option::weighted(0.1, select(LIST_EDITS));
    let plan =
        (changes.clone(), list_edit, ending).prop_map(|(changes, list_edit, ending)| StepPlan {
            changes,
            list_edit,
            ending,
        });
    prop_oneof![
        32 => change.clone().prop_map(Op::Change),
        8 => change.prop_map(Op::Stamped),
        14 => (prop_oneof![0..45u64, 0..400u64], plan.clone()).prop_map(|(ms, plan)| Op::Frame(ms, plan)),
        4 => plan.prop_map(Op::SingleStep),
        6 => prop::bool::weighted(0.35).prop_map(Op::Pause),
        1 => changes.prop_map(Op::Suspend),
        3 => select(vec![Op::Stop, Op::Start, Op::Start, Op::Reset]),
        3 => select(LIST_EDITS).prop_map(Op::Edit),
        3 => tempo().prop_map(Op::Tempo),
        2 => select(vec![Op::QuickSave, Op::QuickLoad, Op::QuickLoad, Op::Restart]),
    ]
}

/// Each script keeps to a few of the buttons, so that chords and second presses are common.
pub fn scripts() -> impl Strategy<Value = Vec<Op>> {
    prop::sample::subsequence(buttons(), 3..12)
        .no_shrink()
        .prop_flat_map(|buttons| prop::collection::vec(op(change(buttons)), 0..120))
}
