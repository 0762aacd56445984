//! The wgpu passes, drawn on a real adapter and read back. Each test runs on Vulkan and on GL.

#[path = "../../examples/wgpu_offscreen/scene.rs"]
mod busy_scene;
mod device;
mod target;
mod timer;
mod upscale;

/// Makes `NAME::vulkan` and `NAME::gl` of each function.
macro_rules! on_each_backend {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use crate::gpu::device::Gpu;

            #[test]
            #[ignore = "needs a Vulkan adapter"]
            fn vulkan() {
                super::$test(&Gpu::new(wgpu_30::Backends::VULKAN));
            }

            #[test]
            #[ignore = "needs a GL adapter"]
            fn gl() {
                super::$test(&Gpu::new(wgpu_30::Backends::GL));
            }
        }
    )*};
}
use on_each_backend;
