use alloc::vec::Vec;

use super::Platform::{Browser, MacOs, Other, Windows};
use super::*;
use crate::Code::{KeyW, KeyZ, MetaLeft, MetaRight, PrintScreen, ShiftLeft};
use crate::InputMap;

const DOWN: bool = true;
const UP: bool = false;

fn map() -> InputMap<&'static str> {
    InputMap::builder()
        .edges("undo", &["Cmd+Z"])
        .held("forward", &["W"])
        .held("run", &["Shift"])
        .edges("photo", &["PrintScreen"])
        .edges("next", &["WheelUp"])
        .edges("previous", &["WheelDown"])
        .build()
        .unwrap()
}

fn after_keys(platform: Platform, keys: &[(Code, bool)]) -> InputMap<&'static str> {
    let (mut input, mut meta_is_down) = (map(), false);
    for &(code, down) in keys {
        if matches!(code, MetaLeft | MetaRight) {
            meta_is_down = down;
        }
        if down {
            platform.key_down(code, meta_is_down, |event| input.handle(event));
        } else {
            platform.key_up(code, |event| input.handle(event));
        }
    }
    input
}

fn held(input: &InputMap<&'static str>) -> Vec<&'static str> {
    let actions = input.actions();
    actions.filter(|&a| input.state().is_held(a)).collect()
}

#[test]
fn a_browser_that_hides_key_ups_under_cmd_loses_no_press() {
    let (down, up, z) = ((MetaLeft, DOWN), (MetaLeft, UP), (KeyZ, DOWN));
    for keys in [&[down, z, up].repeat(3)[..], &[down, z, z, z, up]] {
        let input = after_keys(Browser, keys);
        assert_eq!(input.state().presses("undo"), 3);
        assert_eq!(held(&input), [""; 0]);
    }
}

#[test]
fn only_in_a_browser_does_cmd_going_up_cancel_keys_and_never_modifiers() {
    for cmd in [MetaLeft, MetaRight] {
        let keys = [(KeyW, DOWN), (ShiftLeft, DOWN), (cmd, DOWN), (cmd, UP)];
        let input = after_keys(Browser, &keys);
        assert_eq!(held(&input), ["run"]);
        assert!(input.state().just_cancelled("forward"));
        for platform in [Windows, MacOs, Other] {
            assert_eq!(held(&after_keys(platform, &keys)), ["forward", "run"]);
        }
    }
    let keys = [(KeyW, DOWN), (ShiftLeft, DOWN), (ShiftLeft, UP)];
    assert_eq!(held(&after_keys(Browser, &keys)), ["forward"]);
}

#[test]
fn a_second_key_down_is_a_press_only_in_a_browser_while_meta_is_down() {
    for (platform, presses) in [(Browser, 2), (Windows, 1), (MacOs, 1), (Other, 1)] {
        let input = after_keys(platform, &[(KeyW, DOWN); 2]);
        assert_eq!(input.state().presses("forward"), 1);
        let keys = [MetaLeft, ShiftLeft, ShiftLeft, KeyW, KeyW].map(|key| (key, DOWN));
        let input = after_keys(platform, &keys);
        assert_eq!(input.state().presses("run"), 1);
        assert_eq!(input.state().presses("forward"), presses);
    }
}

#[test]
fn print_screen_is_one_press_with_or_without_its_key_down() {
    let (down, up) = ((PrintScreen, DOWN), (PrintScreen, UP));
    for (platform, alone) in [(Windows, 1), (Browser, 1), (MacOs, 0), (Other, 0)] {
        let input = after_keys(platform, &[up, (KeyW, UP)]);
        assert_eq!(input.state().presses("photo"), alone);
        assert_eq!(input.state().presses("forward"), 0);
        assert_eq!(held(&input), [""; 0]);
        let input = after_keys(platform, &[down, up]);
        assert_eq!(input.state().presses("photo"), 1);
    }
}

#[test]
fn on_macos_a_wheel_click_is_at_least_a_notch() {
    for (reported, expected) in [(0.1, 1.0), (-0.9, -1.0), (1.0, 1.0), (4.5, 4.5)] {
        assert_eq!(
            MacOs.wheel_lines([0.0, reported]),
            Event::WheelLines([0.0, expected])
        );
    }
}

#[test]
fn elsewhere_a_fine_wheels_eight_eighths_are_one_notch() {
    for platform in [Windows, Browser, Other] {
        let mut input = map();
        (0..8).for_each(|_| input.handle(platform.wheel_lines([0.0, 0.125])));
        assert_eq!(input.state().presses("next"), 1);
    }
}

#[test]
fn in_a_browser_a_wheel_click_is_one_notch_at_any_display_scale() {
    for ratio in [1.0, 1.1, 1.25, 2.0, 3.0] {
        for (css, clicks) in [(53.0, 1), (100.0, 1), (120.0, 1), (199.9, 2), (360.0, 3)] {
            let mut input = map();
            for pixels in [css * ratio, css * ratio, -css * ratio] {
                Browser.wheel_pixels([0.0, pixels], ratio, |event| input.handle(event));
            }
            let notches = ["next", "previous"].map(|a| input.state().presses(a));
            assert_eq!(notches, [2 * clicks, clicks], "{css} px at {ratio}");
        }
    }
}

#[test]
fn a_touchpad_scrolls_in_pixels() {
    let events = |platform: Platform, pixels| {
        let mut events = Vec::new();
        platform.wheel_pixels(pixels, 2.0, |event| events.push(event));
        events
    };
    let (lines, pixels) = (Event::WheelLines, Event::WheelPixels);
    assert_eq!(events(Browser, [-6.0, 79.0]), [pixels([-3.0, 39.5])]);
    assert_eq!(events(Browser, [0.0, 80.0]), [lines([0.0, 1.0])]);
    assert_eq!(
        events(Browser, [-200.0, 4.0]),
        [lines([-1.0, 0.0]), pixels([0.0, 2.0])]
    );
    assert_eq!(events(MacOs, [0.0, 200.0]), [pixels([0.0, 200.0])]);
}
