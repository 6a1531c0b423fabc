//! How long the GPU spends on each pass. Times arrive a few frames late, and nothing waits for them.

use crate::Gpu;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub const PASSES: [&str; 4] = ["shadow", "world", "bloom", "finish"];
/// In seconds.
pub type PassTimes = [f32; PASSES.len()];
const STAMPS: u32 = 2 * PASSES.len() as u32;

pub(crate) struct Stopwatch {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// While a frame is being timed: which passes it had, and whether its times can be read.
    running: Option<([bool; PASSES.len()], Arc<AtomicBool>)>,
}

impl Stopwatch {
    /// `None` on an adapter that cannot time passes.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        use wgpu::BufferUsages as Usage;
        let buffer = |usage| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: 8 * u64::from(STAMPS),
                usage,
                mapped_at_creation: false,
            })
        };
        gpu.device
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY)
            .then(|| Self {
                stamps: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                    label: None,
                    ty: wgpu::QueryType::Timestamp,
                    count: STAMPS,
                }),
                resolved: buffer(Usage::QUERY_RESOLVE | Usage::COPY_SRC),
                readable: buffer(Usage::COPY_DST | Usage::MAP_READ),
                running: None,
            })
    }

    /// For a render pass that is the first or the last of one of [`PASSES`].
    pub fn stamps(
        &self,
        pass: usize,
        [first, last]: [bool; 2],
    ) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        (self.running.is_none() && (first || last)).then(|| wgpu::RenderPassTimestampWrites {
            query_set: &self.stamps,
            beginning_of_pass_write_index: first.then_some(2 * pass as u32),
            end_of_pass_write_index: last.then_some(2 * pass as u32 + 1),
        })
    }

    /// Call after the last pass, with which of them ran.
    pub fn stop(&mut self, encoder: &mut wgpu::CommandEncoder, ran: [bool; PASSES.len()]) {
        if self.running.is_none() {
            encoder.resolve_query_set(&self.stamps, 0..STAMPS, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
            let ready = self.running.insert((ran, Arc::default())).1.clone();
            encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |mapped| {
                ready.store(mapped.is_ok(), Ordering::Release);
            });
        }
    }

    pub fn read(&mut self, gpu: &Gpu) -> Option<PassTimes> {
        let (ran, _) = self
            .running
            .take_if(|(_, ready)| ready.load(Ordering::Acquire))?;
        let stamps = self
            .readable
            .get_mapped_range(..)
            .map(|bytes| bytemuck::pod_read_unaligned::<[[u64; 2]; PASSES.len()]>(&bytes));
        self.readable.unmap();
        let stamps = stamps.ok()?;
        let tick = gpu.queue.get_timestamp_period() * 1e-9;
        Some(std::array::from_fn(|pass| {
            if ran[pass] {
                stamps[pass][1].saturating_sub(stamps[pass][0]) as f32 * tick
            } else {
                0.0
            }
        }))
    }
}
