//! How each move looks and sounds, with the astronaut that ships.

use crate::builtin;
use crate::move_rig::{block, every_move};
use apsis_audio::Cue;
use apsis_lab::Demonstration;
use apsis_present::{CameraRig, InterpolatedState, LookOffset, MeshLibrary, SceneBuilder, cue};
use apsis_scene::{Camera, Instance, Look, Mesh, Scene};
use apsis_sim::*;
use fastrand::Rng;
use glam::{Vec2, Vec3, vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

static MESHES: LazyLock<MeshLibrary> = LazyLock::new(|| {
    let mut meshes = builtin::mesh_library();
    // As tall as the default body, and with its tip at the top.
    let spike = Mesh::flat_shaded([[Vec3::Y * 1.7, Vec3::X * 0.1, Vec3::NEG_X * 0.1]]);
    meshes.models.insert("spike".to_owned(), Arc::new(spike));
    meshes
});
static LOOK: LazyLock<Look> = LazyLock::new(|| {
    let mut look: Look = builtin::part("daylight").unwrap();
    // Wet paint hides a diver, whose pose could then not be measured.
    look.wet_paint.on = false;
    look
});

/// The torso, the head, and a thigh, a shin and an arm on each side.
const PARTS: usize = 8;
const ARMS: std::ops::Range<usize> = 6..8;

fn scene(shown: InterpolatedState<'_>) -> Scene {
    let camera = Camera {
        eye: shown.player_pose().feet + vec3(0.0, 2.0, 8.0),
        ..Camera::default()
    };
    SceneBuilder::new(shown, &MESHES, &LOOK, camera, None).scene
}

/// The player's parts, which are the first things that are glossy.
fn parts(shown: InterpolatedState<'_>) -> Vec<Instance> {
    let instances = scene(shown).instances.into_iter();
    instances
        .filter(|part| part.gloss > 0.6)
        .take(PARTS)
        .collect()
}

fn points(parts: &[Instance]) -> Vec<Vec3> {
    let mut points = Vec::new();
    for part in parts {
        let corners = part.mesh.vertices.iter();
        points
            .extend(corners.map(|corner| part.world_from_model.transform_point3(corner.position)));
    }
    points
}

/// The player's vertices, from its feet.
fn figure(shown: InterpolatedState<'_>) -> Vec<Vec3> {
    let feet = shown.player_pose().feet;
    let points = points(&parts(shown)).into_iter();
    points.map(|point| point - feet).collect()
}

/// The furthest that any vertex is from its place in the other figure.
fn difference(first: &[Vec3], second: &[Vec3]) -> f32 {
    assert!(!first.is_empty() && first.iter().all(|point| point.is_finite()));
    let pairs = first.iter().zip(second);
    pairs.map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

fn top(points: &[Vec3]) -> f32 {
    points.iter().map(|point| point.y).fold(f32::MIN, f32::max)
}

fn body(state: &State) -> &Body {
    &state.world.player().pawn.body
}

fn perform(feel: &Feel, routine: &Routine) -> Vec<State> {
    let demonstration = Demonstration::new(feel, routine);
    (0..demonstration.tick_count())
        .map(|frame| demonstration.state_at(frame))
        .collect()
}

fn perform_move(feel: &Feel, kind: MoveKind) -> Vec<State> {
    let name = match kind {
        MoveKind::RunningJump => PLAIN_JUMP,
        MoveKind::PullUp => MoveKind::LedgeGrab.key(),
        MoveKind::Dive => return dive(),
        _ => kind.key(),
    };
    perform(feel, &feel.routine(name).expect(name))
}

fn floor_with(blocks: impl IntoIterator<Item = Block>) -> Layout {
    let floor = Block {
        paintable: true,
        ..block(Vec3::Y * -0.5, vec3(60.0, 1.0, 60.0))
    };
    let mut layout = Layout {
        blocks: [floor].into_iter().chain(blocks).collect(),
        ..Layout::default()
    };
    layout.player.start = Vec3::ZERO;
    layout
}

fn start(feel: Feel, layout: Layout) -> Timeline {
    Timeline::new(Arc::new(Rules {
        feel,
        layout: Arc::new(layout),
        ..Rules::default()
    }))
}

/// The dive has no routine, since the cast has its figures.
fn dive() -> Vec<State> {
    let mut state = start(every_move(), floor_with([])).now().clone();
    let (level, feel) = (state.level.clone(), every_move());
    let mut paint = Paint::default();
    paint.splat(
        &level,
        Splat {
            center: Vec3::ZERO,
            radius: 20.0,
            core: 0.9,
            team: Team::First,
        },
        0.0,
    );
    let status = Status {
        paint: &paint,
        team: Team::First,
        traction: PaintTraction {
            own: Traction::NORMAL,
            enemy: Traction::NORMAL,
        },
        modifiers: Modifiers {
            dive_traction: Some(Traction::NORMAL),
            ..Modifiers::NONE
        },
    };
    let mut states = vec![state.clone()];
    for tick in 0..30 {
        let context = StepContext {
            status: Some(status),
            ..StepContext::alone(&level, &feel, tick)
        };
        let World {
            actors,
            recent_events,
            ..
        } = &mut state.world;
        let intent = Intent::moving(Vec2::Y).holding(Button::Dive, tick == 0);
        actors[0].step(&context, intent, None, |event| recent_events.push(event));
        state.world.tick += 1;
        states.push(state.clone());
    }
    states
}

/// The events of the tick that led to a state.
fn new_events(state: &State) -> impl Iterator<Item = &Event> {
    let events = state.world.recent_events.iter();
    events.filter(|event| event.tick + 1 == state.world.tick)
}

fn new_sounds(state: &State) -> Vec<&'static str> {
    new_events(state)
        .filter_map(|event| Some(cue(event, state)?.sound))
        .collect()
}

/// How many particles some of a state's newest events throw out.
fn particle_count(state: &State, counts: impl Fn(EventKind) -> bool) -> usize {
    let mut alone = state.clone();
    alone.world.recent_events = new_events(state)
        .filter(|event| counts(event.kind))
        .copied()
        .collect();
    scene(InterpolatedState::at_tick(&alone)).particles.len()
}

#[test]
fn every_move_has_a_pose_of_its_own() {
    let feel = every_move();
    let rest = figure(InterpolatedState::at_tick(
        start(feel.clone(), floor_with([])).now(),
    ));
    let mut seen = vec![(None, rest)];
    for &kind in MoveKind::ALL {
        let mut states = perform_move(&feel, kind);
        states.retain(|state| body(state).is_performing(kind));
        assert!(!states.is_empty(), "{kind:?} was not performed");
        let shown = InterpolatedState::at_tick(&states[14.min(states.len() - 1)]);
        let pose = shown.player_pose();
        let to_own_axes = Camera::orientation(pose.gait.facing, pose.axis, 0.0).inverse();
        let posed: Vec<_> = figure(shown)
            .into_iter()
            .map(|point| to_own_axes * point)
            .collect();
        for (other, theirs) in &seen {
            let metres = difference(&posed, theirs);
            assert!(metres > 0.3, "{kind:?} is within {metres} m of {other:?}");
        }
        seen.push((Some(kind), posed));
    }
}

#[test]
fn every_move_starts_with_particles_and_one_sound_of_its_own() {
    let recipes = builtin::recipes();
    let mut heard = BTreeMap::new();
    for &kind in MoveKind::ALL {
        let states = perform_move(&every_move(), kind);
        let started = EventKind::MoveStarted(kind);
        let state = states
            .iter()
            .find(|state| new_events(state).any(|event| event.kind == started))
            .unwrap();
        let is_its_own = |event| event == started || event == EventKind::Jumped;
        let sounds: Vec<_> = new_events(state)
            .filter(|event| is_its_own(event.kind))
            .filter_map(|event| cue(event, state))
            .collect();
        let [Cue { sound, .. }] = sounds[..] else {
            panic!("{kind:?} sounds {sounds:?}")
        };
        assert!(recipes.sounds.contains_key(sound), "{sound} has no recipe");
        assert_eq!(heard.insert(sound, kind), None, "{kind:?} shares {sound}");
        assert!(particle_count(state, is_its_own) >= 5, "{kind:?}");
    }
    assert_eq!(heard["jump"], MoveKind::RunningJump);
}

#[test]
fn a_move_that_goes_on_is_seen_and_heard_in_place_of_footsteps_and_no_more_often() {
    let recipes = builtin::recipes();
    let mut feel = every_move();
    feel.skid.braking = 10.0;
    for kind in [
        MoveKind::Slide,
        MoveKind::Skid,
        MoveKind::Glide,
        MoveKind::WallSlide,
        MoveKind::Climb,
        MoveKind::WallSwim,
    ] {
        let mut states = perform_move(&feel, kind);
        states.retain(|state| body(state).is_performing(kind));
        let mut count = 0;
        for state in &states[1..] {
            for event in new_events(state) {
                assert_ne!(event.kind, EventKind::Footstep, "in {kind:?}");
                if event.kind == EventKind::MoveContinued(kind) {
                    count += 1;
                    assert!(
                        recipes
                            .sounds
                            .contains_key(cue(event, state).unwrap().sound)
                    );
                    assert!(particle_count(state, |other| other == event.kind) > 0);
                }
            }
        }
        // Footsteps come every four ticks.
        assert!(
            (2..=states.len() / 4).contains(&count),
            "{kind:?} gave {count} in {} ticks",
            states.len()
        );
    }
}

#[test]
fn a_pound_lands_with_its_own_thump_more_dust_and_a_shake() {
    let states = perform_move(&every_move(), MoveKind::GroundPound);
    let landing = states
        .iter()
        .position(|state| new_sounds(state) == ["pound-landing"])
        .unwrap();
    let dust = particle_count(&states[landing], |kind| kind == EventKind::Pounded);
    assert!(dust > 2 * LOOK.particles.landing.count as usize);
    let view = |shake| {
        let mut rig = CameraRig::new(true);
        rig.shake = shake;
        let shown = InterpolatedState::at_tick(&states[landing + 2]);
        rig.update(&shown, LookOffset::default(), 1.5, TICK)
            .forward()
    };
    assert!(view(1.0).distance(view(0.0)) > 0.005);
}

#[test]
fn no_move_pops_from_one_tick_to_the_next() {
    for feel in ["explorer", "acrobat", "climber", "strafer"] {
        let feel: Feel = builtin::part(feel).unwrap();
        for routine in feel.routines() {
            let mut last: Option<Vec<Vec3>> = None;
            let mut worst = 0.0_f32;
            for state in perform(&feel, &routine) {
                let now = figure(InterpolatedState::at_tick(&state));
                worst = worst.max(last.map_or(0.0, |last| difference(&now, &last)));
                last = Some(now);
            }
            // A hand in the fastest somersault moves nearly half the height of the body in a tick.
            assert!(worst < 0.85, "{} moves {worst} m", routine.name);
        }
    }
}

#[test]
fn poses_are_finite_and_smooth_between_ticks_whatever_is_pressed_and_whichever_way_is_down() {
    let mut performed = BTreeSet::new();
    for (seed, down) in [Vec3::NEG_Y, Vec3::X, Vec3::Y, Vec3::NEG_Z]
        .into_iter()
        .enumerate()
    {
        let mut rng = Rng::with_seed(seed as u64);
        let mut layout = Layout::default();
        layout.player.start = Vec3::ZERO;
        for side in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let wall = block(side * 14.0, Vec3::splat(14.0));
            layout.blocks.push(Block {
                climbable: rng.bool(),
                ..wall
            });
        }
        layout.gravity_zones.push(GravityZone {
            extent: Extent {
                center: Vec3::ZERO,
                size: Vec3::splat(30.0),
                rotation: Vec3::ZERO,
            },
            down,
            ..GravityZone::default()
        });
        let mut game = start(every_move(), layout);
        let mut intent = Intent::default();
        let mut last = figure(InterpolatedState::at_tick(game.now()));
        for _ in 0..1500 {
            intent = intent.sustained();
            if rng.u8(..25) == 0 {
                intent.movement = Vec2::from_angle(rng.f32() * 6.3) * f32::from(rng.u8(..4) > 0);
            }
            for (button, odds) in [(Button::Jump, 15), (Button::Dive, 60), (Button::Dash, 90)] {
                if rng.u8(..odds) == 0 {
                    intent = intent.holding(button, true);
                } else if rng.u8(..15) == 0 {
                    intent.held = intent.held.without(button);
                }
            }
            game.step(intent);
            performed.extend(body(game.now()).active_moves());
            for blend in [0.25, 0.5, 0.75, 1.0] {
                let now = figure(InterpolatedState::new(&game, blend));
                let metres = difference(&now, &last);
                assert!(
                    metres < 0.4,
                    "{metres} m at tick {} with down {down}",
                    game.tick()
                );
                last = now;
            }
        }
    }
    assert!(performed.len() >= 14, "{performed:?}");
}

