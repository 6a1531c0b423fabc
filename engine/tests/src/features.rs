//! Counts the levels that use each feel, shape and piece, by looking at the finished layouts.

use crate::levels::RandomLevel;
use crate::presets::PRESETS;
use apsis_files::PresetKind;
use apsis_sim::{Block, BlockShape, Layout, Teleporter, ZoneKind};
use glam::Vec3;

/// A shape whose own up has a smaller cosine with the world's is tilted.
const UPRIGHT_COSINE: f32 = 0.999;

struct Feature<T> {
    name: &'static str,
    is_in: fn(&T) -> bool,
}

const fn feature<T>(name: &'static str, is_in: fn(&T) -> bool) -> Feature<T> {
    Feature { name, is_in }
}

const SHAPES: &[Feature<Block>] = &[
    feature("box", |block| block.shape == BlockShape::Box),
    feature("wedge", |block| block.shape == BlockShape::Wedge),
    feature("stairs", |block| block.shape == BlockShape::Stairs),
    feature("cylinder", |block| block.shape == BlockShape::Cylinder),
    feature("sphere", |block| block.shape == BlockShape::Sphere),
    feature("turned", |block| block.rotation.y % 90.0 != 0.0),
    feature("tilted", |block| {
        (block.rest_pose().rotation * Vec3::Y).y < UPRIGHT_COSINE
    }),
];

const PLATFORMS: &[Feature<Block>] = &[
    feature("moving", |block| !block.motion.waypoints.is_empty()),
    feature("bobbing", |block| block.motion.bob > 0.0),
    feature("turning", |block| block.motion.turn != Vec3::ZERO),
    feature("crumbling", |block| block.crumble > 0.0),
    feature("conveyor", |block| block.conveyor != 0.0),
    feature("ice", |block| block.ice > 0.0),
    feature("climbable", |block| block.climbable),
];

const PIECES: &[Feature<Layout>] = &[
    feature("spring", |layout| !layout.springs.is_empty()),
    feature("teleporter onward", |layout| {
        layout
            .teleporters
            .iter()
            .any(|pad| !leads_back(layout, pad))
    }),
    feature("teleporter back", |layout| {
        layout.teleporters.iter().any(|pad| leads_back(layout, pad))
    }),
    feature("hazard", |layout| !layout.hazards.is_empty()),
    feature("direction zone", |layout| {
        has_zone(layout, ZoneKind::Direction)
    }),
    feature("point zone", |layout| has_zone(layout, ZoneKind::Point)),
    feature("cylinder zone", |layout| {
        has_zone(layout, ZoneKind::Cylinder)
    }),
    feature("coin", |layout| !layout.coins.is_empty()),
    feature("checkpoint", |layout| !layout.checkpoints.is_empty()),
    feature("attachment", |layout| !layout.attachments().is_empty()),
    feature("planet", |layout| !layout.planets.is_empty()),
];

fn leads_back(layout: &Layout, teleporter: &Teleporter) -> bool {
    let start = layout.player.start;
    teleporter.to.distance(start) < teleporter.position.distance(start)
}

fn has_zone(layout: &Layout, kind: ZoneKind) -> bool {
    layout.gravity_zones.iter().any(|zone| zone.kind == kind)
}

/// Each name, with the number of levels that use it.
pub type Counts = Vec<(&'static str, usize)>;

pub struct FeatureCounts {
    pub feels: Counts,
    pub shapes: Counts,
    pub pieces: Counts,
}

impl FeatureCounts {
    pub fn of(levels: &[RandomLevel]) -> Self {
        let count =
            |uses: &dyn Fn(&RandomLevel) -> bool| levels.iter().filter(|level| uses(level)).count();
        let in_blocks = |feature: &Feature<Block>| {
            let levels = count(&|level| level.rules.layout.blocks.iter().any(feature.is_in));
            (feature.name, levels)
        };
        let in_layout = |feature: &Feature<Layout>| {
            let levels = count(&|level| (feature.is_in)(&level.rules.layout));
            (feature.name, levels)
        };
        let mut feels = Vec::new();
        for (name, preset) in PRESETS.iter() {
            if preset.kind == PresetKind::Feel {
                feels.push((name.as_str(), count(&|level| level.feel_name == name)));
            }
        }
        let platforms = PLATFORMS.iter().map(in_blocks);
        Self {
            feels,
            shapes: SHAPES.iter().map(in_blocks).collect(),
            pieces: platforms.chain(PIECES.iter().map(in_layout)).collect(),
        }
    }

    /// What no level uses.
    pub fn unused(&self) -> Vec<&'static str> {
        let all = self.feels.iter().chain(&self.shapes).chain(&self.pieces);
        all.filter(|(_, count)| *count == 0)
            .map(|(name, _)| *name)
            .collect()
    }
}
