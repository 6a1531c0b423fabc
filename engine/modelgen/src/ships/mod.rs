//! The scout's ship, whole and wrecked, and the ships of the settlers' fleet.

mod scout;
mod settlers;

use crate::kit::{Detail, Material, ObjFile};

const ORANGE: Material = Material::new("orange", 0xff8a2a);
const GLASS: Material = Material::glowing("glass", 0x2a6ad8, 0.1);
const PLASMA: Material = Material::glowing("plasma", 0x50e0ff, 0.8);

pub fn file() -> ObjFile {
    let mut file = ObjFile::new(
        "ships",
        "The scout's ship in metres, and the settlers' ships, each about one unit long.",
    );
    file.add("scout_ship", Detail::Near, scout::whole);
    file.add("scout_wreck", Detail::Near, scout::wrecked);
    file.add("settler_ark", Detail::Near, settlers::ark);
    file.add("settler_garden", Detail::Near, settlers::garden);
    file.add("settler_hauler", Detail::Near, settlers::hauler);
    file
}
