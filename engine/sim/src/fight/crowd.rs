//! Everyone's boxes, sorted so that those near a point are quick to find, and pushing them apart.

use crate::world::Tick;
use crate::{Character, Cuboid, Intent, Rules, TICK, Team, World};
use glam::Vec3;

/// The width of the slices of space that each team is sorted into.
const SLICE: f32 = 6.0;

/// A number that orders points by their slice along X, and then along Z.
fn rank(slice: i32, z: f32) -> i64 {
    (i64::from(slice) << 32) + i64::from((z * 16.0) as i32)
}

fn slice(x: f32) -> i32 {
    (x / SLICE) as i32
}

struct Member {
    rank: i64,
    /// Its place in the world's list.
    index: usize,
    hit_box: Cuboid,
    radius: f32,
}

pub(crate) struct Crowd {
    /// For each team, by rank.
    teams: [Vec<Member>; 2],
    /// The radius of the largest of each team.
    widest: [f32; 2],
}

impl Crowd {
    pub fn new(world: &World, rules: &Rules) -> Self {
        let mut teams = [Vec::new(), Vec::new()];
        for (index, actor) in world
            .actors
            .iter()
            .enumerate()
            .filter(|(_, actor)| actor.is_up())
        {
            let hit_box = actor.hit_box(rules);
            teams[actor.team as usize].push(Member {
                rank: rank(slice(hit_box.center.x), hit_box.center.z),
                index,
                hit_box,
                radius: hit_box.half.length(),
            });
        }
        for team in &mut teams {
            team.sort_by_cached_key(|member| member.rank);
        }
        Self {
            widest: teams
                .each_ref()
                .map(|team| team.iter().map(|member| member.radius).fold(0.0, f32::max)),
            teams,
        }
    }

    /// Visits those of a team whose boxes may come within `reach` of a point.
    pub fn near(&self, team: Team, point: Vec3, reach: f32, mut visit: impl FnMut(usize, &Cuboid)) {
        let members = &self.teams[team as usize];
        let span = reach + self.widest[team as usize];
        let mut offer = |member: &Member| {
            if member.hit_box.center.distance_squared(point)
                < (reach + member.radius) * (reach + member.radius)
            {
                visit(member.index, &member.hit_box);
            }
        };
        if members.len() < 8 {
            return members.iter().for_each(offer);
        }
        for slice in slice(point.x - span)..=slice(point.x + span) {
            let low = rank(slice, point.z - span);
            let high = rank(slice, point.z + span);
            let first = members.partition_point(|member| member.rank < low);
            members[first..]
                .iter()
                .take_while(|member| member.rank <= high)
                .for_each(&mut offer);
        }
    }
}

/// For two upright boxes that overlap: the level direction that parts the first from the second soonest, and how far.
fn overlap(one: &Cuboid, other: &Cuboid) -> Option<(Vec3, f32)> {
    let depth = |axis: Vec3| {
        let [own, its] = [one, other].map(|hit_box| {
            (hit_box.rotation.conjugate() * axis)
                .abs()
                .dot(hit_box.half)
        });
        let apart = (one.center - other.center).dot(axis);
        (
            if apart < 0.0 { -axis } else { axis },
            own + its - apart.abs(),
        )
    };
    let sides = [one, other]
        .into_iter()
        .flat_map(|hit_box| [Vec3::X, Vec3::Z].map(|side| depth(hit_box.rotation * side)));
    let soonest = sides
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|(_, least)| *least > 0.0);
    // Those four axes and up settle it for boxes that stand alike, but round a planet they lean apart.
    let lean_apart = (one.rotation * Vec3::Y).dot(other.rotation * Vec3::Y) < 0.99;
    soonest.filter(|_| {
        if lean_apart {
            one.gap_to(other) < 0.0
        } else {
            depth(one.rotation * Vec3::Y).1 > 0.0
        }
    })
}

impl World {
    pub(crate) fn bump(&mut self, tick: &Tick<'_>, crowd: &Crowd, intents: &[Option<Intent>]) {
        let cast = &tick.rules.cast;
        // The wider of two gives less way, and one that cannot move gives none.
        let mobility = |world: &Self, index: usize, hit_box: &Cuboid| {
            let rooted = intents[index].is_none()
                || world.actors[index]
                    .character(cast)
                    .is_some_and(Character::is_turret);
            if rooted {
                0.0
            } else {
                1.0 / (hit_box.half.x * hit_box.half.x)
            }
        };
        for own in crowd.teams.iter().flatten() {
            let give = mobility(self, own.index, &own.hit_box);
            let mut push = Vec3::ZERO;
            let mut kick = Vec3::ZERO;
            for team in [Team::First, Team::Second]
                .into_iter()
                .filter(|_| give > 0.0)
            {
                crowd.near(team, own.hit_box.center, own.radius, |index, hit_box| {
                    let Some((way, depth)) = (index != own.index)
                        .then(|| overlap(&own.hit_box, hit_box))
                        .flatten()
                    else {
                        return;
                    };
                    let way = if own.hit_box.center == hit_box.center && index < own.index {
                        -way
                    } else {
                        way
                    };
                    let share = give / (give + mobility(self, index, hit_box));
                    let closing = (self.actors[index].body.run - self.actors[own.index].body.run)
                        .dot(way)
                        .max(0.0);
                    push += way * depth * share;
                    kick += way * closing * share * (1.0 + cast.bounce);
                });
            }
            let body = &mut self.actors[own.index].body;
            body.shove = push
                .reject_from_normalized(body.up)
                .clamp_length_max(20.0 * TICK);
            body.run += kick.reject_from_normalized(body.up).clamp_length_max(20.0);
        }
    }
}
