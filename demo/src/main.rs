#[cfg(not(target_arch = "wasm32"))]
use demo::entry::desktop::main;
#[cfg(target_arch = "wasm32")]
use demo::entry::web::main;
