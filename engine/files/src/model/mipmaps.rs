//! Generates mipmaps that keep an alpha-tested texture's coverage.

use apsis_scene::Image;
use image::{Rgba, RgbaImage};

/// The lowest alpha that passes the renderer's alpha test.
pub(super) const ALPHA_CUTOFF: u8 = (Image::ALPHA_CUTOFF * 255.0).ceil() as u8;

/// The image, followed by each half-size one down to a single pixel.
pub(super) fn mip_chain(base: RgbaImage) -> Vec<RgbaImage> {
    let mut levels = vec![base];
    while let Some(last) = levels.last()
        && last.dimensions() != (1, 1)
    {
        let width = (last.width() / 2).max(1);
        let height = (last.height() / 2).max(1);
        let next = RgbaImage::from_fn(width, height, |x, y| box_filter(last, 2 * x, 2 * y));
        levels.push(next);
    }
    levels
}

/// Averages a block of two by two pixels. Colours are weighted by their alpha, so that what is cut
/// away does not bleed into what is left.
fn box_filter(image: &RgbaImage, left: u32, top: u32) -> Rgba<u8> {
    let right = (left + 1).min(image.width() - 1);
    let bottom = (top + 1).min(image.height() - 1);
    let mut color_sum = [0; 3];
    let mut weight_sum = 0;
    for position in [(left, top), (right, top), (left, bottom), (right, bottom)] {
        let pixel = image[position];
        // One is added so that a block with no alpha at all still has a colour.
        let weight = u32::from(pixel[3]) + 1;
        for (sum, channel) in color_sum.iter_mut().zip(pixel.0) {
            *sum += u32::from(channel) * weight;
        }
        weight_sum += weight;
    }
    let [red, green, blue] = color_sum.map(|sum| ((sum + weight_sum / 2) / weight_sum) as u8);
    let alpha = (weight_sum / 4 - 1) as u8;
    Rgba([red, green, blue, alpha])
}

/// The fraction of the pixels that pass the alpha test.
pub(super) fn alpha_coverage(image: &RgbaImage) -> f64 {
    let passing = image.pixels().filter(|pixel| pixel[3] >= ALPHA_CUTOFF);
    passing.count() as f64 / image.pixels().len() as f64
}

/// Scales a mipmap's alpha up until it has the given coverage. Otherwise foliage thins out with
/// distance.
pub(super) fn preserve_coverage(level: &mut RgbaImage, coverage: f64) {
    let mut alphas: Vec<u8> = level.pixels().map(|pixel| pixel[3]).collect();
    let hidden_count = ((1.0 - coverage) * alphas.len() as f64) as usize;
    let rank = hidden_count.min(alphas.len() - 1);
    let (_, lowest_visible, _) = alphas.select_nth_unstable(rank);
    let lowest_visible = u32::from((*lowest_visible).clamp(1, ALPHA_CUTOFF));
    for pixel in level.pixels_mut() {
        let scaled = (u32::from(pixel[3]) * u32::from(ALPHA_CUTOFF)).div_ceil(lowest_visible);
        pixel[3] = scaled.min(255) as u8;
    }
}
