//! Plays a recorded game, and prints the checksum that it ends on: `cargo run --example recorded_game`.
//! That is the same on every platform.

mod game;

fn main() -> game::Result<()> {
    println!("{}", game::play()?);
    Ok(())
}

#[test]
fn it_ends_on_the_stored_checksum() {
    let stored = include_str!("../../tests/fixtures/recorded_game.txt");
    assert_eq!(game::play().unwrap(), stored.trim());
}

#[test]
fn a_start_that_differs_in_its_last_bit_is_noticed() {
    let mut game = game::new_game().unwrap();
    let tape = acron_input_map::Tape::from_bytes(game::TAPE).unwrap();
    assert_eq!(tape.steps(), 3600);
    game.state_mut().input.play(tape).unwrap();
    game.state_mut().player[1] = f32::from_bits(1);
    game.step(3600);
    assert!(game.state().input.first_desync().is_some());
}
