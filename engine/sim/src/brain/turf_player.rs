//! The behaviour of an astronaut in a turf match: it picks a place, paints its way there, swims up the
//! walls on that way, and fights whom it meets. With a charger it stays a while on high ground.

use super::path_following::StuckTicks;
use super::perception::Perception;
use super::state::Brain;
use super::turf_destination::{Field, choose_destination, vantage};
use super::turf_situation::Situation;
use super::turf_skill::TurfSkill;
use crate::cast::Character;
use apsis_movement::Intent;
use glam::Vec3;

/// A plan is kept for at least, and at most, these ticks.
const MIN_PLAN_TICKS: u32 = 20;
const MAX_PLAN_TICKS: u32 = 540;
/// Ticks between new plans, and between jumps, while it is stuck.
const STUCK_REPLAN_INTERVAL_TICKS: u32 = 100;
const STUCK_JUMP_INTERVAL_TICKS: u32 = 50;
/// It gives up on a wall after these ticks at its foot.
const WALL_PATIENCE_TICKS: u32 = 260;
/// A perch is at least these metres over the floor beside it.
const MIN_PERCH_HEIGHT: f32 = 2.0;

pub(super) fn think(
    brain: &mut Brain,
    perception: &Perception<'_>,
    character: &Character,
) -> Intent {
    let Some(fighter) = &perception.actor.fighter else {
        return Intent::default();
    };
    let skill = TurfSkill::of(brain.difficulty);
    let is_perched = is_perched(brain, perception);
    let stuck = brain.update_stuck_timer(perception, !is_perched);
    // One that keeps sliding off a wall never lands.
    if perception.is_grounded() || brain.wall_ahead().is_some() {
        update_plan(brain, perception, &skill, stuck, is_perched);
    }
    let step = brain.follow_path_by_walls(perception);
    let target = brain.update_visible_target(perception, character.sight * skill.engage_range);
    let path_movement = if is_perched {
        Vec3::ZERO
    } else {
        perception.throttle(step.offset, step.offset.length())
    };
    let situation = Situation {
        perception,
        character,
        fighter,
        skill,
        stuck,
        path_movement,
    };
    let target = target.filter(|target| situation.is_worth_fighting(target));
    let is_on_wall = perception.actor.pawn.body.moves.is_gripping;
    if let Some(wall) = brain.wall_ahead()
        && (is_on_wall || target.is_none())
    {
        return situation.climb(wall);
    }
    let intent = match target {
        Some(target) => situation.fight(target),
        None => situation.paint_ground(forward(perception, path_movement)),
    };
    let dodges = target.is_some() && situation.should_dodge();
    perception.with_jump(
        intent,
        step.needs_jump || dodges || stuck.every(STUCK_JUMP_INTERVAL_TICKS),
    )
}

/// The way that it goes, or while it stands, the way to the middle of the field.
fn forward(perception: &Perception<'_>, movement: Vec3) -> Vec3 {
    let to_middle = || {
        perception
            .offset_to(Field::of(perception)?.middle)
            .try_normalize()
    };
    movement
        .try_normalize()
        .or_else(to_middle)
        .unwrap_or(perception.actor.pawn.body.heading)
}

/// Whether it has a charger, and has come to the end of its path on high ground.
fn is_perched(brain: &Brain, perception: &Perception<'_>) -> bool {
    brain.plan.is_some()
        && brain.path.is_empty()
        && perception.has_charger()
        && vantage(perception, perception.feet()) >= MIN_PERCH_HEIGHT
}

fn update_plan(
    brain: &mut Brain,
    perception: &Perception<'_>,
    skill: &TurfSkill,
    stuck: StuckTicks,
    is_perched: bool,
) {
    let patience = match brain.wall_ahead() {
        Some(_) => WALL_PATIENCE_TICKS,
        None => STUCK_REPLAN_INTERVAL_TICKS,
    };
    if let Some(plan) = brain.plan {
        let age = perception.now() - plan.tick;
        let has_arrived = brain.path.is_empty() && !is_perched;
        // A wall that it has begun to paint is worth finishing.
        let is_stale = age > MAX_PLAN_TICKS && brain.wall_ahead().is_none();
        let is_over = is_stale || has_arrived || stuck.every(patience);
        if age <= MIN_PLAN_TICKS || !is_over {
            if age.is_multiple_of(MIN_PLAN_TICKS) && brain.has_lost_its_path(perception) {
                brain.plan_path_by_walls(perception, plan.destination);
                brain.plan = Some(plan);
            }
            return;
        }
    }
    let destination = choose_destination(perception, skill.destination_candidates);
    brain.plan_path_by_walls(perception, destination.unwrap_or(brain.home));
}
