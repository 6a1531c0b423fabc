//! The body of a player or a bot: the level's imported player model, or else the astronaut.

use super::astronaut::{self, HeldGun, SUIT_GLOSS};
use super::whole_body;
use crate::builder::SceneBuilder;
use crate::color::GizmoColor;
use crate::interpolation::Pose;
use crate::poses::{self, Acting};
use apsis_scene::Instance;
use apsis_sim::Team;
use glam::Affine3A;
use std::f32::consts::PI;

/// Just under 1, which keeps a ghost in the transparent pass and without a shadow.
const MAX_GHOST_OPACITY: f32 = 0.99;

pub(super) fn instances(
    builder: &SceneBuilder<'_>,
    pose: &Pose,
    team: Team,
    gun: Option<HeldGun<'_>>,
    acting: &Acting,
) -> Vec<Instance> {
    let feel = builder.interpolated.feel();
    let mut offsets = poses::offsets(pose, feel);
    poses::act(&mut offsets, pose, acting);
    let player = &builder.level().layout().player;
    if team == player.team
        && let Some(file) = &player.model
        && let Some(mesh) = builder.meshes.models.get(&file.path)
    {
        // Imported models face +Z, and characters face -Z.
        let body_from_file = Affine3A::from_rotation_y(PI) * file.object_from_file();
        let world_from_body = whole_body::world_from_rigid_body(pose, feel, &offsets);
        return vec![Instance {
            gloss: 0.65,
            ..Instance::new(mesh, world_from_body * body_from_file)
        }];
    }
    let mut parts = astronaut::instances(
        &builder.meshes.astronaut,
        pose,
        feel,
        &offsets,
        builder.interpolated.seconds(),
        gun,
    );
    let team_color = builder.team_color(team);
    for part in &mut parts {
        part.accent = team_color;
        part.gloss = SUIT_GLOSS;
    }
    parts
}

impl SceneBuilder<'_> {
    /// Adds a transparent copy of the player's body in a pose.
    pub fn ghost(&mut self, pose: &Pose, color: GizmoColor) {
        let team = self.world().player().team;
        for part in instances(self, pose, team, None, &Acting::default()) {
            self.scene.instances.push(Instance {
                tint: color.0.truncate(),
                opacity: color.opacity().min(MAX_GHOST_OPACITY),
                glow: 0.5,
                ..part
            });
        }
    }
}
