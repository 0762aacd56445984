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

fn tap_then_frame(game: &mut GameLoop<Game>, key: Code) {
    game.state_mut().input.set_down(key, true);
    game.state_mut().input.set_down(key, false);
    run_menu(game);
    game.frame(0.02);
}

#[test]
fn a_shot_scores_and_brings_the_next_wave_a_second_later() {
    let mut game = new_game().unwrap();
    tap_then_frame(&mut game, Code::Space);
    assert!((0..60).any(|_| game.step(1) == 1 && game.state().score == 10));
    game.step(59);
    assert_eq!(game.state().rocks.len(), 0);
    game.step(1);
    assert_eq!(game.state().rocks.len(), 1);
}

#[test]
fn the_gun_reloads_in_15_steps() {
    let mut game = new_game().unwrap();
    game.state_mut().input.set_down(Code::Space, true);
    game.step(15);
    assert_eq!(game.state().shots.len(), 1);
    game.step(1);
    assert_eq!(game.state().shots.len(), 2);
}

#[test]
fn the_menu_resumes_without_a_shot_and_quits() {
    let mut game = new_game().unwrap();
    for key in [Code::Escape, Code::Space, Code::Enter] {
        tap_then_frame(&mut game, key);
    }
    assert_eq!((game.step_count(), game.state().shots.len()), (1, 0));
    for key in [Code::Escape, Code::ArrowDown, Code::Enter] {
        tap_then_frame(&mut game, key);
    }
    assert!(game.is_stopped());
}

/// The game, with a last object that checks the world in each step.
fn checked_game() -> GameLoop<Game> {
    let mut game = new_game().unwrap();
    game.register_fn(|game, _, _| {
        let bodies = game.shots.iter().chain(&game.rocks).chain([&game.ship]);
        let numbers = bodies.flat_map(|body| body.current().map(f32::to_bits));
        let mix = |hash: u64, number| (hash ^ u64::from(number)).wrapping_mul(0x100_0000_01b3);
        game.input.check(numbers.chain([game.score]).fold(1, mix));
    });
    game
}

fn first_desync(mut game: GameLoop<Game>) -> Option<u64> {
    let tape = Tape::from_bytes(include_bytes!("rocks.tape")).unwrap();
    game.state_mut().input.play(tape).unwrap();
    while game.state().input.is_playing() {
        game.step(1);
    }
    assert_eq!(game.step_count(), 480);
    game.state().input.first_desync()
}

#[test]
fn a_recorded_game_plays_as_it_did_until_a_rule_is_changed() {
    assert_eq!(first_desync(checked_game()), None);

    // The gun, first fired in step 1, now fires two shots. The check of step 2 sees that.
    let mut changed = checked_game();
    add_gun(&mut changed).unwrap();
    assert_eq!(first_desync(changed), Some(2));
}

#[test]
#[ignore = "it records the tape anew, after a change of the rules that was meant"]
fn record_the_tape() {
    let mut game = checked_game();
    game.state_mut().input.record();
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
    assert!(game.state().score >= 30);
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/examples/walkthrough/rocks.tape"
    );
    std::fs::write(path, game.state_mut().input.take_tape().to_bytes()).unwrap();
}
