//! Landmarks.

use crate::kit::ObjFile;

pub fn file() -> ObjFile {
    ObjFile::new("landmarks", "Landmarks.")
}
