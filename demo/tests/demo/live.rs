//! Watches processes while they run, for the tests in a window.

use std::process::{Child, Command, Output};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::program::Sandbox;

/// Software rendering takes every core, so these tests take turns.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A process that ends with the test, pass or fail.
pub struct Process(pub Option<Child>);

impl Process {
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

/// The steps in `live.replay` so far, give or take a constant few.
pub fn recorded_steps(sandbox: &Sandbox) -> u64 {
    const STEP_BYTES: u64 = 97;
    let file = sandbox.path("live.replay").metadata();
    file.map_or(0, |file| file.len() / STEP_BYTES)
}
