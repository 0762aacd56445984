use acron_input_map::{Code, Tape};

use super::*;

/// The program that a reader has after appending each `rust` block and making each `diff` block's edit.
fn follow(page: &str) -> String {
    let mut program = String::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("rust", code) => program = program + "\n" + code,
            ("diff", edit) => {
                let without = |sign| -> String {
                    let lines = edit.lines().filter(|line| !line.starts_with(sign));
                    lines.flat_map(|line| ["\n", &line[1..]]).collect()
                };
                let (old, new) = (without('+') + "\n", without('-') + "\n");
                assert_eq!(program.matches(&old).count(), 1, "where does {edit} go?");
                program = program.replace(&old, &new);
            }
            _ => {}
        }
    }
    program
}

#[test]
fn following_the_page_gives_this_program() {
    // A Windows checkout may have other line ends.
    let page = include_str!("../../../docs/walkthrough.md").replace('\r', "");
    let source = include_str!("main.rs").replace('\r', "");
    let (_, program) = source.split_once("mod tests;\n").unwrap();
    assert_eq!(follow(&page), program);
}

/// A game, and the choice in its menu.
struct Played(GameLoop<Game>, bool);

impl Played {
    fn new() -> Self {
        Self(new_game().unwrap(), false)
    }

    fn world(&self) -> &World {
        &self.0.state().world
    }

    fn tap_then_frame(&mut self, key: Code) {
        self.0.state_mut().input.set_down(key, true);
        self.0.state_mut().input.set_down(key, false);
        run_menu(&mut self.0, &mut self.1).unwrap();
        self.0.frame(0.02);
    }
}

#[test]
fn a_shot_scores_and_brings_the_next_wave_a_second_later() {
    let mut game = Played::new();
    game.tap_then_frame(Code::Space);
    assert!((0..60).any(|_| game.0.step(1) == 1 && game.world().score == 10));
    game.0.step(59);
    assert_eq!(game.world().rocks.len(), 0);
    game.0.step(1);
    assert_eq!(game.world().rocks.len(), 1);
}

#[test]
fn the_gun_reloads_in_15_steps() {
    let mut game = Played::new();
    game.0.state_mut().input.set_down(Code::Space, true);
    game.0.step(15);
    assert_eq!(game.world().shots.len(), 1);
    game.0.step(1);
    assert_eq!(game.world().shots.len(), 2);
}

#[test]
fn the_menu_resumes_without_a_shot_and_quits() {
    let mut game = Played::new();
    for key in [Code::Escape, Code::Space, Code::Enter] {
        game.tap_then_frame(key);
    }
    assert_eq!((game.0.step_count(), game.world().shots.len()), (1, 0));
    for key in [Code::Escape, Code::ArrowDown, Code::Enter] {
        game.tap_then_frame(key);
    }
    assert!(game.0.is_stopped());
}

fn first_desync(mut game: GameLoop<Game>, tape: Tape) -> Option<u64> {
    game.state_mut().input.play(tape).unwrap();
    while game.state().input.is_playing() {
        game.step(1);
    }
    game.state().input.first_desync()
}

#[test]
fn a_crash_stands_until_a_restart_whose_tape_plays_in_a_new_game() {
    let mut game = Played::new();
    for _ in 0..300 {
        game.tap_then_frame(Code::Enter);
        if is_over(game.world()) {
            break;
        }
    }
    let steps = game.0.step_count();
    game.tap_then_frame(Code::Space);
    assert!(steps > 250 && game.0.step_count() == steps);

    game.0.state_mut().input.set_down(Code::KeyD, true);
    game.tap_then_frame(Code::Enter);
    assert_eq!((game.0.step_count(), game.world().shots.len()), (1, 0));
    for key in [Code::Space, Code::Escape, Code::Space, Code::Escape] {
        game.tap_then_frame(key);
    }
    game.0.step(100);
    let tape = game.0.state_mut().input.take_tape();
    assert_eq!(tape.steps(), game.0.step_count());
    assert_eq!(first_desync(new_game().unwrap(), tape), None);
}

#[test]
fn the_recorded_game_fails_at_the_step_that_a_changed_rule_alters() {
    let tape = Tape::from_bytes(include_bytes!("rocks.tape")).unwrap();
    assert_eq!(tape.steps(), 480);

    // The gun, first fired in step 1, now reloads in 12 steps.
    let mut game = new_game().unwrap();
    game.state_mut().world.reload = Timer::new(0.2).unwrap();
    assert_eq!(first_desync(game, tape), Some(13));
}

#[test]
#[ignore = "it records the tape anew, after a change of the rules that was meant"]
fn record_the_tape() {
    let mut game = new_game().unwrap();
    for (key, steps) in [
        (Code::Space, 60),
        (Code::KeyA, 25),
        (Code::Space, 170),
        (Code::KeyD, 50),
        (Code::Space, 175),
    ] {
        game.state_mut().input.set_down(key, true);
        game.step(steps);
        game.state_mut().input.set_down(key, false);
    }
    assert!(game.state().world.score >= 30);
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/examples/walkthrough/rocks.tape"
    );
    std::fs::write(path, game.state_mut().input.take_tape().to_bytes()).unwrap();
}
