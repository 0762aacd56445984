//! A snapshot as its differences from another.

use core::{array, fmt, ops::Range};

use crate::Snapshot;
use crate::actions::buttons::ButtonSet;

// Each field's bit in the mask. The commonest come first, so that the mask is mostly one byte.
const HELD: usize = 0;
const ONES: usize = 1;
const LEVELS: Range<usize> = 2..10;
const DISTANCES: Range<usize> = 10..14;
const CANCELLED: usize = 14;
const TWOS: usize = 15;
const FOURS: usize = 16;
const FIELDS: usize = 17;

/// Why bytes are not a snapshot's delta.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeltaError {
    /// The bytes end before the delta does.
    Truncated,
    /// The mask names a field that this version does not have.
    UnknownField,
    /// A number is too large for its field, or is not in its shortest form.
    BadNumber,
}

impl fmt::Display for DeltaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Truncated => "a snapshot's delta is cut short",
            Self::UnknownField => "a snapshot's delta names an unknown field",
            Self::BadNumber => "a snapshot's delta has a number that is too large or too long",
        })
    }
}

impl core::error::Error for DeltaError {}

/// # Delta coding
///
/// A delta is a mask, and then one number for each set bit of it, from the lowest. The mask and
/// the numbers are unsigned LEB128 in the shortest form. A field whose number is 0 is left out.
///
/// | Bit | Field | Number |
/// |---|---|---|
/// | 0 | Held | Its bits, XOR the base's |
/// | 1, 15, 16 | The ones, twos and fours of the press counts | Their bits |
/// | 2 to 9 | The levels | The level less the base's, wrapped to an `i32`, in zigzag form |
/// | 10 to 13 | The distances | The distance in zigzag form |
/// | 14 | Cancelled | Its bits |
///
/// Bits and units are those of [`to_bytes`](Self::to_bytes). Zigzag form numbers 0, -1, 1, -2 as
/// 0, 1, 2, 3. This is version 1, which every later release reads. Higher bits are kept for those.
impl Snapshot {
    /// The length of the longest delta. The shortest is one byte.
    pub const MAX_DELTA_BYTES: usize = 113;

    /// Appends this snapshot's differences from `base`, which the reader must have too: the one
    /// before it in the same packet, or the default.
    ///
    /// ```
    /// use acron_input_map::{InputMap, Snapshot};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// input.tap("jump");
    /// let mut packet = Vec::new();
    /// input.snapshot().write_delta(Snapshot::default(), &mut packet);
    /// assert_eq!(packet, [0b10, 0b1]);
    ///
    /// let mut rest = packet.as_slice();
    /// assert_eq!(Snapshot::read_delta(Snapshot::default(), &mut rest), Ok(input.snapshot()));
    /// assert!(rest.is_empty());
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn write_delta(self, base: Self, out: &mut impl Extend<u8>) {
        let mut numbers = [0; FIELDS];
        numbers[HELD] = self.held.bits() ^ base.held.bits();
        numbers[CANCELLED] = self.cancelled.bits();
        [numbers[ONES], numbers[TWOS], numbers[FOURS]] = self.presses.map(ButtonSet::bits);
        for (channel, number) in numbers[LEVELS].iter_mut().enumerate() {
            *number = zigzag(self.levels[channel].wrapping_sub(base.levels[channel]));
        }
        numbers[DISTANCES].copy_from_slice(&self.distances.map(zigzag));

        let present = (0..FIELDS).filter(|&field| numbers[field] != 0);
        write_number(present.clone().map(|field| 1 << field).sum(), out);
        present.for_each(|field| write_number(numbers[field], out));
    }

    /// Reads one delta from the front of `bytes`, and moves `bytes` past it. It never panics or allocates.
    ///
    /// # Errors
    /// Unless the bytes begin with what [`write_delta`](Self::write_delta) writes for some
    /// snapshot. `bytes` is then left as it was.
    pub fn read_delta(base: Self, bytes: &mut &[u8]) -> Result<Self, DeltaError> {
        let mut rest = *bytes;
        let mut mask = read_number(&mut rest)?;
        if mask >> FIELDS != 0 {
            return Err(DeltaError::UnknownField);
        }
        let mut numbers = [0; FIELDS];
        while mask != 0 {
            let field = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            let number = read_number(&mut rest)?;
            let is_i32 = (LEVELS.start..DISTANCES.end).contains(&field);
            if number == 0 || (is_i32 && number > u32::MAX.into()) {
                return Err(DeltaError::BadNumber);
            }
            numbers[field] = number;
        }
        *bytes = rest;
        Ok(Self {
            held: ButtonSet::from_bits(numbers[HELD] ^ base.held.bits()),
            cancelled: ButtonSet::from_bits(numbers[CANCELLED]),
            presses: [ONES, TWOS, FOURS].map(|field| ButtonSet::from_bits(numbers[field])),
            levels: array::from_fn(|i| base.levels[i].wrapping_add(unzigzag(numbers[LEVELS][i]))),
            distances: array::from_fn(|i| unzigzag(numbers[DISTANCES][i])),
            ..Self::default()
        })
    }
}

fn zigzag(value: i32) -> u64 {
    u64::from(((value << 1) ^ (value >> 31)) as u32)
}

fn unzigzag(number: u64) -> i32 {
    (number >> 1) as i32 ^ -((number & 1) as i32)
}

pub(crate) fn write_number(mut number: u64, out: &mut impl Extend<u8>) {
    while number >= 0x80 {
        out.extend([number as u8 | 0x80]);
        number >>= 7;
    }
    out.extend([number as u8]);
}

pub(crate) fn read_number(bytes: &mut &[u8]) -> Result<u64, DeltaError> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let (&byte, rest) = bytes.split_first().ok_or(DeltaError::Truncated)?;
        *bytes = rest;
        let part = u64::from(byte & 0x7f);
        if part.leading_zeros() < shift || (byte == 0 && shift > 0) {
            break;
        }
        number += part << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(DeltaError::BadNumber)
}
