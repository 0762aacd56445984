//! The player edits the bindings file while the game runs, and then the game saves.

use std::error::Error;
use std::fs;
use std::path::Path;

use acron_input_map::{FileError, FileErrorKind, InputMap};

use super::saving::scratch;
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
    game.set_bindings("jump", [key("K")]).unwrap();
    assert_eq!(saved(&game, &path)[0], "KeyK");
    game.set_bindings("jump", [key("J")]).unwrap();
    assert_eq!(saved(&game, &path)[0], "KeyJ");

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
    game.load_bindings(&other).unwrap();
    game.load_bindings_from("bindings.jump = 'K'").unwrap();
    assert_eq!(saved(&game, &other)[0], "KeyK");
}

fn runner() -> Map {
    let actions = InputMap::builder()
        .edges("jump", &["Space"])
        .edges("dash", &["Q"]);
    actions
        .edges("fire", &["F"])
        .edges("ui", &["U"])
        .build()
        .unwrap()
}

/// What a file becomes when the game loads it, changes something and saves.
fn after(file: impl AsRef<[u8]>, change: impl Fn(&mut Map)) -> Vec<u8> {
    let ((_folder, path), mut game) = (scratch(), runner());
    fs::write(&path, file).unwrap();
    game.load_bindings(&path).unwrap();
    change(&mut game);
    game.save_bindings(&path).unwrap();
    let mut next_start = runner();
    next_start.load_bindings(&path).unwrap();
    assert_eq!(next_start.all_bindings_toml(), game.all_bindings_toml());
    fs::read(path).unwrap()
}

fn text_after(file: &str, change: impl Fn(&mut Map)) -> String {
    String::from_utf8(after(file, change)).unwrap()
}

fn rebind(action: &'static str) -> impl Fn(&mut Map) {
    move |game| game.set_bindings(action, [key("K")]).unwrap()
}

