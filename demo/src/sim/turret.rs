//! A friendly turret. Its reload timer calls its own method, with no `Rc` or `RefCell`.

use acron_fixed_loop::Interpolated;
use acron_timers::{SignalTimers, TimerId};
use glam::camera::rh::view::look_to_quat;
use glam::{Quat, Vec3};
use rapier3d::prelude::*;

use super::enemy::Enemy;
use super::layer;
use super::projectiles::{ProjectileKind, Projectiles, SHOT_SPEED};
use super::util::one_shot;

pub const HEAD_HEIGHT: f32 = 1.5;
const RANGE: f32 = 8.0;
/// In radians a second.
const TURN_SPEED: f32 = 4.0;

#[derive(Debug)]
pub struct Turret {
    pub head: Vec3,
    pub aim: Interpolated<Quat>,
    pub loaded: bool,
    timers: SignalTimers<Turret>,
    reload: TimerId,
}

impl Turret {
    pub fn build(world: &mut PhysicsWorld, site: Vec3) -> Self {
        let post = ColliderBuilder::cylinder(0.6, 0.45)
            .translation(site + Vec3::Y * 0.6)
            .collision_groups(layer::groups(layer::SCENERY, !layer::SHOT));
        world.insert_collider(post, None);

        let mut timers = SignalTimers::new();
        let reload = timers.add(one_shot(2.4), Self::on_reloaded);
        Self {
            head: site + Vec3::Y * HEAD_HEIGHT,
            aim: Interpolated::default(),
            loaded: true,
            timers,
            reload,
        }
    }

    fn on_reloaded(&mut self) {
        self.loaded = true;
    }

    /// From 0 just after a shot to 1 when it is loaded.
    pub fn charge(&self) -> f32 {
        self.timers.fraction_elapsed(self.reload)
    }

    pub fn step(
        &mut self,
        world: &mut PhysicsWorld,
        enemies: &[Enemy],
        projectiles: &mut Projectiles,
        dt: f32,
    ) {
        SignalTimers::tick_in(self, |turret| &mut turret.timers, dt);

        let aim = *self.aim.current();
        let Some(target) = self.target(world, enemies) else {
            return self.aim.push(aim);
        };
        let wanted =
            look_to_quat((target - self.head).normalize_or(Vec3::NEG_Z), Vec3::Y).inverse();
        let aim = aim.rotate_towards(wanted, TURN_SPEED * dt).normalize();
        self.aim.push(aim);
        if self.loaded && aim.angle_between(wanted) < 0.05 {
            self.loaded = false;
            self.timers.start(self.reload);
            projectiles.shoot(
                world,
                ProjectileKind::TurretShot,
                self.head + aim * Vec3::NEG_Z * 0.5,
                target,
            );
        }
    }

    /// Where the nearest enemy in range will be when a shot gets there.
    fn target(&self, world: &PhysicsWorld, enemies: &[Enemy]) -> Option<Vec3> {
        let bodies = enemies.iter().map(|enemy| &world.bodies[enemy.body]);
        let (distance, body) = bodies
            .map(|body| (body.translation().distance(self.head), body))
            .filter(|(distance, _)| *distance < RANGE)
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(body.translation() + body.linvel() * distance / SHOT_SPEED)
    }
}
