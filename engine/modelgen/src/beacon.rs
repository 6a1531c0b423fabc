//! The beacon that a stage's objective stands at, in metres.

use crate::kit::ObjFile;

pub fn file() -> ObjFile {
    ObjFile::new("beacon", "A beacon, standing on the origin. In metres.")
}
