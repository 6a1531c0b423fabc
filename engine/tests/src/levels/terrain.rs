//! Sections that are made of plain solids.

use super::course::{Challenge, Course, THICKNESS};
use apsis_sim::BlockShape;
use glam::{Quat, Vec3, vec3};

pub fn gap(course: &mut Course) {
    let gap = course.gap();
    let aside = course.within(course.width / 2.0);
    course.landing(vec3(aside, 0.0, gap));
}

/// A floating platform, up and across.
pub fn step_up(course: &mut Course) {
    let rise = course.ledge();
    let gap = course.abilities.gap.plain * course.between(0.1, 0.3);
    course.landing(vec3(0.0, rise, gap));
}

pub fn drop_down(course: &mut Course) {
    let depth = course.abilities.ledge.plain * course.between(0.5, 2.0);
    let gap = course.gap() * course.between(1.0, 1.3);
    let aside = course.within(course.width);
    course.landing(vec3(aside, -depth, gap));
}

/// A sheer face, straight up from the floor.
pub fn high_ledge(course: &mut Course) {
    let rise = course.ledge();
    course.deep_landing(Vec3::Y * rise, rise + THICKNESS);
}

/// A wedge or a tilted slab. One that blocks is too steep to stand on.
pub fn ramp(course: &mut Course) {
    let limit = course.abilities.feel.run.max_slope;
    let degrees = match course.challenge {
        Challenge::Easy => course.between(12.0, limit - 12.0),
        Challenge::Tight => limit - course.between(1.5, 6.0),
        Challenge::Beyond => limit + course.between(3.0, 8.0),
        Challenge::Impossible => course.between(68.0, 80.0),
    };
    let rise = match course.challenge {
        Challenge::Easy => course.between(1.5, 5.0),
        _ => course.cliff(),
    };
    let slope = Quat::from_rotation_x(degrees.to_radians());
    let along = slope * Vec3::NEG_Z;
    let top = vec3(0.0, rise, rise * -along.z / along.y);
    if course.random.bool() {
        course.block(top / 2.0, top.with_x(course.width)).shape = BlockShape::Wedge;
    } else {
        let normal = vec3(0.0, -along.z, -along.y);
        let size = vec3(course.width, THICKNESS, top.length());
        course.turned_block((top - normal * THICKNESS) / 2.0, size, slope);
    }
    course.landing(top);
}

/// Up or down. Tight ones have steps that must be jumped.
pub fn stairs(course: &mut Course) {
    let (steps, riser, tread) = if course.challenge == Challenge::Easy {
        let riser = course.between(0.12, 0.25);
        (course.random.u32(6..24), riser, course.between(0.3, 0.6))
    } else {
        let riser = course.abilities.ledge.plain * course.between(0.4, 0.8);
        (course.random.u32(3..6), riser, course.between(1.0, 2.0))
    };
    let size = vec3(course.width, riser * steps as f32, tread * steps as f32);
    let (rise, turn) = if course.chance(0.75) {
        (size.y, Quat::IDENTITY)
    } else {
        (-size.y, Quat::from_rotation_y(std::f32::consts::PI))
    };
    let end = vec3(0.0, rise, size.z);
    let flight = course.turned_block(end / 2.0, size, turn);
    flight.shape = BlockShape::Stairs;
    flight.steps = steps;
    course.landing(end);
}

/// A wall too high to get over. An easy one leaves floor beside it, and the rest are jumped round.
pub fn wall_in_the_way(course: &mut Course) {
    let length = course.between(6.0, 10.0);
    course.floor(length);
    let half = course.width / 2.0;
    let overhang = match course.challenge {
        Challenge::Easy => -course.body_width() - 0.4,
        Challenge::Tight => course.abilities.gap.plain * course.between(0.02, 0.15),
        Challenge::Beyond | Challenge::Impossible => course.gap() / 2.0,
    };
    let closed = half + overhang.max(0.0) + course.between(1.0, 4.0);
    let height = course.cliff();
    if course.random.bool() {
        course.wall(-closed, half + overhang, height, -length / 2.0);
    } else {
        course.wall(-half - overhang, closed, height, -length / 2.0);
    }
    course.landing(Vec3::ZERO);
}

