//! Solid scenery: what it stops, where it keeps out of, and that it is what is drawn.

mod backdrop;

use crate::builtin;
use crate::fight_rig::{Fight, fire};
use crate::planet_rig::{RADIUS, Walker, at, ball, bot_path, level_of};
use apsis_files::Scenario;
use apsis_params::{Choice, Place, Value, find};
use apsis_planet::{
    Brush, Planet, Scatter, SceneryInstance, SceneryKind, Stroke, fibonacci_sphere,
};
use apsis_present::{MeshLibrary, PlanetRenderData};
use apsis_scene::{Camera, Mesh};
use apsis_sim::nav::NavMesh;
use apsis_sim::*;
use glam::{Affine3A, Quat, Vec3, vec3};
use std::sync::Arc;

/// One solid piece, on the equator.
fn one(kind: &str, size: f32) -> Scenario {
    ball(&format!(
        "scenery = [{{ kind = '{kind}', size = {size}, density = 0, solid = true }}]\n\
         stroke = [{{ brush = 'plant', strength = 0, points = [[0, 0]] }}]"
    ))
}

/// Solid scenery of these kinds, all over ground that is almost level.
fn scattered(kinds: &[&str], density: f32) -> Scenario {
    let mut text = "layer = [{ strength = 0.002 }]".to_owned();
    for kind in kinds {
        text +=
            &format!("\n[[planet.scenery]]\nkind = '{kind}'\ndensity = {density}\nsolid = true");
    }
    ball(&text)
}

fn pieces(planet: &Planet) -> Vec<SceneryInstance> {
    Scatter::new(planet, &planet.terrain(), None)
        .pieces()
        .copied()
        .collect()
}

/// The piece of [`one`], and its height.
fn the_piece(scenario: &Scenario) -> (SceneryInstance, f32) {
    let planet = &scenario.layout.planets[0].planet;
    let [piece] = pieces(planet)[..] else {
        panic!("there is not one piece")
    };
    (piece, piece.size * planet.scenery[0].size)
}

fn collision_mesh(mesh: &Mesh) -> CollisionMesh {
    let vertices = mesh.vertices.iter().map(|vertex| vertex.position);
    CollisionMesh::new(vertices.collect(), mesh.indices.as_chunks().0.to_vec()).unwrap()
}

/// The transform of each piece that is drawn, for a camera that looks straight down on a point.
fn drawn(level: &Level, meshes: &MeshLibrary, point: Vec3, altitude: f32) -> Vec<Affine3A> {
    let planet = &level.layout().planets[0].planet;
    let up = point.normalize();
    let camera = Camera {
        eye: point + up * altitude,
        rotation: Quat::from_rotation_arc(Vec3::Z, up),
        fov: 2.0,
        ..Camera::default()
    };
    let data = PlanetRenderData::build(planet, planet.terrain()).unwrap();
    let pieces = data.visible_scenery(planet, Vec3::ZERO, level, meshes, &camera);
    pieces
        .iter()
        .map(|piece| piece.instance.world_from_model)
        .collect()
}

fn overlaps_scenery(level: &Level, feet: Vec3) -> bool {
    let capsule = Feel::reference().body;
    let query = ShapeQuery {
        segment: capsule.segment(feet, level.up(feet)),
        distance: capsule.radius,
        float_depth: 0.0,
        time: 0.0,
    };
    let mut overlaps = false;
    level.scenery_shapes_near(Vec3::ZERO, query, &mut |solid, shape| {
        let contact = shape.contact(solid, query.segment, capsule.radius, level.up(feet));
        overlaps |= contact.is_some_and(|contact| contact.gap < -0.05);
    });
    overlaps
}

/// From level rays all round a piece, up to `top` of its height: the share of hits on either that are
/// hits on both its mesh and its collider, and the mean distance between those, in heights.
fn fit(scenario: &Scenario, mesh: &Mesh, world_from_mesh: &Affine3A, top: f32) -> (f32, f32) {
    let level = level_of(scenario);
    let (piece, height) = the_piece(scenario);
    let mesh = collision_mesh(mesh);
    let (mut both, mut either, mut error) = (0.0, 0.0, 0.0);
    for index in 0..40_000_u16 {
        let turn = piece.rotation * Quat::from_rotation_y(f32::from(index / 5000) * 0.8);
        let across = f32::from(index % 250) / 250.0 * 2.4 - 1.2;
        let up = (f32::from(index / 250 % 20) + 0.5) / 20.0 * top;
        let origin = piece.position + turn * vec3(across, up, 2.0) * height;
        let direction = turn * Vec3::NEG_Z;
        let seen = mesh.cast_ray(world_from_mesh, origin, direction, 20.0);
        let felt = level.cast_ray_at_scenery(origin, direction, 20.0);
        either += f32::from(seen.is_some() || felt.is_some());
        if let (Some(seen), Some(felt)) = (seen, felt) {
            both += 1.0;
            error += (seen.distance - felt.distance).abs() / height;
        }
    }
    (both / either, error / both)
}

