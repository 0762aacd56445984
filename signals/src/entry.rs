//! One callback on a list, with its type erased.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::cell::Cell;
use core::marker::PhantomData;

use crate::callback::{Callback, Reply};
use crate::link::Link;

/// An emit on its way down a list.
pub(crate) struct Delivery<A> {
    pub args: A,
    /// It met a connection that has ended. Returning this from each call would slow every call.
    pub untidy: Cell<bool>,
}

pub(crate) trait Entry<A, R: ?Sized>: Send + Sync {
    fn link(&self) -> &Link;

    /// Calls the callback, if it is still connected.
    fn run(&self, receiver: &mut R, delivery: &Delivery<A>);

    /// The same connection, for a copy of the list.
    fn share(&self) -> Box<dyn Entry<A, R>>;

    /// The same callback with a connection of its own, for a clone of the signal.
    fn fork(&self) -> Box<dyn Entry<A, R>>;
}

pub(crate) fn entry<A, R: ?Sized, Shape: 'static>(
    link: Link,
    callback: impl Callback<A, R, Shape>,
) -> Box<dyn Entry<A, R>> {
    Box::new(Node {
        shared: Arc::new((link, callback)),
        source: Original,
        shape: PhantomData,
    })
}

/// A `Box<dyn _>` around a typed `Arc` is quicker to call than an `Arc<dyn _>`, which has to work out
/// where its value starts. The link sits beside the callback so that one pointer reaches both.
struct Node<F, S, Shape> {
    shared: Arc<(Link, F)>,
    source: S,
    shape: PhantomData<fn() -> Shape>,
}

/// Where a node's link is: beside the callback, or elsewhere if the node was forked.
trait LinkSource: Clone + Send + Sync + 'static {
    fn link<'a>(&'a self, original: &'a Link) -> &'a Link;
}

#[derive(Clone)]
struct Original;

impl LinkSource for Original {
    #[inline]
    fn link<'a>(&'a self, original: &'a Link) -> &'a Link {
        original
    }
}

impl LinkSource for Arc<Link> {
    #[inline]
    fn link<'a>(&'a self, _: &'a Link) -> &'a Link {
        self
    }
}

impl<F, S, Shape> Node<F, S, Shape> {
    fn with<T>(&self, source: T) -> Box<Node<F, T, Shape>> {
        Box::new(Node {
            shared: Arc::clone(&self.shared),
            source,
            shape: PhantomData,
        })
    }
}

impl<F, S, Shape, A, R: ?Sized> Entry<A, R> for Node<F, S, Shape>
where
    F: Callback<A, R, Shape>,
    S: LinkSource,
    Shape: 'static,
{
    fn link(&self) -> &Link {
        self.source.link(&self.shared.0)
    }

    fn run(&self, receiver: &mut R, delivery: &Delivery<A>) {
        let (link, callback) = (self.link(), &self.shared.1);
        if !link.is_lasting() {
            run_conditionally(link, callback, receiver, delivery);
        } else if callback.call(receiver, &delivery.args) == Reply::Disconnect {
            link.end();
            delivery.untidy.set(true);
        }
    }

    fn share(&self) -> Box<dyn Entry<A, R>> {
        self.with(self.source.clone())
    }

    fn fork(&self) -> Box<dyn Entry<A, R>> {
        self.with(Arc::new(self.link().fork()))
    }
}

/// Kept apart, so that the usual case needs no stack frame.
#[cold]
#[inline(never)]
fn run_conditionally<A, R: ?Sized, Shape>(
    link: &Link,
    callback: &impl Callback<A, R, Shape>,
    receiver: &mut R,
    delivery: &Delivery<A>,
) {
    if link.claim() && callback.call(receiver, &delivery.args) == Reply::Disconnect {
        link.end();
    }
    if !link.is_live() {
        delivery.untidy.set(true);
    }
}
