//! Two players shove crates about. All of it is plain data, so `clone` is the whole save and load.

use std::hash::{Hash, Hasher};

use acron_fixed_loop::{Physics, RapierPhysics};
use acron_input_map::{InputState, Snapshot};
use acron_timers::{EventTimers, Timer, TimerId};
use demo::sim::character::Character;
use demo::sim::{self, Act, Look, arena};
use glam::Vec3;
use rapier3d::prelude::*;

#[derive(Debug, Clone, Copy, Hash)]
enum TimerEvent {
    /// The player's reload is over. Firing only asks whether that timer has stopped.
    Reloaded,
    BallExpires(RigidBodyHandle),
}

#[derive(Debug, Clone)]
struct Player {
    character: Character,
    /// It holds the jump buffer, so it is saved and loaded with the rest.
    input: InputState<Act>,
    reload: TimerId,
}

#[derive(Debug, Clone)]
pub struct Duel {
    physics: RapierPhysics,
    timers: EventTimers<TimerEvent>,
    players: [Player; 2],
    pub steps: u32,
    pub balls_thrown: u32,
}

impl Duel {
    pub fn new() -> Self {
        let (mut world, mut timers) = (PhysicsWorld::new(), EventTimers::new());
        arena::build(&mut world);
        let players = [-2.0, 2.0].map(|x| Player {
            character: Character::spawn(&mut world, Vec3::new(x, 0.0, 2.0)),
            input: sim::controls().new_state(),
            reload: timers.add(Timer::new(0.8).expect("a valid wait"), TimerEvent::Reloaded),
        });
        Self {
            physics: RapierPhysics::new(world),
            timers,
            players,
            steps: 0,
            balls_thrown: 0,
        }
    }

    pub fn step(&mut self, snapshots: impl IntoIterator<Item = Snapshot>, dt: f32) {
        let world = self.physics.world_mut();
        for event in self.timers.tick(dt) {
            if let TimerEvent::BallExpires(ball) = event {
                world.remove_body(ball);
            }
        }
        for (player, snapshot) in self.players.iter_mut().zip(snapshots) {
            player.input.advance(snapshot);
            player.character.jump_if(|| player.input.consume(Act::Jump));
            player.character.walk(world, &player.input, dt);
            if self.timers.is_stopped(player.reload) && player.input.consume(Act::Fire) {
                let forward = Look::read(&player.input).forward();
                let hand = player.character.position(world) + forward;
                let body = RigidBodyBuilder::dynamic()
                    .translation(hand)
                    .linvel(forward * 15.0);
                let (ball, _) = world.insert(body, ColliderBuilder::ball(0.3).mass(4.0));
                self.timers.start(player.reload);
                self.timers
                    .after(2.0, TimerEvent::BallExpires(ball))
                    .expect("a valid wait");
                self.balls_thrown += 1;
            }
        }
        self.physics.do_physics(dt);
        self.steps += 1;
    }

    pub fn checksum(&self) -> u64 {
        let hasher = &mut fnv::FnvHasher::default();
        sim::hash_bodies(self.physics.world(), hasher);
        (self.steps, self.balls_thrown, &self.timers).hash(hasher);
        for player in &self.players {
            (
                player.character.on_floor,
                player.character.vertical_speed.to_bits(),
            )
                .hash(hasher);
        }
        hasher.finish()
    }
}
