//! Several players on one machine, as a layer on the map.

mod controller;
#[cfg(feature = "toml")]
mod file;
mod keyboard;
mod seats;

use alloc::collections::VecDeque;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

pub use self::controller::{Controller, SeatChange};

use self::controller::offer;
use crate::{
    Action, Device, Event, EventSink, FrameInput, Input, InputMap, IntoEvents, SettingError,
};

/// The place of [`Players::menu`] among the maps.
const MENU: usize = 0;

/// Several players on one machine, each in a seat with an [`InputMap`] of their own.
///
/// A press on a device that nobody has takes the lowest free seat, and presses nothing. Steps read each
/// seat's map. Menus read [one frame](Self::take_frame) for everybody.
///
/// ```
/// use acron_input_map::{Code, Event, InputMap, PadButton, Players};
///
/// let controls = InputMap::builder().edges("jump", &["Space", "PadSouth"]).build()?;
/// let mut players = Players::new(controls, 4);
/// players.handle(Event::PadDown(3, PadButton::Start));
/// players.handle(Event::KeyDown(Code::Space));
/// players.handle(Event::PadDown(3, PadButton::South));
///
/// let jumps = players.iter().map(|(seat, input)| (seat, input.state().presses("jump")));
/// assert!(jumps.eq([(0, 1), (1, 0)]));
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Players<A> {
    /// The menu's, one for each seat, and one for each set of keys. All hear every event, so each knows
    /// what is down when its player joins.
    maps: Vec<InputMap<A>>,
    /// What each map gave to the last [`take_frame`](Self::take_frame).
    frames: Vec<FrameInput<A>>,
    seats: Vec<Option<Controller>>,
    /// The gamepad that each seat had last.
    last_pads: Vec<Option<usize>>,
    key_sets: Vec<&'static str>,
    /// Each key of a set, with that set's place in `key_sets`.
    owners: Vec<(Input, usize)>,
    /// Where the last press came from, everybody's keys aside.
    in_use: Option<Controller>,
    is_joining: bool,
    changes: VecDeque<SeatChange>,
}

impl<A: Action> Players<A> {
    /// Room for `seats` players, who start with the actions, bindings and options of `controls`.
    /// Bindings that it has from a file are the first seat's alone. Joining is open.
    pub fn new(mut controls: InputMap<A>, seats: usize) -> Self {
        controls.set_all_devices();
        let mut maps = Vec::from([controls.for_player("menu")]);
        controls.set_devices([]);
        maps.extend((1..=seats).map(|number| controls.for_player(&number.to_string())));
        Self {
            frames: maps.iter_mut().map(InputMap::take_frame).collect(),
            maps,
            seats: alloc::vec![None; seats],
            last_pads: alloc::vec![None; seats],
            key_sets: Vec::new(),
            owners: Vec::new(),
            in_use: None,
            is_joining: true,
            changes: VecDeque::new(),
        }
    }

    /// Takes an event, as [`InputMap::handle`] does. A key, a button or a trigger can take a seat,
    /// and so can a touch if there are regions. A repeat, a stick, the wheel or a shortcut cannot, nor can
    /// what a UI, a capture or typing has.
    pub fn handle(&mut self, event: impl IntoEvents) {
        self.handle_at(event, None);
    }

    /// Takes an event that has a time, as [`InputMap::handle_at`] does.
    pub fn handle_at(&mut self, event: impl IntoEvents, time: impl Into<Option<Duration>>) {
        let time = time.into();
        event.for_each_event(|event| self.route(event, time));
    }

