//! What the look adds to scenery: variety on planets, and a skyline round flat levels.

use super::scattered;
use crate::builtin;
use crate::fight_rig::Fight;
use apsis_files::Scenario;
use apsis_present::{InterpolatedState, MeshLibrary, PlanetRenderData, SceneBuilder};
use apsis_scene::{Camera, Instance, Orthographic, SkylineStyle};
use glam::{Quat, Vec3, vec3};
use std::collections::BTreeSet;
use std::sync::Arc;

fn instances(scenario: &Scenario, meshes: &MeshLibrary, camera: Camera) -> Vec<Instance> {
    let fight = Fight::on(scenario);
    let shown = InterpolatedState::new(&fight.timeline, 1.0);
    SceneBuilder::new(shown, meshes, &scenario.look, camera, None)
        .scene
        .instances
}

fn looking_down(eye: Vec3) -> Camera {
    Camera {
        eye,
        rotation: Quat::from_rotation_arc(Vec3::Z, Vec3::Y),
        fov: 2.5,
        ..Camera::default()
    }
}

/// The pieces that are there only while the skyline is on.
fn skyline_from(scenario: &Scenario, meshes: &MeshLibrary, camera: Camera) -> Vec<Instance> {
    let mut scenario = scenario.clone();
    let [without, mut with] = [false, true].map(|on| {
        scenario.look.skyline.on = on;
        instances(&scenario, meshes, camera)
    });
    let count = with.len() - without.len();
    with.retain(|piece| !piece.casts_shadow && piece.overlay.w != 0.0);
    assert_eq!(with.len(), count);
    with
}

fn skyline(scenario: &Scenario, meshes: &MeshLibrary) -> Vec<Instance> {
    skyline_from(scenario, meshes, looking_down(Vec3::Y * 5000.0))
}

/// A floor from the origin to `length` metres ahead.
fn course(length: f32) -> Scenario {
    builtin::scenario(&format!(
        "[[box]]\ncenter = [0, -1, {}]\nsize = [30, 2, {length}]",
        -length / 2.0
    ))
}

#[test]
fn every_style_of_skyline_keeps_its_distance_from_the_level_and_has_few_triangles() {
    let meshes = builtin::mesh_library();
    for style in [
        SkylineStyle::Islands,
        SkylineStyle::Harbour,
        SkylineStyle::Space,
    ] {
        for (seed, length) in [(0, 10.0), (1, 300.0), (u32::MAX, 2000.0)] {
            let mut scenario = course(length);
            scenario.look.skyline.style = style;
            scenario.look.skyline.seed = seed;
            let pieces = skyline(&scenario, &meshes);
            let triangles: usize = pieces.iter().map(|piece| piece.mesh.triangle_count()).sum();
            assert!(
                pieces.len() > 40 && triangles < 16_000,
                "{style:?}: {triangles}"
            );
            for piece in &pieces {
                for vertex in &piece.mesh.vertices {
                    let point = piece.world_from_model.transform_point3(vertex.position);
                    let nearest =
                        point.clamp(vec3(-15.0, f32::MIN, -length), vec3(15.0, f32::MAX, 0.0));
                    assert!(point.distance(nearest) > 119.9, "{style:?}: {point}");
                }
            }
        }
    }
}

#[test]
fn an_edit_moves_the_skyline_about_as_far_as_it_moves_the_bounds() {
    let meshes = builtin::mesh_library();
    let moved = |from: f32, to: f32| {
        let [before, after] = [from, to].map(|length| skyline(&course(length), &meshes));
        assert_eq!(before.len(), after.len());
        let mut farthest = 0.0_f32;
        for (old, new) in before.iter().zip(&after) {
            assert!(Arc::ptr_eq(&old.mesh, &new.mesh));
            let [old, new] = [old, new].map(|piece| piece.world_from_model.translation);
            farthest = farthest.max(old.distance(new));
        }
        farthest
    };
    assert_eq!(moved(10.0, 35.0), 0.0);
    assert!((0.9..1.5).contains(&moved(200.0, 201.0)));
}

#[test]
fn there_is_no_skyline_round_a_planet_or_in_an_orthographic_view() {
    let meshes = builtin::mesh_library();
    assert!(skyline(&scattered(&[], 0.0), &meshes).is_empty());
    let plan = Camera {
        orthographic: Some(Orthographic {
            half_height: 2000.0,
            near: 0.0,
            far: 9000.0,
        }),
        ..looking_down(Vec3::Y * 5000.0)
    };
    assert!(skyline_from(&course(10.0), &meshes, plan).is_empty());
}

#[test]
fn props_use_every_variant_and_move_no_piece() {
    let mut scenario = scattered(&["tree"], 40.0);
    let planet = scenario.layout.planets[0].planet.clone();
    let mut meshes = builtin::mesh_library();
    meshes.planets = vec![PlanetRenderData::build(&planet, planet.terrain())];
    let variants = meshes.scenery(&planet.scenery[0]);
    let [plain, varied] = [false, true].map(|on| {
        scenario.look.props.on = on;
        let mut used = BTreeSet::new();
        let mut feet = Vec::new();
        for piece in instances(&scenario, &meshes, looking_down(Vec3::Y * 80.0)) {
            if let Some(index) = variants
                .iter()
                .position(|mesh| Arc::ptr_eq(mesh, &piece.mesh))
            {
                used.insert(index);
                feet.push(piece.world_from_model.translation);
            }
        }
        (used.len(), feet)
    });
    assert_eq!([plain.0, varied.0], [1, 4]);
    assert_eq!(plain.1, varied.1);
}
