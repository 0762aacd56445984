//! Objects, physics and input on top of a stepper.

mod access;
mod context;
mod frame_clock;
mod handle;
mod inputs;
mod object;
pub(crate) mod physics;
mod registry;
mod requests;
mod settings;
pub(crate) mod step_input;

use alloc::vec::Vec;
use core::{fmt, time::Duration};

use frame_clock::{FrameClock, Reading};
pub use handle::Handle;
use inputs::Inputs;
use object::{AnyObject, Round, Shared, Slot, call_each};
pub use object::{Context, FnObject, LoopObject};
use registry::Registry;
use requests::Requests;

use crate::{Clock, LoopEvent, Physics, Step, StepInput, StepStart, Stepper, TimeSpan, time};

type FindPhysics<G> = fn(&mut G) -> &mut dyn Physics;

/// A [`Stepper`] that owns the game's state `G` and calls its objects, physics and input.
///
/// One step is, in this order:
/// 1. [`begin_step`](StepInput::begin_step) on the input
/// 2. [`physics_process`](LoopObject::physics_process) on each object
/// 3. [`do_physics`](Physics::do_physics)
/// 4. [`after_physics`](LoopObject::after_physics) on each object
/// 5. [`update_visuals`](LoopObject::update_visuals) on each object
/// 6. [`end_step`](StepInput::end_step) on the input
///
/// ```
/// use acron_fixed_loop::{Context, GameLoop, LoopObject};
///
/// struct Game { wind: f32 }
/// struct Leaf { x: f32 }
///
/// impl LoopObject<Game> for Leaf {
///     fn physics_process(&mut self, game: &mut Game, _: &mut Context<Game>, dt: f32) {
///         self.x += game.wind * dt;
///     }
/// }
///
/// let mut game = GameLoop::new(Game { wind: 60.0 });
/// let leaf = game.register(Leaf { x: 0.0 });
/// assert_eq!(game.frame(0.05), 3);
/// assert_eq!(game[leaf].x, 3.0);
/// ```
///
/// A panic in an object propagates and leaves the loop usable. That step counts as run, the input's
/// step is ended, and the changes to the loop that it had asked for are dropped.
pub struct GameLoop<G> {
    state: G,
    stepper: Stepper,
    slots: Vec<Slot<G>>,
    registry: Registry<dyn AnyObject<G>>,
    physics: Vec<FindPhysics<G>>,
    inputs: Inputs<G>,
    stopped: bool,
    frame_clock: FrameClock,
    frame_time: Duration,
}

impl<G> GameLoop<G> {
    /// A loop at 60 Hz with a cap of 5 steps a frame, and no objects, physics or input.
    pub fn new(state: G) -> Self {
        Self {
            state,
            stepper: Stepper::default(),
            slots: Vec::new(),
            registry: Registry::new(),
            physics: Vec::new(),
            inputs: Inputs(Vec::new()),
            stopped: false,
            frame_clock: FrameClock::default(),
            frame_time: Duration::ZERO,
        }
    }

    /// Says where in the state the physics is: `.with_physics(|game| &mut game.physics)`.
    /// Each call adds one more to step.
    #[must_use]
    pub fn with_physics(mut self, physics: fn(&mut G) -> &mut dyn Physics) -> Self {
        self.physics.push(physics);
        self
    }

    /// Says where in the state the input is: `.with_input(|game| &mut game.input)`.
    /// Each call adds one more. Without it, nothing ends the input's steps, and a press lasts for ever.
    #[must_use]
    pub fn with_input(mut self, input: fn(&mut G) -> &mut dyn StepInput) -> Self {
        self.inputs.0.push(input);
        self
    }

    /// The game's state.
    pub fn state(&self) -> &G {
        &self.state
    }

    /// The game's state, for changes between frames.
    pub fn state_mut(&mut self) -> &mut G {
        &mut self.state
    }

    /// Drops the objects and gives the state back.
    pub fn into_state(self) -> G {
        self.state
    }

    /// Takes one frame's time, runs the steps that it paid for, and tells how many ran.
    /// [`frame`](Self::frame) adds the per-frame calls.
    pub fn advance(&mut self, frame_time: impl TimeSpan) -> u32 {
        self.run_due_steps(frame_time, None)
    }