    fn route(&mut self, event: Event, time: Option<Duration>) {
        let device = event.device();
        if matches!(device, Some(Device::Keyboard | Device::Mouse)) {
            self.share_mouse();
            // A mouse moves thousands of times a second, and no binding is matched then.
            if !matches!(event, Event::MouseMotion(_) | Event::CursorMoved(_)) {
                self.share_keyboard();
            }
        }
        let is_claimed = self.maps.iter().any(|map| map.claims(event));
        // No map keeps a state of these, so only those that they are for need hear them.
        match event {
            Event::Text(_) if is_claimed => return,
            Event::Text(typed) => return self.maps_mut().for_each(|map| map.add_text(typed)),
            Event::WheelLines(_) | Event::WheelPixels(_) if is_claimed => {
                let claimants = self.maps_mut().filter(|map| map.claims(event));
                return hand_round(claimants, event, time, true);
            }
            _ => {}
        }
        let is_free = device.is_none_or(|device| self.seat_of(device).is_none());
        let is_typing = self.is_typing();

        // The menu's map has every device, so it is the one to tell a real press.
        let (menu, others) = self.maps.split_at_mut(MENU + 1);
        let key_sets = (&self.key_sets[..], &others[self.seats.len()..]);
        let may_join = match device {
            Some(Device::Touch) => menu[MENU].has_touch_regions(),
            // The Enter or the click that ends a name is for the menu.
            Some(Device::Keyboard | Device::Mouse) => !is_typing && !menu[MENU].is_shortcut(event),
            _ => true,
        };
        let (may_join, mut joiner) = (may_join && self.is_joining, None);
        menu[MENU].handle_if(event, time, |press| {
            self.in_use = match device {
                Some(Device::Pad(pad)) => Some(Controller::Pad(pad)),
                _ => Controller::of(press, key_sets).or(self.in_use),
            };
            let is_open = is_free && !is_claimed;
            let pressed = Controller::of(press, key_sets).filter(|_| is_open);
            joiner = pressed
                .and_then(|new| offer(&self.seats, &self.last_pads, new, may_join).zip(Some(new)));
            is_open && joiner.is_none()
        });
        hand_round(others, event, time, !is_claimed && joiner.is_none());

        if let Some((seat, controller)) = joiner {
            self.seat(seat, controller);
        } else if let Event::PadDisconnected(pad) = event {
            if let Some(seat) = self.seat_of(Device::Pad(pad)) {
                self.seat(seat, Controller::Unplugged);
            }
        }
    }

    /// How many players there are. Once one has left, their seats need not be `0..len`.
    pub fn len(&self) -> usize {
        self.seats.iter().flatten().count()
    }

