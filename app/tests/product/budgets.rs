//! Far things are coarse, so that memory and time have bounds.

use crate::regressions::{scenario, scenario_text};
use apsis_scene::Instance;
use apsis_sim::Timeline;
use glam::{Affine3A, Vec3};
use std::sync::Arc;

#[test]
fn a_large_model_is_whole_up_close_and_thousands_of_it_are_drawn_coarsely() {
    let folder = tempfile::tempdir().unwrap();
    crate::level_editing::write_grid(&folder.path().join("grid.obj"), 150);
    let apsis_files::ModelMeshes {
        render: mesh,
        collision: _,
    } = apsis_files::load_model(&folder.path().join("grid.obj"), &|_| true)
        .unwrap()
        .into_meshes()
        .unwrap();
    let level = scenario("player.start = [0, 0, 900]");
    let mut view = crate::frames::OffscreenView::new();
    let empty = crate::frames::scene_of(
        &Timeline::new(Arc::new(level.rules(Arc::default()))),
        &level,
        12.0,
    );
    let mut draw = |places: Vec<Affine3A>| {
        let mut scene = empty.clone();
        scene.instances = places
            .into_iter()
            .map(|place| Instance::new(&mesh, place))
            .collect();
        let builder = view.draw(&scene);
        (
            view.renderer.stats().mesh_triangles,
            view.at(&builder, &scene, Vec3::new(1.5, 0.07, 1.5)),
        )
    };
    let near = Affine3A::IDENTITY;
    let small = Affine3A::from_scale(Vec3::splat(0.01));
    let nothing = draw(Vec::new());
    let far = draw(vec![small]);
    assert!(
        draw(vec![near]).0 == 45_000
            && (1..10_000).contains(&far.0)
            && far.1.distance(nothing.1) > 20.0
    );
    assert!((2000..=4_000_000).contains(&draw(vec![small; 2000]).0));
}

#[test]
fn models_past_a_budget_are_refused_by_name_and_the_editor_still_opens_their_level() {
    let home = tempfile::tempdir().unwrap();
    crate::level_editing::write_grid(&home.path().join("grid.obj"), 60);
    let copy =
        "[[model]]\npath = \"grid.obj\"\ncollision = \"triangles\"\nposition = [-9, -7, -9]\n";
    std::fs::write(
        home.path().join("pile.toml"),
        scenario_text(&copy.repeat(2000)),
    )
    .unwrap();
    let mut heavy = String::new();
    for index in 0..4 {
        std::fs::File::create(home.path().join(format!("{index}.obj")))
            .unwrap()
            .set_len(290 << 20)
            .unwrap();
        heavy += &format!("[[model]]\npath = \"{index}.obj\"\n");
    }
    std::fs::write(home.path().join("heavy.toml"), scenario_text(&heavy)).unwrap();
    for (file, budget) in [
        ("pile.toml", "the budget is 10000000"),
        ("heavy.toml", "the budget is 1000 MB"),
    ] {
        for command in ["check", "simulate", "reach"] {
            let output = crate::executable::run(home.path(), &format!("{command} {file}"));
            assert!(
                output.status.code() == Some(1)
                    && String::from_utf8_lossy(&output.stderr).contains(budget)
            );
        }
    }
    let mut driver = crate::driver::Driver::start(home.path());
    for (file, message) in [("heavy.toml", "1000 MB"), ("pile.toml", "Play waits")] {
        driver.open(&home.path().join(file));
        driver.wait_until(message, |driver| driver.shows(message));
    }
    driver.document().edit("Delete", |scenario| {
        scenario.layout.models = scenario.layout.models.iter().take(1).cloned().collect();
    });
    driver.wait_until("play goes on", |driver| {
        driver.session().timeline().tick() > 10
    });
    assert!(driver.session().world().player().pawn.body.is_grounded());
}
