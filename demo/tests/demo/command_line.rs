use crate::program::Sandbox;

#[test]
fn the_checksum_depends_on_the_steps_and_not_on_the_frame_rate() {
    let sandbox = Sandbox::new();
    let play = |steps, fps| {
        sandbox
            .run(&format!("--headless --steps {steps} --fps {fps}"))
            .succeeded()
    };
    let reference = play(600, 60);
    assert_eq!(
        (reference.number("frames"), reference.number("skipped_s")),
        (600.0, 0.0)
    );
    assert_eq!(reference.report["presses"]["jump"], 5);
    // The same on every platform, and in every build with rules version 1.
    assert_eq!(reference.checksum(), "6cde4fb9f533b62e");
    for fps in [5, 24, 144, 1000] {
        let run = play(600, fps);
        assert_eq!(
            (run.number("steps"), run.checksum()),
            (600.0, reference.checksum())
        );
    }
    assert_ne!(play(601, 60).checksum(), reference.checksum());
}

#[test]
fn a_run_stops_at_no_steps_or_by_the_clock() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .run("--headless --steps 0")
            .succeeded()
            .number("steps"),
        0.0
    );
    assert!(
        sandbox
            .run("--headless --seconds 0.2")
            .succeeded()
            .number("wall_s")
            >= 0.2
    );
}

#[test]
fn the_step_cap_is_as_long_in_seconds_at_any_rate() {
    for rate in [60, 120, 240] {
        let run = Sandbox::new()
            .run(&format!("--headless --rate {rate} --steps {rate} --fps 2"))
            .succeeded();
        assert_eq!(run.number("frames"), 12.0, "at {rate} Hz");
    }
}

#[test]
fn a_bad_flag_value_gets_one_line() {
    let bad = [
        "--steps -1",
        "--steps 1.5",
        "--seconds NaN",
        "--seconds -1",
        "--seconds 1e99",
        "--rate 0",
        "--rate inf",
        "--rate 60/0",
        "--rate 1001",
        "--fps 0",
        "--fps fast",
        "--size 0x0",
        "--size 800",
        "--size 99999x1",
        "--governor best",
        "--load 99999",
        "--screenshot no/folder.png",
        "--record .",
        "--steps",
        "--stepz",
    ];
    for flags in bad {
        Sandbox::new()
            .run(&format!("--headless {flags}"))
            .failed_with(flags.split(' ').next().unwrap());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_plays_headless() {
    let run = Sandbox::new().run("").succeeded();
    assert_eq!(
        run.stderr,
        "no display was found, so the match is played headless\n"
    );
    assert_eq!(run.number("steps"), 1800.0);
    assert!(run.number("turret_kills") > 0.0 && run.stdout.contains(run.checksum()));
}

#[test]
fn printed_bindings_are_those_in_effect_and_load_back() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.toml",
        "\u{feff}[bindings]\r\nJump = \"left shift\"\r\n",
    );
    let printed = sandbox
        .run("--bindings mine.toml --print-bindings")
        .succeeded()
        .stdout;
    assert!(
        printed.contains("jump = [\"ShiftLeft\"]") && printed.contains("move_forward"),
        "{printed}"
    );
    sandbox.write("all.toml", &printed);
    assert_eq!(
        sandbox
            .run("--bindings all.toml --print-bindings")
            .succeeded()
            .stdout,
        printed
    );
}

#[test]
fn a_chosen_bindings_file_must_be_valid() {
    let sandbox = Sandbox::new();
    sandbox
        .run("--headless --bindings mine.toml")
        .failed_with("mine.toml");
    sandbox.write("mine.toml", "[bindings]\njump = \"Spcae\"\n");
    let run = sandbox
        .run("--headless --bindings mine.toml")
        .failed_with("Spcae");
    assert!(
        run.stderr.contains("line 2") && run.stderr.contains("Space"),
        "{}",
        run.stderr
    );
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_headless_screenshot_shows_the_player_in_the_arena() {
    for backend in ["vulkan", "gl"] {
        let sandbox = Sandbox::new();
        let mut command =
            sandbox.command("--headless --steps 30 --size 641x360 --screenshot shot.png");
        sandbox
            .collect(command.env("WGPU_BACKEND", backend).output().unwrap())
            .succeeded();

        let (size, pixels) = sandbox.picture("shot.png");
        assert_eq!(size, [641, 360]);
        let count = |test: fn(&[u8]) -> bool| {
            pixels[641 * 3 * 120..]
                .chunks(3)
                .filter(|rgb| test(rgb))
                .count()
        };
        assert!(
            count(|rgb| rgb[0] < 80 && rgb[1] > 140) > 300,
            "no teal player on {backend}"
        );
        assert!(
            count(|rgb| rgb[0] > 200 && rgb[2] < 90) > 300,
            "no orange crates on {backend}"
        );
    }
}
