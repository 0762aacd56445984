//! The loop and the input map on macroquad. A and D move, and Space or a click hops. Hold F and let
//! go for a high jump.

use acron_fixed_loop::{Interpolated, Stepper};
use acron_input_map::miniquad_04::Adapter;
use acron_input_map::{InputMap, actions};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::prelude::*;

actions! { enum Act { Left, Right, Move, Hop, Charge } }

#[macroquad::main("acron on macroquad")]
async fn main() {
    let mut input = InputMap::builder()
        .held(Act::Left, &["A", "Left"])
        .held(Act::Right, &["D", "Right"])
        .axis(Act::Move, [Act::Left, Act::Right])
        .edges(Act::Hop, &["Space", "LMB", "WheelUp"])
        .edges(Act::Charge, &["F", "RMB"])
        .build()
        .expect("the key names are valid");
    let (mut adapter, subscriber) = (Adapter::new(), register_input_subscriber());
    let mut stepper = Stepper::default();
    let (mut ball, mut climb) = (Interpolated::new([400.0, 0.0]), 0.0);

    loop {
        adapter.feed(&mut input, |to| repeat_all_miniquad_input(to, subscriber));
        for step in stepper.advance(get_frame_time()) {
            input.begin_step_for(step);
            let ([x, height], keys, dt) = (*ball.current(), input.state(), step.dt());
            let say = |what| println!("step {}: {what}", step.number());
            climb -= 2000.0 * dt;
            for _ in 0..keys.presses(Act::Hop) {
                say("hop");
                climb = 600.0;
            }
            if keys.just_pressed(Act::Charge) {
                say("charge");
            }
            if keys.just_cancelled(Act::Charge) {
                say("cancel");
            } else if keys.just_released(Act::Charge) {
                say("jump");
                climb = 1200.0;
            }
            let x = x + keys.axis(Act::Move) * 300.0 * dt;
            ball.push([x, f32::max(0.0, height + climb * dt)]);
            input.end_step();
        }
        let [x, height] = ball.at(stepper.alpha());
        draw_circle(x, screen_height() - 20.0 - height, 20.0, ORANGE);
        next_frame().await;
    }
}
