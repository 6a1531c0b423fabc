//! Paint in the picture, the choice of a weapon, and a match on the command line.

use crate::driver::Driver;
use crate::executable::json;
use crate::fights::Fight;
use crate::frames::{OffscreenView, scene_of};
use apsis::base::builtin;
use apsis_files::Scenario;
use apsis_sim::*;
use egui::{Key, Modifiers};
use glam::{Vec2, Vec3};

#[test]
fn the_picture_and_the_rules_agree_on_who_owns_the_ground_and_only_changed_tiles_are_sent() {
    for (name, height) in [("turf", 40.0), ("ink-moon", 42.0)] {
        let mut scenario: Scenario = builtin::part(name).unwrap();
        scenario.look = Default::default();
        scenario.look.light.elevation = 80.0;
        scenario.look.paint.gloss = 0.0;
        scenario.look.particles.on = false;
        scenario.look.paint.first_team = apsis_params::Color::hex(0xff0000);
        scenario.look.paint.second_team = apsis_params::Color::hex(0x00ff00);
        let mut fight = Fight::on(&scenario);
        let mut view = OffscreenView::new();
        view.size = glam::UVec2::splat(400);
        let level = fight.timeline.now().level.clone();
        let render_data = level.planets().first().map(|planet_instance| {
            apsis_present::PlanetRenderData::build(
                &scenario.layout.planets[0].planet,
                planet_instance.terrain.clone(),
            )
            .unwrap()
        });
        let scene = |timeline: &Timeline| {
            let mut scene = scene_of(timeline, &scenario, height);
            scene
                .instances
                .retain(|instance| instance.paint_index.is_some());
            (scene.particles, scene.edge_flash) = Default::default();
            scene.planets.extend(render_data.iter().map(|render_data| {
                apsis_scene::PlanetInstance {
                    paint_index: Some(0),
                    ..render_data.instance(&scenario.layout.planets[0].planet, Vec3::ZERO)
                }
            }));
            scene
        };
        fight.run(2400, Intent::default());
        // The second look is after a rewind, and so at less paint.
        for tick in [2400, 900] {
            fight.timeline.seek(tick);
            let scene = scene(&fight.timeline);
            let mut tally = [[0; 3]; 3];
            let builder = view.draw(&scene);
            for place in (0..3600_u16)
                .map(|index| (Vec2::new((index % 60).into(), (index / 60).into()) + 0.5) / 60.0)
            {
                let Some(hit) = level.cast_ray(
                    scene.camera.eye,
                    scene.camera.ray(place, 1.0).direction,
                    100.0,
                    tick.into(),
                ) else {
                    continue;
                };
                let color = view.at(&builder, &scene, hit.point);
                let owner = fight
                    .world()
                    .paint
                    .owner_at(&level, hit.solid, hit.point, tick.into());
                let seen = [color.x - color.y, color.y - color.x.max(color.z)]
                    .iter()
                    .position(|lead| *lead > 0.4 * color.max_element());
                tally[owner.map_or(2, |team| team as usize)][seen.unwrap_or(2)] += 1;
            }
            let agreed = (0..3).map(|owner| tally[owner][owner]).sum::<u32>();
            let all = tally.as_flattened().iter().sum::<u32>();
            assert!(
                agreed * 100 > all * 88
                    && (0..2).all(|team| tally[team][team] > 8 * tally[team][1 - team] + 20),
                "{name}: {tally:?}"
            );
        }
        let before = view.renderer.stats().tiles_uploaded;
        view.draw(&scene(&fight.timeline));
        assert_eq!(view.renderer.stats().tiles_uploaded, before);
        view.draw(&scene(&fight.run(20, Intent::default()).timeline));
        assert!(
            (1..fight.world().paint.tiles.len() as u64 / 2)
                .contains(&(view.renderer.stats().tiles_uploaded - before))
        );
    }
}

#[test]
fn a_match_is_reported_and_its_recording_replays_to_the_same_world() {
    let folder = tempfile::tempdir().unwrap();
    let played = json(
        folder.path(),
        "simulate ink-moon --autopilot --seed 4 --set game.time=20 --record match.apsis",
    );
    let [first, second] = [0, 1].map(|team| played["coverage"][team].as_f64().unwrap());
    assert!(
        first > 0.1
            && second > 0.1
            && played["outcome"] == if first > second { "won" } else { "lost" }
            && played["ticks"] == 23 * 60
    );
    assert_eq!(
        json(folder.path(), "replay match.apsis")["hash"],
        played["hash"]
    );
}

#[test]
fn a_weapon_is_chosen_by_keys_or_by_its_tile_and_the_match_can_still_set_a_record() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.press(Modifiers::COMMAND, Key::M);
    driver.click("Play");
    driver.click("Turf War");
    driver.click("Charger");
    for key in [Key::ArrowDown, Key::ArrowLeft] {
        driver.press(Modifiers::NONE, key);
    }
    driver.click("Start");
    let state = driver.session().state().clone();
    let character = state.world.player().character(&state.rules.cast);
    assert_eq!(character.unwrap().weapons, "bucket");
    let game = driver.app().game();
    assert!(game.name == "turf" && !game.is_tuned());
}
