//! Shader permutations: one pass is compiled several times, with optional features left out.

use apsis_scene::{
    DebugView, Instance, Material, Mesh, ParticleShape, Pattern, PatternShape, Scene,
};
use wgpu::RenderPipeline;

bitflags::bitflags! {
    /// Shaders test these by name, as in `has(PAINT)`. Users' copies of `frame.wgsl` may declare
    /// them too, so neither a name nor a value can change.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Features: u32 {
        /// The procedural textures of boxes.
        const PATTERNS = 1;
        const PAINT = 1 << 1;
        /// Materials: image textures with their alpha test, and emission.
        const PICTURES = 1 << 2;
        /// Smooth-shaded terrain.
        const SMOOTH = 1 << 3;
        /// The clouds of the sky cube.
        const CLOUDS = 1 << 4;
        /// The frost and drunk effects.
        const EFFECTS = 1 << 5;
        /// The debug views.
        const DEBUG = 1 << 6;
        /// Patterns and paint on shapes other than the box.
        const SHAPES = 1 << 7;
        /// Conveyor belts, ice, cracks and climbing holds. They need `SHAPES`.
        const FINISHES = 1 << 8;
        /// Terrain with a climate, painted biomes, inland water or lava.
        const COVER = 1 << 9;
        /// Patterns drawn as materials, in place of the flat ones.
        const MATERIALS = 1 << 10;
        /// The shapes of particles, other than balls and sparks.
        const BLOB_SPRITES = 1 << 11;
        const SHOT_SPRITES = 1 << 12;
        const FLASH_SPRITES = 1 << 13;
    }
}

impl Features {
    /// All that [`Self::of_particle`] gives, in the order that they are drawn: shots lie over the rest.
    pub const PARTICLE_SETS: [Self; 4] = [
        Self::empty(),
        Self::BLOB_SPRITES,
        Self::FLASH_SPRITES,
        Self::SHOT_SPRITES,
    ];

    /// What every pass of a scene needs. Only the permutation with all features has the debug views.
    pub fn required_by(scene: &Scene) -> Self {
        if scene.debug_view == DebugView::Lit {
            Self::empty()
        } else {
            Self::all()
        }
    }

    /// `mesh` is the instance's own, or one of its LODs.
    pub fn of_material(instance: &Instance, mesh: &Mesh) -> Self {
        let mut features = Self::empty();
        if instance.pattern != Pattern::Plain {
            features.insert(Self::PATTERNS);
        }
        if instance.paint_index.is_some() {
            features.insert(Self::PATTERNS | Self::PAINT);
        }
        if instance.detail.has_finish() {
            features.insert(Self::SHAPES | Self::FINISHES);
        } else if instance.detail.shape != PatternShape::Box {
            features.insert(Self::SHAPES);
        }
        if instance.detail.style.is_some() {
            features.insert(Self::MATERIALS);
        }
        if mesh.materials().next().is_some() {
            features.insert(Self::PICTURES);
        }
        features
    }

    pub fn of_particle(shape: ParticleShape) -> Self {
        match shape {
            ParticleShape::Ball | ParticleShape::Spark => Self::empty(),
            ParticleShape::Blob => Self::BLOB_SPRITES,
            ParticleShape::Flame | ParticleShape::Shard | ParticleShape::Bolt => Self::SHOT_SPRITES,
            ParticleShape::Star
            | ParticleShape::Ring
            | ParticleShape::Puff
            | ParticleShape::Streak => Self::FLASH_SPRITES,
        }
    }

    /// A shadow needs its mesh's textures only for their alpha test.
    pub fn of_shadow(mesh: &Mesh) -> Self {
        let mut textures = mesh.materials().flat_map(Material::textures);
        if textures.any(|texture| texture.alpha_tested) {
            Self::PICTURES
        } else {
            Self::empty()
        }
    }
}

/// The pipelines of one pass.
pub(crate) struct Permutations {
    /// From the cheapest.
    pub reduced: Vec<(Features, RenderPipeline)>,
    /// With every feature.
    pub full: RenderPipeline,
}

impl Permutations {
    /// The cheapest pipeline that has these features.
    pub fn select(&self, needed: Features) -> &RenderPipeline {
        for (features, pipeline) in &self.reduced {
            if features.contains(needed) {
                return pipeline;
            }
        }
        &self.full
    }
}
