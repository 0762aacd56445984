//! The input map's examples on macroquad and SDL, played with real keys and judged by what they print.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::live::{Process, sleep, wait_for};
use crate::x11::{Desktop, Window};

fn example(desktop: &Desktop, name: &str) -> Command {
    let folder = Path::new(env!("CARGO_BIN_EXE_demo")).with_file_name("examples");
    let mut command = Command::new(folder.join(name));
    command
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_RUNTIME_DIR", desktop.sandbox.path(""))
        .stdout(File::create(desktop.sandbox.path("said")).unwrap());
    command
}

/// The steps in which the example said something, and what it said.
fn said(desktop: &Desktop) -> Vec<(u64, String)> {
    let text = String::from_utf8(desktop.sandbox.read("said")).unwrap();
    let parse = |line: &str| {
        let (step, what) = line.strip_prefix("step ")?.split_once(": ")?;
        Some((step.parse().ok()?, what.to_owned()))
    };
    text.lines().filter_map(parse).collect()
}

/// Does something, and checks that the example says these words and no more. Gives their steps.
#[track_caller]
fn expect(desktop: &Desktop, words: &str, act: impl FnOnce()) -> Vec<u64> {
    let (before, count) = (said(desktop).len(), words.split_whitespace().count());
    act();
    wait_for(words, || said(desktop).len() >= before + count);
    sleep(0.5);
    let (steps, new): (Vec<_>, Vec<_>) = said(desktop).split_off(before).into_iter().unzip();
    assert_eq!(new.join(" "), words);
    steps
}

/// Taps until the example answers, since a window gets its first keys only some time after it opens.
fn warm_up(desktop: &Desktop, window: &Window) {
    wait_for("the first hop", || {
        window.xdotool("key space sleep 0.5");
        !said(desktop).is_empty()
    });
    sleep(1.0);
}

fn tap_thrice_in_a_stall(game: &Process, window: &Window) {
    game.signal("STOP");
    window.xdotool("sleep 0.1 key space sleep 0.3 key space sleep 0.3 key space sleep 0.3");
    game.signal("CONT");
}

fn open<'a>(desktop: &'a Desktop, name: &str) -> Window<'a> {
    // For OpenGL, SDL would close its first window and open another.
    let software = [
        ("SDL_RENDER_DRIVER", "software"),
        ("SDL_FRAMEBUFFER_ACCELERATION", "0"),
    ];
    desktop.start(example(desktop, name).envs(software))
}

fn play_under_x11(name: &str) {
    let desktop = Desktop::new();
    let window = open(&desktop, name);
    warm_up(&desktop, &window);
    let play = |keys: &str, words| expect(&desktop, words, || _ = window.xdotool(keys));

    expect(&desktop, "hop hop hop", || {
        tap_thrice_in_a_stall(&window.game, &window)
    });
    // Long enough to repeat.
    play("keydown space sleep 1.2 keyup space", "hop");
    // Under openbox, SDL itself doubles a click that is over before it is polled.
    play(
        "mousemove --window WINDOW 50 50 sleep 0.3 mousedown 1",
        "hop",
    );
    play("mouseup 1 sleep 0.3 click 4", "hop");

    // SDL does not see a mouse button go up while it is minimised, so that one goes up afterwards.
    for (down, up, come_back) in [
        (
            "keydown f",
            "keyup f",
            "keyup f windowactivate --sync WINDOW sleep 0.5",
        ),
        (
            "mousedown 3",
            "mouseup 3",
            "windowactivate --sync WINDOW sleep 0.5 mouseup 3",
        ),
    ] {
        play(down, "charge");
        play("windowminimize --sync WINDOW", "cancel");
        play(come_back, "");
        play(down, "charge");
        play(up, "jump");
    }

    play("mousedown 3", "charge");
    play(
        "mousemove 1275 795 sleep 0.3 mousemove --window WINDOW 60 60",
        "",
    );
    play("mouseup 3", "jump");
}

#[test]
#[ignore = "needs Xvfb, and `cargo build --all-features --examples`"]
fn macroquad_counts_taps_and_no_repeats_and_lost_focus_cancels() {
    play_under_x11("macroquad_ball");
}

#[test]
#[ignore = "needs Xvfb, SDL 3, and `cargo build --all-features --examples`"]
fn sdl_counts_taps_and_no_repeats_and_lost_focus_cancels() {
    play_under_x11("sdl3_ball");
}

#[test]
#[ignore = "needs Xvfb, SDL 3, and `cargo build --all-features --examples`"]
fn sdl_labels_keys_by_the_layout_with_none_typed_and_follows_a_change() {
    let desktop = Desktop::new();
    let set_layout = |layout| {
        let status = Command::new("setxkbmap")
            .arg(layout)
            .env("DISPLAY", &desktop.display)
            .status();
        assert!(status.unwrap().success());
    };
    set_layout("fr");
    let window = open(&desktop, "sdl3_ball");
    let title = || window.xdotool("getwindowname WINDOW");
    wait_for("AZERTY's label", || title().ends_with(": Q and D move"));
    set_layout("us");
    wait_for("QWERTY's label", || title().ends_with(": A and D move"));
}

#[test]
#[ignore = "needs Xvfb, Weston, SDL 3, and `cargo build --all-features --examples`"]
fn under_wayland_sdls_taps_in_a_stall_reach_their_own_steps() {
    let desktop = Desktop::new();
    let mut weston = Command::new("weston");
    weston
        .args([
            "--backend=x11-backend.so",
            "--use-pixman",
            "--no-config",
            "--socket=wayland-test",
        ])
        .env("XDG_RUNTIME_DIR", desktop.sandbox.path(""))
        .stderr(Stdio::null());
    let screen = desktop.start_matching(&mut weston, "--class weston");
    wait_for("the compositor", || {
        desktop.sandbox.path("wayland-test").exists()
    });
    // CI's SDL needs the newer Wayland libraries beside it, which it finds only by its real path.
    let sdl = std::fs::canonicalize("/usr/local/lib/libSDL3.so").unwrap_or_default();
    let game = Process::start(
        example(&desktop, "sdl3_ball")
            .env("LD_PRELOAD", sdl)
            .env_remove("DISPLAY")
            .env("WAYLAND_DISPLAY", "wayland-test"),
    );
    warm_up(&desktop, &screen);

    let steps = expect(&desktop, "hop hop hop", || {
        tap_thrice_in_a_stall(&game, &screen)
    });
    // The taps are 18 steps apart, or more if xdotool is kept waiting.
    assert!(
        steps.windows(2).all(|pair| pair[1] - pair[0] >= 17),
        "{steps:?}"
    );
}
