//! Times each pass with timestamp queries. Results arrive a few frames late, and nothing waits for them.

use crate::device::Gpu;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wgpu::{BufferUsages, RenderPassTimestampWrites};

/// The names of the passes that are timed.
pub const PASSES: [&str; 5] = ["shadow", "occlusion", "world", "bloom", "finish"];
/// Seconds for each of [`PASSES`].
pub type PassTimes = [f32; PASSES.len()];

/// An index into [`PASSES`].
#[derive(Clone, Copy)]
pub(crate) enum TimedPass {
    Shadow,
    Occlusion,
    World,
    Bloom,
    Finish,
}

/// The start and the end of each pass, in the GPU's ticks.
type Timestamps = [[u64; 2]; PASSES.len()];
const QUERY_COUNT: u32 = 2 * PASSES.len() as u32;

pub(crate) struct GpuTimer {
    /// `None` on an adapter with no timestamp queries.
    queries: Option<Queries>,
    /// While a frame's results are on their way, no other frame is timed.
    pending: Option<PendingFrame>,
}

struct Queries {
    set: wgpu::QuerySet,
    resolve_buffer: wgpu::Buffer,
    readback_buffer: wgpu::Buffer,
}

struct PendingFrame {
    /// The passes that did not run, whose timestamps are stale.
    skipped: Vec<TimedPass>,
    is_mapped: Arc<AtomicBool>,
}

impl Queries {
    fn new(device: &wgpu::Device) -> Option<Self> {
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return None;
        }
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size_of::<Timestamps>() as u64,
                usage,
                mapped_at_creation: false,
            })
        };
        Some(Self {
            set: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: QUERY_COUNT,
            }),
            resolve_buffer: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readback_buffer: buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ),
        })
    }
}

impl GpuTimer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            queries: Queries::new(&gpu.device),
            pending: None,
        }
    }

    pub fn is_supported(&self) -> bool {
        self.queries.is_some()
    }

    /// The timestamps for a render pass that is all of a timed pass.
    pub fn whole(&self, pass: TimedPass) -> Option<RenderPassTimestampWrites<'_>> {
        if self.pending.is_some() {
            return None;
        }
        Some(RenderPassTimestampWrites {
            query_set: &self.queries.as_ref()?.set,
            beginning_of_pass_write_index: Some(2 * pass as u32),
            end_of_pass_write_index: Some(2 * pass as u32 + 1),
        })
    }

    /// The timestamp for the first of several render passes.
    pub fn start(&self, pass: TimedPass) -> Option<RenderPassTimestampWrites<'_>> {
        Some(RenderPassTimestampWrites {
            end_of_pass_write_index: None,
            ..self.whole(pass)?
        })
    }

    /// The timestamp for the last of several render passes.
    pub fn end(&self, pass: TimedPass) -> Option<RenderPassTimestampWrites<'_>> {
        Some(RenderPassTimestampWrites {
            beginning_of_pass_write_index: None,
            ..self.whole(pass)?
        })
    }

    /// The timestamps for the render pass at `index` among the `count` of a timed pass.
    pub fn part(
        &self,
        pass: TimedPass,
        index: usize,
        count: usize,
    ) -> Option<RenderPassTimestampWrites<'_>> {
        match (index == 0, index + 1 == count) {
            (true, true) => self.whole(pass),
            (true, false) => self.start(pass),
            (false, true) => self.end(pass),
            (false, false) => None,
        }
    }

    /// Starts reading the timestamps back. Call it after the frame's last pass.
    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder, skipped: Vec<TimedPass>) {
        let Some(queries) = &self.queries else {
            return;
        };
        if self.pending.is_some() {
            return;
        }
        let is_mapped = Arc::new(AtomicBool::new(false));
        self.pending = Some(PendingFrame {
            skipped,
            is_mapped: is_mapped.clone(),
        });
        encoder.resolve_query_set(&queries.set, 0..QUERY_COUNT, &queries.resolve_buffer, 0);
        encoder.copy_buffer_to_buffer(
            &queries.resolve_buffer,
            0,
            &queries.readback_buffer,
            0,
            None,
        );
        encoder.map_buffer_on_submit(
            &queries.readback_buffer,
            wgpu::MapMode::Read,
            ..,
            move |result| {
                is_mapped.store(result.is_ok(), Ordering::Release);
            },
        );
    }

    /// The pending frame's times, if they have arrived.
    pub fn poll(&mut self, gpu: &Gpu) -> Option<PassTimes> {
        let buffer = &self.queries.as_ref()?.readback_buffer;
        let frame = self
            .pending
            .take_if(|frame| frame.is_mapped.load(Ordering::Acquire))?;
        let timestamps = buffer
            .get_mapped_range(..)
            .map(|bytes| bytemuck::pod_read_unaligned::<Timestamps>(&bytes));
        buffer.unmap();

        let seconds_per_tick = gpu.queue.get_timestamp_period() * 1e-9;
        let mut times = timestamps
            .ok()?
            .map(|[start, end]| end.saturating_sub(start) as f32 * seconds_per_tick);
        for pass in frame.skipped {
            times[pass as usize] = 0.0;
        }
        Some(times)
    }
}
