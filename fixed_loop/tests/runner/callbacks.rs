//! The order of the callbacks, what a frame is told, and where errors go.

use std::thread;
use std::time::Duration;

use acron_fixed_loop::winit_030::{App, Frame, Host, Runner};
use acron_fixed_loop::{FrameScheduler, GameLoop, Rate};
use winit_030::event::Event;
use winit_030::window::Window;

use crate::Result;

/// The least time that each callback of a frame takes.
const WORK: Duration = Duration::from_millis(4);
const FRAMES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Event,
    Update,
    Acquire,
    Draw,
    Present,
    Save,
    Exit,
}

/// Records its calls, and stops the game after `FRAMES` calls of `acquire`.
#[derive(Default)]
struct Probe {
    fails_in: Option<Call>,
    has_no_surface: bool,
    /// Given to the scheduler in each update, since a virtual display tells none.
    refresh_rate: Option<Rate>,
    /// Given to the scheduler in the first draw.
    later_cap: Option<Rate>,
    calls: Vec<Call>,
    frames: Vec<Frame>,
    frame_time_sum: Duration,
    steps_before_frame: u32,
    outcome_at_exit: Option<String>,
}

impl Probe {
    fn run(&mut self, scheduler: FrameScheduler) -> Result {
        let mut game = GameLoop::new(0);
        game.register_fn(|steps, _, _| *steps += 1);
        let runner = Runner::new(Window::default_attributes(), game);
        runner.with_scheduler(scheduler).run(async |_, _| Ok(self))
    }

    fn record(&mut self, call: Call) -> Result {
        self.calls.push(call);
        if self.fails_in == Some(call) {
            return Err(format!("{call:?} failed").into());
        }
        thread::sleep(WORK);
        Ok(())
    }

    fn count(&self, call: Call) -> usize {
        self.calls.iter().filter(|&&it| it == call).count()
    }
}

impl App for &mut Probe {
    type State = u32;
    type Error = Box<dyn std::error::Error>;

    fn event(&mut self, _: &mut GameLoop<u32>, host: &mut Host, _: &Event<()>) -> Result {
        assert_eq!(host.event_time(), None, "the desktop stamps no events");
        self.record(Call::Event)
    }

    fn update(&mut self, game: &mut GameLoop<u32>, host: &mut Host, time: Duration) -> Result {
        self.record(Call::Update)?;
        if let Some(rate) = self.refresh_rate {
            host.scheduler_mut().set_refresh_rate(rate);
        }
        self.frame_time_sum += time;
        assert!(host.now() >= self.frame_time_sum + WORK);
        self.steps_before_frame = *game.state();
        if self.count(Call::Acquire) > FRAMES {
            game.stop();
        }
        Ok(())
    }

    fn acquire(&mut self) -> Result<bool> {
        self.record(Call::Acquire).map(|()| !self.has_no_surface)
    }

    fn draw(&mut self, game: &mut GameLoop<u32>, host: &mut Host, frame: Frame) -> Result {
        assert_eq!(frame.steps(), game.state() - self.steps_before_frame);
        self.frames.push(frame);
        if let Some(cap) = self.later_cap.take() {
            host.scheduler_mut().set_cap(cap);
        }
        self.record(Call::Draw)
    }

    fn present(&mut self) -> Result {
        self.record(Call::Present)
    }

    fn save(&mut self, _: &mut GameLoop<u32>) -> Result {
        self.record(Call::Save)
    }

    fn exit(self, _: GameLoop<u32>, outcome: Result) -> Result {
        self.outcome_at_exit = outcome.as_ref().err().map(ToString::to_string);
        self.record(Call::Exit).and(outcome)
    }
}

/// Checks that each draw comes straight after the calls `before`, and is presented.
fn frames_go(scheduler: FrameScheduler, before: &[Call]) {
    let mut probe = Probe::default();
    probe.run(scheduler).unwrap();
    let frame = [before, &[Call::Draw, Call::Present]].concat();
    let whole = probe.calls.windows(frame.len()).filter(|it| *it == frame);
    assert_eq!(whole.count(), probe.frames.len(), "{:?}", probe.calls);
    assert_eq!(probe.count(Call::Acquire), probe.frames.len());
    assert!(probe.frames.len() >= FRAMES);
    assert_eq!(probe.count(Call::Exit), 1);
    assert!(probe.calls.ends_with(&[Call::Save, Call::Exit]));
}

pub fn a_frame_is_update_acquire_draw_present() {
    frames_go(FrameScheduler::new(), &[Call::Update, Call::Acquire]);
}

pub fn with_low_latency_the_update_follows_the_acquire() {
    frames_go(
        FrameScheduler::new().with_low_latency(true),
        &[Call::Update],
    );
}

