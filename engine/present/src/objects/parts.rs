//! The meshes that make up each level object, for export.

use super::{
    base, beacon, block, checkpoint, coin, goal, gravity_zone, hazard, landmark, model, pickup,
    sign, spring, teleporter, wreck,
};
use crate::builder::SceneBuilder;
use crate::interpolation::InterpolatedState;
use crate::mesh_library::MeshLibrary;
use apsis_scene::{Instance, Look, Scene};
use apsis_sim::{LandmarkKind, ObjectKind, State};
use std::collections::BTreeMap;

/// By kind and index, each object at rest in its own frame. Planets, the start and characters have
/// no parts.
pub fn object_parts(
    state: &State,
    meshes: &MeshLibrary,
    look: &Look,
) -> BTreeMap<(ObjectKind, usize), Vec<Instance>> {
    let mut builder = SceneBuilder {
        scene: Scene {
            look: look.clone(),
            ..Scene::default()
        },
        labels: Vec::new(),
        interpolated: InterpolatedState::at_tick(state),
        meshes,
    };
    let mut parts = BTreeMap::new();
    for &kind in ObjectKind::ALL {
        for index in 0..state.level.layout().objects(kind).count() {
            draw_at_origin(&mut builder, kind, index);
            parts.insert((kind, index), builder.scene.instances.drain(..).collect());
        }
    }
    parts
}

fn draw_at_origin(builder: &mut SceneBuilder<'_>, kind: ObjectKind, index: usize) {
    let layout = builder.level().layout();
    match kind {
        ObjectKind::Start | ObjectKind::SpawnPoint | ObjectKind::Planet => {}
        ObjectKind::Goal => goal::draw_at_origin(builder),
        ObjectKind::Checkpoint => checkpoint::draw_at_origin(builder),
        ObjectKind::Spring => spring::draw_at_origin(builder, &layout.springs[index]),
        ObjectKind::Coin => coin::draw_at_origin(builder),
        ObjectKind::Hazard => hazard::draw_at_origin(builder, &layout.hazards[index]),
        ObjectKind::GravityZone => {
            gravity_zone::draw_at_origin(builder, &layout.gravity_zones[index]);
        }
        ObjectKind::Base => base::draw_at_origin(builder, &layout.bases[index]),
        ObjectKind::Pickup => pickup::draw_at_origin(builder, &layout.pickups[index]),
        ObjectKind::Teleporter => teleporter::draw_at_origin(builder),
        ObjectKind::Beacon => beacon::draw_at_origin(builder, &layout.beacons[index]),
        ObjectKind::Landmark if layout.landmarks[index].kind == LandmarkKind::Wreck => {
            wreck::draw_at_origin(builder, &layout.landmarks[index]);
        }
        ObjectKind::Landmark => landmark::draw_at_origin(builder, &layout.landmarks[index]),
        ObjectKind::Sign => sign::draw_at_origin(builder, &layout.signs[index]),
        ObjectKind::Model => model::draw_at_origin(builder, &layout.models[index]),
        ObjectKind::Block => block::draw_at_origin(builder, index),
    }
}
