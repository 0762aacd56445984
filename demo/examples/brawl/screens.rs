//! The screens round a match. They read frames, so they work while no step runs.

use std::{fs, path::PathBuf, time::Duration};

use acron_fixed_loop::{GameLoop, Rate};
use acron_input_map::{AutoRepeat, Code, Controller, OnConflict, Players, Tape};

use crate::Result;
use crate::controls::{self, Act, MOVES};
use crate::fight::{self, Fight};

const TAPES: [&[u8]; 2] = [include_bytes!("left.tape"), include_bytes!("right.tape")];
/// The pause menu has each player's moves, and then Resume.
pub const RESUME: usize = 2 * MOVES.len();
/// A gamepad jumps and confirms with one button, so the result stands this long first.
const RESULT_TIME: Duration = Duration::from_millis(500);
const NOTICE_TIME: Duration = Duration::from_secs(5);

pub type Brawl = GameLoop<Game>;

pub struct Game {
    pub players: Players<Act>,
    pub fight: Fight,
    pub screen: Screen,
    pub names: [String; 2],
    /// What the latest load, save or rebinding had to say.
    pub notice: String,
    /// The time since the screen or the notice was put up.
    shown_for: Duration,
    folder: PathBuf,
    repeats: [AutoRepeat; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Title,
    Joining,
    Naming { seat: usize },
    Match,
    Paused { row: usize },
    Rebinding { row: usize },
    GameOver,
}

/// A game on its title screen, which keeps its files in `folder`.
pub fn new_game(folder: PathBuf) -> Result<Brawl> {
    let mut players = controls::players()?;
    let notice = match players.load_bindings(folder.join("bindings.toml")) {
        Ok(warnings) => warnings.first().map_or(String::new(), |w| w.to_string()),
        Err(error) if error.is_not_found() => String::new(),
        Err(error) => error.to_string(),
    };
    let mut game = GameLoop::new(Game {
        players,
        fight: Fight::new()?,
        screen: Screen::Title,
        names: Default::default(),
        notice,
        shown_for: Duration::ZERO,
        folder,
        repeats: Default::default(),
    })
    .with_rate(Rate::from_hz(120)?)
    .with_input(|game| &mut game.players)
    .with_physics(|game| &mut game.fight.physics);
    game.register_fn(fight::step);
    show_title(&mut game)?;
    Ok(game)
}

/// Call this once a frame.
pub fn update(game: &mut Brawl, dt: Duration) -> Result {
    use Screen::*;
    let state = game.state_mut();
    let frame = state.players.take_frame();
    let [confirm, back] = [Act::Confirm, Act::Pause].map(|act| frame.just_pressed(act));
    let up = state.repeats[0].tick(&frame, Act::Up, dt) as usize;
    let down = state.repeats[1].tick(&frame, Act::Down, dt) as usize;
    let is_unplugged = state.players.unplugged().is_some();
    state.shown_for += dt;
    match state.screen {
        Title if confirm => {
            state.players.leave_all();
            state.names = Default::default();
            show(game, Joining)?;
        }
        Title if !state.players.iter().any(|(_, map)| map.is_playing()) => show_title(game)?,
        Joining | Naming { .. } | GameOver if back => show_title(game)?,
        Joining if is_unplugged => state.players.leave_all(),
        Joining if state.players.len() == 2 => show(game, Naming { seat: 0 })?,
        Naming { seat } => {
            state.players.type_into(&mut state.names[seat], 12);
            match seat {
                0 if confirm => show(game, Naming { seat: 1 })?,
                _ if confirm => start(game, Match)?,
                _ => {}
            }
        }
        Match if state.fight.is_over() => show(game, GameOver)?,
        Match if back || is_unplugged => show(game, Paused { row: RESUME })?,
        Match if state.shown_for > NOTICE_TIME => state.notice.clear(),
        Paused { .. } if is_unplugged && back => show_title(game)?,
        Paused { .. } if is_unplugged => {}
        Paused { row } if back || confirm && row == RESUME => show(game, Match)?,
        Paused { row } if confirm => {
            if let Some(input) = state.players.get_mut(row / MOVES.len()) {
                input.start_capture();
            }
            show(game, Rebinding { row })?;
        }
        Paused { row } => {
            let row = (row + down + up * RESUME) % (RESUME + 1);
            state.screen = Paused { row };
        }
        Rebinding { row } => {
            let input = state
                .players
                .get_mut(row / MOVES.len())
                .ok_or("no player")?;
            let captured = input.take_captured();
            if captured.is_some() || back || is_unplugged {
                input.cancel_capture();
                show(game, Paused { row })?;
            }
            if let Some(binding) = captured.filter(|&key| key != Code::Escape.into()) {
                report(game, "Keys saved", |game| rebind(game, row, binding));
            }
        }
        GameOver if confirm && state.shown_for >= RESULT_TIME => start(game, Match)?,
        _ => {}
    }
    if matches!(game.state().screen, Match | Paused { .. } | GameOver) {
        if frame.just_pressed(Act::Save) && game.state().screen != GameOver {
            report(game, "Saved", save);
        } else if frame.just_pressed(Act::Load) {
            report(game, "Loaded", load);
        }
    }
    Ok(())
}

/// Tells the loop and the input what a screen needs of them.
fn show(game: &mut Brawl, screen: Screen) -> Result {
    let state = game.state_mut();
    if screen != state.screen {
        state.notice.clear();
    }
    (state.screen, state.shown_for) = (screen, Duration::ZERO);
    let players = &mut state.players;
    players.set_joining(screen == Screen::Joining);
    players.set_typing(matches!(screen, Screen::Naming { .. }));
    players.pop_context();
    if screen != Screen::Match {
        players.push_context("menu")?;
    }
    match screen {
        Screen::Title | Screen::Match => game.resume(),
        _ => game.pause(),
    }
    Ok(())
}

fn start(game: &mut Brawl, screen: Screen) -> Result {
    game.state_mut().fight = Fight::new()?;
    game.restart();
    show(game, screen)
}

/// Behind the title, two tapes fight.
fn show_title(game: &mut Brawl) -> Result {
    start(game, Screen::Title)?;
    let players = &mut game.state_mut().players;
    players.leave_all();
    for tape in TAPES {
        let seat = players.join(Controller::Nothing);
        let input = seat.and_then(|seat| players.get_mut(seat));
        input.ok_or("no free seat")?.play(Tape::from_bytes(tape)?)?;
    }
    Ok(())
}

/// Does something that may fail without ending the game, and tells the players how it went.
fn report(game: &mut Brawl, done: &str, work: impl FnOnce(&mut Brawl) -> Result) {
    let notice = work(game).map_or_else(|error| error.to_string(), |()| done.into());
    let state = game.state_mut();
    (state.notice, state.shown_for) = (notice, Duration::ZERO);
}

fn rebind(game: &mut Brawl, row: usize, binding: acron_input_map::Binding) -> Result {
    let (seat, action) = (row / MOVES.len(), MOVES[row % MOVES.len()]);
    let state = game.state_mut();
    (state.players).rebind_on_device(seat, action, binding, OnConflict::Swap)?;
    Ok((state.players).save_bindings(state.folder.join("bindings.toml"))?)
}

fn save(game: &mut Brawl) -> Result {
    let Game { fight, folder, .. } = game.state();
    fs::create_dir_all(folder)?;
    // Written beside the old save and then moved over it, so that a crash leaves one of the two.
    let new = folder.join("quick.new");
    fs::write(&new, bincode::serialize(&(fight, game.stepper()))?)?;
    Ok(fs::rename(new, folder.join("quick.save"))?)
}

fn load(game: &mut Brawl) -> Result {
    let bytes = fs::read(game.state().folder.join("quick.save"));
    let bytes = bytes.map_err(|error| format!("Cannot read the quick-save: {error}"))?;
    let (fight, stepper) = bincode::deserialize(&bytes)?;
    game.state_mut().fight = fight;
    game.set_stepper(stepper);
    match game.state().screen {
        Screen::GameOver => show(game, Screen::Match),
        _ => Ok(()),
    }
}
