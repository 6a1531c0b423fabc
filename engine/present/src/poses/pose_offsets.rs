//! The channels through which a move animates a character and the camera.

/// Each channel is 0 at rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PoseOffsets {
    /// Radians that the body leans forward.
    pub lean: f32,
    /// Positive stretches the body and negative squashes it. It is scaled by the feel's squash.
    pub stretch: f32,
    /// Radians that the arms are raised to the sides.
    pub arm_spread: f32,
    /// The strength of the jet pack's flames, up to 1.
    pub thrust: f32,
    /// The share of the feel's field-of-view kick, up to 1.
    pub fov_kick: f32,
    /// The share of the feel's camera dip, up to 1.
    pub camera_dip: f32,
}