#[test]
fn a_save_changes_one_value_and_not_a_byte_more() {
    let plain = "# Mine\n\n[Bindings] # Größe\n\n  # Broken\n  JUMP  =  'J'   # Größe\nswim='x'\ndash = [ 'e' ,]\n# End";
    let pasted = "```toml\n[bindings] # It’s mine\njump = 'J'\ndash\u{A0}= “E”\n```\n";
    let crlf = plain.replace('\n', "\r\n");
    let ansi = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let changed = |text: &str| text.replace("'J'", "[\"KeyK\"]");
    for file in [
        plain,
        pasted,
        &crlf,
        &format!("\u{FEFF}{crlf}"),
        &plain.replace('\n', "\r"),
    ] {
        assert_eq!(text_after(file, rebind("jump")), changed(file));
        assert_eq!(text_after(file, |_| {}), file);
    }
    assert_eq!(after(ansi(&crlf), rebind("jump")), ansi(&changed(&crlf)));

    let marked = format!("\u{FEFF}{crlf}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(after(utf16, rebind("jump")), changed(&crlf).as_bytes());
}

#[test]
fn comments_outlive_the_line_that_they_were_in() {
    let file = "[bindings]\n\n# Above\njump = [ # First\n  'J', # Second\n] # Last\nfire = 'g'\n";
    assert_eq!(
        text_after(file, |game| game.reset_bindings("jump")),
        "[bindings]\n\n# Above\n# First\n# Second\n# Last\nfire = 'g'\n"
    );
    assert_eq!(
        text_after(file, rebind("jump")),
        "[bindings]\n\n# Above\n# First\n# Second\njump = [\"KeyK\"] # Last\nfire = 'g'\n"
    );
}

#[test]
fn a_line_is_added_and_deleted_however_the_file_is_laid_out() {
    for (file, expected) in [
        (
            "bindings = { # 1\n jump = 'j', # 2\n a = 'j', # 3\n}\n",
            "bindings = { # 1\n # 2\n a = 'j', ui = [\"KeyK\"] , # 3\n}\n",
        ),
        ("# Notes", "# Notes\n[bindings]\nui = [\"KeyK\"]\n"),
        ("[bindings]\njump = 'j'", "[bindings]\nui = [\"KeyK\"]\n"),
        ("bindings.jump = 'j'\n", "bindings = { ui = [\"KeyK\"] }\n"),
        (
            "bindings.a = 'j'\n",
            "bindings.a = 'j'\nbindings.ui = [\"KeyK\"]\n",
        ),
        (
            "bindings = { jump = 'j' }\n",
            "bindings = { ui = [\"KeyK\"] }\n",
        ),
        (
            "[bindings]\nui.a = 'j'\n",
            "[bindings]\nui.a = 'j'\nui_ = [\"KeyK\"]\n",
        ),
        (
            "[bindings.a]\nb = 'j'\n",
            "[bindings]\nui = [\"KeyK\"]\n[bindings.a]\nb = 'j'\n",
        ),
        ("[player.1]\njump = 'j'\n", "[player.1]\nui = [\"KeyK\"]\n"),
        (
            "[player.2]\njump = 'j'\n",
            "[player.2]\njump = 'j'\n\n[bindings]\nui = [\"KeyK\"]\n",
        ),
    ] {
        let saved = text_after(file, |game| {
            game.reset_bindings("jump");
            rebind("ui")(game);
        });
        assert_eq!(saved, expected);
    }
}

#[test]
fn two_new_lines_with_one_key_both_stay() {
    let ((_folder, path), mut game) = (scratch(), runner());
    game.load_bindings(&path).unwrap_err();
    write(&path, "jump = 'Q'\ndash = 'Q'\n");
    rebind("fire")(&mut game);
    game.save_bindings(&path).unwrap();
    let expected = "[bindings]\njump = 'Q'\ndash = 'Q'\nfire = [\"KeyK\"]\n";
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_default_that_a_line_took_comes_back_when_the_player_or_the_game_mends_the_line() {
    for by_the_player in [true, false] {
        let ((_folder, path), mut game) = (scratch(), runner());
        write(&path, "jump = 'Q'");
        game.load_bindings(&path).unwrap();
        assert_eq!(bound(&game, "dash"), "");
        match by_the_player {
            true => write(&path, "jump = 'J'"),
            false => rebind("jump")(&mut game),
        }
        game.save_bindings(&path).unwrap();
        game.load_bindings(&path).unwrap();
        assert_eq!(bound(&game, "dash"), "KeyQ");
    }
}

#[test]
fn a_key_that_the_game_lets_two_actions_share_is_saved_for_both() {
    let saved = text_after("[bindings]\n", |game| {
        game.rebind("jump", 0, key("Q")).unwrap()
    });
    assert_eq!(saved, "[bindings]\njump = [\"KeyQ\"]\ndash = [\"KeyQ\"]\n");
}

#[test]
fn one_maps_reset_and_the_players_deletion_outlast_another_maps_save() {
    for is_clone in [false, true] {
        let ((_folder, path), mut first, mut second) = (scratch(), runner(), runner());
        write(&path, "jump = 'J'\nswim = 'X'\n");
        first.load_bindings(&path).unwrap();
        match is_clone {
            true => second = first.clone(),
            false => _ = second.load_bindings(&path).unwrap(),
        }
        write(&path, "jump = 'J'\n");
        first.reset_bindings("jump");
        first.save_bindings(&path).unwrap();
        rebind("fire")(&mut second);
        second.save_bindings(&path).unwrap();
        assert_eq!(
            fs::read_to_string(path).unwrap(),
            "[bindings]\nfire = [\"KeyK\"]\n"
        );
    }
}

#[test]
fn changes_wait_for_the_next_save_if_storing_the_text_fails() {
    let mut game = runner();
    game.load_bindings_from("").unwrap();
    rebind("jump")(&mut game);
    let full = game.save_bindings_with("", |_| Err(Box::<dyn Error>::from("full")));
    assert_eq!(full.unwrap_err().to_string(), "full");

    let mut stored = String::new();
    let store = |text: &str| {
        stored.push_str(text);
        Ok::<_, FileError>(())
    };
    game.save_bindings_with("[bindings]\nfire = 'g'\n", store)
        .unwrap();
    assert_eq!(stored, "[bindings]\nfire = 'g'\njump = [\"KeyK\"]\n");

    let damaged = game.save_bindings_with::<FileError>("typo", |_| panic!("it was replaced"));
    assert_eq!(damaged.unwrap_err().line(), Some(1));
}
