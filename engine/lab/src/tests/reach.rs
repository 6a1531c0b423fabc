//! Reach against brute force: every tick of a straight run is tried for the jump and for the dash.

use super::fixtures::{block, build_level, gap_layout, platformer_feel};
use crate::{HopReport, Reach};
use apsis_sim::nav::{InputSequence, Place};
use apsis_sim::{
    Block, Button, Feel, Intent, Layout, Level, Motion, Rules, Solid, Waypoint, move_body, ticks,
};
use glam::{Vec2, Vec3, vec3};
use std::sync::Arc;

const RUNWAY: Solid = Solid::Block(0);
const TARGET: Solid = Solid::Block(1);

/// One straight run from the start.
struct Run {
    start_tick: u32,
    /// Ticks into the run from which each button is held.
    jump_after: u32,
    dash_after: Option<u32>,
}

impl Run {
    fn lands_on_target(&self, level: &Level, feel: &Feel) -> bool {
        let mut body = level.spawn(feel, None, self.start_tick);
        for elapsed in 0..300 {
            let mut intent = Intent::moving(Vec2::Y);
            if elapsed >= self.jump_after {
                intent = intent.holding(Button::Jump, elapsed == self.jump_after);
            }
            if let Some(dash_after) = self.dash_after
                && elapsed >= dash_after
            {
                intent = intent.holding(Button::Dash, elapsed == dash_after);
            }
            let has_sunk_below_runway =
                body.jump.is_some() && body.vertical_speed < 0.0 && body.feet.y < 0.0;
            if feel.assist.air_jumps > 0 && has_sunk_below_runway {
                intent = intent.holding(Button::Jump, true);
            }
            move_body(level, feel, &mut body, intent, self.start_tick + elapsed);
            if body.ground.is_some_and(|ground| ground.solid == TARGET) {
                return true;
            }
        }
        false
    }
}

fn can_cross_by_brute_force(level: &Level, feel: &Feel) -> bool {
    let mut dashes = vec![None];
    if feel.dash.speed > 0.0 {
        dashes.extend((0..100).step_by(2).map(Some));
    }
    let period = ticks(level.layout().blocks[1].motion.period());
    for start_tick in (0..=period).step_by(6) {
        for jump_after in 0..80 {
            for &dash_after in &dashes {
                let run = Run {
                    start_tick,
                    jump_after,
                    dash_after,
                };
                if run.lands_on_target(level, feel) {
                    return true;
                }
            }
        }
    }
    false
}

/// Reach's report on the hop from the runway to the target.
fn report_on_hop(level: &Level, feel: &Feel) -> HopReport {
    let rules = Rules {
        feel: feel.clone(),
        layout: level.layout().clone(),
        ..Rules::default()
    };
    let reach = Reach::of(Arc::new(rules));
    let hop = reach
        .hops()
        .into_iter()
        .find(|hop| hop.from == 0 && hop.to == Place::Region(1));
    reach.measure(hop.unwrap(), &|| false)
}

struct WidestGap {
    metres: f32,
    /// What Reach says that a slightly narrower gap takes.
    needs: Vec<String>,
}

/// Finds the widest gap by brute force, and checks Reach just inside and just outside it.
#[track_caller]
fn assert_agreement(feel: &Feel, layout_with_gap: impl Fn(f32) -> Layout) -> WidestGap {
    let mut widest = 1.0;
    let mut too_wide = 25.0;
    for _ in 0..10 {
        let middle = f32::midpoint(widest, too_wide);
        if can_cross_by_brute_force(&build_level(layout_with_gap(middle)), feel) {
            widest = middle;
        } else {
            too_wide = middle;
        }
    }
    let narrower = build_level(layout_with_gap(widest - 0.12));
    let made = report_on_hop(&narrower, feel);
    let missed = report_on_hop(&build_level(layout_with_gap(widest + 0.2)), feel);
    let spare = made.measure.margin;
    let short = missed.measure.margin;
    assert!(
        made.is_possible() && (0.0..0.32).contains(&spare),
        "{spare} m inside {widest}"
    );
    assert!(
        !missed.is_possible() && (-0.35..0.0).contains(&short),
        "{short} m outside {widest}"
    );
    assert_inputs_cross(made.measure.inputs.as_ref().unwrap(), &narrower, feel);
    WidestGap {
        metres: widest,
        needs: made.needs,
    }
}

