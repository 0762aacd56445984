//! The `control` example's protocol.

#[path = "../../examples/control/protocol.rs"]
mod protocol;

use acron_governor::PredictiveGovernor;

fn answers(input: &[u8]) -> (String, Result<(), String>) {
    let mut output = Vec::new();
    let result = protocol::serve(PredictiveGovernor::default(), input, &mut output);
    (
        String::from_utf8(output).unwrap(),
        result.map_err(|error| error.to_string()),
    )
}

#[test]
fn each_line_is_answered_with_the_next_scale() {
    let (output, result) = answers(b"50 6 50 1\n50 - 50 1\n- - - -\n");
    assert_eq!((output.as_str(), result), ("1\n0.5\n0.5\n", Ok(())));
}

#[test]
fn a_gpu_time_without_its_scale_is_taken_to_be_at_the_current_one() {
    // The first two lines bring the scale to the floor, where 15.9 ms leaves no room to rise.
    let last = |scale: &str| {
        let input = "- - 50 1\n".repeat(2) + &format!("- - 15.9 {scale}\n").repeat(10);
        answers(input.as_bytes())
            .0
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!([last("-"), last("0.5")], ["0.5", "0.5"]);
    assert!(last("1").parse::<f32>().unwrap() > 0.9);
}

#[test]
fn a_byte_order_mark_crlf_tabs_blank_lines_and_bad_samples_do_no_harm() {
    let (output, result) = answers(b"\xef\xbb\xbf13 6 12 1\r\n\r\n  13\t6  nan 1\r\n-5 inf 0 0");
    assert_eq!((output.as_str(), result), ("1\n1\n1\n", Ok(())));
}

#[test]
fn a_bad_line_is_named_after_the_earlier_ones_are_answered() {
    let inputs: [(&[u8], _); 3] = [
        (
            b"13 - - -\n13 6\n",
            "line 2: expected FRAME_MS CPU_MS GPU_MS GPU_SCALE, but found 2 fields",
        ),
        (
            b"13 - - -\n\n13 six - -\n",
            "line 3: CPU_MS must be a number or -, not \"six\"",
        ),
        (
            b"13 - - -\n\xff - - -\n",
            "line 2: FRAME_MS must be a number or -, not \"\u{fffd}\"",
        ),
    ];
    for (input, error) in inputs {
        assert_eq!(answers(input), ("1\n".to_owned(), Err(error.to_owned())));
    }
}

#[test]
fn an_endless_line_is_an_error() {
    let endless = std::io::BufReader::new(std::io::repeat(b'1'));
    let error = protocol::serve(PredictiveGovernor::default(), endless, Vec::new()).unwrap_err();
    assert_eq!(error.to_string(), "line 1: longer than 1024 bytes");
}
