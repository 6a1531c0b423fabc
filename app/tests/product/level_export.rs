//! A level's GLB, read back and compared with its scenario.

use crate::regressions::scenario_text;
use apsis::base::builtin::{self, PRESETS};
use apsis::session::export_level;
use apsis_files::{Preset, Scenario, load_model};
use apsis_sim::ObjectKind;
use glam::{Mat4, Quat, Vec3, vec3};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;
use tempfile::tempdir;

struct Glb {
    gltf: gltf::Gltf,
    json: Value,
    /// What the export could not load.
    missing: Vec<String>,
}

fn scenario(body: &str, folder: &Path) -> Scenario {
    let path = folder.join("level.toml");
    let preset = Preset::parse_at(&scenario_text(body), &path, &PRESETS).unwrap();
    preset.into_inner("test").unwrap()
}

impl Glb {
    fn of(scenario: &Scenario) -> Self {
        let folder = tempdir().unwrap();
        let path = folder.path().join("level.glb");
        let mut missing = Vec::new();
        export_level(scenario, &path, |problem| missing.push(problem)).unwrap();
        let bytes = std::fs::read(path).unwrap();
        Self {
            gltf: gltf::Gltf::from_slice(&bytes).unwrap(),
            json: serde_json::from_slice(&gltf::Glb::from_slice(&bytes).unwrap().json).unwrap(),
            missing,
        }
    }

    fn from_text(body: &str) -> Self {
        Self::of(&scenario(body, Path::new(".")))
    }

    fn nodes(&self) -> &[Value] {
        self.json["nodes"].as_array().unwrap()
    }

    fn node(&self, name: &str) -> gltf::Node<'_> {
        let index = self.nodes().iter().position(|node| node["name"] == name);
        self.gltf.nodes().nth(index.expect(name)).unwrap()
    }

    fn extras(&self, name: &str) -> &Value {
        &self.nodes()[self.node(name).index()]["extras"]
    }

    fn parent(&self, node: &gltf::Node<'_>) -> Option<gltf::Node<'_>> {
        let is_it = |child: gltf::Node<'_>| child.index() == node.index();
        self.gltf.nodes().find(|other| other.children().any(is_it))
    }

    fn level_from(&self, node: &gltf::Node<'_>) -> Mat4 {
        let local = Mat4::from_cols_array_2d(&node.transform().matrix());
        self.parent(node)
            .map_or(local, |parent| self.level_from(&parent) * local)
    }

    fn position(&self, name: &str) -> Vec3 {
        self.level_from(&self.node(name))
            .transform_point3(Vec3::ZERO)
    }

    /// The triangles of a node's own mesh, in the level's frame.
    fn triangles(&self, name: &str) -> Vec<[Vec3; 3]> {
        let node = self.node(name);
        let transform = self.level_from(&node);
        let mut corners = Vec::new();
        for primitive in node.mesh().unwrap().primitives() {
            let reader = primitive.reader(|_| self.gltf.blob.as_deref());
            let positions: Vec<_> = reader.read_positions().unwrap().collect();
            for index in reader.read_indices().unwrap().into_u32() {
                corners.push(transform.transform_point3(positions[index as usize].into()));
            }
        }
        corners.as_chunks().0.to_vec()
    }
}

fn assert_near(found: Vec3, wanted: Vec3) {
    assert!(found.distance(wanted) < 1e-3, "{found} is not {wanted}");
}

#[test]
fn each_shape_has_its_volume_its_place_and_its_colour() {
    use std::f32::consts::PI;
    // Four steps fill 10 of the 16 cells of their side.
    for (shape, share) in [
        ("box", 1.0),
        ("wedge", 0.5),
        ("stairs", 0.625),
        ("cylinder", PI / 4.0),
        ("sphere", PI / 6.0),
    ] {
        let glb = Glb::from_text(&format!(
            "[[box]]\nname = 'It'\nshape = '{shape}'\nsteps = 4\ncenter = [1, 2, 3]\nsize = [2, 4, 6]\n\
             rotation = [0, 90, 0]\ncolor = '#ff0080'"
        ));
        let triangles = glb.triangles("It");
        let volume: f32 = triangles
            .iter()
            .map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0)
            .sum();
        assert!((volume / 48.0 - share).abs() < 0.005, "{shape}: {volume}");
        let corners = triangles.as_flattened().iter().copied();
        assert_near(
            corners.clone().fold(Vec3::MAX, Vec3::min),
            vec3(-2.0, 0.0, 2.0),
        );
        assert_near(corners.fold(Vec3::MIN, Vec3::max), vec3(4.0, 4.0, 4.0));
        let material = glb.gltf.materials().next().unwrap();
        let color = material.pbr_metallic_roughness().base_color_factor();
        assert_near(Vec3::from_slice(&color), vec3(1.0, 0.0, 0.2159));
    }
}

