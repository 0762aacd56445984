//! Changes to the loop that objects ask for, which wait for the step boundary.

use crate::Rate;
use crate::time::scale::TimeScale;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Requests {
    pub rate: Option<Rate>,
    pub time_scale: Option<TimeScale>,
    pub paused: Option<bool>,
    /// The longest freeze, in femtoseconds.
    pub freeze: i128,
    pub stop: bool,
}
