//! Real frames, and what must be true of them.

use crate::regressions::scenario;
use apsis::base::builtin;
use apsis_files::Scenario;
use apsis_present::{InterpolatedState, SceneBuilder};
use apsis_render::{Gpu, Renderer};
use apsis_scene::{Camera, DebugView, Quality, Scene};
use apsis_sim::{Intent, Timeline};
use glam::{UVec2, Vec2, Vec3, uvec2, vec3};
use image::RgbaImage;

pub struct OffscreenView {
    gpu: Gpu,
    pub renderer: Renderer,
    pub size: UVec2,
}

impl OffscreenView {
    pub fn new() -> Self {
        let gpu = Gpu::headless().unwrap();
        Self {
            renderer: Renderer::new(
                &gpu,
                &builtin::shaders(),
                Quality {
                    sky_size: 64,
                    ..Quality::MEDIUM
                },
            )
            .unwrap(),
            gpu,
            size: uvec2(240, 136),
        }
    }

    pub fn draw(&mut self, scene: &Scene) -> RgbaImage {
        RgbaImage::from_raw(
            self.size.x,
            self.size.y,
            self.gpu
                .read_texture(self.renderer.render(scene, self.size, 1.0).texture())
                .unwrap(),
        )
        .unwrap()
    }

    pub fn at(&self, builder: &RgbaImage, scene: &Scene, point: Vec3) -> Vec3 {
        let place = (scene
            .camera
            .project(point, self.size.x as f32 / self.size.y as f32)
            .unwrap()
            * self.size.as_vec2())
        .as_uvec2();
        Vec3::from_array([0, 1, 2].map(|channel| f32::from(builder[(place.x, place.y)][channel])))
    }
}

/// From straight above the origin.
pub fn scene_of(timeline: &Timeline, scenario: &Scenario, height: f32) -> Scene {
    let camera = Camera {
        eye: Vec3::Y * height,
        rotation: Camera::orientation(Vec3::NEG_Z, Vec3::Y, -std::f32::consts::FRAC_PI_2),
        fov: 1.0,
        orthographic: None,
    };
    SceneBuilder::new(
        InterpolatedState::new(timeline, 1.0),
        &builtin::meshes().unwrap(),
        &scenario.look,
        camera,
        None,
    )
    .scene
}

/// A plain floor of one colour, with a slab four metres over its middle.
fn floor_and_slab(look: &str) -> Scene {
    let scenario = scenario(&format!(
        "[look]\n{look}\n[player]\nstart = [0, 0, 9]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [90, 1, 90]\ncolor = \"#c86432\"\n[[box]]\ncenter = [0, 4, 0]\nsize = [2, 0.1, 2]\n"
    ));
    let mut scene = scene_of(
        &Timeline::new(scenario.rules(Default::default()).into()),
        &scenario,
        14.0,
    );
    for instance in &mut scene.instances {
        instance.pattern = apsis_scene::Pattern::Plain;
        instance.gloss = 0.0;
    }
    scene
}

pub fn mean_difference(a: &RgbaImage, b: &RgbaImage, within: impl Fn(Vec2) -> bool) -> f32 {
    let middle = Vec2::new(a.width() as f32, a.height() as f32) / 2.0;
    let pixels = a
        .enumerate_pixels()
        .filter(|(x, y, _)| within((Vec2::new(*x as f32, *y as f32) - middle) / middle.y));
    let changes: Vec<_> = pixels
        .map(|(x, y, pixel)| {
            (0..3)
                .map(|channel| f32::from(pixel[channel].abs_diff(b[(x, y)][channel])))
                .sum::<f32>()
        })
        .collect();
    changes.iter().sum::<f32>() / changes.len() as f32
}

#[test]
fn a_shadow_falls_where_the_geometry_says() {
    let mut view = OffscreenView::new();
    for (bearing, elevation) in [(90.0_f32, 45.0_f32), (-150.0, 50.0), (20.0, 40.0)] {
        let scene = floor_and_slab(&format!(
            "light = {{ bearing = {bearing}, elevation = {elevation} }}"
        ));
        let (sin, cos) = bearing.to_radians().sin_cos();
        let spot = vec3(-sin, 0.0, cos) * 4.0 / elevation.to_radians().tan();
        let builder = view.draw(&scene);
        let [shaded, beside, opposite] = [spot, spot + Vec3::X * 1.3 * spot.x.signum(), -spot]
            .map(|point| view.at(&builder, &scene, point).x);
        assert!(
            shaded < 0.7 * opposite && (beside - opposite).abs() < 3.0,
            "{shaded} {beside} {opposite}"
        );
    }
}

