//! Prints the results, as Markdown tables or as JSON.

use std::io::{self, Write};

use crate::contests::{CONTESTS, Contest};
use crate::race::Times;
use crate::{exactness, input, leafwing};

fn run(contest: &Contest) -> io::Result<Times> {
    (contest.run)().map_err(|mismatch| io::Error::other(format!("{}: {mismatch}", contest.name)))
}

/// One object, from the name of each contest with a target to the peer's time divided by ours.
pub fn json(out: &mut impl Write) -> io::Result<()> {
    let mut fields = Vec::new();
    for contest in CONTESTS.iter().filter(|contest| contest.target.is_some()) {
        fields.push(format!(
            "  \"{}\": {:.3}",
            contest.name,
            run(contest)?.ratio()
        ));
    }
    writeln!(out, "{{\n{}\n}}", fields.join(",\n"))
}

pub fn tables(out: &mut impl Write) -> io::Result<()> {
    speed(out)?;
    writeln!(out)?;
    exactness(out)?;
    writeln!(out)?;
    taps(out)
}

fn speed(out: &mut impl Write) -> io::Result<()> {
    let mut table = Table::new(out, 32, ["Speed", "Ours", "Peer", "Peer / ours", "Target"])?;
    for contest in CONTESTS {
        let times = run(contest)?;
        let target = match contest.target {
            Some(target) if times.ratio() < target => format!("{target} MISSED"),
            Some(target) => target.to_string(),
            None => String::new(),
        };
        let name = format!("`{}`", contest.name);
        table.row([
            name,
            time(times.ours),
            time(times.peer),
            figure(times.ratio()),
            target,
        ])?;
    }
    Ok(())
}

fn exactness(out: &mut impl Write) -> io::Result<()> {
    let mut table = Table::new(out, 48, ["Exactness", "Right", "Ours", "Bevy", "game-loop"])?;
    for count in exactness::counts() {
        let [right, ours, bevy] = [count.right, count.ours, count.bevy].map(|it| it.to_string());
        let game_loop = count
            .game_loop
            .map_or_else(String::new, |it| it.to_string());
        table.row([count.what.into(), right, ours, bevy, game_loop])?;
    }
    Ok(())
}

fn taps(out: &mut impl Write) -> io::Result<()> {
    let title = format!("Taps of 5 ms seen, of {}", input::TAPS);
    let mut table = Table::new(out, 32, [&title, "Ours", "leafwing"])?;
    for fps in [20, 60, 240] {
        let [ours, peer] =
            [input::taps_seen, leafwing::taps_seen].map(|seen| seen(fps).to_string());
        table.row([format!("At {fps} fps"), ours, peer])?;
    }
    Ok(())
}

/// Prints each row as it comes, since a row takes a while to measure.
struct Table<'a, W, const COLUMNS: usize> {
    out: &'a mut W,
    first_width: usize,
}

impl<'a, W: Write, const COLUMNS: usize> Table<'a, W, COLUMNS> {
    fn new(out: &'a mut W, first_width: usize, headings: [&str; COLUMNS]) -> io::Result<Self> {
        let mut table = Self { out, first_width };
        table.row(headings.map(String::from))?;
        table.row(std::array::from_fn(|column| {
            if column == 0 { "---" } else { "--:" }.into()
        }))?;
        Ok(table)
    }

    fn row(&mut self, cells: [String; COLUMNS]) -> io::Result<()> {
        write!(self.out, "| {:1$} |", cells[0], self.first_width)?;
        for cell in &cells[1..] {
            write!(self.out, " {cell:>11} |")?;
        }
        writeln!(self.out)
    }
}

fn figure(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.2}"),
        10.0..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

fn time(nanos: f64) -> String {
    match nanos {
        ..1e3 => format!("{} ns", figure(nanos)),
        1e3..1e6 => format!("{} µs", figure(nanos / 1e3)),
        _ => format!("{} ms", figure(nanos / 1e6)),
    }
}
