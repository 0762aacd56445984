//! The events of one step.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, vec::Vec};

use super::rapier::dynamics::{SoftBodySet, SoftBodyTearEvent};
use super::rapier::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactForceEvent, ContactPair, EventHandler,
    RigidBodySet,
};

#[derive(Clone, Default)]
pub(super) struct Events {
    pub(super) collisions: Vec<CollisionEvent>,
    pub(super) forces: Vec<ContactForceEvent>,
    pub(super) tears: Vec<SoftBodyTearEvent>,
}

impl Events {
    /// Replaces the events with those that `step` reports.
    pub(super) fn collect(&mut self, step: impl FnOnce(&dyn EventHandler)) {
        self.clear();
        let collector = Collector(Mutex::new(mem::take(self)));
        step(&collector);
        *self = mem::take(&mut *collector.lock());
        self.sort();
    }

    fn clear(&mut self) {
        self.collisions.clear();
        self.forces.clear();
        self.tears.clear();
    }

    /// Rapier's `parallel` feature reports in any order. The sort is stable, so a pair's start stays before its end.
    fn sort(&mut self) {
        let pair = |a: ColliderHandle, b: ColliderHandle| (a.into_raw_parts(), b.into_raw_parts());
        self.collisions
            .sort_by_key(|event| pair(event.collider1(), event.collider2()));
        self.forces
            .sort_by_key(|event| pair(event.collider1, event.collider2));
    }
}

/// Rapier hands events to a shared reference, perhaps from several threads.
struct Collector(Mutex<Events>);

impl Collector {
    fn lock(&self) -> MutexGuard<'_, Events> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl EventHandler for Collector {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.lock().collisions.push(event);
    }

    fn handle_contact_force_event(
        &self,
        dt: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        pair: &ContactPair,
        magnitude: f32,
    ) {
        self.lock()
            .forces
            .push(ContactForceEvent::from_contact_pair(dt, pair, magnitude));
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, event: &SoftBodyTearEvent) {
        self.lock().tears.push(event.clone());
    }
}
