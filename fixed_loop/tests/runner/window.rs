//! What the runner learns of its window and its display. It needs Windows, or an X server with no
//! window manager, so that the window can move itself anywhere.

use std::time::Duration;

use acron_fixed_loop::winit_030::{App, Frame, Host, Runner};
use acron_fixed_loop::{GameLoop, Rate};
use winit_030::dpi::{PhysicalPosition, PhysicalSize};
use winit_030::event::{Event, WindowEvent};
use winit_030::window::Window;

use crate::Result;

enum Seen {
    Window(WindowEvent),
    Update,
    Draw(Frame),
}

/// Calls its function with all that it sees, and stops the game once that gives `true`.
struct Watcher<F>(F);

impl<F: FnMut(&mut Host, Seen) -> bool> Watcher<F> {
    fn see(&mut self, game: &mut GameLoop<()>, host: &mut Host, seen: Seen) -> Result {
        if self.0(host, seen) {
            game.stop();
        }
        Ok(())
    }
}

impl<F: FnMut(&mut Host, Seen) -> bool> App for Watcher<F> {
    type State = ();
    type Error = Box<dyn std::error::Error>;

    fn event(&mut self, game: &mut GameLoop<()>, host: &mut Host, event: &Event<()>) -> Result {
        match event {
            Event::WindowEvent { event, .. } => self.see(game, host, Seen::Window(event.clone())),
            _ => Ok(()),
        }
    }

    fn update(&mut self, game: &mut GameLoop<()>, host: &mut Host, _: Duration) -> Result {
        self.see(game, host, Seen::Update)
    }

    fn draw(&mut self, game: &mut GameLoop<()>, host: &mut Host, frame: Frame) -> Result {
        self.see(game, host, Seen::Draw(frame))
    }

    fn exit(self, game: GameLoop<()>, outcome: Result) -> Result {
        assert!(game.is_stopped(), "the run ended too soon");
        outcome
    }
}

/// If `is_done` never gives `true`, the case fails by its time limit.
fn run_until(is_done: impl FnMut(&mut Host, Seen) -> bool) {
    let runner = Runner::new(Window::default_attributes(), GameLoop::new(()));
    runner.run(async |_, _| Ok(Watcher(is_done))).unwrap();
}

pub fn a_hidden_window_runs_undrawn_until_it_is_back() {
    // Windows tells only of a minimised window, as one of no size. A bare X server cannot minimise one.
    let hide = |host: &Host, hide| match (cfg!(windows), host.window()) {
        (true, window) => window.set_minimized(hide),
        (false, window) => {
            window.set_outer_position(PhysicalPosition::new(if hide { -10_000 } else { 0 }, 0))
        }
    };
    let (mut hidden, mut hidden_frames) = (false, 0);
    run_until(|host, seen| {
        match seen {
            Seen::Window(WindowEvent::Occluded(now)) => hidden = now,
            Seen::Window(WindowEvent::Resized(size)) if cfg!(windows) => hidden = size.height == 0,
            Seen::Update if hidden => {
                hidden_frames += 1;
                if hidden_frames == 10 {
                    hide(host, false);
                }
            }
            Seen::Draw(_) if hidden => panic!("a hidden window was drawn"),
            Seen::Draw(_) if hidden_frames == 0 => hide(host, true),
            Seen::Draw(_) => return true,
            _ => {}
        }
        false
    });
}

pub fn a_resized_window_is_still_drawn() {
    let size = PhysicalSize::new(321, 123);
    let mut resized = false;
    run_until(|host, seen| {
        match seen {
            Seen::Window(WindowEvent::Resized(now)) => resized = now == size,
            Seen::Draw(_) if resized => return true,
            Seen::Draw(_) => _ = host.window().request_inner_size(size),
            _ => {}
        }
        false
    });
}

pub fn the_display_is_asked_again_for_its_rate() {
    let stale = Rate::from_hz(37).unwrap();
    let mut was_stale = false;
    run_until(|host, seen| {
        match seen {
            Seen::Draw(frame) if frame.target_rate() == stale => was_stale = true,
            Seen::Draw(_) if was_stale => return true,
            Seen::Draw(_) => host.scheduler_mut().set_refresh_rate(stale),
            _ => {}
        }
        false
    });
}

/// It leaves the virtual display at 75 Hz.
#[cfg(target_os = "linux")]
pub fn a_new_mode_under_a_window_that_stays_put_is_noticed() {
    let mut commands = [
        "--newmode fast 150 1280 1280 1280 1600 1024 1024 1024 1250",
        "--addmode screen fast",
        "--output screen --mode fast",
    ]
    .into_iter();
    run_until(|_, seen| {
        let Seen::Draw(frame) = seen else {
            return false;
        };
        if let Some(words) = commands.next() {
            let mut xrandr = std::process::Command::new("xrandr");
            assert!(xrandr.args(words.split(' ')).status().unwrap().success());
        }
        frame.target_rate().hz() == 75.0
    });
}

pub fn a_paused_game_is_drawn_with_no_event() {
    let (mut game, mut quiet_frames) = (GameLoop::new(()), 0);
    game.pause();
    let watcher = Watcher(|_: &mut Host, seen| {
        match seen {
            Seen::Window(_) => quiet_frames = 0,
            Seen::Draw(_) => quiet_frames += 1,
            Seen::Update => {}
        }
        quiet_frames == 20
    });
    let runner = Runner::new(Window::default_attributes(), game);
    runner.run(async |_, _| Ok(watcher)).unwrap();
}
