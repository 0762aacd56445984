//! The guess for a snapshot that is missing.

use super::InputMap;
use crate::step::snapshot::round_to_units;
use crate::{Action, Snapshot};

impl<A: Action> InputMap<A> {
    /// The guess for the step after `last`: [`Snapshot::predicted`], with the axes put right after a tap.
    ///
    /// A key that is tapped within a step moves its axis for that step, and `predicted` repeats
    /// that level with nothing held. Here, an axis with such a tap goes back to what its held
    /// directions give, as keys and with this map's tuning. Nothing that the map was fed plays a part.
    ///
    /// ```
    /// let mut input = acron_input_map::InputMap::builder()
    ///     .held("left", &["a"])
    ///     .held("right", &["d"])
    ///     .axis("walk", ["left", "right"])
    ///     .build()?;
    /// input.tap("right");
    /// assert_eq!(input.state().axis("walk"), 1.0);
    ///
    /// let guess = input.predict(input.snapshot());
    /// input.end_step();
    /// assert_eq!((guess, input.state().axis("walk")), (input.snapshot(), 0.0));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    #[must_use]
    pub fn predict(&self, last: Snapshot) -> Snapshot {
        let mut next = last.predicted();
        let tapped = last.pressed() - last.held;
        if tapped.is_empty() {
            return next;
        }
        for axis in &self.resolver.analogs.actions {
            let is_tapped = !(axis.source.buttons() & tapped).is_empty();
            let Some(first) = axis.channel.filter(|_| is_tapped) else {
                continue;
            };
            let levels = &mut next.levels[first..][..axis.kind.width()];
            let mut keys = [0.0; 2];
            for (part, pair) in axis.source.directions().into_iter().flatten().enumerate() {
                let pair = [pair.negative, pair.positive];
                let [negative, positive] = pair.map(|button| last.held.contains(button));
                keys[part] = if (negative || positive) && !pair.iter().any(|&b| tapped.contains(b))
                {
                    // Only the level tells which of two held keys won, or that the sender inverts the axis.
                    levels[part].signum() as f32 * axis.tuning.factors()[part].signum()
                } else {
                    f32::from(i8::from(positive) - i8::from(negative))
                };
            }
            for (level, part) in levels.iter_mut().zip(axis.tuning.scale(keys.into())) {
                *level = round_to_units(part);
            }
        }
        next
    }
}
