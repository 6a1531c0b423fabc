//! A model's pictures, with their mipmaps.

use super::ObjFile;
use crate::Problem;
use apsis_scene::Image;
use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat, ImageReader, Rgba, RgbaImage};
use std::path::Path;

const IMAGE_LIMIT_MB: u64 = 128;
const WIDEST_IMAGE: u32 = 8192;
/// Over all of a model's textures: four of the largest.
const MOST_PIXELS: u64 = 1 << 28;
/// The least alpha that is drawn.
const SOLID: u8 = 128;
/// Those that are tried for a texture that is named with none.
const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "tga", "bmp"];

pub(super) fn load(
    file: &ObjFile<'_>,
    path: &Path,
    pixels_so_far: &mut u64,
) -> Result<DynamicImage, Problem> {
    let read = |path: &Path| (file.neighbour)(path, IMAGE_LIMIT_MB);
    let with_an_ending = || {
        ENDINGS
            .iter()
            .find_map(|ending| read(&path.with_added_extension(ending)).ok())
    };
    let bytes = read(path).or_else(|problem| with_an_ending().ok_or(problem))?;
    let unreadable = |error: image::ImageError| {
        Problem::new(
            path.display(),
            format!("it is not a PNG, JPEG, TGA or BMP that can be read ({error})"),
        )
    };
    // TGA alone has no signature.
    let format = image::guess_format(&bytes)
        .ok()
        .filter(ImageFormat::reading_enabled)
        .unwrap_or(ImageFormat::Tga);
    let reader = || ImageReader::with_format(std::io::Cursor::new(&bytes), format);
    let (width, height) = reader().into_dimensions().map_err(unreadable)?;
    *pixels_so_far += u64::from(width) * u64::from(height);
    if !(1..=WIDEST_IMAGE).contains(&width)
        || !(1..=WIDEST_IMAGE).contains(&height)
        || *pixels_so_far > MOST_PIXELS
    {
        let limit = format!(
            "the limits are {WIDEST_IMAGE} a side and {} megapixels a model",
            MOST_PIXELS >> 20
        );
        return Err(Problem::new(
            path.display(),
            format!("it is {width} by {height}, and {limit}"),
        ));
    }
    reader().decode().map_err(unreadable)
}

/// A colour picture, an opacity map, or both, as one texture. `None` if there is neither.
pub(super) fn combined(
    color: Option<DynamicImage>,
    opacity: Option<DynamicImage>,
) -> Option<Image> {
    let white =
        |like: &DynamicImage| RgbaImage::from_pixel(like.width(), like.height(), Rgba([255; 4]));
    let mut full = color
        .map(DynamicImage::into_rgba8)
        .or_else(|| opacity.as_ref().map(white))?;
    if let Some(opacity) = opacity {
        let has_alpha = opacity.color().has_alpha();
        let map = opacity
            .resize_exact(full.width(), full.height(), FilterType::Nearest)
            .into_luma_alpha8();
        let channel = usize::from(has_alpha && map.pixels().any(|pixel| pixel[1] < 255));
        for (pixel, opacity) in full.pixels_mut().zip(map.pixels()) {
            pixel[3] = opacity[channel];
        }
    }
    let coverage =
        full.pixels().filter(|pixel| pixel[3] >= SOLID).count() as f64 / full.pixels().len() as f64;
    // An alpha channel that would leave nothing is there for another purpose, or by accident.
    let has_holes = coverage > 0.0 && coverage < 1.0;
    if !has_holes {
        for pixel in full.pixels_mut() {
            pixel[3] = 255;
        }
    }
    let (width, height) = full.dimensions();
    let mut levels: Vec<_> = std::iter::successors(Some(full), halved).collect();
    if has_holes {
        for level in &mut levels[1..] {
            keep_coverage(level, coverage);
        }
    }
    let levels: Vec<_> = levels.into_iter().map(RgbaImage::into_raw).collect();
    Some(Image {
        width,
        height,
        levels: levels.len() as u32,
        pixels: levels.concat(),
        has_holes,
    })
}

/// Colours count by their alpha, so that what is cut away does not bleed into what is left.
fn halved(level: &RgbaImage) -> Option<RgbaImage> {
    let (width, height) = level.dimensions();
    let mean = |x: u32, y: u32| {
        let at = |(right, down): (u32, u32)| {
            level[(
                (2 * x + right).min(width - 1),
                (2 * y + down).min(height - 1),
            )]
                .0
        };
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(at)
            .map(|pixel| pixel.map(u32::from));
        let weight: u32 = four.iter().map(|pixel| pixel[3] + 1).sum();
        let channel = |index: usize| {
            (four
                .iter()
                .map(|pixel| pixel[index] * (pixel[3] + 1))
                .sum::<u32>()
                + weight / 2)
                / weight
        };
        Rgba([channel(0), channel(1), channel(2), weight / 4 - 1].map(|value| value as u8))
    };
    ((width, height) != (1, 1))
        .then(|| RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), mean))
}

/// Raises a mipmap's alpha until as much of it is solid as of the full picture, or leaves would thin out with distance.
fn keep_coverage(level: &mut RgbaImage, coverage: f64) {
    let mut alphas: Vec<_> = level.pixels().map(|pixel| pixel[3]).collect();
    let holes = (((1.0 - coverage) * alphas.len() as f64) as usize).min(alphas.len() - 1);
    let faintest_kept = u32::from(*alphas.select_nth_unstable(holes).1).clamp(1, SOLID.into());
    for pixel in level.pixels_mut() {
        pixel[3] = (u32::from(pixel[3]) * u32::from(SOLID))
            .div_ceil(faintest_kept)
            .min(255) as u8;
    }
}
