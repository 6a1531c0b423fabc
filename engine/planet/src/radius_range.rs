//! A range of distances from a planet's centre.

/// In metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RadiusRange {
    pub lowest: f32,
    pub highest: f32,
}

impl RadiusRange {
    pub(crate) fn enclosing(radii: &[f32]) -> Self {
        let mut lowest = f32::MAX;
        let mut highest = f32::MIN;
        for &radius in radii {
            lowest = lowest.min(radius);
            highest = highest.max(radius);
        }
        Self { lowest, highest }
    }
}
