//! Plays a script on a `GameLoop` whose state has the maps and their models.

use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use acron_fixed_loop::{GameLoop, ManualClock, Rate, Stepper};

use super::controls::{AXES, TOGGLES, names};
use super::model::Model;
use super::players::Players;
use super::script::{Change, Ending, ListEdit, Op, PADS, StepPlan, Tempo, buttons};

#[derive(Default)]
struct Game {
    players: Players,
    next_step: StepPlan,
    cloned: Option<Players>,

    paused: bool,
}

impl Game {
    fn edit_list(&mut self, edit: ListEdit, in_step: bool) {
        let mut first_unread = self.players.maps.len();
        match (edit, &self.cloned) {
            (ListEdit::Add, _) => self.players.add(),
            (ListEdit::Clone, _) => self.cloned.insert(self.players.clone()).is_mid_step |= in_step,
            (ListEdit::Restore, None) => {}
            // Its queue would miss the step that has begun, and the model has no queue.
            (ListEdit::Restore, Some(cloned)) if in_step && cloned.has_queue => {}
            (ListEdit::Restore, Some(cloned)) => {
                self.players = cloned.clone();
                let models = self.players.models.iter_mut();
                models.for_each(|model| model.readers.leave_loop());
                first_unread = if cloned.is_mid_step { usize::MAX } else { 0 };
            }
        }
        if in_step {
            self.players.check_step(first_unread);
            self.players.is_mid_step = false;
        }
    }

    fn hear_from_loop(&mut self) {
        for model in &mut self.players.models {
            model.hear_from_loop(self.paused);
        }
    }
}

/// The payload of a panic that the script asked for.
struct Scripted;

struct Run {
    game: GameLoop<Game>,
    clock: ManualClock,
    saved: Stepper,
}

/// Makes the change through a `GameLoop` or a `Context`, whose methods have the same names.
macro_rules! change_tempo {
    ($target:expr, $tempo:expr) => {
        match $tempo {
            Tempo::Rate(hz) => $target.set_rate(Rate::from_hz(hz).unwrap()),
            Tempo::Scale(scale) => $target.set_time_scale(scale).unwrap(),
            Tempo::Slow(speed, seconds) => $target.slow(speed, seconds),
            Tempo::EndSlow => $target.end_slow(),
        }
    };
}

/// Plays the script, and panics where a map and its model differ.
pub fn play(script: &[Op]) {
    let mut run = Run {
        game: GameLoop::default().with_input(|game: &mut Game| &mut game.players.maps),
        clock: ManualClock::new(),
        saved: Stepper::default(),
    };
    run.register();
    run.players().add();
    script.iter().for_each(|op| run.apply(op));
    run.check_that_nothing_sticks();
}

impl Run {
    fn players(&mut self) -> &mut Players {
        &mut self.game.state_mut().players
    }

    fn register(&mut self) {
        self.game.register_fn(|game, ctx, _| {
            let plan = take(&mut game.next_step);
            (game.players.has_queue, game.players.is_mid_step) = (false, false);
            game.players.check_step(0);
            let seen = Vec::from_iter(game.players.maps.iter().map(|map| map.state().clone()));
            game.players.change(&plan.changes);
            assert!(game.players.maps.iter().map(|map| map.state()).eq(&seen));
            plan.list_edit.inspect(|&edit| game.edit_list(edit, true));
            match plan.ending {
                Ending::Plain => {}
                Ending::Pause => ctx.pause(),
                Ending::Resume => ctx.resume(),
                Ending::Stop => ctx.stop(),
                Ending::Tempo(tempo) => change_tempo!(ctx, tempo),
                Ending::Panic => resume_unwind(Box::new(Scripted)),
            }
            game.hear_from_loop();
        });
    }