/// A roofed room with a door at each end.
pub fn room(course: &mut Course) {
    let height = course.body_height() + course.between(0.5, 3.0);
    let inside = vec3(course.width + 2.0, height, course.between(5.0, 9.0));
    course.platform(Vec3::ZERO, inside.with_y(THICKNESS));
    course.enclose(inside);
    course.wall_with_door(inside, THICKNESS / 2.0 - inside.z);
    course.wall_with_door(inside, -THICKNESS / 2.0);
    course.landing(Vec3::ZERO);
}

/// A low passage, with a hazard on its roof.
pub fn low_tunnel(course: &mut Course) {
    let height = course.opening(course.abilities.lowest_stance());
    let inside = vec3(course.width - 1.0, height, course.between(4.0, 10.0));
    course.floor(inside.z);
    course.enclose(inside);
    let flames = vec3(course.width, course.cliff(), inside.z);
    let center = vec3(0.0, height + THICKNESS + flames.y / 2.0, -inside.z / 2.0);
    course.hazard(center, flames);
    course.landing(Vec3::ZERO);
}

/// Two facing walls and a ledge at their top, which for a feel with wall jumps is out of a jump's reach.
pub fn shaft(course: &mut Course) {
    let (across, rise) = match course.abilities.shaft {
        Some(widest) if !course.challenge.blocks() => {
            (widest * course.between(0.3, 0.6), course.cliff())
        }
        Some(widest) => (widest * course.between(1.6, 2.2), course.ledge()),
        None => (course.body_width() + 2.0, course.ledge()),
    };
    let length = course.between(3.5, 5.0);
    course.platform(Vec3::ZERO, vec3(across, THICKNESS, length));
    for side in [-1.0, 1.0] {
        let center = vec3(side * (across + THICKNESS), rise, -length) / 2.0;
        course.block(center, vec3(THICKNESS, rise, length));
    }
    course.deep_landing(Vec3::Y * rise, rise + THICKNESS);
}

/// Stepping stones of one shape: pillars, balls or tilted slabs.
pub fn stones(course: &mut Course) {
    let shapes = [BlockShape::Cylinder, BlockShape::Sphere, BlockShape::Box];
    let shape = shapes[course.random.usize(..shapes.len())];
    for _ in 0..course.random.u32(1..=3) {
        let across = course.between(1.8, 3.2);
        let edge = vec3(course.within(1.5), course.within(0.3), course.short_gap());
        let height = match shape {
            BlockShape::Cylinder => course.between(1.0, 5.0),
            BlockShape::Sphere => across * course.between(0.5, 1.0),
            _ => THICKNESS,
        };
        let lean = if shape == BlockShape::Box { 0.35 } else { 0.12 };
        let turn =
            Quat::from_rotation_y(course.within(0.8)) * Quat::from_rotation_z(course.within(lean));
        let center = edge + vec3(0.0, -height, across) / 2.0;
        course
            .turned_block(center, vec3(across, height, across), turn)
            .shape = shape;
        course.move_to(edge + Vec3::Z * across);
    }
    let gap = course.short_gap();
    course.landing(Vec3::Z * gap);
}

/// A narrow plank or a log over a chasm.
pub fn beam(course: &mut Course) {
    let length = course.chasm();
    let across = match course.challenge {
        Challenge::Easy => course.between(0.8, 1.5),
        _ => course.between(0.2, 0.5),
    };
    let center = vec3(course.within(1.0), -across / 2.0, length / 2.0);
    if course.random.bool() {
        course.block(center, vec3(across, across, length));
    } else {
        let lying = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
        course
            .turned_block(center, vec3(across, length, across), lying)
            .shape = BlockShape::Cylinder;
    }
    course.landing(Vec3::Z * length);
}

/// A gap under a roof that cuts a full jump short.
pub fn gap_under_a_roof(course: &mut Course) {
    let gap = course.short_gap();
    let headroom = course.body_height() + course.abilities.height.plain * course.between(0.4, 0.8);
    let center = vec3(0.0, headroom + THICKNESS / 2.0, gap / 2.0);
    course.block(center, vec3(course.width + 4.0, THICKNESS, gap + 5.0));
    course.landing(Vec3::Z * gap);
}
