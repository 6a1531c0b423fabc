//! The scout's ship and the settlers' fleet, in metres.

use crate::kit::ObjFile;

pub fn file() -> ObjFile {
    ObjFile::new(
        "ships",
        "The scout's ship and the settlers' fleet, in metres.",
    )
}