#[test]
fn each_variant_of_each_built_in_kind_collides_where_its_mesh_is_drawn() {
    let meshes = builtin::mesh_library();
    let mut misfits = Vec::new();
    for name in SceneryKind::Rock
        .options()
        .iter()
        .filter(|name| **name != "model")
    {
        let scenario = one(name, 3.0);
        let level = level_of(&scenario);
        let (piece, height) = the_piece(&scenario);
        // Even with the eye inside it, it is drawn whole.
        let [world_from_mesh] = drawn(&level, &meshes, piece.position, 0.8 * height)[..] else {
            panic!("{name} is not drawn")
        };
        // Under their leaves.
        let top = match *name {
            "tree" => 0.25,
            "pine" => 0.15,
            "palm" => 0.7,
            _ => 1.1,
        };
        let variants = meshes.scenery(&scenario.layout.planets[0].planet.scenery[0]);
        assert_eq!(variants.len(), 4);
        for (index, mesh) in variants.iter().enumerate() {
            let (overlap, error) = fit(&scenario, mesh, &world_from_mesh, top);
            if !(overlap > 0.78 && error < 0.09) {
                misfits.push((*name, index, overlap, error));
            }
        }
    }
    assert!(misfits.is_empty(), "{misfits:?}");
}

#[test]
fn a_rock_stops_a_body_only_if_it_is_solid() {
    let mut scenario = one("rock", 4.0);
    let (piece, height) = the_piece(&scenario);
    for solid in [true, false] {
        scenario.layout.planets[0].planet.scenery[0].solid = solid;
        let level = level_of(&scenario);
        for start in [at(0.0, 14.0), at(0.0, -14.0), at(14.0, 0.0), at(-14.0, 0.0)] {
            let mut walker = Walker::new(&level, &scenario.feel, start);
            let bodies = walker.walk_to(piece.position);
            assert_eq!(walker.distance_to(piece.position) > 0.5 * height, solid);
            assert!(
                bodies
                    .iter()
                    .all(|body| !overlaps_scenery(&level, body.feet))
            );
        }
    }
}

#[test]
fn a_mushrooms_cap_and_a_rock_can_be_stood_on() {
    for kind in ["mushroom", "rock"] {
        let scenario = one(kind, 3.0);
        let (piece, height) = the_piece(&scenario);
        let level = level_of(&scenario);
        let body = Walker::new(&level, &scenario.feel, piece.position * 1.2).body;
        assert_eq!(body.ground.unwrap().solid, Solid::Planet(0));
        let altitude = level.planets()[0].altitude(body.feet);
        assert!(
            (0.9..1.01).contains(&(altitude / height)),
            "{kind}: {altitude}"
        );
    }
}

#[test]
fn a_users_model_stands_on_its_lowest_point_at_its_size_and_collides_as_its_triangles() {
    let mut scenario = one("model", 3.0);
    scenario.layout.planets[0].planet.scenery[0].path = "table.obj".to_owned();
    assert_eq!(scenario.model_paths().collect::<Vec<_>>(), ["table.obj"]);
    let (piece, height) = the_piece(&scenario);
    let down = -piece.position.normalize();
    let above = piece.position - down * 10.0;
    assert_eq!(
        level_of(&scenario).cast_ray_at_scenery(above, down, 20.0),
        None
    );

    // A square top, 50 units over the foot of one thin leg, and far from the file's origin.
    let [a, b, c, d] =
        [(0.0, 0.0), (0.0, 60.0), (60.0, 60.0), (60.0, 0.0)].map(|(x, z)| vec3(x, 150.0, z));
    let table = Mesh::flat_shaded([[a, b, c], [a, c, d], [a, a + Vec3::X, a.with_y(100.0)]]);
    let colliders =
        CollisionMeshes::from([("table.obj".to_owned(), Arc::new(collision_mesh(&table)))]);
    let level = Level::new(Arc::new(scenario.layout.clone()), Arc::new(colliders), None);
    let on_top = Walker::new(&level, &scenario.feel, above).body;
    assert!((on_top.feet.distance(piece.position) - height).abs() < 0.02);
    assert!(!overlaps_scenery(&level, piece.position));

    let mut meshes = builtin::mesh_library();
    meshes
        .models
        .insert("table.obj".to_owned(), Arc::new(table));
    let world_from_model = drawn(&level, &meshes, piece.position, 10.0)[0];
    assert!(
        world_from_model
            .transform_point3(a.midpoint(c))
            .distance(on_top.feet)
            < 0.02
    );
}

