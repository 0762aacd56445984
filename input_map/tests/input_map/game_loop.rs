//! `GameLoop` ends the steps and tells of its frames, with no code from the user.

use std::time::Duration;

use acron_fixed_loop::GameLoop;
use acron_input_map::{Code, Event};

use crate::support::*;

fn game_loop() -> GameLoop<(Map, u32)> {
    let mut game = GameLoop::new((map(), 0)).with_input(|(input, _)| input);
    game.register_fn(|(input, jumps), _, _| *jumps += input.state().presses("jump"));
    game
}

#[test]
fn steps_see_all_of_2000_five_millisecond_taps_at_any_frame_rate() {
    for fps in [5, 20, 60, 240] {
        let (mut game, mut frames) = (game_loop(), 0);
        for millisecond in 0..2020 * 30 {
            if millisecond < 2000 * 30 && millisecond % 5 == 0 {
                game.state_mut()
                    .0
                    .set_down(Code::Space, millisecond % 30 == 0);
            }
            if millisecond * fps / 1000 > frames {
                frames += 1;
                game.advance(Duration::from_secs(1) / fps);
            }
        }
        assert_eq!(game.state().1, 2000, "at {fps} fps");
    }
}

fn tap_and_move(map: &mut Map) {
    play(map, "space");
    map.handle(Event::MouseMotion([1.0, 0.0]));
}

fn presses_and_motion(map: &mut Map) -> (u32, f32) {
    let frame = map.take_frame();
    (frame.presses("jump"), frame.motion("look").x())
}

#[test]
fn a_frame_taken_after_a_gap_has_nothing_older_than_the_loops_last_frame() {
    for (gap, paused) in [(4, false), (60, true), (7200, false)] {
        for taps_in_last_frame in 0..2 {
            let mut game = game_loop();
            if paused {
                game.pause();
            }
            tap_and_move(&mut game.state_mut().0);
            play(&mut game.state_mut().0, "+w");
            (1..gap).for_each(|_| _ = game.advance(0.016));
            (0..taps_in_last_frame).for_each(|_| tap_and_move(&mut game.state_mut().0));
            game.advance(0.016);
            let map = &mut game.state_mut().0;
            assert_eq!(
                presses_and_motion(map),
                (taps_in_last_frame, taps_in_last_frame as f32)
            );
            assert_eq!(framed(map, "forward"), "held");
        }
    }
}

#[test]
fn a_game_that_takes_frames_loses_nothing_on_whichever_side_of_the_loop() {
    for (before, after) in [(0, 1), (1, 0), (2, 0), (3, 0)] {
        let mut game = game_loop();
        for _ in 0..10 {
            tap_and_move(&mut game.state_mut().0);
            (0..before).for_each(|_| _ = game.advance(0.016));
            assert_eq!(presses_and_motion(&mut game.state_mut().0), (1, 1.0));
            (0..after).for_each(|_| _ = game.advance(0.016));
        }
    }
}
