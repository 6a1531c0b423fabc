//! A course's id follows what affects play, and nothing else.

use crate::*;
use apsis_params::Color;
use apsis_sim::{Block, Collision, CollisionMesh, CollisionMeshes, Lesson, Model};
use glam::Vec3;
use std::sync::Arc;

const COURSE: &str = r#"format = 1
kind = "scenario"
model = [{ path = "old/ramp.obj", collision = "triangles" }]
box = [{ center = [2, 0, 0] }]
planet = [{ layer = [{ name = "land" }, { mask = "land", seed = 1 }] }]
character = [{ name = "crab" }]
[cast]
weapon = [{ name = "claw" }, { name = "spare" }]
character = [{ name = "crab", model = "runner", weapons = "claw" }, { name = "wasp", model = "runner", speed = 9 }]
"#;

fn collision_meshes() -> CollisionMeshes {
    // The first two are the same shape in another order. The third differs, within the same bounds.
    let vertices = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let shapes = [
        ("old", [[0, 1, 2], [0, 1, 3]]),
        ("new", [[3, 0, 1], [1, 2, 0]]),
        ("bent", [[0, 1, 2], [0, 2, 3]]),
    ];
    let mut collision_meshes = CollisionMeshes::new();
    for (folder, triangles) in shapes {
        let collision_mesh = CollisionMesh::new(vertices.clone(), triangles.to_vec()).unwrap();
        collision_meshes.insert(format!("{folder}/ramp.obj"), Arc::new(collision_mesh));
    }
    collision_meshes
}

fn id_after(edit: fn(&mut Scenario)) -> String {
    let mut course = Preset::parse(COURSE, "", &Builtins::new())
        .unwrap()
        .into_inner("")
        .unwrap();
    edit(&mut course);
    course.course_id(&collision_meshes())
}

#[test]
fn a_course_is_the_same_whatever_it_looks_like_and_wherever_it_is_kept() {
    let edits: [fn(&mut Scenario); 8] = [
        |scenario| {
            scenario.look.tone.exposure = 1.0;
            scenario.feel.juice.squash = 0.5;
            scenario.feel.camera.distance = 3.0;
            scenario.layout.blocks[0].color = Color::WHITE;
        },
        |scenario| scenario.layout.models[0].file.path = "new/ramp.obj".to_owned(),
        |scenario| {
            scenario.layout.models.push(Model {
                collision: Collision::None,
                ..Model::default()
            });
        },
        |scenario| {
            scenario.layout.lessons.push(Lesson {
                text: "Jump".to_owned(),
                ..Lesson::default()
            });
        },
        |scenario| {
            scenario.layout.planets[0].planet.sea.foam = 2.0;
            scenario.layout.blocks[0].motion.rest = 2.0;
        },
        |scenario| {
            scenario.layout.planets[0]
                .planet
                .shape
                .rename_layer(0, "shore");
        },
        |scenario| {
            scenario.cast.weapons[1].damage = 50.0;
            scenario.cast.characters[1].health = 5.0;
        },
        |scenario| {
            scenario.cast.characters[0].name = "lobster".to_owned();
            scenario.layout.spawn_points[0].name = "lobster".to_owned();
        },
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        assert_eq!(id_after(edit), id_after(|_| {}), "edit {number}");
    }
}

#[test]
fn a_course_is_another_if_anything_in_it_plays_differently() {
    let edits: [fn(&mut Scenario); 8] = [
        |scenario| scenario.feel.gravity = 19.0,
        |scenario| scenario.layout.blocks[0].center.x = 3.0,
        |scenario| scenario.layout.blocks.push(Block::default()),
        |scenario| scenario.layout.water = Some(Default::default()),
        |scenario| scenario.layout.models[0].file.path = "bent/ramp.obj".to_owned(),
        |scenario| scenario.layout.spawn_points[0].name = "wasp".to_owned(),
        |scenario| scenario.cast.weapons[0].damage = 50.0,
        |scenario| {
            scenario.layout.planets[0].planet.shape.layers[1]
                .mask
                .clear();
        },
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        assert_ne!(id_after(edit), id_after(|_| {}), "edit {number}");
    }
}

#[test]
fn an_id_is_the_same_in_every_release() {
    assert_eq!(id_after(|_| {}), "93ffa4c78646de6c");
}

#[test]
fn scenery_and_what_places_it_count_only_while_it_is_solid() {
    let id = |solid: bool, assignment: &str| {
        let text = format!(
            "format = 1\nkind = 'scenario'\n[[planet]]\ncolor.biome = [{{ name = 'Ice' }}]\n\
             scenery = [{{ kind = 'model', path = 'old/ramp.obj', biome = 'Ice', solid = {solid} }}, {{}}]"
        );
        let mut course: Scenario = Preset::parse(&text, "", &Builtins::new())
            .unwrap()
            .into_inner("")
            .unwrap();
        let assignments = assignment
            .split_once('=')
            .map(|(key, value)| (format!("planet.0.{key}"), value.to_owned()));
        read::assignments(&mut course, assignments.as_slice(), &Builtins::new()).unwrap();
        course.course_id(&collision_meshes())
    };
    assert_ne!(id(true, ""), id(false, ""));
    assert_ne!(id(false, "sea.harm=1"), id(false, ""));
    for placing in [
        "scenery.0.size=3",
        "scenery.0.path=bent/ramp.obj",
        "color.biome.0.from=10",
        "color.height=4",
    ] {
        assert_ne!(id(true, placing), id(true, ""), "{placing}");
        assert_eq!(id(false, placing), id(false, ""), "{placing}");
    }
    for cosmetic in [
        "scenery.0.glow=1",
        "scenery.0.name=Ramp",
        "scenery.0.path=new/ramp.obj",
        "scenery.1.size=3",
    ] {
        assert_eq!(id(true, cosmetic), id(true, ""), "{cosmetic}");
    }
}
