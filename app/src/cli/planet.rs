//! `apsis planet`

use super::{Output, given::Tweaks, number};
use crate::builtin::FIRST_PLANET;
use crate::store::Library;
use anyhow::Result;
use apsis_planet::{Planet, Terrain};
use clap::Args;
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
pub struct Describe {
    /// A planet, by path or by name.
    #[arg(default_value = FIRST_PLANET)]
    planet: PathBuf,
    #[command(flatten)]
    tweaks: Tweaks,
    #[command(flatten)]
    output: Output,
}

impl Describe {
    pub fn run(&self, library: &Library) -> Result<()> {
        let planet: Planet = self.tweaks.load(library, &self.planet)?.into_part()?;
        let terrain = Terrain::new(&planet.shape);
        let patches = terrain.patches(&|| false).unwrap_or_default();
        let (lowest, highest) = patches
            .iter()
            .fold((f32::MAX, 0.0_f32), |(low, high), patch| (low.min(patch.radii.0), high.max(patch.radii.1)));
        let (vertices, triangles) = (terrain.vertex_count(), terrain.triangle_count());
        // A planet has no sea to set, so none of it lies under one.
        let json = json!({ "vertices": vertices, "triangles": triangles, "min_radius": number(lowest), "max_radius": number(highest), "sea_share": 0.0 });
        self.output.print(json, || {
            format!("vertices   {vertices}\ntriangles  {triangles}\nradius     {lowest:.3} to {highest:.3} m")
        })
    }
}
