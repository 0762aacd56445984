//! What the runner promises an `App`, in a real window.
//!
//! winit allows one event loop in a process, on its main thread. So this has no harness, and runs
//! itself once for each case.

mod callbacks;
mod window;

use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, thread};

use callbacks::*;
use window::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

macro_rules! cases {
    ($($(#[$only:meta])? $case:ident $input:tt,)*) => {
        [$($(#[$only])? (concat!(stringify!($case), stringify!($input)), (|| $case $input) as fn())),*]
    };
}

fn main() -> ExitCode {
    let cases = cases![
        a_frame_is_update_acquire_draw_present(),
        with_low_latency_the_update_follows_the_acquire(),
        with_no_surface_the_game_goes_on_undrawn(),
        cpu_time_has_update_and_draw_but_not_acquire_or_present(),
        a_frame_tells_the_rate_that_the_scheduler_has_now(),
        an_error_ends_the_run_and_goes_through_exit(Call::Event),
        an_error_ends_the_run_and_goes_through_exit(Call::Update),
        an_error_ends_the_run_and_goes_through_exit(Call::Acquire),
        an_error_ends_the_run_and_goes_through_exit(Call::Draw),
        an_error_ends_the_run_and_goes_through_exit(Call::Present),
        an_error_ends_the_run_and_goes_through_exit(Call::Save),
        an_error_of_exit_is_returned(),
        an_error_of_setup_is_returned(),
        an_app_with_only_draw_is_drawn_and_its_error_returned(),
        a_hidden_window_runs_undrawn_until_it_is_back(),
        a_paused_game_is_drawn_with_no_event(),
        a_load_in_update_is_not_caught_up_and_a_stall_gives_a_short_dt(),
        a_resized_window_is_still_drawn(),
        the_display_is_asked_again_for_its_rate(),
        debug_shows_the_game_and_the_scheduler(),
        #[cfg(target_os = "linux")]
        a_new_mode_under_a_window_that_stays_put_is_noticed(),
    ];
    if let Ok(index) = env::var("RUNNER_CASE") {
        thread::spawn(|| {
            thread::sleep(Duration::from_secs(30));
            eprintln!("the run never ended");
            std::process::exit(1);
        });
        cases[index.parse::<usize>().unwrap()].1();
        return ExitCode::SUCCESS;
    }
    for (index, (name, _)) in cases.iter().enumerate() {
        let mut case = Command::new(env::current_exe().unwrap());
        let status = case.env("RUNNER_CASE", index.to_string()).status().unwrap();
        println!("{name}: {status}");
        if !status.success() {
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
