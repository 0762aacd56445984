//! The screens, played with no window.

use std::time::Duration;

use acron_input_map::{Code, Controller, Event, PadButton, PadKind};
use tempfile::TempDir;

use crate::controls::Act;
use crate::draw;
use crate::screens::{self, Brawl, RESUME, Screen};

/// A game with a folder of its own, shown at 50 frames a second.
struct Couch {
    game: Brawl,
    folder: TempDir,
}

impl Couch {
    fn new() -> Self {
        Self::in_folder(TempDir::new().unwrap())
    }

    fn in_folder(folder: TempDir) -> Self {
        let game = screens::new_game(folder.path().join("brawl")).unwrap();
        Self { game, folder }
    }

    /// The letters have the first seat, and the arrows the second.
    fn in_a_match(mut self) -> Self {
        self.tap(&[Code::Enter, Code::KeyA, Code::ArrowUp]);
        self.tap(&[Code::Enter, Code::Enter]);
        assert_eq!(self.screen(), Screen::Match);
        self
    }

    fn frames(&mut self, count: u32) -> u32 {
        let dt = Duration::from_millis(20);
        let frame = |_| {
            screens::update(&mut self.game, dt).unwrap();
            self.game.frame(dt)
        };
        (0..count).map(frame).sum()
    }

    fn send(&mut self, events: &[Event]) {
        for &event in events {
            self.game.state_mut().players.handle(event);
        }
        self.frames(1);
    }

    fn tap(&mut self, keys: &[Code]) {
        for &key in keys {
            self.send(&[Event::KeyDown(key), Event::KeyUp(key)]);
        }
    }

    fn tap_pad(&mut self, pad: usize, button: PadButton) {
        self.send(&[Event::PadDown(pad, button), Event::PadUp(pad, button)]);
    }

    fn screen(&self) -> Screen {
        self.game.state().screen
    }

    fn text(&self) -> Vec<String> {
        draw::text(self.game.state())
    }

    fn health(&self) -> [u8; 2] {
        [0, 1].map(|seat| self.game.state().fight.fighters[seat].health)
    }

    fn positions(&self) -> [[f32; 2]; 2] {
        [0, 1].map(|seat| self.game.state().fight.position(seat).to_array())
    }

    /// The first player walks up to the second, and punches until one lands.
    fn land_a_punch(&mut self) {
        let health = self.health();
        self.frames(20);
        self.send(&[Event::KeyDown(Code::KeyD)]);
        for _ in 0..200 {
            self.tap(&[Code::KeyF]);
            if self.health() != health {
                return self
                    .game
                    .state_mut()
                    .players
                    .handle(Event::KeyUp(Code::KeyD));
            }
        }
        panic!("no punch landed");
    }

    /// From the pause menu's last row.
    fn rebind(&mut self, row: usize, key: Code) {
        self.tap(&vec![Code::ArrowDown; row + 1]);
        self.tap(&[Code::Enter]);
        assert_eq!(self.screen(), Screen::Rebinding { row });
        self.tap(&[key]);
        assert_eq!(self.screen(), Screen::Paused { row });
    }

    fn keys(&self, act: Act) -> [String; 2] {
        let players = &self.game.state().players;
        [0, 1].map(|seat| players.get(seat).unwrap().prompt(act).unwrap())
    }
}

#[test]
fn the_title_plays_its_tapes_as_recorded_whatever_is_pressed_and_then_again() {
    let mut couch = Couch::new();
    couch.send(&[Event::KeyDown(Code::KeyA)]);
    while couch.game.state().players.get(0).unwrap().is_playing() {
        couch.tap(&[Code::KeyW]);
    }
    for (_, input) in couch.game.state().players.iter() {
        assert_eq!(input.first_desync(), None);
    }
    assert!(couch.health().iter().all(|health| (1..5).contains(health)));
    couch.frames(1);
    assert_eq!((couch.screen(), couch.health()), (Screen::Title, [5, 5]));
}

#[test]
fn the_title_s_enter_joins_nobody_and_joining_is_no_move() {
    let mut couch = Couch::new();
    couch.send(&[Event::KeyDown(Code::Enter)]);
    couch.send(&[Event::KeyDown(Code::Enter), Event::KeyUp(Code::Enter)]);
    assert_eq!(couch.text()[0], "Player 1, join");
    couch.tap(&[Code::ArrowUp, Code::KeyL]);
    assert_eq!(couch.text()[0], "Player 2, join");
    couch.tap(&[Code::KeyW, Code::Enter, Code::Enter]);
    couch.frames(10);
    assert_eq!(couch.keys(Act::Punch), ["L", "F"]);
    assert!(couch.positions().iter().all(|[_, y]| *y < 0.95));
}

