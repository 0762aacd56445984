//! What the runner makes of events, in plain values, since each rule is for a system that a test may lack.

use alloc::vec::Vec;
use core::{mem::discriminant, time::Duration};

use winit_030::event::{Event, WindowEvent};

use crate::FrameScheduler;

/// Why a window cannot be seen.
#[derive(Debug, Default)]
pub(super) struct Visibility {
    pub occluded: bool,
    pub empty: bool,
    pub minimised: bool,
}

impl Visibility {
    /// Tells the scheduler at once, since on Windows no idle moment comes while a window is dragged.
    pub fn observe(&mut self, event: &WindowEvent, scheduler: &mut FrameScheduler) {
        match *event {
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Resized(size) => self.empty = size.width == 0 || size.height == 0,
            _ => {}
        }
        scheduler.set_hidden(self.is_hidden());
        scheduler.invalidate();
    }

    pub fn is_hidden(&self) -> bool {
        self.occluded || self.empty || self.minimised
    }
}

/// When to ask for the window's monitor. No event tells of a new refresh rate, nor on Wayland of a
/// move, and asking can be slow.
#[derive(Debug, Default)]
pub(super) struct MonitorPoll {
    due: Duration,
}

impl MonitorPoll {
    /// Asks once a second. Wayland knows no monitor until the window is shown, so the wait starts with an answer.
    pub fn poll<T>(&mut self, now: Duration, ask: impl FnOnce() -> Option<T>) -> Option<T> {
        let monitor = (now >= self.due).then(ask)??;
        self.due = now + Duration::from_secs(1);
        Some(monitor)
    }
}

/// Keeps the latest event of each kind that tells a state, for an app that is still being set up.
/// Keys and clicks were meant for no game.
pub(super) fn keep_for_later(kept: &mut Vec<WindowEvent>, event: WindowEvent) {
    use WindowEvent::*;
    if let Resized(_)
    | ScaleFactorChanged { .. }
    | Focused(_)
    | Occluded(_)
    | ThemeChanged(_)
    | ModifiersChanged(_)
    | CursorMoved { .. } = event
    {
        kept.retain(|older| discriminant(older) != discriminant(&event));
        kept.push(event);
    }
}

/// Whether this may be the last that a program hears before the system ends it.
pub(super) fn may_be_last(event: &Event<()>) -> bool {
    use WindowEvent::{Focused, Occluded};
    match event {
        Event::WindowEvent { event, .. } => matches!(event, Focused(false) | Occluded(true)),
        _ => matches!(event, Event::Suspended),
    }
}

/// Whether a key, by its W3C value, is a shortcut of the browser's. The others would only scroll the page
/// or search it. `chord` is for Ctrl, Alt or Meta.
#[cfg(any(test, target_family = "wasm"))]
pub(super) fn is_shortcut(key: &str, chord: bool) -> bool {
    let is_function_key = key.strip_prefix('F').map(str::parse::<u8>);
    chord || key == "Tab" || key.starts_with("Browser") || matches!(is_function_key, Some(Ok(_)))
}

#[cfg(test)]
mod tests {
    use WindowEvent::{CursorLeft, Focused, Occluded};
    use winit_030::event::DeviceId;
    use winit_030::window::WindowId;

    use super::*;

    fn resized(width: u32, height: u32) -> WindowEvent {
        WindowEvent::Resized((width, height).into())
    }

    #[test]
    fn a_window_dragged_through_zero_height_shows_at_once_unless_it_is_covered() {
        let (mut visibility, mut scheduler) = (Visibility::default(), FrameScheduler::new());
        for (event, hidden) in [
            (resized(800, 0), true),
            (resized(800, 1), false),
            (Occluded(true), true),
            (resized(800, 2), true),
            (Occluded(false), false),
        ] {
            visibility.observe(&event, &mut scheduler);
            assert_eq!(scheduler.wants_redraw(), !hidden, "{event:?}");
            assert_eq!(visibility.is_hidden(), hidden, "{event:?}");
        }
    }

    #[test]
    fn the_first_rate_is_taken_as_soon_as_it_is_known_and_a_new_one_within_a_second() {
        let hz_at = |ms| (ms >= 30).then_some(if ms < 1500 { 144 } else { 75 });
        let mut monitor = MonitorPoll::default();
        let answers = (0..2500).step_by(10).filter_map(|ms| {
            let hz = monitor.poll(Duration::from_millis(ms), || hz_at(ms))?;
            Some((ms, hz))
        });
        assert!(answers.eq([(30, 144), (1030, 144), (2030, 75)]));
    }

    #[test]
    fn a_long_setup_keeps_the_latest_size_and_focus_in_order() {
        let (mut kept, device_id) = (Vec::new(), DeviceId::dummy());
        for width in 1..=1000 {
            for event in [resized(width, 9), CursorLeft { device_id }, Focused(true)] {
                keep_for_later(&mut kept, event);
            }
        }
        assert_eq!(kept, [resized(1000, 9), Focused(true)]);
    }

    #[test]
    fn a_game_saves_when_the_player_leaves_and_not_on_a_return() {
        let window_id = WindowId::dummy();
        let saves = |event| may_be_last(&Event::WindowEvent { window_id, event });
        assert!(saves(Focused(false)) && saves(Occluded(true)) && may_be_last(&Event::Suspended));
        assert!(!saves(Focused(true)) && !saves(Occluded(false)) && !may_be_last(&Event::Resumed));
    }

    #[test]
    fn the_browser_keeps_its_shortcuts_but_not_the_keys_that_scroll_or_search() {
        for key in ["F5", "F12", "Tab", "BrowserBack"] {
            assert!(is_shortcut(key, false), "{key}");
        }
        for key in [" ", "ArrowDown", "PageUp", "/", "F", "Find", "l"] {
            assert!(!is_shortcut(key, false) && is_shortcut(key, true), "{key}");
        }
    }
}
