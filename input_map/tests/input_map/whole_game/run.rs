//! Plays a script on a `GameLoop` whose state has the maps and their models.

use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use acron_fixed_loop::{GameLoop, ManualClock};

use super::controls::{AXES, names, new_map};
use super::player::{Model, change_map};
use super::script::{Change, Ending, Op, PADS, StepPlan, buttons};
use crate::support::Map;

const MAX_PLAYERS: usize = 3;

#[derive(Clone, Default)]
struct Players {
    maps: Vec<Map>,
    models: Vec<Model>,
}

impl Players {
    /// Every map gets every change, as in local multiplayer.
    fn change(&mut self, changes: &[Change]) {
        for (map, model) in self.each() {
            for change in changes {
                change_map(map, change);
                model.change(change);
            }
        }
    }

    fn each(&mut self) -> impl Iterator<Item = (&mut Map, &mut Model)> {
        self.maps.iter_mut().zip(&mut self.models)
    }
}

#[derive(Default)]
struct Game {
    players: Players,
    next_step: StepPlan,
}

/// The payload of a panic that the script asked for.
struct Scripted;

struct Run {
    game: GameLoop<Game>,
    clock: ManualClock,
    cloned: Option<Players>,
}

/// Plays the script, and panics where a map and its model differ.
pub fn play(script: &[Op]) {
    let mut run = Run {
        game: GameLoop::default().with_input(|game: &mut Game| &mut game.players.maps),
        clock: ManualClock::new(),
        cloned: None,
    };
    run.register();
    run.apply(&Op::AddMap);
    script.iter().for_each(|op| run.apply(op));
    run.check_that_nothing_sticks();
}

impl Run {
    fn players(&mut self) -> &mut Players {
        &mut self.game.state_mut().players
    }

    fn register(&mut self) {
        self.game.register_fn(|game, ctx, _| {
            let (plan, players) = (take(&mut game.next_step), &mut game.players);
            players.change(&plan.before_reading);
            players
                .each()
                .for_each(|(map, model)| model.check_step(map));
            players.change(&plan.after_reading);
            match plan.ending {
                Ending::Plain => {}
                Ending::Pause => ctx.pause(),
                Ending::Resume => ctx.resume(),
                Ending::Stop => ctx.stop(),
                Ending::Panic => resume_unwind(Box::new(Scripted)),
            }
        });
    }

    fn apply(&mut self, op: &Op) {
        match op {
            Op::Change(change) => self.players().change(std::slice::from_ref(change)),
            Op::Frame(milliseconds, plan) => {
                self.clock.advance(Duration::from_millis(*milliseconds));
                let players = self.players().each();
                players.for_each(|(map, model)| model.check_frame(map));
                self.run_steps(plan, |game, clock| game.run_frame(clock));
            }
            Op::SingleStep(plan) => self.run_steps(plan, |game, _| game.step(1)),
            Op::Pause(true) => self.game.pause(),
            Op::Pause(false) => self.game.resume(),
            Op::Suspend(changes) => self.suspend(changes),
            Op::Stop => self.game.stop(),
            Op::Start => self.game.start(),
            Op::Reset => {
                self.game.reset();
                self.register();
                self.players().models.iter_mut().for_each(Model::new_game);
            }
            Op::AddMap if self.players().maps.len() == MAX_PLAYERS => {}
            Op::AddMap => {
                self.players().maps.push(new_map());
                self.players().models.push(Model::new());
            }
            Op::CloneMaps => self.clone_maps(),
            Op::RestoreMaps => {
                if let Some(cloned) = self.cloned.clone() {
                    *self.players() = cloned;
                }
            }
        }
        // The models know of a pause at once. The maps have to learn it from the loop.
        let paused = self.game.is_paused() || self.game.is_stopped();
        for model in &mut self.players().models {
            model.readers.set_paused(paused);
        }
    }

    fn run_steps(&mut self, plan: &StepPlan, run: fn(&mut GameLoop<Game>, &ManualClock) -> u32) {
        self.game.state_mut().next_step = plan.clone();
        match catch_unwind(AssertUnwindSafe(|| run(&mut self.game, &self.clock))) {
            Err(failure) if !failure.is::<Scripted>() => resume_unwind(failure),
            _ => self.game.state_mut().next_step = StepPlan::default(),
        }
    }

    fn suspend(&mut self, changes: &[Change]) {
        // Two frames of no time, to run the steps that a panic left due.
        self.apply(&Op::Pause(false));
        (0..2).for_each(|_| self.apply(&Op::Frame(0, StepPlan::default())));
        let steps = self.game.step_count();
        self.apply(&Op::Pause(true));
        self.clock.advance(60.0);
        self.players().change(changes);
        self.apply(&Op::Pause(false));
        self.apply(&Op::Frame(0, StepPlan::default()));
        assert_eq!(self.game.step_count(), steps, "the pause was caught up");
    }

    /// Clones after a frame, and only maps that owe the steps nothing: whether a press that is
    /// restored into a pause should count is left open.
    fn clone_maps(&mut self) {
        self.apply(&Op::Frame(0, StepPlan::default()));
        let players = self.players();
        if players
            .models
            .iter()
            .all(|m| m.readers.owes_steps_nothing())
        {
            self.cloned = Some(players.clone());
        }
    }

    /// Lets go of everything. This check does not depend on the model.
    fn check_that_nothing_sticks(&mut self) {
        let ups = buttons().into_iter().map(|(d, i)| Change::Set(d, i, false));
        let centred = (0..PADS).map(|pad| Change::Stick(pad, 0.0));
        self.players()
            .change(&ups.chain(centred).collect::<Vec<_>>());
        self.apply(&Op::Start);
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
            assert_eq!(
                names().find(|&a| state.is_held(a) || state.just_pressed(a)),
                None
            );
            assert_eq!(AXES.map(|(axis, _)| state.axis(axis)), [0.0; 2]);
        }
    }
}
