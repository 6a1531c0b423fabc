//! A spatial index of the living fighters' hit boxes, built once a tick for projectiles and separation.
//!
//! It does the job of a spatial hash with one sorted list for each team: space is cut into slabs
//! along X, and each slab is ordered along Z, so a query is one binary search for each slab.

use crate::rules::Rules;
use crate::world::World;
use apsis_level::Team;
use apsis_movement::Cuboid;
use glam::Vec3;

/// Metres.
const SLAB_WIDTH: f32 = 6.0;
/// Steps for each metre along Z in a sort key.
const KEY_STEPS_PER_METRE: f32 = 16.0;
/// A team with fewer members than this is quicker to scan whole.
const MIN_SEARCHED_TEAM: usize = 8;

/// One fighter in the index.
pub(super) struct Proxy {
    sort_key: i64,
    pub actor_index: usize,
    pub hit_box: Cuboid,
    /// The radius of the hit box's bounding sphere.
    pub radius: f32,
}

#[derive(Default)]
struct TeamProxies {
    /// In order of their sort keys.
    proxies: Vec<Proxy>,
    max_radius: f32,
}

pub(crate) struct Broadphase {
    teams: [TeamProxies; 2],
}

impl Broadphase {
    pub fn new(world: &World, rules: &Rules) -> Self {
        let mut teams = <[TeamProxies; 2]>::default();
        for (actor_index, actor) in world.actors.iter().enumerate() {
            if !actor.is_up() {
                continue;
            }
            let hit_box = actor.hit_box(rules);
            let radius = hit_box.half_extents.length();
            let team = &mut teams[actor.team as usize];
            team.max_radius = team.max_radius.max(radius);
            team.proxies.push(Proxy {
                sort_key: sort_key(slab_of(hit_box.center.x), hit_box.center.z),
                actor_index,
                hit_box,
                radius,
            });
        }
        for team in &mut teams {
            team.proxies.sort_by_cached_key(|proxy| proxy.sort_key);
        }
        Self { teams }
    }

    pub(super) fn proxies(&self) -> impl Iterator<Item = &Proxy> {
        self.teams.iter().flat_map(|team| &team.proxies)
    }

    /// Visits each member of a team whose bounding sphere overlaps the given sphere.
    pub(super) fn query_sphere(
        &self,
        team: Team,
        center: Vec3,
        radius: f32,
        mut visit: impl FnMut(&Proxy),
    ) {
        let TeamProxies {
            proxies,
            max_radius,
        } = &self.teams[team as usize];
        if proxies.len() < MIN_SEARCHED_TEAM {
            for proxy in proxies {
                if proxy.overlaps_sphere(center, radius) {
                    visit(proxy);
                }
            }
            return;
        }
        let extent = radius + max_radius;
        for slab in slab_of(center.x - extent)..=slab_of(center.x + extent) {
            let min_key = sort_key(slab, center.z - extent);
            let max_key = sort_key(slab, center.z + extent);
            let start = proxies.partition_point(|proxy| proxy.sort_key < min_key);
            for proxy in &proxies[start..] {
                if proxy.sort_key > max_key {
                    break;
                }
                if proxy.overlaps_sphere(center, radius) {
                    visit(proxy);
                }
            }
        }
    }
}

impl Proxy {
    fn overlaps_sphere(&self, center: Vec3, radius: f32) -> bool {
        let radii = radius + self.radius;
        self.hit_box.center.distance_squared(center) < radii * radii
    }
}

fn slab_of(x: f32) -> i32 {
    (x / SLAB_WIDTH) as i32
}

/// Orders points by their slab, and then along Z.
fn sort_key(slab: i32, z: f32) -> i64 {
    (i64::from(slab) << 32) + i64::from((z * KEY_STEPS_PER_METRE) as i32)
}
