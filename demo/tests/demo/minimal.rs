//! The `minimal` example, played with real keys and judged by its pixels.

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

/// The first pixel that is not black, once there is one.
fn square(desktop: &Desktop, window: &Window) -> Square {
    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let (id, side) = (window.id.parse().unwrap(), 600);
    let mut found = None;
    wait_for("the square", || {
        let request = server.get_image(ImageFormat::Z_PIXMAP, id, 0, 0, side, side, !0);
        let pixels = request.unwrap().reply().unwrap().data;
        let colours = pixels.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]);
        found = colours.enumerate().find(|(_, colour)| *colour != [0; 3]);
        found.is_some()
    });
    let ((index, colour), side) = (found.unwrap(), usize::from(side));
    Square {
        x: index % side,
        y: index / side,
        colour,
    }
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
    let square = || square(&desktop, &window);
    let first = square();
    assert_eq!((first.x, first.y), (100, 100));
    wait_for("the timer", || square().colour != first.colour);

    for (keys, way) in [
        ("d Right", [1, 0]),
        ("s Down", [0, 1]),
        ("a Left", [-1, 0]),
        ("w Up", [0, -1]),
    ] {
        for key in keys.split(' ') {
            let before = square();
            window.xdotool(&format!("keydown {key} sleep 0.15 keyup {key} sleep 0.5"));
            let after = square();
            let moved = [after.x.cmp(&before.x) as i8, after.y.cmp(&before.y) as i8];
            assert_eq!(moved, way, "{key}");
        }
    }

    window.xdotool("key p sleep 0.5 keydown d");
    let paused = square();
    for _ in 0..4 {
        sleep(0.3);
        assert_eq!(square(), paused);
    }
    window.xdotool("key p");
    wait_for("the game to go on", || square().x > paused.x);
    window.xdotool("keyup d key alt+F4");
    assert!(window.game.output().status.success());
}
