//! The steps that build a navigation mesh.

use super::clearance::{Clearance, KeepOuts};
use super::jump_edges::add_jump_edges;
use super::nav_mesh::NavMesh;
use super::node::{NavEdge, NavNode, Patch};
use super::region::find_regions;
use super::settings::{Agent, Detail, Settings};
use super::solid_patch::build_solid_patch;
use super::terrain_patch::build_terrain_patch;
use crate::box_tree::BoxTree;
use crate::cancel::CancelCheck;
use apsis_level::Level;
use apsis_movement::{Feel, Solid};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use std::sync::{Arc, OnceLock};

/// Even cells are widened to keep to about this many on the boxes and models.
const MAX_EVEN_CELLS: f32 = 30_000.0;

/// A mesh of the level as it was before an edit, and the boxes outside which nothing has changed.
#[derive(Clone, Copy)]
pub(crate) struct EarlierMesh<'a> {
    pub mesh: &'a NavMesh,
    pub changed: &'a [Aabb],
}

impl NavMesh {
    /// Metres between the nodes of the meshes that bots use. Recordings depend on them.
    pub const BOT_SPACING_ON_PLANET: f32 = 2.6;
    pub const BOT_SPACING_ON_BOXES: f32 = 2.0;

    /// The mesh of every solid, with cells as large as obstacles allow.
    pub(crate) fn new(
        level: &Level,
        feel: &Feel,
        earlier: Option<EarlierMesh<'_>>,
        is_cancelled: CancelCheck,
    ) -> Self {
        let settings = Settings {
            agent: Agent::of(feel),
            detail: Detail::Adaptive,
            bounds: None,
        };
        let mut solids: Vec<_> = level.cuboids(0.0).map(|(solid, _)| solid).collect();
        solids.extend((0..level.planets().len()).map(Solid::Planet));
        let earlier = earlier.filter(|earlier| earlier.mesh.settings == settings);
        Self::build(level, settings, &solids, earlier, is_cancelled)
    }

    /// The same, of only the floors that meet a box.
    pub(crate) fn within(
        level: &Level,
        feel: &Feel,
        bounds: Aabb,
        is_cancelled: CancelCheck,
    ) -> Self {
        let settings = Settings {
            agent: Agent::of(feel),
            detail: Detail::Adaptive,
            bounds: Some(bounds),
        };
        let mut solids = level.solids_in(bounds);
        solids.sort_unstable();
        solids.extend((0..level.planets().len()).map(Solid::Planet));
        Self::build(level, settings, &solids, None, is_cancelled)
    }

    /// The mesh of a planet, or with none, of the boxes and models that stand still. Its nodes are `spacing`
    /// metres apart, or more where there would be too many. Standing jumps join its regions.
    pub fn even(
        level: &Level,
        planet: Option<usize>,
        feel: &Feel,
        mut spacing: f32,
        is_cancelled: CancelCheck,
    ) -> Self {
        let mut solids = Vec::from_iter(planet.map(Solid::Planet));
        if planet.is_none() {
            let mut area = 0.0;
            for (solid, cuboid) in level.cuboids(0.0) {
                if !level.is_moving(solid) && !level.is_scenery(solid) {
                    solids.push(solid);
                    let (axis, _) = cuboid.axis_along(level.up(cuboid.center));
                    area += 4.0 * cuboid.half_extents.element_product()
                        / cuboid.half_extents[axis].max(1e-6);
                }
            }
            spacing = spacing.max((area / MAX_EVEN_CELLS).sqrt());
        }
        let settings = Settings {
            agent: Agent::of(feel),
            detail: Detail::Even(spacing),
            bounds: None,
        };
        let mut mesh = Self::build(level, settings, &solids, None, is_cancelled);
        add_jump_edges(&mut mesh, level, feel, is_cancelled);
        mesh
    }

    /// The mesh that bots use: on the planet at the start, or else on the boxes and models. It is built for
    /// the reference feel, so that tuning never rearranges it.
    pub fn for_bots(level: &Level) -> Self {
        let planet = level.planet_index(level.gravity_at(level.layout().player.start));
        let spacing = match planet {
            Some(_) => Self::BOT_SPACING_ON_PLANET,
            None => Self::BOT_SPACING_ON_BOXES,
        };
        Self::even(level, planet, &Feel::reference(), spacing, &|| false)
    }

    /// `solids` are in order.
    fn build(
        level: &Level,
        settings: Settings,
        solids: &[Solid],
        earlier: Option<EarlierMesh<'_>>,
        is_cancelled: CancelCheck,
    ) -> Self {
        let keep_outs = KeepOuts::new(level, settings.detail);
        let clearance = Clearance {
            level,
            settings: &settings,
            keep_outs: &keep_outs,
            rider_of: None,
        };
        let mut mesh = Self {
            nodes: Vec::new(),
            regions: Vec::new(),
            spacing: settings.terrain_spacing(),
            settings,
            keep_outs: KeepOuts::default(),
            patches: Vec::new(),
            point_index: OnceLock::new(),
            wall_links: OnceLock::new(),
            region_tree: BoxTree::default(),
        };
        for &solid in solids {
            let patch = match (
                earlier.and_then(|earlier| earlier.unchanged_patch(level, solid)),
                solid,
            ) {
                (Some(patch), _) => patch,
                (None, Solid::Planet(index)) => Arc::new(build_terrain_patch(clearance, index)),
                (None, _) => Arc::new(build_solid_patch(clearance, solid, is_cancelled)),
            };
            if is_cancelled() {
                break;
            }
            mesh.add_patch(patch);
        }
        mesh.join_patches(clearance);
        mesh.regions = find_regions(&mut mesh.nodes, level, &settings.agent);
        mesh.region_tree = BoxTree::new(mesh.regions.iter().map(|region| region.bounds).collect());
        mesh.keep_outs = keep_outs;
        mesh
    }

    fn add_patch(&mut self, patch: Arc<Patch>) {
        let first = self.nodes.len();
        if patch.spacing > 0.0 {
            self.spacing = patch.spacing;
        }
        for node in &patch.nodes {
            let edges = node.edges.iter().map(|edge| NavEdge {
                to: edge.to + first as u32,
                ..*edge
            });
            self.nodes.push(NavNode {
                edges: edges.collect(),
                fragments: node.fragments.clone(),
                ..*node
            });
        }
        self.patches.push((first, patch));
    }
}

impl EarlierMesh<'_> {
    fn unchanged_patch(&self, level: &Level, solid: Solid) -> Option<Arc<Patch>> {
        let (_, patch) = self.mesh.patch_of(solid)?;
        let height = self.mesh.settings.agent.height();
        let bounds = level.swept_bounds(solid)?.loosened(height);
        let touches = |changed: &Aabb| {
            // Most of what is inside a planet's box is far from its ground.
            let is_terrain = matches!(solid, Solid::Planet(_));
            changed.intersects(&bounds)
                && (!is_terrain || !patch.tree.overlapping(&changed.loosened(height)).is_empty())
        };
        (!self.changed.iter().any(touches)).then(|| patch.clone())
    }
}
