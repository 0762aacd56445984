//! One bindings file for all players.

use std::fs;

use super::*;

const SAMPLE: &str = include_str!("../../fixtures/bindings_v1_players.toml");
const ONE_PLAYER: &str = "version = 1\n\n[bindings]\njump = [\"KeyJ\", \"PadSouth\"]\n";

fn jumps(players: &Players) -> Vec<String> {
    players.iter().map(|(_, map)| bound(map, "jump")).collect()
}

#[test]
fn the_fixture_gives_each_seat_and_set_its_own_keys() {
    let mut players = shared_keyboard();
    assert_eq!(players.load_bindings_from(SAMPLE).unwrap(), []);
    feed(&mut players, "0PadEast 1PadEast rshift p");
    assert_eq!(
        jumps(&players),
        ["Space PadNorth", "Space PadWest", "ShiftRight"]
    );
    assert_eq!(players.take_frame().presses("pause"), 1);

    let mut other = shared_keyboard();
    other
        .load_bindings_from(players.all_bindings_toml())
        .unwrap();
    assert_eq!(other.all_bindings_toml(), players.all_bindings_toml());

    let warnings = controls().load_bindings_from(SAMPLE).unwrap();
    assert_eq!(
        warnings[0].to_string(),
        "line 6: this game has no player \"2\""
    );
}

#[test]
fn one_players_file_is_the_first_seats_alone_and_stays_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bindings.toml");
    fs::write(&path, ONE_PLAYER).unwrap();
    let (mut loaded, mut later) = (controls(), couch());
    loaded.load_bindings(&path).unwrap();
    later.load_bindings(&path).unwrap();
    for mut players in [Players::new(loaded, 3), later] {
        feed(&mut players, "x 0PadEast");
        assert_eq!(jumps(&players), ["KeyJ PadSouth", "Space PadSouth"]);
        players.save_bindings(&path).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), ONE_PLAYER);
    }
}

#[test]
fn each_change_is_saved_in_its_own_section_also_by_one_seats_map() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut players) = (folder.path().join("bindings.toml"), shared_keyboard());
    players.load_bindings(&path).unwrap_err();
    feed(&mut players, "w 0PadEast");
    players
        .rebind_on_device(0, "jump", key("Up"), OnConflict::Swap)
        .unwrap();
    players.save_bindings(&path).unwrap();
    let second = players.get_mut(1).unwrap();
    second.rebind("fire", 1, PadButton::West).unwrap();
    second.save_bindings(&path).unwrap();
    assert_eq!(second.load_bindings(&path).unwrap(), []);
    let expected = r#"version = 1

[bindings]

[player.letters]
jump = ["ArrowUp"]

[player.arrows]
jump = ["KeyW"]

[player.2]
fire = ["MouseLeft", "PadWest"]
"#;
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn a_key_in_two_sets_is_a_warning_and_a_typo_changes_nobody() {
    let mut players = shared_keyboard();
    let warnings = players
        .load_bindings_from("[player.Arrows]\njump = 'F'")
        .unwrap();
    let expected = r#"conflict: KeyF is bound to both "jump of arrows" and "fire of letters""#;
    assert!(warnings.iter().map(ToString::to_string).eq([expected]));

    let before = players.all_bindings_toml();
    let error = players.load_bindings_from("[bindings]\njump = 'J'\n[player.3]\njump = 'Spcae'");
    assert_eq!(
        (error.unwrap_err().line(), players.all_bindings_toml()),
        (Some(4), before)
    );
}

#[test]
fn a_key_for_a_gamepads_seat_is_a_warning_where_sets_share_the_keyboard() {
    let warnings = shared_keyboard().load_bindings_from(ONE_PLAYER).unwrap();
    let expected = "KeyJ does nothing for \"jump\" in a gamepad's section \
                    (move it to the section of a set of keys)";
    assert!(warnings.iter().map(ToString::to_string).eq([expected]));
    assert_eq!(couch().load_bindings_from(ONE_PLAYER).unwrap(), []);
}

#[test]
fn a_set_that_is_given_one_of_everybodys_keys_is_a_warning() {
    for (file, action) in [
        ("[player.arrows]\njump = 'Esc'", "jump"),
        ("[player.menu]\npause = 'Left'", "left"),
    ] {
        let warnings = shared_keyboard().load_bindings_from(file).unwrap();
        let [warning] = &warnings[..] else {
            panic!("{warnings:?}");
        };
        let expected = format!(r#"is bound to both "{action} of arrows" and "pause of menu""#);
        assert!(warning.to_string().ends_with(&expected), "{warning}");
    }
}

#[test]
fn a_load_that_found_no_file_takes_the_games_own_change_from_nobody() {
    let (mut controls, folder) = (controls(), tempfile::tempdir().unwrap());
    controls.rebind("jump", 0, Code::KeyJ).unwrap();
    let error = controls.load_bindings(folder.path().join("bindings.toml"));
    assert!(error.unwrap_err().is_not_found());
    let mut players = Players::new(controls, 2);
    assert!(
        players
            .maps_mut()
            .all(|map| map.bindings("jump")[0] == key("J"))
    );
}
