//! The rules of a match. Its state is plain data, so it can be saved.

use acron_fixed_loop::{Context, rapier2d_036::RapierPhysics};
use acron_input_map::InputMap;
use acron_timers::Timer;
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Result, controls::Act, screens::Game};

/// Half of a fighter's width and height, in metres. The floor is at 0, and the walls 8 to each side.
pub const HALF_SIZE: Vector = Vector::new(0.4, 0.9);
pub const REACH: f32 = 1.5;
pub const HEALTH: u8 = 5;

#[derive(Serialize, Deserialize)]
pub struct Fight {
    pub physics: RapierPhysics,
    pub fighters: [Fighter; 2],
    /// From the last blow to the result.
    fall: Timer,
}

#[derive(Serialize, Deserialize)]
pub struct Fighter {
    pub body: RigidBodyHandle,
    pub facing: f32,
    pub health: u8,
    pub punch: Timer,
    /// While it runs, a dash or a blow carries the fighter, who cannot walk.
    pub slide: Timer,
}

impl Fight {
    pub fn new() -> Result<Self> {
        let mut physics = RapierPhysics::default();
        let world = physics.world_mut();
        world.gravity = Vector::new(0.0, -30.0);
        for [x, y] in [[0.0, -10.0], [-18.0, 9.0], [18.0, 9.0]] {
            let block = RigidBodyBuilder::fixed().translation(Vector::new(x, y));
            world.insert(block, ColliderBuilder::cuboid(10.0, 10.0));
        }
        let mut fighter = |facing: f32| -> Result<Fighter> {
            let start = Vector::new(-3.0 * facing, HALF_SIZE.y);
            let body = RigidBodyBuilder::dynamic().translation(start);
            let shape = ColliderBuilder::cuboid(HALF_SIZE.x, HALF_SIZE.y).friction(0.0);
            Ok(Fighter {
                body: world.insert(body.lock_rotations(), shape).0,
                facing,
                health: HEALTH,
                punch: Timer::new(0.25)?,
                slide: Timer::new(0.15)?,
            })
        };
        Ok(Self {
            fighters: [fighter(1.0)?, fighter(-1.0)?],
            physics,
            fall: Timer::new(0.25)?,
        })
    }

    pub fn position(&self, seat: usize) -> Vector {
        self.physics.world().bodies[self.fighters[seat].body].translation()
    }

    /// Whether the loser has fallen.
    pub fn is_over(&self) -> bool {
        self.is_decided() && self.fall.is_stopped()
    }

    fn is_decided(&self) -> bool {
        self.fighters.iter().any(|fighter| fighter.health == 0)
    }

    /// Moves a fighter, and tells whether a punch lands.
    fn act(&mut self, seat: usize, input: &mut InputMap<Act>, dt: f32) -> bool {
        let gap = self.position(1 - seat) - self.position(seat);
        let (input, fighter) = (input.state_mut(), &mut self.fighters[seat]);
        let body = &mut self.physics.world_mut().bodies[fighter.body];
        fighter.punch.tick(dt);
        fighter.slide.tick(dt);
        if !fighter.slide.is_stopped() {
            return false;
        }
        let mut velocity = Vector::new(5.0 * input.axis(Act::Walk), body.linvel().y);
        if velocity.x != 0.0 {
            fighter.facing = velocity.x.signum();
        }
        if input.just_double_tapped(Act::Left) || input.just_double_tapped(Act::Right) {
            velocity.x = 14.0 * fighter.facing;
            fighter.slide.start();
        }
        if body.translation().y < HALF_SIZE.y + 0.05 && input.consume(Act::Jump) {
            velocity.y = 13.0;
        }
        body.set_linvel(velocity, true);
        let punches = fighter.punch.is_stopped() && input.consume(Act::Punch);
        if punches {
            fighter.punch.start();
        }
        punches && (0.0..REACH).contains(&(gap.x * fighter.facing)) && gap.y.abs() < HALF_SIZE.y
    }

    fn hit(&mut self, seat: usize) {
        let blow = Vector::new(6.0 * self.fighters[1 - seat].facing, 4.0);
        let fighter = &mut self.fighters[seat];
        fighter.health -= 1;
        fighter.slide.start();
        self.physics.world_mut().bodies[fighter.body].set_linvel(blow, true);
    }
}

pub fn step(Game { fight, players, .. }: &mut Game, ctx: &mut Context<Game>, dt: f32) {
    if fight.is_decided() {
        if fight.fall.tick(dt) > 0 {
            ctx.freeze(f32::INFINITY);
        }
        return;
    }
    // Both act before either is hit, so neither seat has an edge.
    let landed = [0, 1].map(|seat| {
        players.get_mut(seat).is_some_and(|input| {
            let [x, y] = fight.position(seat).to_array().map(f32::to_bits);
            input.check(u64::from(x) << 32 | u64::from(y));
            fight.act(seat, input, dt)
        })
    });
    for seat in (0..2).filter(|&seat| landed[seat]) {
        fight.hit(1 - seat);
        ctx.freeze(0.08);
    }
    if fight.is_decided() {
        fight.fall.start();
        ctx.slow(0.25, 1.0);
    }
}
