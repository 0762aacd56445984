use egui::vec2;
use winit::event::TouchPhase::{Cancelled, Ended, Moved, Started};

use super::player::Player;
use crate::sim::{Act, Look};

const PHONES: [[f32; 2]; 2] = [[568.0, 320.0], [360.0, 640.0]];
/// It shows the panel's sliders without scrolling.
const TABLET: [f32; 2] = [1024.0, 768.0];

#[test]
fn a_thumb_on_the_left_walks_while_a_drag_on_the_right_looks() {
    for mut player in PHONES.map(Player::with_fingers) {
        let start = player.session.game.state().round.player_position();
        player.drag(1, player.find("Move"), vec2(0.0, -60.0));
        player.drag(2, player.find("Drag to look"), vec2(50.0, 0.0));
        assert!((player.ui.look.yaw + 0.3).abs() < 0.001);
        player.frames(10);
        assert!(player.session.game.state().round.player_position().z < start.z - 2.0);
        assert!(!player.sees("Drag to look"));
    }
}

#[test]
fn a_thumb_that_holds_fire_aims() {
    let mut player = Player::with_fingers(PHONES[0]);
    player.drag(1, player.find("Fire"), vec2(-100.0, 0.0));
    assert!((player.ui.look.yaw - 0.6).abs() < 0.001);
    assert!(player.controls().state().is_held(Act::Fire));
}

#[test]
fn each_button_presses_its_own_action_alone() {
    for mut player in PHONES.map(Player::with_fingers) {
        for label in ["Jump", "Fire", "Fire"] {
            player.press(label);
        }
        let seen = &player.session.game[player.session.run.monitor].presses;
        assert_eq!([seen["jump"], seen["fire"], seen.values().sum()], [1, 2, 3]);
        player.press("Pause");
        assert!(player.session.game.is_paused());
        player.press("Resume");
        assert!(!player.session.game.is_paused());
    }
}

#[test]
fn a_first_touch_on_a_desktop_presses_no_button_that_was_not_drawn() {
    let jump = Player::with_fingers(TABLET).find("Jump");
    for is_panel_open in [false, true] {
        let mut player = Player::with_mouse(TABLET);
        player.ui.panel.visible = is_panel_open;
        player.frames(1);
        player.touch(1, Started, jump);
        player.touch(1, Ended, jump);
        assert_eq!(player.presses("jump"), 0);
        assert!(player.sees("Jump") && player.ui.panel.visible == is_panel_open);
    }
}

#[test]
fn a_restarted_round_has_a_level_camera() {
    let mut player = Player::with_fingers(PHONES[0]);
    player.drag(2, player.find("Drag to look"), vec2(50.0, 200.0));
    assert!(player.ui.look.pitch < -1.0);
    player.session.game.state_mut().round.player.health = 0;
    player.frames(1);
    player.press("Restart");
    let round = &player.session.game.state().round;
    assert!(round.player.is_alive());
    assert_eq!(player.ui.look, Look::default());
    assert!((round.player.look.current().pitch - Look::default().pitch).abs() < 0.001);
}

#[test]
fn the_panel_works_with_a_thumb_on_the_stick() {
    let mut player = Player::with_fingers(TABLET);
    player.drag(1, player.find("Move"), vec2(0.0, -60.0));
    player.press("Panel");
    player.press("Interpolation");
    assert!(!player.ui.panel.interpolate);
    assert!(player.controls().state().is_held(Act::MoveForward));
}

#[test]
fn a_tap_on_the_game_takes_the_keyboard_back_from_a_number() {
    let mut player = Player::with_fingers(TABLET);
    player.press("Panel");
    player.press_at(player.find("GPU load") - vec2(50.0, 0.0));
    assert!(player.ui.egui.egui_wants_keyboard_input());
    player.press("Move");
    assert!(!player.controls().is_keyboard_taken());
}

#[test]
fn a_dead_players_restart_button_is_gone_in_a_pause() {
    let mut player = Player::with_fingers(PHONES[0]);
    player.session.game.state_mut().round.player.health = 0;
    player.frames(1);
    let restart = player.find("Restart");
    player.press("Pause");
    assert!(player.texts().all(|(text, _)| text != "Restart"));
    player.touch(1, Started, restart);
    assert!(!player.controls().take_frame().is_held(Act::Restart));
}

#[test]
fn the_first_finger_on_the_panel_scrolls_it_and_a_slow_tap_is_a_tap() {
    let mut player = Player::with_fingers(PHONES[1]);
    player.press("Panel");
    let start = player.find("Time scale");
    assert!(!player.sees("simulated"));
    player.drag(1, start, vec2(0.0, -10.0));
    player.touch(1, Moved, start - vec2(0.0, 150.0));
    player.frames(4);
    player.touch(1, Ended, start - vec2(0.0, 150.0));
    assert!(player.sees("simulated"));

    let close = player.find("Close");
    player.touch(1, Started, close);
    player.frames(20);
    player.touch(1, Ended, close);
    assert!(!player.ui.panel.visible);
}

#[test]
fn a_cancelled_touch_lets_go_of_a_slider_and_clicks_no_button() {
    let mut player = Player::with_fingers(TABLET);
    player.press("Panel");
    let slider = player.find("GPU load") - vec2(110.0, 0.0);
    player.drag(1, slider, vec2(-20.0, 0.0));
    let load = player.ui.panel.load;
    assert!(load > 0);
    player.touch(1, Cancelled, slider);
    player.press("Interpolation");
    assert_eq!(
        (player.ui.panel.load, player.ui.panel.interpolate),
        (load, false)
    );

    let close = player.find("Close");
    player.touch(2, Started, close);
    player.touch(2, Cancelled, close);
    assert!(player.ui.panel.visible);
}
