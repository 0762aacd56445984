#[cfg(not(target_arch = "wasm32"))]
use demo::desktop::main;
#[cfg(target_arch = "wasm32")]
use demo::web::main;
