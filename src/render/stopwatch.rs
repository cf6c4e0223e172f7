//! Times passes on the GPU, without ever waiting for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use fogline::fog::gpu::Gpu;

pub const FEATURES: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

/// The mask, memory, the world, the effects, and the effects that they are compared with.
pub const LAPS: usize = 5;
const STAMPS: u32 = LAPS as u32 + 1;

pub struct Stopwatch {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    nanoseconds_per_tick: f64,
    /// How many stamps this frame has, unless an earlier frame's are still on their way.
    written: Option<u32>,
    arrived: Arc<AtomicBool>,
    laps: Option<[Duration; LAPS]>,
}

impl Stopwatch {
    /// Unless the device has no timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let about = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: STAMPS };
        let buffer = |usage| gpu.buffer("timestamps", 8 * STAMPS as usize, usage);
        gpu.device.features().contains(FEATURES).then(|| Self {
            stamps: gpu.device.create_query_set(&about),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readable: buffer(wgpu::BufferUsages::MAP_READ),
            nanoseconds_per_tick: gpu.queue.get_timestamp_period().into(),
            written: Some(0),
            arrived: Arc::default(),
            laps: None,
        })
    }

    /// Call it before the first lap, and after each.
    pub fn stamp(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(written) = self.written else { return };
        encoder.write_timestamp(&self.stamps, written);
        self.written = Some(written + 1).filter(|&count| count < STAMPS);
        if self.written.is_none() {
            encoder.resolve_query_set(&self.stamps, 0..STAMPS, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
            let arrived = self.arrived.clone();
            let note = move |outcome: Result<(), _>| arrived.store(outcome.is_ok(), Ordering::Release);
            encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., note);
        }
    }

    /// The laps of the last timed frame that the GPU has finished.
    pub fn laps(&mut self) -> Option<[Duration; LAPS]> {
        if !self.arrived.swap(false, Ordering::Acquire) {
            return self.laps;
        }
        let ticks: [u64; LAPS + 1] = bytemuck::pod_read_unaligned(&self.readable.get_mapped_range(..).ok()?);
        self.readable.unmap();
        self.written = Some(0);
        let lap = |lap: usize| ticks[lap + 1].saturating_sub(ticks[lap]) as f64 * self.nanoseconds_per_tick;
        self.laps = Some(std::array::from_fn(|number| Duration::from_nanos(lap(number) as u64)));
        self.laps
    }
}
