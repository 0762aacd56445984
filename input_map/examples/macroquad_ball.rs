//! The loop and the input map on a framework that has no adapter. A and D move; Space or a click hops.

use acron_fixed_loop::{Interpolated, Stepper};
use acron_input_map::{Input, InputMap, actions};
use macroquad::prelude::*;

actions! { enum Act { Left, Right, Move, Hop } }

/// macroquad gives sets, not events. In this order, a tap within one frame still counts.
fn feed(input: &mut InputMap<Act>) {
    input.set_all_down(get_keys_pressed().iter().filter_map(Input::from_key_debug));
    for key in get_keys_released().iter().filter_map(Input::from_key_debug) {
        input.set_down(key, false);
    }
    input.set_all_down(get_keys_down().iter().filter_map(Input::from_key_debug));
    let button = acron_input_map::MouseButton::Left;
    if is_mouse_button_pressed(MouseButton::Left) {
        input.set_down(button, true);
    }
    input.set_down(button, is_mouse_button_down(MouseButton::Left));
}

#[macroquad::main("acron on macroquad")]
async fn main() {
    let mut input = InputMap::builder()
        .held(Act::Left, &["A", "Left"])
        .held(Act::Right, &["D", "Right"])
        .axis(Act::Move, [Act::Left, Act::Right])
        .edges(Act::Hop, &["Space", "LMB"])
        .build()
        .expect("the key names are valid");
    let mut stepper = Stepper::default();
    let (mut ball, mut climb) = (Interpolated::new([400.0, 0.0]), 0.0);

    loop {
        feed(&mut input);
        for step in stepper.advance(get_frame_time()) {
            let ([x, height], dt) = (*ball.current(), step.dt());
            climb = if height == 0.0 && input.state_mut().consume(Act::Hop) {
                700.0
            } else {
                climb - 2000.0 * dt
            };
            ball.push([
                x + input.state().axis(Act::Move) * 300.0 * dt,
                f32::max(0.0, height + climb * dt),
            ]);
            input.end_step();
        }
        let [x, height] = ball.at(stepper.alpha());
        draw_circle(x, screen_height() - 20.0 - height, 20.0, ORANGE);
        next_frame().await;
    }
}
