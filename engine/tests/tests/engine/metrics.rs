//! The metrics sheet and the solver, for every move.

use crate::builtin;
use crate::move_rig::*;
use apsis_lab::{JumpCurve, MetricsSheet, MoveRow, RunCurves, SolveRequest, Target, Unmeasurable};
use apsis_params::diff;
use apsis_sim::*;
use glam::{Vec3, vec3};

fn row(feel: &Feel, name: &str) -> MoveRow {
    let sheet = MetricsSheet::measure(feel);
    sheet
        .rows
        .into_iter()
        .find(|row| row.routine.name == name)
        .unwrap()
}

#[test]
fn every_move_that_is_switched_on_is_measured_with_any_built_in_jump() {
    for name in [
        "classic",
        "moon",
        "heavy",
        "tight",
        "arena",
        "triple-jump",
        "acrobat",
        "climber",
        "strafer",
    ] {
        let base: Feel = builtin::part(name).unwrap();
        let feel = Feel {
            gravity: base.gravity,
            jump: base.jump,
            assist: base.assist,
            run: base.run,
            ..every_move()
        };
        let sheet = MetricsSheet::measure(&feel);
        let mut without_slide = feel.clone();
        without_slide.slide.enabled = false;
        for row in sheet
            .rows
            .iter()
            .chain(&MetricsSheet::measure(&without_slide).rows)
        {
            assert!(
                row.figures.is_ok(),
                "{name}, {}: {:?}",
                row.routine.name,
                row.figures
            );
        }
        for &kind in MoveKind::ALL {
            let has_row = sheet.rows.iter().any(|row| row.routine.kind == Some(kind));
            let is_part_of_another =
                [MoveKind::Dive, MoveKind::PullUp, MoveKind::RunningJump].contains(&kind);
            assert!(has_row || is_part_of_another, "{kind:?}");
        }
    }
}

#[test]
fn a_moves_inputs_perform_it_and_give_its_figures() {
    let feel = every_move();
    for row in MetricsSheet::measure(&feel).rows {
        if row.routine.setting != Setting::Open || row.routine.travel != Travel::Arc {
            continue;
        }
        let mut player = Tester::at(Site::Boxes, feel.clone(), []);
        let end = row
            .inputs
            .holds
            .iter()
            .map(|hold| hold.ticks.end)
            .max()
            .unwrap();
        let mut height: f32 = 0.0;
        for tick in 0..end {
            player.hold(row.inputs.intent_at(tick), 1);
            height = height.max(player.feet().y);
        }
        assert!(player.moved.landed.is_some(), "{}", row.routine.name);
        assert_within(height, row.figures.unwrap().height, 1e-4);
    }
}

/// Whether a run with a jump on some tick near the edge, gets across.
fn can_cross(feel: &Feel, gap: f32) -> bool {
    let near = block(vec3(0.0, 49.0, 20.0), vec3(9.0, 2.0, 40.0));
    let far = block(vec3(0.0, 49.0, -gap - 20.0), vec3(9.0, 2.0, 40.0));
    let mut player = Tester::at(Site::Boxes, feel.clone(), [near, far]);
    (0..12).any(|phase| {
        (0..16).any(|late| {
            player.put(vec3(0.0, 50.0, 12.0 + 0.015 * phase as f32));
            player.hold_until(FORWARD, |player| player.feet().z < 0.0);
            player.hold(FORWARD, late);
            player.hold_until(FORWARD.holding(Button::Jump, true), |player| {
                player.body.is_grounded()
            });
            player.feet().y > 49.0 && player.feet().z < -1.0
        })
    })
}

fn can_climb(feel: &Feel, height: f32) -> bool {
    let mut player = Tester::at(Site::Boxes, feel.clone(), [wall(height)]);
    (0..300).any(|distance| {
        player.put(Vec3::Z * (20.0 + 0.013 * distance as f32));
        player.hold_until(FORWARD, |player| {
            player.feet().z < -2.5 + 0.02 * distance as f32
        });
        player.hold_until(FORWARD.holding(Button::Jump, true), |player| {
            player.body.is_grounded()
        });
        player.feet().y > height / 2.0
    })
}

#[test]
fn a_gap_and_a_ledge_can_be_made_just_under_their_figures_and_not_just_over() {
    for name in ["explorer", "acrobat", "climber", "strafer", "tight"] {
        let mut feel: Feel = builtin::part(name).unwrap();
        for (routine, grabs) in [("ledge_grab", true), ("jump", false)] {
            if grabs && !feel.ledge_grab.enabled {
                continue;
            }
            let clearance = row(&feel, routine).clearance;
            feel.ledge_grab.enabled = grabs;
            let (gap, ledge) = (clearance.gap.unwrap(), clearance.ledge.unwrap());
            assert_eq!(
                [-0.05, 0.1].map(|extra| can_cross(&feel, gap + extra)),
                [true, false],
                "{name} {routine} {gap}"
            );
            assert_eq!(
                [-0.05, 0.05].map(|extra| can_climb(&feel, ledge + extra)),
                [true, false],
                "{name} {routine} {ledge}"
            );
        }
    }
}

