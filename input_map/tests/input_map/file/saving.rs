//! The bindings file on disk.

use std::fs;
use std::path::PathBuf;

use acron_input_map::FileErrorKind;
use tempfile::TempDir;

use crate::support::*;

const JUMP_ON_J: &str = "version = 1\n\n[bindings]\njump = [\"KeyJ\", \"PadSouth\"]\n";

pub fn scratch() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("bindings.toml");
    (folder, path)
}

fn rebound() -> Map {
    let mut map = map();
    map.rebind("jump", 0, key("j")).unwrap();
    map
}

#[test]
fn a_save_makes_its_folder_and_holds_only_what_differs() {
    let (folder, _) = scratch();
    let path = folder.path().join("game/settings/bindings.toml");
    rebound().save_bindings(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), JUMP_ON_J);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);

    let mut map = map();
    assert_eq!(map.load_bindings(&path).unwrap(), []);
    assert_eq!(bound(&map, "jump"), "KeyJ PadSouth");
}

#[test]
fn a_missing_file_is_told_from_a_bad_one() {
    let (folder, path) = scratch();
    let error = map().load_bindings(&path).unwrap_err();
    assert!(error.is_not_found());
    assert!(
        error
            .to_string()
            .starts_with(&format!("cannot load {}: ", path.display()))
    );
    assert!(
        !map()
            .load_bindings(folder.path())
            .unwrap_err()
            .is_not_found()
    );

    fs::write(&path, "#".repeat(2 << 20)).unwrap();
    assert!(matches!(
        map().load_bindings(&path).unwrap_err().kind(),
        FileErrorKind::TooLarge
    ));
}

#[test]
fn entries_for_unknown_actions_survive_a_save() {
    let (folder, path) = scratch();
    let foreign = "\"fly high\" = ['Gyro \"Up\"']\nswim = [\"x\"]\n";
    fs::write(&path, format!("[bindings]\n{foreign}")).unwrap();

    let mut map = map();
    assert_eq!(map.load_bindings(&path).unwrap().len(), 2);
    map.rebind("jump", 0, key("j")).unwrap();
    let elsewhere = folder.path().join("copy.toml");
    for (map, path) in [(&map, &elsewhere), (&map, &path), (&rebound(), &path)] {
        map.save_bindings(path).unwrap();
        let saved = fs::read_to_string(path).unwrap();
        assert!(
            saved.contains(foreign) && saved.contains("jump = [\"KeyJ\", "),
            "{saved}"
        );
    }
    assert!(!map.all_bindings_toml().contains("swim"));
}

#[test]
fn a_file_that_would_not_load_is_never_overwritten() {
    let (_folder, path) = scratch();
    for text in ["[bindings]\njump = 'Spcae'", "version = 2", "Dear diary"] {
        fs::write(&path, text).unwrap();
        let message = rebound().save_bindings(&path).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("cannot save {}: line ", path.display())),
            "{message}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_save_that_could_not_be_loaded_again_is_refused() {
    let (_folder, path) = scratch();
    let text = format!("[bindings]\nfly='{}'", "x".repeat((1 << 20) - 20));
    let mut map = map();
    map.load_bindings_from(text).unwrap();
    assert!(matches!(
        map.save_bindings(&path).unwrap_err().kind(),
        FileErrorKind::TooLarge
    ));
    assert!(!path.exists());
}

#[test]
fn a_folder_or_a_read_only_file_is_not_replaced() {
    let (folder, path) = scratch();
    let message = |path| rebound().save_bindings(path).unwrap_err().to_string();
    assert!(message(folder.path()).ends_with("it is not a regular file"));

    fs::write(&path, "").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(message(&path).ends_with("the file is read-only"));
}

/// On Windows that depends on the system's version and on the file system.
#[test]
fn a_file_that_another_program_has_open_is_saved_wherever_it_can_be_renamed_over() {
    let (folder, path) = scratch();
    let [new, old] = ["new", "old"].map(|name| folder.path().join(name));
    let _open = [&old, &path].map(|path| {
        fs::write(path, "").unwrap();
        fs::File::open(path).unwrap()
    });
    fs::write(&new, "").unwrap();
    let can_rename = fs::rename(new, old).is_ok();

    assert_eq!(rebound().save_bindings(&path).is_ok(), can_rename);
    let saved = fs::read_to_string(&path).unwrap();
    assert_eq!(saved.contains("KeyJ"), can_rename);
}

#[test]
fn a_save_replaces_the_file_in_one_move() {
    let (folder, path) = scratch();
    fs::write(&path, "# old").unwrap();
    let other_name = folder.path().join("old.toml");
    fs::hard_link(&path, &other_name).unwrap();
    rebound().save_bindings(&path).unwrap();
    assert_eq!(
        fs::read_to_string(other_name).unwrap(),
        "# old",
        "the old file was written into"
    );
    assert!(fs::read_to_string(path).unwrap().contains("KeyJ"));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path) = scratch();
    fs::write(&path, "").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let link = folder.path().join("link.toml");
    symlink(&path, &link).unwrap();
    rebound().save_bindings(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&path).unwrap(), JUMP_ON_J);
    assert_eq!(
        fs::metadata(&path).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[cfg(unix)]
#[test]
fn a_save_through_dangling_links_makes_their_target() {
    use std::os::unix::fs::symlink;

    let (folder, path) = scratch();
    symlink("second.toml", &path).unwrap();
    symlink("cloud/keys.toml", folder.path().join("second.toml")).unwrap();
    rebound().save_bindings(&path).unwrap();
    assert!(path.is_symlink() && folder.path().join("second.toml").is_symlink());
    let target = folder.path().join("cloud/keys.toml");
    assert_eq!(fs::read_to_string(target).unwrap(), JUMP_ON_J);

    let circle = folder.path().join("circle.toml");
    symlink(&circle, &circle).unwrap();
    assert!(rebound().save_bindings(&circle).is_err());
    assert!(circle.is_symlink());
}

#[test]
fn a_new_file_has_the_permissions_of_any_other() {
    let (folder, path) = scratch();
    let other = folder.path().join("other");
    fs::write(&other, "").unwrap();
    rebound().save_bindings(&path).unwrap();
    let [saved, usual] = [path, other].map(|path| fs::metadata(path).unwrap().permissions());
    assert_eq!(saved, usual);
}
