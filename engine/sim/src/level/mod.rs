//! A layout, built so that it can be asked what is where.

mod gravity;
mod hull;
mod layout;
mod local;
mod motion;
mod ray;
mod reseat;
mod setup;

pub use hull::{Hull, Hulls};
pub use layout::*;
pub(crate) use local::LocalLevel;
pub use motion::{Motion, Waypoint};
pub use ray::Hit;
pub use setup::*;

use crate::nav::Ground;
use crate::{Cuboid, Sheets, Solid};
use apsis_planet::Terrain;
use glam::{Affine3A, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub struct Level {
    layout: Arc<Layout>,
    /// The boxes in the layout's order, then the models that collide.
    objects: Vec<Object>,
    /// The broad phase. A moving box is entered with all the room that it ever takes.
    tree: Bvh,
    anything_moves: bool,
    planets: Vec<Globe>,
    /// The height under which a body has fallen off.
    abyss: f32,
    sheets: Sheets,
    /// Made when a bot first asks.
    ground: OnceLock<Arc<Ground>>,
}

/// A planet in its place.
#[derive(Clone)]
pub struct Globe {
    pub center: Vec3,
    pub terrain: Arc<Terrain>,
    /// The radius of its sea, or 0.
    pub sea: f32,
}

#[derive(Clone)]
struct Object {
    solid: Solid,
    home: Cuboid,
    /// Zero unless it moves.
    top_speed: f32,
    /// For a model that collides as its triangles; `home` is then its bounding box.
    triangles: Option<(Arc<Hull>, Affine3A)>,
}

impl Object {
    /// All the room that it ever takes.
    fn room(&self, layout: &Layout) -> Aabb {
        let (low, high) = match self.solid {
            Solid::Block(index) => layout.blocks[index].motion.envelope(&self.home),
            _ => (
                self.home.center - self.home.extent(),
                self.home.center + self.home.extent(),
            ),
        };
        Aabb::new(low, high)
    }
}

/// A convex part of a solid.
pub(crate) enum Piece {
    Cuboid(Cuboid),
    Triangle([Vec3; 3]),
}

impl Level {
    /// Terrain that `earlier` has computed is kept where a planet's shape is unchanged.
    pub fn new(layout: Arc<Layout>, hulls: &Hulls, earlier: Option<&Level>) -> Self {
        let globe = |placed: &PlacedPlanet| {
            let mut known = earlier
                .into_iter()
                .flat_map(|level| &level.planets)
                .map(|globe| &globe.terrain);
            let kept = known
                .find(|terrain| *terrain.shape() == placed.planet.shape)
                .cloned();
            let terrain = kept.unwrap_or_else(|| Arc::new(Terrain::new(&placed.planet.shape)));
            Globe {
                center: placed.center,
                sea: placed.planet.sea_radius(&terrain),
                terrain,
            }
        };
        let planets: Vec<_> = layout.planets.iter().map(globe).collect();

        let blocks = layout
            .blocks
            .iter()
            .enumerate()
            .map(|(index, block)| Object {
                solid: Solid::Block(index),
                home: block.home(),
                top_speed: block.motion.top_speed(block.size / 2.0),
                triangles: None,
            });
        let solid_models = layout
            .models
            .iter()
            .enumerate()
            .filter(|(_, model)| model.collision != Collision::None);
        let models = solid_models.map(|(index, model)| {
            let hull = hulls.get(&model.file.path);
            let triangles = hull.filter(|_| model.collision == Collision::Triangles);
            Object {
                solid: Solid::Model(index),
                home: model.bounds(hulls),
                top_speed: 0.0,
                triangles: triangles.map(|hull| (hull.clone(), model.world_from_file())),
            }
        });
        let objects: Vec<_> = blocks.chain(models).collect();

        let rooms: Vec<_> = objects.iter().map(|object| object.room(&layout)).collect();
        let undersides = layout
            .planets
            .iter()
            .map(|placed| placed.center.y - placed.planet.shape.radius);
        let lowest = rooms
            .iter()
            .map(|room| room.mins.y)
            .chain(undersides)
            .reduce(f32::min);
        let mut level = Self {
            sheets: Sheets::default(),
            ground: OnceLock::new(),
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &rooms),
            anything_moves: objects.iter().any(|object| object.top_speed > 0.0),
            abyss: layout.water.as_ref().map_or(
                lowest.map_or(f32::MIN, |lowest| lowest - layout.settings.fall_depth),
                |water| water.height - 0.3,
            ),
            layout,
            objects,
            planets,
        };
        level.sheets = Sheets::new(&level);
        level
    }

    pub fn sheets(&self) -> &Sheets {
        &self.sheets
    }

    /// Where bots can go: on the planet at the start, or else on the boxes. Tuning never rearranges it.
    pub fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| Arc::new(Ground::for_bots(self)))
    }

    /// This level with some solids somewhere else, or with none listed, the goal.
    pub(crate) fn with_moved(&self, solids: &[Solid], by: Vec3) -> Self {
        let mut level = self.clone();
        if solids.is_empty()
            && let Some(goal) = &mut Arc::make_mut(&mut level.layout).goal
        {
            goal.center += by;
        }
        for solid in solids {
            if let Solid::Planet(index) = solid {
                level.planets[*index].center += by;
            } else if let Some(index) = self.index_of(*solid) {
                let object = &mut level.objects[index];
                object.home.center += by;
                if let Some((_, world_from_file)) = &mut object.triangles {
                    *world_from_file = Affine3A::from_translation(by) * *world_from_file;
                }
                level.tree.insert(object.room(&self.layout), index as u32);
            }
        }
        level.abyss += by.y.min(0.0);
        level
    }

    fn index_of(&self, solid: Solid) -> Option<usize> {
        self.objects
            .binary_search_by_key(&solid, |object| object.solid)
            .ok()
    }

    /// A box, or a colliding model's bounding box, at `time` in ticks.
    pub fn cuboid(&self, solid: Solid, time: f64) -> Option<Cuboid> {
        self.index_of(solid)
            .map(|index| self.pose(&self.objects[index], time))
    }

    /// No point of the solid ever moves faster.
    pub(crate) fn top_speed(&self, solid: Solid) -> f32 {
        self.index_of(solid)
            .map_or(0.0, |index| self.objects[index].top_speed)
    }

    /// The hull of a model that collides as its triangles, and where it stands.
    pub(crate) fn triangles(&self, solid: Solid) -> Option<&(Arc<Hull>, Affine3A)> {
        self.objects[self.index_of(solid)?].triangles.as_ref()
    }

    /// The boxes and models that ever come within `reach` of a box's bounds.
    pub(crate) fn solids_near(&self, cuboid: &Cuboid, reach: f32) -> Vec<Solid> {
        let room = Aabb::from_half_extents(cuboid.center, cuboid.extent() + reach);
        self.tree
            .intersect_aabb(&room)
            .map(|index| self.objects[index as usize].solid)
            .collect()
    }

    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub fn planets(&self) -> &[Globe] {
        &self.planets
    }

    /// Every box, and the bounding box of every model that collides, at `time` in ticks.
    pub fn cuboids(&self, time: f64) -> impl Iterator<Item = (Solid, Cuboid)> {
        self.objects
            .iter()
            .map(move |object| (object.solid, self.pose(object, time)))
    }

    fn pose(&self, object: &Object, time: f64) -> Cuboid {
        self.unshifted().pose(object, time)
    }

    /// Where a solid is at some times. `None` for one that never moves.
    pub fn poses<const N: usize>(&self, solid: Solid, times: [f64; N]) -> Option<[Cuboid; N]> {
        self.unshifted().poses(solid, times)
    }

    pub(crate) fn is_empty_within(&self, point: Vec3, reach: f32) -> bool {
        self.tree
            .intersect_aabb(&Aabb::new(point - reach, point + reach))
            .next()
            .is_none()
            && self.planets.iter().all(|globe| {
                point.distance(globe.center) > globe.terrain.ceiling().max(globe.sea) + reach
            })
    }
}