pub fn with_no_surface_the_game_goes_on_undrawn() {
    let mut probe = Probe {
        has_no_surface: true,
        ..Probe::default()
    };
    probe.run(FrameScheduler::new()).unwrap();
    assert_eq!(probe.count(Call::Draw) + probe.count(Call::Present), 0);
    assert!(probe.steps_before_frame > 0);
}

pub fn cpu_time_has_update_and_draw_but_not_acquire_or_present() {
    let mut probe = Probe::default();
    probe.run(FrameScheduler::new()).unwrap();
    assert_eq!(probe.frames[0].previous(), None);
    let timings: Vec<_> = probe.frames.iter().flat_map(|it| it.previous()).collect();
    assert!(!timings.is_empty());
    for timing in timings {
        assert!(timing.cpu() >= 2 * WORK, "{timing:?}");
        assert!(timing.cpu() + 2 * WORK <= timing.interval(), "{timing:?}");
    }
}

pub fn a_frame_tells_the_rate_that_the_scheduler_has_now() {
    let [refresh, cap] = [50, 25].map(|hz| Rate::from_hz(hz).unwrap());
    let mut probe = Probe {
        refresh_rate: Some(refresh),
        later_cap: Some(cap),
        ..Probe::default()
    };
    probe.run(FrameScheduler::new()).unwrap();
    let (first, last) = (probe.frames[0], probe.frames[FRAMES - 1]);
    assert!(first.is_vsync_paced() && first.target_rate() == refresh);
    assert!(!last.is_vsync_paced() && last.target_rate() == cap);
}

pub fn an_error_ends_the_run_and_goes_through_exit(call: Call) {
    let mut probe = Probe {
        fails_in: Some(call),
        ..Probe::default()
    };
    let error = probe.run(FrameScheduler::new()).unwrap_err().to_string();
    assert_eq!(error, format!("{call:?} failed"));
    assert_eq!(probe.outcome_at_exit, Some(error));
    assert!(probe.calls.ends_with(&[call, Call::Exit]));
    assert_eq!(probe.count(call), 1);
}

pub fn an_error_of_exit_is_returned() {
    let mut probe = Probe {
        fails_in: Some(Call::Exit),
        ..Probe::default()
    };
    let error = probe.run(FrameScheduler::new()).unwrap_err();
    assert_eq!(error.to_string(), "Exit failed");
    assert_eq!(probe.outcome_at_exit, None);
}

pub fn an_error_of_setup_is_returned() {
    let runner = Runner::new(Window::default_attributes(), GameLoop::new(0));
    let outcome = runner.run::<&mut Probe>(async |_, _| Err("no adapter".into()));
    assert_eq!(outcome.unwrap_err().to_string(), "no adapter");
}

pub fn an_app_with_only_draw_is_drawn_and_its_error_returned() {
    struct Bare;
    impl App for Bare {
        type State = ();
        type Error = Box<dyn std::error::Error>;

        fn draw(&mut self, _: &mut GameLoop<()>, _: &mut Host, _: Frame) -> Result {
            Err("drawn".into())
        }
    }
    let runner = Runner::new(Window::default_attributes(), GameLoop::new(()));
    let outcome = runner.run(async |_, _| Ok(Bare));
    assert_eq!(outcome.unwrap_err().to_string(), "drawn");
}

pub fn debug_shows_the_game_and_the_scheduler() {
    let runner = Runner::new(Window::default_attributes(), GameLoop::new(()));
    let text = format!("{runner:?}");
    assert!(text.contains("game: GameLoop") && text.contains("scheduler: FrameScheduler"));
}

pub fn a_load_in_update_is_not_caught_up_and_a_stall_gives_a_short_dt() {
    const SLOW: Duration = Duration::from_millis(600);
    struct Loader(u32);
    impl App for Loader {
        type State = ();
        type Error = Box<dyn std::error::Error>;

        fn update(&mut self, game: &mut GameLoop<()>, _: &mut Host, dt: Duration) -> Result {
            self.0 += 1;
            match self.0 {
                3 => {
                    thread::sleep(SLOW);
                    game.restart();
                }
                4 => assert_eq!(game.ledger().fed(), Duration::ZERO),
                5 => {
                    assert!(game.ledger().fed() < SLOW, "{}", game.ledger());
                    thread::sleep(SLOW);
                }
                6 => {
                    assert!(dt == Duration::from_millis(250) && game.frame_time() >= SLOW);
                    game.stop();
                }
                _ => {}
            }
            Ok(())
        }

        fn draw(&mut self, _: &mut GameLoop<()>, _: &mut Host, _: Frame) -> Result {
            Ok(())
        }
    }
    let runner = Runner::new(Window::default_attributes(), GameLoop::new(()));
    runner.run(async |_, _| Ok(Loader(0))).unwrap();
}
