//! Plays a script in a loop of the game's own, which only ends steps, pauses and resumes.

use super::players::Players;
use super::script::Op;

/// Plays the script, and panics where the map and its model differ.
pub fn play(script: &[Op]) {
    let mut players = Players::default();
    players.add();
    players.models[0].hear_from_loop(false);
    for op in script {
        if let Op::Change(change) | Op::Stamped(change) = op {
            players.change_at(change, None);
        }
        let (map, model) = (&mut players.maps[0], &mut players.models[0]);
        let steps = match *op {
            Op::Frame(milliseconds, _) => {
                model.check_frame(map, milliseconds);
                if map.is_paused() {
                    0
                } else {
                    (milliseconds / 17).min(5)
                }
            }
            Op::SingleStep(_) => 1,
            Op::Pause(paused) => {
                if paused {
                    map.pause()
                } else {
                    map.resume()
                }
                model.set_paused(paused);
                0
            }
            _ => 0,
        };
        for _ in 0..steps {
            model.check_step(map);
            map.end_step();
        }
    }
}
