//! The guarantee in a whole game: a `GameLoop` and its maps against a reference model.
//!
//! | File | Job |
//! |---|---|
//! | `controls` | The actions, as data for both the map and the model |
//! | `script` | What can happen, and random mixes of it |
//! | `holds` | The model of which actions the devices hold |
//! | `readers` | The model of what frames and steps are owed |
//! | `model` | Joins those two, and checks a map against them |
//! | `players` | The real maps beside their models |
//! | `run` | Plays a script on a `GameLoop` |
//!
//! For a longer search, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

mod controls;
mod holds;
mod model;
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
