//! A board with text on it.

use super::definition::{LevelObject, name_or_number};
use super::extent::Extent;
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use apsis_params::{Color, Params};

/// It is not solid, and has no part in play.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Sign {
    /// What the editor's list and lessons call it. With none, the list shows its text.
    #[param(sparse)]
    pub name: String,
    /// It is written as large as fits, on the faces toward the sign's own +Z and -Z. The first 200 characters are shown.
    pub text: String,
    #[param(flatten)]
    pub extent: Extent,
    /// The colour of the board. The text is dark or light, to suit.
    #[param(default = Color::hex(0x1c2438), label = "Colour")]
    pub color: Color,
    /// The name of the box that carries it. Its place is given as it is when that box is at rest.
    #[param(sparse)]
    pub attached_to: String,
    #[param(flatten)]
    pub tags: Tags,
}

impl Sign {
    const MAX_SHOWN_CHARACTERS: usize = 200;

    pub fn shown_text(&self) -> &str {
        match self.text.char_indices().nth(Self::MAX_SHOWN_CHARACTERS) {
            Some((end, _)) => &self.text[..end],
            None => &self.text,
        }
    }
}

impl LevelObject for Sign {
    fn name(&self, number: usize, _handle: usize) -> String {
        let name = if self.name.is_empty() {
            self.shown_text().lines().next().unwrap_or_default()
        } else {
            &self.name
        };
        name_or_number(name, "Sign", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        self.extent.handle()
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.extent.set_handle(handle);
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Box(self.extent.cuboid())
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    fn attached_to(&self) -> Option<&str> {
        Some(&self.attached_to)
    }

    fn attach_to(&mut self, carrier: &str) {
        carrier.clone_into(&mut self.attached_to);
    }
}
