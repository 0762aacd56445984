//! Turning a replay of format 1 into a tape. It is read as a stream, so no size that it claims is allocated.
//!
//! After the header, with numbers little-endian:
//!
//! | Part | Bytes |
//! |---|---|
//! | The number of actions, 256 at most | A `u32` |
//! | Each action, in order | A `u8` length, and that many bytes of UTF-8 |
//! | A rate, before the first step and before each step at which it changes | `R`, then the numerator and the denominator as `u32` |
//! | A step | `S`, the 88 bytes of `Snapshot::to_bytes`, and the checksum after that step as a `u64` |
//! | The end | `E`, as the last byte |

use std::io::{self, ErrorKind, Read};

use acron_fixed_loop::Rate;
use acron_input_map::{GestureWindows, InputMap, Snapshot, Tape, TapeWriter};
use anyhow::{Context, Error, Result, bail, ensure};

use crate::sim::{Act, RATES};

/// More than an input map can declare.
const MAX_ACTIONS: u32 = 256;
const CUT_OFF: &str = "it is cut off inside its header";

/// Reads the list of actions, and describes the first place at which it differs from the game's.
/// It has no kinds, so the steps can only be played by position.
pub fn read_actions(source: &mut impl Read, controls: &InputMap<Act>) -> Result<Option<String>> {
    let count = number(source)?;
    ensure!(
        count <= MAX_ACTIONS,
        "it claims {count} actions, and the limit is {MAX_ACTIONS}"
    );
    let (mut ours, mut difference) = (controls.state().names(), None);
    for _ in 0..count {
        let [length] = bytes(source).context(CUT_OFF)?;
        let mut name = vec![0; usize::from(length)];
        source.read_exact(&mut name).context(CUT_OFF)?;
        let theirs = String::from_utf8(name)
            .ok()
            .context("an action's name is not UTF-8")?;
        difference = difference.or(match ours.next() {
            Some(ours) if ours == theirs => None,
            Some(ours) => Some(format!(
                "has the action {theirs:?} where this game has {ours:?}"
            )),
            None => Some(format!("has the action {theirs:?}, which this game lacks")),
        });
    }
    Ok(difference.or(ours
        .next()
        .map(|ours| format!("lacks this game's action {ours:?}"))))
}

/// As many steps as can be played, and the damage that follows them.
pub fn read_steps(mut source: impl Read, controls: &InputMap<Act>) -> (Tape, Option<Error>) {
    let mut state = controls.new_state();
    let (mut writer, mut has_rate) = (TapeWriter::new(&state), false);
    let mut read_to_end_mark = || loop {
        match bytes(&mut source)? {
            [b'R'] => {
                let [steps, seconds] =
                    [bytes(&mut source)?, bytes(&mut source)?].map(u32::from_le_bytes);
                let rate = playable((steps, seconds))?;
                state.set_gesture_windows(GestureWindows::for_rate(rate)?);
                writer.set_rate(rate);
                has_rate = true;
            }
            [b'S'] => {
                ensure!(has_rate, "a step comes before any rate");
                let (snapshot, checksum) = (bytes(&mut source)?, bytes(&mut source)?);
                state.advance(Snapshot::from_bytes(snapshot));
                writer.push(&state);
                writer.check(u64::from_le_bytes(checksum));
            }
            [b'E'] => {
                ensure!(source.read(&mut [0])? == 0, "more bytes follow an end mark");
                return Ok(());
            }
            [tag] => bail!("no record starts with the byte {tag:#04x}"),
        }
    };
    match read_to_end_mark() {
        Ok(()) => (writer.finish(), None),
        Err(error) => {
            let kind = error.downcast_ref().map(io::Error::kind);
            let damage = (kind != Some(ErrorKind::UnexpectedEof)).then_some(error);
            (writer.cut_off(), damage)
        }
    }
}

pub fn playable(rate: (u32, u32)) -> Result<Rate> {
    let rate = Rate::try_from(rate)?;
    ensure!(
        RATES.contains(&rate.hz()),
        "a rate of {rate} Hz is outside {RATES:?}"
    );
    Ok(rate)
}

/// A number of the header.
pub fn number(source: &mut impl Read) -> Result<u32> {
    bytes(source).map(u32::from_le_bytes).context(CUT_OFF)
}

fn bytes<const N: usize>(source: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes)?;
    Ok(bytes)
}
