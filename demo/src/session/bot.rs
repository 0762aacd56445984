//! The built-in player. It acts once a step, so the frame rate cannot change what it does.

use acron_fixed_loop::{Context, LoopObject};
use acron_timers::EventTimers;
use glam::Vec3;
// `f32::atan2` is the platform's own, and its last bit differs between platforms.
use libm::atan2f;

use crate::sim::look::wrapped;
use crate::sim::{Act, Game, Look, Round};

/// What it shoots at while no enemy is about.
const TALLEST_STACK: Vec3 = Vec3::new(-7.0, 1.2, -7.0);
/// In radians a second. Any faster and it would never lose.
const TURN_SPEED: f32 = 1.6;

/// Beyond this it sidesteps towards the middle, rather than get cornered.
const ROAMING_RADIUS: f32 = 11.0;

#[derive(Debug, Clone, Copy)]
enum ScriptEvent {
    Jump,
    ChangeSide,
    Restart,
}

#[derive(Debug)]
pub struct Bot {
    timers: EventTimers<ScriptEvent>,
    look: Look,
    going_left: bool,
}

impl Default for Bot {
    fn default() -> Self {
        let mut timers = EventTimers::new();
        for (period, event) in [
            (1.7, ScriptEvent::Jump),
            (2.0, ScriptEvent::ChangeSide),
            (4.0, ScriptEvent::Restart),
        ] {
            timers
                .every(period, event)
                .expect("a period of a few seconds");
        }
        Self {
            timers,
            look: Look::default(),
            going_left: false,
        }
    }
}

impl LoopObject<Game> for Bot {
    fn physics_process(&mut self, _: &mut Game, _: &mut Context<Game>, _: f32) {}

    fn after_physics(&mut self, game: &mut Game, _: &mut Context<Game>, dt: f32) {
        self.drive(game, dt);
    }
}

impl Bot {
    /// Sets the controls for the coming step, from the round as the last one left it.
    pub fn drive(&mut self, game: &mut Game, dt: f32) {
        let Game {
            controls, round, ..
        } = game;
        for event in self.timers.tick(dt) {
            match event {
                ScriptEvent::Jump => controls.tap(Act::Jump),
                ScriptEvent::ChangeSide => self.going_left = !self.going_left,
                ScriptEvent::Restart if !round.player.is_alive() => controls.tap(Act::Restart),
                ScriptEvent::Restart => {}
            }
        }

        let position = round.player_position();
        let sight = target(round) - self.look.pivot(position);
        let left = wrapped(atan2f(-sight.x, -sight.z) - self.look.yaw);
        let up = atan2f(sight.y, sight.with_y(0.0).length()) - self.look.pitch;
        let max_turn = TURN_SPEED * dt;
        self.look = self.look.turned(
            left.clamp(-max_turn, max_turn),
            up.clamp(-max_turn, max_turn),
        );
        self.look.write(controls);

        if position.length() > ROAMING_RADIUS {
            self.going_left = position.dot(self.look.heading() * Vec3::X) > 0.0;
        }
        controls.set_held(Act::Fire, left.abs() < 0.1);
        controls.set_held(Act::MoveLeft, self.going_left);
        controls.set_held(Act::MoveRight, !self.going_left);
        controls.set_held(Act::MoveForward, sight.length() > 15.0);
        controls.set_held(Act::MoveBack, sight.length() < 5.0);
    }
}

fn target(round: &Round) -> Vec3 {
    let (world, player) = (round.physics.world(), round.player_position());
    let enemies = round
        .enemies
        .iter()
        .map(|enemy| world.bodies[enemy.body].translation());
    enemies
        .min_by(|a, b| a.distance(player).total_cmp(&b.distance(player)))
        .unwrap_or(TALLEST_STACK)
}
