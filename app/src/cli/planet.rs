//! `apsis planet` describes a planet, makes a random one, or exports it.

use super::output::{Output, json_number};
use super::overrides::Overrides;
use crate::base::builtin::{self, DEFAULT_PLANET};
use crate::session::import_model;
use crate::storage::Library;
use anyhow::{Result, anyhow};
use apsis_files::{MAX_MAP_WIDTH, check_maps, export_maps, export_planet};
use apsis_planet::{Planet, SceneryLayer};
use clap::Args;
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
pub struct PlanetArgs {
    /// A planet, by path or by name.
    #[arg(default_value = DEFAULT_PLANET, conflicts_with = "random")]
    planet: PathBuf,
    /// Make a new planet from --seed.
    #[arg(long)]
    random: bool,
    /// Write it as a preset (.toml) or a mesh (.glb, .obj).
    #[arg(short, long = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write height, colour and normal maps, water and biome masks, and maps.json into this folder.
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// The width of the maps, in pixels.
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(8..=i64::from(MAX_MAP_WIDTH)))]
    map_width: u32,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

impl PlanetArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        let planet: Planet = if self.random {
            let seed = self.overrides.seed.unwrap_or_else(|| fastrand::u32(..));
            let mut preset = builtin::surprise(seed).into();
            self.overrides.refuse_feel("`--random` makes a planet")?;
            self.overrides.with_seed(seed).apply(&mut preset, None)?;
            preset.check_height_maps("--set")?;
            preset.into_inner("--random")?
        } else {
            self.overrides.load(library, &self.planet)?.into_part()?
        };
        if let Some(folder) = &self.maps {
            check_maps(&planet, folder)?;
        }
        // It is held from here on, so that the exports and the figures share one terrain.
        let terrain = planet.terrain();
        if let Some(path) = &self.out {
            let mut meshes = builtin::meshes()?;
            if path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("glb"))
            {
                for model in planet.scenery.iter().filter_map(SceneryLayer::model_path) {
                    let imported =
                        import_model(model, &|_| true).map_err(|problem| anyhow!("{problem}"))?;
                    meshes.models.insert(model.to_owned(), imported.mesh);
                }
            }
            let scenery = meshes.scenery_prototypes(&planet);
            export_planet(&planet, &scenery, path, &builtin::PRESETS)?;
        }
        let height_range = match &self.maps {
            Some(folder) => Some(export_maps(&planet, folder, self.map_width)?),
            None => None,
        };

        let patches = terrain.patches(&|| false).unwrap_or_default();
        let mut lowest = f32::MAX;
        let mut highest = 0.0_f32;
        for patch in &patches {
            lowest = lowest.min(patch.radii.lowest);
            highest = highest.max(patch.radii.highest);
        }
        let vertices = terrain.vertex_count();
        let triangles = terrain.triangle_count();
        let sea = terrain.sea_radius();
        let seed = planet.shape.seed;
        let sea_share = if sea > 0.0 {
            terrain.share_under(sea)
        } else {
            0.0
        };
        let mut json = json!({
            "vertices": vertices,
            "triangles": triangles,
            "min_radius": json_number(lowest),
            "max_radius": json_number(highest),
            "sea_share": json_number(sea_share),
            "sea_radius": json_number(sea),
            "seed": seed,
        });
        let mut lines = vec![
            format!("seed       {seed}"),
            format!("vertices   {vertices}"),
            format!("triangles  {triangles}"),
            format!("radius     {lowest:.3} to {highest:.3} m"),
            format!("sea        {:.1}%", sea_share * 100.0),
        ];
        if let Some(radii) = height_range {
            let black = radii.lowest;
            let white = radii.highest;
            json["height_map_radii"] = json!([json_number(black), json_number(white)]);
            lines.push(format!(
                "height.png {black:.3} m at black to {white:.3} m at white"
            ));
        }
        self.output.print(&json, &lines.join("\n"))
    }
}