    /// Whether nobody plays.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn place(&self, seat: usize) -> Option<usize> {
        Some(match self.controller(seat)? {
            Controller::Keys(name) => self.place_of_keys(name)?,
            _ => MENU + 1 + seat,
        })
    }

    fn place_of_keys(&self, name: &str) -> Option<usize> {
        let set = self.key_sets.iter().position(|&other| other == name)?;
        Some(MENU + 1 + self.seats.len() + set)
    }

    /// The map of the player in a seat, counted from 0.
    pub fn get(&self, seat: usize) -> Option<&InputMap<A>> {
        self.maps.get(self.place(seat)?)
    }

    /// The map of the player in a seat, for a context, an option, typing, a capture or a tape of their own.
    /// It cannot change another player's keys, as [`Players::rebind_on_device`] and
    /// [`Players::reset_bindings`] do, and refuses a swap that would have to.
    pub fn get_mut(&mut self, seat: usize) -> Option<&mut InputMap<A>> {
        self.share_keyboard();
        self.place(seat).map(|place| &mut self.maps[place])
    }

    /// Each player's seat and map, from the lowest seat.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &InputMap<A>)> {
        (0..self.seats.len()).filter_map(|seat| Some((seat, self.get(seat)?)))
    }

    /// The map of the devices that nobody has, and of the keys that are in no
    /// [set](Self::with_keys).
    pub fn menu(&self) -> &InputMap<A> {
        &self.maps[MENU]
    }

    /// The [prompt](InputMap::prompt) for a menu: on the device that anybody used last, and as its
    /// player has bound it.
    pub fn prompt(&self, action: A) -> Option<String> {
        let is_on_pad = self.menu().is_pad_in_use();
        let sets = self.key_sets.iter().map(|&name| Controller::Keys(name));
        let seated = self.seats.iter().flatten().copied();
        let users = self.in_use.into_iter().chain(seated).chain(sets);
        let mut places = users.filter_map(|user| match user {
            Controller::Keys(name) if !is_on_pad => self.place_of_keys(name),
            Controller::Keyboard if !is_on_pad => self.place(self.seat_of(Device::Keyboard)?),
            Controller::Pad(pad) if is_on_pad && self.in_use == Some(user) => {
                self.place(self.seat_of(Device::Pad(pad))?)
            }
            _ => None,
        });
        let own = places.find_map(|place| self.maps[place].prompt(action));
        own.or_else(|| self.menu().prompt(action))
    }

    /// Every map, also the [menu's](Self::menu) and those that no player has yet, in no order. Use it
    /// for what holds for all: a UI that has the keyboard, touch regions or a reset.
    pub fn maps_mut(&mut self) -> impl Iterator<Item = &mut InputMap<A>> {
        self.maps.iter_mut()
    }

    /// Ends the step for everybody, in a loop of your own. Tell it of anything else, such as a pause,
    /// through [`maps_mut`](Self::maps_mut). `GameLoop::with_input` does all that for you.
    pub fn end_step(&mut self) {
        self.maps_mut().for_each(InputMap::end_step);
    }

    /// All players' frames as one, with that of the devices that nobody has, so a title screen works
    /// before anybody joins. Presses add up, and the farthest push of an axis counts. Bots are left out.
    #[must_use = "no later frame sees these presses"]
    pub fn take_frame(&mut self) -> FrameInput<A> {
        for (frame, map) in self.frames.iter_mut().zip(&mut self.maps) {
            *frame = map.take_frame();
        }
        let mut all = self.frames[MENU].clone();
        for (place, frame) in self.frames[MENU + 1..].iter().enumerate() {
            if self.controller(place) != Some(Controller::Nothing) {
                all.add(frame);
            }
        }
        all
    }

    /// One player's part of the last [`take_frame`](Self::take_frame), as for a cursor of their own.
    pub fn frame(&self, seat: usize) -> Option<&FrameInput<A>> {
        self.frames.get(self.place(seat)?)
    }

    /// [Pushes a context](InputMap::push_context) for everybody, also for those who join later.
    ///
    /// # Errors
    /// If no context has this name.
    pub fn push_context(&mut self, name: &str) -> Result<(), SettingError> {
        self.maps_mut().try_for_each(|map| map.push_context(name))
    }

    /// Takes the context that was last [pushed for everybody](Self::push_context) off every stack, and
    /// gives its name.
    pub fn pop_context(&mut self) -> Option<&str> {
        let (menu, others) = self.maps.split_first_mut()?;
        let name = menu.pop_context()?;
        others
            .iter_mut()
            .for_each(|map| _ = map.remove_context(name));
        Some(name)
    }

    /// Switches [typing](InputMap::set_typing) on or off, whoever has the keyboard. No key takes a
    /// seat meanwhile.
    pub fn set_typing(&mut self, typing: bool) {
        self.maps_mut().for_each(|map| map.set_typing(typing));
    }

    /// The characters typed, as from [`InputMap::take_text`].
    pub fn take_text(&mut self) -> impl Iterator<Item = char> {
        self.maps[MENU].take_text()
    }

    /// Edits `line` with what was typed, as [`InputMap::type_into`] does.
    pub fn type_into(&mut self, line: &mut String, max_chars: usize) {
        self.maps[MENU].type_into(line, max_chars);
    }
}

/// Gives one event to each map. Of several captures it ends only the first, so that no key gets two players.
fn hand_round<'a, A: Action + 'a>(
    maps: impl IntoIterator<Item = &'a mut InputMap<A>>,
    event: Event,
    time: Option<Duration>,
    is_press: bool,
) {
    let mut is_captured = false;
    for map in maps {
        let was_capturing = map.is_capturing();
        map.handle_if(event, time, |_| is_press);
        if map.has_just_captured() && was_capturing && is_captured {
            map.start_capture();
        }
        is_captured |= map.has_just_captured() && map.claims(event);
    }
}

impl<A: Action> EventSink for Players<A> {
    fn receive(&mut self, event: Event, time: Option<Duration>) {
        self.route(event, time);
    }

    fn is_typing(&self) -> bool {
        self.maps.iter().any(InputMap::is_typing)
    }
}

#[cfg(feature = "fixed_loop")]
impl<A: Action> acron_fixed_loop::StepInput for Players<A> {
    fn begin_step(&mut self, start: acron_fixed_loop::StepStart) {
        self.maps.begin_step(start);
    }

    fn end_step(&mut self) {
        Players::end_step(self);
    }

    fn set_paused(&mut self, paused: bool) {
        self.maps.set_paused(paused);
    }

    fn notify(&mut self, event: acron_fixed_loop::LoopEvent) {
        self.maps.notify(event);
    }
}