#[test]
fn every_object_is_one_node_with_a_name_of_its_own() {
    for name in ["toybox", "turf", "expedition"] {
        let scenario: Scenario = builtin::part(name).unwrap();
        let glb = Glb::of(&scenario);
        let layout = scenario.rules(Default::default()).stage(0).clone();
        for &kind in ObjectKind::ALL {
            let nodes = glb.nodes().iter();
            let count = nodes
                .filter(|node| node["extras"]["type"] == kind.key())
                .count();
            assert_eq!(count, layout.objects(kind).count(), "{kind:?} in {name}");
        }
        let names: BTreeSet<_> = glb
            .nodes()
            .iter()
            .map(|node| node["name"].as_str().unwrap())
            .collect();
        assert_eq!(names.len(), glb.nodes().len(), "{name}");
    }
}

#[test]
fn values_are_extras_and_places_are_markers() {
    let glb = Glb::from_text(
        "water.height = -2\n\
         [[spring]]\nname = 'Up \"é\"'\nposition = [1, 0, 0]\ntarget = [0, 9.1, -20]\ngroup = 'Toys'\n\
         [[gravity_zone]]\nkind = 'point'\n[[checkpoint]]\nfacing = 90",
    );
    let spring = glb.extras("Up \"é\"");
    assert_eq!(
        (&spring["target"], &spring["height"]),
        (&json!([0.0, 9.1, -20.0]), &json!(2.0))
    );
    assert_near(glb.position("Up \"é\" marker 1"), vec3(0.0, 9.1, -20.0));
    assert_eq!(glb.node("Toys").children().count(), 2);
    assert_eq!(glb.extras("Gravity zone 1")["kind"], "point");
    assert_eq!(glb.extras("Level")["level.fall_depth"], 30.0);
    assert_eq!(glb.position("Water").y, -2.0);
    let checkpoint = glb.level_from(&glb.node("Checkpoint 1"));
    assert_near(checkpoint.transform_vector3(Vec3::NEG_Z), Vec3::X);

    // So that no kind's key can hide the one that says what a node is.
    let mut layout = apsis_sim::Layout::default();
    for &kind in ObjectKind::ALL {
        let index = layout.objects_mut(kind).add();
        let object = layout.objects(kind).object(index).unwrap();
        assert!(apsis_params::get(object, "type").is_none());
    }
}

#[test]
fn a_mover_is_animated_and_carries_what_is_attached_to_it() {
    let glb = Glb::from_text(
        "[[box]]\nname = 'Lift'\ncenter = [0, 1, 0]\nsize = [2, 1, 6]\nrotation = [0, 90, 0]\n\
         motion = { speed = 2, rest = 0, waypoint = [{ offset = [0, 0, -4] }] }\n\
         [[coin]]\nposition = [2, 3, 0]\nattached_to = 'Lift'\n[[box]]",
    );
    let lift = glb.node("Lift");
    assert_eq!(
        glb.parent(&glb.node("Coin 1")).unwrap().index(),
        lift.index()
    );
    assert_near(glb.position("Coin 1"), vec3(2.0, 3.0, 0.0));
    assert_near(lift.transform().decomposed().2.into(), Vec3::ONE);
    assert_near(glb.position("Lift marker 1"), vec3(-4.0, 1.0, 0.0));
    assert_eq!(
        glb.extras("Lift")["motion.waypoint.0.offset"],
        json!([0.0, 0.0, -4.0])
    );

    assert_eq!(glb.gltf.animations().count(), 1);
    let channel = glb
        .gltf
        .animations()
        .next()
        .unwrap()
        .channels()
        .next()
        .unwrap();
    assert_eq!(channel.target().node().index(), lift.index());
    let reader = channel.reader(|_| glb.gltf.blob.as_deref());
    assert_eq!(reader.read_inputs().unwrap().last(), Some(4.0));
    let Some(gltf::animation::util::ReadOutputs::Translations(keys)) = reader.read_outputs() else {
        panic!("the first channel is no translation");
    };
    let keys: Vec<_> = keys.map(Vec3::from).collect();
    assert_near(keys[keys.len() / 2], vec3(-4.0, 1.0, 0.0));
    assert_near(keys[keys.len() - 1], vec3(0.0, 1.0, 0.0));
}

