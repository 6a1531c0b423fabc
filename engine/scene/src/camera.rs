//! A perspective camera: projection, picking rays and frustum culling.

use crate::bounds::Sphere;
use glam::{Mat3, Mat4, Quat, Vec2, Vec3};

/// Metres from the eye to the near plane. There is no far plane.
pub const NEAR_PLANE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// The camera looks along its own -Z, with +Y at the top of the screen.
    pub rotation: Quat,
    /// The vertical field of view, in radians.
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
    /// The rotation that looks along `heading`, raised toward `up` by `pitch` radians. It is valid
    /// even when looking straight up or down.
    pub fn orientation(heading: Vec3, up: Vec3, pitch: f32) -> Quat {
        let right = heading
            .cross(up)
            .try_normalize()
            .unwrap_or(up.any_orthonormal_vector());
        let level = Quat::from_mat3(&Mat3::from_cols(right, up, right.cross(up)));
        (level * Quat::from_rotation_x(pitch)).normalize()
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// Half the width and height of the view, one metre ahead.
    pub fn half_view(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * (self.fov / 2.0).tan()
    }

    /// The direction through a point of the screen, from (0, 0) at the top left to (1, 1).
    pub fn ray(&self, screen: Vec2, aspect: f32) -> Vec3 {
        let offset = (screen - 0.5) * Vec2::new(2.0, -2.0) * self.half_view(aspect);
        self.rotation * offset.extend(-1.0).normalize()
    }

    /// Where a point is on the screen, as [`Self::ray`] measures it. `None` if it is behind the eye.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let local = self.to_view_space(point);
        let depth = -local.z;
        if depth > NEAR_PLANE {
            Some(local.truncate() / depth / self.half_view(aspect) * Vec2::new(0.5, -0.5) + 0.5)
        } else {
            None
        }
    }

    /// Whether any part of a sphere can be inside the view frustum.
    pub fn sphere_in_frustum(&self, center: Vec3, radius: f32, aspect: f32) -> bool {
        self.frustum(aspect).meets(Sphere { center, radius })
    }

    pub fn frustum(&self, aspect: f32) -> Frustum {
        let half_view = self.half_view(aspect);
        Frustum {
            camera: *self,
            half_view,
            plane_scale: half_view.map(|half| half.hypot(1.0)),
        }
    }

    /// The view-projection matrix for points given relative to the eye, with reversed depth.
    pub fn clip_from_relative(&self, aspect: f32) -> Mat4 {
        use glam::camera::rh::proj::directx::perspective_infinite_reverse;
        perspective_infinite_reverse(self.fov, aspect, NEAR_PLANE)
            * Mat4::from_quat(self.rotation.conjugate())
    }

    fn to_view_space(self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.eye)
    }
}

/// The four sides of a camera's view, worked out once for testing many spheres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    camera: Camera,
    half_view: Vec2,
    /// The lengths of the side planes' normals, which are not normalised.
    plane_scale: Vec2,
}

impl Frustum {
    /// Whether any part of a sphere can be inside.
    #[inline]
    pub fn meets(&self, sphere: Sphere) -> bool {
        let local = self.camera.to_view_space(sphere.center);
        let outside = local.truncate().abs() + local.z * self.half_view;
        outside.cmple(sphere.radius * self.plane_scale).all()
    }
}
