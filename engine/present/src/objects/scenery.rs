//! A planet's rocks and trees: culling them, and keeping them out of the camera's way.

use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::mesh_library::MeshLibrary;
use crate::planet::PlanetRenderData;
use apsis_planet::Planet;
use apsis_scene::{Camera, Instance};
use apsis_sim::PlacedPlanet;
use glam::{Affine3A, Vec3};

/// Scenery is culled once it is smaller than this share of the screen's height.
const MIN_SCREEN_SIZE: f32 = 0.006;
/// The largest that a piece of scenery is, against the size of its kind.
const MAX_SIZE_FACTOR: f32 = 1.3;
/// The share of the sea's radius that is sure to hide what is behind it.
const SEA_OCCLUDER_SCALE: f32 = 0.98;

// These are in heights of the piece of scenery.
/// The radius that is tested against the frustum, which allows for its shadow.
const CULLING_RADIUS: f32 = 3.0;
/// There is none this near the player's start.
const CLEARING_RADIUS: f32 = 2.5;
/// It shrinks as the eye nears the point this high above its foot.
const CROWN_HEIGHT: f32 = 0.7;
/// It starts to fade this far from the line of sight to the player.
const FADE_RADIUS: f32 = 0.65;
/// How quickly it then fades.
const FADE_SHARPNESS: f32 = 5.0;

/// Scenery no taller than this many metres is never faded.
const MIN_FADED_HEIGHT: f32 = 1.0;
/// Scenery is faded only while the player is within this many metres of the eye.
const MAX_FADE_DISTANCE: f32 = 25.0;
/// The most opacity that fading takes away.
const MAX_FADE: f32 = 0.8;

pub(super) fn draw(
    builder: &mut SceneBuilder<'_>,
    placed: &PlacedPlanet,
    render_data: &PlanetRenderData,
) {
    let camera = builder.scene.camera;
    let start = builder.level().layout().player.start;
    let body = &builder.world().player().pawn.body;
    let chest = body.feet + body.axis;
    for instance in render_data.visible_scenery(
        &placed.planet,
        placed.center,
        start,
        builder.meshes,
        &camera,
    ) {
        let opacity = obstruction(&instance, camera.eye, chest).mul_add(-MAX_FADE, 1.0);
        if opacity < 1.0 {
            // A transparent instance casts no shadow, so an invisible copy casts it.
            builder.scene.instances.push(Instance {
                shadow_only: true,
                ..instance.clone()
            });
        }
        builder.scene.instances.push(Instance {
            opacity,
            ..instance
        });
    }
}

/// How much a piece of scenery blocks the line from the eye to a target, from 0 to 1.
fn obstruction(scenery: &Instance, eye: Vec3, target: Vec3) -> f32 {
    let height = scenery.world_from_model.matrix3.y_axis.length();
    let (direction, length) = (target - eye).normalize_and_length();
    if height <= MIN_FADED_HEIGHT || length >= MAX_FADE_DISTANCE {
        return 0.0;
    }
    let middle = scenery.world_from_model.transform_point3(Vec3::Y * 0.5);
    let closest = eye + direction * (middle - eye).dot(direction).clamp(0.0, length);
    ((FADE_RADIUS - middle.distance(closest) / height) * FADE_SHARPNESS).clamp(0.0, 1.0)
}

impl PlanetRenderData {
    /// The scenery that a camera can see, or see the shadow of, on a planet at `center`. There is
    /// none round the point `clearing`.
    pub fn visible_scenery(
        &self,
        planet: &Planet,
        center: Vec3,
        clearing: Vec3,
        meshes: &MeshLibrary,
        camera: &Camera,
    ) -> Vec<Instance> {
        let eye = camera.eye - center;
        let min_size_per_metre = MIN_SCREEN_SIZE * 2.0 * camera.half_view(1.0).y;
        let min_size = min_size_per_metre * (eye.length() - self.ground.mesh.max_radius);
        let any_in_range = planet
            .scenery
            .iter()
            .any(|layer| layer.size * MAX_SIZE_FACTOR > min_size);
        if !any_in_range {
            return Vec::new();
        }

        let sea_radius = self.terrain.sea_radius();
        let occluder = self
            .ground
            .mesh
            .min_radius
            .max(sea_radius * SEA_OCCLUDER_SCALE);
        let eye_to_horizon = distance_to_horizon(eye.length(), occluder);
        let colors: Vec<Vec3> = planet
            .scenery
            .iter()
            .map(|layer| layer.color.linear())
            .collect();
        let mut instances = Vec::new();
        for piece in self.scenery.pieces() {
            let Some(layer) = planet.scenery.get(piece.layer) else {
                continue;
            };
            let size = layer.size * piece.size;
            let position = center + piece.position;
            let distance = piece.position.distance(eye);

            // It shrinks rather than pops out: far away, close to the eye, and round the clearing.
            let crown = piece.position + piece.rotation * Vec3::Y * CROWN_HEIGHT * size;
            let far_scale = size / (distance * min_size_per_metre) - 1.0;
            let near_scale = crown.distance(eye) / size * 2.0 - 0.9;
            let clearing_scale = position.distance(clearing) / size - CLEARING_RADIUS;
            let scale = far_scale.min(near_scale).min(clearing_scale).min(1.0);

            let top_radius = piece.position.length() + size;
            let is_visible = scale > 0.0
                && distance < eye_to_horizon + distance_to_horizon(top_radius, occluder)
                && camera.sphere_in_frustum(position, CULLING_RADIUS * size, CULLING_ASPECT);
            if !is_visible {
                continue;
            }
            let world_from_model = Affine3A::from_scale_rotation_translation(
                Vec3::splat(size * scale),
                piece.rotation,
                position,
            );
            instances.push(Instance {
                accent: colors[piece.layer] * piece.brightness,
                glow: layer.glow,
                gloss: 0.05 + 0.3 * layer.glow.min(1.0),
                ..Instance::new(meshes.scenery(layer.kind), world_from_model)
            });
        }
        instances
    }
}

/// The length of the tangent to a sphere from a point that is `distance` from its centre.
fn distance_to_horizon(distance: f32, radius: f32) -> f32 {
    (distance * distance - radius * radius).max(0.0).sqrt()
}
