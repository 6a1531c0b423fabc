//! A move, performed in its practice level, as world states that can be drawn on a loop.

use crate::performance::Performance;
use apsis_params::Color;
use apsis_sim::{
    Actor, Cast, Character, CharacterModel, Cuboid, Event, Feel, Intent, Layout, Routine, Rules,
    SpawnPoint, State, Timeline, ticks,
};
use glam::{Vec3, vec3};
use std::sync::Arc;

/// Thirty seconds. A longer move is cut short.
const MAX_TICKS: u32 = 1800;
/// Seconds of standing before the move, and of being left alone after it.
const PAUSE_BEFORE: f32 = 0.3;
const PAUSE_AFTER: f32 = 0.8;
/// The lead-in is shown from where it comes within these metres of the take-off.
const MIN_LEAD_IN: f32 = 4.0;
/// The ground reaches these metres past the path at each end, and is this wide.
const GROUND_MARGIN: f32 = 24.0;
const GROUND_WIDTH: f32 = 30.0;
/// Ticks for which an event's particles can last.
const EVENT_TICKS: u32 = 120;

pub struct Demonstration {
    pub performance: Performance,
    stage: State,
    /// The player after each tick that is shown.
    frames: Vec<Actor>,
    /// The world's tick after the first of those.
    first_tick: u32,
    events: Vec<Event>,
}

impl Demonstration {
    pub fn new(feel: &Feel, routine: &Routine) -> Self {
        let performance = Performance::up_to(feel, routine, MAX_TICKS);
        let practice = &performance.level;
        let mut actor = Actor::new(practice.start(feel), 0);
        let skipped = skipped_ticks(&performance);
        let mut frames = Vec::new();
        if skipped == 0 {
            frames.resize(ticks(PAUSE_BEFORE) as usize, actor.clone());
        }
        let first_tick = (skipped + 1) as u32;
        let offset = frames.len() as u32;

        let mut events = Vec::new();
        let mut rest = 0;
        for tick in 0..MAX_TICKS {
            let intent = performance.intents.get(tick as usize).copied();
            rest += u32::from(intent.is_none() && actor.pawn.body.is_grounded());
            if rest > ticks(PAUSE_AFTER) {
                break;
            }
            let context = practice.context(feel, tick + offset);
            actor.step(
                &context,
                intent.unwrap_or(Intent::default()),
                None,
                |event| events.push(event),
            );
            if tick as usize >= skipped {
                frames.push(actor.clone());
            }
        }
        Self {
            stage: stage(feel, &performance, &frames),
            performance,
            frames,
            first_tick,
            events,
        }
    }

    /// The length of one loop.
    pub fn tick_count(&self) -> u32 {
        self.frames.len() as u32
    }

    /// How many ticks into the measured part a frame of the loop is, if it is in that part.
    pub fn age_at(&self, frame: u32) -> Option<u32> {
        let pause = if self.first_tick == 1 {
            ticks(PAUSE_BEFORE)
        } else {
            0
        };
        let performed = (frame + self.first_tick).checked_sub(pause)?;
        let age = performed.checked_sub(self.performance.start_tick as u32)?;
        ((age as usize) < self.performance.curve.heights.len()).then_some(age)
    }

    /// Everywhere that the feet go.
    pub fn whole_path(&self) -> impl Iterator<Item = Vec3> {
        self.frames.iter().map(|actor| actor.pawn.body.feet)
    }

    /// The events of the tick that leads to a frame.
    pub fn events_at(&self, frame: u32) -> impl Iterator<Item = &Event> {
        self.events
            .iter()
            .filter(move |event| event.tick + 1 == self.first_tick + frame)
    }

    pub fn state_at(&self, frame: u32) -> State {
        let mut state = self.stage.clone();
        let world = &mut state.world;
        world.tick = self.first_tick + frame;
        world.actors[0] = self.frames[frame as usize].clone();
        let recent = world.tick.saturating_sub(EVENT_TICKS)..world.tick;
        world.recent_events = self
            .events
            .iter()
            .filter(|event| recent.contains(&event.tick))
            .copied()
            .collect();
        state
    }
}

/// Those of a long run-up, which would be spent out of the frame.
fn skipped_ticks(performance: &Performance) -> usize {
    let measured = performance.measured_path();
    let length = measured[0].distance(measured[measured.len() - 1]);
    // A move that follows a jump is shown with that jump.
    let lead_in = &performance.path[..performance.start_tick];
    let follows_a_jump = lead_in.iter().any(|feet| feet.y > 0.01);
    let range = if follows_a_jump {
        length.max(MIN_LEAD_IN)
    } else {
        MIN_LEAD_IN
    };
    lead_in
        .iter()
        .rposition(|feet| feet.distance(measured[0]) > range)
        .unwrap_or(0)
}

/// The practice level as it is drawn, with only as much ground as the move needs.
fn stage(feel: &Feel, performance: &Performance, frames: &[Actor]) -> State {
    let practice = &performance.level;
    let mut layout: Layout = (**practice.level.layout()).clone();
    let mut near = Vec3::ZERO;
    let mut far = Vec3::ZERO;
    for actor in frames {
        near = near.min(actor.pawn.body.feet);
        far = far.max(actor.pawn.body.feet);
    }
    let floor = &mut layout.blocks[0];
    floor.center = near.midpoint(far).with_y(-0.5);
    floor.size = (far - near).with_y(1.0) + vec3(GROUND_WIDTH, 0.0, 2.0 * GROUND_MARGIN);
    floor.color = Color::hex(0x4a5f86);

    let mut cast = Cast::default();
    for enemy in &practice.enemies {
        add_enemy(&mut cast, &mut layout, enemy);
    }
    let rules = Rules {
        feel: feel.clone(),
        cast: Arc::new(cast),
        layout: Arc::new(layout),
        ..Rules::default()
    };
    let mut state = Timeline::new(Arc::new(rules)).now().clone();
    if let Some(paint) = &practice.paint {
        state.world.paint = paint.clone();
    }
    state
}

fn add_enemy(cast: &mut Cast, layout: &mut Layout, hit_box: &Cuboid) {
    let name = "enemy".to_owned();
    cast.characters.push(Character {
        name: name.clone(),
        model: CharacterModel::named("trooper").unwrap_or_default(),
        height: 2.0 * hit_box.half_extents.y,
        width: 2.0 * hit_box.half_extents.x,
        ..Character::default()
    });
    layout.spawn_points.push(SpawnPoint {
        name,
        position: hit_box.center.with_y(0.0),
        facing: 180.0,
        ..SpawnPoint::default()
    });
}
