//! A character above a floor, sixty steps, and it stands on the floor.
//!
//! ```text
//! cargo run -p acron_fixed_loop --example character_on_floor --features rapier3d_036
//! ```

mod character;

use acron_fixed_loop::{GameLoop, RapierPhysics};
use character::Character;
use rapier::prelude::{ColliderBuilder, Vector};
// In your own game this crate is plain `rapier3d`.
use rapier3d_036 as rapier;

fn main() {
    let mut physics = RapierPhysics::default();
    let floor = ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(Vector::Y * -0.5);
    physics.world_mut().insert_collider(floor, None);
    let mut game = GameLoop::new(physics).with_physics(|physics| physics);
    let character = Character::spawn(game.state_mut(), 2.0);
    let player = game.register(character);

    game.step(60);

    assert!(game[player].is_on_floor());
    println!(
        "on the floor, with the feet at {:.2} m",
        game[player].drawn_feet()
    );
}
