//! The objects in a level that can be selected, placed, added and deleted.

mod editing;
mod model_role;
mod object;
mod picking;
mod placement;

pub use editing::ObjectKind;
pub use model_role::ModelRole;
pub use object::{LevelObject, Site, check_capacity};
pub use placement::Placement;
