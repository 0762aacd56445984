//! The game on a web page: flags from the query, and results as text on the page.

mod page;
mod storage;

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use web_time::Instant;
use winit::dpi::PhysicalSize;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

use self::storage::LocalStorage;
use crate::bindings::SavedBindings;
use crate::entry::headless;
use crate::session::report::Report;
use crate::session::{Pilot, Session};
use crate::shell::console;
use crate::shell::flags::{Flags, FlagsError};
use crate::window::{Launch, Unavailable};

/// How long a headless run plays before the page gets a turn.
const SLICE: Duration = Duration::from_millis(50);

/// Starts what the query asks for, and returns at once.
pub fn main() {
    std::panic::set_hook(Box::new(|panic| show_error(Err(anyhow!("{panic}")))));
    match Flags::from_query(page::query()) {
        Ok(flags) => wasm_bindgen_futures::spawn_local(async { show_error(run(flags).await) }),
        Err(FlagsError::Help(text) | FlagsError::Invalid(text)) => page::show_message(&text),
    }
}

async fn run(flags: Flags) -> Result<()> {
    refuse_files(&flags)?;
    let (controls, bindings) = SavedBindings::load_or_default(LocalStorage);
    bindings.notes.iter().for_each(console::warn);
    if flags.print_bindings {
        page::show_message(&controls.all_bindings_toml());
        return Ok(());
    }
    let replay = match flags.replay.as_ref().map(|url| url.to_string_lossy()) {
        Some(url) => Some((page::fetch(&url).await).with_context(|| format!("cannot load {url}"))?),
        None => None,
    };

    if flags.headless {
        let flags = headless::bounded(&flags);
        let mut session = match replay {
            Some(replay) => Session::with_replay(&flags, controls, replay)?,
            None => Session::new(&flags, controls, Pilot::Bot)?,
        };
        page::show_message("Playing…");
        play_headless(&mut session, &flags).await;
        show_report(session, Ok(()));
        return Ok(());
    }

    let mut attributes = Window::default_attributes().with_canvas(Some(page::canvas()));
    attributes.inner_size = flags
        .size
        .map(|size| PhysicalSize::<u32>::from(size).into());
    let launch = Launch {
        flags,
        controls,
        bindings,
        replay,
        on_exit: Box::new(show_report),
    };
    launch.spawn(attributes, || page::show_message(""), show_error);
    Ok(())
}

fn refuse_files(flags: &Flags) -> Result<()> {
    for (name, file) in [
        ("screenshot", &flags.screenshot),
        ("report", &flags.report),
        ("record", &flags.record),
        ("bindings", &flags.bindings),
    ] {
        if file.is_some() {
            bail!("'{name}' names a file, so it works only on the desktop");
        }
    }
    Ok(())
}

async fn play_headless(session: &mut Session, flags: &Flags) {
    let mut slice_began = Instant::now();
    while !session.is_over() {
        headless::run_frame(session, flags.fps.unwrap_or_default());
        if slice_began.elapsed() >= SLICE {
            page::next_turn().await;
            slice_began = Instant::now();
        }
    }
}

fn show_report(session: Session, ending: Result<()>) {
    page::show_message("");
    page::show_report(&Report::of(&session).to_json());
    show_error(ending.and(session.finish()));
}

fn show_error(result: Result<()>) {
    let Err(error) = result else { return };
    let text = if error.is::<Unavailable>() {
        format!("The game needs WebGPU or WebGL2, and this browser gave neither: {error}.")
    } else {
        format!("error: {error:#}")
    };
    console::line(&text);
    page::show_message(&text);
}