#[test]
fn a_model_is_written_once_without_its_folder_and_a_missing_one_is_reported() {
    let folder = tempdir().unwrap();
    std::fs::write(
        folder.path().join("fin.obj"),
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    )
    .unwrap();
    let body = "[[model]]\npath = 'fin.obj'\nposition = [5, 0, 0]\nscale = 2\n\
        [[model]]\npath = 'fin.obj'\noffset = [0, 1, 0]\nscale = 3\n[[model]]\npath = 'gone.obj'";
    let glb = Glb::of(&scenario(body, folder.path()));
    assert_near(glb.triangles("fin")[0][1], vec3(7.0, 0.0, 0.0));
    assert_near(glb.triangles("fin 2 part 1")[0][2], vec3(0.0, 6.0, 0.0));
    assert_eq!(glb.gltf.meshes().count(), 2, "the fin and the placeholder");
    assert_eq!(glb.extras("fin")["path"], "fin.obj");
    assert!(matches!(&glb.missing[..], [problem] if problem.contains("gone.obj")));
}

#[test]
fn a_planet_stands_at_its_centre_without_the_scenery_that_a_box_clears() {
    let planet = "player.start = [100, 60, 0]\n[[planet]]\ncenter = [100, 0, 0]\nradius = 20\nresolution = 9\n\
        scenery = [{ kind = 'tree', size = 1.5, density = 0, solid = true }]\n\
        stroke = [{ brush = 'plant', strength = 0, points = [[0, 0]] }]\n";
    let glb = Glb::from_text(planet);
    let center = vec3(100.0, 0.0, 0.0);
    for corner in glb.triangles("Planet 1 Terrain").as_flattened() {
        assert!((corner.distance(center) - 20.0).abs() < 1e-3);
    }
    assert!(
        glb.position("Planet 1 tree_0_0")
            .distance(vec3(100.0, 0.0, 20.0))
            < 0.5
    );

    let cleared = Glb::from_text(&format!("{planet}[[box]]\ncenter = [100, 0, 21]"));
    assert_eq!(cleared.node("Planet 1").children().count(), 1);
}

#[test]
fn the_sun_shines_from_where_the_look_has_it_even_on_an_empty_level() {
    let glb = Glb::from_text("look.light = { bearing = 90, elevation = 0 }");
    let rotation = Quat::from_array(glb.node("Sun").transform().decomposed().1);
    assert_near(rotation * Vec3::NEG_Z, Vec3::NEG_X);
    assert_eq!(
        glb.json["extensions"]["KHR_lights_punctual"]["lights"][0]["type"],
        "directional"
    );
    assert!(
        glb.json["buffers"].is_null(),
        "glTF forbids an empty buffer"
    );
}

#[test]
fn an_export_opens_as_a_model_and_replaces_only_a_glb() {
    let folder = tempdir().unwrap();
    let level = scenario(
        "[[box]]\ncenter = [0, 5, 0]\nsize = [2, 2, 2]",
        folder.path(),
    );
    let path = folder.path().join("level.glb");
    for _ in 0..2 {
        export_level(&level, &path, drop).unwrap();
    }
    let model = load_model(&path, &|_| true).unwrap();
    assert_eq!((model.triangles, model.area, model.max.y), (12, 24.0, 6.0));

    std::fs::write(&path, "my notes").unwrap();
    assert!(export_level(&level, &path, drop).is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "my notes");
}
