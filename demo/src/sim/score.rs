//! The score, which only enemies' `died` signals change.

/// What an enemy's `died` signal carries.
#[derive(Debug, Clone, Copy)]
pub struct Death {
    pub points: u32,
    pub by_turret: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Score {
    pub points: u32,
    pub kills: u32,
    pub turret_kills: u32,
    /// The most points of any round so far.
    pub best: u32,
}

impl Score {
    pub fn on_enemy_died(&mut self, death: Death) {
        self.kills += 1;
        if death.by_turret {
            self.turret_kills += 1;
            self.points += death.points / 2;
        } else {
            self.points += death.points;
        }
        self.best = self.best.max(self.points);
    }
}
