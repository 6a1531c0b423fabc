//! What the bots did in one turf match, with the autopilot in the player's place.

use apsis_files::Scenario;
use apsis_lab::Autopilot;
use apsis_sim::{Event, EventKind, MoveKind, Outcome, State, Timeline};
use std::collections::BTreeMap;

pub const ARENAS: [&str; 4] = ["turf", "high-gardens", "freighter", "ink-moon"];
/// High ground is at least these metres over the level's median floor. A planet has none.
const HIGH_GROUND: f32 = 2.4;

#[derive(Debug, Default)]
pub struct MatchFigures {
    /// By the player's team.
    pub is_won: bool,
    pub coverage: [f32; 2],
    /// The square metres that each team took, counting what it took back.
    pub painted: [f32; 2],
    /// The share of the high ground that is in either team's paint at the end.
    pub high_ground_painted: f32,
    /// Falls off the level.
    pub falls: u32,
    /// By the weapon's name.
    pub weapons: BTreeMap<String, WeaponFigures>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct WeaponFigures {
    pub splats: u32,
    /// The sum of the metres from which those were made.
    pub splat_distance: f32,
    pub times_splatted: u32,
    /// Those that got over the top.
    pub wall_swims: u32,
}

impl MatchFigures {
    pub fn measure(scenario: &Scenario) -> Self {
        let mut timeline = Timeline::new(scenario.rules(Default::default()).into());
        let mut autopilot = Autopilot::default();
        let mut figures = Self::default();
        while timeline.world().progress.outcome == Outcome::Running {
            for event in timeline.step(autopilot.intent(timeline.now())) {
                figures.count(timeline.now(), &event);
            }
            let State { world, level, .. } = timeline.now();
            let coverage = world.paint.coverage(level.paint_surfaces());
            for (team, share) in coverage.into_iter().enumerate() {
                let gained = (share - figures.coverage[team]).max(0.0);
                figures.painted[team] += gained * level.paint_surfaces().area;
            }
            figures.coverage = coverage;
        }
        figures.is_won = timeline.world().progress.outcome == Outcome::Won;
        figures.high_ground_painted = high_ground_painted(timeline.now());
        figures
    }

    fn count(&mut self, state: &State, event: &Event) {
        match event.kind {
            EventKind::Fell => self.falls += 1,
            EventKind::MoveStarted(MoveKind::PullUp) => {
                self.of_actor(state, event.actor).wall_swims += 1;
            }
            EventKind::Killed { by: Some(by), .. } => {
                self.of_actor(state, event.actor).times_splatted += 1;
                let feet = state.world.actor(by).unwrap().pawn.body.feet;
                let killer = self.of_actor(state, by);
                killer.splats += 1;
                killer.splat_distance += feet.distance(event.position);
            }
            _ => {}
        }
    }

    fn of_actor(&mut self, state: &State, id: u32) -> &mut WeaponFigures {
        let character = state.world.actor(id).unwrap().character(&state.rules.cast);
        let weapons = character.unwrap().weapons.clone();
        self.weapons.entry(weapons).or_default()
    }
}

fn high_ground_painted(state: &State) -> f32 {
    let State { world, level, .. } = state;
    if !level.planets().is_empty() {
        return 0.0;
    }
    let mut floors: Vec<_> = state.nav.grid(level).nodes.iter().collect();
    floors.retain(|node| level.paint_surfaces().index_of(node.solid).is_some());
    floors.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    let median = floors[floors.len() / 2].position.y;
    floors.retain(|node| node.position.y >= median + HIGH_GROUND);
    let owners = floors
        .iter()
        .filter_map(|node| world.paint.owner_at(level, node.solid, node.position, 0.0));
    owners.count() as f32 / floors.len().max(1) as f32
}
