//! The enemies. Each is modelled in metres in the proportions that the built-in cast gives it, and
//! written one unit tall and wide. The game pitches a gun about a point at 0.62 of the height,
//! swings legs from 0.45 of it, and beats wings about 0.85.

mod desert;
mod fire;
mod ice;
mod parts;
mod queen;
mod roamers;
mod swarm;

use crate::kit::{Detail, Model, ObjFile};
use parts::Enemy;

const ENEMIES: [Enemy; 15] = [
    swarm::SWARMLING,
    swarm::TROOPER,
    swarm::NEST,
    fire::RUNNER,
    fire::LAUNCHER,
    fire::FLAMER,
    ice::SENTRY,
    ice::GIANT,
    ice::RAILGUN,
    queen::QUEEN,
    desert::STINGER,
    desert::RAM,
    desert::OBELISK,
    roamers::WASP,
    roamers::WARDEN,
];

pub fn file() -> ObjFile {
    let mut file = ObjFile::new(
        "enemies",
        "Enemies, each one metre tall and wide, facing -Z. Each has a body, a gun, and perhaps two sets of legs that step in turn.",
    );
    for enemy in ENEMIES {
        let mut add = |part: &str, sign: f32, build: fn(&mut Model)| {
            let to_unit = [sign / enemy.width, 1.0 / enemy.height, 1.0 / enemy.width];
            file.add(&format!("{}_{part}", enemy.name), Detail::Middle, |model| {
                model.group(build).scale(to_unit);
            });
        };
        add("body", 1.0, enemy.body);
        add("gun", 1.0, enemy.gun);
        if let Some(legs) = enemy.legs {
            add("legs_a", -1.0, legs);
            add("legs_b", 1.0, legs);
        }
    }
    file
}
