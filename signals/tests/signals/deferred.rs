use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use acron_signals::{EmitQueue, Signal};

#[derive(Default)]
struct Game {
    hit: Signal<u32, Game>,
    said: Signal<&'static str, Game>,
    later: EmitQueue<Game>,
    log: String,
}

impl Game {
    fn new() -> Self {
        let mut game = Self::default();
        game.hit
            .connect(|game: &mut Self, damage: u32| game.log += &damage.to_string());
        game.said.connect(|game: &mut Self, word| game.log += word);
        game
    }

    fn hit_later(&mut self, damage: u32) {
        self.later.push(self.hit.prepare(damage));
    }

    fn flush(&mut self) -> String {
        EmitQueue::flush_in(self, |game| &mut game.later);
        std::mem::take(&mut self.log)
    }
}

#[test]
fn queued_emits_of_any_types_arrive_in_order_at_the_flush() {
    let mut game = Game::new();
    game.hit_later(1);
    game.later.push(game.said.prepare("ow"));
    game.hit_later(2);
    assert_eq!((game.later.len(), game.log.as_str()), (3, ""));
    assert!(!game.later.is_empty());
    assert_eq!([game.flush(), game.flush()], ["1ow2", ""]);
    assert!(game.later.is_empty());
}

#[test]
fn a_queued_emit_outlives_its_signal() {
    let (sender, received) = mpsc::channel();
    let (mut died, mut queue) = (Signal::<u32>::new(), EmitQueue::new());
    died.connect(move |points| sender.send(points).unwrap());
    queue.push(died.prepare(5));
    drop(died);
    queue.flush();
    assert_eq!(received.try_recv(), Ok(5));
}

#[test]
fn a_queued_emit_skips_the_callbacks_that_left_or_came_since() {
    let mut game = Game::new();
    let leaver = game.hit.connect(|game: &mut Game, _| game.log += "left");
    game.hit_later(1);
    game.hit.connect(|game: &mut Game, _| game.log += "came");
    game.hit.disconnect(leaver);
    assert_eq!(game.flush(), "1");
}

#[test]
fn an_emit_queued_during_a_flush_waits_for_the_next() {
    let mut game = Game::new();
    game.hit
        .connect(|game: &mut Game, damage: u32| game.hit_later(damage + 1));
    game.hit_later(1);
    assert_eq!([game.flush(), game.flush()], ["1", "2"]);
}

#[test]
fn a_callback_can_clear_the_queue() {
    let mut game = Game::new();
    game.hit
        .connect_once(|game: &mut Game, _| game.later.clear());
    game.hit_later(1);
    game.hit_later(2);
    assert_eq!(game.flush(), "1");
    game.hit_later(3);
    assert_eq!(game.flush(), "3");
}

#[test]
fn a_panic_leaves_the_later_emits_queued() {
    let mut game = Game::new();
    game.hit.connect_once(|_| panic!("faulty callback"));
    game.hit_later(1);
    game.hit_later(2);
    assert!(catch_unwind(AssertUnwindSafe(|| game.flush())).is_err());
    assert_eq!(game.flush(), "12");
}

#[test]
fn an_emit_queued_after_a_callback_emptied_the_queue_waits_for_the_next_flush() {
    let ways: [fn(&mut Game); 3] = [
        |game| game.later.clear(),
        |game| game.later = EmitQueue::new(),
        |game| {
            game.later.clear();
            EmitQueue::flush_in(game, |game| &mut game.later);
        },
    ];
    for empty in ways {
        let mut game = Game::new();
        game.hit.connect_once(move |game: &mut Game, _| {
            empty(game);
            game.hit_later(3);
        });
        game.hit_later(1);
        game.hit_later(2);
        assert_eq!([game.flush(), game.flush()], ["1", "3"]);
    }
}
