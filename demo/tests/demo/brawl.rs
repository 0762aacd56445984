//! The `brawl` example, played by two on one real keyboard and judged by its window's title.

use std::path::Path;
use std::process::Command;

use crate::live::wait_for;
use crate::x11::Desktop;

#[test]
fn it_has_at_most_600_lines() {
    let files = [
        include_str!("../../examples/brawl/controls.rs"),
        include_str!("../../examples/brawl/draw.rs"),
        include_str!("../../examples/brawl/fight.rs"),
        include_str!("../../examples/brawl/main.rs"),
        include_str!("../../examples/brawl/screens.rs"),
    ];
    assert!(files.concat().lines().count() <= 600);
}

#[test]
#[ignore = "needs Xvfb, and `cargo build --example brawl --features brawl`"]
fn two_players_join_rebind_fight_and_play_again() {
    let desktop = Desktop::new();
    let program = Path::new(env!("CARGO_BIN_EXE_demo")).with_file_name("examples/brawl");
    let mut command = Command::new(program);
    command.env_remove("WAYLAND_DISPLAY");
    let window = desktop.start(command.env("XDG_CONFIG_HOME", desktop.sandbox.path("")));
    let shows = |heading: &str| window.xdotool("getwindowname WINDOW").ends_with(heading);
    let press = |keys: &str, heading: &str| {
        window.xdotool(&format!("key {keys}"));
        wait_for(heading, || shows(heading));
    };

    press("Return", "Player 1, join");
    press("a", "Player 2, join");
    press("Left", "Player 1's name: _");
    press("A d d BackSpace a", "name: Ada_");
    press("Return", "Player 2's name: _");
    press("L space w", "name: L w_");
    press("Return", "Ada vs L w");

    // The row above Resume is the second player's punch.
    press("Escape", "Paused");
    press("Up sleep 0.5 key Return", "Press a key for Punch");
    press("k", "Paused");
    let saved = desktop.sandbox.read("acron-brawl/bindings.toml");
    assert!(String::from_utf8(saved).unwrap().contains("KeyK"));
    press("Escape", "Ada vs L w");

    for (walk, punch, result) in [("Left", "k", "L w wins"), ("d", "f", "Ada wins")] {
        window.xdotool(&format!("keydown {walk}"));
        wait_for(result, || {
            window.xdotool(&format!("key {punch} sleep 0.1"));
            shows(result)
        });
        window.xdotool(&format!("keyup {walk} sleep 1"));
        press("Return", "Ada vs L w");
    }
    window.xdotool("key alt+F4");
    assert!(window.game.output().status.success());
}