#[test]
fn a_flip_goes_right_over_and_is_done_before_the_landing_in_any_gravity() {
    for gravity in [8.0, 30.0, 90.0] {
        let feel = Feel {
            gravity,
            ..builtin::part("acrobat").unwrap()
        };
        for kind in [
            MoveKind::ThirdJump,
            MoveKind::Backflip,
            MoveKind::SkidJump,
            MoveKind::GroundPound,
        ] {
            let mut states = perform_move(&feel, kind);
            states.retain(|state| body(state).is_performing(kind));
            let uprightness = |state| {
                let torso = parts(InterpolatedState::at_tick(state))[0].world_from_model;
                torso.transform_vector3(Vec3::Y).normalize().y
            };
            let lowest = states.iter().map(uprightness).fold(1.0, f32::min);
            let last = uprightness(states.last().unwrap());
            assert!(
                lowest < -0.9 && last > 0.9,
                "{kind:?} at {gravity}: {lowest}, {last}"
            );
        }
    }
}

#[test]
fn the_figure_faces_forward_through_a_backflip_with_or_without_a_turn_rate() {
    for has_turn_rate in [false, true] {
        let mut feel = every_move();
        feel.turning.enabled = has_turn_rate;
        let states = perform_move(&feel, MoveKind::Backflip);
        assert!(body(states.last().unwrap()).feet.z > 1.0);
        assert!(
            states
                .iter()
                .all(|state| state.world.player().gait.facing.z < -0.99)
        );
    }
}