#[test]
fn a_rock_stops_shots_and_an_enemys_sight_but_not_the_cameras_ray() {
    for solid in [true, false] {
        let mut scenario = one("rock", 3.0);
        scenario.layout.planets[0].planet.scenery[0].solid = solid;
        scenario.replace_cast(builtin::part("scouts").unwrap());
        scenario.layout.player.character = "scout".to_owned();
        scenario.layout.spawn_points.push(SpawnPoint {
            name: "nest".to_owned(),
            position: at(0.0, 9.0),
            ..SpawnPoint::default()
        });
        let mut fight = Fight::on(&scenario);
        let feet = at(0.0, -7.0);
        fight.timeline.change(Change::Place {
            feet,
            heading: Vec3::X,
        });
        assert_eq!(
            fight.run(300, Intent::default()).volleys(1).is_empty(),
            solid
        );
        assert_eq!(fight.run(90, fire()).hits(1).is_empty(), solid);
        let level = &fight.timeline.now().level;
        assert_eq!(level.cast_ray(feet * 1.03, Vec3::X, 10.0, 0.0), None);
    }
}

#[test]
fn a_tree_of_another_planet_does_not_turn_gravity_round() {
    let mut scenario = one("mushroom", 6.0);
    let (_, height) = the_piece(&scenario);
    // The cap hangs just over the head of someone who stands on the second planet.
    let feet = Vec3::Z * (RADIUS + height + scenario.feel.body.full_height() + 0.3);
    let mut second = ball("").layout.planets[0].clone();
    second.center = feet + Vec3::Z * RADIUS;
    scenario.layout.planets.push(second);
    let level = level_of(&scenario);
    let mut body = level.place(&scenario.feel, feet, Vec3::X, 0);
    let mut hits_ceiling = false;
    for tick in 0..30 {
        let jump = Intent::default().holding(Button::Jump, tick == 0);
        hits_ceiling |= step_alone(&level, &scenario.feel, &mut body, jump, tick)
            .moved
            .hit_ceiling;
        assert_eq!(level.planet_index(body.gravity), Some(1));
    }
    assert!(hits_ceiling);
}

#[test]
fn a_piece_in_the_way_of_an_object_is_neither_drawn_nor_solid() {
    let meshes = builtin::mesh_library();
    let scenario = one("rock", 2.0);
    let rock = at(0.0, 0.0);
    let keys = [
        "player.start",
        "coin.0.position",
        "pickup.0.position",
        "base.0.position",
        "checkpoint.0.position",
        "character.0.position",
        "box.0.center",
    ];
    // Each is at the origin, deep in the planet, until it is moved.
    let objects =
        "coin = [{}]\npickup = [{}]\nbase = [{}]\ncheckpoint = [{}]\ncharacter = [{}]\nbox = [{}]";
    let mut unmoved = builtin::scenario(objects);
    unmoved.layout.planets = scenario.layout.planets;
    let before = level_of(&unmoved);
    assert!(overlaps_scenery(&before, rock));
    for key in keys {
        for (longitude, stands) in [(2.0, false), (12.0, true)] {
            let mut moved = unmoved.clone();
            find(&mut moved, key)
                .unwrap()
                .slot
                .set(Value::Vector(at(0.0, longitude)));
            let level = before.edited(Arc::new(moved.layout), Arc::default());
            assert_eq!(overlaps_scenery(&level, rock), stands, "{key}");
            assert_eq!(
                drawn(&level, &meshes, rock, 10.0).len(),
                usize::from(stands),
                "{key}"
            );
        }
    }
}

