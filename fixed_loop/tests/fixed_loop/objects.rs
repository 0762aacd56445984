use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;
use std::rc::Rc;

use acron_fixed_loop::{Context, GameLoop, Handle, LoopObject};

type Script = fn(&mut Context<String>);

/// Writes its letter in each step's first call, and its capital in the last.
struct Letter(char, Script);

fn letter(name: char) -> Letter {
    Letter(name, |_| {})
}

impl LoopObject<String> for Letter {
    fn physics_process(&mut self, log: &mut String, ctx: &mut Context<String>, _: f32) {
        log.push(self.0);
        (self.1)(ctx);
    }

    fn update_visuals(&mut self, log: &mut String, _: &mut Context<String>, _: f32) {
        log.push(self.0.to_ascii_uppercase());
    }
}

fn game_of(letters: impl IntoIterator<Item = Letter>) -> (GameLoop<String>, Vec<Handle<Letter>>) {
    let mut game = GameLoop::new(String::new());
    let handles = letters
        .into_iter()
        .map(|letter| game.register(letter))
        .collect();
    (game, handles)
}

fn two_steps(mut game: GameLoop<String>) -> String {
    game.step(1);
    game.state_mut().push(' ');
    game.step(1);
    game.into_state()
}

#[test]
fn removal_gives_the_object_back_and_keeps_the_order() {
    let (mut game, handles) = game_of("abcd".chars().map(letter));
    assert_eq!(
        game.unregister(handles[1]).map(|letter| letter.0),
        Some('b')
    );
    assert!(game.unregister(handles[1]).is_none());
    game.register(letter('e'));
    assert_eq!(two_steps(game), "acdeACDE acdeACDE");
}

#[test]
fn an_object_that_removes_itself_never_runs_again_and_the_next_still_runs() {
    let by_handle: Script = |ctx| {
        let own = ctx.handle::<Letter>();
        assert!(ctx.contains(own) && ctx.get(own).is_none());
        assert_eq!(
            [ctx.unregister(own), ctx.unregister(own), ctx.contains(own)],
            [true, false, false]
        );
    };
    for script in [|ctx: &mut Context<String>| ctx.unregister_self(), by_handle] {
        assert_eq!(
            two_steps(game_of([letter('a'), Letter('b', script), letter('c')]).0),
            "abcAC acAC"
        );
    }
}

#[test]
fn an_object_registered_during_a_step_starts_with_the_next() {
    let parent = Letter('a', |ctx| {
        if ctx.step_count() == 1 {
            let child = ctx.register(letter('x'));
            ctx[child].0 = 'd';
        }
    });
    assert_eq!(two_steps(game_of([parent, letter('b')]).0), "abAB abdABD");
}

#[test]
fn an_object_reaches_the_others_by_type_in_order() {
    let renamer = Letter('b', |ctx| {
        ctx.register(letter('d'));
        ctx.register_fn(|_, _, _| {});
        let found: Vec<_> = ctx.objects::<Letter>().map(|(handle, _)| handle).collect();
        assert_eq!(
            found
                .iter()
                .map(|&handle| ctx[handle].0)
                .collect::<String>(),
            "acd"
        );
        for ((handle, letter), (name, expected)) in
            ctx.objects_mut::<Letter>().zip("xyz".chars().zip(found))
        {
            assert_eq!(handle, expected);
            letter.0 = name;
        }
        ctx.unregister_self();
    });
    assert_eq!(
        two_steps(game_of([letter('a'), renamer, letter('c')]).0),
        "abyXY xyzXYZ"
    );
}

#[test]
fn an_object_can_clear_the_others_for_a_new_round() {
    let referee = Letter('b', |ctx| {
        ctx.register(letter('x'));
        ctx.unregister_others();
        assert_eq!(ctx.objects::<Letter>().count(), 0);
        ctx.register(letter('n'));
    });
    let (game, _) = game_of([
        letter('a'),
        letter('a'),
        letter('a'),
        referee,
        letter('c'),
        letter('c'),
    ]);
    assert_eq!(two_steps(game), "aaabB bB");
}

#[test]
fn a_stale_handle_finds_nothing_after_its_slot_is_reused() {
    let (mut game, handles) = game_of([letter('a')]);
    game.unregister(handles[0]);
    let new = game.register(letter('b'));
    assert!(game.get(handles[0]).is_none() && game.get_mut(handles[0]).is_none());
    assert!(!game.contains(handles[0]) && game.unregister(handles[0]).is_none());
    assert_eq!(game[new].0, 'b');
}

#[test]
#[should_panic(expected = "the handle's object was unregistered")]
fn indexing_by_a_stale_handle_says_so() {
    let (mut game, handles) = game_of([letter('a')]);
    game.unregister_all();
    game[handles[0]].0 = 'b';
}

#[test]
fn a_handle_of_the_wrong_type_removes_nothing() {
    let mut other = GameLoop::new(());
    let foreign = other.register_fn(|_, _, _| {});
    let (mut game, _) = game_of([letter('a')]);
    assert!(game.unregister(foreign).is_none());
    assert_eq!(two_steps(game), "aA aA");
}

#[test]
fn the_loop_lists_and_changes_objects_by_type() {
    let (mut game, mut handles) = game_of([letter('a')]);
    game.register_fn(|_, _, _| {});
    game.step(1);
    handles.push(game.register(letter('b')));
    game.objects_mut::<Letter>()
        .for_each(|(_, letter)| letter.0.make_ascii_uppercase());
    let listed: Vec<_> = game
        .objects::<Letter>()
        .map(|(handle, letter)| (handle, letter.0))
        .collect();
    assert_eq!(listed, [(handles[0], 'A'), (handles[1], 'B')]);
}

#[test]
fn a_removed_object_is_dropped_at_once() {
    let token = Rc::new(());
    let mut game = GameLoop::new(Rc::downgrade(&token));
    game.register_fn(move |_, ctx, _| {
        assert_eq!(Rc::strong_count(&token), 1);
        ctx.unregister_self();
    });
    game.register_fn(|token, _, _| assert_eq!(token.strong_count(), 0));
    game.step(1);
    assert_eq!(game.object_count(), 1);
}

#[test]
fn handles_work_as_keys() {
    let (_, handles) = game_of("abc".chars().map(letter));
    let twice = || handles.iter().chain(&handles).copied();
    assert_eq!(
        (
            twice().collect::<HashSet<_>>().len(),
            twice().collect::<BTreeSet<_>>().len()
        ),
        (3, 3)
    );
    let hasher = std::hash::RandomState::new();
    assert_ne!(hasher.hash_one(handles[0]), hasher.hash_one(handles[1]));
    assert!(handles[0] < handles[1] && handles[0] != handles[1]);
}

#[test]
fn debug_output_needs_nothing_of_the_state_or_objects() {
    let mut game = GameLoop::new(letter('s'));
    let handle =
        game.register_fn(|_, ctx, _| assert!(format!("{ctx:?}").starts_with("Context { stepper")));
    game.step(1);
    assert!(format!("{game:?}").ends_with("objects: 1, stopped: false, .. }"));
    assert_eq!(
        format!("{handle:?} {:?}", game[handle]),
        "Handle(1v1) FnObject { .. }"
    );
}
