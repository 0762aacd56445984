//! The window's swap chain, which is made again after a resize or a loss.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::window::Window;

use crate::render::Gpu;

#[derive(Debug)]
pub struct WindowSurface {
    /// From `acquire` to `present`. It comes first, so that it is dropped before its surface.
    frame: Option<wgpu::SurfaceTexture>,
    /// `None` once it is lost, until the next frame makes another.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    pub gpu: Gpu,
    pub window: Arc<Window>,
}

impl WindowSurface {
    pub async fn open(window: Arc<Window>) -> Result<Self> {
        // GL cannot present without the display's handle.
        let display = Box::new(window.clone());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        // A browser can have `navigator.gpu` and no adapter behind it. Then this picks WebGL2.
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = instance
            .create_surface(window.clone())
            .ok()
            .context("no graphics driver was found")?;
        let gpu = Gpu::open(instance, Some(&surface)).await?;

        // A page's canvas is 0 x 0 until its first resize.
        let [width, height] = drawable_size(&window, &gpu).map(|side| side.max(1));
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
        config.format = offered
            .into_iter()
            .find(|format| plain.contains(format))
            .unwrap_or(config.format);
        Ok(Self {
            window,
            gpu,
            surface: Some(surface),
            config,
            configured: false,
            frame: None,
        })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The size of the latest frame, which is never empty.
    pub fn size(&self) -> [u32; 2] {
        [self.config.width, self.config.height]
    }

    /// How many frames may be queued, on the back ends that take the setting.
    pub fn frame_latency(&self) -> Option<u32> {
        use wgpu::Backend::{BrowserWebGpu, Gl};
        let ignored = matches!(self.gpu.backend, Gl | BrowserWebGpu);
        (!ignored).then_some(self.config.desired_maximum_frame_latency)
    }

    /// Fails if the driver has. wgpu does not notice when a browser takes WebGL's context away.
    pub fn check(&self) -> Result<()> {
        #[cfg(target_arch = "wasm32")]
        if self.gpu.backend == wgpu::Backend::Gl {
            use web_sys::{WebGl2RenderingContext, wasm_bindgen::JsCast};
            let canvas = winit::platform::web::WindowExtWebSys::canvas(&*self.window);
            let context = canvas.and_then(|canvas| canvas.get_context("webgl2").ok()?);
            let context = context.map(JsCast::unchecked_into::<WebGl2RenderingContext>);
            if context.is_some_and(|context| context.is_context_lost()) {
                bail!("the WebGL context is lost. Reload the page to play again");
            }
        }
        self.gpu.check()
    }

    /// Gets the texture to draw this frame into, or returns `false` if this frame cannot be shown.
    pub fn acquire(&mut self) -> Result<bool> {
        self.frame = None;
        let size = drawable_size(&self.window, &self.gpu);
        if size.contains(&0) {
            return Ok(false);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.gpu.instance.create_surface(self.window.clone())?),
        };
        let acquired = self.gpu.run(|| {
            if !self.configured || size != [self.config.width, self.config.height] {
                [self.config.width, self.config.height] = size;
                surface.configure(&self.gpu.device, &self.config);
                // wgpu panics when a surface that it failed to configure is asked for a texture.
                self.gpu.check()?;
            }
            Ok(surface.get_current_texture())
        })?;
        self.accept(acquired)
    }

    /// Keeps the texture if there is one, and notes what the next frame must repair.
    fn accept(&mut self, acquired: Acquired) -> Result<bool> {
        self.configured = matches!(
            acquired,
            Acquired::Success(_) | Acquired::Timeout | Acquired::Occluded
        );
        match acquired {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => self.frame = Some(frame),
            Acquired::Lost => self.release(),
            Acquired::Timeout | Acquired::Occluded | Acquired::Outdated => {}
            Acquired::Validation => bail!("the graphics driver refused to give a frame"),
        }
        Ok(self.frame.is_some())
    }

    /// The acquired texture.
    pub fn view(&self) -> Option<wgpu::TextureView> {
        let frame = self.frame.as_ref()?;
        Some(frame.texture.create_view(&Default::default()))
    }

    /// Submits what draws the acquired texture, and shows it.
    pub fn present(&mut self, commands: Option<wgpu::CommandBuffer>) -> Result<()> {
        self.gpu.run(|| {
            self.gpu.queue.submit(commands);
            if let Some(frame) = self.frame.take() {
                self.window.pre_present_notify();
                self.gpu.queue.present(frame);
            }
            Ok(())
        })
    }

