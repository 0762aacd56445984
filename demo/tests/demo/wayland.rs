//! The game under a private Wayland compositor, which decides when a window may draw.

use std::fs::File;
use std::process::{Command, Stdio};
use std::sync::MutexGuard;

use crate::live::{Process, take_turn, wait_for, wait_steps};
use crate::program::{Run, Sandbox};

const SOCKET: &str = "wayland-test";

struct Compositor {
    weston: Process,
    sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

impl Compositor {
    fn new() -> Self {
        let (turn, sandbox) = (take_turn(), Sandbox::new());
        let weston = Process::start(
            Command::new("weston")
                .args(["--backend=headless-backend.so", "--no-config"])
                .args(["--idle-time=0", &format!("--socket={SOCKET}")])
                .env("XDG_RUNTIME_DIR", sandbox.path(""))
                .stderr(Stdio::null()),
        );
        wait_for("the compositor", || sandbox.path(SOCKET).exists());
        Self {
            weston,
            sandbox,
            _turn: turn,
        }
    }

    /// Starts the game, which records to `live.replay` and logs what it tells the compositor.
    fn open(&self, flags: &str) -> Process {
        Process::start(
            self.sandbox
                .command(&format!("--size 64x48 --record live.replay {flags}"))
                .envs([("WAYLAND_DISPLAY", SOCKET), ("WAYLAND_DEBUG", "client")])
                .stderr(File::create(self.sandbox.path("protocol.log")).unwrap()),
        )
    }

    fn finish(&self, game: Process) -> Run {
        self.sandbox.collect(game.output()).succeeded()
    }

    /// The pictures handed over so far, with the title bar's few.
    fn pictures(&self) -> usize {
        let log = self.sandbox.read("protocol.log");
        String::from_utf8_lossy(&log).matches(".attach(").count()
    }
}

/// Headless Weston gives about 40 redraws a second, and claims 60.
#[test]
#[ignore = "needs Weston"]
fn frames_keep_to_the_compositors_beat() {
    let compositor = Compositor::new();
    let run = compositor.finish(compositor.open("--steps 300"));
    assert_eq!(run.number("steps"), 300.0);
    let (frames, pictures) = (run.number("frames"), compositor.pictures() as f64);
    // A redraw that a busy machine delays may leave a frame undrawn.
    assert!(
        frames < 1.15 * pictures,
        "{frames} frames ran, and {pictures} were shown"
    );
}

#[test]
#[ignore = "needs Weston"]
fn the_game_goes_on_without_redraws_and_is_drawn_when_they_return() {
    let compositor = Compositor::new();
    let _game = compositor.open("");
    wait_for("the first pictures", || compositor.pictures() > 30);

    // To a window, a stopped compositor is like being minimised.
    compositor.weston.signal("STOP");
    wait_steps(&compositor.sandbox, 61);

    let shown = compositor.pictures();
    compositor.weston.signal("CONT");
    wait_for("new pictures", || compositor.pictures() > shown + 10);
}

#[test]
#[ignore = "needs Weston"]
fn a_compositor_that_dies_is_an_error_and_the_outputs_are_finished() {
    let compositor = Compositor::new();
    let sandbox = &compositor.sandbox;
    let mut command = sandbox.command("--size 64x48 --record live.replay");
    let game = Process::start(command.env("WAYLAND_DISPLAY", SOCKET));
    wait_steps(sandbox, 30);
    compositor.weston.signal("KILL");

    let live = sandbox.collect(game.output());
    assert_eq!(live.code, Some(1), "{}", live.stderr);
    // The Wayland library prints lines of its own.
    let errors = live
        .stderr
        .lines()
        .filter(|line| line.starts_with("error: "));
    assert_eq!(errors.count(), 1, "{}", live.stderr);
    sandbox.assert_replay_agrees(&live);
}
