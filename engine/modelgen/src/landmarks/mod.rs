//! The landmarks. Each is one unit tall, faces -Z, and reaches under Y = 0, so that it stands in sloping ground.
//!
//! A landmark has a body, whose triangles are also its collider, and trim, which is only drawn.

mod bones;
mod fire;
mod hive;
mod ice;
mod plants;
mod rocks;
mod ruins;
mod wreck;

use crate::kit::{Detail, Model, ObjFile};

/// The height to which whatever meets the ground goes on under it.
const ROOT: f32 = -0.22;

/// A name, and the generators of a body and of its trim.
type Landmark = (&'static str, fn(&mut Model), fn(&mut Model));

const LANDMARKS: [Landmark; 14] = [
    ("hive", hive::hive, hive::lights),
    ("tree", plants::giant_tree, plants::lanterns),
    ("toadstool", plants::toadstool, plants::spots),
    ("stalk", plants::spore_stalk, plants::spore_sacs),
    ("tower", ruins::tower, ruins::windows),
    ("obelisk", ruins::obelisk, ruins::glyphs),
    ("ring", ruins::ring, ruins::runes),
    ("arch", rocks::arch, rocks::arch_crystals),
    ("hoodoo", rocks::hoodoo, rocks::hoodoo_crystals),
    ("ribs", bones::rib_cage, bones::eyes),
    ("chimney", fire::chimney, fire::lava),
    ("claw", fire::claw, fire::ember),
    ("spire", ice::spire, ice::heart),
    ("wave", ice::wave, ice::icicles),
];

pub fn bodies() -> ObjFile {
    let mut file = ObjFile::new(
        "landmarks",
        "The solid part of each landmark, one unit tall. The game collides with these triangles.",
    );
    for (name, body, _) in LANDMARKS {
        file.add(&format!("landmark_{name}"), Detail::Near, body);
    }
    file.add("landmark_wreck", Detail::Near, wreck::collider);
    file
}

pub fn trim() -> ObjFile {
    let mut file = ObjFile::new(
        "landmark_trim",
        "The parts of landmarks that are not solid, and the vent.",
    );
    for (name, _, trim) in LANDMARKS {
        file.add(&format!("landmark_{name}_trim"), Detail::Near, trim);
    }
    file.add("vent", Detail::Near, fire::vent);
    file
}