#[test]
fn after_each_stroke_a_level_collides_as_one_that_is_built_afresh() {
    let mut scenario = scattered(&["rock"], 80.0);
    let heights = |level: &Level| -> Vec<_> {
        let hit = |up: Vec3| Some(level.cast_ray_at_scenery(up * 50.0, -up, 15.0)?.distance);
        fibonacci_sphere(5000).map(hit).collect()
    };
    let mut level = level_of(&scenario);
    let mut before = heights(&level);
    for brush in [Brush::Plant, Brush::Raise, Brush::Erase] {
        let mut stroke = Stroke {
            brush,
            radius: 8.0,
            ..Stroke::default()
        };
        stroke.points.push(Place::new(10.0, 40.0));
        scenario.layout.planets[0].planet.shape.strokes.push(stroke);
        level = level.edited(Arc::new(scenario.layout.clone()), Arc::default());
        let after = heights(&level);
        assert!(
            after != before && after == heights(&level_of(&scenario)),
            "{brush:?}"
        );
        before = after;
    }
}

#[test]
fn bots_go_round_rocks_and_spawn_clear_of_them() {
    let scenario = one("rock", 6.0);
    let level = level_of(&scenario);
    let path = bot_path(&level, at(0.0, -20.0), at(0.0, 20.0));
    let mut walker = Walker::new(&level, &scenario.feel, path[0]);
    for point in path {
        assert!(walker.walk_to(point).len() < 90, "{point}");
    }

    let level = level_of(&scattered(&["rock"], 30.0));
    let blocked = fibonacci_sphere(1000).filter(|up| overlaps_scenery(&level, *up * RADIUS));
    assert!(blocked.count() > 30);
    let spawns = NavMesh::for_bots(&level).spawn_points(at(90.0, 0.0), 500, 2.0, &[], 1);
    assert_eq!(spawns.len(), 500);
    // What is low enough to step on is no obstacle.
    let step = Feel::reference().run.step_up;
    for point in spawns {
        assert!(
            !overlaps_scenery(&level, point + level.up(point) * step),
            "{point}"
        );
    }
}

#[test]
fn a_body_that_runs_and_jumps_through_a_thicket_never_gets_inside_it() {
    let scenario = scattered(&["rock", "palm", "cactus", "mushroom", "crystal"], 50.0);
    let level = level_of(&scenario);
    let mut walker = Walker::new(&level, &scenario.feel, at(0.0, 0.0));
    let mut random = fastrand::Rng::with_seed(1);
    let mut on_scenery = 0;
    for tick in 0..20_000 {
        let mut intent = Intent::moving(glam::Vec2::Y);
        intent.turn = (random.f32() - 0.5) * 0.3;
        if tick % 100 < 20 {
            intent = intent.holding(Button::Jump, tick % 100 == 0);
        }
        walker.step(intent);
        let body = walker.body;
        assert!(!overlaps_scenery(&level, body.feet), "tick {tick}");
        on_scenery += u32::from(body.is_grounded() && body.feet.length() > RADIUS + 0.5);
    }
    assert!(on_scenery > 50, "{on_scenery}");
}

#[test]
fn a_stalk_on_painted_ground_cannot_be_swum_up() {
    let mut scenario = one("mushroom", 4.0);
    scenario.layout.planets[0].paintable = true;
    let (level, feel) = (&level_of(&scenario), &scenario.feel);
    let mut paint = Paint::default();
    let team = Team::First;
    let splat = Splat {
        center: at(0.0, 0.0),
        radius: 6.0,
        core: 1.0,
        team,
    };
    paint.splat(level, splat, 0.0);
    let status = Status {
        paint: &paint,
        team,
        traction: PaintTraction {
            own: Traction::NORMAL,
            enemy: Traction::NORMAL,
        },
        modifiers: Modifiers {
            dive_traction: Some(Traction::NORMAL),
            ..Modifiers::NONE
        },
    };
    let mut pawn = Pawn::new(level.place(feel, at(0.0, -4.0), Vec3::X, 0), 0);
    let mut has_dived_at_it = false;
    for tick in 0..90 {
        let context = StepContext {
            status: Some(status),
            ..StepContext::alone(level, feel, tick)
        };
        let intent = Intent {
            turn: pawn.body.turn_toward(at(0.0, 0.0) - pawn.body.feet),
            ..Intent::moving(glam::Vec2::Y).holding(Button::Dive, false)
        };
        step_pawn(&context, &mut pawn, intent, None);
        has_dived_at_it |= pawn.body.wall.is_some() && pawn.body.is_performing(MoveKind::Dive);
        assert!(
            pawn.body.is_grounded() && !pawn.body.modifiers.on_diveable_wall,
            "tick {tick}"
        );
    }
    assert!(has_dived_at_it);
}
