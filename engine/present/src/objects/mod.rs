//! The look of each kind of level object. A new kind is a file here and a line in [`draw_all`].

mod base;
mod beacon;
mod block;
mod checkpoint;
mod goal;
mod model;
mod pickup;
mod planet;
mod scenery;
mod teleporter;

use crate::builder::SceneBuilder;

pub(crate) fn draw_all(builder: &mut SceneBuilder<'_>) {
    planet::draw(builder);
    block::draw(builder);
    model::draw(builder);
    goal::draw(builder);
    checkpoint::draw(builder);
    base::draw(builder);
    pickup::draw(builder);
    teleporter::draw(builder);
}
