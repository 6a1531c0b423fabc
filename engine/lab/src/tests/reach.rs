//! Reach against brute force: every tick of a straight run is tried for the jump and for the dash.

use super::block;
use crate::{Autopilot, Judged, Reach};
use apsis_planet::{Planet, Shape};
use apsis_sim::nav::Graph;
use apsis_sim::*;
use glam::{Vec2, Vec3, vec3};
use std::sync::Arc;

fn feel() -> Feel {
    let mut feel = Feel::default();
    feel.assist.coyote_time = 0.1;
    feel.run.start_time = 0.15;
    feel
}

/// A runway that ends at z = 0, and a platform `gap` beyond it.
fn course(runway: f32, gap: f32, rise: f32) -> Layout {
    let blocks = vec![
        block(vec3(0.0, -0.5, runway / 2.0), vec3(1.0, 1.0, runway)),
        block(vec3(0.0, rise - 0.5, -gap - 3.0), vec3(4.0, 1.0, 6.0)),
    ];
    let mut layout = Layout {
        blocks,
        ..Layout::default()
    };
    layout.player.start = vec3(0.0, 0.0, runway);
    layout
}

fn level(layout: Layout) -> Level {
    Level::new(Arc::new(layout), &Hulls::new(), None)
}

fn brute_force(level: &Level, feel: &Feel) -> bool {
    let lands = |first: u32, jump: u32, dash: u32| {
        let mut body = level.spawn(feel, None, first);
        (0..300).any(|age| {
            let mut intent = Intent::moving(Vec2::Y);
            for (button, from) in [(Button::Jump, jump), (Button::Dash, dash)]
                .into_iter()
                .filter(|(_, from)| age >= *from)
            {
                intent = intent.holding(button, age == from);
            }
            let air_jump = feel.assist.air_jumps > 0
                && body.jump.is_some()
                && body.speed < 0.0
                && body.feet.y < 0.0;
            move_body(
                level,
                feel,
                &mut body,
                if air_jump {
                    intent.holding(Button::Jump, true)
                } else {
                    intent
                },
                first + age,
            );
            body.ground
                .is_some_and(|ground| ground.solid == Solid::Block(1))
        })
    };
    let firsts = (0..=ticks(level.layout().blocks[1].motion.period())).step_by(6);
    let dashes = || {
        (0..if feel.dash.speed > 0.0 { 100 } else { 0 })
            .step_by(2)
            .chain([u32::MAX])
    };
    firsts
        .into_iter()
        .any(|first| (0..80).any(|jump| dashes().any(|dash| lands(first, jump, dash))))
}

fn judged(level: &Level, feel: &Feel) -> Judged {
    let graph = Graph::new(level);
    let reach = Reach {
        level,
        feel,
        graph: &graph,
        stop: &|| false,
    };
    let link = graph
        .hops(level)
        .find(|link| (link.from, link.to) == (0, 1))
        .unwrap();
    reach.measure(reach.judge(link))
}

/// Finds the widest gap by brute force, asks Reach just inside and just outside it, and returns it.
#[track_caller]
fn agree(feel: &Feel, layout: impl Fn(f32) -> Layout) -> (f32, Judged) {
    let mut widest = 1.0;
    let mut too_wide = 25.0;
    for _ in 0..10 {
        let middle = f32::midpoint(widest, too_wide);
        *(if brute_force(&level(layout(middle)), feel) {
            &mut widest
        } else {
            &mut too_wide
        }) = middle;
    }
    let inside = level(layout(widest - 0.12));
    let made = judged(&inside, feel);
    let missed = judged(&level(layout(widest + 0.2)), feel);
    let spare = made.margin.unwrap();
    let short = missed.margin.unwrap();
    assert!(
        made.proof.is_some() && (0.0..0.32).contains(&spare),
        "{spare} m inside {widest}"
    );
    assert!(
        missed.proof.is_none() && (-0.35..0.0).contains(&short),
        "{short} m outside {widest}"
    );

    let trip = &made.proof.as_ref().unwrap().trip;
    let mut body = trip.start_body;
    assert_eq!(
        (body.ground.unwrap().solid, body.velocity()),
        (Solid::Block(0), Vec3::ZERO)
    );
    for (tick, intent) in (trip.start_tick..).zip(&trip.intents) {
        move_body(&inside, feel, &mut body, *intent, tick);
    }
    assert_eq!(body.ground.unwrap().solid, Solid::Block(1));
    (widest, made)
}

fn open_gap() -> f32 {
    agree(&feel(), |gap| course(4.0, gap, 0.0)).0
}

#[test]
fn reach_agrees_with_brute_force_on_level_rising_and_falling_gaps() {
    let [up, level, down] =
        [1.0, 0.0, -3.0].map(|rise| agree(&feel(), |gap| course(4.0, gap, rise)).0);
    assert!(up < level && level < down);
}

#[test]
fn reach_agrees_with_brute_force_under_an_overhang() {
    let roof = Block {
        scenery: true,
        ..block(vec3(0.0, 2.7, 0.0), vec3(40.0, 1.0, 80.0))
    };
    let (widest, _) = agree(&feel(), |gap| {
        let mut layout = course(4.0, gap, 0.0);
        layout.blocks.push(roof.clone());
        layout
    });
    assert!(widest < open_gap() - 1.0);
}

