use acron_input_map::Code;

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
