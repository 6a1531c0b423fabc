//! The objects in a level that can be selected, placed, added and deleted.

mod adding;
mod aligning;
mod attaching;
mod bounds;
mod deleting;
mod duplicating;
mod fragment;
mod grouping;
mod kinds;
mod model_role;
mod object_ref;
mod palette;
mod picking;
mod placement;
mod searching;
mod site;

pub use adding::{NewObject, add_coins_along, check_capacity};
pub use aligning::{Alignment, align};
pub use attaching::{carrier_under, movable};
pub use bounds::enclosing;
pub use deleting::delete;
pub use duplicating::duplicate;
pub use fragment::Fragment;
pub use grouping::{group, group_members, rename, set_tags, whole_group};
pub use kinds::{KindInfo, kind_info};
pub use model_role::ModelRole;
pub use object_ref::ObjectRef;
pub use palette::{PALETTE, PLATFORM, Piece, PieceGroup, is_ramp};
pub use picking::{Pick, pick, surface_at};
pub use placement::Placement;
pub use searching::Query;
pub use site::Site;
