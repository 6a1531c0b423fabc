//! Which mesh instances the camera can see.

use apsis_scene::{Frustum, Instance, LodRequest, Quality, Scene, Sphere};
use glam::{Vec2, Vec3};

/// An instance whose radius on the screen is under this many pixels is culled.
const MIN_PIXEL_RADIUS: f32 = 0.4;

/// All that culling for the camera depends on, so equal views see the same instances.
#[derive(Clone, PartialEq)]
pub(crate) struct CameraView {
    pub eye: Vec3,
    pub frustum: Frustum,
    /// The width of a pixel, one metre from the eye.
    pub pixel_size_per_metre: f32,
    /// The width of a pixel at any distance, for an orthographic camera.
    fixed_pixel_size: Option<f32>,
    /// Levels of detail are chosen as if a pixel were this many times as wide.
    lod_bias: f32,
    /// One inside each planet. Horizons are those of the eye, so an orthographic camera has none.
    occluders: Vec<Sphere>,
}

impl CameraView {
    /// For a target of `size` pixels.
    pub fn new(scene: &Scene, size: Vec2, quality: &Quality) -> Self {
        let orthographic = scene.camera.orthographic;
        Self {
            fixed_pixel_size: orthographic.map(|view| 2.0 * view.half_height / size.y),
            lod_bias: quality.cell_pixels / Quality::HIGH.cell_pixels,
            eye: scene.camera.eye,
            frustum: scene.camera.frustum(size.x / size.y),
            pixel_size_per_metre: 2.0 * scene.camera.half_view(1.0).y / size.y,
            occluders: scene
                .planets
                .iter()
                .filter(|_| orthographic.is_none())
                .map(|planet| planet.occluder())
                .collect(),
        }
    }

    /// The width of a pixel at a distance from the eye.
    pub fn pixel_size(&self, distance: f32) -> f32 {
        self.fixed_pixel_size
            .unwrap_or(self.pixel_size_per_metre * distance)
    }

    /// `bounds` and `scale` are the instance's [`world_bounds`] and [`max_scale`].
    pub fn lod_request<'a>(
        &self,
        instance: &'a Instance,
        bounds: Sphere,
        scale: f32,
    ) -> LodRequest<'a> {
        let distance = bounds.center.distance(self.eye);
        let nearest_distance = (distance - bounds.radius).max(1e-3 * bounds.radius);
        LodRequest {
            mesh: &instance.mesh,
            pixel_size: self.pixel_size(nearest_distance) * self.lod_bias / scale,
        }
    }

    /// Culls by size, frustum and horizon.
    pub fn sees(&self, bounds: Sphere) -> bool {
        let eye = self.eye;
        bounds.radius > MIN_PIXEL_RADIUS * self.pixel_size(bounds.center.distance(eye))
            && self.frustum.meets(bounds)
            && !self
                .occluders
                .iter()
                .any(|occluder| occluder.occludes(bounds, eye))
    }
}

/// An upper bound on how much an instance's transform stretches any direction, even if it shears.
pub(crate) fn max_scale(instance: &Instance) -> f32 {
    let matrix = instance.world_from_model.matrix3;
    let gram = matrix.transpose() * matrix;
    let row_sums = gram.abs() * Vec3::ONE;
    row_sums.max_element().sqrt()
}

/// `mesh_bounds` is in model space, and `scale` is the instance's [`max_scale`].
pub(crate) fn world_bounds(instance: &Instance, mesh_bounds: Sphere, scale: f32) -> Sphere {
    Sphere {
        center: instance
            .world_from_model
            .transform_point3(mesh_bounds.center),
        radius: mesh_bounds.radius * scale,
    }
}

/// What instances are sorted by: the square of the distance from the eye to an instance's origin.
pub(crate) fn sort_depth(instance: &Instance, eye: Vec3) -> f32 {
    eye.distance_squared(instance.world_from_model.translation.into())
}