#[test]
fn names_are_typed_with_the_players_own_keys() {
    let mut couch = Couch::new();
    couch.tap(&[Code::Enter, Code::KeyA]);
    let typed = |key, letter| [Event::KeyDown(key), Event::Text(letter), Event::KeyUp(key)];
    couch.send(&typed(Code::KeyL, 'l'));
    couch.send(&typed(Code::KeyA, 'A'));
    couch.send(&typed(Code::KeyD, 'd'));
    couch.send(&typed(Code::Backspace, '\u{8}'));
    couch.send(&typed(Code::KeyL, 'l'));
    couch.tap(&[Code::Enter]);
    couch.send(&typed(Code::KeyF, 'F'));
    couch.tap(&[Code::Enter]);
    assert_eq!(couch.text()[0], "Al vs F");
    assert!(couch.game.state().fight.fighters[0].punch.is_stopped());
}

#[test]
fn two_taps_220_ms_apart_dash() {
    let mut couch = Couch::new().in_a_match();
    couch.tap(&[Code::KeyA]);
    couch.frames(10);
    couch.tap(&[Code::KeyA]);
    couch.frames(10);
    assert!(couch.positions()[0][0] < -5.0);
}

#[test]
fn a_hit_stops_the_game_and_the_last_one_slows_it_until_a_restart() {
    let mut couch = Couch::new().in_a_match();
    couch.land_a_punch();
    assert_eq!((couch.frames(3), couch.health()), (0, [5, 4]));
    (0..4).for_each(|_| couch.land_a_punch());
    assert_eq!(couch.health(), [5, 0]);
    couch.frames(5);
    assert_eq!(couch.frames(25), 15);
    couch.frames(30);
    assert_eq!(couch.text()[0], "Player 1 wins");
    assert_eq!(couch.frames(100), 0);

    couch.tap(&[Code::KeyF, Code::Enter]);
    assert!(couch.game.state().fight.fighters[0].punch.is_stopped());
    assert_eq!((couch.frames(50), couch.health()), (120, [5, 5]));
    couch.land_a_punch();
}

#[test]
fn the_pause_menu_s_keys_move_no_fighter() {
    let mut couch = Couch::new().in_a_match();
    couch.tap(&[Code::Escape, Code::ArrowUp]);
    assert_eq!(couch.screen(), Screen::Paused { row: RESUME - 1 });
    assert_eq!(couch.frames(50), 0);
    couch.tap(&[Code::ArrowDown, Code::Enter]);
    assert_eq!(couch.frames(10), 24);
    assert!(couch.positions()[1][1] < 0.95);
}

#[test]
fn a_rebinding_swaps_with_the_other_player_and_is_there_at_the_next_start() {
    let mut couch = Couch::new().in_a_match();
    couch.tap(&[Code::Escape]);
    couch.rebind(2, Code::ArrowUp);
    let swapped = couch.keys(Act::Jump);
    assert!(
        swapped[0].contains("Up") && swapped[1] == "W",
        "{swapped:?}"
    );
    let mut couch = Couch::in_folder(couch.folder);
    couch.tap(&[Code::Enter, Code::KeyA, Code::KeyL]);
    assert_eq!(couch.keys(Act::Jump), swapped);
}

#[test]
fn the_pause_key_cancels_a_rebinding_and_no_key_of_everybody_s_can_be_taken() {
    let mut couch = Couch::new().in_a_match();
    couch.tap(&[Code::Escape]);
    couch.rebind(3, Code::Escape);
    assert_eq!(couch.game.state().notice, "");
    couch.tap(&[Code::Escape, Code::Escape]);
    couch.rebind(3, Code::F5);
    assert_eq!(couch.keys(Act::Punch), ["F", "L"]);
    assert!(couch.game.state().notice.contains("save"));
}

#[test]
fn a_quick_save_in_a_hit_stop_goes_on_as_the_game_did() {
    let mut couch = Couch::new().in_a_match();
    couch.tap(&[Code::F9]);
    assert!(couch.game.state().notice.contains("quick-save"));
    couch.land_a_punch();
    let mut go_on_after = |key| {
        couch.tap(&[key]);
        let run = (couch.frames(10), couch.positions(), couch.health());
        couch.land_a_punch();
        run
    };
    assert_eq!(go_on_after(Code::F5), go_on_after(Code::F9));
}

