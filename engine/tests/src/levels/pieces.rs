//! Sections that are built round a platform which does something, or round a trigger.

use super::course::{Challenge, Course, THICKNESS};
use apsis_sim::{Spring, Teleporter, Waypoint};
use glam::{Vec3, vec3};

/// The side of a moving platform, in metres.
const DECK: f32 = 3.5;
const DECK_SIZE: Vec3 = vec3(DECK, THICKNESS, DECK);

/// A platform that shuttles along `travel`, from just past the cursor. The cursor moves to where it stops.
pub fn shuttle(course: &mut Course, travel: Vec3) {
    let speed = (travel.length() / course.between(2.5, 5.0)).max(1.0);
    let rest = course.between(0.3, 1.2);
    let head_start = course.between(0.0, 8.0);
    let motion = &mut course.platform(Vec3::Z * 0.3, DECK_SIZE).motion;
    motion.waypoints = vec![Waypoint {
        offset: travel.with_z(-travel.z),
    }];
    motion.speed = speed;
    motion.rest = rest;
    motion.head_start = head_start;
    course.move_to(travel);
}

/// Over a chasm. Unless it is easy, it stops short of the far side.
pub fn ferry(course: &mut Course) {
    let travel = vec3(course.within(3.0), 0.0, course.chasm());
    shuttle(course, travel);
    let gap = course.short_gap();
    course.landing(Vec3::Z * gap);
}

/// It stops a ledge's height under the top.
pub fn lift(course: &mut Course) {
    let travel = Vec3::Y * course.cliff();
    shuttle(course, travel);
    let rise = course.ledge() * if course.challenge.blocks() { 1.2 } else { 0.7 };
    course.landing(vec3(0.0, rise, 0.8));
}

pub fn bobbing_stones(course: &mut Course) {
    for _ in 0..course.random.u32(1..=3) {
        let edge = vec3(course.within(1.5), 0.0, course.short_gap());
        let bob = course.abilities.ledge.plain * course.between(0.2, 0.6);
        let period = course.between(2.5, 6.0);
        let head_start = course.between(0.0, period);
        let motion = &mut course.platform(edge, DECK_SIZE).motion;
        motion.bob = bob;
        motion.bob_period = period;
        motion.head_start = head_start;
    }
    let gap = course.short_gap();
    course.landing(Vec3::Z * gap);
}

/// A bar over a chasm that swings round like a turnstile, or rolls about its length.
pub fn turning_bar(course: &mut Course) {
    let length = course.abilities.gap.best * course.between(1.0, 1.4);
    let axis = if course.chance(0.7) { Vec3::Y } else { Vec3::Z };
    let turn = axis * course.side() * course.between(15.0, 40.0);
    let head_start = course.between(0.0, 10.0);
    let gap = course.short_gap();
    let bar = course.platform(Vec3::Z * gap, vec3(2.5, THICKNESS, length));
    bar.motion.turn = turn;
    bar.motion.head_start = head_start;
    course.landing(Vec3::Z * gap);
}

pub fn crumbling_stones(course: &mut Course) {
    for _ in 0..course.random.u32(2..=4) {
        let edge = vec3(course.within(1.0), 0.0, course.short_gap());
        let holds = match course.challenge {
            Challenge::Easy => course.between(0.8, 2.0),
            _ => course.between(0.25, 0.6),
        };
        course.platform(edge, vec3(2.5, THICKNESS, 2.5)).crumble = holds;
    }
    let gap = course.short_gap();
    course.landing(Vec3::Z * gap);
}

/// A belt that runs with the way or against it, up to a gap.
pub fn conveyor(course: &mut Course) {
    let speed = course.side() * course.abilities.feel.run.speed * course.between(0.2, 0.8);
    let length = course.between(6.0, 12.0);
    course.floor(length).conveyor = speed;
    let gap = course.short_gap();
    course.landing(Vec3::Z * gap);
}

