#[path = "../../examples/trace/play.rs"]
mod play;

use play::{command, play, stepper};

fn trace(arguments: &[&str], input: &[u8]) -> (String, Result<(), String>) {
    let mut output = Vec::new();
    let result = command()
        .no_binary_name(true)
        .try_get_matches_from(arguments)
        .map_err(|error| error.to_string())
        .and_then(|flags| {
            play(&mut stepper(&flags), input, &mut output).map_err(|error| error.to_string())
        });
    (String::from_utf8(output).unwrap(), result)
}

#[test]
fn each_line_gives_steps_and_alpha_under_a_debt_cap_of_a_second() {
    assert_eq!(
        trace(&["--rate", "100"], b"25\n5000\n2.5"),
        ("2 0.5\n100 0\n0 0.25\n".into(), Ok(()))
    );
    assert_eq!(trace(&["--rate=0.5"], b"9000").0, "1 0\n");
}

#[test]
fn a_file_from_windows_with_gaps_is_read() {
    assert_eq!(
        trace(&[], b"\xef\xbb\xbf50\r\n\r\n nan \r\n-4\r\n").0,
        "3 0\n0 0\n0 0\n"
    );
}

#[test]
fn the_smooth_flag_turns_smoothing_on() {
    let steps = |flags| {
        trace(flags, b"8.333\n16.667\n31.464\n2.482\n15.312")
            .0
            .lines()
            .map(|line| &line[..1])
            .collect::<String>()
    };
    assert_eq!([steps(&[]), steps(&["--smooth"])], ["01201", "01111"]);
}

#[test]
fn a_bad_line_is_named_and_the_lines_before_it_are_kept() {
    let refusal = "line 3: \"16,7\" is not a time in milliseconds";
    assert_eq!(
        trace(&[], b"50\n\n16,7\n50"),
        ("3 0\n".into(), Err(refusal.into()))
    );
    assert!(
        trace(&[], b"\xff\xfe1\0")
            .1
            .unwrap_err()
            .starts_with("line 1:")
    );
}

#[test]
fn a_bad_flag_is_named() {
    for (arguments, cause) in [
        (&["--rate", "0"][..], "rate of 0 Hz"),
        (&["--rate"], "a value is required"),
        (&["--fast"], "--fast"),
    ] {
        assert!(trace(arguments, b"").1.unwrap_err().contains(cause));
    }
    assert!(trace(&["-h"], b"").1.unwrap_err().contains("--smooth"));
}
