//! Far things are coarse, so that memory and time have bounds.

use crate::results::scenario;
use apsis_present::TerrainDetail;
use apsis_render::Instance;
use apsis_sim::{Hulls, Level, Timeline};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

#[test]
fn of_many_fine_planets_only_the_nearest_are_drawn_in_full() {
    let drawn = |count: u32, eye: Vec3| {
        let planet = |index: u32| format!("[[planet]]\ncenter = [{}, 0, 0]\nresolution = 1024\n", 100 * index);
        let level =
            Level::new(Arc::new(scenario(&(0..count).map(planet).collect::<String>()).layout), &Hulls::new(), None);
        let details = TerrainDetail::of_planets(&level, eye).into_iter().zip(level.planets());
        details.map(|(detail, globe)| detail.terrain(&globe.terrain).vertex_count()).collect::<Vec<_>>()
    };
    let (few, many) = (drawn(2, Vec3::X * 9e4), drawn(32, Vec3::X * 730.0));
    assert!(few[0] > 6_000_000 && few[1] == few[0] && many[7..9] == few[..]);
    assert!(many.iter().sum::<usize>() < 16_000_000);
}

#[test]
fn a_large_model_is_whole_up_close_and_thousands_of_it_are_drawn_coarsely() {
    let folder = tempfile::tempdir().unwrap();
    crate::building::write_grid(&folder.path().join("grid.obj"), 150);
    let (mesh, _) = apsis_files::load_obj(&folder.path().join("grid.obj"), &|_| true).unwrap().into_model().unwrap();
    let (level, mut easel) = (scenario("player.start = [0, 0, 900]"), crate::frames::Easel::new());
    let empty = crate::frames::scene_of(&Timeline::new(Arc::new(level.rules(Arc::default()))), &level, 12.0);
    let mut draw = |places: Vec<Affine3A>| {
        let mut scene = empty.clone();
        scene.instances = places.into_iter().map(|place| Instance::new(&mesh, place)).collect();
        let picture = easel.draw(&scene);
        (easel.renderer.counts().mesh_triangles, easel.at(&picture, &scene, Vec3::new(1.5, 0.07, 1.5)))
    };
    let (near, small) = (Affine3A::IDENTITY, Affine3A::from_scale(Vec3::splat(0.01)));
    let (nothing, far) = (draw(Vec::new()), draw(vec![small]));
    assert!(draw(vec![near]).0 == 45_000 && (1..10_000).contains(&far.0) && far.1.distance(nothing.1) > 20.0);
    assert!((2000..=4_000_000).contains(&draw(vec![small; 2000]).0));
}
