//! `apsis planet`

use super::output::{Output, number};
use super::overrides::Overrides;
use crate::base::builtin::{self, DEFAULT_PLANET};
use crate::storage::Library;
use anyhow::Result;
use apsis_files::{WIDEST_MAP, check_maps, export_maps, export_planet};
use apsis_planet::{Planet, Terrain};
use clap::Args;
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
pub struct Describe {
    /// A planet, by path or by name.
    #[arg(default_value = DEFAULT_PLANET, conflicts_with = "random")]
    planet: PathBuf,
    /// Make a new planet from --seed.
    #[arg(long)]
    random: bool,
    /// Write it as a preset (.toml) or a mesh (.glb, .obj).
    #[arg(short, long = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write height.png (16-bit), color.png and normal.png into this folder.
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// The width of the maps, in pixels.
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(8..=i64::from(WIDEST_MAP)))]
    map_width: u32,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

impl Describe {
    pub fn run(&self, library: &Library) -> Result<()> {
        let planet: Planet = if self.random {
            let seed = self.overrides.seed.unwrap_or_else(|| fastrand::u32(..));
            let mut preset = builtin::surprise(seed).into();
            Overrides {
                set: self.overrides.set.clone(),
                seed: Some(seed),
                warned: Default::default(),
            }
            .apply(&mut preset)?;
            preset.into_part("--random")?
        } else {
            self.overrides.load(library, &self.planet)?.into_part()?
        };
        self.maps.as_deref().map_or(Ok(()), check_maps)?;
        self.out
            .iter()
            .try_for_each(|path| export_planet(&planet, path, &crate::base::builtin::PRESETS))?;
        let mapped = self
            .maps
            .as_ref()
            .map(|folder| export_maps(&planet, folder, self.map_width))
            .transpose()?;
        let terrain = Terrain::new(&planet.shape);
        let patches = terrain.patches(&|| false).unwrap_or_default();
        let (lowest, highest) = patches
            .iter()
            .fold((f32::MAX, 0.0_f32), |(low, high), patch| {
                (low.min(patch.radii.0), high.max(patch.radii.1))
            });
        let vertices = terrain.vertex_count();
        let triangles = terrain.triangle_count();
        let sea = planet.sea_radius(&terrain);
        let seed = planet.shape.seed;
        let sea_share = if sea > 0.0 {
            terrain.share_under(sea)
        } else {
            0.0
        };
        let mut json = json!({ "vertices": vertices, "triangles": triangles, "min_radius": number(lowest), "max_radius": number(highest) });
        json["sea_share"] = number(sea_share);
        json["sea_radius"] = number(sea);
        json["seed"] = seed.into();
        let mut text = format!(
            "seed       {seed}\nvertices   {vertices}\ntriangles  {triangles}\nradius     {lowest:.3} to {highest:.3} m\nsea        {:.1}%",
            sea_share * 100.0
        );
        if let Some((black, white)) = mapped {
            json["height_map_radii"] = json!([number(black), number(white)]);
            text += &format!("\nheight.png {black:.3} m at black to {white:.3} m at white");
        }
        self.output.print(json, || text)
    }
}