    fn run_due_steps(&mut self, frame_time: impl TimeSpan, reading: Option<Reading>) -> u32 {
        self.frame_time = time::duration(self.rate().sample(frame_time));
        self.tell_inputs();
        self.inputs.notify(&mut self.state, LoopEvent::Frame);
        if self.stopped || reading.is_some_and(|reading| reading.was_pause) {
            self.stepper.feed_paused(frame_time);
            return 0;
        }
        self.stepper.feed(frame_time);
        let mut steps = 0;
        while let Some(step) = self.stepper.next_step() {
            self.run_step(step, reading.map(|reading| reading.now));
            steps += 1;
        }
        steps
    }

    /// Runs `n` steps whatever the time, also while paused, and leaves the pending time alone.
    /// Tells how many ran, which is fewer only if the loop is stopped.
    pub fn step(&mut self, n: u32) -> u32 {
        for done in 0..n {
            if self.stopped {
                return done;
            }
            let step = self.stepper.step();
            self.run_step(step, None);
        }
        n
    }

    fn run_step(&mut self, step: Step, now: Option<Duration>) {
        let (dt, alpha, start) = (step.dt(), self.alpha(), StepStart::from(step));
        let start = now.map_or(start, |now| {
            start.with_times(self.stepper.step_end(now), now)
        });
        self.run_round(|slots, round, physics, inputs| {
            inputs.during_step(round.state, start, |state| {
                let shared = round.shared.reborrow();
                let round = &mut Round { state, shared };
                call_each(slots, round, dt, AnyObject::physics_process);
                for physics in physics {
                    physics(round.state).do_physics(dt);
                }
                call_each(slots, round, dt, AnyObject::after_physics);
                call_each(slots, round, alpha, AnyObject::update_visuals);
            });
        });
    }

    /// Calls each object's per-frame [`process`](LoopObject::process).
    pub fn process(&mut self, frame_time: impl TimeSpan) {
        let dt = time::seconds(time::sample(frame_time));
        self.run_round(|slots, round, _, _| call_each(slots, round, dt, AnyObject::process));
    }

    /// Calls each object's [`update_visuals`](LoopObject::update_visuals) with the current alpha.
    pub fn update_visuals(&mut self) {
        let alpha = self.alpha();
        self.run_round(|slots, round, _, _| {
            call_each(slots, round, alpha, AnyObject::update_visuals)
        });
    }

