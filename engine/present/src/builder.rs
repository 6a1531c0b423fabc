//! A scene under construction, with what every part of it is made from.

use crate::color::GizmoColor;
use crate::interpolation::InterpolatedState;
use crate::mesh_library::MeshLibrary;
use apsis_scene::{Instance, Mesh, Scene, Sphere};
use apsis_sim::{Level, Rules, Solid, Tags, Team, World};
use glam::{Affine3A, Quat, Vec3};
use std::sync::Arc;

/// The widest aspect ratio that culling allows for, since a scene is built for no one window.
pub(crate) const CULLING_ASPECT: f32 = 2.4;

/// Metres by which grass keeps away from what it must not hide, since it leans.
const GRASS_MARGIN: f32 = 0.15;

pub struct SceneBuilder<'a> {
    pub scene: Scene,
    /// Text for the caller to draw over the rendered scene.
    pub labels: Vec<Label>,
    pub interpolated: InterpolatedState<'a>,
    pub(crate) meshes: &'a MeshLibrary,
}

/// Text anchored to a point in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub position: Vec3,
    pub text: String,
    /// The colour of the plate behind the text. With none, it is plain, quiet text.
    pub background: Option<GizmoColor>,
}

impl<'a> SceneBuilder<'a> {
    pub(crate) fn level(&self) -> &'a Level {
        self.interpolated.level()
    }

    pub(crate) fn world(&self) -> &'a World {
        &self.interpolated.state.world
    }

    pub(crate) fn rules(&self) -> &'a Rules {
        &self.interpolated.state.rules
    }

    pub fn is_hidden(&self, tags: &Tags) -> bool {
        tags.hidden && self.interpolated.hides_objects
    }

    pub(crate) fn team_color(&self, team: Team) -> Vec3 {
        let paint = &self.scene.look.paint;
        let colors = [paint.first_team, paint.second_team];
        colors[team as usize].linear()
    }

    /// A solid's index in the paint atlas, if it can be painted.
    pub(crate) fn paint_index(&self, solid: Solid) -> Option<u32> {
        let index = self.level().paint_surfaces().index_of(solid)?;
        Some(index as u32)
    }

    pub(crate) fn clear_grass(&mut self, center: Vec3, radius: f32) {
        let radius = radius + GRASS_MARGIN;
        self.scene
            .surroundings
            .clearings
            .push(Sphere { center, radius });
    }

    /// Adds an instance of a mesh, and returns it so that the caller can set its material.
    pub(crate) fn add_mesh(
        &mut self,
        mesh: &Arc<Mesh>,
        scale: Vec3,
        rotation: Quat,
        center: Vec3,
        tint: Vec3,
    ) -> &mut Instance {
        let world_from_model = Affine3A::from_scale_rotation_translation(scale, rotation, center);
        self.scene.instances.push_mut(Instance {
            tint,
            ..Instance::new(mesh, world_from_model)
        })
    }
}
