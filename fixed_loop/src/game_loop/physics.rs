//! The seam between the loop and a physics engine.

/// A physics engine, stepped after the objects' `physics_process` and before their `after_physics`.
///
/// ```
/// use acron_fixed_loop::{GameLoop, Physics};
///
/// struct Falling { speed: f32 }
///
/// impl Physics for Falling {
///     fn do_physics(&mut self, dt: f32) { self.speed += 10.0 * dt; }
/// }
///
/// let mut game = GameLoop::new(Falling { speed: 0.0 }).with_physics(|state| state);
/// game.step(60);
/// assert!((game.state().speed - 10.0).abs() < 1e-4);
/// ```
pub trait Physics {
    /// Simulates one step of `dt` seconds.
    fn do_physics(&mut self, dt: f32);
}
