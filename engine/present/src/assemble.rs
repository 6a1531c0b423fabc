//! Builds a whole scene from the world, part by part.

use crate::builder::SceneBuilder;
use crate::interpolation::InterpolatedState;
use crate::mesh_library::MeshLibrary;
use crate::ruler::{self, Ruler};
use crate::{characters, environment, event_particles, flat_look, objects, projectiles, shadows};
use apsis_scene::{Camera, Look, Scene, Sphere};
use apsis_sim::expedition;

/// The sun that the Expedition's planets stand round.
pub const EXPEDITION_SUN: Sphere = Sphere {
    center: expedition::SUN_CENTER,
    radius: expedition::SUN_RADIUS,
};

impl<'a> SceneBuilder<'a> {
    /// `ruler`, if given, replaces the one that the level may have at its start.
    pub fn new(
        interpolated: InterpolatedState<'a>,
        meshes: &'a MeshLibrary,
        look: &Look,
        camera: Camera,
        ruler: Option<Ruler>,
    ) -> Self {
        let level = interpolated.level();
        let paint = &interpolated.state.world.paint;
        let paint_atlas = meshes
            .level_cache
            .lock()
            .atlas
            .pack(level.paint_surfaces(), paint);
        let mut scene = Scene {
            camera,
            look: look.clone(),
            time: interpolated.seconds(),
            water: level.layout().water.as_ref().map(|water| water.height),
            paint_atlas,
            ..Scene::default()
        };
        if interpolated.state.rules.is_generated() {
            scene.sun = Some(EXPEDITION_SUN);
        }
        let mut builder = Self {
            scene,
            labels: Vec::new(),
            interpolated,
            meshes,
        };
        // Objects come first, since characters behind a planet are culled.
        objects::draw_all(&mut builder);
        characters::draw_all(&mut builder);
        projectiles::draw_all(&mut builder);
        // In a cutscene nobody has a landing to judge.
        if interpolated.staged.is_none() || interpolated.player_pose().gait.airborne == 0.0 {
            shadows::draw_blob_shadow(&mut builder);
        }
        event_particles::draw_all(&mut builder);
        environment::add_all(&mut builder);
        if let Some(ruler) = ruler.or_else(|| Ruler::at_start(level)) {
            ruler::draw(&mut builder, &ruler);
        }
        shadows::fit_shadow_map(&mut builder);
        flat_look::apply(&mut builder.scene);
        builder
    }
}
