//! A signal's side of its list: connecting, disconnecting, and deciding when to prune.

use alloc::collections::BTreeMap;
use alloc::sync::{Arc, Weak};
use core::any::TypeId;
use core::sync::atomic::Ordering::Relaxed;

use crate::callback::{Callback, identity};
use crate::connection::Connection;
use crate::entry::{DynEntry, entry};
use crate::link::{Link, Status};
use crate::list::List;

/// A list of up to this many slots is searched, which saves most signals the memory of an index.
const MAX_UNINDEXED: usize = 16;

/// A callback that holds no data, and the address of its guard. Each is on a list once at most.
type Listener = (TypeId, Option<usize>);

pub(crate) struct Registry<A, R: ?Sized> {
    pub list: Arc<List<A, R>>,
    /// Empty, or it has every live [`Listener`]. It may also name connections that have ended.
    index: BTreeMap<Listener, Connection>,
    /// Connecting prunes at this many slots, so that dead listeners do not pile up on a signal that
    /// never emits.
    prune_at: usize,
}

impl<A, R: ?Sized> Registry<A, R> {
    pub fn new(list: List<A, R>) -> Self {
        Self {
            list: Arc::new(list),
            index: BTreeMap::new(),
            prune_at: 0,
        }
    }

    /// Appends `callback`, unless the same listener has it on the list already.
    pub fn connect<F: Callback<A, R, Shape>, Shape: 'static>(
        &mut self,
        callback: F,
        status: Status,
        guard: Option<Weak<()>>,
    ) -> Connection {
        let connection = Connection::unique();
        let link = Link { connection, guard };
        if let Some(listener) = identity::<F>().map(|callback| (callback, link.guard_address())) {
            if let Some(existing) = self.find(listener) {
                existing.state().upgrade_once(status);
                return existing.link().connection;
            }
            if self.list.slot_count() > MAX_UNINDEXED {
                self.index.insert(listener, connection);
            }
        }
        if self.list.slot_count() >= self.prune_at {
            self.prune();
        }
        self.list.push(entry(link, status, callback));
        connection
    }

    /// Ends a connection, and tells whether it was live.
    pub fn disconnect(&mut self, connection: Connection) -> bool {
        let ended = (self.list.live_entry(connection)).is_some_and(|entry| entry.state().end());
        self.list.release(connection);
        ended
    }

    #[cold]
    pub fn prune(&mut self) {
        self.list.needs_prune.store(false, Relaxed);
        self.list.prune();
        self.prune_at = (2 * self.list.slot_count()).max(4);
    }

    fn find(&mut self, listener: Listener) -> Option<&DynEntry<A, R>> {
        let slots = self.list.slot_count();
        let mut listeners = (self.list.live_entries())
            .filter_map(|entry| Some(((entry.identity()?, entry.link().guard_address()), entry)));
        if slots <= MAX_UNINDEXED {
            self.index.clear();
            return listeners.find(|it| it.0 == listener).map(|it| it.1);
        }
        if self.index.is_empty() || self.index.len() > 2 * slots {
            let connections = listeners.map(|(it, entry)| (it, entry.link().connection));
            self.index = connections.collect();
        }
        self.list.live_entry(*self.index.get(&listener)?)
    }
}