#[test]
fn a_crouch_and_a_slide_fit_the_crouched_height_and_rest_on_the_ground() {
    for height in [0.8, 1.0, 1.25] {
        let mut feel = every_move();
        feel.crouch.height = height;
        for kind in [MoveKind::Crouch, MoveKind::Slide] {
            let mut states = perform_move(&feel, kind);
            states.retain(|state| body(state).is_performing(kind) && body(state).is_crouched);
            for state in &states[9..] {
                let points = points(&parts(InterpolatedState::at_tick(state))[..ARMS.start]);
                let bottom = points.iter().map(|point| point.y).fold(1.0, f32::min);
                assert!(
                    top(&points) < height + 0.02 && bottom.abs() < 0.02,
                    "{kind:?}: {bottom} to {}",
                    top(&points)
                );
            }
        }
    }
}

#[test]
fn a_hanging_figure_has_its_hands_on_the_edge_and_shows_them_in_first_person() {
    for radius in [0.25, 0.4, 0.8] {
        let mut feel = every_move();
        feel.body.radius = radius;
        feel.ledge_grab.pause = 1.0;
        let mut states = perform_move(&feel, MoveKind::LedgeGrab);
        states.retain(|state| body(state).is_performing(MoveKind::LedgeGrab));
        let shown = InterpolatedState::at_tick(&states[50]);
        let wall = &shown.level().layout().blocks[1];
        let edge = wall.center + wall.size / 2.0;
        let touches_edge = |arm: &Instance| {
            points(std::slice::from_ref(arm))
                .iter()
                .any(|point| point.with_x(edge.x).distance(edge) < 0.08)
        };
        assert!(parts(shown)[ARMS].iter().all(touches_edge), "at {radius}");

        let camera = CameraRig::new(true).update(&shown, LookOffset::default(), 1.5, TICK);
        let mut seen = SceneBuilder::new(shown, &MESHES, &LOOK, camera, None)
            .scene
            .instances;
        seen.retain(|part| part.gloss > 0.6 && !part.shadow_only);
        assert!(seen.len() == 2 && seen.iter().all(touches_edge));
    }
}