    /// Drops the surface. The next `acquire` makes another.
    pub fn release(&mut self) {
        (self.frame, self.surface, self.configured) = (None, None, false);
    }
}

fn drawable_size(window: &Window, gpu: &Gpu) -> [u32; 2] {
    <[u32; 2]>::from(window.inner_size()).map(|side| side.min(gpu.max_side()))
}

/// No driver fails on request, so these tests make the failures themselves.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use winit::application::ApplicationHandler;
    use winit::dpi::PhysicalSize;
    use winit::event::WindowEvent;
    use winit::event_loop::{ActiveEventLoop, EventLoop};
    use winit::platform::x11::EventLoopBuilderExtX11;
    use winit::window::WindowId;

    use super::*;
    use crate::render::{Renderer, View};
    use crate::sim::Round;
    use crate::ui::Overlay;

    /// Runs each case with a window of its own, since a process can have only one event loop.
    struct Cases(Vec<fn(WindowSurface)>);

    impl ApplicationHandler for Cases {
        fn resumed(&mut self, event_loop: &ActiveEventLoop) {
            for case in self.0.drain(..) {
                let attributes =
                    Window::default_attributes().with_inner_size(PhysicalSize::new(64, 48));
                let window = Arc::new(event_loop.create_window(attributes).unwrap());
                case(pollster::block_on(WindowSurface::open(window)).unwrap());
            }
            event_loop.exit();
        }

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
    }

    fn present_blank(surface: &mut WindowSurface) {
        assert!(surface.acquire().unwrap());
        surface.present(None).unwrap();
    }

    #[track_caller]
    fn assert_one_line<T>(result: Result<T>, cause: &str) {
        let error = format!("{:#}", result.err().unwrap());
        assert!(error.contains(cause) && !error.contains('\n'), "{error}");
    }

    fn a_lost_or_outdated_surface_gives_frames_again(mut surface: WindowSurface) {
        present_blank(&mut surface);
        for answer in [
            Acquired::Lost,
            Acquired::Outdated,
            Acquired::Timeout,
            Acquired::Occluded,
        ] {
            assert!(!surface.accept(answer).unwrap());
            present_blank(&mut surface);
        }
    }

    fn a_failed_configure_is_an_error(mut surface: WindowSurface) {
        surface.config.format = wgpu::TextureFormat::R8Uint;
        assert_one_line(surface.acquire(), "R8Uint");
    }

    /// wgpu reports a real loss at once, but a destroyed device only when it is next polled.
    fn lose_device(gpu: &Gpu) {
        gpu.device.destroy();
        let _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
    }

    fn a_device_lost_between_frames_is_an_error(mut surface: WindowSurface) {
        present_blank(&mut surface);
        lose_device(&surface.gpu);
        assert_one_line(surface.acquire(), "the device is lost");
    }

    fn a_device_lost_while_drawing_is_an_error(mut surface: WindowSurface) {
        let (gpu, egui) = (surface.gpu.clone(), crate::ui::style::context());
        let mut renderer = Renderer::new(&gpu, surface.size(), surface.format());
        let mut overlay = Overlay::new(&gpu, surface.format());
        overlay.update(
            &gpu,
            &egui,
            egui.run_ui(Default::default(), |ui| _ = ui.label("text")),
        );
        assert!(surface.acquire().unwrap());
        let view = View {
            round: &Round::default(),
            alpha: 1.0,
            look: None,
            scale: 1.0,
            load: 0,
        };
        let drawn = gpu.run(|| {
            lose_device(&gpu);
            renderer.gpu_time();
            Ok(overlay.record_over(&gpu, &mut renderer, &view, &surface.view().unwrap()))
        });
        assert_one_line(drawn, "the graphics driver failed");
    }

    #[test]
    #[ignore = "needs a display and a graphics driver"]
    fn a_lost_surface_is_repaired_and_a_failed_driver_is_one_line_of_error() {
        let mut cases = Cases(vec![
            a_lost_or_outdated_surface_gives_frames_again,
            a_failed_configure_is_an_error,
            a_device_lost_between_frames_is_an_error,
            a_device_lost_while_drawing_is_an_error,
        ]);
        let event_loop = EventLoop::builder().with_any_thread(true).build().unwrap();
        event_loop.run_app(&mut cases).unwrap();
        assert!(cases.0.is_empty());
    }
}
