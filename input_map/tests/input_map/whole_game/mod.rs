//! The guarantee in a whole game: a `GameLoop` and its maps against a reference model.
//!
//! | File | Job |
//! |---|---|
//! | `controls` | The actions, as data for both the map and the model |
//! | `script` | What can happen, and random mixes of it |
//! | `holds` | The model of which actions the devices hold |
//! | `readers` | The model of what frames and steps are owed |
//! | `menu` | The model of a menu's `AutoRepeat` |
//! | `model` | Joins those, and checks a map against them |
//! | `players` | The real maps beside their models |
//! | `run` | Plays a script on a `GameLoop` |
//! | `own_loop` | Plays one with only `end_step`, `pause` and `resume` |
//!
//! For a longer search, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

mod controls;
mod holds;
mod menu;
mod model;
mod own_loop;
mod players;
mod readers;
mod run;
mod script;

use proptest::prelude::*;

use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn presses_arrive_once_nothing_sticks_axes_agree_and_replays_match(script in script::scripts()) {
        run::play(&script);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_same_holds_in_a_loop_of_the_games_own(script in script::scripts()) {
        own_loop::play(&script);
    }
}
