//! The calls that feed a map, and that read what was typed or touched.

use alloc::string::String;
use core::time::Duration;

use super::{InputMap, tell};
use crate::actions::layout::Kind;
use crate::bindings::rules::ChordRole;
use crate::devices::Report;
use crate::devices::down::Control;
use crate::devices::pads::HalfAxis;
use crate::devices::text::BACKSPACE;
use crate::{
    Action, Code, Device, Direction, Event, EventSink, Input, IntoEvents, SettingError,
    TouchRegion, TouchStick,
};

/// # Events
impl<A: Action> InputMap<A> {
    /// Takes an [`Event`], or by reference any event of winit or gilrs: see [`IntoEvents`].
    pub fn handle(&mut self, event: impl IntoEvents) {
        self.handle_at(event, None);
    }

    /// [`handle`](Self::handle) for an event that happened at `time`, on the clock that
    /// `GameLoop::run_frame` reads. Frames see it at once. It reaches the first step that ends at or
    /// after `time`, but never ahead of what arrived before it. With `None`, which the runner's
    /// `Host::event_time` gives on a desktop, it is `handle`.
    ///
    /// It goes to the next step if its own has run, was skipped or fell in a freeze, or if `time` is
    /// over 20 ms ahead of the frame. So does the oldest, once 1,024 changes are waiting. It means
    /// what it did on arrival: a later pause or context does not hide it.
    ///
    /// ```
    /// use acron_input_map::{Code, Event, InputMap};
    /// use core::time::Duration;
    ///
    /// let ms = Duration::from_millis;
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// input.handle_at(Event::KeyDown(Code::Space), ms(15));
    /// for (step_end, jumps) in [(ms(10), false), (ms(20), true), (ms(30), false)] {
    ///     input.begin_step_at(step_end, ms(33));
    ///     assert_eq!(input.state().just_pressed("jump"), jumps);
    ///     input.end_step();
    /// }
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn handle_at(&mut self, event: impl IntoEvents, time: impl Into<Option<Duration>>) {
        let time = time.into();
        event.for_each_event(|event| self.receive(event, time));
    }

    /// Says whether an input is down, for a framework that is polled or has only key names.
    /// Saying the same again changes nothing.
    ///
    /// An either-side modifier means the left key, a gamepad's input means gamepad 0, and the
    /// wheel turns a notch for each `true`.
    ///
    /// ```
    /// use acron_input_map::{Input, InputMap};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// let space: Input = "Space".parse()?;
    /// for polled in [false, true, true, false] {
    ///     input.set_down(space, polled);
    /// }
    /// assert_eq!(input.state().presses("jump"), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_down(&mut self, input: impl Into<Input>, down: bool) {
        let key = if down { Event::KeyDown } else { Event::KeyUp };
        let lines = |way: Direction| way.to_vector().map(|part| if down { part } else { 0.0 });
        let is_down = |button| {
            self.devices
                .down
                .contains(Control::new(Device::Mouse, button))
        };
        let event = match input.into() {
            Input::Control => key(Code::ControlLeft),
            Input::Shift => key(Code::ShiftLeft),
            Input::Alt => key(Code::AltLeft),
            Input::Meta => key(Code::MetaLeft),
            Input::Key(code) => key(code),
            Input::Mouse(button) if down && is_down(button) => return,
            Input::Mouse(button) if down => Event::MouseDown(button),
            Input::Mouse(button) => Event::MouseUp(button),
            Input::Wheel(way) => Event::WheelLines(lines(way)),
            Input::Pad(button) => Event::pad_button(0, button, down),
            stick @ (Input::LeftStick(_) | Input::RightStick(_)) => {
                let Some(event) = self.stick_event(stick, down) else {
                    return;
                };
                event
            }
        };
        self.handle(event);
    }

    /// Says that several inputs went down at once, for a framework that gives sets of keys. In
    /// whatever order they come, Ctrl and S make `Ctrl+S`.
    ///
    /// In each frame, give it the pressed keys, [`set_down`](Self::set_down) the released ones, and then give it those
    /// that are down. A tap within a frame then still counts.
    pub fn set_all_down<I>(&mut self, inputs: I)
    where
        I: IntoIterator<Item: Into<Input>, IntoIter: Clone>,
    {
        let inputs = inputs.into_iter();
        for role in [
            ChordRole::Held,
            ChordRole::HeldAndTrigger,
            ChordRole::NeverHeld,
        ] {
            for input in inputs.clone().map(Into::into) {
                if self.bindings.rules.chord_role(input) == role {
                    self.set_down(input, true);
                }
            }
        }
    }

    /// Handles an event. A press that is not wanted is down, and does nothing until it has been up.
    pub(crate) fn handle_if(
        &mut self,
        event: Event,
        time: Option<Duration>,
        mut is_wanted: impl FnMut(Report) -> bool,
    ) {
        #[cfg(all(target_family = "wasm", feature = "winit_030"))]
        self.keep_from_browser(event);
        self.resolver.is_paused = self.steps.is_paused();
        let mut tell = tell(&mut self.frames, &mut self.steps, time);
        self.devices.handle(event, &mut |devices, report| {
            if !report.is_press() || is_wanted(report) {
                self.resolver
                    .apply(report, devices, &self.bindings, &mut tell);
            }
        });
    }

    /// The event that pushes a stick of gamepad 0 one way, or lets go if it is pushed that way.
    fn stick_event(&self, way: Input, down: bool) -> Option<Event> {
        let half = HalfAxis::of(way)?;
        let position = if down { half.sign } else { 0.0 };
        (down || self.devices.pads.get(0).push(half) > 0.0)
            .then_some(Event::PadMoved(0, half.axis, position))
    }
}

