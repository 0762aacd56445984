//! The guarantee in a whole game: a `GameLoop` and its maps against a reference model.
//!
//! | File | Job |
//! |---|---|
//! | `controls` | The actions, as data for both the map and the model |
//! | `script` | What can happen, and random mixes of it |
//! | `holds` | The model of which actions the devices hold |
//! | `readers` | The model of what frames and steps are owed |
//! | `player` | One map beside its model, and the checks |
//! | `run` | Plays a script on a `GameLoop` |

mod controls;
mod holds;
mod player;
mod readers;
mod run;
mod script;

use proptest::prelude::*;

use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(std::env::var("N").map_or(400, |n| n.parse().unwrap())))]

    #[test]
    fn presses_arrive_once_nothing_sticks_axes_agree_and_replays_match(script in script::scripts()) {
        run::play(&script);
    }
}