#[test]
fn the_eye_sinks_smoothly_into_a_slide_and_never_enters_a_low_roof() {
    const ROOF: f32 = 1.05;
    // From pressing Dive well before the roof to pressing it with the capsule against it.
    for lead in [4.0, 1.0, 0.6] {
        let roof = block(vec3(0.0, ROOF + 1.0, -15.0), vec3(10.0, 2.0, 10.0));
        let mut game = start(builtin::part("explorer").unwrap(), floor_with([roof]));
        let mut rig = CameraRig::new(true);
        let mut last_height = None;
        for _ in 0..150 {
            let mut intent = Intent::moving(Vec2::Y);
            if body(game.now()).feet.z < lead - 10.0 {
                intent = intent.holding(Button::Dive, false);
            }
            game.step(intent);
            let shown = InterpolatedState::new(&game, 1.0);
            let eye = rig.update(&shown, LookOffset::default(), 1.5, TICK).eye;
            assert!(eye.z > -10.0 || eye.y < ROOF - 0.05, "{eye}");
            let change = last_height
                .replace(eye.y)
                .map_or(0.0, |last: f32| last - eye.y);
            assert!(lead < 1.0 || change.abs() < 0.15, "{change}");
        }
        assert!(body(game.now()).feet.z < -12.0);
    }
}

