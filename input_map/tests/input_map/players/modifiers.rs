//! Shift, Ctrl and Alt on a shared keyboard.

use super::*;

/// Letters walk on S and jump on Shift+S, arrows fire on `modifier`, and everybody saves on Ctrl+S.
fn sets(modifier: &str) -> Players {
    let controls = InputMap::builder()
        .held("walk", &[])
        .edges("jump", &[])
        .edges("fire", &[])
        .edges("save", &["Ctrl+S"]);
    let letters = [("walk", "S"), ("jump", "Shift+S"), ("fire", "F")];
    let players = Players::new(controls.build().unwrap(), 3).with_keys("letters", &letters);
    players
        .unwrap()
        .with_keys("arrows", &[("fire", modifier)])
        .unwrap()
}

fn presses(players: &mut Players) -> [u32; 3] {
    let frame = players.take_frame();
    ["walk", "jump", "save"].map(|action| frame.presses(action))
}

#[test]
fn one_players_modifier_leaves_anothers_key_as_it_is() {
    for (theirs, free, chord) in [
        ("RCtrl", "LCtrl", [0, 0, 1]),
        ("RShift", "LShift", [0, 1, 0]),
    ] {
        let mut players = sets(theirs);
        feed(&mut players, &format!("f {theirs} +{theirs} s"));
        assert_eq!(presses(&mut players), [1, 0, 0], "{theirs}");
        feed(&mut players, &format!("+{free} s"));
        assert_eq!(presses(&mut players), chord, "{free}");
    }
}

#[test]
fn a_sets_alt_joins_and_keeps_nobody_out() {
    let mut players = sets("RAlt");
    feed(&mut players, "+RAlt s");
    assert_eq!(
        seated(&players),
        [Some(Keys("arrows")), Some(Keys("letters")), None]
    );
}

#[test]
fn everybodys_shortcut_takes_no_seat() {
    let mut players = sets("RAlt");
    feed(&mut players, "+LCtrl s");
    assert_eq!((presses(&mut players), players.len()), ([0, 0, 1], 0));
}

#[test]
fn a_key_that_turns_the_players_walk_into_everybodys_chord_is_a_conflict() {
    let mut players = sets("RAlt");
    feed(&mut players, "f");
    let conflicts = players.rebind_on_device(0, "fire", key("LCtrl"), OnConflict::Swap);
    assert_eq!(conflicts.unwrap(), [(Keys("letters"), "save")]);
    assert_eq!(
        players.get(0).unwrap().conflicts()[0].diverted(),
        Some("walk")
    );
}

#[test]
fn a_capture_makes_no_chord_with_another_players_key() {
    let players = couch().with_keys("letters", &[("jump", "W")]).unwrap();
    let mut players = players.with_keys("shift", &[("fire", "RShift")]).unwrap();
    feed(&mut players, "w +rshift");
    players.get_mut(0).unwrap().start_capture();
    feed(&mut players, "+lctrl j");
    let captured = players.get_mut(0).unwrap().take_captured();
    assert_eq!(captured, Some(key("Ctrl+J")));
}
