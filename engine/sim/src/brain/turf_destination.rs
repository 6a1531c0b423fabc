//! Where a turf player goes next: the best of a few random places, by a utility score.

use super::perception::Perception;
use crate::random::RandomStream;
use apsis_nav::NavNode;
use glam::Vec3;

/// How many random nodes may be drawn for each candidate that is wanted.
const DRAWS_PER_CANDIDATE: usize = 4;
/// A node with fewer edges than this is in a corner or on a ledge.
const MIN_EDGES: usize = 3;
/// A node of another region is a candidate only within these metres.
const OTHER_REGION_RANGE: f32 = 25.0;

/// Paint is scored within these metres of a candidate, at every [`PAINT_SAMPLE_STRIDE`]th node.
const PAINT_SAMPLE_RADIUS: f32 = 6.0;
const PAINT_SAMPLE_STRIDE: usize = 3;
/// The score of one sample.
const UNPAINTED_SCORE: f32 = 1.0;
const ENEMY_PAINT_SCORE: f32 = 1.2;
/// A candidate loses [`CROWDING_PENALTY`] for each metre that it lies inside this radius of a teammate's destination.
const CROWDING_RADIUS: f32 = 22.0;
const CROWDING_PENALTY: f32 = 0.3;
/// A candidate loses [`DISTANCE_PENALTY`] for each metre that it is nearer or further than this.
const IDEAL_DISTANCE: f32 = 18.0;
const DISTANCE_PENALTY: f32 = 0.12;

/// Scores up to `candidate_count` places. `None` if none was suitable.
pub(super) fn choose_destination(
    perception: &Perception<'_>,
    candidate_count: usize,
) -> Option<Vec3> {
    let grid = perception.nav_mesh();
    let feet = perception.feet();
    let region = grid
        .nearest_walkable(feet)
        .and_then(|node| grid.node(node).region);
    let mut random = perception.world.random(
        perception.level,
        perception.actor.id,
        RandomStream::BotDestination,
    );
    let (_, best) = (0..DRAWS_PER_CANDIDATE * candidate_count)
        .filter_map(|_| random.choice(&grid.nodes))
        .filter(|node| is_candidate(node, feet, region))
        .take(candidate_count)
        .map(|node| (score(perception, node.position), node.position))
        .max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(best)
}

fn is_candidate(node: &NavNode, feet: Vec3, current_region: Option<u32>) -> bool {
    let may_be_reachable = node.region == current_region
        || current_region.is_none()
        || node.position.distance(feet) < OTHER_REGION_RANGE;
    !node.is_wet && node.edges.len() >= MIN_EDGES && may_be_reachable
}

fn score(perception: &Perception<'_>, point: Vec3) -> f32 {
    let distance_error = (point.distance(perception.feet()) - IDEAL_DISTANCE).abs();
    paint_score(perception, point)
        - CROWDING_PENALTY * crowding(perception, point)
        - DISTANCE_PENALTY * distance_error
}

/// How much there is to paint round a point.
fn paint_score(perception: &Perception<'_>, point: Vec3) -> f32 {
    let grid = perception.nav_mesh();
    grid.nodes_within(point, PAINT_SAMPLE_RADIUS)
        .step_by(PAINT_SAMPLE_STRIDE)
        .map(|node| match perception.paint_at(grid.position(node)) {
            Some(team) if team == perception.actor.team => 0.0,
            Some(_) => ENEMY_PAINT_SCORE,
            None => UNPAINTED_SCORE,
        })
        .sum()
}

/// The metres by which a point lies inside the crowding radius, summed over the teammates' destinations.
fn crowding(perception: &Perception<'_>, point: Vec3) -> f32 {
    perception
        .teammates()
        .filter_map(|teammate| teammate.fighter.as_ref()?.brain.plan)
        .map(|plan| (CROWDING_RADIUS - plan.destination.distance(point)).max(0.0))
        .sum()
}
