//! Landmarks.

use crate::kit::{Detail, ObjFile, STEEL};

pub fn file() -> ObjFile {
    let mut file = ObjFile::new("landmarks", "Landmarks.");
    file.add("hive", Detail::Middle, |model| {
        model.ball(STEEL, [0.0, 0.5, 0.0], [0.5; 3], 8);
    });
    file
}
