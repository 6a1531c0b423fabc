//! The planet that is being sculpted, as the pointer and the handles meet it.

use crate::editor::context::EditorContext;
use apsis_planet::{Terrain, tangents};
use apsis_present::{GizmoColor, SceneBuilder};
use apsis_scene::Ray;
use apsis_sim::PlanetCollider;
use glam::Vec3;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

const RING_SEGMENTS: usize = 64;
/// Lines lie this share of their distance from the eye over the ground, so that it does not hide them.
const LIFT_PER_METRE: f32 = 0.004;

/// A drag keeps the one that it began on, so that the ground does not move under the pointer.
#[derive(Clone)]
pub struct Globe {
    collider: PlanetCollider,
    /// What is drawn, which may be ahead of what is collided with.
    drawn: Arc<Terrain>,
}

impl Globe {
    pub fn selected(cx: &EditorContext<'_>) -> Option<Self> {
        let collider = cx
            .session
            .level()
            .planets()
            .get(cx.selection.planet)?
            .clone();
        let drawn = cx
            .session
            .meshes()
            .planets
            .get(cx.selection.planet)?
            .as_ref()?;
        Some(Self {
            collider,
            drawn: drawn.terrain.clone(),
        })
    }

    pub fn center(&self) -> Vec3 {
        self.collider.center
    }

    pub fn radius(&self) -> f32 {
        self.drawn.shape().radius
    }

    /// Metres by which the ground in a direction is over the planet's radius.
    pub fn level(&self, direction: Vec3) -> f32 {
        self.drawn.ground(direction).radius - self.radius()
    }

    /// The point on the ground, or on the water over it.
    pub fn surface(&self, direction: Vec3) -> Vec3 {
        let radius = self
            .drawn
            .ground(direction)
            .radius
            .max(self.drawn.water_radius(direction));
        self.center() + direction * radius
    }

    /// The direction of the ground or the sea that a ray meets first.
    pub fn pick(&self, ray: Ray) -> Option<Vec3> {
        let ground = self
            .collider
            .cast_ray(ray.origin, ray.direction, f32::MAX)
            .map(|hit| hit.distance);
        let sea = self.entry_into_sphere(ray, self.collider.sea_radius);
        let distance = ground.into_iter().chain(sea).reduce(f32::min)?;
        Some(self.collider.up_at(ray.at(distance)))
    }

    /// The same on a sphere through `point`, which is steadier to drag on. From inside it, on the ground.
    pub fn pick_level_with(&self, ray: Ray, point: Vec3) -> Option<Vec3> {
        match self.entry_into_sphere(ray, point.distance(self.center())) {
            Some(distance) => Some(self.collider.up_at(ray.at(distance))),
            None => self.pick(ray),
        }
    }

    /// `None` if the ray misses it, or starts inside it.
    fn entry_into_sphere(&self, ray: Ray, radius: f32) -> Option<f32> {
        let closest = (self.center() - ray.origin).dot(ray.direction);
        let half_chord = (radius * radius - ray.at(closest).distance_squared(self.center())).sqrt();
        Some(closest - half_chord).filter(|distance| *distance > 0.0)
    }

    /// Whether the planet's bulk is between the eye and the surface in a direction.
    pub fn hides(&self, direction: Vec3, eye: Vec3) -> bool {
        let (toward, distance) = (self.surface(direction) - eye).normalize_and_length();
        let ray = Ray {
            origin: eye,
            direction: toward,
        };
        let core = 0.97
            * self
                .drawn
                .layers_height_range()
                .lowest
                .max(self.drawn.sea_radius());
        self.entry_into_sphere(ray, core)
            .is_some_and(|entry| entry < distance - 0.1 * core)
    }

    /// The direction that is `metres` from `from` along the ground, setting out along a tangent.
    pub fn walk(&self, from: Vec3, tangent: Vec3, metres: f32) -> Vec3 {
        let (sin, cos) = (metres / self.radius()).min(PI).sin_cos();
        (from * cos + tangent * sin).normalize()
    }

    pub fn metres_between(&self, from: Vec3, to: Vec3) -> f32 {
        2.0 * (from.distance(to) / 2.0).min(1.0).asin() * self.radius()
    }

    pub fn draw_ring(
        &self,
        builder: &mut SceneBuilder<'_>,
        center: Vec3,
        metres: f32,
        color: GizmoColor,
        width: f32,
    ) {
        let (east, north) = tangents(center);
        let ring = (0..=RING_SEGMENTS).map(|index| {
            let (sin, cos) = (TAU * index as f32 / RING_SEGMENTS as f32).sin_cos();
            self.walk(center, east * cos + north * sin, metres)
        });
        self.draw_line(builder, ring, color, width);
    }

    /// A line that lies on the surface. The far side of the planet is left out.
    pub fn draw_line(
        &self,
        builder: &mut SceneBuilder<'_>,
        directions: impl Iterator<Item = Vec3>,
        color: GizmoColor,
        width: f32,
    ) {
        let eye = builder.scene.camera.eye;
        let mut previous = None;
        for direction in directions {
            let point = self.surface(direction);
            let lifted = point + direction * point.distance(eye) * LIFT_PER_METRE;
            let shown = (!self.hides(direction, eye)).then_some(lifted);
            if let (Some(from), Some(to)) = (previous, shown) {
                builder.measuring_line(from, to, color, width);
            }
            previous = shown;
        }
    }
}
