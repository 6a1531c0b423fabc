//! Checking generated systems, and letting bots play whole games to measure them.

use crate::Autopilot;
use apsis_sim::nav::{Access, Graph, route};
use apsis_sim::*;
use glam::Vec3;
use std::sync::Arc;

/// Whoever stays within so many metres for so many seconds, with nobody to fight, is stuck.
const RUT: (f32, f32) = (4.0, 20.0);

/// Each promise of the generator that an expedition's system breaks, in words.
pub fn audit(rules: &Rules) -> Vec<String> {
    let mut faults = Vec::new();
    let mut earlier = None;
    for stage in 0..rules.stage_count() {
        let level = rules.level(stage, earlier.as_ref().map(|level| (level, rules)));
        audit_stage(&level, &rules.cast, &mut |fault| {
            faults.push(format!(
                "seed {}, stage {}: {fault}",
                rules.layout.seed,
                stage + 1
            ));
        });
        earlier = Some(level);
    }
    faults
}

fn audit_stage(level: &Level, cast: &Cast, tell: &mut dyn FnMut(String)) {
    let layout = level.layout();
    let start = level.layout().player.start;
    for (index, one) in level.planets().iter().enumerate() {
        let overlaps = |other: &Globe| {
            one.center.distance(other.center)
                < one.terrain.height_range().1 + other.terrain.height_range().1
        };
        for _ in level.planets()[..index]
            .iter()
            .filter(|other| overlaps(other))
        {
            tell(format!("planet {} overlaps another", index + 1));
        }
    }
    let Some(planet) = level.planet_pulling(start, None) else {
        return tell("the arrival is on no planet".to_owned());
    };
    let globe = &level.planets()[planet];
    let ground = level.ground();
    let access = ground.access(start);
    let is_high = |point: &Vec3| globe.altitude(*point) > 1.0;
    let (high, low): (Vec<_>, Vec<_>) = layout
        .pickups
        .iter()
        .map(|pickup| pickup.position)
        .partition(is_high);
    let posts = layout
        .posts
        .iter()
        .map(|post| (post.name.as_str(), post.position));
    let exits = layout
        .teleporters
        .iter()
        .map(|teleporter| ("exit", teleporter.position));
    for (name, point) in [("arrival", start)]
        .into_iter()
        .chain(posts.clone())
        .chain(exits)
        .chain(low.into_iter().map(|point| ("pickup", point)))
    {
        let faults = [
            (globe.altitude(point) < -0.05, "buried"),
            (level.depth(point) > 0.0, "drowned"),
            (
                !ground
                    .nodes_within(point, 3.0)
                    .any(|spot| access[spot as usize] == Access::Open),
                "out of reach",
            ),
        ];
        for (_, fault) in faults.into_iter().filter(|(holds, _)| *holds) {
            tell(format!("the {name} at {point} is {fault}"));
        }
    }
    for (name, _) in posts.filter(|(_, point)| point.distance(start) < expedition::SAFE_RADIUS) {
        tell(format!("a {name} is near the arrival"));
    }
    if layout.teleporters.is_empty()
        && !layout.posts.iter().any(|post| {
            cast.character(&post.name)
                .is_some_and(|kind| cast.characters[kind].boss)
        })
    {
        tell("there is no exit and no boss".to_owned());
    }
    for top in high
        .into_iter()
        .filter(|top| !can_be_climbed(level, planet, *top))
    {
        tell(format!("the pickup at {top} is out of reach"));
    }
}

/// From the ground under it, by the platforms round it.
fn can_be_climbed(level: &Level, planet: usize, top: Vec3) -> bool {
    let layout = level.layout();
    let feel = Feel::reference();
    let blocks: Vec<_> = layout
        .blocks
        .iter()
        .filter(|block| block.center.distance(top) < 12.0)
        .cloned()
        .collect();
    let start = level.planets()[planet].footing(
        blocks.iter().map(|block| block.center).sum::<Vec3>() / blocks.len().max(1) as f32,
        0.0,
    );
    let goal = Some(Goal {
        center: top + level.up(top),
        radius: 0.3,
    });
    let trial = Layout {
        planets: vec![layout.planets[planet].clone()],
        blocks,
        goal,
        player: Player {
            start,
            ..Player::default()
        },
        ..Layout::default()
    };
    let trial = Level::new(Arc::new(trial), &Hulls::new(), Some(level));
    route(
        &trial,
        &feel,
        &Graph::new(&trial),
        trial.spawn(&feel, None, 0),
        0,
        &|| false,
    )
    .finishes
}

/// A whole game, played by the autopilot.
#[derive(Clone, Debug)]
pub struct Played {
    pub progress: Progress,
    pub coverage: [f32; 2],
    /// For each stage that was begun.
    pub damage: Vec<f32>,
    /// Where an astronaut got stuck, and the tick.
    pub stuck: Option<(Vec3, u32)>,
}

/// `without` is a button that it never gets to press. It gives up after `most` ticks.
pub fn play_through(rules: Arc<Rules>, without: Option<Button>, most: u32) -> Played {
    let mut timeline = Timeline::new(rules);
    let mut autopilot = Autopilot::default();
    let mut banned = Buttons::default();
    if let Some(button) = without {
        banned.insert(button);
    }
    let mut damage = Vec::new();
    let mut stuck = None;
    let mut ruts = std::collections::BTreeMap::new();
    while timeline.tick() < most && timeline.world().progress.outcome == Outcome::Running {
        let intent = autopilot.intent(timeline.now());
        let before = timeline.world().progress.damage_taken;
        damage.resize(timeline.world().progress.stage + 1, 0.0);
        let events = timeline.step(Intent {
            held: Buttons(intent.held.0 & !banned.0),
            pressed: Buttons(intent.pressed.0 & !banned.0),
            ..intent
        });
        let State { world, rules, .. } = timeline.now();
        if let Some(damage) = damage.last_mut() {
            *damage += world.progress.damage_taken - before;
        }
        for actor in world.actors.iter().filter(|actor| {
            actor
                .character(&rules.cast)
                .is_some_and(Character::is_person)
        }) {
            let (place, since) = ruts
                .entry(actor.id)
                .or_insert((actor.body.feet, world.tick));
            let fights = events
                .iter()
                .any(|event| matches!(event.what, Happening::Hurt { by, .. } if by == actor.id));
            if fights
                || (actor.body.feet - *place)
                    .reject_from_normalized(actor.body.up)
                    .length()
                    > RUT.0
            {
                *place = actor.body.feet;
                *since = world.tick;
            }
            stuck = stuck.or((world.tick > *since + ticks(RUT.1)).then_some((*place, world.tick)));
        }
    }
    let State { world, level, .. } = timeline.now();
    Played {
        progress: world.progress.clone(),
        coverage: world.paint.coverage(level.sheets()),
        damage,
        stuck,
    }
}