#[test]
fn an_imported_model_crouches_and_flips() {
    let mut layout = floor_with([]);
    layout.player.model = Some(ModelFile {
        path: "spike".to_owned(),
        ..ModelFile::default()
    });
    let mut feel = every_move();
    feel.body = Capsule::default();
    let mut game = start(feel, layout);
    let crouching = Intent::default().holding(Button::Dive, false);
    for _ in 0..20 {
        game.step(crouching);
    }
    let height = top(&figure(InterpolatedState::at_tick(game.now())));
    assert!((0.9..1.01).contains(&height), "{height}");

    let mut was_upside_down = false;
    for tick in 0..60 {
        game.step(crouching.holding(Button::Jump, tick == 0));
        let spike = figure(InterpolatedState::at_tick(game.now()));
        was_upside_down |= spike[0].y < spike[1].y - 1.5;
    }
    assert!(was_upside_down);
}

#[test]
fn a_climber_moves_its_limbs_and_is_heard_only_while_it_moves() {
    let wall = Block {
        climbable: true,
        ..block(vec3(0.0, 15.0, -3.0), vec3(30.0, 30.0, 2.0))
    };
    let mut game = start(every_move(), floor_with([wall]));
    for _ in 0..120 {
        game.step(Intent::moving(Vec2::Y));
    }
    for movement in [Vec2::X, Vec2::ZERO, Vec2::NEG_Y, Vec2::ZERO, Vec2::Y] {
        for _ in 0..20 {
            game.step(Intent::moving(movement));
        }
        let before = figure(InterpolatedState::at_tick(game.now()));
        let mut furthest = 0.0_f32;
        let mut sounds = Vec::new();
        for _ in 0..20 {
            game.step(Intent::moving(movement));
            let now = figure(InterpolatedState::at_tick(game.now()));
            furthest = furthest.max(difference(&now, &before));
            sounds.extend(new_sounds(game.now()));
        }
        assert!(body(game.now()).is_performing(MoveKind::Climb));
        if movement == Vec2::ZERO {
            assert!(furthest < 0.02 && sounds.is_empty(), "{furthest}");
        } else {
            assert!(furthest > 0.2 && sounds.contains(&"climbing"), "{movement}");
        }
    }
}

#[test]
fn a_figure_banks_into_a_carved_turn() {
    let mut game = start(builtin::part("acrobat").unwrap(), floor_with([]));
    for tick in 0..102 {
        game.step(Intent::moving(if tick < 90 { Vec2::Y } else { Vec2::X }));
    }
    let shown = InterpolatedState::at_tick(game.now());
    let spine = parts(shown)[0].world_from_model.transform_vector3(Vec3::Y);
    let right = shown.player_pose().gait.facing.cross(Vec3::Y);
    assert!(spine.dot(right) > 0.25, "{spine}");
}

#[test]
fn a_figure_twirls_in_a_springs_throw_and_lands_facing_ahead() {
    let mut layout = floor_with([]);
    layout.springs.push(Spring {
        position: Vec3::ZERO,
        target: Vec3::NEG_Z * 12.0,
        ..Spring::default()
    });
    let mut game = start(every_move(), layout);
    let mut aheadness = Vec::new();
    for _ in 0..200 {
        game.step(Intent::default());
        if body(game.now()).launch.is_some() {
            let mut parts = parts(InterpolatedState::at_tick(game.now())).into_iter();
            let torso = parts.next().unwrap().world_from_model;
            aheadness.push(torso.transform_vector3(Vec3::Z).normalize().z);
        }
    }
    assert!(aheadness.iter().any(|ahead| *ahead < -0.9));
    assert!(aheadness[aheadness.len() - 1] > 0.9);
}

#[test]
fn only_a_climbable_box_has_holds() {
    let wall = Block {
        climbable: true,
        ..block(Vec3::NEG_Z * 5.0, Vec3::splat(4.0))
    };
    let game = start(Feel::default(), floor_with([wall]));
    let mut instances = scene(InterpolatedState::at_tick(game.now())).instances;
    instances.retain(|instance| instance.detail.has_holds);
    let places: Vec<_> = instances
        .iter()
        .map(|wall| wall.world_from_model.translation.z)
        .collect();
    assert_eq!(places, [-5.0]);
}
