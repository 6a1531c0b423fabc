//! Encodes pixels as a PNG in memory.

use image::codecs::png::PngEncoder;
use image::{ColorType, ImageEncoder, ImageResult};

/// `pixels` runs row by row from the top.
pub(crate) fn encode_png(
    pixels: &[u8],
    [width, height]: [usize; 2],
    color_type: ColorType,
) -> ImageResult<Vec<u8>> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(
        pixels,
        width as u32,
        height as u32,
        color_type.into(),
    )?;
    Ok(png)
}

/// A unit vector as a pixel of a normal map.
pub(crate) fn normal_pixel(normal: glam::Vec3) -> [u8; 3] {
    // From -1..=1 to 0..=255, with a half added so that the cast rounds.
    let encoded = normal * 127.5 + 128.0;
    encoded.to_array().map(|channel| channel as u8)
}

/// A share from 0 to 1 as a channel of a pixel.
pub(crate) fn share_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
