//! The kinds of level object. Each is one file that implements [`LevelObject`].

mod base;
mod block;
mod checkpoint;
mod definition;
mod goal;
mod handle;
mod model;
mod pickup;
mod planet;
mod player;
mod spawn_point;
mod storage;
mod teleporter;

pub use base::Base;
pub use block::{Block, Surface};
pub use checkpoint::Checkpoint;
pub use definition::LevelObject;
pub use goal::Goal;
pub use handle::{Handle, HandleBounds, Sizing, Turning, round_to_millimetres};
pub use model::{Collision, Model, ModelFile};
pub use pickup::Pickup;
pub use planet::PlacedPlanet;
pub use player::{Player, View};
pub use spawn_point::{Skill, SpawnPoint};
pub use storage::ObjectStorage;
pub use teleporter::Teleporter;