    /// Runs `calls` on the objects registered so far, then makes the changes that they asked for.
    fn run_round(
        &mut self,
        calls: impl FnOnce(&mut [Slot<G>], &mut Round<'_, G>, &[FindPhysics<G>], &Inputs<G>),
    ) {
        self.registry.compact(&mut self.slots);
        self.tell_inputs();
        let mut requests = Requests::default();
        let shared = Shared {
            registry: &mut self.registry,
            stepper: &self.stepper,
            requests: &mut requests,
        };
        let state = &mut self.state;
        let round = &mut Round { state, shared };
        calls(&mut self.slots, round, &self.physics, &self.inputs);
        self.tell_inputs();

        self.stepper.freeze_for(requests.freeze);
        if requests.stop {
            self.stop();
        }
        if let Some(paused) = requests.paused {
            self.set_paused(paused);
        }
        if let Some(rate) = requests.rate {
            self.set_rate(rate);
        }
        if let Some(scale) = requests.time_scale {
            self.stepper.apply_time_scale(scale);
            self.tell_inputs();
        }
    }

    /// One whole frame: [`advance`](Self::advance), [`process`](Self::process), then
    /// [`update_visuals`](Self::update_visuals). Tells how many steps ran.
    pub fn frame(&mut self, frame_time: impl TimeSpan) -> u32 {
        self.whole_frame(frame_time, None)
    }

    fn whole_frame(&mut self, frame_time: impl TimeSpan, reading: Option<Reading>) -> u32 {
        let steps = self.run_due_steps(frame_time, reading);
        self.process(frame_time);
        self.update_visuals();
        steps
    }

    /// One [`frame`](Self::frame) of the time since the previous call, for an event loop. The first
    /// takes no time, so loading is not caught up. Nor is a pause during which the calls stopped. Use one
    /// clock throughout.
    ///
    /// ```
    /// use acron_fixed_loop::{GameLoop, ManualClock};
    ///
    /// let (mut game, clock) = (GameLoop::new(()), ManualClock::new());
    /// clock.advance(5.0);
    /// assert_eq!(game.run_frame(&clock), 0);
    /// clock.advance(0.05);
    /// assert_eq!(game.run_frame(&clock), 3);
    /// ```
    pub fn run_frame(&mut self, clock: &(impl Clock + ?Sized)) -> u32 {
        self.frame_at(clock.now())
    }

    fn frame_at(&mut self, now: Duration) -> u32 {
        let reading = self.frame_clock.read(now, self.is_paused());
        let steps = self.whole_frame(reading.frame_time, Some(reading));
        self.frame_clock.end_frame();
        steps
    }

    /// [`start`](Self::start)s the loop and runs frames until an object calls [`Context::stop`],
    /// sleeping until each next step is due. Paused or slowed, it still wakes once a step's length, so
    /// that [`process`](LoopObject::process) can resume or stop it.
    ///
    /// ```
    /// use acron_fixed_loop::{Clock, GameLoop, ManualClock};
    ///
    /// let (mut server, clock) = (GameLoop::new(()), ManualClock::new()); // or SystemClock
    /// server.register_fn(|_, ctx, _| if ctx.step_count() == 600 { ctx.stop() });
    /// server.run(&clock);
    /// assert_eq!(clock.now().as_secs_f64(), 10.0);
    /// ```
    pub fn run(&mut self, clock: &(impl Clock + ?Sized)) {
        self.start();
        loop {
            let now = clock.now();
            self.frame_at(now);
            if self.stopped {
                return;
            }
            let longest = self.rate().time_of(1);
            let rest = self
                .stepper
                .time_to_next_step()
                .map_or(longest, |rest| rest.min(longest));
            clock.sleep_until(now.saturating_add(rest));
        }
    }

    /// The real time of the latest frame.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// Pauses the loop and tells the input. Alpha holds still, and the time that passes is not caught up.
    pub fn pause(&mut self) {
        self.set_paused(true);
    }

    /// Resumes the loop and tells the input.
    pub fn resume(&mut self) {
        self.set_paused(false);
    }

    fn set_paused(&mut self, paused: bool) {
        self.tell_inputs();
        if paused == self.is_paused() {
            return;
        }
        if paused {
            self.stepper.pause();
        } else {
            self.stepper.resume();
            self.frame_clock.note_resume();
        }
        self.tell_inputs();
    }

    /// To an input a stop is a pause, so that presses on a game-over screen miss the next game. Call
    /// it both before and after a change, as [`StepInput::set_paused`] promises.
    fn tell_inputs(&mut self) {
        let paused = self.is_paused() || self.stopped || self.time_scale() == 0.0;
        self.inputs.set_paused(&mut self.state, paused);
    }

    /// Ends the game: [`run`](Self::run) returns, and no step runs until [`start`](Self::start), not
    /// even through [`step`](Self::step). The per-frame calls go on, so the last state can be drawn.
    /// The input is paused meanwhile.
    pub fn stop(&mut self) {
        self.tell_inputs();
        self.stopped = true;
        self.stepper.drop_due_steps();
        self.tell_inputs();
    }

    /// Undoes a stop, and makes the next reading of a clock a first one. A new loop needs no start.
    pub fn start(&mut self) {
        self.tell_inputs();
        self.stopped = false;
        self.frame_clock.restart();
        self.tell_inputs();
    }

    /// Whether the loop has been stopped.
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// For a new game: removes every object, goes back to step 0 and an empty ledger, has the input
    /// forget the old game, and [`start`](Self::start)s. The state, the settings and a pause stay.
    /// Old handles find nothing.
    pub fn reset(&mut self) {
        self.unregister_all();
        self.stepper.reset();
        self.inputs.notify(&mut self.state, LoopEvent::NewGame);
        self.start();
    }
}

impl<G: Default> Default for GameLoop<G> {
    fn default() -> Self {
        Self::new(G::default())
    }
}

/// Leaves out the state, which need not be `Debug`.
impl<G> fmt::Debug for GameLoop<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameLoop")
            .field("stepper", &self.stepper)
            .field("objects", &self.object_count())
            .field("stopped", &self.stopped)
            .finish_non_exhaustive()
    }
}
