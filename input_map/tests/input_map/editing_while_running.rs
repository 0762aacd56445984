//! The player edits the bindings file while the game runs, and then the game saves.

use std::fs;
use std::path::Path;

use acron_input_map::FileErrorKind;

use crate::saving::scratch;
use crate::support::*;

fn write(path: &Path, lines: &str) {
    fs::write(path, format!("[bindings]\n{lines}")).unwrap();
}

/// Saves, and gives what the file then binds to `jump` and `fire`.
fn saved(game: &Map, path: &Path) -> [String; 2] {
    game.save_bindings(path).unwrap();
    let mut next_start = map();
    next_start.load_bindings(path).unwrap();
    ["jump", "fire"].map(|action| bound(&next_start, action))
}

#[test]
fn new_lines_survive_every_save_however_the_load_went() {
    type Load = fn(&mut Map, &Path);
    let by_path: Load = |game, path| _ = game.load_bindings(path);
    let as_bytes: Load = |game, path| _ = game.load_bindings_from(fs::read(path).unwrap());
    for (at_start, load) in [
        (Some("jump = 'Spcae'"), by_path),
        (Some("jump = 'Spcae'"), as_bytes),
        (Some("jump = 'K'"), by_path),
        (None, by_path),
    ] {
        let ((folder, path), mut game) = (scratch(), map());
        at_start.inspect(|lines| write(&path, lines));
        load(&mut game, &path);
        write(&path, "jump = 'J'");
        assert_eq!(saved(&game, &path), ["KeyJ", "MouseLeft RightTrigger"]);

        game.set_bindings("fire", [key("F")]).unwrap();
        fs::create_dir(folder.path().join("sub")).unwrap();
        let same_file = folder.path().join("sub/../bindings.toml");
        assert_eq!(saved(&game, &same_file), ["KeyJ", "KeyF"]);
    }
}

#[test]
fn an_action_that_both_changed_refuses_the_save_until_they_agree() {
    let ((_folder, path), mut game) = (scratch(), map());
    game.load_bindings(&path).unwrap_err();
    write(&path, "jump = 'J'");
    game.set_bindings("jump", [key("K")]).unwrap();

    let error = game.save_bindings(&path).unwrap_err();
    assert!(matches!(error.kind(), FileErrorKind::EditConflict(action) if action == "jump"));
    let cause = "line 2: \"jump\" was changed both in the file and in the game";
    assert!(error.to_string().contains(cause), "{error}");
    assert!(fs::read_to_string(&path).unwrap().ends_with("jump = 'J'"));

    write(&path, "jump = 'K'");
    assert_eq!(saved(&game, &path)[0], "KeyK");
}

#[test]
fn the_games_own_saves_are_not_taken_for_edits() {
    let ((_folder, path), mut game) = (scratch(), map());
    write(&path, "jump = 'J'");
    game.load_bindings(&path).unwrap();
    let before_the_menu = game.clone();
    game.set_bindings("jump", [key("K")]).unwrap();
    assert_eq!(saved(&game, &path)[0], "KeyK");
    assert_eq!(saved(&before_the_menu, &path)[0], "KeyJ");

    // Neither does a failed load make the game forget what it has saved.
    game.load_bindings_from("typo").unwrap_err();
    write(&path, "typo");
    game.load_bindings(&path).unwrap_err();
    write(&path, "jump = 'J'");
    game.reset_all_bindings();
    assert_eq!(saved(&game, &path)[0], "Space PadSouth");
}

#[test]
fn another_profile_is_replaced_and_so_is_a_file_after_a_preset_is_loaded() {
    let ((folder, path), mut game) = (scratch(), map());
    let other = folder.path().join("other.toml");
    game.load_bindings(&other).unwrap_err();
    write(&path, "jump = 'J'");
    assert_eq!(saved(&game, &path)[0], "Space PadSouth");

    write(&other, "jump = 'J'");
    game.load_bindings_from("bindings.jump = 'K'").unwrap();
    assert_eq!(saved(&game, &other)[0], "KeyK");
}
