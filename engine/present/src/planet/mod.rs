//! Turns a planet into what it is drawn with: a terrain mesh, a colour table and scenery.

mod climate_map;
mod color_table;
mod render_data;
mod terrain_budget;
mod terrain_lods;
mod terrain_mesh;

pub use color_table::{color_table, cover_color_table};
pub use render_data::PlanetRenderData;
pub use terrain_budget::TerrainDetail;
pub use terrain_mesh::MeshedTerrain;
