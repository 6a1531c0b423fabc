//! The type of a colour parameter.

use glam::Vec3;

/// Eight-bit sRGB, so that a saved colour comes back exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Parses `#fc0` or `#FFCC00`. The `#` is optional.
    pub fn parse(text: &str) -> Option<Self> {
        let mut nibbles = Vec::new();
        for digit in text.trim().trim_start_matches('#').chars() {
            nibbles.push(digit.to_digit(16)? as u8);
        }
        match nibbles[..] {
            [red, green, blue] => Some(Self([red * 0x11, green * 0x11, blue * 0x11])),
            [r1, r0, g1, g0, b1, b0] => Some(Self([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
            _ => None,
        }
    }

    /// The sRGB channels from 0 to 1, still gamma-encoded.
    pub fn srgb(self) -> Vec3 {
        Vec3::from_array(self.0.map(f32::from)) / 255.0
    }

    /// The channels from 0 to 1, in linear light.
    pub fn linear(self) -> Vec3 {
        Vec3::from_array(self.0.map(srgb_to_linear))
    }

    /// Interpolates the sRGB values, which looks even to the eye.
    pub fn mix(self, other: Self, fraction: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * fraction).round() as u8
        }))
    }
}

/// The standard sRGB transfer function.
fn srgb_to_linear(channel: u8) -> f32 {
    let value = f32::from(channel) / 255.0;
    if value <= 0.04045 {
        value / 12.92
    } else {
        ((value + 0.055) / 1.055).powf(2.4)
    }
}

impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_long_and_upper_case_hex_are_one_colour() {
        for text in ["#fc0", "#FFCC00", "ffcc00", " #Fc0 "] {
            assert_eq!(Color::parse(text), Some(Color([255, 204, 0])), "{text}");
        }
        for text in ["", "#ffcc", "#ggg", "星星星", "#+fc"] {
            assert_eq!(Color::parse(text), None, "{text}");
        }
    }
}
