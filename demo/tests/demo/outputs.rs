//! The report, the recording and the screenshot: they destroy nothing, and are finished however the
//! run ends.

use crate::program::Sandbox;

const BINDINGS: &str = "[bindings]\njump = \"J\"\n";

/// A sandbox with a replay and a bindings file.
fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", BINDINGS);
    sandbox
        .run("--headless --steps 5 --record match.replay")
        .succeeded();
    sandbox
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, flags: &str) {
    let list = || {
        let entries = std::fs::read_dir(sandbox.path("")).unwrap();
        let mut files: Vec<_> = entries
            .map(|entry| entry.unwrap().path())
            .map(|path| (std::fs::read(&path).ok(), path))
            .collect();
        files.sort();
        files
    };
    let before = list();
    let mut command = sandbox.bare_command(&format!("--headless --steps 1 {flags}"));
    let output = command.output().unwrap();
    assert_eq!(list(), before, "{flags}");
    let run = sandbox.collect(output).failed_with("is the same file as");
    assert_eq!(run.code, Some(2));
}

#[test]
fn an_output_that_is_an_input_or_another_output_is_refused() {
    let sandbox = with_inputs();
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    std::fs::hard_link(sandbox.path("match.replay"), sandbox.path("hard")).unwrap();
    for flags in [
        "--replay match.replay --report match.replay",
        "--replay match.replay --screenshot ./match.replay",
        "--replay match.replay --report hard",
        "--bindings mine.toml --record folder/../mine.toml",
        "--record match.replay --screenshot hard",
        "--record new --report new",
        "--screenshot new --report folder/../new",
    ] {
        assert_refused(&sandbox, flags);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn links_and_the_default_bindings_file_are_no_way_round() {
    let sandbox = with_inputs();
    std::fs::create_dir(sandbox.path("acron-demo")).unwrap();
    for (target, link) in [
        ("match.replay", "soft"),
        ("new", "dangling"),
        ("dangling", "chain"),
        (".", "here"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    for flags in [
        "--replay soft --report match.replay",
        "--record new --report chain",
        "--record here/new --screenshot new",
        "--report acron-demo/bindings.toml",
    ] {
        assert_refused(&sandbox, flags);
    }
    sandbox.write("acron-demo/bindings.toml", BINDINGS);
    assert_refused(&sandbox, "--record acron-demo/bindings.toml");
    assert_eq!(
        sandbox.read("acron-demo/bindings.toml"),
        BINDINGS.as_bytes()
    );
}

#[test]
#[cfg(unix)]
fn outputs_may_share_a_device_and_replace_an_old_output() {
    let sandbox = with_inputs();
    for flags in [
        "--record /dev/null --report /dev/null",
        "--bindings mine.toml --record match.replay",
    ] {
        let mut command = sandbox.bare_command(&format!("--headless --steps 1 {flags}"));
        sandbox.collect(command.output().unwrap()).succeeded();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_and_sigterm_finish_the_report_and_the_replay() {
    use crate::live::{Process, wait_steps};
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        let game =
            Process::start(&mut sandbox.command("--headless --seconds 600 --record live.replay"));
        wait_steps(&sandbox, 30);
        game.signal(signal);
        let live = sandbox.collect(game.output()).succeeded();
        sandbox.assert_replay_agrees(&live);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn closed_standard_streams_change_no_exit_code_and_lose_no_report() {
    let sandbox = with_inputs();
    let replay = sandbox.read("match.replay");
    sandbox.write("cut.replay", &replay[..replay.len() - 1]);
    sandbox.write("acron-demo/bindings.toml", "[bindings]\njump = \"Spcae\"\n");
    for (flags, code, reports) in [
        ("--steps 5", 0, true),
        ("--headless --replay cut.replay", 0, true),
        ("--headless --replay missing.replay", 1, false),
        ("--steps many", 2, false),
        ("--help", 0, false),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(flags);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let run = sandbox.collect(command.output().unwrap());
        assert_eq!(
            (run.code, run.report.is_object()),
            (Some(code), reports),
            "{flags}"
        );
    }
}