impl<A: Action> EventSink for InputMap<A> {
    fn receive(&mut self, event: Event, time: Option<Duration>) {
        self.handle_if(event, time, |_| true);
    }

    fn is_typing(&self) -> bool {
        InputMap::is_typing(self)
    }
}

/// # Text
impl<A: Action> InputMap<A> {
    /// Switches typing on or off, for a name or a chat line. Call it in every frame if you like.
    ///
    /// While it is on, letters, digits, punctuation, Space, Backspace and the modifiers press no action,
    /// and what they held is cancelled. Enter, Esc, Tab, the arrows, the mouse and gamepads work as ever.
    /// Switching it on drops any text that was not read, and the repeats of a key that is down already.
    ///
    /// ```
    /// use acron_input_map::{Code, Event, InputMap};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["J"]).build()?;
    /// input.set_typing(true);
    /// input.handle(Event::KeyDown(Code::KeyJ));
    /// "Joo\u{8}e".chars().for_each(|typed| input.handle(Event::Text(typed)));
    ///
    /// let mut name = String::new();
    /// input.type_into(&mut name, 12);
    /// assert_eq!((&*name, input.state().presses("jump")), ("Joe", 0));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn set_typing(&mut self, typing: bool) {
        let text = &mut self.devices.text;
        if core::mem::replace(&mut text.is_on, typing) != typing {
            if typing {
                text.waiting.clear();
                text.has_begun = false;
            }
            self.settle();
        }
    }

    /// Whether [typing](Self::set_typing) is on.
    pub fn is_typing(&self) -> bool {
        self.devices.text.is_on
    }

    /// The characters typed since they were last read, of which it keeps 1,024. The only control
    /// character among them is Backspace, `'\u{8}'`.
    pub fn take_text(&mut self) -> impl Iterator<Item = char> {
        self.devices.text.waiting.drain(..)
    }

    /// [Takes the text](Self::take_text) and edits `line` with it. Backspace removes the last character,
    /// and one that would make the line longer than `max_chars` is left out.
    pub fn type_into(&mut self, line: &mut String, max_chars: usize) {
        for typed in self.take_text() {
            if typed == BACKSPACE {
                line.pop();
            } else if line.chars().count() < max_chars {
                line.push(typed);
            }
        }
    }
}

/// # Touch
impl<A: Action> InputMap<A> {
    /// Sets the regions of the touch screen. Where they overlap, the later one is on top. Call it
    /// again when the window changes size, or in every frame.
    ///
    /// A finger that is down goes on if its region is just as it was, and is otherwise cancelled.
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
        let analogs = &self.resolver.analogs;
        let checked = regions.iter().map(|r| r.check(&self.layout, analogs));
        checked.clone().try_for_each(|region| region.map(drop))?;
        self.resolver.touches.set_regions(checked.flatten());
        self.settle();
        Ok(())
    }

    /// Where to draw the touch stick of an axis, while a finger is on it.
    pub fn touch_stick(&self, axis: A) -> Option<TouchStick> {
        let entry = self.layout.declared(axis)?;
        (entry.kind != Kind::Button).then(|| self.resolver.touches.stick(entry.index))?
    }
}
