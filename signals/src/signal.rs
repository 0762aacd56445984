//! The signal itself.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;
use core::sync::atomic::Ordering::Relaxed;

use crate::callback::Callback;
use crate::connection::sealed::Target;
use crate::connection::{Connection, ConnectionKey, Guard};
use crate::emission::Emission;
use crate::entry::{DynEntry, Entry};
use crate::link::Status;
use crate::list::List;
use crate::receiver::NoReceiver;
use crate::registry::Registry;

/// A list of callbacks that an object keeps as a field, and calls when something happens to it.
///
/// - `A` is what an emit carries: nothing, one value, or a tuple of several.
/// - `R` is the *receiver*: what the emitter lends to the callbacks for them to change.
///
/// A clone has its own list of the same callbacks. With serde, mark the field `#[serde(skip)]`
/// and connect again after loading.
///
/// ```
/// use acron_signals::Signal;
///
/// let mut hit = Signal::<(&str, u32), Vec<String>>::new();
/// hit.connect(|log: &mut Vec<String>, part, damage| log.push(format!("{part} -{damage}")));
///
/// let mut log = Vec::new();
/// hit.emit_to(&mut log, ("wing", 3));
/// assert_eq!(log, ["wing -3"]);
/// ```
pub struct Signal<A = (), R: ?Sized = ()> {
    registry: Option<Box<Registry<A, R>>>,
    name: Option<&'static str>,
    blocked: bool,
}

