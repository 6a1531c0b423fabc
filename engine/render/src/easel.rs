//! The paint texture. Only tiles that have changed are sent to it.

use crate::uploads::Stream;
use crate::{Canvas, Gpu, TILE, Tile};
use glam::{UVec2, Vec4};
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) struct Easel {
    pub texture: wgpu::Texture,
    pub faces: Stream,
    sent_faces: Arc<Vec<Vec4>>,
    /// Held, so that a tile that is painted again has to be copied, and so gets another address.
    sent: HashMap<UVec2, Arc<Tile>>,
    /// How many tiles have been sent.
    pub count: u64,
}

fn texture(gpu: &Gpu, size: UVec2) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("paint"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rg8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

impl Easel {
    pub fn new(gpu: &Gpu) -> Self {
        let faces = Stream::new(gpu, 1024, wgpu::BufferUsages::STORAGE);
        Self {
            texture: texture(gpu, UVec2::splat(TILE)),
            faces,
            sent_faces: Arc::default(),
            sent: HashMap::new(),
            count: 0,
        }
    }

    /// Returns whether the texture or the buffer may have been replaced.
    pub fn follow(&mut self, gpu: &Gpu, canvas: &Canvas) -> bool {
        let size = canvas.size.max(UVec2::splat(TILE));
        let resized = size != UVec2::new(self.texture.width(), self.texture.height());
        if resized {
            (self.texture, self.sent) = (texture(gpu, size), HashMap::new());
        }
        let rearranged = self.sent_faces != canvas.faces;
        if rearranged {
            self.faces.write(gpu, &canvas.faces);
            self.sent_faces = canvas.faces.clone();
        }
        let mut earlier = std::mem::replace(&mut self.sent, canvas.tiles.iter().cloned().collect());
        for (corner, tile) in &canvas.tiles {
            if earlier.remove(corner).is_none_or(|sent| !Arc::ptr_eq(&sent, tile)) {
                self.send(gpu, *corner, tile);
            }
        }
        earlier.into_keys().for_each(|corner| self.send(gpu, corner, &[0; _]));
        resized || rearranged
    }

    fn send(&mut self, gpu: &Gpu, corner: UVec2, tile: &Tile) {
        let texels = tile.map(|cell| [cell.max(0).unsigned_abs() * 2, cell.clamp(-127, 0).unsigned_abs() * 2]);
        let place = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
            ..self.texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(2 * TILE), ..Default::default() };
        gpu.queue.write_texture(
            place,
            texels.as_flattened(),
            layout,
            wgpu::Extent3d { width: TILE, height: TILE, depth_or_array_layers: 1 },
        );
        self.count += 1;
    }
}