#[test]
fn an_unplugged_pad_pauses_the_match_and_another_takes_its_seat() {
    let mut couch = Couch::new();
    couch.send(&[Event::PadConnected(0, PadKind::PlayStation)]);
    couch.tap_pad(0, PadButton::South);
    assert_eq!(couch.text()[0], "Player 1, join");
    couch.tap(&[Code::KeyA]);
    couch.tap_pad(0, PadButton::South);
    assert_eq!(couch.text()[2], "Cross to go on");
    couch.tap_pad(0, PadButton::South);
    couch.tap_pad(0, PadButton::South);
    couch.frames(10);
    assert!(couch.positions()[1][1] < 0.95);

    couch.send(&[Event::PadDisconnected(0)]);
    assert_eq!(couch.text()[0], "Player 2, press a button on a gamepad");
    let steps = couch.game.step_count();
    couch.tap(&[Code::Enter]);
    assert_eq!((couch.frames(5), couch.game.step_count()), (0, steps));
    couch.tap_pad(3, PadButton::South);
    assert_eq!(couch.text()[0], "Paused");
    let seated = couch.game.state().players.controller(1);
    assert_eq!(seated, Some(Controller::Pad(3)));
    couch.tap_pad(3, PadButton::South);
    assert_eq!(couch.screen(), Screen::Match);
}

#[test]
fn with_no_spare_pad_a_seat_is_freed_while_joining_and_a_match_can_be_left() {
    let mut couch = Couch::new();
    couch.tap(&[Code::Enter]);
    couch.tap_pad(0, PadButton::South);
    couch.send(&[Event::PadDisconnected(0)]);
    assert_eq!(couch.text()[0], "Player 1, join");
    couch.tap_pad(1, PadButton::South);
    couch.tap(&[Code::KeyA, Code::Enter, Code::Enter]);
    couch.send(&[Event::PadDisconnected(1)]);
    assert_eq!(couch.text()[1], "Esc to leave");
    couch.tap(&[Code::Escape]);
    assert_eq!(couch.screen(), Screen::Title);
}

#[test]
fn a_result_outlasts_a_last_press_and_a_quick_save_can_be_loaded_from_it() {
    let mut couch = Couch::new().in_a_match();
    couch.tap(&[Code::F5]);
    (0..5).for_each(|_| couch.land_a_punch());
    while couch.screen() == Screen::Match {
        couch.frames(1);
    }
    couch.tap(&[Code::Enter]);
    assert_eq!(couch.screen(), Screen::GameOver);
    couch.tap(&[Code::F9]);
    assert_eq!((couch.screen(), couch.health()), (Screen::Match, [5, 5]));
    assert_eq!(couch.text()[1], "Loaded");
    couch.frames(260);
    assert_eq!(couch.text().len(), 1);
}

#[test]
#[ignore = "it records the title's tapes anew, after a change of the rules that was meant"]
fn record_the_tapes() {
    let mut couch = Couch::new().in_a_match();
    couch.game.state_mut().fight = crate::fight::Fight::new().unwrap();
    couch.game.restart();
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..840 {
        let screens::Game { players, fight, .. } = couch.game.state_mut();
        for seat in 0..2 {
            let input = players.get_mut(seat).unwrap();
            if step == 0 {
                input.record();
            }
            let gap = fight.position(1 - seat).x - fight.position(seat).x;
            let is_near = gap.abs() < 1.3 && gap * fight.fighters[seat].facing > 0.0;
            input.set_axis(Act::Walk, if is_near { 0.0 } else { gap.signum() });
            match random.u8(..200) {
                0 => input.tap(Act::Jump),
                1..4 if is_near && fight.fighters[1 - seat].health > 2 => input.tap(Act::Punch),
                _ => {}
            }
        }
        couch.game.step(1);
    }
    for (seat, name) in ["left", "right"].into_iter().enumerate() {
        let tape = couch
            .game
            .state_mut()
            .players
            .get_mut(seat)
            .unwrap()
            .take_tape();
        let folder = env!("CARGO_MANIFEST_DIR");
        std::fs::write(
            format!("{folder}/examples/brawl/{name}.tape"),
            tape.to_bytes(),
        )
        .unwrap();
    }
}
