//! A model's pictures, with their mipmaps.

use super::ObjFile;
use crate::Problem;
use apsis_render::Image;
use image::{DynamicImage, ImageFormat, ImageReader, RgbaImage};
use std::path::Path;

const IMAGE_LIMIT_MB: u64 = 128;
const WIDEST_IMAGE: u32 = 8192;
/// Over all of a model's textures: four of the largest.
const MOST_PIXELS: u64 = 1 << 28;
/// Those that are tried for a texture that is named with none.
const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "tga", "bmp"];

pub(super) fn load(file: &ObjFile<'_>, path: &Path, pixels_so_far: &mut u64) -> Result<DynamicImage, Problem> {
    let read = |path: &Path| (file.neighbour)(path, IMAGE_LIMIT_MB);
    let with_an_ending = || ENDINGS.iter().find_map(|ending| read(&path.with_added_extension(ending)).ok());
    let bytes = read(path).or_else(|problem| with_an_ending().ok_or(problem))?;
    let unreadable = |error: image::ImageError| {
        Problem::new(path.display(), format!("it is not a PNG, JPEG, TGA or BMP that can be read ({error})"))
    };
    // TGA alone has no signature.
    let format = image::guess_format(&bytes).ok().filter(ImageFormat::reading_enabled).unwrap_or(ImageFormat::Tga);
    let reader = || ImageReader::with_format(std::io::Cursor::new(&bytes), format);
    let (width, height) = reader().into_dimensions().map_err(unreadable)?;
    *pixels_so_far += u64::from(width) * u64::from(height);
    if !(1..=WIDEST_IMAGE).contains(&width) || !(1..=WIDEST_IMAGE).contains(&height) || *pixels_so_far > MOST_PIXELS {
        let limit = format!("the limits are {WIDEST_IMAGE} a side and {} megapixels a model", MOST_PIXELS >> 20);
        return Err(Problem::new(path.display(), format!("it is {width} by {height}, and {limit}")));
    }
    reader().decode().map_err(unreadable)
}

pub(super) fn with_mipmaps(full: RgbaImage) -> Image {
    let (width, height) = full.dimensions();
    let halved = |level: &RgbaImage| {
        (level.dimensions() != (1, 1))
            .then(|| image::imageops::thumbnail(level, (level.width() / 2).max(1), (level.height() / 2).max(1)))
    };
    let levels: Vec<_> = std::iter::successors(Some(full), halved).map(RgbaImage::into_raw).collect();
    Image { width, height, levels: levels.len() as u32, pixels: levels.concat() }
}
