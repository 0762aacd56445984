//! One callback on a list, with its type erased.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::TypeId;
use core::cell::Cell;
use core::marker::PhantomData;

use crate::callback::{Callback, Reply, identity};
use crate::connection::Connection;
use crate::link::{Link, State, Status};

/// The arguments of an emit that is being delivered.
pub(crate) struct Delivery<A> {
    pub args: A,
    /// Set when the emit finds a connection that has ended. Returning this from each call would slow every call.
    pub needs_prune: Cell<bool>,
}

pub(crate) type DynEntry<A, R> = dyn Entry<A, R>;

pub(crate) trait Entry<A, R: ?Sized>: Send + Sync {
    fn link(&self) -> &Link;

    fn state(&self) -> &State;

    fn identity(&self) -> Option<TypeId>;

    fn is_live(&self) -> bool {
        !self.state().is(Status::Ended) && !self.link().is_guard_dropped()
    }

    /// Calls the callback, if it is still connected.
    fn run(&self, receiver: &mut R, delivery: &Delivery<A>);

    /// The same connection, for a copy of the list.
    fn share(&self) -> Box<dyn Entry<A, R>>;

    /// The same callback with a state of its own, for a clone of the signal.
    fn fork(&self) -> Box<dyn Entry<A, R>>;
}

pub(crate) fn entry<A, R: ?Sized, Shape: 'static>(
    link: Link,
    status: Status,
    callback: impl Callback<A, R, Shape>,
) -> Box<dyn Entry<A, R>> {
    Box::new(Node {
        shared: Arc::new((State::new(status), callback)),
        source: Original,
        link,
        shape: PhantomData,
    })
}

/// A `Box<dyn _>` around a typed `Arc` is quicker to call than an `Arc<dyn _>`, which has to work out
/// where its value starts. The state sits beside the callback so that one pointer reaches both.
struct Node<F, S, Shape> {
    shared: Arc<(State, F)>,
    source: S,
    link: Link,
    shape: PhantomData<fn() -> Shape>,
}

/// Where a node's state is: beside the callback, or elsewhere if the node was forked.
trait StateSource: Clone + Send + Sync + 'static {
    fn state<'a>(&'a self, original: &'a State) -> &'a State;
}

#[derive(Clone)]
struct Original;

impl StateSource for Original {
    #[inline]
    fn state<'a>(&'a self, original: &'a State) -> &'a State {
        original
    }
}

impl StateSource for Arc<State> {
    #[inline]
    fn state<'a>(&'a self, _: &'a State) -> &'a State {
        self
    }
}

impl<F, S, Shape> Node<F, S, Shape> {
    fn with<T>(&self, source: T) -> Box<Node<F, T, Shape>> {
        Box::new(Node {
            shared: Arc::clone(&self.shared),
            source,
            link: self.link.clone(),
            shape: PhantomData,
        })
    }

    /// Kept apart from `run`, so that the usual case needs no stack frame.
    #[cold]
    #[inline(never)]
    fn run_conditionally<A, R: ?Sized>(&self, receiver: &mut R, delivery: &Delivery<A>)
    where
        Self: Entry<A, R>,
        F: Callback<A, R, Shape>,
    {
        let state = self.state();
        let runs = if state.is(Status::Once) {
            state.end()
        } else {
            self.is_live()
        };
        if runs && self.shared.1.call(receiver, &delivery.args) == Reply::Disconnect {
            state.end();
        }
        if !self.is_live() {
            delivery.needs_prune.set(true);
        }
    }
}

impl<F, S, Shape, A, R: ?Sized> Entry<A, R> for Node<F, S, Shape>
where
    F: Callback<A, R, Shape>,
    S: StateSource,
    Shape: 'static,
{
    fn link(&self) -> &Link {
        &self.link
    }

    fn state(&self) -> &State {
        self.source.state(&self.shared.0)
    }

    fn identity(&self) -> Option<TypeId> {
        identity::<F>()
    }

    fn run(&self, receiver: &mut R, delivery: &Delivery<A>) {
        let (state, callback) = (self.state(), &self.shared.1);
        if !state.is(Status::Connected) {
            self.run_conditionally(receiver, delivery);
        } else if callback.call(receiver, &delivery.args) == Reply::Disconnect {
            state.end();
            delivery.needs_prune.set(true);
        }
    }

    fn share(&self) -> Box<dyn Entry<A, R>> {
        self.with(self.source.clone())
    }

    fn fork(&self) -> Box<dyn Entry<A, R>> {
        self.with(Arc::new(self.state().fork()))
    }
}

/// Takes the place of a disconnected callback. A `Box` of it allocates nothing.
pub(crate) struct Tombstone;

impl<A, R: ?Sized> Entry<A, R> for Tombstone {
    fn link(&self) -> &Link {
        static NONE: Link = Link {
            connection: Connection::NONE,
            guard: None,
        };
        &NONE
    }

    fn state(&self) -> &State {
        static ENDED: State = State::new(Status::Ended);
        &ENDED
    }

    fn identity(&self) -> Option<TypeId> {
        None
    }

    fn run(&self, _: &mut R, delivery: &Delivery<A>) {
        delivery.needs_prune.set(true);
    }

    fn share(&self) -> Box<dyn Entry<A, R>> {
        Box::new(Self)
    }

    fn fork(&self) -> Box<dyn Entry<A, R>> {
        Box::new(Self)
    }
}
