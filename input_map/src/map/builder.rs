//! Declaring a map's actions.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::actions::buttons::ButtonSet;
use crate::actions::layout::{Kind, Layout};
use crate::bindings::Bindings;
use crate::bindings::contexts::{Contexts, Layer};
use crate::bindings::table::{BindingTable, Row, parse_key};
use crate::resolve::analog::{Analogs, Opposites, Source};
use crate::resolve::resolver::Resolver;
use crate::step::reader::StepReader;
use crate::{Action, Binding, GestureWindows, Hides, InputMap, InputState, SettingError, Tuning};

#[derive(Clone, Debug)]
enum Declaration<A> {
    /// Whether it is a `held` action, and its default bindings.
    Button(bool, Result<Vec<Binding>, SettingError>),
    /// The negative and positive action for x, and perhaps for y.
    Axis([A; 2], Option<[A; 2]>),
    Other(Kind, Source),
}

/// Declares the actions of an [`InputMap`]. Mistakes are reported by [`build`](Self::build).
///
/// ```
/// use acron_input_map::{Code, InputMap, Tilt, actions};
///
/// actions! { enum Act { Left, Right, Back, Forward, Move, Jump, Look, Yaw } }
///
/// let mut input = InputMap::builder()
///     .held(Act::Left, &["A", "Left", "LeftStickLeft"])
///     .held(Act::Right, &["D", "Right", "LeftStickRight"])
///     .held(Act::Back, &["S", "Down", "LeftStickDown"])
///     .held(Act::Forward, &["W", "Up", "LeftStickUp"])
///     .axis2(Act::Move, [Act::Left, Act::Right, Act::Back, Act::Forward])
///     .edges(Act::Jump, &["Space", "PadSouth"])
///     .mouse_motion(Act::Look)
///     .frame_only([Act::Look])
///     .value(Act::Yaw)
///     .build()?;
///
/// input.set_down(Code::KeyW, true);
/// assert_eq!(input.state().axis2(Act::Move), Tilt::new(0.0, 1.0));
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "call `build` to get the map"]
pub struct Builder<A> {
    declarations: Vec<(A, Declaration<A>)>,
    contexts: Vec<(String, Hides, Vec<A>)>,
    global: Vec<A>,
    frame_only: Vec<A>,
    tunings: Vec<(A, Tuning)>,
    windows: Option<GestureWindows>,
}

impl<A> Default for Builder<A> {
    fn default() -> Self {
        Self {
            declarations: Vec::new(),
            contexts: Vec::new(),
            global: Vec::new(),
            frame_only: Vec::new(),
            tunings: Vec::new(),
            windows: None,
        }
    }
}

impl<A: Action> InputMap<A> {
    /// Starts declaring a map.
    pub fn builder() -> Builder<A> {
        Builder::default()
    }
}

impl<A: Action> Builder<A> {
    fn declare(mut self, action: A, declaration: Declaration<A>) -> Self {
        self.declarations.push((action, declaration));
        self
    }

    fn button(self, action: A, keys: &[&str], holds_without_press: bool) -> Self {
        let bindings = keys.iter().map(|key| parse_key(action, key)).collect();
        self.declare(action, Declaration::Button(holds_without_press, bindings))
    }

    /// Declares an action that matters while it is down, such as walking, with its default
    /// [`Binding`]s. A key that went down during a pause or under a menu holds it at once.
    pub fn held(self, action: A, keys: &[&str]) -> Self {
        self.button(action, keys, true)
    }

    /// Declares an action that matters when it goes down, such as a jump, with its default
    /// [`Binding`]s. After a pause or a menu it waits for a fresh press.
    ///
    /// Both kinds answer every query about buttons.
    pub fn edges(self, action: A, keys: &[&str]) -> Self {
        self.button(action, keys, false)
    }

    /// Declares a 1D axis from two `held` actions: `[negative, positive]`.
    ///
    /// A key pushes all the way, and a stick or a trigger as far as it is pushed.
    pub fn axis(self, action: A, directions: [A; 2]) -> Self {
        self.declare(action, Declaration::Axis(directions, None))
    }

    /// Declares a 2D axis from four `held` actions: `[left, right, down, up]`.
    ///
    /// A key pushes all the way, and a stick as far as it is pushed. A diagonal is no faster. Of several that
    /// push one way the farthest counts, and a tap shorter than a step still moves that step.
    pub fn axis2(self, action: A, directions: [A; 4]) -> Self {
        let [left, right, down, up] = directions;
        self.declare(action, Declaration::Axis([left, right], Some([down, up])))
    }

    /// Declares a motion that follows the mouse. Positive is right and down.
    pub fn mouse_motion(self, action: A) -> Self {
        self.declare(action, Declaration::Other(Kind::Motion, Source::Mouse))
    }

    /// Declares a motion that follows the wheel, in lines. Positive is right and up.
    ///
    /// To count notches instead, bind `WheelUp` or `WheelDown` to an `edges` action.
    pub fn wheel(self, action: A) -> Self {
        self.declare(action, Declaration::Other(Kind::Motion, Source::Wheel))
    }

    /// Declares an action that gives steps the cursor's position. Frames have it anyway.
    pub fn cursor(self, action: A) -> Self {
        self.declare(action, Declaration::Other(Kind::Cursor, Source::Cursor))
    }

