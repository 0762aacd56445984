//! The calls that seat players, and that say who sits where.

use super::controller::{Controller, SeatChange, offer};
use super::{MENU, Players};
use crate::{Action, Device};

/// # Seats
impl<A: Action> Players<A> {
    /// Opens or closes joining. While it is closed, free devices work the [menu](Self::take_frame), and a
    /// free gamepad still replaces one that was unplugged. Call it in every frame if you like.
    pub fn set_joining(&mut self, is_open: bool) {
        self.is_joining = is_open;
    }

    /// Seats a player as a press would, also while joining is closed, and gives the seat. `None` if
    /// all are taken, or the controller is taken or not this game's.
    pub fn join(&mut self, controller: Controller) -> Option<usize> {
        let exists = match controller {
            Controller::Keyboard => self.key_sets.is_empty(),
            Controller::Keys(name) => self.key_sets.contains(&name),
            _ => true,
        };
        let seat = offer(&self.seats, &self.last_pads, controller, true).filter(|_| exists)?;
        self.seat(seat, controller);
        Some(seat)
    }

    /// Frees a seat, if it is taken. Its device can join again with a fresh press. Bindings and options
    /// stay for the next player. The player's own contexts, typing, values and capture end, and their tapes are dropped.
    pub fn leave(&mut self, seat: usize) {
        let Some(place) = self.place(seat) else {
            return;
        };
        let (earlier, own) = self.maps.split_at_mut(place);
        own[0].vacate(&earlier[MENU]);
        self.empty_frame(seat);
        self.seats[seat] = None;
        self.hand_out_devices(seat);
        self.note(SeatChange::Left(seat));
    }

    /// Frees every seat.
    pub fn leave_all(&mut self) {
        (0..self.seats.len()).for_each(|seat| self.leave(seat));
    }

    /// What the player in a seat plays with.
    pub fn controller(&self, seat: usize) -> Option<Controller> {
        *self.seats.get(seat)?
    }

    /// The lowest seat whose gamepad is unplugged. Most games pause while there is one.
    pub fn unplugged(&self) -> Option<usize> {
        self.seats
            .iter()
            .position(|&seat| seat == Some(Controller::Unplugged))
    }

    /// The oldest change that the game has not heard of, among the latest 256.
    pub fn next_change(&mut self) -> Option<SeatChange> {
        self.changes.pop_front()
    }

    fn note(&mut self, change: SeatChange) {
        self.changes.drain(..self.changes.len().saturating_sub(255));
        self.changes.push_back(change);
    }

    /// The seat that has a whole device.
    pub(super) fn seat_of(&self, device: Device) -> Option<usize> {
        self.seats
            .iter()
            .position(|seat| seat.is_some_and(|own| own.devices().any(|it| it == device)))
    }

    pub(super) fn seat(&mut self, seat: usize, controller: Controller) {
        let change = match (self.seats[seat].replace(controller), controller) {
            (None, _) => SeatChange::Joined(seat),
            (_, Controller::Unplugged) => SeatChange::Unplugged(seat),
            _ => SeatChange::Returned(seat),
        };
        self.note(change);
        if let Controller::Pad(pad) = controller {
            self.last_pads[seat] = Some(pad);
        }
        if let Some(map) = self
            .get_mut(seat)
            .filter(|_| change == SeatChange::Joined(seat))
        {
            map.let_go();
        }
        self.hand_out_devices(seat);
        if controller != Controller::Unplugged {
            self.empty_frame(seat);
        }
    }

    /// Leaves a seat's unread presses to the menu, so that its next player has none. A stick that is
    /// held as the seat gets its gamepad has moved the menu already.
    fn empty_frame(&mut self, seat: usize) {
        let Some(place) = self.place(seat) else {
            return;
        };
        let (earlier, own) = self.maps.split_at_mut(place);
        if self.seats[seat] != Some(Controller::Nothing) {
            own[0].hand_presses_to(&mut earlier[MENU]);
        }
        _ = own[0].take_frame();
        self.frames[place] = own[0].take_frame();
    }

    /// Follows a change of who sits in `seat`.
    fn hand_out_devices(&mut self, seat: usize) {
        let own = self.seats[seat].into_iter().flat_map(Controller::devices);
        self.maps[MENU + 1 + seat].set_devices(own);
        let seated = self.seats.iter().flatten().flat_map(|own| own.devices());
        self.maps[MENU].lend(seated);
    }
}