/// The inputs start from a stand on the runway, and end on the target.
#[track_caller]
fn assert_inputs_cross(inputs: &InputSequence, level: &Level, feel: &Feel) {
    let mut body = inputs.start.pawn.body;
    assert_eq!(body.ground.unwrap().solid, RUNWAY);
    assert_eq!(body.velocity(), Vec3::ZERO);
    for (tick, intent) in (inputs.start.tick..).zip(&inputs.intents) {
        move_body(level, feel, &mut body, *intent, tick);
    }
    assert_eq!(body.ground.unwrap().solid, TARGET);
}

/// The widest level gap that the platformer feel can cross, in metres.
pub(super) fn widest_level_gap() -> f32 {
    assert_agreement(&platformer_feel(), |gap| gap_layout(4.0, gap, 0.0)).metres
}

#[test]
fn reach_agrees_with_brute_force_on_level_rising_and_falling_gaps() {
    let widest =
        |rise| assert_agreement(&platformer_feel(), |gap| gap_layout(4.0, gap, rise)).metres;
    let rising = widest(1.0);
    let level = widest(0.0);
    let falling = widest(-3.0);
    assert!(rising < level && level < falling);
}

#[test]
fn reach_agrees_with_brute_force_under_an_overhang() {
    let roof = Block {
        scenery: true,
        ..block(vec3(0.0, 2.7, 0.0), vec3(40.0, 1.0, 80.0))
    };
    let widest = assert_agreement(&platformer_feel(), |gap| {
        let mut layout = gap_layout(4.0, gap, 0.0);
        layout.blocks.push(roof.clone());
        layout
    });
    assert!(widest.metres < widest_level_gap() - 1.0);
}

#[test]
fn reach_agrees_with_brute_force_after_a_short_run_up() {
    let mut slow = platformer_feel();
    slow.run.start_time = 1.5;
    slow.run.air_control = 0.0;
    let widest = assert_agreement(&slow, |gap| gap_layout(1.0, gap, 0.0));
    assert!(widest.metres < widest_level_gap() - 1.0);
}

#[test]
fn reach_agrees_with_brute_force_to_a_timed_platform() {
    let widest = assert_agreement(&platformer_feel(), |gap| {
        let mut layout = gap_layout(4.0, gap, 0.0);
        layout.blocks[1].motion = Motion {
            speed: 3.0,
            waypoints: vec![Waypoint {
                offset: Vec3::Z * 5.0,
            }],
            ..Motion::default()
        };
        layout
    });
    assert!(widest.metres > widest_level_gap() + 4.5 && widest.needs == ["timing"]);
}

#[test]
fn reach_agrees_with_brute_force_where_only_a_dash_or_an_air_jump_will_do() {
    let mut dashing = platformer_feel();
    let mut double_jumping = platformer_feel();
    dashing.dash.speed = 23.0;
    dashing.dash.cooldown = 5.0;
    double_jumping.assist.air_jumps = 1;
    for (feel, needs) in [(dashing, "dash"), (double_jumping, "air jump")] {
        let widest = assert_agreement(&feel, |gap| gap_layout(4.0, gap, 0.0));
        assert!(widest.metres > widest_level_gap() + 3.0 && widest.needs == [needs]);
    }
}

#[test]
fn a_ledge_that_is_too_high_is_short_by_about_its_excess() {
    let feel = platformer_feel();
    let ledge = |rise: f32| build_level(gap_layout(4.0, 0.0, rise));
    // The jump is 1.53 m high, and the rounded foot catches a ledge somewhat above it.
    let mut rises = (150..200_u8).map(|centimetres| f32::from(centimetres) / 100.0);
    let highest = rises
        .rfind(|rise| can_cross_by_brute_force(&ledge(*rise), &feel))
        .unwrap();
    let hop = report_on_hop(&ledge(3.0), &feel);
    let margin = hop.measure.margin;
    assert!(
        !hop.is_possible() && (3.0 + margin - highest).abs() < 0.1,
        "{margin} m from {highest} m"
    );
}
