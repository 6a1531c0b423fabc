//! Where a turf player goes next: the best of a few random places, by a utility score. It counts
//! bare ground, height, its own lane and the middle, and keeps clear of teammates.

use super::perception::Perception;
use crate::random::RandomStream;
use apsis_nav::NavNode;
use glam::Vec3;

/// How many random nodes may be drawn for each candidate that is wanted.
const DRAWS_PER_CANDIDATE: usize = 6;
/// A node with fewer edges than this is in a corner or on a ledge.
const MIN_EDGES: usize = 3;
/// A node of another region is a candidate only within these metres.
const OTHER_REGION_RANGE: f32 = 32.0;
/// No node is a candidate within these metres along the ground, so that a bot moves on.
const MIN_DISTANCE: f32 = 7.0;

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
/// The score of each metre that a place is over the floor within [`VANTAGE_RADIUS`], up to [`MAX_VANTAGE`].
const HEIGHT_SCORE: f32 = 0.7;
const CHARGER_HEIGHT_SCORE: f32 = 1.6;
const VANTAGE_RADIUS: f32 = 6.0;
const MAX_VANTAGE: f32 = 3.5;
/// The three lanes are this share of the field's length apart. A bot takes the next every so many ticks.
const LANES: u32 = 3;
const LANE_SPACING: f32 = 0.2;
const LANE_TICKS: u32 = 2700;
/// A candidate loses these for each metre from the bot's lane, and from the line across the middle.
const LANE_PENALTY: f32 = 0.1;
const MIDDLE_PENALTY: f32 = 0.05;

/// The ground between the two teams' bases.
pub(super) struct Field {
    pub middle: Vec3,
    /// From the bot's base to the other.
    span: Vec3,
}

impl Field {
    /// A planet has none, as every way leads to the other base.
    pub fn of(perception: &Perception<'_>) -> Option<Self> {
        let bases = &perception.level.layout().bases;
        let base_of = |team| bases.iter().find(|base| base.team == team);
        let ours = base_of(perception.actor.team)?.position;
        let theirs = base_of(perception.actor.team.other())?.position;
        let field = Self {
            middle: ours.midpoint(theirs),
            span: theirs - ours,
        };
        (!perception.is_on_planet()).then_some(field)
    }

    fn penalty(&self, perception: &Perception<'_>, point: Vec3) -> f32 {
        let lane = (perception.actor.id + perception.now() / LANE_TICKS) % LANES;
        let lane_offset = (lane as f32 - (LANES / 2) as f32) * LANE_SPACING * self.span.length();
        let along = self.span.normalize_or_zero();
        let offset = point - self.middle;
        let off_lane = offset.dot(along.cross(perception.up())) - lane_offset;
        LANE_PENALTY * off_lane.abs() + MIDDLE_PENALTY * offset.dot(along).abs()
    }
}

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
        .filter(|node| perception.offset_to(node.position).length() > MIN_DISTANCE)
        .take(candidate_count)
        .map(|node| (score(perception, node), node.position))
        .max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(best)
}

fn is_candidate(node: &NavNode, feet: Vec3, current_region: Option<u32>) -> bool {
    let may_be_reachable = node.region == current_region
        || current_region.is_none()
        || node.position.distance(feet) < OTHER_REGION_RANGE;
    !node.is_wet && node.edges.len() >= MIN_EDGES && may_be_reachable
}

fn score(perception: &Perception<'_>, node: &NavNode) -> f32 {
    let point = node.position;
    let height_score = if !takes_paint(perception, node) {
        0.0
    } else if perception.has_charger() {
        CHARGER_HEIGHT_SCORE
    } else {
        HEIGHT_SCORE
    };
    let distance_error = (point.distance(perception.feet()) - IDEAL_DISTANCE).abs();
    paint_score(perception, point) + height_score * vantage(perception, point)
        - Field::of(perception).map_or(0.0, |field| field.penalty(perception, point))
        - CROWDING_PENALTY * crowding(perception, point)
        - DISTANCE_PENALTY * distance_error
}

fn takes_paint(perception: &Perception<'_>, node: &NavNode) -> bool {
    perception
        .level
        .paint_surfaces()
        .index_of(node.solid)
        .is_some()
}

/// The metres by which a point is over the lowest floor near it. A planet's hills do not count.
pub(super) fn vantage(perception: &Perception<'_>, point: Vec3) -> f32 {
    if perception.is_on_planet() {
        return 0.0;
    }
    let grid = perception.nav_mesh();
    grid.nodes_within(point, VANTAGE_RADIUS)
        .map(|node| (point - grid.position(node)).dot(perception.up()))
        .fold(0.0, f32::max)
        .min(MAX_VANTAGE)
}

/// How much there is to paint round a point.
fn paint_score(perception: &Perception<'_>, point: Vec3) -> f32 {
    let grid = perception.nav_mesh();
    grid.nodes_within(point, PAINT_SAMPLE_RADIUS)
        .step_by(PAINT_SAMPLE_STRIDE)
        .map(|node| grid.node(node))
        .filter(|node| takes_paint(perception, node))
        .map(|node| match perception.paint_at(node.position) {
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
