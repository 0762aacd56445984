//! The window and its swap chain, kept alive through resizes and losses.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Window};

use crate::render::Gpu;

#[derive(Debug)]
pub struct Screen {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    /// `None` once it is lost, until the next frame makes another.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, [width, height]: [u32; 2]) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("acron arena")
            .with_inner_size(PhysicalSize::new(width, height));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .context("the display gave no window")?,
        );
        // GL cannot present without the display's handle.
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance
            .create_surface(window.clone())
            .ok()
            .context("no graphics driver was found")?;
        let gpu = pollster::block_on(Gpu::open(instance, Some(&surface)))?;

        let mut config = surface
            .get_default_config(&gpu.adapter, width, height)
            .context("the graphics driver cannot draw to this window")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // egui blends in gamma space, and the upscale pass is right in either.
        let plain = [
            wgpu::TextureFormat::Bgra8Unorm,
            wgpu::TextureFormat::Rgba8Unorm,
        ];
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        config.format = plain
            .into_iter()
            .find(|format| offered.contains(format))
            .unwrap_or(config.format);
        Ok(Self {
            window,
            gpu,
            surface: Some(surface),
            config,
            configured: false,
        })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The size of the latest frame, which is never empty.
    pub fn size(&self) -> [u32; 2] {
        [self.config.width, self.config.height]
    }

    pub fn refresh_rate(&self) -> Option<f64> {
        let millihertz = self.window.current_monitor()?.refresh_rate_millihertz()?;
        (1_000..=10_000_000)
            .contains(&millihertz)
            .then(|| f64::from(millihertz) / 1000.0)
    }

    /// The texture to draw this frame into, or `None` if this frame cannot be shown.
    pub fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let size =
            <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(self.gpu.max_side()));
        if size.contains(&0) {
            return Ok(None);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.gpu.instance.create_surface(self.window.clone())?),
        };
        if !self.configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            surface.configure(&self.gpu.device, &self.config);
        }
        let acquired = surface.get_current_texture();
        self.recover(acquired)
    }

    /// Prepares the next frame's repair, if the swap chain asks for one.
    fn recover(&mut self, acquired: Acquired) -> Result<Option<wgpu::SurfaceTexture>> {
        self.configured = matches!(
            acquired,
            Acquired::Success(_) | Acquired::Timeout | Acquired::Occluded
        );
        match acquired {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => return Ok(Some(frame)),
            Acquired::Lost => self.surface = None,
            Acquired::Timeout | Acquired::Occluded | Acquired::Outdated => {}
            Acquired::Validation => bail!("the graphics driver refused to give a frame"),
        }
        Ok(None)
    }

    pub fn present(&self, frame: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
    }

    /// Takes the mouse for looking around, or gives it back. Tells whether it is taken now.
    pub fn grab_mouse(&self, grab: bool) -> bool {
        // X11 cannot lock the pointer and macOS cannot confine it.
        let modes: &[_] = if grab {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        let grabbed = modes
            .iter()
            .any(|&mode| self.window.set_cursor_grab(mode).is_ok())
            && grab;
        self.window.set_cursor_visible(!grabbed);
        grabbed
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use winit::application::ApplicationHandler;
    use winit::event::WindowEvent;
    use winit::event_loop::EventLoop;
    use winit::platform::x11::EventLoopBuilderExtX11;
    use winit::window::WindowId;

    use super::*;

    /// No driver loses a surface on request, so this hands the screen those answers itself.
    struct Mishaps {
        survived: usize,
    }

    impl ApplicationHandler for Mishaps {
        fn resumed(&mut self, event_loop: &ActiveEventLoop) {
            let mut screen = Screen::open(event_loop, [64, 48]).unwrap();
            screen.present_blank();
            for mishap in [
                Acquired::Lost,
                Acquired::Outdated,
                Acquired::Timeout,
                Acquired::Occluded,
            ] {
                assert!(screen.recover(mishap).unwrap().is_none());
                screen.present_blank();
                self.survived += 1;
            }
            event_loop.exit();
        }

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
    }

    impl Screen {
        fn present_blank(&mut self) {
            let frame = self.acquire().unwrap().expect("a frame");
            self.present(frame);
        }
    }

    #[test]
    #[ignore = "needs a display and a graphics driver"]
    fn a_lost_or_outdated_surface_gives_frames_again() {
        let mut mishaps = Mishaps { survived: 0 };
        let event_loop = EventLoop::builder().with_any_thread(true).build().unwrap();
        event_loop.run_app(&mut mishaps).unwrap();
        assert_eq!(mishaps.survived, 4);
    }
}
