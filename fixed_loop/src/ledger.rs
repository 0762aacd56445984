//! Where the time went.

use core::{fmt, time::Duration};

use crate::time::{self, FEMTOS_PER_NANO};

/// The running totals, in femtoseconds. Each is booked when it happens; none is a remainder of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Books {
    #[cfg_attr(feature = "serde", serde(with = "time::wide"))]
    pub fed: i128,
    #[cfg_attr(feature = "serde", serde(with = "time::wide"))]
    pub stepped: i128,
    #[cfg_attr(feature = "serde", serde(with = "time::wide"))]
    pub skipped: i128,
    #[cfg_attr(feature = "serde", serde(with = "time::wide"))]
    pub paused: i128,
    /// This and the next two are signed: positive where the game gained time.
    #[cfg_attr(feature = "serde", serde(with = "time::wide"))]
    pub scaled: i128,
    #[cfg_attr(feature = "serde", serde(with = "time::wide"))]
    pub borrowed: i128,
    #[cfg_attr(feature = "serde", serde(with = "time::wide"))]
    pub retimed: i128,
}

impl Books {
    pub(crate) fn ledger(&self, simulated: i128, pending: i128) -> Ledger {
        let signed = [self.scaled, self.borrowed, self.retimed];
        let [sped_up, borrowed, rate_gain] = signed.map(|net| net.max(0));
        let [slowed_down, withheld, rate_loss] = signed.map(|net| -net.min(0));
        let [fed, stepped, sped_up, borrowed, rate_gain] =
            round_together([self.fed, self.stepped, sped_up, borrowed, rate_gain]);
        let [
            simulated,
            skipped,
            paused,
            slowed_down,
            withheld,
            rate_loss,
            pending,
        ] = round_together([
            simulated,
            self.skipped,
            self.paused,
            slowed_down,
            withheld,
            rate_loss,
            pending,
        ]);
        Ledger {
            fed,
            stepped,
            sped_up,
            borrowed,
            rate_gain,
            simulated,
            pending,
            skipped,
            paused,
            slowed_down,
            withheld,
            rate_loss,
        }
    }
}

/// Rounds to nanoseconds and carries each error into the next term, so that equal sums stay equal.
fn round_together<const N: usize>(terms: [i128; N]) -> [Duration; N] {
    let mut excess = 0;
    terms.map(|term| {
        let owed = term - excess;
        excess = (-owed).rem_euclid(FEMTOS_PER_NANO);
        time::duration(owed)
    })
}

macro_rules! ledger {
    ($(#[$doc:meta])* $($side:ident { $($(#[$term_doc:meta])* $term:ident,)* })*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Ledger {
            $($($term: Duration,)*)*
        }

        impl Ledger {
            $($(
                $(#[$term_doc])*
                pub const fn $term(&self) -> Duration {
                    self.$term
                }
            )*)*

            $(
                #[doc = concat!("The names and values of one side of the balance:", $(" `", stringify!($term), "`",)* ".")]
                pub fn $side(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
                    [$((stringify!($term), self.$term)),*].into_iter()
                }
            )*
        }
    };
}

ledger! {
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
    sources {
        /// The frame times that were fed in.
        fed,
        /// The steps that `step` ran without being paid for.
        stepped,
        /// What a time scale above 1 added.
        sped_up,
        /// How far smoothing has the game ahead of the clock.
        borrowed,
        /// What keeping alpha added to the pending time when the rate fell.
        rate_gain,
    }
    uses {
        /// The steps that have run: the same as `elapsed`.
        simulated,
        /// Paid for and not yet run.
        pending,
        /// Dropped by the overload policy.
        skipped,
        /// Passed while paused or stopped, with the due steps that a pause or stop called off.
        paused,
        /// What a time scale below 1 removed.
        slowed_down,
        /// How far smoothing has the game behind the clock.
        withheld,
        /// What keeping alpha removed from the pending time when the rate rose.
        rate_loss,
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
