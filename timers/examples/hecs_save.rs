//! Timers and signals in hecs components. The game is saved half way, and the loaded copy plays on
//! exactly as the original does.
//!
//! `cargo run -p acron_timers --features serde --example hecs_save`

use std::error::Error;

use acron_timers::signals::Signal;
use acron_timers::{EventTimers, SettingError, Timer};
use hecs::World;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
enum Effect {
    Poison,
    Cure,
}

#[derive(Serialize, Deserialize)]
struct Monster {
    name: String,
    health: u32,
    regeneration: Timer,
    effects: EventTimers<Effect>,
    /// Callbacks are code, so `Game::spawn` connects them again after a load.
    #[serde(skip)]
    died: Signal<String, Vec<String>>,
}

impl Monster {
    fn poisoned(name: &str, cured_after: f32) -> Result<Self, SettingError> {
        let mut effects = EventTimers::new();
        effects.every(0.1, Effect::Poison)?;
        effects.after(cured_after, Effect::Cure)?;
        Ok(Self {
            name: name.into(),
            health: 20,
            regeneration: Timer::repeating(1.0 / 3.0)?.with_autostart(true),
            effects,
            died: Signal::new(),
        })
    }
}

#[derive(Default)]
struct Game {
    world: World,
    news: Vec<String>,
}

impl Game {
    fn spawn(&mut self, mut monster: Monster) {
        monster
            .died
            .connect(|news: &mut Vec<String>, name| news.push(format!("the {name} died")));
        self.world.spawn((monster,));
    }

    fn step(&mut self, dt: f32) {
        for monster in self.world.query_mut::<&mut Monster>() {
            monster.health += monster.regeneration.tick(dt);
            monster.effects.tick(dt);
            while let Some(effect) = monster.effects.poll() {
                match effect {
                    Effect::Cure => monster.effects.clear(),
                    Effect::Poison if monster.health > 1 => monster.health -= 1,
                    Effect::Poison => {
                        monster.health = 0;
                        monster.effects.clear();
                        monster.regeneration.stop();
                        monster.died.emit_to(&mut self.news, monster.name.clone());
                    }
                }
            }
        }
    }

    fn save(&mut self) -> serde_json::Result<String> {
        let monsters: Vec<_> = self.world.query_mut::<&Monster>().into_iter().collect();
        serde_json::to_string(&monsters)
    }

    fn load(json: &str) -> serde_json::Result<Self> {
        let mut game = Self::default();
        for monster in serde_json::from_str::<Vec<Monster>>(json)? {
            game.spawn(monster);
        }
        Ok(game)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::default();
    game.spawn(Monster::poisoned("troll", 2.5)?);
    game.spawn(Monster::poisoned("goblin", 9.0)?);
    (0..100).for_each(|_| game.step(1.0 / 60.0));

    let mut loaded = Game::load(&game.save()?)?;
    for _ in 0..100 {
        game.step(1.0 / 60.0);
        loaded.step(1.0 / 60.0);
        assert_eq!((loaded.save()?, &loaded.news), (game.save()?, &game.news));
    }
    assert_eq!(loaded.news, ["the goblin died"]);
    println!("In both games, on the same step, {}.", loaded.news[0]);
    Ok(())
}
