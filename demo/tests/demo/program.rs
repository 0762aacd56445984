//! Runs the demo in a folder of its own, away from the user's display and configuration.

use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use acron_input_map::Tape;
use serde_json::Value;
use tempfile::TempDir;

/// The length of a replay's own header, which its tape follows.
pub const HEADER_BYTES: usize = 20;

pub struct Sandbox(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// `Null` if none was written.
    pub report: Value,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// A PNG's width and height, and its RGB bytes.
    pub fn picture(&self, name: &str) -> ([u32; 2], Vec<u8>) {
        let file = std::io::Cursor::new(self.read(name));
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        ([frame.width, frame.height], pixels)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// The steps in a replay so far.
    pub fn recorded_steps(&self, name: &str) -> u64 {
        let bytes = std::fs::read(self.path(name)).unwrap_or_default();
        let tape = Tape::from_bytes(bytes.get(HEADER_BYTES..).unwrap_or_default());
        tape.map_or(0, |tape| tape.steps())
    }

    /// The demo with these flags, and a report for [`collect`](Self::collect).
    pub fn command(&self, flags: &str) -> Command {
        self.bare_command(&format!("--report report.json {flags}"))
    }

    pub fn bare_command(&self, flags: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_demo"));
        command
            .args(flags.split_whitespace())
            .current_dir(self.0.path());
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.0.path())));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, flags: &str) -> Run {
        self.collect(self.command(flags).output().unwrap())
    }

    /// Checks that `live.replay` is whole, and ends where the run that recorded it did.
    #[track_caller]
    #[cfg(target_os = "linux")]
    pub fn assert_replay_agrees(&self, live: &Run) {
        let replayed = self.run("--headless --replay live.replay").succeeded();
        assert_eq!(
            (replayed.checksum(), replayed.stderr.as_str()),
            (live.checksum(), "")
        );
    }

    pub fn collect(&self, output: Output) -> Run {
        let mut report = Value::Null;
        if self.path("report.json").exists() {
            report = serde_json::from_slice(&self.read("report.json")).unwrap();
            std::fs::remove_file(self.path("report.json")).unwrap();
        }
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run {
            code: output.status.code(),
            stdout,
            stderr,
            report,
        }
    }
}

impl Run {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// Checks for a failure, not a panic, that one line explains.
    #[track_caller]
    pub fn failed_with(self, cause: &str) -> Self {
        assert!(
            matches!(self.code, Some(1 | 2)),
            "{:?}: {}",
            self.code,
            self.stderr
        );
        assert_eq!(self.stderr.lines().count(), 1, "{}", self.stderr);
        assert!(
            self.stderr.contains(cause),
            "{:?} is not in: {}",
            cause,
            self.stderr
        );
        self
    }

    pub fn number(&self, name: &str) -> f64 {
        self.report[name].as_f64().unwrap()
    }

    pub fn checksum(&self) -> &str {
        self.report["checksum"].as_str().unwrap()
    }
}
