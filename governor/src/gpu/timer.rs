//! GPU times from timestamp queries, read back without waiting.

use super::wgpu;
use crate::GpuTime;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::vec::Vec;

/// Frames that can be on their way back at once: more than a swap chain lets the CPU run ahead.
const SLOTS: usize = 6;
/// A frame's queries: the start and the end of its first pass, and the end of its last.
const START: u32 = 0;
const FIRST_END: u32 = 1;
const LAST_END: u32 = 2;
const QUERIES: u32 = 3;

/// Measures how long the GPU works on each frame, and never waits for it.
///
/// Each frame, give [`first_pass`](Self::first_pass) to the first render pass and
/// [`last_pass`](Self::last_pass) to the last, call [`end_frame`](Self::end_frame), and submit.
/// The time spans all that lies between, and comes out of [`poll`](Self::poll) some frames later.
///
/// On a device without [`wgpu::Features::TIMESTAMP_QUERY`] the times are simply absent: the same
/// calls work, and give `None`. So they do once the device is lost. On GL before 4.4 without query
/// buffers, wgpu itself waits when it reads timestamps.
#[derive(Debug)]
pub struct GpuTimer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    nanos_per_tick: f64,
    slots: Vec<Slot>,
    recording: Option<Recording>,
    frames: u64,
}

#[derive(Debug)]
struct Slot {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: wgpu::Buffer,
    /// Set by the stage's callback, which holds the only other reference. So once this one is
    /// unique, the callback has either run or been dropped with an encoder that was never submitted.
    succeeded: Arc<AtomicBool>,
    in_flight: Option<(Stage, Recording)>,
}

/// Timestamps are resolved only after their frame has completed. On Metal, most of those that are
/// resolved in the encoder that wrote them are reported to be invalid.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Drawing,
    Resolving,
}

#[derive(Clone, Copy, Debug)]
struct Recording {
    slot: usize,
    frame: u64,
    scale: f32,
    end: u32,
}

impl GpuTimer {
    /// What to add to the device's required features: timestamps if the adapter has them, else nothing.
    pub fn features(adapter: &wgpu::Adapter) -> wgpu::Features {
        adapter.features() & wgpu::Features::TIMESTAMP_QUERY
    }

    /// A timer for work that is submitted to `queue`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let supported = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let slots = if supported { SLOTS } else { 0 };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            nanos_per_tick: queue.get_timestamp_period().into(),
            slots: (0..slots).map(|_| Slot::new(device)).collect(),
            recording: None,
            frames: 0,
        }
    }

    /// Whether the device has timestamps, so that times will arrive.
    pub fn is_supported(&self) -> bool {
        !self.slots.is_empty()
    }

    /// Starts timing a frame that is drawn at the controller's `scale`, and gives the
    /// `timestamp_writes` for its first render pass.
    ///
    /// If the GPU is six frames behind, this frame goes untimed rather than wait.
    #[must_use = "the pass has to write the timestamps"]
    pub fn first_pass(&mut self, scale: f32) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let slot = self.slots.iter().position(|it| it.in_flight.is_none())?;
        self.frames += 1;
        self.recording = Some(Recording {
            slot,
            frame: self.frames,
            scale,
            end: FIRST_END,
        });
        Some(self.slots[slot].writes(Some(START), FIRST_END))
    }

    /// Gives the `timestamp_writes` for the frame's last render pass. Without this call, only the
    /// first pass is timed.
    #[must_use = "the pass has to write the timestamps"]
    pub fn last_pass(&mut self) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let recording = self.recording.as_mut()?;
        recording.end = LAST_END;
        Some(self.slots[recording.slot].writes(None, LAST_END))
    }

    /// Sends the frame's time on its way back, once `encoder` is submitted. Call it after the last pass.
    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(recording) = self.recording.take() else {
            return;
        };
        let slot = &mut self.slots[recording.slot];
        let succeeded = Arc::clone(&slot.succeeded);
        encoder.on_submitted_work_done(move || succeeded.store(true, Ordering::Release));
        slot.in_flight = Some((Stage::Drawing, recording));
    }

    /// The newest time that has arrived since the last call, with the scale of its frame.
    ///
    /// Call it every frame. One call asks for the times of completed frames, in a small submission
    /// of its own, and a later call gives them.
    pub fn poll(&mut self) -> Option<GpuTime> {
        self.slots.iter().find(|slot| slot.in_flight.is_some())?;
        // This runs wgpu's callbacks as `Device::poll` does, which would panic on a lost device.
        self.queue.submit([]);
        let mut resolves = None;
        for slot in &mut self.slots {
            if let Some(recording) = slot.finish(Stage::Drawing) {
                let new = || self.device.create_command_encoder(&Default::default());
                slot.resolve(recording, resolves.get_or_insert_with(new));
            }
        }
        if let Some(encoder) = resolves {
            self.queue.submit([encoder.finish()]);
        }
        let arrived = self.slots.iter_mut().filter_map(Slot::collect);
        let (recording, ticks) = arrived.max_by_key(|(recording, _)| recording.frame)?;
        let seconds = ticks as f64 * self.nanos_per_tick * 1e-9;
        Some(GpuTime::new(seconds, recording.scale))
    }
}

