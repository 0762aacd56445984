//! Scores the controllers on seeded, simulated loads: first a population of random machines, then
//! fixed loads behind a swap chain, and then loads with no queue, where real captures can be added.
//!
//! ```text
//! cargo run --release -p acron_governor --example governor_benchmark -- [CAPTURE]...
//! ```

mod chain_loads;
mod machine;
mod plot;
mod population;
mod scenarios;
mod swap_chain;

use chain_loads::{CHAIN_VARIATIONS, ChainLoad, TIMERS};
use clap::{ArgMatches, Command, arg, value_parser};
use machine::{Machine, Score};
use population::{Member, is_served_badly};
use scenarios::{Player, Scenario, VARIATIONS, score};
use std::io::{self, Write};
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use swap_chain::ChainScore;

const NO_QUEUE: &str = "Late / pixels / changes";

type Group = (String, Vec<Scenario>);

fn main() -> ExitCode {
    let flags = Command::new("governor_benchmark")
        .about("Scores the controllers on random machines, behind a swap chain, and with no queue")
        .arg(
            arg!([CAPTURE] ... "A file of GPU or frame times, one in milliseconds a line")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            arg!(--seed <N> "The first seed")
                .value_parser(value_parser!(u32))
                .default_value("101"),
        )
        .arg(
            arg!(--runs <N> "How many seeds")
                .value_parser(value_parser!(u32).range(1..=10_000))
                .default_value("10"),
        )
        .arg(
            arg!(--machines <N> "How many random machines, from the first seed on")
                .value_parser(value_parser!(u32).range(0..=1_000_000))
                .default_value("1000"),
        )
        .arg(
            arg!(--latency <N> "The hint to give behind the swap chain: 2 for three images")
                .value_parser(value_parser!(u32).range(0..=16)),
        )
        .arg(arg!(--each "Show each scenario, and each machine that is served badly"))
        .arg(
            arg!(--vary "Score the predictive controller under other conditions")
                .conflicts_with("each"),
        )
        .arg(
            arg!(--plot <FILE> "Write an SVG plot of the first seed")
                .value_parser(value_parser!(PathBuf)),
        )
        .get_matches();
    match run(&flags, &mut io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(flags: &ArgMatches, out: &mut impl Write) -> io::Result<()> {
    let [first, runs, machines] = ["seed", "runs", "machines"]
        .map(|flag| u64::from(*flags.get_one::<u32>(flag).expect("it has a default")));
    let seeds = first..=first + runs - 1;
    let (timed, blind) = (scenarios::timed(), scenarios::blind());
    if let Some(path) = flags.get_one::<PathBuf>("plot") {
        let panels = [
            (
                "With GPU times: the load ramps from 12 ms to 30 ms and back",
                &timed[3],
            ),
            (
                "With GPU times: the CPU takes 26 ms from 20 s to 40 s",
                &timed[6],
            ),
            (
                "Under vsync with no GPU times: the load is 26 ms from 20 s to 40 s",
                &blind[0],
            ),
        ];
        let mut svg = Vec::new();
        plot::write(&mut svg, &panels, first)?;
        std::fs::write(path, svg).map_err(|error| in_file(path, error))?;
    }

    let mut groups: Vec<Group> = vec![
        ("Timed".into(), timed.clone()),
        ("Timed, with spikes".into(), scenarios::with_spikes(timed)),
        ("Blind".into(), blind.clone()),
        ("Blind, with spikes".into(), scenarios::with_spikes(blind)),
    ];
    for path in flags.get_many::<PathBuf>("CAPTURE").into_iter().flatten() {
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        groups.push((
            name,
            scenarios::real(&read_capture(path).map_err(|error| in_file(path, error))?),
        ));
    }
    let hint = flags.get_one("latency").copied();
    if flags.get_flag("vary") {
        let varied = CHAIN_VARIATIONS.iter().map(|(name, change)| {
            let mut loads = chain_loads::loads();
            loads.iter_mut().for_each(change);
            (*name, loads)
        });
        behind_chain(out, varied, hint, &seeds)?;
        vary(out, &groups, &seeds)
    } else {
        if machines > 0 {
            on_population(out, first..first + machines, flags.get_flag("each"))?;
        }
        let loads = chain_loads::loads().into_iter();
        behind_chain(
            out,
            loads.map(|load| (load.scenario.name, vec![load])),
            hint,
            &seeds,
        )?;
        compare(out, &groups, &seeds, flags.get_flag("each"))
    }
}

fn on_population(out: &mut impl Write, seeds: Range<u64>, each: bool) -> io::Result<()> {
    let members = seeds.map(Member::draw);
    let played: Vec<_> = members.map(|member| (member.scores(), member)).collect();
    let own = |has: fn(&Machine) -> bool| -> Vec<ChainScore> {
        let chosen = played.iter().filter(|(_, member)| has(&member.machine));
        chosen.map(|([own, _], _)| *own).collect()
    };
    let rows = [
        ("All", own(|_| true)),
        (
            "A GPU time for each frame",
            own(|it| it.gpu_timer && it.gpu_every == 1),
        ),
        (
            "Fewer GPU times",
            own(|it| it.gpu_timer && it.gpu_every > 1),
        ),
        ("No GPU times", own(|it| !it.gpu_timer)),
        (
            "All, with no timers",
            played.iter().map(|([_, bare], _)| *bare).collect(),
        ),
    ];
    let columns = [
        "Served badly",
        "Mean frames / pixels",
        "Least frames / pixels",
    ];
    heading(out, "Random machines", &columns)?;
    for (name, scores) in rows.into_iter().filter(|(_, scores)| !scores.is_empty()) {
        let badly = scores.iter().filter(|score| is_served_badly(score)).count();
        let least = |part: fn(&ChainScore) -> f64| scores.iter().map(part).fold(f64::MAX, f64::min);
        let (frames, pixels) = (least(|score| score.frames), least(|score| score.pixels));
        let mean = ChainScore::mean(scores.iter().copied());
        let cells = [
            format!("{badly} of {}", scores.len()),
            format!("{:5.1} / {:5.1}", mean.frames, mean.pixels),
            format!("{frames:5.1} / {pixels:5.1}"),
        ];
        row(out, name, cells)?;
    }
    let cost = |part: fn(&ChainScore) -> f64| {
        let losses = played
            .iter()
            .map(|([own, bare], _)| part(bare).min(100.0) - part(own));
        losses.fold(0.0, f64::max)
    };
    let (frames, pixels) = (cost(|score| score.frames), cost(|score| score.pixels));
    let worse = played
        .iter()
        .filter(|([own, bare], _)| own.is_much_worse_than(bare))
        .count();
    writeln!(
        out,
        "\nTimers make {worse} much worse, and cost at most {frames:.1} frames and {pixels:.1} pixels.\n"
    )?;
    for ([own, _], member) in played
        .iter()
        .filter(|([own, _], _)| each && is_served_badly(own))
    {
        writeln!(out, "{own:.1?} on {member:.3?}\n")?;
    }
    Ok(())
}

/// Prints a row for each name, with the mean over its loads.
fn behind_chain(
    out: &mut impl Write,
    rows: impl Iterator<Item = (&'static str, Vec<ChainLoad>)>,
    hint: Option<u32>,
    seeds: &RangeInclusive<u64>,
) -> io::Result<()> {
    let columns = ["Both timers", "CPU timer only", "Neither"];
    heading(out, "Frames / pixels / changes / torn", &columns)?;
    for (name, loads) in rows {
        let cells = TIMERS.map(|timers| {
            let scores = loads
                .iter()
                .map(|load| load.score(timers, hint, seeds.clone()));
            let ChainScore {
                frames,
                pixels,
                changes,
                torn,
            } = ChainScore::mean(scores);
            format!("{frames:5.1} / {pixels:5.1} / {changes:2.0} / {torn:3.0}")
        });
        row(out, name, cells)?;
    }
    writeln!(out)
}

fn compare(
    out: &mut impl Write,
    groups: &[Group],
    seeds: &RangeInclusive<u64>,
    each: bool,
) -> io::Result<()> {
    let scores = |group: &[Scenario]| {
        [Player::Stepped, Player::Predictive, Player::Oracle]
            .map(|player| cell(score(group, player, seeds.clone())))
    };
    heading(out, NO_QUEUE, &["Governor", "PredictiveGovernor", "Oracle"])?;
    for (name, group) in groups {
        row(out, name, scores(group))?;
        for scenario in group.chunks(1).filter(|_| each && group.len() > 1) {
            row(out, &format!("  {}", scenario[0].name), scores(scenario))?;
        }
    }
    Ok(())
}

fn vary(out: &mut impl Write, groups: &[Group], seeds: &RangeInclusive<u64>) -> io::Result<()> {
    heading(
        out,
        NO_QUEUE,
        &groups
            .iter()
            .map(|(name, _)| name.as_str())
            .collect::<Vec<_>>(),
    )?;
    for (name, change) in VARIATIONS {
        let cells = groups.iter().cloned().map(|(_, mut group)| {
            group.iter_mut().for_each(change);
            cell(score(&group, Player::Predictive, seeds.clone()))
        });
        row(out, name, cells)?;
    }
    Ok(())
}

fn cell(
    Score {
        late,
        pixels,
        changes,
    }: Score,
) -> String {
    format!("{late:6.2} / {pixels:5.1} / {changes:6.1}")
}

/// The tables are Markdown.
fn heading(out: &mut impl Write, key: &str, columns: &[&str]) -> io::Result<()> {
    row(out, key, columns.iter().map(ToString::to_string))?;
    row(out, "---", columns.iter().map(|_| "---".into()))
}

fn row(
    out: &mut impl Write,
    name: &str,
    cells: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    let cells: Vec<String> = cells.into_iter().map(|cell| format!("{cell:24}")).collect();
    writeln!(out, "| {name:32} | {} |", cells.join(" | "))
}

fn read_capture(path: &Path) -> io::Result<Vec<f64>> {
    let bytes = std::fs::read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let lines = text.lines().map(str::trim).zip(1..);
    let times = lines
        .filter(|(line, _)| !line.is_empty())
        .map(|(line, number)| {
            let time = line.parse().ok().filter(|time| (1e-6..=1e9).contains(time));
            time.ok_or_else(|| {
                io::Error::other(format!(
                    "line {number}: {line:.40?} is not a time above 0 in milliseconds"
                ))
            })
        });
    let times: Vec<f64> = times.collect::<io::Result<_>>()?;
    if times.is_empty() {
        Err(io::Error::other("there are no times in it"))
    } else {
        Ok(times)
    }
}

fn in_file(path: &Path, error: io::Error) -> io::Error {
    io::Error::other(format!("{}: {error}", path.display()))
}