#[test]
fn a_known_colour_comes_out_right_and_the_debug_views_show_what_they_say() {
    let mut view = OffscreenView::new();
    let mut scene = floor_and_slab("light = { elevation = 90, strength = 1, ambient = 0 }");
    let mut floor = |scene: &Scene| {
        let builder = view.draw(scene);
        view.at(&builder, scene, Vec3::X * 6.0)
    };
    assert!(
        floor(&scene).abs_diff_eq(vec3(200.0, 100.0, 50.0), 1.5),
        "{}",
        floor(&scene)
    );
    scene.debug_view = DebugView::Normals;
    assert!(floor(&scene).abs_diff_eq(vec3(128.0, 255.0, 128.0), 2.0));
    scene.debug_view = DebugView::Depth;
    assert!(floor(&scene).abs_diff_eq(
        Vec3::splat(255.0 * 12.0 / (12.0 + 14.0_f32.hypot(6.0))),
        3.0
    ));
}

#[test]
fn an_effect_at_zero_changes_no_pixel() {
    let mut view = OffscreenView::new();
    let plain = view.draw(&floor_and_slab(""));
    let loud = "frost = { tint = \"#f00\", edge = 0, preview = 1 }\ndrunk = { sway = 0.2, most_color = 1, preview = 1 }\nbloom = { threshold = 0, strength = 5 }";
    for line in loud.lines() {
        assert!(
            mean_difference(&view.draw(&floor_and_slab(line)), &plain, |_| true) > 10.0,
            "{line}"
        );
        for silenced in [
            line.replace("preview = 1", "preview = 0")
                .replace("strength = 5", "strength = 0"),
            line.replace(" }", ", on = false }"),
        ] {
            assert!(view.draw(&floor_and_slab(&silenced)) == plain, "{silenced}");
        }
    }
}

#[test]
fn frost_is_stronger_at_the_edge_and_both_effects_are_round_on_an_ultrawide_window() {
    let mut view = OffscreenView {
        size: uvec2(480, 136),
        ..OffscreenView::new()
    };
    let bare = |look: &str| Scene {
        instances: Vec::new(),
        ..floor_and_slab(&format!("sky.stars = 0\n{look}"))
    };
    let [plain, frost, even_frost, drunk] = [
        "",
        "frost.preview = 1",
        "frost = { preview = 1, iterations = 1 }",
        "drunk.preview = 1",
    ]
    .map(|look| view.draw(&bare(look)));
    assert!(
        mean_difference(&frost, &plain, |at| at.length() > 1.2)
            > 3.0 * mean_difference(&frost, &plain, |at| at.length() < 0.3).max(1.0)
    );
    for builder in [even_frost, drunk] {
        let [right, up] = [Vec2::X, Vec2::Y]
            .map(|way| mean_difference(&builder, &plain, |at| at.distance(way * 0.8) < 0.1));
        assert!(
            right > 5.0 && (right - up).abs() < 0.08 * right,
            "{right} {up}"
        );
    }
}

#[test]
fn the_drunk_effect_is_as_smooth_after_a_week_and_across_any_hour() {
    let mut view = OffscreenView::new();
    let mut step = |time: f64| {
        let [before, after] = [time - 0.008, time + 0.008].map(|time| {
            view.draw(&Scene {
                time,
                ..floor_and_slab("drunk.preview = 1")
            })
        });
        mean_difference(&before, &after, |_| true)
    };
    let usual = step(10.0);
    assert!(
        [3600.0, 604_800.0, 604_811.3]
            .into_iter()
            .all(|time| (0.2 * usual..3.0 * usual).contains(&step(time)))
    );
}

#[test]
fn the_sky_is_the_same_whether_or_not_a_planet_was_drawn_before_it() {
    let scenario = scenario(
        "[look]\npreset = \"daylight\"\n[[planet]]\npreset = \"marble\"\ncenter = [0, -400, 0]\n",
    );
    let mut view = OffscreenView::new();
    let timeline = Timeline::new(scenario.rules(Default::default()).into());
    let mut scene = scene_of(&timeline, &scenario, 14.0);
    let placed = &scenario.layout.planets[0];
    let alone = view.draw(&scene);
    let render_data = apsis_present::PlanetRenderData::build(
        &placed.planet,
        timeline.now().level.planets()[0].terrain.clone(),
    )
    .unwrap();
    scene
        .planets
        .push(render_data.instance(&placed.planet, placed.center));
    let with_planet = view.draw(&scene);
    assert!(
        mean_difference(&alone, &with_planet, |at| at.length() > 0.5) < 0.5
            && mean_difference(&alone, &with_planet, |at| at.length() < 0.07) > 5.0
    );
}

