//! Where the time went.

use core::{fmt, time::Duration};

use crate::time::{self, FEMTOS_PER_NANO};

/// The running totals, in femtoseconds. Each is added to as it happens; none is a remainder of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub fed: i128,
    pub stepped: i128,
    pub skipped: i128,
    pub paused: i128,
    /// This and the next two are signed: positive where the game gained time.
    pub scaled: i128,
    pub borrowed: i128,
    pub retimed: i128,
}

impl Totals {
    pub(crate) fn ledger(&self, simulated: i128, pending: i128) -> Ledger {
        let (mut source, mut spent) = (carrying_round(), carrying_round());
        Ledger {
            fed: source(self.fed),
            stepped: source(self.stepped),
            sped_up: source(self.scaled.max(0)),
            borrowed: source(self.borrowed.max(0)),
            rate_gain: source(self.retimed.max(0)),
            simulated: spent(simulated),
            skipped: spent(self.skipped),
            paused: spent(self.paused),
            slowed_down: spent(-self.scaled.min(0)),
            withheld: spent(-self.borrowed.min(0)),
            rate_loss: spent(-self.retimed.min(0)),
            pending: spent(pending),
        }
    }
}

/// Rounds terms to nanoseconds and carries each error into the next, so that equal sums stay equal.
fn carrying_round() -> impl FnMut(i128) -> Duration {
    let mut excess = 0;
    move |term| {
        let owed = term - excess;
        excess = (-owed).rem_euclid(FEMTOS_PER_NANO);
        time::duration(owed)
    }
}

/// Where all the time went. It balances to the nanosecond, always.
///
/// ```text
/// fed + stepped + sped_up + borrowed + rate_gain
///     = simulated + pending + skipped + paused + slowed_down + withheld + rate_loss
/// ```
///
/// The time scale, smoothing and rate changes can each add or remove time. Each has a term on
/// both sides, for its net effect so far, and one of the two is zero.
///
/// ```
/// let mut stepper = acron_fixed_loop::Stepper::default();
/// assert_eq!(stepper.advance(0.125).count(), 5);
/// let ledger = stepper.ledger();
/// assert_eq!(ledger.fed(), ledger.simulated() + ledger.pending() + ledger.skipped());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ledger {
    fed: Duration,
    stepped: Duration,
    sped_up: Duration,
    borrowed: Duration,
    rate_gain: Duration,
    simulated: Duration,
    pending: Duration,
    skipped: Duration,
    paused: Duration,
    slowed_down: Duration,
    withheld: Duration,
    rate_loss: Duration,
}

impl Ledger {
    /// The frame times that were fed in.
    pub const fn fed(&self) -> Duration {
        self.fed
    }

    /// The steps that `step` ran, or `jump_to` passed over, without being paid for.
    pub const fn stepped(&self) -> Duration {
        self.stepped
    }

    /// What a time scale above 1 added.
    pub const fn sped_up(&self) -> Duration {
        self.sped_up
    }

    /// How far smoothing has the game ahead of the clock.
    pub const fn borrowed(&self) -> Duration {
        self.borrowed
    }

    /// What keeping alpha added to the pending time when the rate fell.
    pub const fn rate_gain(&self) -> Duration {
        self.rate_gain
    }

    /// The steps that have run: the same as `elapsed`.
    pub const fn simulated(&self) -> Duration {
        self.simulated
    }

    /// Paid for and not yet run.
    pub const fn pending(&self) -> Duration {
        self.pending
    }

    /// Dropped by the overload policy, or by a jump back to an earlier step.
    pub const fn skipped(&self) -> Duration {
        self.skipped
    }

    /// Passed while paused, stopped or frozen, with the due steps that a pause or stop called off.
    pub const fn paused(&self) -> Duration {
        self.paused
    }

    /// What a time scale below 1 removed.
    pub const fn slowed_down(&self) -> Duration {
        self.slowed_down
    }

    /// How far smoothing has the game behind the clock.
    pub const fn withheld(&self) -> Duration {
        self.withheld
    }

    /// What keeping alpha removed from the pending time when the rate rose.
    pub const fn rate_loss(&self) -> Duration {
        self.rate_loss
    }

    /// The names and values of the balance's left side, in order.
    pub fn sources(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        [
            ("fed", self.fed),
            ("stepped", self.stepped),
            ("sped_up", self.sped_up),
            ("borrowed", self.borrowed),
            ("rate_gain", self.rate_gain),
        ]
        .into_iter()
    }

    /// The names and values of the balance's right side, in order.
    pub fn uses(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        [
            ("simulated", self.simulated),
            ("pending", self.pending),
            ("skipped", self.skipped),
            ("paused", self.paused),
            ("slowed_down", self.slowed_down),
            ("withheld", self.withheld),
            ("rate_loss", self.rate_loss),
        ]
        .into_iter()
    }
}

/// The balance on one line, without the terms that are zero.
impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_side(f, self.sources())?;
        f.write_str(" = ")?;
        write_side(f, self.uses())
    }
}

fn write_side(
    f: &mut fmt::Formatter<'_>,
    terms: impl Iterator<Item = (&'static str, Duration)>,
) -> fmt::Result {
    for (index, (name, time)) in terms.enumerate() {
        if index == 0 {
            write!(f, "{name} {time:?}")?;
        } else if !time.is_zero() {
            write!(f, " + {name} {time:?}")?;
        }
    }
    Ok(())
}
