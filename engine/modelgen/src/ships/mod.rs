//! The scout's ship and the settlers' fleet, in metres.

use crate::kit::{Detail, ObjFile, STEEL};

pub fn file() -> ObjFile {
    let mut file = ObjFile::new(
        "ships",
        "The scout's ship and the settlers' fleet, in metres.",
    );
    file.add("wreck", Detail::Middle, |model| {
        model.ball(STEEL, [0.0, 0.5, 0.0], [0.5; 3], 8);
    });
    file
}
