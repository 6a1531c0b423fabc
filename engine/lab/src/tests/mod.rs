mod reach;
mod what_if;

use crate::*;
use apsis_sim::*;
use glam::{Vec3, vec3};
use std::sync::Arc;

fn classic() -> Feel {
    let jump = Jump {
        pulse: 15.0,
        pulse_count: 180,
        decay: 0.95,
        momentum: 0.0,
        ..Jump::default()
    };
    Feel {
        gravity: 180.0,
        jump,
        run: Run {
            speed: 2.1,
            ..Run::default()
        },
        ..Feel::default()
    }
}

pub(crate) fn block(center: Vec3, size: Vec3) -> Block {
    Block {
        center,
        size,
        ..Block::default()
    }
}

fn on_floor(feel: Feel) -> Timeline {
    let layout = Layout {
        blocks: vec![block(Vec3::NEG_Y * 0.5, vec3(60.0, 1.0, 60.0))],
        ..Layout::default()
    };
    Timeline::new(Arc::new(Rules {
        feel,
        layout: Arc::new(layout),
        ..Rules::default()
    }))
}

#[test]
fn the_classic_curve_is_its_closed_form() {
    let curve = Curve::measure(&classic(), Press::Held);
    for (ticks, height) in curve.heights.iter().enumerate().take(100) {
        let exact = (15.0 * (1.0 - 0.95_f64.powi(ticks as i32)) / 0.05 - 3.0 * ticks as f64) / 60.0;
        assert!(
            (f64::from(*height) - exact).abs() < 1e-4,
            "after {ticks} ticks: {height} against {exact}"
        );
    }
    let figures = curve.figures().unwrap();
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
        Curve::measure(&feel, Press::Tapped).heights,
        Curve::measure(&feel, Press::Held).heights
    );
    feel.assist.release_cut = 0.5;
    let height = |press| Curve::measure(&feel, press).figures().unwrap().height;
    assert!(height(Press::Tapped) < 0.7 * height(Press::Held));
}

#[test]
fn a_jump_with_no_gravity_is_an_error() {
    assert_eq!(
        Curve::measure(
            &Feel {
                gravity: 0.0,
                ..Feel::default()
            },
            Press::Held
        )
        .figures(),
        Err(NeverLands)
    );
}

#[test]
fn the_predicted_arc_is_the_path_that_the_player_then_takes() {
    let mut timeline = on_floor(classic());
    let flight = jump_from(
        &timeline.now().level,
        &classic(),
        timeline.world().player().body,
        0,
    );
    let holds = [Action::NAMED[0].1, Action::Press(Button::Jump)].map(|action| Hold {
        action,
        ticks: 0..200,
    });
    assert!(flight.landed);
    for (tick, predicted) in (0..).zip(&flight.path[1..]) {
        timeline.step(held_intent(&holds, tick));
        assert_eq!(timeline.world().player().body.feet, *predicted);
    }
}

#[test]
fn a_running_drill_repeats_one_jump_from_one_spot() {
    let mut timeline = on_floor(Feel::default());
    let mut drill = Drill::new(true);
    let mut take_offs = Vec::new();
    for _ in 0..600 {
        let (intent, change) = drill.next(timeline.world().player(), &Feel::default());
        if let Some(change) = change {
            timeline.change(change);
        }
        take_offs.extend(
            timeline
                .step(intent)
                .iter()
                .filter(|event| event.what == Happening::Jumped)
                .map(|event| event.position),
        );
    }
    assert!(
        take_offs.len() >= 5 && take_offs.iter().all(|at| at.distance(take_offs[0]) < 1e-4),
        "{take_offs:?}"
    );
}

#[test]
fn a_sample_says_why_the_body_was_not_grounded_and_why_a_press_was_refused() {
    let mut timeline = on_floor(Feel::default());
    let mut history = History::default();
    for tick in 0..20 {
        let intent = Intent::default().holding(Button::Jump, tick == 5 || tick == 10);
        history.record(timeline.now(), intent);
        timeline.step(intent);
    }
    assert!(
        history
            .at(4)
            .unwrap()
            .footing_in_words()
            .starts_with("Grounded: the floor slopes 0°")
    );
    assert!(history.at(9).unwrap().footing_in_words().contains("rising"));
    assert_eq!(history.at(5).unwrap().refusal_in_words(), None);
    assert!(
        history
            .at(10)
            .unwrap()
            .refusal_in_words()
            .unwrap()
            .contains("already jumped")
    );
    assert_eq!(History::in_full(&timeline, 10).as_ref(), history.at(10));
}
