//! Decodes the images that are used as height maps, once for each version of a file.

use crate::disk::read_bytes;
use crate::file_stamp::FileStamp;
use crate::paths::lowercase_extension;
use crate::problem::Problem;
use apsis_planet::HeightMap;
use image::{DynamicImage, ImageFormat, ImageReader, Limits};
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub const HEIGHT_MAP_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "bmp", "tga"];

const MAX_FILE_MB: u64 = 256;
/// The greatest width or height, in pixels. It is twice what the finest terrain can show.
const MAX_SIZE: u32 = 8192;
/// Room for the largest image in 16-bit RGBA, and for the decoder's own buffers.
const MAX_DECODER_BYTES: u64 = 640 << 20;
/// Past this many pixels, the cache forgets the maps that nothing else holds.
const MAX_CACHED_PIXELS: usize = 128 << 20;
/// Rec. 709's weights of red, green and blue, in ten thousandths.
const LUMA_WEIGHTS: [u32; 3] = [2126, 7152, 722];

static CACHE: Mutex<BTreeMap<PathBuf, CachedMap>> = Mutex::new(BTreeMap::new());

struct CachedMap {
    stamp: FileStamp,
    result: Result<HeightMap, Problem>,
}

/// Whether a file is named as an image that can be a height map.
pub fn is_height_map_file(path: &Path) -> bool {
    HEIGHT_MAP_EXTENSIONS.contains(&lowercase_extension(path).as_str())
}

/// The file is decoded again only once its time or size has changed.
pub fn load_height_map(path: &Path) -> Result<HeightMap, Problem> {
    let lock = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let stamp = FileStamp::of(path);
    if let Some(cached) = lock().get(path)
        && cached.stamp == stamp
    {
        return cached.result.clone();
    }
    // A file that cannot be read is not remembered, as its permissions are no part of its stamp.
    let bytes = read_height_map_file(path)?;
    let result = decode(&bytes, path).map_err(|message| Problem::new(path.display(), message));

    let mut cache = lock();
    let maps = cache.values().flat_map(|cached| &cached.result);
    if maps.map(|map| map.width() * map.height()).sum::<usize>() > MAX_CACHED_PIXELS {
        cache.retain(|_, cached| cached.result.as_ref().is_ok_and(HeightMap::is_shared));
    }
    let cached = CachedMap {
        stamp,
        result: result.clone(),
    };
    cache.insert(path.to_owned(), cached);
    result
}

pub(crate) fn read_height_map_file(path: &Path) -> Result<Vec<u8>, Problem> {
    read_bytes(path, MAX_FILE_MB)
}

fn decode(bytes: &[u8], path: &Path) -> Result<HeightMap, String> {
    let format = match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => format,
        // TGA is the only one without a signature.
        _ if lowercase_extension(path) == "tga" => ImageFormat::Tga,
        _ => return Err("is not a PNG, JPEG, BMP or TGA image".to_owned()),
    };
    let unreadable = |error| format!("is an image that cannot be decoded: {error}");
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);

    let (width, height) = reader().into_dimensions().map_err(unreadable)?;
    if width.max(height) > MAX_SIZE {
        return Err(format!(
            "is {width} by {height} pixels, and the limit for a height map is {MAX_SIZE} a side"
        ));
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let mut reader = reader();
    reader.limits(limits);
    let image = reader.decode().map_err(unreadable)?;
    HeightMap::new(image.width() as usize, levels(&image)).ok_or("has no pixels".to_owned())
}

/// The pixels are data, so this is done in whole numbers, with no gamma. Alpha is ignored.
fn levels(image: &DynamicImage) -> Vec<u16> {
    let channels = usize::from(image.color().channel_count());
    if let Some(flat) = image.as_flat_samples_u16() {
        brightness(flat.samples, channels, 1)
    } else {
        brightness(image.as_bytes(), channels, 257)
    }
}

/// `scale` takes a sample to 16 bits.
fn brightness<T: Copy + Into<u32>>(samples: &[T], channels: usize, scale: u32) -> Vec<u16> {
    let level = |pixel: &[T]| {
        if channels < 3 {
            return (pixel[0].into() * scale) as u16;
        }
        let weighted = pixel.iter().zip(LUMA_WEIGHTS);
        let sum: u32 = weighted
            .map(|(&sample, weight)| sample.into() * weight)
            .sum();
        ((sum * scale + 5000) / 10_000) as u16
    };
    samples.chunks_exact(channels).map(level).collect()
}
