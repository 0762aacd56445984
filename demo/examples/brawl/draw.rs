//! The picture: rectangles and lines of text on a canvas of 640 by 360, stretched over the window.

use acron_input_map::Controller;
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};

use crate::controls::{Act, MOVES};
use crate::fight::{HALF_SIZE, HEALTH, REACH};
use crate::screens::{Brawl, Game, RESUME, Screen};

const PIXELS_A_METRE: f32 = 40.0;
const FLOOR: f32 = 330.0;
const COLUMNS: usize = 80;
const COLOURS: [u32; 2] = [0x40_c0_ff, 0xff_90_40];

/// What the screen says. The first line is its heading.
pub fn text(game: &Game) -> Vec<String> {
    let Game { players, names, .. } = game;
    let name = |seat: usize| match names[seat].trim() {
        "" => format!("Player {}", seat + 1),
        name => name.into(),
    };
    let key = |seat, act| players.get(seat)?.prompt(act);
    let [confirm, back, save, load] = [Act::Confirm, Act::Pause, Act::Save, Act::Load]
        .map(|act| players.prompt(act).unwrap_or_default());
    let mut lines = match game.screen {
        Screen::Title => vec!["BRAWL".into(), format!("{confirm} to play")],
        Screen::Joining => vec![
            format!("Player {}, join", players.len() + 1),
            "Press one of your keys, or a button on a gamepad".into(),
            "Unless rebound, one has A, D, W and F, and the other the arrows and L".into(),
        ],
        Screen::Naming { seat } => {
            let keys = MOVES.map(|act| format!("{act:?} {}", key(seat, act).unwrap_or_default()));
            let heading = format!("Player {}'s name: {}_", seat + 1, names[seat]);
            vec![heading, keys.join(", "), format!("{confirm} to go on")]
        }
        Screen::Match => vec![format!("{} vs {}", name(0), name(1))],
        Screen::Paused { row: chosen } => {
            let rows = (0..RESUME).map(|row| {
                let (seat, act) = (row / MOVES.len(), MOVES[row % MOVES.len()]);
                let key = key(seat, act).unwrap_or("no key".into());
                format!("{}: {act:?} on {key}", name(seat))
            });
            let mut rows: Vec<_> = rows.chain(["Resume".into()]).collect();
            rows[chosen] = format!("> {} <", rows[chosen]);
            match players.unplugged() {
                Some(seat) => vec![
                    format!("{}, press a button on a gamepad", name(seat)),
                    format!("{back} to leave"),
                ],
                None => [
                    vec!["Paused".into()],
                    rows,
                    vec![format!("{save} saves, {load} loads")],
                ]
                .concat(),
            }
        }
        Screen::Rebinding { row } => {
            let (seat, act) = (row / MOVES.len(), MOVES[row % MOVES.len()]);
            let input = match players.controller(seat) {
                Some(Controller::Pad(_)) => "button",
                _ => "key",
            };
            vec![
                format!("Press a {input} for {act:?}"),
                format!("This is for {}. Esc cancels.", name(seat)),
            ]
        }
        Screen::GameOver => {
            let winner = game.fight.fighters.iter().position(|one| one.health > 0);
            let result = winner.map_or("A draw".into(), |seat| format!("{} wins", name(seat)));
            vec![result, format!("{confirm} to play again, {back} to leave")]
        }
    };
    let notice: Vec<char> = game.notice.chars().collect();
    lines.extend(notice.chunks(COLUMNS).map(String::from_iter));
    lines
}

pub fn picture(pixels: &mut [u32], [width, height]: [u32; 2], game: &Brawl, lines: &[String]) {
    pixels.fill(0x10_18_20);
    let mut fill = |[x, y]: [f32; 2], [half_x, half_y]: [f32; 2], colour| {
        let span = |centre: f32, half: f32, canvas: f32, window: u32| {
            let pixel = |at: f32| (at.clamp(0.0, canvas) * window as f32 / canvas) as usize;
            pixel(centre - half)..pixel(centre + half)
        };
        for row in span(y, half_y, 360.0, height) {
            pixels[row * width as usize..][span(x, half_x, 640.0, width)].fill(colour);
        }
    };
    fill([320.0, FLOOR + 15.0], [320.0, 15.0], 0x38_40_48);
    let fight = &game.state().fight;
    for (seat, fighter) in fight.fighters.iter().enumerate() {
        let pose = fight.physics.pose(fighter.body, game.alpha());
        let at = pose.unwrap_or_default().translation * PIXELS_A_METRE;
        let (x, y, colour) = (320.0 + at.x, FLOOR - at.y, COLOURS[seat]);
        fill([x, y], (HALF_SIZE * PIXELS_A_METRE).to_array(), colour);
        fill([x + 8.0 * fighter.facing, y - 24.0], [3.0, 3.0], 0x10_18_20);
        if !fighter.punch.is_stopped() {
            let arm = (REACH - HALF_SIZE.x) * PIXELS_A_METRE / 2.0;
            fill([x + arm * fighter.facing, y - 6.0], [arm, 5.0], colour);
        }
        for heart in 0..HEALTH {
            let x = [20.0, 540.0][seat] + 20.0 * f32::from(heart);
            let size = if heart < fighter.health { 7.0 } else { 2.0 };
            fill([x, 20.0], [size; 2], colour);
        }
    }
    for (number, line) in lines.iter().enumerate() {
        let (dot, top) = match number {
            0 => (2.0, 40.0),
            _ => (1.0, 54.0 + 15.0 * number as f32),
        };
        let left = 320.0 - 4.0 * dot * line.chars().count().min(COLUMNS) as f32;
        for (column, letter) in line.chars().enumerate() {
            let glyph = BASIC_FONTS.get(letter).or(LATIN_FONTS.get(letter));
            let bits = u64::from_le_bytes(glyph.unwrap_or([0x7e; 8]));
            for bit in (0..64).filter(|bit| bits >> bit & 1 == 1) {
                let [x, y] = [8 * column + bit % 8, bit / 8].map(|at| (at as f32 + 0.5) * dot);
                fill([left + x, top + y], [dot / 2.0; 2], 0xff_ff_ff);
            }
        }
    }
}
