//! The pieces of a flat level's backdrop. Each is about one unit in radius, has its ground or its
//! waterline at Y = 0, and shows the level its -Z side. The game spins an object NAME_rotor about Z.

mod harbor;
mod islands;
mod land;
mod space;

use crate::kit::{Detail, ObjFile};

pub fn file() -> ObjFile {
    let mut file = ObjFile::new(
        "skyline",
        "The far backdrop of flat levels. Each piece is about one unit in radius.",
    );
    for (name, build) in [islands::PIECES, harbor::PIECES, space::PIECES].concat() {
        file.add(name, Detail::Near, build);
    }
    file
}
