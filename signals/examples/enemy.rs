//! Each enemy has its own `died`. A closure that is connected to one runs when that one emits.

use std::sync::mpsc;

use acron_signals::Signal;

struct Enemy {
    health: u32,
    died: Signal,
}

impl Enemy {
    fn new(health: u32) -> Self {
        let died = Signal::new().with_name("died");
        Self { health, died }
    }

    fn hurt(&mut self, damage: u32) {
        if (1..=damage).contains(&self.health) {
            self.died.emit(());
        }
        self.health = self.health.saturating_sub(damage);
    }
}

/// Hits a grunt and a boss twice each, and returns what was announced.
fn fight() -> Vec<&'static str> {
    let (announce, news) = mpsc::channel();
    let (mut grunt, mut boss) = (Enemy::new(10), Enemy::new(100));

    let herald = announce.clone();
    grunt
        .died
        .connect(move || _ = herald.send("The grunt died."));
    boss.died
        .connect(move || _ = announce.send("The boss died."));

    for _ in 0..2 {
        grunt.hurt(25);
        boss.hurt(25);
    }
    news.try_iter().collect()
}

fn main() {
    println!("{}", fight().join("\n"));
}

#[test]
fn only_the_enemy_that_died_is_announced() {
    assert_eq!(fight(), ["The grunt died."]);
}
