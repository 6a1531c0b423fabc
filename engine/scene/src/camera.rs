//! A perspective or orthographic camera: projection, picking rays and frustum culling.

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
    /// With this, `eye` and `fov` are those of a perspective camera that frames as much, and only
    /// lighting and levels of detail go by them.
    pub orthographic: Option<Orthographic>,
}

/// The box that an orthographic camera sees, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orthographic {
    pub half_height: f32,
    /// How far ahead of the eye it starts. It is negative if that is behind the eye.
    pub near: f32,
    pub far: f32,
}

impl Orthographic {
    pub fn half_size(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * self.half_height
    }
}

/// A line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            eye: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            fov: 1.0,
            orthographic: None,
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

    /// Toward the top of the screen.
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// The unit vector from a point back along its line of sight.
    pub fn toward_viewer(&self, point: Vec3) -> Vec3 {
        match self.orthographic {
            Some(_) => -self.forward(),
            None => (self.eye - point).normalize_or(-self.forward()),
        }
    }

    /// Which way is ahead over the ground, for someone who looks along `sight`. It is not level. In
    /// an orthographic view from straight above, it is toward the top of the screen.
    pub fn heading(&self, sight: Vec3) -> Vec3 {
        match self.orthographic {
            Some(_) => (sight + self.up()).normalize(),
            None => sight,
        }
    }

    /// Half the height of the view at the depth of a point, in metres.
    pub fn half_height_at(&self, point: Vec3) -> f32 {
        match self.orthographic {
            Some(view) => view.half_height,
            None => (point - self.eye).dot(self.forward()).abs() * self.half_view(1.0).y,
        }
    }

    /// Half the width and height of the view, one metre ahead.
    pub fn half_view(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * (self.fov / 2.0).tan()
    }

    /// The line of sight through a point of the screen, from (0, 0) at the top left to (1, 1).
    pub fn ray(&self, screen: Vec2, aspect: f32) -> Ray {
        let offset = (screen - 0.5) * Vec2::new(2.0, -2.0);
        match self.orthographic {
            Some(view) => Ray {
                origin: self.eye
                    + self.rotation * (offset * view.half_size(aspect)).extend(-view.near),
                direction: self.forward(),
            },
            None => Ray {
                origin: self.eye,
                direction: self.rotation
                    * (offset * self.half_view(aspect)).extend(-1.0).normalize(),
            },
        }
    }

    /// Where a point is on the screen, as [`Self::ray`] measures it. `None` if it is behind the near plane.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let local = self.to_view_space(point);
        let depth = -local.z;
        let offset = match self.orthographic {
            Some(view) if depth > view.near => local.truncate() / view.half_size(aspect),
            None if depth > NEAR_PLANE => local.truncate() / depth / self.half_view(aspect),
            _ => return None,
        };
        Some(offset * Vec2::new(0.5, -0.5) + 0.5)
    }

    /// Whether any part of a sphere can be inside the view frustum.
    pub fn sphere_in_frustum(&self, center: Vec3, radius: f32, aspect: f32) -> bool {
        self.frustum(aspect).meets(Sphere { center, radius })
    }

    pub fn frustum(&self, aspect: f32) -> Frustum {
        let (half_size, half_view) = match self.orthographic {
            Some(view) => (view.half_size(aspect), Vec2::ZERO),
            None => (Vec2::ZERO, self.half_view(aspect)),
        };
        Frustum {
            camera: *self,
            half_size,
            half_view,
            plane_scale: half_view.map(|half| half.hypot(1.0)),
        }
    }

    /// The view-projection matrix for points given relative to the eye, with reversed depth.
    pub fn clip_from_relative(&self, aspect: f32) -> Mat4 {
        use glam::camera::rh::proj::directx::{orthographic, perspective_infinite_reverse};
        let clip_from_view = match self.orthographic {
            Some(view) => {
                let Vec2 { x, y } = view.half_size(aspect);
                orthographic(-x, x, -y, y, view.far, view.near)
            }
            None => perspective_infinite_reverse(self.fov, aspect, NEAR_PLANE),
        };
        clip_from_view * Mat4::from_quat(self.rotation.conjugate())
    }

    fn to_view_space(self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.eye)
    }
}

/// The four sides of a camera's view, worked out once for testing many spheres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    camera: Camera,
    /// Half the width and height of the view at the eye, and what they gain with each metre ahead.
    half_size: Vec2,
    half_view: Vec2,
    /// The lengths of the side planes' normals, which are not normalised.
    plane_scale: Vec2,
}

impl Frustum {
    /// Whether any part of a sphere can be inside.
    #[inline]
    pub fn meets(&self, sphere: Sphere) -> bool {
        let local = self.camera.to_view_space(sphere.center);
        let outside = local.truncate().abs() - self.half_size + local.z * self.half_view;
        outside.cmple(sphere.radius * self.plane_scale).all()
    }
}
