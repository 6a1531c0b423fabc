//! A planet's scenery: four variants of each kind, one metre tall on the origin. Every variant has to
//! fill its kind's collider, which is in `engine/level/src/collision/scenery_parts.rs`.

mod minerals;
mod plants;
mod trees;

use crate::kit::{Detail, Model, ObjFile};

type Variants = [fn(&mut Model); 4];

pub fn file() -> ObjFile {
    let mut file = ObjFile::new(
        "scenery",
        "Scenery for planets. Each object is one metre tall and stands on the origin.",
    );
    let kinds: [(&str, Variants); 7] = [
        ("rock", minerals::ROCKS),
        ("tree", trees::TREES),
        ("pine", trees::PINES),
        ("palm", trees::PALMS),
        ("cactus", plants::CACTI),
        ("mushroom", plants::MUSHROOMS),
        ("crystal", minerals::CRYSTALS),
    ];
    for (kind, variants) in kinds {
        for (suffix, variant) in ["", "_2", "_3", "_4"].into_iter().zip(variants) {
            file.add(&format!("{kind}{suffix}"), Detail::Far, variant);
        }
    }
    file
}
