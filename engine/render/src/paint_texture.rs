//! The paint atlas on the GPU. Only the tiles that have changed are uploaded.

use crate::buffers::DynamicBuffer;
use crate::device::Gpu;
use apsis_scene::{PAINT_TILE_SIZE, PaintAtlas, PaintCells};
use glam::{UVec2, Vec4};
use std::sync::Arc;
use wgpu::{BufferUsages, COPY_BYTES_PER_ROW_ALIGNMENT, CommandEncoder};

const TILE_SIZE: usize = PAINT_TILE_SIZE as usize;
/// The strength of each team's paint.
type Texel = [u8; 2];
type TileRow = [Texel; TILE_SIZE];
/// A row of the staging buffer has a minimum length, so this many tiles lie side by side in it.
const TILES_PER_STAGING_ROW: usize = COPY_BYTES_PER_ROW_ALIGNMENT as usize / size_of::<TileRow>();

pub(crate) struct PaintAtlasTexture {
    pub texture: wgpu::Texture,
    /// The rectangles of the atlas's faces.
    pub faces: DynamicBuffer,
    uploaded_faces: Arc<Vec<Vec4>>,
    /// What each tile-sized slot of the texture holds, row by row. Holding the `Arc` forces a tile
    /// that is painted again to be copied, so a change always shows as a new address.
    slots: Vec<Option<Arc<PaintCells>>>,
    /// The indices of the slots that hold a tile.
    occupied: Vec<usize>,
    /// For each slot, whether it is among those.
    is_occupied: Vec<bool>,
    staging: DynamicBuffer,
    /// The running total of tiles.
    pub upload_count: u64,
}

impl PaintAtlasTexture {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            texture: create_texture(gpu, UVec2::splat(PAINT_TILE_SIZE)),
            faces: DynamicBuffer::new(gpu, BufferUsages::STORAGE),
            uploaded_faces: Arc::default(),
            slots: vec![None],
            occupied: Vec::new(),
            is_occupied: vec![false],
            staging: DynamicBuffer::new(gpu, BufferUsages::COPY_SRC),
            upload_count: 0,
        }
    }

    /// Brings the GPU's copy up to date. Returns whether the texture or the buffer may have been
    /// replaced, which makes their bind group stale.
    pub fn sync(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, atlas: &PaintAtlas) -> bool {
        let size = atlas.size.max(UVec2::splat(PAINT_TILE_SIZE));
        let resized = size != UVec2::new(self.texture.width(), self.texture.height());
        if resized {
            self.texture = create_texture(gpu, size);
            self.slots = vec![None; (size / PAINT_TILE_SIZE).element_product() as usize];
            self.occupied.clear();
            self.is_occupied = vec![false; self.slots.len()];
        }
        let repacked =
            !Arc::ptr_eq(&self.uploaded_faces, &atlas.faces) && self.uploaded_faces != atlas.faces;
        if repacked {
            self.faces.write(gpu, &atlas.faces);
        }
        self.uploaded_faces = atlas.faces.clone();
        let dirty = self.update_slots(atlas);
        self.upload(gpu, encoder, &dirty);
        resized || repacked
    }

    fn columns(&self) -> usize {
        self.texture.width() as usize / TILE_SIZE
    }

    /// Returns the slots that have changed, including those that were emptied, as by a rewind.
    fn update_slots(&mut self, atlas: &PaintAtlas) -> Vec<usize> {
        let previously_occupied = std::mem::take(&mut self.occupied);
        for &slot in &previously_occupied {
            self.is_occupied[slot] = false;
        }
        let mut dirty = Vec::new();
        for tile in &atlas.tiles {
            let position = tile.origin / PAINT_TILE_SIZE;
            let slot = position.y as usize * self.columns() + position.x as usize;
            self.occupied.push(slot);
            self.is_occupied[slot] = true;
            let is_current = self.slots[slot]
                .as_ref()
                .is_some_and(|cells| Arc::ptr_eq(cells, &tile.cells));
            if !is_current {
                self.slots[slot] = Some(tile.cells.clone());
                dirty.push(slot);
            }
        }
        for slot in previously_occupied {
            if !self.is_occupied[slot] && self.slots[slot].is_some() {
                self.slots[slot] = None;
                dirty.push(slot);
            }
        }
        dirty
    }

    /// Writes the slots to the staging buffer all at once, and records a copy for each.
    fn upload(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, dirty: &[usize]) {
        let row_count = dirty.len().next_multiple_of(TILES_PER_STAGING_ROW) * TILE_SIZE;
        let mut rows = vec![TileRow::default(); row_count];
        for (index, &slot) in dirty.iter().enumerate() {
            let Some(cells) = &self.slots[slot] else {
                continue;
            };
            for (y, row) in cells.as_chunks::<TILE_SIZE>().0.iter().enumerate() {
                rows[first_staging_row(index) + y * TILES_PER_STAGING_ROW] = row.map(to_texel);
            }
        }
        self.staging.write(gpu, &rows);

        for (index, &slot) in dirty.iter().enumerate() {
            let source = wgpu::TexelCopyBufferInfo {
                buffer: &self.staging.buffer,
                layout: wgpu::TexelCopyBufferLayout {
                    offset: (first_staging_row(index) * size_of::<TileRow>()) as u64,
                    bytes_per_row: Some(COPY_BYTES_PER_ROW_ALIGNMENT),
                    rows_per_image: None,
                },
            };
            let destination = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d {
                    x: (slot % self.columns() * TILE_SIZE) as u32,
                    y: (slot / self.columns() * TILE_SIZE) as u32,
                    z: 0,
                },
                ..self.texture.as_image_copy()
            };
            encoder.copy_buffer_to_texture(
                source,
                destination,
                extent(UVec2::splat(PAINT_TILE_SIZE)),
            );
        }
        self.upload_count += dirty.len() as u64;
    }
}

/// Where the `index`th tile of an upload starts in the staging buffer, counted in rows of a tile.
fn first_staging_row(index: usize) -> usize {
    let column = index % TILES_PER_STAGING_ROW;
    (index - column) * TILE_SIZE + column
}

/// Splits a signed cell into a channel for each team, so that filtering does not cancel them out.
fn to_texel(cell: i8) -> Texel {
    [
        cell.max(0).unsigned_abs() * 2,
        cell.clamp(-127, 0).unsigned_abs() * 2,
    ]
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}

fn create_texture(gpu: &Gpu, size: UVec2) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("paint"),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rg8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}
