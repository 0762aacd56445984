//! The game's actions, as data for both the map and the model.

use acron_input_map::{Hides, Input, InputMap, MouseButton, TouchRegion};

use crate::support::Map;

pub type Name = &'static str;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Held,
    Edges,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Bottom,
    /// A context that hides the inputs that it uses.
    Vehicle,
    /// A context that hides everything.
    Menu,
    Global,
}

impl Layer {
    pub fn name(self) -> &'static str {
        if self == Menu { "menu" } else { "vehicle" }
    }
}

use Kind::{Edges, Held};
use Layer::{Bottom, Global, Menu, Vehicle};

pub const BUTTONS: [(Name, Kind, Layer, &[&str]); 12] = [
    ("left", Held, Bottom, &["A", "LeftStickLeft"]),
    ("right", Held, Bottom, &["D", "LeftStickRight"]),
    ("brake", Held, Bottom, &["S"]),
    ("gas", Held, Bottom, &["LMB", "RT"]),
    ("run", Held, Bottom, &["Shift"]),
    ("jump", Edges, Bottom, &["Space", "PadSouth", "WheelUp"]),
    ("save", Edges, Bottom, &["Ctrl+S", "LB+PadSouth"]),
    ("lean", Edges, Bottom, &["LB+LeftStickRight"]),
    ("horn", Edges, Vehicle, &["Space"]),
    ("boost", Held, Vehicle, &["ShiftLeft"]),
    ("confirm", Edges, Menu, &["Space", "LMB", "RT"]),
    ("map", Edges, Global, &["M"]),
];

/// Each axis, with its negative and positive action.
pub const AXES: [(Name, [Name; 2]); 2] =
    [("steer", ["left", "right"]), ("speed", ["brake", "gas"])];

/// The actions that a script may make toggles.
pub const TOGGLES: &[Name] = &["left", "gas", "run", "jump", "confirm"];

/// Left, right, down and up, as the 2D axis that a menu would read.
pub const CURSOR: [Name; 4] = ["left", "right", "brake", "gas"];

/// The touch button on which each finger lands. They are one pixel each, in a row.
pub const FINGERS: [Name; 3] = ["jump", "gas", "gas"];

/// Stands for a finger wherever a script or the model wants an input.
pub fn finger(number: u16) -> Input {
    Input::Mouse(MouseButton::Other(number))
}

pub fn finger_number(input: Input) -> Option<u16> {
    (0..FINGERS.len() as u16).find(|&number| finger(number) == input)
}

pub fn names() -> impl Iterator<Item = Name> {
    BUTTONS.iter().map(|&(name, ..)| name)
}

pub fn kind(action: Name) -> Kind {
    BUTTONS.iter().find(|button| button.0 == action).unwrap().1
}

pub fn new_map() -> Map {
    let mut builder = InputMap::builder();
    for (name, kind, _, keys) in BUTTONS {
        builder = match kind {
            Held => builder.held(name, keys),
            Edges => builder.edges(name, keys),
        };
    }
    for (name, directions) in AXES {
        builder = builder.axis(name, directions);
    }
    let of = |layer| BUTTONS.iter().filter(move |b| b.2 == layer).map(|b| b.0);
    let mut map = builder
        .mouse_motion("look")
        .cursor("aim")
        .axis2("cursor", CURSOR)
        .context(Vehicle.name(), Hides::SharedInputs, of(Vehicle))
        .context(Menu.name(), Hides::Everything, of(Menu))
        .global(of(Global))
        .build()
        .unwrap();
    let regions = (0..).map(|x: u16| f32::from(x)).zip(FINGERS);
    let regions = regions.map(|(x, action)| TouchRegion::button(action, [x, 0.0]..[x + 1.0, 1.0]));
    map.set_touch_regions(&regions.collect::<Vec<_>>()).unwrap();
    map
}
