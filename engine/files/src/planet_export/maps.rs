//! Exports a planet as equirectangular maps. North is up, east is right, and the middle faces +Z.

use crate::disk::read_bytes;
use crate::file_kind::FileKind;
use crate::output::{check_output, save};
use crate::problem::Problem;
use apsis_planet::{Planet, RadiusRange};
use glam::Vec3;
use image::codecs::png::{PngDecoder, PngEncoder};
use image::{ColorType, ImageDecoder, ImageEncoder};
use rayon::prelude::*;
use std::f32::consts::{PI, TAU};
use std::ops::Range;
use std::path::Path;

/// The greatest width of a map, in pixels.
pub const MAX_MAP_WIDTH: u32 = 4096;

/// A larger file is not an exported map.
const MAX_MAP_FILE_MB: u64 = 128;
/// Where a PNG names the type of the chunk that follows its header.
const SECOND_CHUNK_TYPE: Range<usize> = 37..41;
/// The least span of a height map in metres, so that a perfect sphere does not divide by zero.
const MIN_HEIGHT_SPAN: f32 = 1e-6;

struct MapFile {
    name: &'static str,
    color_type: ColorType,
}

const HEIGHT_MAP: MapFile = MapFile {
    name: "height.png",
    color_type: ColorType::L16,
};
const COLOR_MAP: MapFile = MapFile {
    name: "color.png",
    color_type: ColorType::Rgb8,
};
const NORMAL_MAP: MapFile = MapFile {
    name: "normal.png",
    color_type: ColorType::Rgb8,
};

/// Checks that maps may be written into a folder. The user does not choose their names, so they
/// replace only an earlier export: two or three maps of one size, each as the exporter writes it.
pub fn check_maps(folder: &Path) -> Result<(), Problem> {
    let mut existing = Vec::new();
    for map in [HEIGHT_MAP, COLOR_MAP, NORMAL_MAP] {
        let path = folder.join(map.name);
        check_output(&path, FileKind::Png)?;
        if path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            let width = exported_width(&path, map.color_type);
            existing.push((path, width));
        }
    }
    let refuse = |path: &Path| {
        Err(Problem::new(
            path.display(),
            "holds a picture that is not an exported map, so it was not replaced; choose another folder",
        ))
    };
    for (path, width) in &existing {
        if width.is_none() {
            return refuse(path);
        }
    }
    for (path, width) in &existing {
        let same_width = existing.iter().filter(|(_, other)| other == width);
        if same_width.count() < 2 {
            return refuse(path);
        }
    }
    Ok(())
}

/// The width of the image at `path`. `None` unless it is just as the exporter writes it.
fn exported_width(path: &Path, color_type: ColorType) -> Option<u32> {
    let bytes = read_bytes(path, MAX_MAP_FILE_MB).ok()?;
    // The exporter puts the pixels straight after the header. Paint programs add chunks between
    // them.
    if bytes.get(SECOND_CHUNK_TYPE) != Some(b"IDAT") {
        return None;
    }
    let decoder = PngDecoder::new(std::io::Cursor::new(&bytes)).ok()?;
    let (width, height) = decoder.dimensions();
    if height == width / 2 && decoder.color_type() == color_type {
        Some(width)
    } else {
        None
    }
}

/// Writes `height.png`, `color.png` and `normal.png`. Returns the radii that black and white stand
/// for in the height map.
pub fn export_maps(planet: &Planet, folder: &Path, width: u32) -> Result<RadiusRange, Problem> {
    check_maps(folder)?;
    let field = SampledMap::sample(planet, width as usize);
    let min_radius = field.radii.iter().copied().fold(f32::MAX, f32::min);
    let max_radius = field.radii.iter().copied().fold(0.0, f32::max);

    let maps = [
        (HEIGHT_MAP, height_pixels(&field, min_radius, max_radius)),
        (COLOR_MAP, color_pixels(&field, planet)),
        (NORMAL_MAP, normal_pixels(&field)),
    ];
    for (map, pixels) in maps {
        let path = folder.join(map.name);
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&pixels, width, field.height as u32, map.color_type.into())
            .map_err(|error| Problem::new(path.display(), error))?;
        save(&path, FileKind::Png, png)?;
    }
    Ok(RadiusRange {
        lowest: min_radius,
        highest: max_radius,
    })
}

