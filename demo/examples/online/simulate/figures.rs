//! A simulated run's figures, as they are printed. `docs/figures.md` defines them.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures {
    pub presses_sent: u64,
    pub presses_seen: u64,
    pub on_tick_percent: f64,
    pub lead_min: f64,
    pub lead_max: f64,
    /// Infinite, or null in JSON, if the lead never settles.
    pub settle_s: f64,
    pub upstream_bytes_per_s: f64,
    pub jerky_percent: f64,
    pub age_ms: f64,
}

impl Figures {
    pub fn table(&self, obvious: &Self) -> String {
        let row = |name, ours: &str, obvious: &str| format!("{name:<24}{ours:>14}{obvious:>18}\n");
        let mut table = row("", "This example", "The obvious way");
        for ((name, ours), (_, obvious)) in self.cells().into_iter().zip(obvious.cells()) {
            table += &row(name, &ours, &obvious);
        }
        table
    }

    fn cells(&self) -> [(&'static str, String); 9] {
        let cell = |name, value: f64, decimals: usize| match value {
            f64::INFINITY => (name, "never".into()),
            _ => (name, format!("{value:.decimals$}")),
        };
        [
            cell("presses_sent", self.presses_sent as f64, 0),
            cell("presses_seen", self.presses_seen as f64, 0),
            cell("on_tick_percent", self.on_tick_percent, 2),
            cell("lead_min", self.lead_min, 2),
            cell("lead_max", self.lead_max, 2),
            cell("settle_s", self.settle_s, 2),
            cell("upstream_bytes_per_s", self.upstream_bytes_per_s, 0),
            cell("jerky_percent", self.jerky_percent, 2),
            cell("age_ms", self.age_ms, 0),
        ]
    }
}
