//! What can be connected to a signal.

use core::any::TypeId;

/// What a callback may return to end its own connection. One that returns nothing stays.
///
/// ```
/// use acron_signals::{Reply, Signal};
///
/// let mut health_changed = Signal::<u32>::new();
/// health_changed.connect(|health| if health == 0 { Reply::Disconnect } else { Reply::Stay });
///
/// health_changed.emit(5);
/// assert_eq!(health_changed.len(), 1);
/// health_changed.emit(0);
/// assert!(health_changed.is_empty());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reply {
    /// Keep the connection.
    #[default]
    Stay,
    /// End the connection.
    Disconnect,
}

/// What can be connected to a [`Signal<A, R>`](crate::Signal).
///
/// Functions, methods and closures of these shapes are callbacks, if they are
/// `Fn + Send + Sync + 'static` and return nothing or a [`Reply`]:
///
/// | `A` | Without the receiver | With it |
/// |---|---|---|
/// | `()` | `fn()` | `fn(&mut R)` |
/// | Any `Clone` type | `fn(A)` | `fn(&mut R, A)` |
/// | Any type | `fn(&A)` | `fn(&mut R, &A)` |
/// | A tuple `(X, Y, ..)` of 2 to 12 `Clone` types | `fn(X, Y, ..)` | `fn(&mut R, X, Y, ..)` |
///
/// A closure names the type of each reference that it takes, and of each argument whose fields or
/// methods it uses: `|score: &mut Score, points| score.add(points)`.
///
/// `Shape` only keeps the rows of the table apart, and the compiler infers it. Leave it out when
/// you implement the trait:
///
/// ```
/// use acron_signals::{Callback, Reply, Signal};
///
/// struct Multiplier(u32);
///
/// impl Callback<u32, u32> for Multiplier {
///     fn call(&self, score: &mut u32, points: &u32) -> Reply {
///         *score += self.0 * points;
///         Reply::Stay
///     }
/// }
///
/// let (mut died, mut score) = (Signal::<u32, u32>::new(), 0);
/// died.connect(Multiplier(3));
/// died.emit_to(&mut score, 10);
/// assert_eq!(score, 30);
/// ```
#[diagnostic::on_unimplemented(
    message = "this is not a callback for a `Signal<{A}, {R}>`",
    note = "a callback is `Fn + Send + Sync`, so it cannot change what it captures",
    note = "to change a `T`, make it the receiver: a `Signal<{A}, T>` with `emit_to(&mut t, args)`, or `SignalTimers<T>` with `tick_to(&mut t, dt)`",
    note = "a callback takes the signal's arguments, optionally after `&mut {R}`, and returns nothing or a `Reply`",
    note = "a closure must name the type of its receiver: `|receiver: &mut {R}, ..|`"
)]
pub trait Callback<A, R: ?Sized = (), Shape = ()>: Send + Sync + 'static {
    /// Handles one emit.
    fn call(&self, receiver: &mut R, args: &A) -> Reply;
}

/// What makes two callbacks the same, for those that hold no data.
///
/// An address would not do, because release builds merge functions with equal bodies.
pub(crate) fn identity<F: 'static>() -> Option<TypeId> {
    (size_of::<F>() == 0).then(TypeId::of::<F>)
}

/// Public only so that the impls below may name these; users cannot.
mod shape {
    use super::Reply;

    #[derive(Debug)]
    pub enum Alone {}
    #[derive(Debug)]
    pub enum WithReceiver {}
    #[derive(Debug)]
    pub enum ByValue {}
    #[derive(Debug)]
    pub enum ByReference {}
    #[derive(Debug)]
    pub enum Spread {}

    pub trait IntoReply {
        fn into_reply(self) -> Reply;
    }

    impl IntoReply for () {
        #[inline]
        fn into_reply(self) -> Reply {
            Reply::Stay
        }
    }

    impl IntoReply for Reply {
        #[inline]
        fn into_reply(self) -> Reply {
            self
        }
    }

    pub trait Returns {
        type Output;
    }

    impl<T> Returns for fn() -> T {
        type Output = T;
    }

    // `|| todo!()` returns `!`, which stable Rust can name only this way.
    impl IntoReply for <fn() -> ! as Returns>::Output {
        fn into_reply(self) -> Reply {
            self
        }
    }
}

use shape::{Alone, ByReference, ByValue, IntoReply, Spread, WithReceiver};

/// One row of the table on [`Callback`]. With `do_not_recommend`, an `FnMut` closure gets that
/// trait's message.
macro_rules! callbacks {
    ($shape:ty, [$($generics:tt)*], |$args:pat_param| $of:ty, ($($value:expr => $taken:ty),*)) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<Func, Out, R: ?Sized, $($generics)*> Callback<$of, R, (Alone, $shape)> for Func
        where
            Func: Fn($($taken),*) -> Out + Send + Sync + 'static,
            Out: IntoReply,
        {
            #[inline]
            fn call(&self, _: &mut R, $args: &$of) -> Reply {
                self($($value),*).into_reply()
            }
        }

        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<Func, Out, R: ?Sized, $($generics)*> Callback<$of, R, (WithReceiver, $shape)> for Func
        where
            Func: Fn(&mut R, $($taken),*) -> Out + Send + Sync + 'static,
            Out: IntoReply,
        {
            #[inline]
            fn call(&self, receiver: &mut R, $args: &$of) -> Reply {
                self(receiver, $($value),*).into_reply()
            }
        }
    };
}

/// The tuple row, for each length from the one given down to two.
macro_rules! spread_callbacks {
    ($last:ident: $Last:ident) => {};
    ($first:ident: $First:ident, $($rest:ident: $Rest:ident),+) => {
        callbacks!(
            Spread,
            [$First: Clone, $($Rest: Clone),+],
            |($first, $($rest),+)| ($First, $($Rest),+),
            ($first.clone() => $First, $($rest.clone() => $Rest),+)
        );
        spread_callbacks!($($rest: $Rest),+);
    };
}

callbacks!(Spread, [], |_| (), ());
callbacks!(ByValue, [A: Clone], |args| A, (args.clone() => A));
callbacks!(ByReference, [A], |args| A, (args => &A));
spread_callbacks!(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H, i: I, j: J, k: K, l: L);