/// The terrain's radius at the centre of each pixel, row by row from the north pole.
struct SampledMap {
    width: usize,
    height: usize,
    radii: Vec<f32>,
}

impl SampledMap {
    fn sample(planet: &Planet, width: usize) -> Self {
        let mut field = Self {
            width,
            height: width / 2,
            radii: Vec::new(),
        };
        let terrain = planet.terrain();
        field.radii = (0..field.height)
            .into_par_iter()
            .flat_map_iter(|y| {
                terrain
                    .field()
                    .sample(field.row_directions(y).collect())
                    .radii
            })
            .collect();
        field
    }

    fn direction(&self, x: usize, y: usize) -> Vec3 {
        let longitude = (x as f32 + 0.5) / self.width as f32 * TAU - PI;
        let colatitude = (y as f32 + 0.5) / self.height as f32 * PI;
        let (sin_longitude, cos_longitude) = longitude.sin_cos();
        let (ring_radius, north) = colatitude.sin_cos();
        Vec3::new(
            sin_longitude * ring_radius,
            north,
            cos_longitude * ring_radius,
        )
    }

    fn row_directions(&self, y: usize) -> impl Iterator<Item = Vec3> {
        (0..self.width).map(move |x| self.direction(x, y))
    }

    /// `x` wraps round.
    fn radius(&self, x: usize, y: usize) -> f32 {
        self.radii[y * self.width + x % self.width]
    }

    /// The tangent-space normal (east, north, up), by central differences. They wrap round the
    /// sides and over the poles, so there is no seam.
    fn normal(&self, x: usize, y: usize) -> Vec3 {
        let across_pole = self.radius(x + self.width / 2, y);
        let north = if y > 0 {
            self.radius(x, y - 1)
        } else {
            across_pole
        };
        let south = if y + 1 < self.height {
            self.radius(x, y + 1)
        } else {
            across_pole
        };
        let west = self.radius(x + self.width - 1, y);
        let east = self.radius(x + 1, y);

        // The distances between the two samples of each difference, in metres.
        let north_span = 2.0 * PI / self.height as f32 * self.radius(x, y);
        let east_span = north_span * self.direction(x, y).with_y(0.0).length();
        Vec3::new((west - east) / east_span, (south - north) / north_span, 1.0).normalize()
    }
}

fn height_pixels(field: &SampledMap, min_radius: f32, max_radius: f32) -> Vec<u8> {
    let span = (max_radius - min_radius).max(MIN_HEIGHT_SPAN);
    let mut bytes = Vec::with_capacity(2 * field.radii.len());
    for radius in &field.radii {
        let level = ((radius - min_radius) / span * f32::from(u16::MAX)).round() as u16;
        bytes.extend(level.to_ne_bytes());
    }
    bytes
}

fn color_pixels(field: &SampledMap, planet: &Planet) -> Vec<u8> {
    let terrain = planet.terrain();
    let sea_radius = terrain.sea_radius();
    let row_pixels = |y: usize| {
        let mut bytes = Vec::with_capacity(3 * field.width);
        let surfaces = terrain
            .field()
            .sample(field.row_directions(y).collect())
            .surfaces;
        let points: Vec<Vec3> = (0..field.width)
            .map(|x| field.direction(x, y) * field.radius(x, y))
            .collect();
        let slopes: Vec<f32> = (0..field.width).map(|x| field.normal(x, y).z).collect();
        for (x, ground) in planet
            .ground_colors(&terrain, &points, &surfaces, &slopes)
            .iter()
            .enumerate()
        {
            let radius = field.radius(x, y);
            let color = if radius < sea_radius {
                let depth = sea_radius - radius;
                planet.sea.color_at(depth / planet.sea.depth).color
            } else {
                ground.color
            };
            bytes.extend(color.0);
        }
        bytes
    };
    let rows = (0..field.height).into_par_iter();
    rows.flat_map_iter(row_pixels).collect()
}

fn normal_pixels(field: &SampledMap) -> Vec<u8> {
    let pixel = |index: usize| {
        let normal = field.normal(index % field.width, index / field.width);
        // From -1..=1 to 0..=255, with a half added so that the cast rounds.
        let encoded = normal * 127.5 + 128.0;
        encoded.to_array().map(|channel| channel as u8)
    };
    let indices = (0..field.radii.len()).into_par_iter();
    indices.flat_map_iter(pixel).collect()
}
