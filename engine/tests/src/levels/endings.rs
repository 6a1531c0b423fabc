//! The last section of a course, which holds its goal.

use super::course::{Challenge, Course, THICKNESS};
use super::pieces::{add_teleporter, shuttle};
use apsis_sim::Teleporter;
use glam::{Vec3, vec3};

/// The radius of a goal indoors, in metres. It is small enough not to reach through a wall.
const INDOOR_RADIUS: f32 = 0.4;

pub fn in_the_open(course: &mut Course) {
    course.floor(4.0);
    let radius = course.between(0.6, 1.2);
    course.goal(vec3(0.0, 1.0, -2.0), radius);
}

/// Touched with the head, at the top of a jump.
pub fn overhead(course: &mut Course) {
    course.floor(10.0);
    let radius = course.between(0.5, 1.0);
    let height = course.sized(&course.abilities.height) + course.body_height() + radius;
    course.goal(vec3(0.0, height, -4.0), radius);
}

/// Past the last edge, with nothing under it.
pub fn over_the_void(course: &mut Course) {
    course.floor(4.0);
    let stretch = if course.challenge.blocks() { 1.6 } else { 1.0 };
    let ahead = stretch * course.gap();
    course.goal(vec3(0.0, 1.0, ahead), 0.8);
}

/// At the far end of a closed space of this size.
fn dead_end(course: &mut Course, inside: Vec3) {
    course.platform(Vec3::ZERO, vec3(inside.x + 1.0, THICKNESS, inside.z));
    course.enclose(inside);
    course.wall(-inside.x / 2.0, inside.x / 2.0, inside.y, -THICKNESS / 2.0);
    let height = (inside.y / 2.0).min(1.0);
    course.goal(vec3(0.0, height, -1.6), INDOOR_RADIUS);
}

pub fn in_a_room(course: &mut Course) {
    let height = course.body_height() + course.between(0.4, 3.0);
    let inside = vec3(course.width + 1.0, height, course.between(5.0, 8.0));
    course.floor(2.0);
    dead_end(course, inside);
    course.wall_with_door(inside, THICKNESS / 2.0 - inside.z);
}

pub fn down_a_tunnel(course: &mut Course) {
    let height = course.opening(course.abilities.lowest_stance());
    let inside = vec3(course.body_width() + 1.2, height, course.between(5.0, 9.0));
    dead_end(course, inside);
}

/// Down a corridor that is too low to jump in, past a teleporter to the start or a hazard.
pub fn past_a_guard(course: &mut Course) {
    let height = course.body_height() + 0.2;
    let is_teleporter = course.random.bool();
    // A teleporter goes by the feet, and a hazard by the whole body.
    let needed = if is_teleporter { 0.5 } else { 1.0 } * course.body_width();
    let lane = course.opening(needed);
    let guarded = 2.0 * Teleporter::RADIUS - 1.0;
    let inside = vec3(guarded + lane, height, 10.0);
    dead_end(course, inside);
    let side = course.side();
    if is_teleporter {
        let aside = inside.x / 2.0 - lane - Teleporter::RADIUS;
        let position = course.point(vec3(side * aside, 0.0, -6.0));
        add_teleporter(course, position, course.layout.player.start);
    } else {
        let center = vec3(-side * lane / 2.0, height / 2.0, -6.0);
        course.hazard(center, vec3(guarded, height, 1.0));
    }
}

/// On a floor under the last one: step off, land and walk back. Unless it is easy, that floor is set back.
pub fn on_the_floor_below(course: &mut Course) {
    course.floor(9.0);
    let depth = course.body_height() + THICKNESS + course.between(0.6, 3.0);
    let sticks_out = match course.challenge {
        Challenge::Easy => course.between(2.0, 5.0),
        _ => course.between(-0.5, 0.8),
    };
    let size = vec3(course.width, THICKNESS, 9.0 + sticks_out);
    course.goal(vec3(0.0, 0.8 - depth, -6.0), INDOOR_RADIUS);
    course.platform(vec3(0.0, -depth, -9.0), size);
}

/// It rides on a platform that keeps its distance.
pub fn on_a_ferry(course: &mut Course) {
    let gap = course.gap();
    course.move_to(Vec3::Z * gap);
    let travel = vec3(course.side() * course.between(4.0, 9.0), 0.0, 0.0);
    shuttle(course, travel);
    let carrier = course.name_carrier();
    course.goal(vec3(0.0, 1.0, -1.7) - travel, 0.6).attached_to = carrier;
}
