//! The look of each kind of level object. A new kind is a file here and a line in [`draw_all`]
//! and in `parts.rs`.

mod base;
mod beacon;
mod block;
mod checkpoint;
mod coin;
mod crumbling;
mod goal;
mod gravity_zone;
mod hazard;
mod landmark;
mod light_beam;
mod model;
mod parts;
mod pickup;
mod placement;
mod planet;
mod plume;
mod scenery;
mod scenery_variety;
mod sign;
mod skyline;
mod spring;
mod teleporter;
pub(crate) mod vent;
pub(crate) mod wreck;

pub use parts::object_parts;

use crate::builder::SceneBuilder;

pub(crate) fn draw_all(builder: &mut SceneBuilder<'_>) {
    planet::draw(builder);
    block::draw(builder);
    model::draw(builder);
    goal::draw(builder);
    checkpoint::draw(builder);
    spring::draw(builder);
    coin::draw(builder);
    hazard::draw(builder);
    gravity_zone::draw(builder);
    base::draw(builder);
    pickup::draw(builder);
    teleporter::draw(builder);
    beacon::draw(builder);
    landmark::draw(builder);
    wreck::draw(builder);
    sign::draw(builder);
    skyline::draw(builder);
}