#[test]
fn a_shaft_is_climbed_just_under_its_figure_and_not_just_over() {
    for name in ["explorer", "acrobat", "climber"] {
        let feel: Feel = builtin::part(name).unwrap();
        let shaft = row(&feel, "wall_jump").clearance.shaft.unwrap();
        for (width, gains) in [(shaft - 0.05, true), (shaft + 0.4, false)] {
            let behind = block(vec3(0.0, 20.0, width - 2.0), vec3(20.0, 40.0, 2.0));
            let mut player = Tester::at(Site::Boxes, feel.clone(), [wall(40.0), behind]).running();
            player.hold(FORWARD.holding(Button::Jump, true), 22);
            let start = player.feet().y;
            for keys in [BACK, FORWARD] {
                player.hold_until(keys.holding(Button::Jump, true), |player| {
                    player.body.wall.is_some()
                });
            }
            assert_eq!(player.feet().y > start, gains, "{name} {width}");
        }
    }
}

#[test]
fn the_solver_meets_a_target_for_every_move_and_changes_only_its_keys() {
    let feel = every_move();
    for routine in feel.routines() {
        let target = match (routine.name, routine.travel) {
            (_, Travel::Vertical) | ("glide", _) => Target::Time,
            ("air_dash", _) | (_, Travel::Ground) => Target::Distance,
            _ => Target::Height,
        };
        let before = JumpCurve::of_move(&feel, &routine).metrics().unwrap();
        let wanted = 1.3 * target.of(&before);
        let request = SolveRequest {
            routine: routine.clone(),
            targets: vec![(target, wanted)],
            ..SolveRequest::default()
        };
        let solution = request.solve(&feel, 250_000);
        assert_eq!(solution.misses, [""; 0], "{}", routine.name);
        let after = JumpCurve::of_move(&solution.feel, &routine)
            .metrics()
            .unwrap();
        assert_within(target.of(&after), wanted, 0.02);
        for change in diff(&feel, &solution.feel).values {
            assert!(routine.solver_keys.contains(&change.key), "{}", change.key);
        }
        if routine.name == "long_jump" {
            assert_within(after.distance, before.distance, 0.01);
        }
    }
}

#[test]
fn a_move_that_cannot_be_performed_says_why() {
    let mut feel = every_move();
    feel.long_jump.min_speed = 5.0;
    assert_eq!(
        row(&feel, "long_jump").figures,
        Err(Unmeasurable::DidNotStart(
            "it was running too slowly, or had been crouched too long"
        ))
    );
    feel.slide.friction = 0.0;
    assert_eq!(row(&feel, "slide").figures, Err(Unmeasurable::NeverEnds));
}

#[test]
fn the_run_curves_follow_from_the_acrobats_rates() {
    let curves = RunCurves::measure(&builtin::part("acrobat").unwrap());
    assert_within(curves.speeding_up.time.unwrap(), 1.37, 0.02);
    assert_within(curves.stopping.distance, 9.6 * 9.6 / (2.0 * 36.0), 0.07);
    assert_within(curves.reversing.time.unwrap(), 9.6 / 36.0 + 1.37, 0.03);
    // A quarter of a circle whose radius is the speed over the turn rate.
    assert_within(curves.turning.distance, 9.6 / 337.0_f32.to_radians(), 0.06);
    assert_within(curves.turning.time.unwrap(), 90.0 / 337.0, 0.07);
}

#[test]
fn a_glide_reaches_no_higher_a_ledge_than_its_jump() {
    let feel = every_move();
    assert_within(
        row(&feel, "glide").clearance.ledge.unwrap(),
        row(&feel, "jump").clearance.ledge.unwrap(),
        0.01,
    );
}

#[test]
fn a_wall_jump_and_a_return_reach_the_ledge_that_the_sheet_gives_them() {
    let mut feel: Feel = builtin::part("explorer").unwrap();
    feel.ledge_grab.enabled = false;
    let ledge = row(&feel, "wall_jump").clearance.ledge.unwrap();
    for (height, is_reached) in [(ledge - 0.1, true), (ledge + 0.1, false)] {
        let mut player = Tester::at(Site::Boxes, feel.clone(), [wall(height)]).running();
        let jump = FORWARD.holding(Button::Jump, true);
        player.hold_until(jump, |player| player.body.vertical_speed <= 0.0);
        player.hold_until(jump, |player| player.body.is_grounded());
        assert_eq!(player.feet().y > 5.0, is_reached, "{height}");
    }
}
