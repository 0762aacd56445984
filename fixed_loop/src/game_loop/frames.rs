//! The ways to drive the loop, a frame at a time.

use core::time::Duration;

use super::GameLoop;
use super::object::{AnyObject, call_each};
use crate::{Clock, Correction, Follower, LoopEvent, TimeSpan, time};

/// The longest `dt` that per-frame code is given.
const MAX_FRAME_DT: Duration = Duration::from_millis(250);

impl<G> GameLoop<G> {
    /// Takes one frame's time, runs the steps that it paid for, and tells how many ran.
    /// [`frame`](Self::frame) adds the per-frame calls.
    pub fn advance(&mut self, frame_time: impl TimeSpan) -> u32 {
        self.frame_time = time::duration(self.rate().sample(frame_time));
        self.now = self.now.saturating_add(self.frame_time);
        self.run_due_steps(frame_time, None)
    }

    /// `reading` is the clock's, if the loop reads one.
    fn run_due_steps(&mut self, frame_time: impl TimeSpan, reading: Option<Duration>) -> u32 {
        self.tell_inputs();
        self.inputs.notify(&mut self.state, LoopEvent::Frame);
        self.correction = None;
        if self.stopped || (self.stood_still && reading.is_some()) {
            self.stepper.feed_paused(frame_time);
            return 0;
        }
        self.stepper.feed(frame_time);
        if let Some(follower) = &self.follower {
            self.correction = follower.steer(&mut self.stepper, self.now);
        }
        let mut steps = 0;
        while let Some(step) = self.stepper.next_step() {
            self.run_step(step, reading);
            steps += 1;
        }
        steps
    }

    /// Calls each object's per-frame [`process`](crate::LoopObject::process), with 0.25 s at most.
    pub fn process(&mut self, frame_time: impl TimeSpan) {
        let dt = time::seconds(time::sample(frame_time).min(time::exact(MAX_FRAME_DT)));
        self.run_round(false, |slots, round, _, _| {
            call_each(slots, round, dt, AnyObject::process)
        });
    }

    /// Calls each object's [`update_visuals`](crate::LoopObject::update_visuals) with the current alpha.
    pub fn update_visuals(&mut self) {
        let alpha = self.alpha();
        self.run_round(false, |slots, round, _, _| {
            call_each(slots, round, alpha, AnyObject::update_visuals)
        });
    }

    /// One whole frame: [`advance`](Self::advance), [`process`](Self::process), then
    /// [`update_visuals`](Self::update_visuals). Tells how many steps ran.
    pub fn frame(&mut self, frame_time: impl TimeSpan) -> u32 {
        let steps = self.advance(frame_time);
        self.process(frame_time);
        self.update_visuals();
        steps
    }

    /// One [`frame`](Self::frame) of the time since the previous call, for an event loop. The first
    /// takes no time, so loading is not caught up. If the loop was resumed since the previous call, the
    /// time counts as paused. Use one clock throughout.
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
        self.begin_frame(clock.now(), Duration::MAX);
        self.finish_frame(clock)
    }

    /// Begins a frame at `now`, which counts for no more than `most`. Gives the `dt` for per-frame code.
    pub(crate) fn begin_frame(&mut self, now: Duration, most: Duration) -> Duration {
        (self.now, self.frame_time) = (now, self.frame_clock.read(now).min(most));
        self.frame_time.min(MAX_FRAME_DT)
    }

    /// Runs the frame that was begun. If a game was loaded or started meanwhile, it begins again.
    pub(crate) fn finish_frame(&mut self, clock: &(impl Clock + ?Sized)) -> u32 {
        if self.frame_clock.latest().is_none() {
            self.begin_frame(clock.now(), Duration::ZERO);
        }
        let steps = self.run_due_steps(self.frame_time, Some(self.now));
        self.process(self.frame_time);
        self.update_visuals();
        // A resume inside the frame came at its reading, so all the time after that counts.
        self.stood_still = false;
        steps
    }

    /// [`start`](Self::start)s the loop and runs frames until an object calls [`stop`](crate::Context::stop),
    /// sleeping until each next step is due. Paused or slowed, it still wakes once a step's length, so
    /// that [`process`](crate::LoopObject::process) can resume or stop it.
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
            self.run_frame(clock);
            if self.stopped {
                return;
            }
            let longest = self.rate().time_of(1);
            let rest = self.stepper.time_to_next_step().unwrap_or(longest);
            clock.sleep_until(self.now.saturating_add(rest.min(longest)));
        }
    }

    /// The whole real time of the latest frame. In the runner's `update`, that is the frame at hand.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// Has `follower` steer each frame from now on, so that the loop keeps time with a server. `None`
    /// ends that, and leaves a time scale of 1.
    ///
    /// Stamp its observations by the clock that the loop reads, which under the runner is `Host::now`.
    /// With [`frame`](Self::frame), it is the sum of all frame times.
    ///
    /// ```
    /// use acron_fixed_loop::{Clock, Follower, GameLoop, ManualClock};
    ///
    /// let (mut game, clock) = (GameLoop::new(()), ManualClock::new());
    /// game.follow(Follower::ahead(4.0)?);
    /// game.observe(clock.now(), 5000.0);
    /// game.run_frame(&clock);
    /// assert_eq!(game.step_count(), 5004);
    /// # Ok::<(), acron_fixed_loop::SettingError>(())
    /// ```
    pub fn follow(&mut self, follower: impl Into<Option<Follower>>) {
        if core::mem::replace(&mut self.follower, follower.into()).is_some() {
            self.change(|game| game.stepper.change_time_scale(Default::default()));
        }
    }

    /// Tells the follower, if there is one, of the server's step. See [`Follower::observe`].
    pub fn observe(&mut self, time: impl TimeSpan, step: f64) {
        if let Some(follower) = &mut self.follower {
            follower.observe(time, step);
        }
    }

    /// The follower, to change its margin.
    pub fn follower_mut(&mut self) -> Option<&mut Follower> {
        self.follower.as_mut()
    }

    /// What the follower did in the latest frame. Look here for a [`Correction::Restart`].
    pub fn correction(&self) -> Option<Correction> {
        self.correction
    }
}