    fn apply(&mut self, op: &Op) {
        let loop_speaks = match op {
            Op::Change(_) | Op::Stamped(_) | Op::Edit(_) | Op::QuickSave => false,
            // Not until the maps' frames have been taken.
            Op::Frame(..) => false,
            Op::Tempo(tempo) => matches!(tempo, Tempo::Scale(_)),
            Op::SingleStep(_) => !self.game.is_stopped(),
            _ => true,
        };
        if loop_speaks {
            self.game.state_mut().hear_from_loop();
        }
        match op {
            Op::Change(change) => self.players().change_at(change, None),
            Op::Stamped(change) => self.players().change_at(change, Some(Duration::ZERO)),
            Op::Frame(milliseconds, plan) => {
                self.clock.advance(Duration::from_millis(*milliseconds));
                let players = self.players().each();
                players.for_each(|(map, model)| model.check_frame(map, *milliseconds));
                self.game.state_mut().hear_from_loop();
                self.run_steps(plan, |game, clock| game.run_frame(clock));
            }
            Op::SingleStep(_) if self.game.is_stopped() => assert_eq!(self.game.step(1), 0),
            Op::SingleStep(plan) => self.run_steps(plan, |game, _| game.step(1)),
            Op::Pause(true) => self.game.pause(),
            Op::Pause(false) => self.game.resume(),
            Op::Suspend(changes) => self.suspend(changes),
            Op::Stop => self.game.stop(),
            Op::Start => self.game.start(),
            Op::Reset => {
                self.game.reset();
                self.register();
            }
            Op::Restart => self.game.restart(),
            Op::Tempo(tempo) => change_tempo!(self.game, *tempo),
            Op::QuickSave => self.saved = self.game.stepper().clone(),
            Op::QuickLoad => {
                let kept = (self.game.is_paused(), self.saved.step_count());
                self.game.set_stepper(self.saved.clone());
                assert_eq!((self.game.is_paused(), self.game.step_count()), kept);
            }
            Op::Edit(edit) => self.game.state_mut().edit_list(*edit, false),
        }
        if matches!(op, Op::Reset | Op::Restart | Op::QuickLoad) {
            self.players()
                .models
                .iter_mut()
                .for_each(Model::forget_presses);
        }
        let stands = self.game.stepper().time_scale() == 0.0;
        let paused = self.game.is_paused() || self.game.is_stopped() || stands;
        self.game.state_mut().paused = paused;
        for model in &mut self.players().models {
            model.set_paused(paused);
        }
    }

    fn empty_frame(&mut self) {
        self.apply(&Op::Frame(0, StepPlan::default()));
    }

    fn run_steps(&mut self, plan: &StepPlan, run: fn(&mut GameLoop<Game>, &ManualClock) -> u32) {
        self.game.state_mut().next_step = plan.clone();
        match catch_unwind(AssertUnwindSafe(|| run(&mut self.game, &self.clock))) {
            Err(failure) if !failure.is::<Scripted>() => resume_unwind(failure),
            _ => self.game.state_mut().next_step = StepPlan::default(),
        }
    }

    fn suspend(&mut self, changes: &[Change]) {
        // Two frames, to run the steps that a panic left due.
        self.apply(&Op::Pause(false));
        (0..2).for_each(|_| self.empty_frame());
        let steps = self.game.step_count();
        self.apply(&Op::Pause(true));
        self.clock.advance(60.0);
        self.players().change(changes);
        self.apply(&Op::Pause(false));
        self.empty_frame();
        assert_eq!(self.game.step_count(), steps, "the pause was caught up");
    }

    /// Lets go of everything, runs the steps that are owed presses, and expects idle maps.
    fn check_that_nothing_sticks(&mut self) {
        let ups = buttons().into_iter().map(|(d, i)| Change::Set(d, i, false));
        let centred = (0..PADS).map(|pad| Change::Stick(pad, 0.0));
        let plain = TOGGLES.iter().map(|action| Change::Toggle(action, false));
        self.players()
            .change(&ups.chain(centred).chain(plain).collect::<Vec<_>>());
        self.apply(&Op::Start);
        self.apply(&Op::Tempo(Tempo::Scale(1.0)));
        self.apply(&Op::Pause(false));
        while !self
            .players()
            .models
            .iter()
            .all(|m| m.readers.owes_steps_nothing())
        {
            self.game.step(1);
        }
        self.game.step(1);
        for map in &self.players().maps {
            let state = map.state();
            assert_eq!(names().find(|&a| state.is_active(a)), None);
            assert_eq!(AXES.map(|(axis, _)| state.axis(axis)), [0.0; 2]);
        }
    }
}
