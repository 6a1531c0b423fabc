//! The materials of an exported planet, by which its MTL file is told from a user's own.

pub(crate) struct SurfaceMaterial {
    pub name: &'static str,
    /// In an MTL file. A GLB's textures hold their own.
    pub opacity: f32,
    pub roughness: f32,
}

pub(crate) const TERRAIN: SurfaceMaterial = SurfaceMaterial {
    name: "Terrain",
    opacity: 1.0,
    roughness: 0.9,
};

pub(crate) const SEA: SurfaceMaterial = SurfaceMaterial {
    name: "Sea",
    opacity: 0.85,
    roughness: 0.35,
};

/// Lakes and rivers.
pub(crate) const INLAND_WATER: SurfaceMaterial = SurfaceMaterial {
    name: "InlandWater",
    ..SEA
};

impl SurfaceMaterial {
    /// It is white, as the colours are on the vertices.
    pub fn to_mtl(&self) -> String {
        let Self { name, opacity, .. } = self;
        format!("newmtl {name}\nKd 1 1 1\nKs 0 0 0\nd {opacity}\n\n")
    }
}

/// Whether an MTL file holds only lines that a planet's export writes.
pub(crate) fn is_exported_mtl(text: &str) -> bool {
    let exported = TERRAIN.to_mtl() + &SEA.to_mtl() + &INLAND_WATER.to_mtl();
    text.lines()
        .all(|line| exported.lines().any(|known| known == line))
}
