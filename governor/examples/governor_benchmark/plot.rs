//! The scale over time under each controller, as an SVG.

use crate::machine::Outcome;
use crate::scenarios::{Player, Scenario};
use std::io::{self, Write};

const LEFT: f64 = 44.0;
const WIDTH: f64 = 720.0;
const PANEL: f64 = 170.0;
/// From a panel's top to scale 1, and from there to scale 0.5.
const TITLE: f64 = 30.0;
const HEIGHT: f64 = 104.0;
const LEGEND: f64 = 26.0;
/// Frames to a point, which keeps the file small.
const FRAMES_A_POINT: usize = 6;

const PLAYERS: [(Player, &str, &str); 3] = [
    (Player::Oracle, "oracle", "#b8b8b8"),
    (Player::Stepped, "Governor", "#d55e00"),
    (Player::Predictive, "PredictiveGovernor", "#0072b2"),
];

/// Draws one panel for each title and scenario.
pub fn write(out: &mut impl Write, panels: &[(&str, &Scenario)], seed: u64) -> io::Result<()> {
    let (width, height) = (LEFT + WIDTH + 20.0, LEGEND + PANEL * panels.len() as f64);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">"#
    )?;
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" fill="white"/>"#
    )?;
    for ((_, name, color), x) in PLAYERS.iter().zip([0.0, 80.0, 180.0].map(|x| LEFT + x)) {
        writeln!(
            out,
            r#"<rect x="{x}" y="13" width="18" height="3" fill="{color}"/>"#
        )?;
        text(out, x + 24.0, 19.0, "start", name)?;
    }
    text(
        out,
        LEFT + WIDTH,
        19.0,
        "end",
        "Lines: the scale. Marks below: late frames.",
    )?;
    for (index, (title, scenario)) in panels.iter().enumerate() {
        panel(
            out,
            LEGEND + PANEL * index as f64 + TITLE,
            title,
            scenario,
            seed,
        )?;
    }
    writeln!(out, "</svg>")
}

fn panel(
    out: &mut impl Write,
    top: f64,
    title: &str,
    scenario: &Scenario,
    seed: u64,
) -> io::Result<()> {
    let y = |scale: f64| top + HEIGHT * 2.0 * (1.0 - scale);
    writeln!(
        out,
        r#"<text x="{LEFT}" y="{}" font-weight="bold">{title}</text>"#,
        top - 9.0
    )?;
    for scale in [0.5, 0.75, 1.0] {
        writeln!(
            out,
            r##"<path d="M{LEFT} {}h{WIDTH}" stroke="#e4e4e4"/>"##,
            y(scale)
        )?;
        text(out, LEFT - 6.0, y(scale) + 4.0, "end", &scale.to_string())?;
    }
    for second in (0..=60).step_by(10) {
        text(
            out,
            LEFT + WIDTH * f64::from(second) / 60.0,
            y(0.5) + 29.0,
            "middle",
            &format!("{second} s"),
        )?;
    }
    for (row, (player, _, color)) in PLAYERS.into_iter().enumerate() {
        let frames = scenario.play(player, seed);
        let points: Vec<&[Outcome]> = frames.chunks(FRAMES_A_POINT).collect();
        let step = WIDTH / points.len() as f64;
        let x = |point: usize| LEFT + step * point as f64;
        // Of a level stretch, only the ends are needed.
        let scale = |point: usize| points[point.min(points.len() - 1)][0].scale;
        let corners = (0..=points.len()).filter(|&n| {
            n == 0 || n == points.len() || scale(n - 1) != scale(n) || scale(n) != scale(n + 1)
        });
        let line: Vec<String> = corners
            .map(|n| format!("{:.0},{:.0}", x(n), y(scale(n))))
            .collect();
        writeln!(
            out,
            r#"<polyline points="{}" fill="none" stroke="{color}" stroke-width="1.5"/>"#,
            line.join(" ")
        )?;

        let is_late = |frames: &&[Outcome]| frames.iter().any(|frame| frame.late);
        let mut point = 0;
        for run in points.chunk_by(|a, b| is_late(a) == is_late(b)) {
            if is_late(&run[0]) {
                let (y, width) = (y(0.5) + 6.0 * row as f64 - 2.0, step * run.len() as f64);
                writeln!(
                    out,
                    r#"<rect x="{:.0}" y="{y}" width="{width:.1}" height="5" fill="{color}"/>"#,
                    x(point)
                )?;
            }
            point += run.len();
        }
    }
    Ok(())
}

fn text(out: &mut impl Write, x: f64, y: f64, anchor: &str, text: &str) -> io::Result<()> {
    writeln!(
        out,
        r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>"#
    )
}
