//! The recorded game on a page, whose title becomes the checksum or the error.

#[path = "../../../timers/examples/recorded_game/game.rs"]
mod game;

fn main() {
    let outcome = game::play().unwrap_or_else(|error| error.to_string());
    let document = web_sys::window().and_then(|window| window.document());
    document.unwrap().set_title(&outcome);
}
