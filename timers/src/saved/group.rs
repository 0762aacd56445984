//! The saved layout of a group.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::time::Time;
use crate::group::TimerGroup;
use crate::schedule::{Schedule, Slot, limit_backlog};
use crate::timer::{State, Timer};
use crate::units::MAX_UNITS;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned<T> {
    V1(SavedGroup<T>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TimerGroup")]
struct SavedGroup<T> {
    clock: Time,
    next_serial: u64,
    skipped_timeouts: u64,
    slots: Vec<SavedSlot<T>>,
}

/// Not an `Option`, which TOML cannot put in a list.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Slot", rename_all = "snake_case")]
enum SavedSlot<T> {
    Vacant,
    Taken {
        serial: u64,
        timer: Timer,
        due: bool,
        disposable: bool,
        timeout: T,
    },
}

impl<T: Serialize> Serialize for TimerGroup<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let slots = self.0.slots.iter().map(|slot| match slot {
            None => SavedSlot::Vacant,
            Some(slot) => SavedSlot::Taken {
                serial: slot.serial,
                timer: slot.timer.shifted(-self.0.now),
                due: slot.due,
                disposable: slot.remove_on_stop,
                timeout: &slot.timeout,
            },
        });
        let saved = SavedGroup {
            clock: Time::of(self.0.now),
            next_serial: self.0.next_serial,
            skipped_timeouts: self.0.skipped,
            slots: slots.collect(),
        };
        Versioned::V1(saved).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TimerGroup<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(saved) = Versioned::deserialize(deserializer)?;
        restore(saved).map(Self).map_err(D::Error::custom)
    }
}

fn restore<T>(saved: SavedGroup<T>) -> Result<Schedule<T>, &'static str> {
    let mut schedule = Schedule::new();
    schedule.now =
        (saved.clock.within(0, MAX_UNITS)).ok_or("a timer group's clock is out of range")?;
    schedule.next_serial = saved.next_serial;
    schedule.skipped = saved.skipped_timeouts;
    // This leaves more serials than can ever be used up.
    if i64::try_from(saved.next_serial).is_err() {
        return Err("a timer group's next_serial is out of range");
    }

    for slot in saved.slots {
        let index = schedule.grow();
        match slot {
            SavedSlot::Vacant => schedule.vacate(index),
            SavedSlot::Taken {
                serial,
                timer,
                due,
                disposable,
                timeout,
            } => {
                let slot = Slot {
                    timer,
                    serial,
                    due,
                    remove_on_stop: disposable,
                    timeout,
                };
                check(&slot)?;
                schedule.place(index, slot);
            }
        }
    }

    let mut serials: Vec<u64> = schedule.ids().map(|id| id.serial).collect();
    serials.sort_unstable();
    serials.push(saved.next_serial);
    if !serials.is_sorted_by(|a, b| a < b) {
        return Err("a timer's serial is used twice, or is not below next_serial");
    }
    Ok(schedule)
}

fn check<T>(slot: &Slot<T>) -> Result<(), &'static str> {
    let timer = &slot.timer;
    if slot.remove_on_stop && (timer.is_stopped() || !timer.one_shot) {
        Err("a disposable timer is stopped or repeating")
    } else if slot.due && (timer.state != State::Running || timer.left > 0) {
        Err("a timer is marked due, but has not run out")
    } else if slot.due && limit_backlog(&mut timer.clone(), 0) > 0 {
        Err("a timer is due more often than one tick allows")
    } else {
        Ok(())
    }
}
