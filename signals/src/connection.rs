//! How a connection is named, and how long it lasts.

use alloc::sync::{Arc, Weak};
#[cfg(not(target_has_atomic = "64"))]
use core::sync::atomic::AtomicU32 as Counter;
#[cfg(target_has_atomic = "64")]
use core::sync::atomic::AtomicU64 as Counter;
use core::sync::atomic::Ordering;

use crate::callback::Callback;

/// Names one connection, for [`Signal::disconnect`](crate::Signal::disconnect).
///
/// Dropping it changes nothing; see [`Guard`] for that. It also names the same connection in
/// clones of its signal. On any other signal, or once the connection has ended, it finds nothing.
///
/// Its value depends on every earlier connection in the process, so keep it out of checksums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Connection(u64);

impl Connection {
    pub(crate) const NONE: Self = Self(u64::MAX);

    pub(crate) fn unique() -> Self {
        static NEXT: Counter = Counter::new(0);
        #[allow(clippy::useless_conversion, reason = "the counter can be 32 bits wide")]
        Self(NEXT.fetch_add(1, Ordering::Relaxed).into())
    }

    /// Later connections have higher numbers.
    pub(crate) fn number(self) -> u64 {
        self.0
    }
}

/// Stands for a listener: the connections made with it end when it is dropped.
///
/// One guard serves any number of connections, to any signals. A clone stands for the same
/// listener, which lives until the last clone is dropped. So a rollback's copy of a listener keeps
/// its connections alive.
///
/// ```
/// use acron_signals::{Guard, Signal};
///
/// let (mut scored, mut shown) = (Signal::<u32, u32>::new(), 0);
/// let hud = Guard::new();
/// scored.connect_while(&hud, |shown: &mut u32, score| *shown = score);
///
/// scored.emit_to(&mut shown, 1);
/// drop(hud);
/// scored.emit_to(&mut shown, 2);
/// assert_eq!(shown, 1);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "dropping a guard ends its connections"]
pub struct Guard(Arc<()>);

impl Guard {
    /// A guard for a new listener.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn watch(&self) -> Weak<()> {
        Arc::downgrade(&self.0)
    }
}

/// What finds a connection: a [`Connection`], or the callback itself.
///
/// A callback can be its own key if it holds no data: a named function, a method, or a closure
/// that captures nothing. Using any other callback as a key fails to build. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a `Connection` nor a callback for a `Signal<{A}, {R}>`"
)]
pub trait ConnectionKey<A, R: ?Sized, Shape>: sealed::Key<A, R, Shape> {}

impl<K: sealed::Key<A, R, Shape>, A, R: ?Sized, Shape> ConnectionKey<A, R, Shape> for K {}

pub(crate) mod sealed {
    use core::any::TypeId;

    use super::{Callback, Connection};

    #[derive(Debug)]
    pub enum Target {
        Connection(Connection),
        Callback(TypeId),
    }

    pub trait Key<A, R: ?Sized, Shape> {
        fn target(&self) -> Target;
    }

    impl<A, R: ?Sized> Key<A, R, Connection> for Connection {
        fn target(&self) -> Target {
            Target::Connection(*self)
        }
    }

    impl<F: Callback<A, R, Shape>, A, R: ?Sized, Shape> Key<A, R, (Shape,)> for F {
        fn target(&self) -> Target {
            const {
                assert!(
                    size_of::<F>() == 0,
                    "a function pointer, or a closure that captures, is known by the `Connection` that `connect` returned"
                );
            }
            Target::Callback(TypeId::of::<F>())
        }
    }
}
