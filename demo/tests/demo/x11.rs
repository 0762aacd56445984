//! A private X server with a window manager, and the demo in a window on it.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::MutexGuard;

use crate::live::{Process, sleep, take_turn, wait_for, wait_steps};
use crate::program::{Run, Sandbox};

pub struct Desktop {
    pub sandbox: Sandbox,
    pub display: String,
    manager: Option<Process>,
    _server: Process,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// One with no window manager.
    pub fn bare() -> Self {
        let turn = take_turn();
        let sandbox = Sandbox::new();
        let mut server = Process::start(
            Command::new("Xvfb")
                .args([
                    "-displayfd",
                    "1",
                    "-screen",
                    "0",
                    "1280x800x24",
                    "-nolisten",
                    "tcp",
                    "-noreset",
                ])
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.stdout())
            .read_line(&mut number)
            .unwrap();
        Self {
            sandbox,
            display: format!(":{}", number.trim()),
            manager: None,
            _server: server,
            _turn: turn,
        }
    }

    pub fn new() -> Self {
        let mut desktop = Self::bare();
        let sandbox = &desktop.sandbox;
        let manager = Process::start(
            Command::new("openbox")
                .args([
                    "--startup",
                    &format!("touch {}", sandbox.path("managed").display()),
                ])
                .env("DISPLAY", &desktop.display)
                .env("HOME", sandbox.path(""))
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        wait_for("the window manager", || sandbox.path("managed").exists());
        desktop.manager = Some(manager);
        // xdotool's first key changes the keyboard's mapping, and openbox misses Alt+F4 while it rebinds.
        desktop.try_xdotool("key shift").unwrap();
        desktop
    }

    pub fn command(&self, flags: &str) -> Command {
        let mut command = self.sandbox.command(flags);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn run(&self, flags: &str) -> Run {
        self.sandbox
            .collect(self.command(flags).output().unwrap())
            .succeeded()
    }

    fn try_xdotool(&self, words: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        let output = command
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed");
        output
            .status
            .success()
            .then(|| String::from_utf8(output.stdout).unwrap().trim().to_owned())
    }

    /// Starts the game, which records to `live.replay`, and waits until it runs with the focus.
    pub fn open(&self, flags: &str) -> Window<'_> {
        let _ = std::fs::remove_file(self.sandbox.path("live.replay"));
        let window = self.start(&mut self.command(&format!("--record live.replay {flags}")));
        window.wait_steps(10);
        window
    }

    /// Starts any program, and waits until its window has the focus.
    pub fn start(&self, command: &mut Command) -> Window<'_> {
        self.start_matching(command, "--name acron")
    }

    /// [`start`](Self::start) for a window that these options of `xdotool search` find.
    pub fn start_matching(&self, command: &mut Command, search: &str) -> Window<'_> {
        let game = Process::start(command.env("DISPLAY", &self.display));
        let mut id = None;
        wait_for("the window", || {
            id = self.try_xdotool(&format!("search --onlyvisible {search}"));
            id.is_some()
        });
        let window = Window {
            desktop: self,
            game,
            id: id.unwrap(),
        };
        window.xdotool(match self.manager {
            Some(_) => "windowactivate --sync WINDOW",
            None => "windowfocus --sync WINDOW",
        });
        window
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub game: Process,
    pub id: String,
}

impl Window<'_> {
    /// Runs xdotool, with this window's id for `WINDOW`.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        self.desktop
            .try_xdotool(&words.replace("WINDOW", &self.id))
            .expect(words)
    }

    /// Clicks, slowly enough for a frame to see the pointer arrive.
    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&format!(
            "mousemove --window WINDOW {x} {y} sleep 0.5 click 1 sleep 0.8"
        ));
    }

    /// Moves a slider, which needs a frame to see the button down.
    pub fn slide_to(&self, x: u32, y: u32) {
        self.xdotool(&format!(
            "mousemove --window WINDOW {x} {y} sleep 0.5 mousedown 1 sleep 1.5 mouseup 1"
        ));
    }

    pub fn steps(&self) -> u64 {
        self.desktop.sandbox.recorded_steps("live.replay")
    }

    #[track_caller]
    pub fn wait_steps(&self, count: u64) {
        wait_steps(&self.desktop.sandbox, count);
    }

    pub fn freeze_for(&self, seconds: f64) {
        self.game.signal("STOP");
        sleep(seconds);
        self.game.signal("CONT");
    }

    /// The share of one core that the game uses over two seconds.
    pub fn cpu_share(&self) -> f64 {
        let ticks = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.game.id())).unwrap();
            stat.split(' ')
                .skip(13)
                .take(2)
                .map(|field| field.parse::<f64>().unwrap())
                .sum::<f64>()
        };
        let before = ticks();
        sleep(2.0);
        (ticks() - before) / 200.0
    }

    /// Closes the window as a user would.
    pub fn close(self) -> Run {
        self.xdotool("windowactivate --sync WINDOW key alt+F4");
        self.wait_for_end()
    }

    pub fn end_with(self, signal: &str) -> Run {
        self.game.signal(signal);
        self.wait_for_end()
    }

    pub fn wait_for_end(self) -> Run {
        self.desktop.sandbox.collect(self.game.output()).succeeded()
    }
}