impl Slot {
    fn new(device: &wgpu::Device) -> Self {
        let label = Some("GPU timer");
        let size = u64::from(QUERIES * wgpu::QUERY_SIZE);
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let (ty, count) = (wgpu::QueryType::Timestamp, QUERIES);
        Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor { label, ty, count }),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE.union(wgpu::BufferUsages::COPY_SRC)),
            readback: buffer(wgpu::BufferUsages::MAP_READ.union(wgpu::BufferUsages::COPY_DST)),
            succeeded: Arc::default(),
            in_flight: None,
        }
    }

    fn writes(&self, start: Option<u32>, end: u32) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: start,
            end_of_pass_write_index: Some(end),
        }
    }

    /// Frees the slot if it is in `stage` and that is over, and gives its frame if that succeeded.
    fn finish(&mut self, stage: Stage) -> Option<Recording> {
        let succeeded = Arc::get_mut(&mut self.succeeded)?.get_mut();
        let (_, recording) = self.in_flight.take_if(|(now, _)| *now == stage)?;
        core::mem::take(succeeded).then_some(recording)
    }

    fn resolve(&mut self, recording: Recording, encoder: &mut wgpu::CommandEncoder) {
        encoder.resolve_query_set(&self.queries, START..recording.end + 1, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readback, 0, None);
        let succeeded = Arc::clone(&self.succeeded);
        encoder.map_buffer_on_submit(&self.readback, wgpu::MapMode::Read, .., move |result| {
            succeeded.store(result.is_ok(), Ordering::Release);
        });
        self.in_flight = Some((Stage::Resolving, recording));
    }

    /// The slot's frame and its ticks, if they have come back.
    fn collect(&mut self) -> Option<(Recording, u64)> {
        let recording = self.finish(Stage::Resolving)?;
        // A lost device destroys the buffer. Then this fails, and to unmap it would panic.
        let bytes = self.readback.get_mapped_range(..).ok()?;
        let [start, end] = [START, recording.end].map(|query| {
            let stamp = bytes[(query * wgpu::QUERY_SIZE) as usize..].first_chunk();
            stamp.copied().map(u64::from_le_bytes)
        });
        drop(bytes);
        self.readback.unmap();
        Some((recording, ticks(start?, end?)?))
    }
}

/// Some drivers give 0 or `u64::MAX` for a timestamp that was not written, and some clocks run
/// backwards when the GPU changes power state.
fn ticks(start: u64, end: u64) -> Option<u64> {
    let written = start != 0 && end != u64::MAX;
    end.checked_sub(start).filter(|_| written)
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn unwritten_and_backward_timestamps_are_dropped() {
        assert_eq!(ticks(1, u64::MAX - 1), Some(u64::MAX - 2));
        assert_eq!([ticks(0, 9), ticks(9, u64::MAX), ticks(9, 8)], [None; 3]);
    }
}
