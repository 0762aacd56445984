//! The player's edits, the game's changes, loads and saves in any order, on one map and on two.

use std::fs;
use std::path::PathBuf;

use acron_input_map::{Binding, FileError, FileErrorKind, InputMap};
use proptest::prelude::*;
use proptest::sample::subsequence;

use super::saving::scratch;
use crate::support::*;

/// The game lacks the last one.
const NAMES: [&str; 4] = ["jump", "dash", "fire", "swim"];
/// The first three are the defaults.
const KEYS: [&str; 4] = ["Space", "Q", "F", "J"];
const ACTIONS: usize = 3;

#[derive(Clone, Debug)]
enum Op {
    PlayerWrites(usize, Vec<&'static str>, bool),
    PlayerDeletes(usize),
    PlayerComments,
    Set(usize, usize, Vec<&'static str>),
    Reset(usize, usize),
    Load(usize),
    Save(usize),
}

fn op() -> impl Strategy<Value = Op> {
    let keys = || subsequence(&KEYS[..], 0..3);
    prop_oneof![
        2 => (0..NAMES.len(), keys(), any::<bool>()).prop_map(|(a, keys, loud)| Op::PlayerWrites(a, keys, loud)),
        1 => (0..NAMES.len()).prop_map(Op::PlayerDeletes),
        1 => Just(Op::PlayerComments),
        2 => (0..2usize, 0..ACTIONS, keys()).prop_map(|(map, a, keys)| Op::Set(map, a, keys)),
        1 => (0..2usize, 0..ACTIONS).prop_map(|(map, a)| Op::Reset(map, a)),
        1 => (0..2usize).prop_map(Op::Load),
        3 => (0..2usize).prop_map(Op::Save),
    ]
}

fn new_map() -> Map {
    let declare = |game: acron_input_map::Builder<_>, a| game.edges(NAMES[a], &[KEYS[a]]);
    (0..ACTIONS)
        .fold(InputMap::builder(), declare)
        .build()
        .unwrap()
}

fn lists(map: &Map) -> Vec<Vec<Binding>> {
    map.actions()
        .map(|action| map.bindings(action).into())
        .collect()
}

/// What the next start of the game would bind.
fn meaning(text: &str) -> Vec<Vec<Binding>> {
    let mut map = new_map();
    map.load_bindings_from(text).unwrap();
    lists(&map)
}

fn is_line_of(action: usize, line: &str) -> bool {
    line.to_lowercase().starts_with(NAMES[action])
}

fn line_of(action: usize, text: &str) -> Option<&str> {
    text.lines().find(|line| is_line_of(action, line))
}

fn comments(text: &str) -> Vec<&str> {
    text.lines()
        .filter_map(|line| Some(line.split_once('#')?.1))
        .collect()
}

/// A map, with its bindings and the file's text at its last load or save.
struct Game {
    map: Map,
    lists: Vec<Vec<Binding>>,
    text: String,
}

impl Game {
    fn note(&mut self, text: &str) {
        (self.lists, self.text) = (lists(&self.map), text.into());
    }

    fn load(&mut self, file: Option<&PathBuf>, text: &str) {
        match file {
            Some(path) => fs::write(path, text)
                .map(|()| self.map.load_bindings(path))
                .unwrap(),
            None => self.map.load_bindings_from(text),
        }
        .unwrap();
        self.note(text);
    }

    fn save(&self, file: Option<&PathBuf>, old: &str) -> (String, Result<(), FileError>) {
        let Some(path) = file else {
            let mut new = String::from(old);
            let saved = self.map.save_bindings_with(old, |text| {
                new = text.into();
                Ok(())
            });
            return (new, saved);
        };
        fs::write(path, old).unwrap();
        let saved = self.map.save_bindings(path);
        (fs::read_to_string(path).unwrap(), saved)
    }

    fn check_save(&self, old: &str, new: &str, saved: &Result<(), FileError>) {
        let (now, before, after) = (lists(&self.map), meaning(old), meaning(new));
        let is_touched = |a: usize| a < ACTIONS && now[a] != self.lists[a];
        // Somebody else has given it a line, and one that says what neither this map did nor does.
        let is_disputed = |a: usize| {
            let is_as_it_was =
                line_of(a, &self.text).is_some() && before[a] == meaning(&self.text)[a];
            is_touched(a) && line_of(a, old).is_some() && !is_as_it_was && before[a] != now[a]
        };
        assert_eq!(saved.is_err(), (0..ACTIONS).any(is_disputed), "{saved:?}");
        if let Err(error) = saved {
            assert!(matches!(error.kind(), FileErrorKind::EditConflict(_)));
            return assert_eq!(new, old);
        }

        assert_eq!(comments(new), comments(old));
        for a in 0..NAMES.len() {
            if is_touched(a) {
                assert_eq!(after[a], now[a], "the game's change to {}", NAMES[a]);
            } else if line_of(a, old).is_some() || a == ACTIONS {
                assert_eq!(line_of(a, new), line_of(a, old));
            } else {
                assert!(
                    before[a].iter().all(|key| after[a].contains(key)),
                    "{} lost its key",
                    NAMES[a]
                );
                let is_shared = (0..ACTIONS)
                    .any(|other| is_touched(other) && now[other].contains(&key(KEYS[a])));
                assert!(
                    line_of(a, new).is_none() || is_shared,
                    "{} got a line",
                    NAMES[a]
                );
            }
        }
    }
}

fn run(ops: Vec<Op>, maps: usize, on_disk: bool) {
    let (_folder, path) = scratch();
    let (file, mut text) = (on_disk.then_some(&path), String::from("[bindings]\n"));
    let mut games = [(); 2].map(|()| Game {
        map: new_map(),
        lists: Vec::new(),
        text: String::new(),
    });
    games.iter_mut().for_each(|game| game.load(file, &text));
    let without = |action, text: &str| -> String {
        text.split_inclusive('\n')
            .filter(|line| !is_line_of(action, line))
            .collect()
    };
    for (count, op) in ops.into_iter().enumerate() {
        match op {
            Op::PlayerWrites(a, keys, loud) => {
                let line = format!("{} = {keys:?} # {count}\n", NAMES[a]);
                text = without(a, &text) + &if loud { line.to_uppercase() } else { line };
            }
            Op::PlayerDeletes(a) => text = without(a, &text),
            Op::PlayerComments => text += &format!("\n# {count}\n"),
            Op::Set(map, a, keys) => {
                let keys = keys.into_iter().map(key);
                games[map % maps].map.set_bindings(NAMES[a], keys).unwrap();
            }
            Op::Reset(map, a) => games[map % maps].map.reset_bindings(NAMES[a]),
            Op::Load(map) => games[map % maps].load(file, &text),
            Op::Save(map) => {
                let game = &mut games[map % maps];
                let (new, saved) = game.save(file, &text);
                game.check_save(&text, &new, &saved);
                text = new;
                saved.into_iter().for_each(|()| game.note(&text));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn no_save_changes_a_line_that_the_game_did_not_touch(
        ops in prop::collection::vec(op(), 1..30),
        maps in 1..=2usize,
        on_disk in prop::bool::weighted(0.2),
    ) {
        run(ops, maps, on_disk);
    }
}
