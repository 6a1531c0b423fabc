//! Where a level's landmarks stand, and what is inside them.

use super::state::Level;
use crate::collision::Collider;
use crate::objects::Landmark;
use apsis_movement::Solid;
use glam::{Quat, Vec3};
use parry3d::bounding_volume::Aabb;

impl Level {
    pub fn landmark_rotation(&self, landmark: &Landmark) -> Quat {
        self.orientation_at(landmark.position, landmark.facing)
    }

    /// They need the level's gravity.
    pub(super) fn landmark_colliders(&self) -> Vec<Collider> {
        let landmarks = self.layout.landmarks.iter().enumerate();
        landmarks
            .map(|(index, landmark)| landmark.collider(index, self.landmark_rotation(landmark)))
            .collect()
    }

    /// The ground `share` of a landmark's size in front of its middle. Off a planet, it is level with its foot.
    pub fn ground_ahead_of(&self, landmark: &Landmark, share: f32) -> Vec3 {
        let ahead = self.landmark_rotation(landmark) * Vec3::NEG_Z * share * landmark.size;
        let gravity = self.gravity_at(landmark.position);
        let point = gravity.step_horizontally(landmark.position, ahead);
        match self.planet_of(gravity) {
            Some(planet) => planet.at_altitude(point, 0.0),
            None => point,
        }
    }

    /// Landmarks are hollow, so the ground goes on inside them, where nobody can get to it.
    pub fn is_inside_landmark(&self, point: Vec3, up: Vec3) -> bool {
        !self.layout.landmarks.is_empty()
            && self.colliders_in(Aabb::new(point, point)).any(|collider| {
                matches!(collider.solid, Solid::Landmark(_))
                    && collider.hits_back_face(point, up, f32::MAX, 0.0)
            })
    }
}
