//! The flags, from the command line or a page's query.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use acron_fixed_loop::Rate;
use clap::{CommandFactory, Parser, ValueEnum};

use super::console;
use crate::sim::RATES;

pub const MAX_LOAD: u32 = 4096;
const MAX_SIDE: u32 = 8192;
pub const DEFAULT_SIZE: [u32; 2] = [1280, 720];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum GovernorKind {
    /// Predicts each frame's cost
    #[default]
    Predictive,
    /// acron's rule: a step up or down about once a second
    Stepped,
    /// Always full scale
    Off,
}

/// A small arena game that shows the five acron crates working together.
#[derive(Debug, Clone, Parser)]
#[command(name = "demo", version, allow_negative_numbers = true)]
pub struct Flags {
    /// Let a built-in script play with no window, as fast as the machine allows
    #[arg(long)]
    pub headless: bool,
    /// Stop after exactly N steps
    #[arg(long, value_name = "N", value_parser = steps)]
    pub steps: Option<u64>,
    /// Stop after S seconds of wall time
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// The step rate, such as 60, 59.94 or 60000/1001. A replay brings its own
    #[arg(long, value_name = "HZ", default_value = "60", value_parser = step_rate)]
    pub rate: Rate,
    /// The frame cap and the governor's target; headless, the simulated frame rate [default: the display's, or 60]
    #[arg(long, value_name = "N", value_parser = frame_rate)]
    pub fps: Option<Rate>,
    /// In a window, read the input after waiting for the swap chain rather than before
    #[arg(long)]
    pub low_latency: bool,
    /// The size of the window or the screenshot, in pixels [default: 1280x720, for a window times the display's scale]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// What chooses the render scale
    #[arg(long, value_enum, default_value_t)]
    pub governor: GovernorKind,
    /// Add N rounds of work for each pixel of the scene
    #[arg(long, value_name = "N", default_value = "0", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_LOAD)))]
    pub load: u32,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", value_parser = output_file)]
    pub screenshot: Option<PathBuf>,
    /// On exit, write the run's figures as JSON
    #[arg(long, value_name = "FILE", value_parser = output_file)]
    pub report: Option<PathBuf>,
    /// Record a replay
    #[arg(long, value_name = "FILE", value_parser = output_file, conflicts_with = "replay")]
    pub record: Option<PathBuf>,
    /// Play a replay, and stop at its end
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Use this bindings file instead of the one in your configuration folder
    #[arg(long, value_name = "FILE")]
    pub bindings: Option<PathBuf>,
    /// Print all bindings in effect, as a bindings file, and exit
    #[arg(long)]
    pub print_bindings: bool,
}

/// Why a list of arguments starts no game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FlagsError {
    /// One line that names the flag and the cause.
    Invalid(String),
    /// The text that `--help` or `--version` asked for.
    Help(String),
}

impl Flags {
    /// Parses arguments such as `["--headless", "--steps=600"]`, without the program's name.
    pub fn from_args(args: impl IntoIterator<Item: Into<OsString>>) -> Result<Self, FlagsError> {
        let args = args.into_iter().map(Into::into);
        Self::try_parse_from(std::iter::once("demo".into()).chain(args)).map_err(|error| {
            let message = error.to_string();
            if !error.use_stderr() {
                return FlagsError::Help(message);
            }
            // clap's first paragraph names the cause. The rest is usage.
            let cause = message.lines().take_while(|line| !line.is_empty());
            FlagsError::Invalid(cause.map(str::trim).collect::<Vec<_>>().join(" "))
        })
    }

    /// Parses a page's query, such as `?headless&steps=600`. Sites add names of their own to a link,
    /// so any that is no flag is left out.
    pub fn from_query(pairs: Vec<[String; 2]>) -> Result<Self, FlagsError> {
        let mut command = Self::command();
        command.build();
        let longs = command.get_arguments().filter_map(clap::Arg::get_long);
        let names: Vec<&str> = longs.collect();
        let args = pairs.into_iter().filter_map(|[name, value]| {
            // Sites have a `version` of their own, and ours takes no value.
            if !names.contains(&name.as_str()) || (name == "version" && !value.is_empty()) {
                console::warn(format_args!(
                    "the query's '{name}' is not one of the game's"
                ));
                return None;
            }
            Some(match value.is_empty() {
                true => format!("--{name}"),
                false => format!("--{name}={value}"),
            })
        });
        let respell = |text: String| {
            names.iter().fold(text, |text, name| {
                text.replace(&format!("--{name} <"), &format!("{name}=<"))
                    .replace(&format!("--{name}"), name)
            })
        };
        Self::from_args(args).map_err(|error| match error {
            FlagsError::Invalid(text) => FlagsError::Invalid(respell(text)),
            FlagsError::Help(text) => FlagsError::Help(respell(text)),
        })
    }
}

fn steps(text: &str) -> Result<u64, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number, 0 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a finite number of seconds, 0 or more")
}

fn rate_within(text: &str, limits: std::ops::RangeInclusive<f64>) -> Result<Rate, String> {
    let rate = text
        .parse()
        .ok()
        .filter(|rate: &Rate| limits.contains(&rate.hz()));
    rate.ok_or_else(|| {
        format!(
            "expected a number from {} to {}",
            limits.start(),
            limits.end()
        )
    })
}

fn step_rate(text: &str) -> Result<Rate, String> {
    rate_within(text, RATES)
}

fn frame_rate(text: &str) -> Result<Rate, String> {
    rate_within(text, 1.0..=10_000.0)
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("expected WIDTHxHEIGHT, each from 1 to {MAX_SIDE}"))
}

/// Refuses a path that cannot be written before the game is played, rather than after.
fn output_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if text.is_empty() || path.is_dir() {
        return Err("expected the name of a file".to_owned());
    }
    match path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        Some(folder) => Err(format!("there is no folder {}", folder.display())),
        None => Ok(path),
    }
}

#[test]
fn a_query_may_have_a_sites_own_names_and_its_errors_are_spelled_as_it_is() {
    let parse = |pairs: &[[&str; 2]]| {
        Flags::from_query(pairs.iter().map(|pair| pair.map(str::to_owned)).collect())
    };
    let shared = [
        ["fbclid", "abc"],
        ["steps", "5"],
        ["", ""],
        ["headless", ""],
        ["h", "1"],
        ["version", "2"],
    ];
    let flags = parse(&shared).unwrap();
    assert_eq!((flags.steps, flags.headless), (Some(5), true));
    for (query, cause) in [
        (&[["steps", "ten"]][..], "'ten' for 'steps=<N>'"),
        (&[["fps", ""]], "required for 'fps=<N>'"),
        (&[["low-latency", "1"]], "for 'low-latency'"),
        (&[["record", "a"], ["replay", "b"]], "with 'replay=<FILE>'"),
    ] {
        let Err(FlagsError::Invalid(error)) = parse(query) else {
            panic!("{query:?} is accepted");
        };
        assert!(error.contains(cause) && !error.contains("--"), "{error}");
    }
}
