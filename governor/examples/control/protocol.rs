//! One frame in a line, and one scale in a line back.

use acron_governor::{FrameTimes, GpuTime, PredictiveGovernor};
use std::io::{self, BufRead, Read, Write};

const FIELDS: [&str; 4] = ["FRAME_MS", "CPU_MS", "GPU_MS", "GPU_SCALE"];
/// Input that is not lines of text is refused before it can fill the memory.
const LONGEST_LINE: usize = 1024;

/// Answers each line as soon as it is read. Blank lines are skipped, and a bad one is an error.
pub fn serve(
    mut governor: PredictiveGovernor,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    for number in 1u64.. {
        let bad_line =
            |why| io::Error::new(io::ErrorKind::InvalidData, format!("line {number}: {why}"));
        bytes.clear();
        match input
            .by_ref()
            .take(LONGEST_LINE as u64 + 1)
            .read_until(b'\n', &mut bytes)?
        {
            0 => break,
            length if length > LONGEST_LINE => {
                return Err(bad_line(format!("longer than {LONGEST_LINE} bytes")));
            }
            _ => {}
        }
        let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
        let line = line.trim();
        if !line.is_empty() {
            governor.update(parse(line, governor.scale()).map_err(bad_line)?);
            writeln!(output, "{}", governor.scale())?;
            output.flush()?;
        }
    }
    Ok(())
}

fn parse(line: &str, current_scale: f32) -> Result<FrameTimes, String> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    if fields.len() != FIELDS.len() {
        return Err(format!(
            "expected {}, but found {} fields",
            FIELDS.join(" "),
            fields.len()
        ));
    }
    let number = |index: usize| match fields[index] {
        "-" => Ok(None),
        text => text
            .parse::<f64>()
            .map(Some)
            .map_err(|_| format!("{} must be a number or -, not {text:?}", FIELDS[index])),
    };
    // To the controller, no time is an unknown time.
    let seconds = |index| number(index).map(|ms| ms.unwrap_or(0.0) / 1e3);
    let times = FrameTimes::new(seconds(0)?).with_cpu(seconds(1)?);
    Ok(times.with_gpu(GpuTime::new(
        seconds(2)?,
        number(3)?.map_or(current_scale, |scale| scale as f32),
    )))
}
