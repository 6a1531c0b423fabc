//! The objects in a level that can be selected, placed, added and deleted.

mod adding;
mod editing;
mod kinds;
mod model_role;
mod object_ref;
mod picking;
mod placement;
mod site;

pub use adding::{NewObject, check_capacity};
pub use kinds::{AddGroup, KindInfo, kind_info};
pub use model_role::ModelRole;
pub use object_ref::ObjectRef;
pub use placement::Placement;
pub use site::Site;
