//! One pass, built several times with parts of its shader left out.

use wgpu::RenderPipeline;

/// The bits of `FEATURES` in `frame.wgsl`.
pub(crate) mod feature {
    pub const PATTERNS: u32 = 1;
    pub const PAINT: u32 = 2;
    pub const PICTURES: u32 = 4;
    pub const SMOOTH: u32 = 8;
    pub const CLOUDS: u32 = 16;
    pub const EFFECTS: u32 = 32;
    pub const ALL: u32 = 127;
}

pub(crate) struct Variants {
    /// From the cheapest.
    lean: Vec<(u32, RenderPipeline)>,
    whole: RenderPipeline,
}

impl Variants {
    pub fn new<E>(
        lean: &[u32],
        mut build: impl FnMut(u32) -> Result<RenderPipeline, E>,
    ) -> Result<Self, E> {
        let whole = build(feature::ALL)?;
        Ok(Self {
            whole,
            lean: lean
                .iter()
                .map(|features| Ok((*features, build(*features)?)))
                .collect::<Result<_, E>>()?,
        })
    }

    /// The cheapest that has these features.
    pub fn with(&self, needed: u32) -> &RenderPipeline {
        self.lean
            .iter()
            .find(|(features, _)| features & needed == needed)
            .map_or(&self.whole, |(_, pipeline)| pipeline)
    }
}
