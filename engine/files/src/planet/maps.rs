//! A planet as equirectangular pictures. North is up, east is right, and the middle faces +Z.

use crate::{Problem, save};
use apsis_planet::{Heights, Planet, Terrain};
use glam::Vec3;
use image::{ExtendedColorType, ImageEncoder};
use rayon::prelude::*;
use std::f32::consts::{PI, TAU};
use std::path::Path;

pub const WIDEST_MAP: u32 = 4096;

/// Writes `height.png`, `color.png` and `normal.png`. Returns the radii that black and white stand for in the first.
pub fn export_maps(planet: &Planet, folder: &Path, width: u32) -> Result<(f32, f32), Problem> {
    let (width, height) = (width as usize, width as usize / 2);
    let (terrain, noise) = (Terrain::new(&planet.shape), Heights::new(&planet.shape));
    let direction = |x: usize, y: usize| {
        let ((east, ahead), (out, north)) =
            (((x as f32 + 0.5) / width as f32 * TAU - PI).sin_cos(), ((y as f32 + 0.5) / height as f32 * PI).sin_cos());
        Vec3::new(east * out, north, ahead * out)
    };
    let row = |y: usize| (0..width).map(move |x| direction(x, y));
    let radii: Vec<f32> = (0..height).into_par_iter().flat_map_iter(|y| noise.radii(&row(y).collect())).collect();
    let (lowest, highest) =
        radii.iter().fold((f32::MAX, 0.0_f32), |(low, high), radius| (low.min(*radius), high.max(*radius)));

    // Right, up and out. Differences wrap round the sides and over the poles, so there is no seam.
    let normal = |x: usize, y: usize| {
        let at = |x: usize, y: usize| radii[y * width + x % width];
        let [north, south] = [y.checked_sub(1), Some(y + 1).filter(|y| *y < height)]
            .map(|other| other.map_or(at(x + width / 2, y), |y| at(x, y)));
        let (step, girth) = (2.0 * PI / height as f32 * at(x, y), direction(x, y).with_y(0.0).length());
        Vec3::new((at(x + width - 1, y) - at(x + 1, y)) / (step * girth), (south - north) / step, 1.0).normalize()
    };
    let ((low, high), sea) = (planet.color_span(&terrain), planet.sea_radius(&terrain));
    let colors = (0..height).into_par_iter().flat_map_iter(|y| {
        let (radii, paintwork, normal) = (&radii, &planet.paintwork, &normal);
        row(y).zip(terrain.wobbles(row(y))).enumerate().flat_map(move |(x, (up, wobble))| match radii[y * width + x] {
            radius if radius < sea => planet.sea.shade((sea - radius) / planet.sea.depth).color.0,
            radius => {
                paintwork.sloping((radius - low) / (high - low), paintwork.latitude(up, wobble), normal(x, y).z).color.0
            }
        })
    });
    let normals = (0..width * height)
        .into_par_iter()
        .flat_map_iter(|i| (normal(i % width, i / width) * 127.5 + 128.0).to_array().map(|part| part as u8));
    let heights = radii
        .iter()
        .flat_map(|radius| (((radius - lowest) / (highest - lowest).max(1e-6) * 65535.0).round() as u16).to_ne_bytes());

    let write = |name: &str, kind: ExtendedColorType, pixels: Vec<u8>| {
        let (path, mut png) = (folder.join(name), Vec::new());
        let encoded =
            image::codecs::png::PngEncoder::new(&mut png).write_image(&pixels, width as u32, height as u32, kind);
        encoded.map_err(|error| Problem::new(path.display(), error)).and_then(|()| save(&path, png))
    };
    write("height.png", ExtendedColorType::L16, heights.collect())?;
    write("color.png", ExtendedColorType::Rgb8, colors.collect())?;
    write("normal.png", ExtendedColorType::Rgb8, normals.collect())?;
    Ok((lowest, highest))
}