    /// Declares a number that the game [sets](InputMap::set_value) and snapshots carry, such as a
    /// look angle.
    pub fn value(self, action: A) -> Self {
        self.declare(action, Declaration::Other(Kind::Value, Source::Game))
    }

    /// Keeps these axes and motions out of snapshots. Steps read them as 0, and a camera that
    /// moves causes no rollback.
    pub fn frame_only(mut self, actions: impl IntoIterator<Item = A>) -> Self {
        self.frame_only.extend(actions);
        self
    }

    /// Declares a context: actions that work only while it is [on the stack](InputMap::push_context).
    ///
    /// An action can be in several, and an axis brings its directions along. The actions in none
    /// lie at the bottom of the stack.
    pub fn context(
        mut self,
        name: &str,
        hides: Hides,
        actions: impl IntoIterator<Item = A>,
    ) -> Self {
        self.contexts
            .push((name.into(), hides, actions.into_iter().collect()));
        self
    }

    /// Marks actions that no context hides, such as the pause key.
    pub fn global(mut self, actions: impl IntoIterator<Item = A>) -> Self {
        self.global.extend(actions);
        self
    }

    /// Sets how an axis or a motion responds.
    pub fn with_tuning(mut self, action: A, tuning: Tuning) -> Self {
        self.tunings.push((action, tuning));
        self
    }

    /// Sets the lengths of taps, long presses, double taps and the press buffer in steps. Without this
    /// they follow the step rate.
    pub fn with_gesture_windows(self, windows: GestureWindows) -> Self {
        let windows = Some(windows);
        Self { windows, ..self }
    }

    /// Makes the map.
    ///
    /// # Errors
    /// For a key name that is not known, a name declared twice, an action that is used but not
    /// declared, or more than a [`Snapshot`](crate::Snapshot) holds.
    pub fn build(self) -> Result<InputMap<A>, SettingError> {
        let layout = self.layout()?;
        let (mut actions, mut table) = (Vec::new(), BindingTable::default());
        let (mut analogs, mut held_actions) = (Analogs::default(), ButtonSet::EMPTY);
        for ((action, declaration), entry) in self.declarations.iter().zip(layout.entries()) {
            let pair = |[negative, positive]: [A; 2]| {
                Ok(Opposites {
                    negative: layout.require_button(negative)?,
                    positive: layout.require_button(positive)?,
                })
            };
            match *declaration {
                Declaration::Button(holds_without_press, ref bindings) => {
                    actions.push(*action);
                    table.push(Row::new(action.name(), bindings.clone()?)?);
                    held_actions.set(entry.index, holds_without_press);
                }
                Declaration::Axis(x, y) => {
                    let directions = [Some(pair(x)?), y.map(pair).transpose()?];
                    analogs.add(entry, Source::Directions(directions));
                }
                Declaration::Other(_, source) => analogs.add(entry, source),
            }
        }

        let contexts = self.contexts(&layout, &analogs)?;
        let layout = Arc::new(layout);
        let state = InputState::new(layout.clone(), GestureWindows::new());
        let mut map = InputMap {
            layout,
            actions,
            devices: Default::default(),
            bindings: Bindings::new(table, contexts),
            resolver: Resolver::new(analogs, held_actions),
            frames: Default::default(),
            steps: StepReader::new(state, held_actions),
            #[cfg(feature = "toml")]
            file: Default::default(),
        };
        map.take_up_held_actions();
        if let Some(windows) = self.windows {
            map.set_gesture_windows(windows);
        }
        for (action, tuning) in self.tunings {
            map.set_tuning(action, tuning)?;
        }
        Ok(map)
    }

    fn contexts(&self, layout: &Layout, analogs: &Analogs) -> Result<Contexts, SettingError> {
        let layer = |actions: &[A], hides| {
            let mut layer = Layer::new(hides);
            for &action in actions {
                let unknown = || SettingError::unknown_action(action.name(), "an action");
                let entry = layout.entry(action).ok_or_else(unknown)?;
                if entry.kind == Kind::Button {
                    layer.buttons.set(entry.index, true);
                } else {
                    layer.analogs[entry.index] = true;
                    layer.buttons |= analogs.actions[entry.index].source.buttons();
                }
            }
            Ok(layer)
        };
        let global = layer(&self.global, Hides::Nothing)?;
        let mut contexts = Contexts::new(layout.buttons().count(), global);
        for (name, hides, actions) in &self.contexts {
            contexts.declare(name, layer(actions, *hides)?)?;
        }
        Ok(contexts)
    }

    fn layout(&self) -> Result<Layout, SettingError> {
        let mut layout = Layout::default();
        for (action, declaration) in &self.declarations {
            let kind = match declaration {
                Declaration::Button(..) => Kind::Button,
                Declaration::Axis(_, None) => Kind::Axis,
                Declaration::Axis(_, Some(_)) => Kind::Axis2,
                Declaration::Other(kind, _) => *kind,
            };
            layout.declare(*action, kind, self.frame_only.contains(action))?;
        }
        for &action in &self.frame_only {
            layout.require_tunable(action)?;
        }
        Ok(layout)
    }
}
