//! The minimap of a level's paint, and the overhead camera that shows the same area.

use apsis_scene::Camera;
use apsis_sim::{Level, Paint, Solid, Team};
use glam::{Quat, Vec2, Vec3};

/// Metres below the top of the map within which ground is found.
const MAX_GROUND_DEPTH: f32 = 500.0;
/// The height that all of a planet's ground is reported at, since its map shows no relief.
const PLANET_GROUND_HEIGHT: f32 = 0.9;

/// In radians.
const OVERHEAD_FOV: f32 = 0.8;
/// Radians above level.
const OVERHEAD_PITCH: f32 = -1.25;
/// The eye's position in the camera's own axes, for each metre of distance. It leaves space at the
/// left of the screen for text.
const OVERHEAD_OFFSET: Vec3 = Vec3::new(-0.2, -0.03, 1.0);
// The radius that the overhead camera frames, against the map's.
const PLANET_MARGIN: f32 = 1.2;
const FLAT_MARGIN: f32 = 1.05;

/// A square map of the ground that can be painted: the boxes seen from above, or a whole planet in
/// Lambert's azimuthal equal-area projection, centred on the player's start.
pub struct Minimap {
    center: Vec3,
    /// Metres from the middle to a side; for a planet, its radius.
    half_size: f32,
    /// The map's X is right, its Z is down, and its Y points at the viewer.
    world_from_map: Quat,
    planet: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MinimapGround {
    /// The team whose paint is on it.
    pub owner: Option<Team>,
    /// 1 at the top, falling by 1 for each half width of the map.
    pub height: f32,
}

impl Minimap {
    pub fn new(level: &Level) -> Self {
        let player = &level.layout().player;
        let world_from_map = level.orientation_at(player.start, player.facing);
        if let Some(index) = level.planet_index(level.gravity_at(player.start)) {
            let planet = &level.planets()[index];
            let highest = planet.terrain.height_range().highest;
            return Self {
                center: planet.center,
                half_size: highest,
                world_from_map,
                planet: Some(index),
            };
        }

        let mut min = player.start - 1.0;
        let mut max = player.start + 1.0;
        for surface in level.paint_surfaces().all.iter() {
            if let Some(cuboid) = level.cuboid(surface.solid, 0.0) {
                min = min.min(cuboid.center - cuboid.aabb_half_extents());
                max = max.max(cuboid.center + cuboid.aabb_half_extents());
            }
        }
        let half = (world_from_map.conjugate() * (max - min) / 2.0).abs();
        Self {
            center: min.midpoint(max).with_y(max.y + 1.0),
            half_size: half.x.max(half.z),
            world_from_map,
            planet: None,
        }
    }

    /// Where a point is on the map, from -1 to 1, right and down.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let local = self.world_from_map.conjugate() * (point - self.center);
        let planar = Vec2::new(local.x, local.z);
        if self.planet.is_some() {
            planar.normalize_or_zero() * ((1.0 - local.normalize_or(Vec3::Y).y) / 2.0).sqrt()
        } else {
            planar / self.half_size
        }
    }

    /// The ground at a point of the map, if there is any.
    pub fn ground_at(
        &self,
        level: &Level,
        paint: &Paint,
        on_map: Vec2,
        time: f64,
    ) -> Option<MinimapGround> {
        if let Some(planet) = self.planet {
            let point = self.center + self.world_from_map * unproject_disc(on_map)?;
            let owner = paint.owner_at(level, Solid::Planet(planet), point, time);
            return Some(MinimapGround {
                owner,
                height: PLANET_GROUND_HEIGHT,
            });
        }
        let offset = self.world_from_map * Vec3::new(on_map.x, 0.0, on_map.y) * self.half_size;
        let hit = level.cast_ray(self.center + offset, Vec3::NEG_Y, MAX_GROUND_DEPTH, time)?;
        let owner = paint.owner_at(level, hit.solid, hit.point, time);
        Some(MinimapGround {
            owner,
            height: 1.0 - hit.distance / self.half_size,
        })
    }

    /// A camera that frames the whole map from above.
    pub fn overhead_camera(&self) -> Camera {
        let rotation = self.world_from_map * Quat::from_rotation_x(OVERHEAD_PITCH);
        let margin = if self.planet.is_some() {
            PLANET_MARGIN
        } else {
            FLAT_MARGIN
        };
        let distance = self.half_size * margin / (OVERHEAD_FOV / 2.0).sin();
        Camera {
            eye: self.center + rotation * OVERHEAD_OFFSET * distance,
            rotation,
            fov: OVERHEAD_FOV,
            orthographic: None,
        }
    }
}

/// The inverse of the equal-area projection: a direction, or `None` outside the unit disc.
fn unproject_disc(on_map: Vec2) -> Option<Vec3> {
    let y = 1.0 - 2.0 * on_map.length_squared();
    if y > -1.0 {
        let planar = on_map * 2.0 * (1.0 - on_map.length_squared()).sqrt();
        Some(Vec3::new(planar.x, y, planar.y))
    } else {
        None
    }
}
