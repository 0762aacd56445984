//! A small game on the loop, timers and input, which reads no clock and opens no window.

use std::time::Duration;

use acron_fixed_loop::GameLoop;
use acron_input_map::{InputMap, Tape, actions};
use acron_timers::{Sequence, Timer};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const TAPE: &[u8] = include_bytes!("../../tests/fixtures/recorded_game.tape");

actions! { pub enum Act { Left, Right, Up, Down, Move, Dash } }

/// The player chases coins, and can dash now and then.
pub struct Game {
    pub input: InputMap<Act>,
    pub player: [f32; 2],
    pub coins: Vec<[f32; 2]>,
    pub score: u32,
    /// Of every step so far.
    checksum: u64,
}

pub fn new_game() -> Result<GameLoop<Game>> {
    let input = InputMap::builder()
        .held(Act::Left, &["A", "LeftStickLeft"])
        .held(Act::Right, &["D", "LeftStickRight"])
        .held(Act::Up, &["W", "LeftStickUp"])
        .held(Act::Down, &["S", "LeftStickDown"])
        .axis2(Act::Move, [Act::Left, Act::Right, Act::Up, Act::Down])
        .edges(Act::Dash, &["Space"]);
    let state = Game {
        input: input.build()?,
        player: [0.0; 2],
        coins: Vec::new(),
        score: 0,
        checksum: 0,
    };
    let mut game = GameLoop::new(state).with_input(|game| &mut game.input);

    let (mut dash, mut cooldown) = (Timer::new(0.15)?, Timer::new(0.7)?);
    game.register_fn(move |game, _, dt| {
        dash.tick(dt);
        cooldown.tick(dt);
        if cooldown.is_stopped() && game.input.state_mut().consume(Act::Dash) {
            dash.start();
            cooldown.start();
        }
        let speed = if dash.is_stopped() { 9.0 } else { 31.0 };
        let (tilt, [x, y]) = (game.input.state().axis2(Act::Move).over(dt), game.player);
        game.player = [x + speed * tilt.x(), y + speed * tilt.y()].map(|at| at.clamp(-8.0, 8.0));
    });

    let mut coins = Sequence::builder()
        .times(3, |part| part.emit([5.0, -2.5]).wait(0.35))
        .times(2, |part| part.emit([-4.0, 3.0]).wait(1.1))
        .repeat()
        .build()?;
    game.register_fn(move |game, ctx, dt| {
        game.coins.extend(coins.tick(dt));
        let ([x, y], before) = (game.player, game.coins.len());
        // They drift towards the player.
        game.coins.retain_mut(|coin| {
            let [dx, dy] = [x - coin[0], y - coin[1]];
            let distance = (dx * dx + dy * dy).sqrt();
            *coin = [coin[0] + dx / distance * dt, coin[1] + dy / distance * dt];
            distance > 1.5
        });
        match before - game.coins.len() {
            0 => {}
            1 => ctx.freeze(0.05),
            _ => ctx.slow(0.3, 0.4),
        }
        game.score += (before - game.coins.len()) as u32;
    });

    game.register_fn(|game, _, _| {
        let numbers = game.coins.iter().chain([&game.player]).flatten();
        let numbers = numbers.map(|number| number.to_bits()).chain([game.score]);
        game.checksum = numbers.fold(game.checksum, mix);
        game.input.check(game.checksum);
    });
    Ok(game)
}

fn mix(hash: u64, number: u32) -> u64 {
    (hash.rotate_left(5) ^ u64::from(number)).wrapping_mul(0x100_0000_01b3)
}

/// Plays the tape in uneven frames. The checksum covers each step's state, and which frame ran it.
pub fn play() -> Result<String> {
    let mut game = new_game()?;
    game.state_mut().input.play(Tape::from_bytes(TAPE)?)?;
    let (mut frames, mut steps) = (0, 0);
    while game.state().input.is_playing() {
        frames += 1;
        let time = Duration::from_micros(2_000 + frames * 7_919 % 14_000);
        steps = mix(steps, game.frame(time));
    }
    match game.state().input.first_desync() {
        Some(step) => Err(format!("step {step} is not as it was recorded").into()),
        None => Ok(format!("{:016x}", game.state().checksum ^ steps)),
    }
}