#[test]
fn particles_rewind_with_the_timeline() {
    let scenario: Scenario = builtin::part("playground").unwrap();
    let mut timeline = Timeline::new(scenario.rules(Default::default()).into());
    let particles = |timeline: &Timeline| scene_of(timeline, &scenario, 60.0).particles;
    let mut seen = Vec::new();
    for tick in 0..300 {
        timeline.step(Intent::default().holding(apsis_sim::Button::Dash, tick == 115));
        seen.extend((tick == 130).then(|| particles(&timeline)));
    }
    assert!(seen[0].len() > 20 && particles(&timeline).is_empty());
    timeline.seek(131);
    assert_eq!(particles(&timeline), seen[0]);
}

#[test]
fn draw_calls_do_not_grow_with_enemies_shots_or_trees() {
    let mut view = OffscreenView::new();
    let mut draw = |scene: Scene| {
        view.draw(&scene);
        (
            scene.instances.len() + scene.particles.len(),
            view.renderer.stats().draw_calls,
        )
    };
    let battle = |count: u16| {
        let enemies: Vec<_> = (0..count)
            .map(|index| ("launcher", 8.0 + f32::from(index) * 0.2))
            .collect();
        let scenario = crate::fights::field(&enemies);
        let intent = Intent::default();
        let mut fight = crate::fights::Fight::on(&scenario);
        fight
            .timeline
            .change(apsis_sim::Change::Cheats(apsis_sim::Cheats {
                invulnerable: true,
                frozen: false,
            }));
        let scene = scene_of(&fight.run(150, intent).timeline, &scenario, 45.0);
        assert!(!fight.world().projectiles.is_empty());
        scene
    };
    let forest = |times: f32| {
        let mut planet: apsis_planet::Planet = builtin::part("meadow").unwrap();
        for layer in &mut planet.scenery {
            layer.density *= times;
            layer.size = 4.0;
        }
        let render_data =
            apsis_present::PlanetRenderData::build(&planet, planet.terrain()).unwrap();
        let mut scene = render_data.thumbnail_scene(&planet, &Default::default());
        // Otherwise chance decides which kinds have a piece in the shadow map.
        scene.shadow_center = Vec3::ZERO;
        scene.shadow_radius = scene.camera.eye.length();
        let scenery = render_data.visible_scenery(
            &planet,
            Vec3::ZERO,
            &apsis_sim::Level::of(Default::default()),
            &builtin::meshes().unwrap(),
            &scene.camera,
        );
        scene
            .instances
            .extend(scenery.into_iter().map(|piece| piece.instance));
        scene
    };
    for [few, many] in [[battle(6), battle(60)], [forest(0.3), forest(3.0)]] {
        let [(few, calls), (many, more_calls)] = [few, many].map(&mut draw);
        assert!(
            many > 4 * few && more_calls <= calls,
            "{few} in {calls} calls, and {many} in {more_calls}"
        );
    }
}

#[test]
fn scenery_that_would_hide_the_player_is_seen_through() {
    let scenario: Scenario = builtin::part("tutorial").unwrap();
    let mut timeline = Timeline::new(scenario.rules(Default::default()).into());
    let mut mesh_library = builtin::meshes().unwrap();
    let terrain = timeline.now().level.planets()[0].terrain.clone();
    let render_data =
        apsis_present::PlanetRenderData::build(&scenario.layout.planets[0].planet, terrain)
            .unwrap();
    let height = |one: &apsis_planet::SceneryInstance| {
        one.size * scenario.layout.planets[0].planet.scenery[one.layer].size
    };
    let tree = render_data
        .scenery
        .pieces()
        .filter(|one| one.position.y < 0.0)
        .max_by(|a, b| height(a).total_cmp(&height(b)));
    let (tree, up, ahead) = tree
        .map(|tree| {
            (
                tree.position,
                tree.rotation * Vec3::Y,
                tree.rotation * Vec3::X,
            )
        })
        .unwrap();
    mesh_library.planets = vec![Some(render_data)];
    let camera = Camera {
        eye: tree - ahead * 8.0 + up * 3.0,
        rotation: Camera::orientation(ahead, up, 0.0),
        fov: 1.0,
        orthographic: None,
    };
    let [behind, before] = [1.0, -5.0].map(|along| {
        timeline.change(apsis_sim::Change::Place {
            feet: tree + ahead * along,
            heading: ahead,
        });
        let scene = SceneBuilder::new(
            InterpolatedState::new(&timeline, 1.0),
            &mesh_library,
            &scenario.look,
            camera,
            None,
        )
        .scene;
        let is_tree = |one: &&apsis_scene::Instance| {
            tree.distance(one.world_from_model.translation.into()) < 1e-3
        };
        scene
            .instances
            .iter()
            .filter(is_tree)
            .find(|one| !one.shadow_only)
            .unwrap()
            .opacity
    });
    assert!(behind < 0.3 && before == 1.0, "{behind} {before}");
}
