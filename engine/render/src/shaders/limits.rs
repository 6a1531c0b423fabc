//! The sizes of the effects' arrays and generated geometry, as constants for the shaders.

use crate::procedural_geometry::{BULGE_GRID_SIZE, MOTE_BOX_SIZE, TUFT_BLADES};
use crate::uniforms::{MAX_DIVERS, MAX_LAMPS, MAX_RIPPLES, MAX_WALKERS};

pub(super) const INTEGERS: &[(&str, u32)] = &[
    ("MAX_LAMPS", MAX_LAMPS as u32),
    ("MAX_RIPPLES", MAX_RIPPLES as u32),
    ("MAX_WALKERS", MAX_WALKERS as u32),
    ("MAX_DIVERS", MAX_DIVERS as u32),
    ("BULGE_GRID_SIZE", BULGE_GRID_SIZE),
    ("TUFT_BLADES", TUFT_BLADES),
];

pub(super) const FLOATS: &[(&str, f32)] = &[("MOTE_BOX_SIZE", MOTE_BOX_SIZE)];
