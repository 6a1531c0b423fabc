//! A record of what the solver did in one move, for debug views.

use super::contact::Contact;
use glam::Vec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CollisionTrace {
    /// Every overlap as it was found, then everything that the body touches at the end.
    pub contacts: Vec<Contact>,
    pub pushes: Vec<Depenetration>,
    /// Where the feet were after each substep.
    pub path: Vec<Vec3>,
    /// Every triangle that the broad phase offered.
    pub triangles: Vec<[Vec3; 3]>,
    pub iterations: u32,
}

/// The feet before and after being pushed out of solids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Depenetration {
    pub from: Vec3,
    pub to: Vec3,
}

impl CollisionTrace {
    pub(crate) fn shift(&mut self, offset: Vec3) {
        for contact in &mut self.contacts {
            contact.point += offset;
        }
        for push in &mut self.pushes {
            push.from += offset;
            push.to += offset;
        }
        for point in self
            .path
            .iter_mut()
            .chain(self.triangles.as_flattened_mut())
        {
            *point += offset;
        }
    }
}
