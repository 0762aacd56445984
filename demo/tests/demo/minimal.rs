//! The `minimal` example, played with real keys and judged by its pixels.

use std::mem::replace;
use std::path::Path;
use std::process::Command;

use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::live::{sleep, wait_for};
use crate::x11::{Desktop, Window};

#[derive(Debug, Clone, Copy, PartialEq)]
struct Square {
    x: usize,
    y: usize,
    colour: [u8; 3],
}

/// Its two colours, as the server stores them.
const COLOURS: [[u8; 3]; 2] = [[0x30, 0xa0, 0xff], [0xcf, 0xa0, 0x00]];

/// The square's top left pixel, once there is one.
fn square(desktop: &Desktop, window: &Window) -> Square {
    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let (id, side) = (window.id.parse().unwrap(), 500);
    let mut found = None;
    wait_for("the square", || {
        let request = server.get_image(ImageFormat::Z_PIXMAP, id, 0, 0, side, side, !0);
        // A window that is not on the screen yet has no image.
        let pixels = request.unwrap().reply().map_or(Vec::new(), |it| it.data);
        let colours = pixels.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]);
        found = colours.enumerate().find(|(_, it)| COLOURS.contains(it));
        found.is_some()
    });
    let ((index, colour), side) = (found.unwrap(), usize::from(side));
    Square {
        x: index % side,
        y: index / side,
        colour,
    }
}

/// Waits for the timer to colour the square anew, and gives where it is then.
fn next_blink(desktop: &Desktop, window: &Window) -> [usize; 2] {
    let mut now = square(desktop, window);
    let colour = now.colour;
    wait_for("the timer", || {
        now = square(desktop, window);
        now.colour != colour
    });
    [now.x, now.y]
}

/// Taps a key until the square has moved, and checks that it comes to rest that way.
fn moves(desktop: &Desktop, window: &Window, key: &str, way: [i8; 2]) {
    let blink = || next_blink(desktop, window);
    let before = blink();
    let mut after = before;
    wait_for(key, || {
        window.xdotool(&format!("keydown {key} sleep 0.1 keyup {key}"));
        after = blink();
        after != before
    });
    wait_for("the square to rest", || {
        replace(&mut after, blink()) == after
    });
    assert_eq!([0, 1].map(|i| after[i].cmp(&before[i]) as i8), way, "{key}");
}

fn move_and_pause(desktop: &Desktop, window: &Window) {
    let square = || square(desktop, window);
    let first = square();
    assert_eq!((first.x, first.y), (100, 100));
    for (keys, way) in [
        (["d", "Right"], [1, 0]),
        (["s", "Down"], [0, 1]),
        (["a", "Left"], [-1, 0]),
        (["w", "Up"], [0, -1]),
    ] {
        for key in keys {
            moves(desktop, window, key, way);
        }
    }

    let start = square().x;
    window.xdotool("key p keydown d");
    wait_for("the pause", || {
        let paused = square();
        (0..4).all(|_| {
            sleep(0.3);
            square() == paused
        })
    });
    assert_eq!(square().x, start);
    window.xdotool("key p");
    wait_for("the game to go on", || square().x > start);
    window.xdotool("keyup d");
}

#[test]
fn it_has_at_most_60_lines_of_code() {
    let lines = include_str!("../../examples/minimal.rs")
        .lines()
        .map(str::trim);
    let code = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
    assert!(code.count() <= 60);
}

#[test]
#[ignore = "needs Xvfb, and `cargo build --example minimal`"]
fn keys_move_the_square_a_timer_colours_it_and_p_pauses_both() {
    let program = Path::new(env!("CARGO_BIN_EXE_demo")).with_file_name("examples/minimal");
    let desktop = Desktop::new();
    let window = desktop.start(Command::new(program).env_remove("WAYLAND_DISPLAY"));
    move_and_pause(&desktop, &window);
    window.xdotool("key alt+F4");
    assert!(window.game.output().status.success());
}

/// The game's Windows build. Unless its window is `managed`, Wine draws the caption and does the dragging.
fn start_under_wine(desktop: &Desktop, managed: bool) -> Window<'_> {
    let program = std::env::var("MINIMAL_EXE").expect("`.ci/run windows` sets it");
    let (key, value) = (
        r"HKCU\Software\Wine\X11 Driver",
        if managed { "Y" } else { "N" },
    );
    let mut set = Command::new("wine");
    set.args(["reg", "add", key, "/v", "Managed", "/d", value, "/f"]);
    assert!(set.status().unwrap().success());
    // Wine stays on its first display until its last program has ended.
    assert!(
        Command::new("wineserver")
            .arg("--wait")
            .status()
            .unwrap()
            .success()
    );
    desktop.start(Command::new("wine").arg(program))
}

#[test]
#[ignore = "needs Wine: `.ci/run windows`"]
fn under_wine_it_moves_and_pauses_and_hears_keys_after_it_is_restored() {
    let desktop = Desktop::new();
    let window = start_under_wine(&desktop, true);
    move_and_pause(&desktop, &window);
    window.xdotool("windowminimize --sync WINDOW windowactivate --sync WINDOW");
    moves(&desktop, &window, "s", [0, 1]);
    window.xdotool("key alt+F4");
    assert!(window.game.output().status.success());
}

#[test]
#[ignore = "needs Wine: `.ci/run windows`"]
fn under_wine_it_plays_on_while_it_is_dragged_by_its_caption() {
    let desktop = Desktop::bare();
    let window = start_under_wine(&desktop, false);
    next_blink(&desktop, &window);
    let place = || window.xdotool("getwindowgeometry WINDOW");
    let before = place();
    window.xdotool("mousemove --window WINDOW 300 12 mousedown 1");
    wait_for("the window to follow", || {
        window.xdotool("mousemove_relative 1 0");
        place() != before
    });
    for _ in 0..3 {
        next_blink(&desktop, &window);
    }
    window.xdotool("mouseup 1");
    moves(&desktop, &window, "d", [1, 0]);
}
