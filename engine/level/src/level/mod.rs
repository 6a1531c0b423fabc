//! A layout, built so that it can be asked what is where. Each file adds one group of methods to [`Level`].

mod build;
mod changes;
mod climate;
mod collision_world;
mod gravity;
mod harm;
mod landmarks;
mod paint_surfaces;
mod raycast;
mod reseat;
mod scenery;
mod solids;
mod spawn;
mod state;
mod throws;

pub use climate::Weather;
pub use scenery::START_CLEARING_HEIGHTS;
pub use state::Level;