impl<A, R: ?Sized> Signal<A, R> {
    /// A signal with no callbacks. It allocates nothing until one is connected.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            registry: None,
            name: None,
            blocked: false,
        }
    }

    /// Gives the signal a name, which `Debug` prints.
    #[must_use]
    pub const fn with_name(mut self, name: &'static str) -> Self {
        self.name = Some(name);
        self
    }

    /// The name from [`with_name`](Self::with_name).
    #[must_use]
    pub const fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// Adds a [`Callback`] to the end of the list.
    ///
    /// If it is [on the list already](crate::guide#callbacks), this returns the connection that it has.
    ///
    /// ```
    /// use acron_signals::Signal;
    ///
    /// fn cheer() {}
    ///
    /// let mut won: Signal = Signal::new();
    /// assert_eq!(won.connect(cheer), won.connect(cheer));
    /// assert_eq!(won.len(), 1);
    /// ```
    pub fn connect<Shape: 'static>(&mut self, callback: impl Callback<A, R, Shape>) -> Connection {
        self.registry_mut()
            .connect(callback, Status::Connected, None)
    }

    /// Connects a callback for one emit. The connection ends just before the callback runs.
    ///
    /// If the same callback is also given to [`connect`](Self::connect), before or after, it stays.
    ///
    /// ```
    /// use acron_signals::Signal;
    ///
    /// let (mut landed, mut hints) = (Signal::<(), u32>::new(), 0);
    /// landed.connect_once(|hints: &mut u32| *hints += 1);
    /// landed.emit_to(&mut hints, ());
    /// landed.emit_to(&mut hints, ());
    /// assert_eq!(hints, 1);
    /// ```
    pub fn connect_once<Shape: 'static>(
        &mut self,
        callback: impl Callback<A, R, Shape>,
    ) -> Connection {
        self.registry_mut().connect(callback, Status::Once, None)
    }

    /// Connects a callback until `guard` is dropped.
    ///
    /// Each [`Guard`] is a listener of its own, so one function that is connected with two guards
    /// runs once for each of them. A dead listener's callback is freed by the next emit or two, or when
    /// the list would otherwise grow.
    pub fn connect_while<Shape: 'static>(
        &mut self,
        guard: &Guard,
        callback: impl Callback<A, R, Shape>,
    ) -> Connection {
        self.registry_mut()
            .connect(callback, Status::Guarded, Some(guard.watch()))
    }

    /// Ends a connection, given its [`Connection`] or its callback, and tells whether there was one.
    ///
    /// The callback does not run again, even for an emit that is under way or queued.
    ///
    /// ```
    /// use acron_signals::Signal;
    ///
    /// fn cheer() {}
    ///
    /// let mut won: Signal = Signal::new();
    /// let name = String::from("Ada");
    /// let greeting = won.connect(move || println!("Well done, {name}"));
    /// won.connect(cheer);
    ///
    /// assert!(won.disconnect(cheer));
    /// assert!(won.disconnect(greeting));
    /// assert!(!won.disconnect(greeting));
    /// ```
    pub fn disconnect<Shape>(&mut self, key: impl ConnectionKey<A, R, Shape>) -> bool {
        let Some(registry) = &mut self.registry else {
            return false;
        };
        match key.target() {
            Target::Connection(connection) => registry.disconnect(connection),
            Target::Callback(callback) => {
                let mut found = false;
                for entry in registry.list.live_entries() {
                    found |= entry.identity() == Some(callback) && entry.state().end();
                }
                if found {
                    registry.prune();
                }
                found
            }
        }
    }

    /// Whether a [`Connection`], or a callback, is on the list. To find a callback it walks the list.
    #[must_use]
    pub fn is_connected<Shape>(&self, key: impl ConnectionKey<A, R, Shape>) -> bool {
        match key.target() {
            Target::Connection(connection) => self
                .list()
                .and_then(|list| list.live_entry(connection))
                .is_some(),
            Target::Callback(callback) => self
                .live_entries()
                .any(|entry| entry.identity() == Some(callback)),
        }
    }

    /// Ends every connection, also for an emit that is under way or queued.
    pub fn clear(&mut self) {
        self.live_entries()
            .for_each(|entry| _ = entry.state().end());
        self.registry = None;
    }

    /// Counts the connections, by walking the list.
    #[must_use]
    pub fn len(&self) -> usize {
        self.live_entries().count()
    }

    /// Whether there are no connections.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.live_entries().next().is_none()
    }

    /// Discards every emit from now until [`unblock`](Self::unblock). Earlier ones still arrive.
    ///
    /// ```
    /// use acron_signals::Signal;
    ///
    /// let (mut hit, mut hits) = (Signal::<(), u32>::new(), 0);
    /// hit.connect(|hits: &mut u32| *hits += 1);
    ///
    /// hit.block();
    /// hit.emit_to(&mut hits, ());
    /// hit.unblock();
    /// hit.emit_to(&mut hits, ());
    /// assert_eq!(hits, 1);
    /// ```
    pub fn block(&mut self) {
        self.blocked = true;
    }

    /// Lets emits through again, however many times [`block`](Self::block) was called.
    pub fn unblock(&mut self) {
        self.blocked = false;
    }

    /// Whether emits are being discarded.
    #[must_use]
    pub const fn is_blocked(&self) -> bool {
        self.blocked
    }

    /// Runs the callbacks in connection order: [`emit_to`](Self::emit_to) with no receiver.
    ///
    /// ```
    /// use acron_signals::Signal;
    ///
    /// let (sender, deaths) = std::sync::mpsc::channel();
    /// let mut died = Signal::<&str>::new();
    /// died.connect(move |name| sender.send(name).unwrap());
    ///
    /// died.emit("grunt");
    /// assert_eq!(deaths.try_recv(), Ok("grunt"));
    /// ```
    #[inline]
    pub fn emit(&mut self, args: A)
    where
        (): NoReceiver<R>,
    {
        self.emit_to(().lend(), args);
    }

    /// Runs the callbacks in connection order, and lends each `receiver`.
    ///
    /// If one panics, the panic propagates, the rest miss this emit, and the signal stays usable.
    /// Where the signal is part of the receiver, use [`prepare`](Self::prepare).
    #[inline]
    pub fn emit_to(&mut self, receiver: &mut R, args: A) {
        if self
            .unblocked_list()
            .is_some_and(|list| list.deliver(receiver, args))
        {
            self.prune();
        }
    }

    /// Makes an emit that does not borrow the signal, to [deliver](Emission::deliver) to the
    /// signal's owner or to [queue](crate::EmitQueue).
    ///
    /// Through the owner, a callback may connect, disconnect, clear or emit this very signal. One
    /// that is connected during an emit waits for the next.
    ///
    /// ```
    /// use acron_signals::Signal;
    ///
    /// #[derive(Default)]
    /// struct Door {
    ///     knocked: Signal<(), Door>,
    ///     open: bool,
    /// }
    ///
    /// impl Door {
    ///     fn knock(&mut self) {
    ///         self.knocked.prepare(()).deliver(self);
    ///     }
    ///
    ///     fn on_knocked(&mut self) {
    ///         self.open = true;
    ///     }
    /// }
    ///
    /// let mut door = Door::default();
    /// door.knocked.connect(Door::on_knocked);
    /// door.knock();
    /// assert!(door.open);
    /// ```
    #[inline]
    pub fn prepare(&mut self, args: A) -> Emission<A, R> {
        if self
            .list()
            .is_some_and(|list| list.needs_prune.load(Relaxed))
        {
            self.prune();
        }
        Emission {
            list: self.unblocked_list().cloned(),
            args,
        }
    }

    fn list(&self) -> Option<&Arc<List<A, R>>> {
        self.registry.as_ref().map(|registry| &registry.list)
    }

    fn unblocked_list(&self) -> Option<&Arc<List<A, R>>> {
        self.list().filter(|_| !self.blocked)
    }

    fn live_entries(&self) -> impl Iterator<Item = &DynEntry<A, R>> {
        self.list().into_iter().flat_map(|list| list.live_entries())
    }

    fn prune(&mut self) {
        if let Some(registry) = &mut self.registry {
            registry.prune();
        }
    }

    fn registry_mut(&mut self) -> &mut Registry<A, R> {
        (self.registry).get_or_insert_with(|| Box::new(Registry::new(List::default())))
    }
}

impl<A, R: ?Sized> Default for Signal<A, R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A, R: ?Sized> Clone for Signal<A, R> {
    fn clone(&self) -> Self {
        Self {
            registry: self
                .list()
                .map(|list| Box::new(Registry::new(list.copy(Entry::fork)))),
            ..*self
        }
    }
}

impl<A, R: ?Sized> fmt::Debug for Signal<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signal")
            .field("name", &self.name)
            .field("connections", &self.len())
            .field("blocked", &self.blocked)
            .finish()
    }
}
