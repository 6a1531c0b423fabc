//! A planet as equirectangular pictures. North is up, east is right, and the middle faces +Z.

use crate::{FileKind, Problem, check_output, save};
use apsis_planet::{Heights, Planet, Terrain};
use glam::Vec3;
use image::{ColorType, ImageDecoder, ImageEncoder};
use rayon::prelude::*;
use std::f32::consts::{PI, TAU};
use std::path::Path;

pub const WIDEST_MAP: u32 = 4096;

const MAPS: [(&str, ColorType); 3] = [
    ("height.png", ColorType::L16),
    ("color.png", ColorType::Rgb8),
    ("normal.png", ColorType::Rgb8),
];

/// Whether maps may be written into a folder. The user does not name them, so they replace only an earlier export's:
/// two or three of one size, each in the form that an export gives it.
pub fn check_maps(folder: &Path) -> Result<(), Problem> {
    let mut present = Vec::new();
    for (name, color_type) in MAPS {
        let path = folder.join(name);
        check_output(&path, FileKind::Png)?;
        if path.metadata().is_ok_and(|about| about.len() > 0) {
            present.push((exported_width(&path, color_type), path));
        }
    }
    let has_no_twin =
        |width: &Option<u32>| present.iter().filter(|(other, _)| other == width).count() < 2;
    match present
        .iter()
        .find(|(width, _)| width.is_none())
        .or(present.iter().find(|(width, _)| has_no_twin(width)))
    {
        Some((_, path)) => Err(Problem::new(
            path.display(),
            "holds a picture that is not an exported map, so it was not replaced; choose another folder",
        )),
        None => Ok(()),
    }
}

/// `None` unless the picture is as an export leaves it.
fn exported_width(path: &Path, color_type: ColorType) -> Option<u32> {
    let bytes = crate::disk::read_bytes(path, 128).ok()?;
    let decoder = image::codecs::png::PngDecoder::new(std::io::Cursor::new(&bytes)).ok()?;
    let (width, height) = decoder.dimensions();
    // The pixels follow the header at once. Paint programs put chunks of their own between them.
    let is_bare = bytes.get(37..41) == Some(b"IDAT");
    (is_bare && height == width / 2 && decoder.color_type() == color_type).then_some(width)
}

/// Writes `height.png`, `color.png` and `normal.png`. Returns the radii that black and white stand for in the first.
pub fn export_maps(planet: &Planet, folder: &Path, width: u32) -> Result<(f32, f32), Problem> {
    check_maps(folder)?;
    let (width, height) = (width as usize, width as usize / 2);
    let terrain = Terrain::new(&planet.shape);
    let noise = Heights::new(&planet.shape);
    let direction = |x: usize, y: usize| {
        let (east, ahead) = ((x as f32 + 0.5) / width as f32 * TAU - PI).sin_cos();
        let (out, north) = ((y as f32 + 0.5) / height as f32 * PI).sin_cos();
        Vec3::new(east * out, north, ahead * out)
    };
    let row = |y: usize| (0..width).map(move |x| direction(x, y));
    let radii: Vec<f32> = (0..height)
        .into_par_iter()
        .flat_map_iter(|y| noise.radii(&row(y).collect()))
        .collect();
    let (lowest, highest) = radii
        .iter()
        .fold((f32::MAX, 0.0_f32), |(low, high), radius| {
            (low.min(*radius), high.max(*radius))
        });

    // Right, up and out. Differences wrap round the sides and over the poles, so there is no seam.
    let normal = |x: usize, y: usize| {
        let at = |x: usize, y: usize| radii[y * width + x % width];
        let [north, south] = [y.checked_sub(1), Some(y + 1).filter(|y| *y < height)]
            .map(|other| other.map_or(at(x + width / 2, y), |y| at(x, y)));
        let step = 2.0 * PI / height as f32 * at(x, y);
        let girth = direction(x, y).with_y(0.0).length();
        Vec3::new(
            (at(x + width - 1, y) - at(x + 1, y)) / (step * girth),
            (south - north) / step,
            1.0,
        )
        .normalize()
    };
    let (low, high) = planet.color_span(&terrain);
    let sea = planet.sea_radius(&terrain);
    let colors = (0..height).into_par_iter().flat_map_iter(|y| {
        let radii = &radii;
        let paintwork = &planet.paintwork;
        let normal = &normal;
        row(y)
            .zip(terrain.wobbles(row(y)))
            .enumerate()
            .flat_map(move |(x, (up, wobble))| match radii[y * width + x] {
                radius if radius < sea => {
                    planet.sea.shade((sea - radius) / planet.sea.depth).color.0
                }
                radius => {
                    paintwork
                        .sloping(
                            (radius - low) / (high - low),
                            paintwork.latitude(up, wobble),
                            normal(x, y).z,
                        )
                        .color
                        .0
                }
            })
    });
    let normals = (0..width * height).into_par_iter().flat_map_iter(|i| {
        (normal(i % width, i / width) * 127.5 + 128.0)
            .to_array()
            .map(|part| part as u8)
    });
    let heights = radii.iter().flat_map(|radius| {
        (((radius - lowest) / (highest - lowest).max(1e-6) * 65535.0).round() as u16).to_ne_bytes()
    });

    let pictures: [Vec<u8>; 3] = [heights.collect(), colors.collect(), normals.collect()];
    for ((name, color_type), pixels) in MAPS.into_iter().zip(pictures) {
        let path = folder.join(name);
        let mut png = Vec::new();
        image::codecs::png::PngEncoder::new(&mut png)
            .write_image(&pixels, width as u32, height as u32, color_type.into())
            .map_err(|error| Problem::new(path.display(), error))?;
        save(&path, FileKind::Png, png)?;
    }
    Ok((lowest, highest))
}
