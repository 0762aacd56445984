//! The crate's behaviour, through its public interface.

// The benchmark program's simulation, of which the tests use most.
#[allow(dead_code)]
#[path = "../../examples/governor_benchmark/chain_loads.rs"]
mod chain_loads;
#[allow(dead_code)]
#[path = "../../examples/governor_benchmark/machine.rs"]
mod machine;
#[allow(dead_code)]
#[path = "../../examples/governor_benchmark/population.rs"]
mod population;
#[allow(dead_code)]
#[path = "../../examples/governor_benchmark/scenarios.rs"]
mod scenarios;
#[allow(dead_code)]
#[path = "../../examples/governor_benchmark/swap_chain.rs"]
mod swap_chain;

mod blind;
mod cases;
mod game;
mod pipe;
mod properties;
mod queued;
#[cfg(feature = "serde")]
mod saved;
mod scores;
mod settings;
mod sizes;
mod stepped;
mod timed;

/// Makes `NAME::vulkan` and `NAME::gl` of each function, which draws on a real adapter and reads back.
#[cfg(any(feature = "wgpu_30", feature = "wgpu_31"))]
macro_rules! on_each_backend {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use super::{Gpu, wgpu};

            #[test]
            #[ignore = "needs a Vulkan adapter"]
            fn vulkan() {
                super::$test(&Gpu::new(wgpu::Backends::VULKAN));
            }

            #[test]
            #[ignore = "needs a GL adapter"]
            fn gl() {
                super::$test(&Gpu::new(wgpu::Backends::GL));
            }
        }
    )*};
}

#[cfg(feature = "wgpu_30")]
#[path = "gpu"]
#[allow(clippy::duplicate_mod, reason = "the same tests run on each version")]
mod gpu_30 {
    use {acron_governor::wgpu_30 as glue, wgpu_30 as wgpu};
    #[path = "../../../examples/wgpu_offscreen/scene.rs"]
    mod busy_scene;
    mod device;
    mod target;
    mod timer;
    mod upscale;
}

#[cfg(feature = "wgpu_31")]
#[path = "gpu"]
#[allow(clippy::duplicate_mod, reason = "the same tests run on each version")]
mod gpu_31 {
    use {acron_governor::wgpu_31 as glue, wgpu_31 as wgpu};
    #[path = "../../../examples/wgpu_offscreen/scene.rs"]
    mod busy_scene;
    mod device;
    mod target;
    mod timer;
    mod upscale;
}
