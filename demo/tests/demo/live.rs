//! Watches processes while they run, for the tests in a window.

use std::process::{Child, ChildStdout, Command, Output};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::program::Sandbox;

/// Software rendering takes every core, so these tests take turns.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A process that ends with the test, pass or fail.
pub struct Process(Option<Child>);

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        match command.spawn() {
            Ok(child) => Self(Some(child)),
            Err(error) => panic!("cannot start {:?}: {error}", command.get_program()),
        }
    }

    pub fn stdout(&mut self) -> &mut ChildStdout {
        self.0.as_mut().unwrap().stdout.as_mut().unwrap()
    }

    pub fn id(&self) -> u32 {
        self.0.as_ref().unwrap().id()
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Waits for its end.
    #[track_caller]
    pub fn output(mut self) -> Output {
        wait_for("the process to end", || {
            self.0.as_mut().unwrap().try_wait().unwrap().is_some()
        });
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

pub fn sleep(seconds: f64) {
    std::thread::sleep(Duration::from_secs_f64(seconds));
}

#[track_caller]
pub fn wait_for(what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed().as_secs() < 60, "gave up waiting for {what}");
        sleep(0.02);
    }
}

/// Waits until the game that records to `live.replay` has run `count` more steps.
#[track_caller]
pub fn wait_steps(sandbox: &Sandbox, count: u64) {
    let steps = || sandbox.recorded_steps("live.replay");
    let goal = steps() + count;
    wait_for("steps", || steps() >= goal);
}
