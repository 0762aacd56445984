//! GPU times from timestamp queries, read back without waiting.

use crate::GpuTime;
use ::wgpu_30 as wgpu;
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
/// calls work, and give `None`.
#[derive(Debug)]
pub struct GpuTimer {
    device: wgpu::Device,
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
    /// Set by the mapping callback, which holds the only other reference. So once this one is
    /// unique, the callback has either run or been dropped with an encoder that was never submitted.
    mapped: Arc<AtomicBool>,
    in_flight: Option<Recording>,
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
        adapter
            .features()
            .intersection(wgpu::Features::TIMESTAMP_QUERY)
    }

    /// A timer for work that is submitted to `queue`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let slots = if device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            SLOTS
        } else {
            0
        };
        Self {
            device: device.clone(),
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
        let slot = self
            .slots
            .iter()
            .position(|slot| slot.in_flight.is_none())?;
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
        encoder.resolve_query_set(&slot.queries, START..recording.end + 1, &slot.resolved, 0);
        encoder.copy_buffer_to_buffer(&slot.resolved, 0, &slot.readback, 0, None);
        let mapped = Arc::clone(&slot.mapped);
        encoder.map_buffer_on_submit(&slot.readback, wgpu::MapMode::Read, .., move |result| {
            mapped.store(result.is_ok(), Ordering::Release);
        });
        slot.in_flight = Some(recording);
    }

    /// The newest time that has arrived since the last call, with the scale of its frame.
    pub fn poll(&mut self) -> Option<GpuTime> {
        // Only a poll that waits can fail.
        self.device.poll(wgpu::PollType::Poll).ok()?;
        let arrived = self.slots.iter_mut().filter_map(Slot::collect);
        let (recording, ticks) = arrived.max_by_key(|(recording, _)| recording.frame)?;
        Some(GpuTime::new(
            ticks as f64 * self.nanos_per_tick * 1e-9,
            recording.scale,
        ))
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
        let ty = wgpu::QueryType::Timestamp;
        Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty,
                count: QUERIES,
            }),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE.union(wgpu::BufferUsages::COPY_SRC)),
            readback: buffer(wgpu::BufferUsages::MAP_READ.union(wgpu::BufferUsages::COPY_DST)),
            mapped: Arc::default(),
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

    /// Frees the slot if its frame is over, and gives that frame's ticks if they came back.
    fn collect(&mut self) -> Option<(Recording, u64)> {
        let mapped = core::mem::take(Arc::get_mut(&mut self.mapped)?.get_mut());
        let recording = self.in_flight.take().filter(|_| mapped)?;
        let ticks = self.ticks(recording.end);
        self.readback.unmap();
        Some((recording, ticks?))
    }

    /// `None` if the clock ran backwards, as some do when the GPU changes power state.
    fn ticks(&self, end: u32) -> Option<u64> {
        let bytes = self.readback.get_mapped_range(..).ok()?;
        let stamp = |query: u32| {
            bytes[(query * wgpu::QUERY_SIZE) as usize..]
                .first_chunk()
                .copied()
                .map(u64::from_le_bytes)
        };
        stamp(end)?.checked_sub(stamp(START)?)
    }
}
