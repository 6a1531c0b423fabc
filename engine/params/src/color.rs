//! A colour as people pick and type it.

use glam::Vec3;

/// Eight-bit sRGB, so that a saved colour comes back exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    /// From 0 to 1, still gamma-encoded.
    pub fn encoded(self) -> Vec3 {
        Vec3::from_array(self.0.map(f32::from)) / 255.0
    }

    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Reads `#fc0` or `#FFCC00`; the `#` is optional.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let nibbles: Vec<u8> = digits
            .chars()
            .map(|c| c.to_digit(16).map(|d| d as u8))
            .collect::<Option<_>>()?;
        match nibbles[..] {
            [r, g, b] => Some(Self([r * 17, g * 17, b * 17])),
            [r, rr, g, gg, b, bb] => Some(Self([r * 16 + rr, g * 16 + gg, b * 16 + bb])),
            _ => None,
        }
    }

    /// The colour in linear light.
    pub fn linear(self) -> Vec3 {
        Vec3::from_array(self.0.map(|byte| {
            let value = f32::from(byte) / 255.0;
            if value <= 0.04045 {
                value / 12.92
            } else {
                ((value + 0.055) / 1.055).powf(2.4)
            }
        }))
    }

    /// Blends the sRGB values, which looks even to the eye.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| {
            let (from, to) = (f32::from(self.0[i]), f32::from(other.0[i]));
            (from + (to - from) * share).round() as u8
        }))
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
