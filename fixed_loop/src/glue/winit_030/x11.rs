//! A monitor's present refresh rate under X11, where winit keeps the one that it saw at the start.

use winit_030::event_loop::ActiveEventLoop;
use winit_030::monitor::MonitorHandle;
use winit_030::platform::x11::{ActiveEventLoopExtX11, MonitorHandleExtX11};
use x11rb::protocol::randr::ConnectionExt;
use x11rb::{connection::Connection, rust_connection::RustConnection};

/// A connection of our own, since winit lends none without `unsafe`.
#[derive(Debug)]
pub(super) struct Server(RustConnection, usize);

impl Server {
    /// `None` under Wayland.
    pub fn connect(event_loop: &ActiveEventLoop) -> Option<Self> {
        let (connection, screen) = event_loop.is_x11().then(|| x11rb::connect(None))?.ok()?;
        Some(Self(connection, screen))
    }

    pub fn millihertz(&self, monitor: &MonitorHandle) -> Option<u32> {
        let root = self.0.setup().roots.get(self.1)?.root;
        let crtc = self.0.randr_get_crtc_info(monitor.native_id(), 0).ok()?;
        let screen = self.0.randr_get_screen_resources_current(root).ok()?;
        let (current, modes) = (crtc.reply().ok()?.mode, screen.reply().ok()?.modes);
        let mode = modes.iter().find(|mode| mode.id == current)?;
        let dots = u64::from(mode.htotal) * u64::from(mode.vtotal);
        u32::try_from((u64::from(mode.dot_clock) * 1000).checked_div(dots)?).ok()
    }
}
