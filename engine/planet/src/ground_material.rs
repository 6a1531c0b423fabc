//! What the ground is made of, judged by its colour, so that every planet has grass, sand and snow.

use crate::globe::smoothstep;
use crate::planet::Planet;
use crate::terrain::Terrain;
use glam::Vec3;

/// Each share runs from 0 to 1. Whatever they leave is rock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroundMaterial {
    pub grass: f32,
    pub sand: f32,
    pub snow: f32,
}

impl GroundMaterial {
    /// White and pale blue are snow, light yellow and orange are sand, and any other strong colour
    /// but red is grass.
    pub fn of_color(srgb: Vec3) -> Self {
        let value = srgb.max_element();
        let chroma = value - srgb.min_element();
        let saturation = chroma / value.max(1e-3);
        let hue = hue_in_degrees(srgb, chroma);
        let between = |from: f32, to: f32| {
            smoothstep(from - 6.0, from + 6.0, hue) - smoothstep(to - 6.0, to + 6.0, hue)
        };

        let blue = between(185.0, 235.0);
        let pale = 1.0 - smoothstep(0.1, 0.18, saturation * (1.0 - 0.8 * blue));
        let snow = pale * smoothstep(0.8, 0.9, value);
        let sand =
            between(14.0, 60.0) * smoothstep(0.5, 0.7, value) * smoothstep(0.08, 0.2, saturation);
        let grass = between(64.0, 326.0) * (1.0 - blue) * smoothstep(0.34, 0.46, saturation);
        Self {
            grass: grass * (1.0 - snow),
            sand: sand * (1.0 - snow),
            snow,
        }
    }

    pub fn rock(self) -> f32 {
        (1.0 - self.grass - self.sand - self.snow).max(0.0)
    }
}

/// From 0 for red, through 120 for green and 240 for blue.
fn hue_in_degrees(srgb: Vec3, chroma: f32) -> f32 {
    let strongest = srgb.max_position();
    let lean = (srgb[(strongest + 1) % 3] - srgb[(strongest + 2) % 3]) / chroma.max(1e-6);
    (120.0 * strongest as f32 + 60.0 * lean).rem_euclid(360.0)
}

impl Planet {
    /// Under a point that is relative to the planet's centre. Cliffs, ash and lava are rock, and no
    /// grass grows without air.
    pub fn ground_material(&self, terrain: &Terrain, point: Vec3) -> GroundMaterial {
        let up = point.normalize_or(Vec3::Y);
        let ground = terrain.ground(up);
        let slope_cosine = ground.normal.dot(up);
        let surfaces = [terrain.surface(up)];
        let shade =
            self.ground_colors(terrain, &[up * ground.radius], &surfaces, &[slope_cosine])[0];
        let is_cliff = slope_cosine < libm::cosf(self.colors.cliff_slope.to_radians());
        if is_cliff || shade.glow > 0.0 || surfaces[0].ash > 127 {
            return GroundMaterial::default();
        }
        let mut material = GroundMaterial::of_color(shade.color.srgb());
        if self.atmosphere.density == 0.0 {
            material.grass = 0.0;
        }
        material
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use apsis_params::Color;

    fn of(hex: u32) -> GroundMaterial {
        GroundMaterial::of_color(Color::hex(hex).srgb())
    }

    #[test]
    fn everyday_colours_are_what_they_look_like() {
        for lawn in [0x4fb552, 0x93cf4e, 0x1f8a5c, 0xe05ac0] {
            assert!(of(lawn).grass > 0.9, "{lawn:x}");
        }
        for beach in [0xf2dc9b, 0xe8964c, 0xffe0a0] {
            assert!(of(beach).sand > 0.9, "{beach:x}");
        }
        for drift in [0xffffff, 0xeef6ff, 0xd4ecfc, 0x8cd8f8] {
            assert!(of(drift).snow > 0.9, "{drift:x}");
        }
        for stone in [0x000000, 0x7a7296, 0x70606c, 0x5c2c30, 0x583040, 0xa4a0b0] {
            assert!(of(stone).rock() > 0.9, "{stone:x}");
        }
    }
}