pub fn ice(course: &mut Course) {
    let edge = Vec3::Z * course.short_gap();
    let stop_time = course.between(0.6, 3.0);
    course.landing(edge).ice = stop_time;
    let edge = vec3(course.within(course.width), 0.0, course.short_gap());
    course.landing(edge);
}

/// Out of a jump's reach for a feel that climbs. To any other it is a ledge.
pub fn climbing_wall(course: &mut Course) {
    let rise = if course.abilities.feel.climb.enabled {
        course.cliff()
    } else {
        course.ledge()
    };
    course
        .deep_landing(Vec3::Y * rise, rise + THICKNESS)
        .climbable = true;
}

/// It throws over a chasm or up a cliff. One that blocks throws to an island with a gap after it.
pub fn spring(course: &mut Course) {
    course.floor(3.0);
    let position = course.point(vec3(0.0, 0.0, -1.5));
    let edge = if course.random.bool() {
        vec3(course.within(5.0), course.within(2.0), course.chasm())
    } else {
        vec3(course.within(5.0), course.cliff(), course.between(4.0, 8.0))
    };
    course.landing(edge);
    let spring = Spring {
        position,
        target: course.point(vec3(0.0, 0.0, -2.0)),
        height: course.between(1.5, 4.0),
        ..Spring::default()
    };
    course.layout.springs.push(spring);
    if course.challenge.blocks() {
        let gap = course.gap();
        course.landing(Vec3::Z * gap);
    }
}

pub fn add_teleporter(course: &mut Course, position: Vec3, to: Vec3) {
    course.layout.teleporters.push(Teleporter {
        position,
        to,
        ..Teleporter::default()
    });
}

/// It leads over a chasm. One that blocks leads back to the start instead.
pub fn teleporter(course: &mut Course) {
    course.floor(5.0);
    let position = course.point(vec3(0.0, 0.0, -2.0));
    let edge = vec3(course.within(8.0), course.cliff() / 2.0, course.chasm());
    course.landing(edge);
    let to = if course.challenge.blocks() {
        course.layout.player.start
    } else {
        course.point(vec3(0.0, 0.0, -2.5))
    };
    add_teleporter(course, position, to);
}

/// A teleporter back to the start in the middle of the way, with room to get round it.
pub fn teleporter_trap(course: &mut Course) {
    let lane = course.opening(0.4);
    let size = vec3(2.0 * (Teleporter::RADIUS + lane), THICKNESS, 8.0);
    course.platform(Vec3::ZERO, size);
    let position = course.point(vec3(0.0, 0.0, -size.z / 2.0));
    add_teleporter(course, position, course.layout.player.start);
    course.landing(Vec3::ZERO);
}

/// A floor with a stretch that must not be touched.
pub fn lava(course: &mut Course) {
    // A hazard gives no coyote time, and no edge for the body to overhang.
    let stretch = match course.challenge {
        Challenge::Easy | Challenge::Tight => 0.7 * course.gap() - course.body_width() / 2.0,
        Challenge::Beyond | Challenge::Impossible => course.gap(),
    };
    let stretch = stretch.max(0.5);
    course.floor(stretch + 2.0);
    let size = vec3(course.width + 1.0, 0.3, stretch);
    course.hazard(vec3(0.0, 0.0, -1.0 - stretch / 2.0), size);
    course.landing(Vec3::ZERO);
}

/// A tall hazard that a box carries from side to side across the way.
pub fn sweeper(course: &mut Course) {
    course.floor(8.0);
    let sweep = course.width + 2.0;
    let speed = course.between(1.5, 4.0);
    let foot = vec3(-sweep / 2.0, 0.0, -4.0);
    let motion = &mut course.block(foot - Vec3::Y * 1.5, Vec3::ONE).motion;
    motion.waypoints = vec![Waypoint {
        offset: Vec3::X * sweep,
    }];
    motion.speed = speed;
    let carrier = course.name_carrier();
    let size = vec3(course.width * 0.7, course.cliff(), 1.0);
    course
        .hazard(foot + Vec3::Y * size.y / 2.0, size)
        .attached_to = carrier;
    course.landing(Vec3::ZERO);
}
