//! A planet's rocks and trees: culling them, and keeping them out of the camera's way.

use super::scenery_variety::{Variety, Wind};
use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::mesh_library::MeshLibrary;
use crate::planet::PlanetRenderData;
use apsis_planet::{Planet, SceneryInstance, SceneryLayer};
use apsis_scene::{Camera, Instance, Mesh};
use apsis_sim::{Level, PlacedPlanet, START_CLEARING_HEIGHTS, SceneryShape};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

/// Scenery is culled once it is smaller than this share of the screen's height.
const MIN_SCREEN_SIZE: f32 = 0.006;
/// The share of the sea's radius that is sure to hide what is behind it.
const SEA_OCCLUDER_SCALE: f32 = 0.98;

// These are in heights of the piece of scenery.
/// The radius that is tested against the frustum, which allows for its shadow.
const CULLING_RADIUS: f32 = 3.0;
/// It shrinks as the eye nears the point this high above its foot.
const CROWN_HEIGHT: f32 = 0.7;
/// It starts to fade this far from the line of sight to the player.
const FADE_RADIUS: f32 = 0.65;
/// How quickly it then fades.
const FADE_SHARPNESS: f32 = 5.0;
/// A solid piece that is behind the player counts as this many times as far off that line, since the
/// player may be standing against it.
const BEHIND_PLAYER_FACTOR: f32 = 3.0;

/// Scenery no taller than this many metres is never faded.
const MIN_FADED_HEIGHT: f32 = 1.0;
/// Scenery is faded only while the player is within this many metres of the eye.
const MAX_FADE_DISTANCE: f32 = 25.0;
/// The most opacity that fading takes away.
const MAX_FADE: f32 = 0.8;

/// One piece of scenery, ready to draw.
pub struct DrawnScenery {
    /// As its kind's first variant, at rest.
    pub instance: Instance,
    variety: Variety,
    /// Half way up it.
    middle: Vec3,
    /// In metres.
    height: f32,
    is_solid: bool,
}

/// What the pieces of one kind share.
struct DrawnKind<'a> {
    layer: &'a SceneryLayer,
    mesh: &'a Arc<Mesh>,
    shape: SceneryShape,
    color: Vec3,
}

impl<'a> DrawnKind<'a> {
    /// `None` for a model that has not loaded.
    fn of(layer: &'a SceneryLayer, level: &Level, meshes: &'a MeshLibrary) -> Option<Self> {
        Some(Self {
            layer,
            mesh: meshes.scenery(layer).first()?,
            shape: SceneryShape::of(layer, level.meshes())?,
            color: layer.color.linear(),
        })
    }

    fn drawn(&self, piece: &SceneryInstance, foot: Vec3, height: f32) -> DrawnScenery {
        let world_from_piece =
            Affine3A::from_scale_rotation_translation(Vec3::splat(height), piece.rotation, foot);
        DrawnScenery {
            instance: Instance {
                accent: self.color * piece.brightness,
                glow: self.layer.glow,
                gloss: 0.05 + 0.3 * self.layer.glow.min(1.0),
                ..Instance::new(self.mesh, world_from_piece * self.shape.piece_from_mesh)
            },
            variety: Variety::of(piece),
            middle: world_from_piece.transform_point3(Vec3::Y * 0.5),
            height,
            is_solid: self.layer.solid,
        }
    }
}

pub(super) fn draw(
    builder: &mut SceneBuilder<'_>,
    placed: &PlacedPlanet,
    render_data: &PlanetRenderData,
) {
    let camera = builder.scene.camera;
    let body = &builder.world().player().pawn.body;
    let chest = body.feet + body.axis;
    let wind = Wind::at(builder.scene.time);
    for piece in render_data.visible_scenery(
        &placed.planet,
        placed.center,
        builder.level(),
        builder.meshes,
        &camera,
    ) {
        let opacity = obstruction(&piece, camera.eye, chest).mul_add(-MAX_FADE, 1.0);
        let mut instance = piece.instance;
        if builder.scene.look.props.on {
            let layer = &placed.planet.scenery[piece.variety.layer];
            let variants = builder.meshes.scenery(layer);
            piece.variety.apply(
                &mut instance,
                layer.kind,
                variants,
                &builder.scene.look.props,
                wind,
            );
        }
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
fn obstruction(scenery: &DrawnScenery, eye: Vec3, target: Vec3) -> f32 {
    let DrawnScenery { middle, height, .. } = *scenery;
    let (direction, length) = (target - eye).normalize_and_length();
    if height <= MIN_FADED_HEIGHT || length >= MAX_FADE_DISTANCE {
        return 0.0;
    }
    let along = (middle - eye).dot(direction);
    let mut distance = middle.distance(eye + direction * along.clamp(0.0, length));
    if scenery.is_solid {
        distance = distance.max(BEHIND_PLAYER_FACTOR * (along - length));
    }
    ((FADE_RADIUS - distance / height) * FADE_SHARPNESS).clamp(0.0, 1.0)
}

impl PlanetRenderData {
    /// The scenery that a camera can see, or see the shadow of, on a planet at `center` in a level.
    pub fn visible_scenery(
        &self,
        planet: &Planet,
        center: Vec3,
        level: &Level,
        meshes: &MeshLibrary,
        camera: &Camera,
    ) -> Vec<DrawnScenery> {
        let eye = camera.eye - center;
        let min_size_per_metre = MIN_SCREEN_SIZE * 2.0 * camera.half_view(1.0).y;
        let min_size = min_size_per_metre * (eye.length() - self.ground.mesh.max_radius);
        let any_in_range = planet
            .scenery
            .iter()
            .any(|layer| layer.size * SceneryInstance::MAX_SIZE > min_size);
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
        let layers = planet.scenery.iter();
        let kinds: Vec<_> = layers
            .map(|layer| DrawnKind::of(layer, level, meshes))
            .collect();
        let mut instances = Vec::new();
        for instance in self.scenery.pieces() {
            let Some(Some(kind)) = kinds.get(instance.layer) else {
                continue;
            };
            let piece = kind.shape.placed(center, instance);
            let size = piece.height;
            let distance = instance.position.distance(eye);

            // It shrinks rather than pops out: far away and, unless it is solid, close to the eye and
            // round the start.
            let mut scale = (size / (distance * min_size_per_metre) - 1.0).min(1.0);
            if !kind.layer.solid {
                let crown = instance.position + instance.rotation * Vec3::Y * CROWN_HEIGHT * size;
                let near_scale = crown.distance(eye) / size * 2.0 - 0.9;
                let to_start = piece.foot.distance(level.layout().player.start);
                scale = scale
                    .min(near_scale)
                    .min(to_start / size - START_CLEARING_HEIGHTS);
            }

            let top_radius = instance.position.length() + size;
            let culling_radius = (CULLING_RADIUS * size).max(size + piece.radius());
            let is_visible = scale > 0.0
                && distance < eye_to_horizon + distance_to_horizon(top_radius, occluder)
                && camera.sphere_in_frustum(piece.foot, culling_radius, CULLING_ASPECT)
                && !(kind.layer.solid && level.is_cleared(&piece));
            if is_visible {
                instances.push(kind.drawn(instance, piece.foot, size * scale));
            }
        }
        instances
    }
}

/// The length of the tangent to a sphere from a point that is `distance` from its centre.
fn distance_to_horizon(distance: f32, radius: f32) -> f32 {
    (distance * distance - radius * radius).max(0.0).sqrt()
}
