//! A character above a floor, sixty steps, and it stands on the floor.
//!
//! ```text
//! cargo run -p acron_fixed_loop --example character_on_floor --features rapier3d_036
//! ```

mod character;

use acron_fixed_loop::GameLoop;
use character::{Character, floor};

fn main() {
    let mut game = GameLoop::new(floor()).with_physics(|physics| physics);
    let character = Character::spawn(game.state_mut(), 2.0);
    let player = game.register(character);

    game.step(60);

    assert!(game[player].is_on_floor());
    println!(
        "on the floor, with the feet at {:.2} m",
        game[player].drawn_feet()
    );
}
