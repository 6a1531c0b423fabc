//! Measuring, predicting and repeating a jump.

use super::fixtures::{classic_feel, timeline_on_floor};
use crate::{AutoJump, AutoJumpInput, JumpCurve, Press, Unmeasurable, inert_ranges, predict_jump};
use apsis_sim::{Action, Button, EventKind, Feel, Hold, InputScript, ticks};
use glam::Vec2;

#[test]
fn the_classic_curve_is_its_closed_form() {
    let curve = JumpCurve::measure(&classic_feel(), Press::Held);
    for (ticks, height) in curve.heights.iter().enumerate().take(100) {
        let exact = (15.0 * (1.0 - 0.95_f64.powi(ticks as i32)) / 0.05 - 3.0 * ticks as f64) / 60.0;
        assert!(
            (f64::from(*height) - exact).abs() < 1e-4,
            "after {ticks} ticks: {height} against {exact}"
        );
    }
    let figures = curve.metrics().unwrap();
    assert_eq!(
        (ticks(figures.rise_time), ticks(figures.air_time)),
        (32, 100)
    );
    assert!(
        (figures.height - 2.431).abs() < 5e-4 && (figures.distance - 3.5).abs() < 1e-4,
        "{figures:?}"
    );
}

#[test]
fn a_tap_is_lower_only_when_release_cuts_the_jump() {
    let mut feel = Feel::default();
    assert_eq!(
        JumpCurve::measure(&feel, Press::Tapped).heights,
        JumpCurve::measure(&feel, Press::Held).heights
    );
    feel.assist.release_cut = 0.5;
    let height = |press| JumpCurve::measure(&feel, press).metrics().unwrap().height;
    assert!(height(Press::Tapped) < 0.7 * height(Press::Held));
}

#[test]
fn a_jump_with_no_gravity_is_an_error() {
    let weightless = Feel {
        gravity: 0.0,
        ..Feel::default()
    };
    let curve = JumpCurve::measure(&weightless, Press::Held);
    assert_eq!(curve.metrics(), Err(Unmeasurable::NeverLands));
}

#[test]
fn the_predicted_arc_is_the_path_that_the_player_then_takes() {
    let mut timeline = timeline_on_floor(classic_feel());
    let body = timeline.world().player().pawn.body;
    let prediction = predict_jump(&timeline.now().level, &classic_feel(), body, 0);
    let script = InputScript {
        turns: Vec::new(),
        holds: vec![
            Hold {
                action: Action::Move(Vec2::Y),
                ticks: 0..200,
            },
            Hold {
                action: Action::Press(Button::Jump),
                ticks: 0..200,
            },
        ],
    };
    assert!(prediction.landed);
    for (tick, predicted) in (0..).zip(&prediction.path[1..]) {
        timeline.step(script.intent_at(tick));
        assert_eq!(timeline.world().player().pawn.body.feet, *predicted);
    }
}

#[test]
fn a_running_auto_jump_repeats_one_jump_from_one_place() {
    let mut timeline = timeline_on_floor(Feel::default());
    let mut auto_jump = AutoJump::new(true);
    let mut takeoffs = Vec::new();
    for _ in 0..600 {
        let AutoJumpInput { intent, change } =
            auto_jump.next(timeline.world().player(), &Feel::default());
        if let Some(change) = change {
            timeline.change(change);
        }
        for event in timeline.step(intent) {
            if event.kind == EventKind::Jumped {
                takeoffs.push(event.position);
            }
        }
    }
    assert!(takeoffs.len() >= 5, "{takeoffs:?}");
    for takeoff in &takeoffs {
        assert!(takeoff.distance(takeoffs[0]) < 1e-4, "{takeoffs:?}");
    }
}

#[test]
fn the_pulse_count_of_classic_is_inert_above_32() {
    let all: Vec<_> = inert_ranges(&classic_feel()).collect();
    let ranges_of = |key| {
        let inert = all.iter().find(|inert| inert.key == key)?;
        Some(inert.ranges.clone())
    };
    assert_eq!(ranges_of("jump.pulse_count"), Some(vec![32.0..=200.0]));
    assert_eq!(ranges_of("assist.hang_gravity"), Some(vec![0.1..=1.0]));
    assert_eq!(ranges_of("gravity"), None);
    assert_eq!(ranges_of("jump.fall_multiplier"), None);
}
