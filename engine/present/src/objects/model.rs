//! An imported model, or a striped placeholder box while its mesh is not loaded.

use crate::builder::SceneBuilder;
use apsis_scene::{BlockDetail, Instance, Pattern};
use apsis_sim::{Displacement, Model};
use glam::Vec3;

const PLACEHOLDER_COLOR: Vec3 = Vec3::new(0.9, 0.05, 0.6);

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    for model in &builder.level().layout().models {
        if !builder.is_hidden(&model.tags) {
            let carried = builder.displacement(&model.attached_to);
            draw_model(builder, model, carried);
        }
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, model: &Model) {
    let at_origin = Model {
        position: Vec3::ZERO,
        rotation: Vec3::ZERO,
        ..model.clone()
    };
    draw_model(builder, &at_origin, Displacement::NONE);
}

fn draw_model(builder: &mut SceneBuilder<'_>, model: &Model, carried: Displacement) {
    let meshes = builder.meshes;
    if let Some(mesh) = meshes.models.get(&model.file.path) {
        builder.scene.instances.push(Instance {
            gloss: 0.1,
            detail: BlockDetail {
                has_holds: model.climbable,
                ..BlockDetail::default()
            },
            ..Instance::new(mesh, carried.transform(model.world_from_file()))
        });
    } else {
        let bounds = carried.cuboid(&model.bounding_box(&builder.rules().meshes));
        let placeholder = builder.add_mesh(
            &meshes.cube,
            bounds.half_extents,
            bounds.rotation,
            bounds.center,
            PLACEHOLDER_COLOR,
        );
        placeholder.pattern = Pattern::Stripes;
    }
}
