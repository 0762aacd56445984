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
#[cfg(feature = "wgpu_30")]
mod gpu;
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
