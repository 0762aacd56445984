//! The game in a real window, with real key events.

use std::process::Command;

use serde_json::json;

use crate::live::wait_for;
use crate::program::Run;
use crate::x11::{Desktop, Window};

const SMALL: &str = "--size 320x200 --fps 30";
/// Wide enough for the panel to start open, and tall enough for all of it.
const PANEL: &str = "--size 700x640 --fps 10";
const START_Z: f64 = 9.0;
const CONFIG: &str = "acron-demo/bindings.toml";

fn player(run: &Run) -> [f64; 3] {
    serde_json::from_value(run.report["player"].clone()).unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_move_the_player_and_make_it_jump_and_the_replay_agrees() {
    let desktop = Desktop::new();
    let window = desktop.open(SMALL);
    window.xdotool("keydown w");
    window.wait_steps(30);
    window.xdotool("keyup w key space");
    window.wait_steps(60);
    let live = window.close();
    assert!(player(&live)[2] < START_Z - 2.0, "{}", live.report);
    assert_eq!(live.report["presses"]["jump"], 1);

    for flags in ["--headless --fps 1000", "--size 320x200 --fps 13"] {
        let replayed = desktop.run(&format!("--replay live.replay {flags}"));
        assert_eq!(replayed.checksum(), live.checksum());
    }
    let heights = (30..live.number("steps") as u32).step_by(10).map(|steps| {
        player(&desktop.run(&format!("--headless --replay live.replay --steps {steps}")))[1]
    });
    assert!(
        heights.fold(0.0, f64::max) > 2.0,
        "the player never left the floor"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_turns_the_player_once_a_click_has_taken_it() {
    let desktop = Desktop::new();
    let window = desktop.open("--size 640x300 --fps 20");
    window.click(100, 150);
    window.xdotool("mousemove_relative 200 0 sleep 0.3 keydown w");
    window.wait_steps(20);
    window.xdotool("keyup w");
    let run = window.close();
    assert!(player(&run)[0] > 0.5, "{}", run.report);
}

#[test]
#[ignore = "needs Xvfb"]
fn fifty_quick_taps_at_five_frames_a_second_are_fifty_presses() {
    let desktop = Desktop::new();
    let window = desktop.open("--size 320x200 --fps 5");
    window.xdotool("key --delay 5 --repeat 50 space");
    window.wait_steps(20);
    assert_eq!(window.close().report["presses"]["jump"], 50);
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_focus_with_a_key_down_stops_the_player() {
    let desktop = Desktop::new();
    let window = desktop.open(SMALL);
    window.xdotool("keydown w");
    window.wait_steps(10);
    window.xdotool("windowminimize --sync WINDOW");
    window.wait_steps(20);
    let unfocused = window.steps();
    window.wait_steps(40);
    window.xdotool("keyup w");
    window.close();

    let at = |steps| desktop.run(&format!("--headless --replay live.replay --steps {steps}"));
    let (early, late) = (at(unfocused), at(unfocused + 30));
    assert_eq!(early.report["held"], json!([]));
    assert!(player(&early)[2] < START_Z - 0.5);
    assert_eq!(player(&early)[2], player(&late)[2]);
}

#[test]
#[ignore = "needs Xvfb"]
fn taps_during_a_pause_do_nothing_on_resume() {
    let desktop = Desktop::new();
    let window = desktop.open("--size 320x200 --fps 5");
    window.xdotool("key p space space sleep 0.6");
    let paused_at = window.steps();
    window.xdotool("key space w sleep 0.6");
    assert_eq!(window.steps(), paused_at);
    // Within one frame: only the tap that follows the resume counts.
    window.xdotool("key space p f");
    window.wait_steps(10);
    let presses = &window.close().report["presses"];
    assert_eq!(
        [&presses["jump"], &presses["move_forward"], &presses["fire"]],
        [0, 0, 1]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_process_stopped_for_three_seconds_does_not_fast_forward() {
    let desktop = Desktop::new();
    let window = desktop.open(SMALL);
    window.freeze_for(3.0);
    window.wait_steps(30);
    let run = window.close();
    assert!(run.number("skipped_s") > 2.8, "{}", run.report);
    assert!(
        run.number("game_s") < run.number("wall_s") - 2.8,
        "{}",
        run.report
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn resizing_to_one_pixel_and_minimising_do_no_harm() {
    resize_and_minimise("");
}

fn resize_and_minimise(flags: &str) {
    let desktop = Desktop::new();
    let window = desktop.open(&format!("{SMALL} --screenshot shot.png {flags}"));
    for change in [
        "windowsize --sync WINDOW 1 1",
        "key p sleep 0.5 windowsize --sync WINDOW 90 70 sleep 0.5 key p",
        "windowsize --sync WINDOW 401 301",
        "windowminimize --sync WINDOW",
        "windowactivate --sync WINDOW",
    ] {
        window.xdotool(change);
        window.wait_steps(20);
    }
    window.xdotool("key space");
    window.wait_steps(10);
    assert_eq!(window.close().report["presses"]["jump"], 1);
    assert_eq!(desktop.sandbox.picture("shot.png").0, [401, 301]);
}

#[test]
#[ignore = "needs Xvfb"]
fn minimised_it_does_not_spin_paused_or_not() {
    let desktop = Desktop::new();
    let window = desktop.open("--size 640x360");
    window.xdotool("windowminimize --sync WINDOW sleep 1");
    let minimised = window.cpu_share();
    window
        .xdotool("windowactivate --sync WINDOW sleep 1 key p windowminimize --sync WINDOW sleep 1");
    let paused = window.cpu_share();
    // Spinning would be a whole core.
    assert!(
        paused < 0.25 && minimised < 0.25,
        "{paused} paused, {minimised} minimised"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_governor_gives_up_pixels_under_load_unless_it_is_off() {
    let desktop = Desktop::new();
    let scale = |governor| {
        let flags = format!("--size 960x540 --fps 15 --load 128 --steps 100 --governor {governor}");
        desktop.run(&flags).number("scale")
    };
    assert!(scale("predictive") < 0.9);
    assert!(scale("stepped") < 1.0);
    assert_eq!(scale("off"), 1.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_scale_returns_when_the_load_goes() {
    let desktop = Desktop::new();
    let scale_after = |unload: bool| {
        let window = desktop.open("--size 700x640 --fps 6 --load 512");
        window.wait_steps(50);
        if unload {
            window.slide_to(413, 449);
            window.wait_steps(150);
        }
        window.close().number("scale")
    };
    assert!(scale_after(false) < 0.9);
    assert_eq!(scale_after(true), 1.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_panel_changes_the_rate_steps_once_and_stalls_and_the_replay_agrees() {
    let desktop = Desktop::new();
    let window = desktop.open(PANEL);
    let [pause, single_step, stall] = [(438, 289), (523, 289), (608, 289)];
    let click = |(x, y)| window.click(x, y);
    // The step rate, to its slowest.
    window.slide_to(413, 217);
    click(pause);
    let paused_at = window.steps();
    click(single_step);
    wait_for("the single step", || window.steps() > paused_at);
    assert_eq!(window.steps(), paused_at + 1);
    click(pause);
    click(stall);
    window.wait_steps(20);

    let live = window.close();
    assert!(live.number("skipped_s") > 0.8, "{}", live.report);
    assert!(
        live.number("steps") < 40.0 * live.number("game_s"),
        "{}",
        live.report
    );
    assert_eq!(
        live.report["presses"]["fire"], 0,
        "a click on the panel reached the game"
    );
    assert_eq!(
        desktop.run("--headless --replay live.replay").checksum(),
        live.checksum()
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_works_on_gl_too() {
    let desktop = Desktop::new();
    let mut command = desktop.command(&format!("{SMALL} --steps 30"));
    let run = desktop
        .sandbox
        .collect(command.env("WGPU_BACKEND", "gl").output().unwrap())
        .succeeded();
    assert!(!run.stderr.contains("headless"), "{}", run.stderr);
    assert_eq!(run.number("steps"), 30.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_driver_it_says_so_and_plays_headless() {
    let desktop = Desktop::new();
    let mut command = desktop.command("--steps 60");
    command
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", desktop.sandbox.path("none.json"));
    let run = desktop
        .sandbox
        .collect(command.output().unwrap())
        .succeeded();
    assert_eq!(
        run.stderr,
        "no graphics driver was found, so the match is played headless\n"
    );
    assert_eq!(run.number("steps"), 60.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn low_latency_is_off_until_the_flag_or_the_panel_switches_it_on() {
    let desktop = Desktop::new();
    for (flag, clicks, on) in [
        ("", 0, false),
        ("", 1, true),
        ("--low-latency", 1, false),
        ("--low-latency", 0, true),
    ] {
        let window = desktop.open(&format!("{PANEL} --screenshot shot.png {flag}"));
        for _ in 0..clicks {
            window.click(648, 193);
        }
        window.xdotool("key --delay 30 --repeat 5 space");
        window.wait_steps(10);
        let live = window.close();
        assert_eq!(live.report["presses"]["jump"], 5);
        desktop.sandbox.assert_replay_agrees(&live);

        // Only its tick is light in the middle of the switch's box.
        let ([width, _], pixels) = desktop.sandbox.picture("shot.png");
        let is_light = |x, y| pixels[3 * (y * width + x) as usize] > 160;
        let ticked = (189..198).any(|y| (598..607).any(|x| is_light(x, y)));
        assert_eq!(ticked, on, "{flag:?} and {clicks} clicks");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_low_latency_resizing_and_minimising_do_no_harm_either() {
    resize_and_minimise("--low-latency");
}

/// After Cmd+Q on macOS the event loop never returns, so the outputs cannot wait for that.
#[test]
#[ignore = "needs Xvfb"]
fn the_outputs_are_written_before_the_event_loop_returns() {
    let desktop = Desktop::new();
    // Writing the report to a pipe holds the game there until the test reads it.
    let report = desktop.sandbox.path("report.json");
    assert!(
        Command::new("mkfifo")
            .arg(&report)
            .status()
            .unwrap()
            .success()
    );
    let window = desktop.open(SMALL);
    window.xdotool("key alt+F4");
    wait_for("the replay's end", || {
        let replayed = desktop
            .sandbox
            .bare_command("--headless --replay live.replay")
            .output();
        replayed.unwrap().stderr.is_empty()
    });
    // The runner closes the window before its event loop returns.
    assert_eq!(window.xdotool("getwindowname WINDOW"), "acron arena");

    let text = std::fs::read(&report).unwrap();
    std::fs::remove_file(&report).unwrap();
    desktop.sandbox.write("report.json", text);
    desktop.sandbox.assert_replay_agrees(&window.wait_for_end());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_finishes_the_outputs_of_a_running_paused_or_minimised_game() {
    let desktop = Desktop::new();
    for (signal, before) in [
        ("INT", "key w"),
        ("TERM", "key p sleep 1"),
        ("INT", "key p windowminimize --sync WINDOW sleep 1"),
    ] {
        let window = desktop.open(&format!("{SMALL} --screenshot shot.png"));
        window.xdotool(before);
        let live = window.end_with(signal);
        assert_eq!(desktop.sandbox.picture("shot.png").0, [320, 200]);
        std::fs::remove_file(desktop.sandbox.path("shot.png")).unwrap();
        desktop.sandbox.assert_replay_agrees(&live);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_paused_game_still_stops_by_the_clock() {
    let desktop = Desktop::new();
    let window = desktop.open(&format!("{SMALL} --seconds 5"));
    window.xdotool("key p");
    let run = window.wait_for_end();
    assert!(
        run.number("wall_s") >= 5.0 && run.number("game_s") < 4.5,
        "{}",
        run.report
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_scale_of_two_keeps_the_layout_and_the_size() {
    let desktop = Desktop::new();
    let picture = |scale, flags| {
        let mut command = desktop.command(&format!("{flags} --steps 0 --screenshot shot.png"));
        command.env("WINIT_X11_SCALE_FACTOR", scale);
        desktop
            .sandbox
            .collect(command.output().unwrap())
            .succeeded();
        desktop.sandbox.picture("shot.png")
    };
    // This screen has no room for the default size twice over.
    for (flags, size) in [("--size 1000x600", [1000, 600]), ("", [1280, 720])] {
        let (at_1, at_2) = (picture("1", flags), picture("2", flags));
        assert_eq!(at_2.0, size);
        assert!(at_1 == at_2, "the pictures differ with {flags:?}");
    }
}

/// Opens the panel's Controls section, and gives `move_forward` the J key.
fn rebind_forward_to_j(window: &Window<'_>) {
    window.click(428, 494);
    window.click(508, 532);
    window.xdotool("key j sleep 0.5");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_rebound_in_the_panel_is_saved_and_works_at_the_next_start() {
    let desktop = Desktop::new();
    let window = desktop.open(PANEL);

    rebind_forward_to_j(&window);
    wait_for("the saved file", || desktop.sandbox.path(CONFIG).exists());
    window.close();

    let window = desktop.open(SMALL);
    window.xdotool("key j w j");
    window.wait_steps(10);
    assert_eq!(window.close().report["presses"]["move_forward"], 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_damaged_bindings_file_is_reported_and_never_overwritten() {
    let desktop = Desktop::new();
    let damaged = "[bindings]\njump = \"Spcae\"\n";
    desktop.sandbox.write(CONFIG, damaged);
    let window = desktop.open(PANEL);
    rebind_forward_to_j(&window);
    window.xdotool("key j");
    window.wait_steps(10);
    let run = window.close();
    assert_eq!(
        run.report["presses"]["move_forward"], 1,
        "the rebinding did not happen"
    );
    assert!(run.stderr.contains("Spcae"), "{}", run.stderr);
    assert_eq!(desktop.sandbox.read(CONFIG), damaged.as_bytes());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bindings_file_mended_while_the_game_runs_keeps_the_players_lines() {
    let desktop = Desktop::new();
    desktop
        .sandbox
        .write(CONFIG, "[bindings]\njump = \"Spcae\"\n");
    let window = desktop.open(PANEL);
    desktop.sandbox.write(CONFIG, "[bindings]\njump = \"K\"\n");
    rebind_forward_to_j(&window);
    window.close();

    let window = desktop.open(SMALL);
    window.xdotool("key j k k");
    window.wait_steps(10);
    let presses = &window.close().report["presses"];
    assert_eq!([&presses["move_forward"], &presses["jump"]], [1, 2]);
}
