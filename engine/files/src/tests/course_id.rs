use crate::*;
use apsis_params::Color;
use apsis_sim::{Block, Collision, Hull, Hulls, Lesson, Model};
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

fn hulls() -> Hulls {
    // The first two are one shape, and the third has the same bounds.
    let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let shapes = [
        ("old", [[0, 1, 2], [0, 1, 3]]),
        ("new", [[3, 0, 1], [1, 2, 0]]),
        ("bent", [[0, 1, 2], [0, 2, 3]]),
    ];
    let hull = |triangles: [[u32; 3]; 2]| {
        Arc::new(Hull::new(corners.clone(), triangles.to_vec()).unwrap())
    };
    shapes
        .map(|(folder, triangles)| (format!("{folder}/ramp.obj"), hull(triangles)))
        .into()
}

fn id_after(edit: fn(&mut Scenario)) -> String {
    let mut course = Preset::parse(COURSE, "", &Builtins::new())
        .unwrap()
        .into_part("")
        .unwrap();
    edit(&mut course);
    course.course_id(&hulls())
}

#[test]
fn a_course_is_the_same_whatever_it_looks_like_and_wherever_it_is_kept() {
    let edits: [fn(&mut Scenario); 8] = [
        |it| {
            it.look.tone.exposure = 1.0;
            it.feel.juice.squash = 0.5;
            it.layout.blocks[0].color = Color::WHITE;
        },
        |it| it.layout.models[0].file.path = "new/ramp.obj".to_owned(),
        |it| {
            it.layout.models.push(Model {
                collision: Collision::None,
                ..Model::default()
            });
        },
        |it| {
            it.layout.lessons.push(Lesson {
                text: "Jump".to_owned(),
                ..Lesson::default()
            });
        },
        |it| {
            it.layout.planets[0].planet.sea.foam = 2.0;
            it.layout.blocks[0].motion.rest = 2.0;
        },
        |it| it.layout.planets[0].planet.shape.rename_layer(0, "shore"),
        |it| {
            it.cast.weapons[1].damage = 50.0;
            it.cast.characters[1].health = 5.0;
        },
        |it| {
            it.cast.characters[0].name = "lobster".to_owned();
            it.layout.posts[0].name = "lobster".to_owned();
        },
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        assert_eq!(id_after(edit), id_after(|_| {}), "edit {number}");
    }
}

#[test]
fn a_course_is_another_if_anything_in_it_plays_differently() {
    let edits: [fn(&mut Scenario); 8] = [
        |it| it.feel.gravity = 19.0,
        |it| it.layout.blocks[0].center.x = 3.0,
        |it| it.layout.blocks.push(Block::default()),
        |it| it.layout.water = Some(Default::default()),
        |it| it.layout.models[0].file.path = "bent/ramp.obj".to_owned(),
        |it| it.layout.posts[0].name = "wasp".to_owned(),
        |it| it.cast.weapons[0].damage = 50.0,
        |it| it.layout.planets[0].planet.shape.layers[1].mask.clear(),
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        assert_ne!(id_after(edit), id_after(|_| {}), "edit {number}");
    }
}

#[test]
fn an_id_is_the_same_in_every_release() {
    assert_eq!(id_after(|_| {}), "93ffa4c78646de6c");
}