#[test]
fn reach_agrees_with_brute_force_after_a_short_run_up() {
    let mut slow = feel();
    slow.run.start_time = 1.5;
    slow.run.air_control = 0.0;
    let (widest, _) = agree(&slow, |gap| course(1.0, gap, 0.0));
    assert!(widest < open_gap() - 1.0);
}

#[test]
fn reach_agrees_with_brute_force_to_a_timed_platform() {
    let (widest, hop) = agree(&feel(), |gap| {
        let mut layout = course(4.0, gap, 0.0);
        layout.blocks[1].motion = Motion {
            speed: 3.0,
            waypoints: vec![Waypoint {
                offset: Vec3::Z * 5.0,
            }],
            ..Motion::default()
        };
        layout
    });
    assert!(widest > open_gap() + 4.5 && hop.needs() == ["timing"]);
}

#[test]
fn reach_agrees_with_brute_force_where_only_a_dash_or_an_air_jump_will_do() {
    let mut dashing = feel();
    let mut double = feel();
    dashing.dash.speed = 23.0;
    dashing.dash.cooldown = 5.0;
    double.assist.air_jumps = 1;
    for (feel, needs) in [(dashing, "dash"), (double, "air jump")] {
        let (widest, hop) = agree(&feel, |gap| course(4.0, gap, 0.0));
        assert!(widest > open_gap() + 3.0 && hop.needs() == [needs]);
    }
}

#[test]
fn a_ledge_that_is_too_high_is_short_by_about_its_excess() {
    let hop = judged(&level(course(4.0, 0.0, 3.0)), &feel());
    // The jump is 1.53 m high, and the rounded foot catches a ledge 0.12 m above it.
    assert!(
        hop.proof.is_none() && (hop.margin.unwrap() + 1.35).abs() < 0.15,
        "{:?}",
        hop.margin
    );
}

fn autopilot_wins(layout: Layout, hulls: Hulls, feel: Feel) -> bool {
    let mut timeline = Timeline::new(Arc::new(Rules {
        feel,
        layout: Arc::new(layout),
        hulls: Arc::new(hulls),
        ..Rules::default()
    }));
    let mut autopilot = Autopilot::default();
    (0..3000).any(|_| {
        timeline.step(autopilot.intent(timeline.now()));
        timeline.world().progress.outcome == Outcome::Won
    })
}

fn with_goal(layout: Layout, center: Vec3) -> Layout {
    Layout {
        goal: Some(Goal {
            center,
            radius: 0.5,
        }),
        ..layout
    }
}

#[test]
fn the_autopilot_finishes_exactly_the_courses_that_can_be_finished() {
    for (gap, expected) in [
        (3.0, true),
        (open_gap() - 0.3, true),
        (open_gap() + 0.3, false),
    ] {
        let layout = with_goal(course(4.0, gap, 0.0), vec3(0.0, 1.0, -gap - 4.0));
        assert_eq!(
            autopilot_wins(layout, Hulls::new(), feel()),
            expected,
            "over {gap} m"
        );
    }
}

#[test]
fn the_autopilot_crosses_tiles_goes_round_a_wall_and_jumps_for_the_goal() {
    let tiles = (0..100).map(|index| {
        block(
            vec3(
                (index % 10) as f32 * 3.0 - 13.5,
                -0.5,
                (index / 10) as f32 * -3.0,
            ),
            vec3(3.0, 1.0, 3.0),
        )
    });
    let wall = block(vec3(0.0, 3.0, -10.0), vec3(16.0, 6.0, 1.0));
    let layout = with_goal(
        Layout {
            blocks: tiles.chain([wall]).collect(),
            ..Layout::default()
        },
        vec3(0.0, 3.2, -22.0),
    );
    assert_eq!(Graph::new(&level(layout.clone())).patches.len(), 3);
    assert!(autopilot_wins(layout, Hulls::new(), feel()));
}

#[test]
fn the_autopilot_stands_on_a_model_and_jumps_from_one_planet_to_the_next() {
    let corners =
        [(-2.0, -2.0), (2.0, -2.0), (2.0, 2.0), (-2.0, 2.0)].map(|(x, z)| vec3(x, 0.1 * x, z));
    let hulls = [(
        "raft".to_owned(),
        Arc::new(Hull::new(corners.into(), vec![[0, 2, 1], [0, 3, 2]]).unwrap()),
    )]
    .into();
    let mut layout = with_goal(course(4.0, 11.0, 0.0), vec3(0.0, 1.0, -14.0));
    let file = ModelFile {
        path: "raft".to_owned(),
        ..ModelFile::default()
    };
    layout.models.push(Model {
        position: Vec3::Z * -5.5,
        collision: Collision::Triangles,
        file,
        ..Model::default()
    });
    assert!(autopilot_wins(layout, hulls, feel()));

    let planet = Planet {
        shape: Shape {
            radius: 8.0,
            resolution: 17,
            ..Shape::default()
        },
        ..Planet::default()
    };
    let planets = [0.0, -19.0].map(|z| PlacedPlanet {
        center: Vec3::Z * z,
        planet: planet.clone(),
        ..PlacedPlanet::default()
    });
    let mut layout = with_goal(
        Layout {
            planets: planets.into(),
            ..Layout::default()
        },
        vec3(0.0, 9.0, -19.0),
    );
    layout.player.start = Vec3::Y * 8.0;
    assert!(autopilot_wins(layout, Hulls::new(), feel()));
}
