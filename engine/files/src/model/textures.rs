//! Loads a model's images, and makes mipmapped textures of them.

use super::mipmaps::{ALPHA_CUTOFF, alpha_coverage, mip_chain, preserve_coverage};
use super::source::{ModelSource, StoreSideFile};
use crate::problem::Problem;
use apsis_scene::Image;
use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat, ImageReader, Rgba, RgbaImage};
use std::io::Cursor;
use std::path::Path;

const MAX_FILE_MB: u64 = 128;
/// The greatest width or height, in pixels.
const MAX_IMAGE_SIZE: u32 = 8192;
/// The total over all of a model's images: four of the largest.
const MAX_MODEL_PIXELS: u64 = 4 * (MAX_IMAGE_SIZE as u64).pow(2);
/// These are tried in turn for an image that is named without its extension.
const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "tga", "bmp"];

/// Decodes one model's images, within the limits.
#[derive(Default)]
pub(super) struct ImageLoader {
    /// The pixels of all the images so far.
    pixel_count: u64,
}

impl ImageLoader {
    /// `path` is relative to the model.
    pub fn load(&mut self, file: &ModelSource<'_>, path: &Path) -> Result<DynamicImage, Problem> {
        self.decode(&read_image_file(file, path)?)
            .map_err(|message| Problem::new(path.display(), message))
    }

    pub fn decode(&mut self, bytes: &[u8]) -> Result<DynamicImage, String> {
        let unreadable = |error: image::ImageError| {
            format!("it is not a PNG, JPEG, TGA or BMP that can be read ({error})")
        };
        let (width, height) = reader(bytes).into_dimensions().map_err(unreadable)?;
        let pixel_count = self.pixel_count + u64::from(width) * u64::from(height);
        let sizes = 1..=MAX_IMAGE_SIZE;
        if !sizes.contains(&width) || !sizes.contains(&height) || pixel_count > MAX_MODEL_PIXELS {
            let megapixels = MAX_MODEL_PIXELS >> 20;
            return Err(format!(
                "it is {width} by {height}, and the limits are {MAX_IMAGE_SIZE} a side and \
                 {megapixels} megapixels a model"
            ));
        }
        self.pixel_count = pixel_count;
        reader(bytes).decode().map_err(unreadable)
    }
}

fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        // TGA is the only one without a signature.
        _ => ImageFormat::Tga,
    };
    ImageReader::with_format(Cursor::new(bytes), format)
}

/// Hands an image to `store`, and returns its new name. A file that is no image counts as missing,
/// so that a model cannot have just any of the user's files passed on with it.
pub(super) fn store_image(
    file: &ModelSource<'_>,
    path: &Path,
    store: &mut StoreSideFile<'_>,
) -> Result<String, Problem> {
    let bytes = read_image_file(file, path).ok();
    let image = bytes.filter(|bytes| reader(bytes).into_dimensions().is_ok());
    store(path, image.as_deref())
}

/// Words the reason why an image did not load as a warning about the model.
pub(super) fn missing(problem: Problem) -> Problem {
    Problem {
        message: format!("the texture is missing: {}", problem.message),
        ..problem
    }
}

fn read_image_file(file: &ModelSource<'_>, path: &Path) -> Result<Vec<u8>, Problem> {
    let problem = match (file.read_file)(path, MAX_FILE_MB) {
        Ok(bytes) => return Ok(bytes),
        Err(problem) => problem,
    };
    for extension in EXTENSIONS {
        if let Ok(bytes) = (file.read_file)(&path.with_added_extension(extension), MAX_FILE_MB) {
            return Ok(bytes);
        }
    }
    Err(problem)
}

/// Makes one mipmapped texture of a colour map, an opacity map, or both. `None` if there is
/// neither.
pub(super) fn combine(color: Option<DynamicImage>, opacity: Option<DynamicImage>) -> Option<Image> {
    let mut base = match (color, &opacity) {
        (Some(color), _) => color.into_rgba8(),
        (None, Some(map)) => RgbaImage::from_pixel(map.width(), map.height(), Rgba([255; 4])),
        (None, None) => return None,
    };
    if let Some(opacity) = opacity {
        apply_opacity_map(&mut base, &opacity);
    }
    Some(cut_out(base))
}

/// A texture with holes where its alpha is under a half. An alpha channel that would hide everything
/// is there by accident, or for another purpose, and is ignored.
pub(super) fn cut_out(base: RgbaImage) -> Image {
    let coverage = alpha_coverage(&base);
    if coverage > 0.0 && coverage < 1.0 {
        mipmapped(base, coverage)
    } else {
        opaque(base)
    }
}

/// A texture with holes where its alpha is under `cutoff`. The renderer has one cutoff for all
/// textures, so the alpha is stretched on each side of this one to meet it.
pub(super) fn masked(mut base: RgbaImage, cutoff: u8) -> Image {
    let cutoff = u32::from(cutoff);
    let target = u32::from(ALPHA_CUTOFF);
    for pixel in base.pixels_mut() {
        let alpha = u32::from(pixel[3]);
        let stretched = if alpha < cutoff {
            alpha * target / cutoff
        } else {
            255 - (255 - alpha) * (255 - target) / (255 - cutoff).max(1)
        };
        pixel[3] = stretched as u8;
    }
    let coverage = alpha_coverage(&base);
    if coverage > 0.0 {
        mipmapped(base, coverage)
    } else {
        invisible()
    }
}

/// One pixel that is cut away.
pub(super) fn invisible() -> Image {
    mipmapped(RgbaImage::new(1, 1), 0.0)
}

pub(super) fn opaque(mut base: RgbaImage) -> Image {
    for pixel in base.pixels_mut() {
        pixel[3] = 255;
    }
    mipmapped(base, 1.0)
}

/// `coverage` is the fraction of its pixels that pass the alpha test.
fn mipmapped(base: RgbaImage, coverage: f64) -> Image {
    let has_holes = coverage < 1.0;
    let (width, height) = base.dimensions();
    let mut levels = mip_chain(base);
    if has_holes {
        for level in &mut levels[1..] {
            preserve_coverage(level, coverage);
        }
    }
    let levels: Vec<Vec<u8>> = levels.into_iter().map(RgbaImage::into_raw).collect();
    Image {
        width,
        height,
        mip_levels: levels.len() as u32,
        pixels: levels.concat(),
        alpha_tested: has_holes,
    }
}

/// Takes the map's alpha if it uses any, and otherwise its brightness.
fn apply_opacity_map(image: &mut RgbaImage, map: &DynamicImage) {
    let resized = map
        .resize_exact(image.width(), image.height(), FilterType::Nearest)
        .into_luma_alpha8();
    let uses_alpha = map.color().has_alpha() && resized.pixels().any(|pixel| pixel[1] < 255);
    for (pixel, map_pixel) in image.pixels_mut().zip(resized.pixels()) {
        let [brightness, alpha] = map_pixel.0;
        pixel[3] = if uses_alpha { alpha } else { brightness };
    }
}
