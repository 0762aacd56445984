//! Objects, physics and input on top of a stepper.

mod access;
mod context;
mod frames;
mod handle;
mod inputs;
mod object;
mod registry;
mod requests;
pub(crate) mod seams;
mod settings;

use alloc::vec::Vec;
use core::{fmt, time::Duration};

pub use handle::Handle;
use inputs::Inputs;
use object::{AnyObject, Round, Shared, Slot, Sweep, call_each};
pub use object::{Context, FnObject, LoopObject};
use registry::Registry;
use requests::Requests;

use crate::time::frame_clock::FrameClock;
use crate::{Correction, Follower, LoopEvent, Physics, Step, StepInput, StepStart, Stepper};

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
    /// When the latest frame began: the clock's reading, or the sum of the frame times.
    now: Duration,
    /// Time stood still at some point since the latest frame that read a clock.
    stood_still: bool,
    follower: Option<Follower>,
    correction: Option<Correction>,
}

impl<G> GameLoop<G> {
    /// A loop at 60 Hz with no objects, physics or input.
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
            now: Duration::ZERO,
            stood_still: false,
            follower: None,
            correction: None,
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
        self.run_round(true, |slots, round, physics, inputs| {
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

    /// Runs `calls` on the objects registered so far, then makes the changes that they asked for.
    fn run_round(
        &mut self,
        is_step: bool,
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
        let mut sweep = Sweep {
            slots: &mut self.slots,
            round: Round { state, shared },
        };
        calls(sweep.slots, &mut sweep.round, &self.physics, &self.inputs);
        drop(sweep);

        if requests == Requests::default() {
            return self.tell_inputs();
        }
        self.change(|game| requests.apply(&mut game.stepper, is_step));
        if requests.stop {
            self.stop();
        }
    }

    /// Makes a change that may stop or start time. The inputs hear how things stand both before and
    /// after, as [`StepInput::set_paused`] promises.
    fn change<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.tell_inputs();
        self.stood_still |= self.stands_still();
        let result = change(self);
        self.tell_inputs();
        result
    }

    fn tell_inputs(&mut self) {
        let paused = self.stands_still();
        self.inputs.set_paused(&mut self.state, paused);
    }

    fn stands_still(&self) -> bool {
        self.stopped || self.stepper.stands_still()
    }

    /// Pauses the loop and tells the input. Alpha holds still, and the time that passes is not caught up.
    pub fn pause(&mut self) {
        self.change(|game| game.stepper.pause());
    }

    /// Resumes the loop and tells the input.
    pub fn resume(&mut self) {
        self.change(|game| game.stepper.resume());
    }

    /// Ends the run: [`run`](Self::run) and the winit runner return, and the picture is the last step's.
    /// No step runs until [`start`](Self::start), and the input is paused.
    ///
    /// For a game-over screen, [`freeze`](Self::freeze) for ever, and then [`restart`](Self::restart).
    pub fn stop(&mut self) {
        self.change(|game| game.stopped = true);
        self.stepper.drop_due_steps();
        self.stepper.show_latest_step();
    }

    /// Undoes a stop, and makes the next reading of a clock a first one. A new loop needs no start.
    pub fn start(&mut self) {
        self.change(|game| game.stopped = false);
        self.frame_clock.restart();
    }

    /// Whether the loop has been stopped.
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Begins a new game with the same objects, which runs at once: a pause, a stop, slow motion and
    /// a freeze all end. The stepper is [reset](Stepper::reset), and the input forgets the old game.
    /// The state and the objects' fields are yours to set.
    pub fn restart(&mut self) {
        self.forget_game();
        self.resume();
    }

    /// Removes every object, and otherwise does what [`restart`](Self::restart) does, except that a
    /// pause stays. Old handles find nothing.
    pub fn reset(&mut self) {
        self.unregister_all();
        self.forget_game();
    }

    fn forget_game(&mut self) {
        self.change(|game| {
            game.inputs.notify(&mut game.state, LoopEvent::NewGame);
            game.stepper.reset();
        });
        self.follower.iter_mut().for_each(Follower::forget);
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
