//! A viewpoint, and the way between the world and the picture.

use glam::{Mat3, Mat4, Quat, Vec2, Vec3};

const NEAR: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// Looks along its -Z, with +Y at the top of the picture.
    pub rotation: Quat,
    /// From the bottom of the picture to the top, in radians.
    pub fov: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            eye: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            fov: 1.0,
        }
    }
}

impl Camera {
    /// The rotation that looks along `heading`, raised toward `up` by `pitch`. It holds at any pitch.
    pub fn orientation(heading: Vec3, up: Vec3, pitch: f32) -> Quat {
        let right = heading
            .cross(up)
            .try_normalize()
            .unwrap_or(up.any_orthonormal_vector());
        (Quat::from_mat3(&Mat3::from_cols(right, up, right.cross(up)))
            * Quat::from_rotation_x(pitch))
        .normalize()
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Half the picture's width and height, one metre ahead.
    pub fn half_view(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * (self.fov / 2.0).tan()
    }

    /// The direction through a place in the picture, from (0, 0) at the top left to (1, 1).
    pub fn ray(&self, place: Vec2, aspect: f32) -> Vec3 {
        self.rotation
            * ((place - 0.5) * Vec2::new(2.0, -2.0) * self.half_view(aspect))
                .extend(-1.0)
                .normalize()
    }

    /// Where a point shows in the picture. `None` if it is behind the eye.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let seen = self.rotation.conjugate() * (point - self.eye);
        (-seen.z > NEAR).then(|| {
            seen.truncate() / -seen.z / self.half_view(aspect) * Vec2::new(0.5, -0.5) + 0.5
        })
    }

    /// Whether any of a ball can be in the picture.
    pub fn sees(&self, center: Vec3, radius: f32, aspect: f32) -> bool {
        let seen = self.rotation.conjugate() * (center - self.eye);
        let half = self.half_view(aspect);
        let within = |side: f32, half: f32| side.abs() + seen.z * half <= radius * half.hypot(1.0);
        within(seen.x, half.x) && within(seen.y, half.y)
    }

    /// For points given relative to the eye.
    pub fn clip_from_relative(&self, aspect: f32) -> Mat4 {
        let projection =
            glam::camera::rh::proj::directx::perspective_infinite_reverse(self.fov, aspect, NEAR);
        projection * Mat4::from_quat(self.rotation.conjugate())
    }
}
