//! The beacon that a stage's objective stands at, in metres.

use crate::kit::{Detail, ObjFile, STEEL};

pub fn file() -> ObjFile {
    let mut file = ObjFile::new("beacon", "A beacon, standing on the origin. In metres.");
    file.add("beacon", Detail::Middle, |model| {
        model.ball(STEEL, [0.0, 0.5, 0.0], [0.5; 3], 8);
    });
    file
}
