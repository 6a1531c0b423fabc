//! The paint texture. Only tiles that have changed are sent to it.

use crate::uploads::Stream;
use crate::{Gpu, PAINT_TILE_SIZE, PaintAtlas, PaintCells, PaintTile};
use glam::{UVec2, Vec4};
use std::sync::Arc;

pub(crate) struct Easel {
    pub texture: wgpu::Texture,
    pub faces: Stream,
    sent_faces: Arc<Vec<Vec4>>,
    /// Row by row. They are held, so that a tile that is painted again has to be copied, and so gets another address.
    sent: Vec<Option<Arc<PaintCells>>>,
    /// The places in that of the last canvas's tiles.
    places: Vec<usize>,
    staging: Stream,
    /// How many tiles have been sent.
    pub count: u64,
}

fn texture(gpu: &Gpu, size: UVec2) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("paint"),
        size: wgpu::Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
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
            texture: texture(gpu, UVec2::splat(PAINT_TILE_SIZE)),
            faces,
            sent_faces: Arc::default(),
            sent: vec![None],
            places: Vec::new(),
            staging: Stream::new(gpu, 4096, wgpu::BufferUsages::COPY_SRC),
            count: 0,
        }
    }

    /// Returns whether the texture or the buffer may have been replaced.
    pub fn follow(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &PaintAtlas,
    ) -> bool {
        let size = canvas.size.max(UVec2::splat(PAINT_TILE_SIZE));
        let resized = size != UVec2::new(self.texture.width(), self.texture.height());
        if resized {
            self.texture = texture(gpu, size);
            self.sent = vec![None; (size / PAINT_TILE_SIZE).element_product() as usize];
            self.places = Vec::new();
        }
        let rearranged = self.sent_faces != canvas.faces;
        if rearranged {
            self.faces.write(gpu, &canvas.faces);
            self.sent_faces = canvas.faces.clone();
        }
        let columns = (size.x / PAINT_TILE_SIZE) as usize;
        let mut changed = Vec::new();
        let place = |corner: UVec2| {
            (corner.y / PAINT_TILE_SIZE) as usize * columns + (corner.x / PAINT_TILE_SIZE) as usize
        };
        let earlier = std::mem::replace(
            &mut self.places,
            canvas.tiles.iter().map(|tile| place(tile.origin)).collect(),
        );
        let mut kept = vec![false; self.sent.len()];
        for (&place, PaintTile { cells: tile, .. }) in self.places.iter().zip(&canvas.tiles) {
            kept[place] = true;
            if self.sent[place]
                .as_ref()
                .is_none_or(|sent| !Arc::ptr_eq(sent, tile))
            {
                self.sent[place] = Some(tile.clone());
                changed.push(place);
            }
        }
        changed.extend(
            earlier
                .into_iter()
                .filter(|place| !kept[*place] && self.sent[*place].take().is_some()),
        );
        self.send(gpu, encoder, &changed, columns);
        resized || rearranged
    }

    /// All in one write, with as many tiles side by side as make a row that can be copied.
    fn send(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        places: &[usize],
        columns: usize,
    ) {
        const SIDE: usize = PAINT_TILE_SIZE as usize;
        const ABREAST: usize = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize / (2 * SIDE);
        let first_row = |index: usize| index / ABREAST * ABREAST * SIDE + index % ABREAST;
        let mut rows = vec![[[0_u8; 2]; SIDE]; places.len().next_multiple_of(ABREAST) * SIDE];
        for (index, tile) in places
            .iter()
            .enumerate()
            .filter_map(|(index, place)| Some((index, self.sent[*place].as_ref()?)))
        {
            for (row, cells) in tile.as_chunks::<SIDE>().0.iter().enumerate() {
                rows[first_row(index) + row * ABREAST] = cells.map(|cell| {
                    [
                        cell.max(0).unsigned_abs() * 2,
                        cell.clamp(-127, 0).unsigned_abs() * 2,
                    ]
                });
            }
        }
        self.staging.write(gpu, &rows);
        for (index, place) in places.iter().enumerate() {
            let layout = wgpu::TexelCopyBufferLayout {
                offset: (first_row(index) * 2 * SIDE) as u64,
                bytes_per_row: Some(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT),
                rows_per_image: None,
            };
            let [x, y] =
                [place % columns, place / columns].map(|tiles| tiles as u32 * PAINT_TILE_SIZE);
            encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo {
                    buffer: &self.staging.buffer,
                    layout,
                },
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x, y, z: 0 },
                    ..self.texture.as_image_copy()
                },
                wgpu::Extent3d {
                    width: PAINT_TILE_SIZE,
                    height: PAINT_TILE_SIZE,
                    depth_or_array_layers: 1,
                },
            );
        }
        self.count += places.len() as u64;
    }
}
