//! The taped inputs, played again under other rules.

use apsis_sim::{Actor, Change, Happening, Rules, Solid, State, Timeline};
use glam::Vec3;
use std::sync::Arc;

/// The player's path from the tick that the timeline shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Take {
    pub first_tick: u32,
    /// At the first tick, and after each.
    pub actors: Vec<Actor>,
    /// How many ticks in it first leaves the ground.
    pub take_off: Option<usize>,
    /// How many ticks in that flight ends, and on what.
    pub landing: Option<(usize, Solid)>,
    /// It ends in a death.
    pub dies: bool,
}

impl Take {
    /// Ten seconds.
    pub const LENGTH: u32 = 600;
    /// A hop off a kerb, of fewer ticks than this, is not the flight that is being looked at.
    const SHORTEST_FLIGHT: usize = 8;

    /// What happened.
    pub fn taped(timeline: &Timeline) -> Self {
        let first = timeline.tick();
        let length = Self::length(timeline);
        let mut take = Self {
            first_tick: first,
            ..Self::default()
        };
        let mut actors = Vec::new();
        let last = timeline.revisit(first, first + length, |state, _| {
            actors.push(state.world.player().clone());
        });
        for actor in actors.into_iter().chain([last.world.player().clone()]) {
            if take
                .actors
                .last()
                .is_some_and(|before| before.placed_at != actor.placed_at)
            {
                take.dies = true;
                break;
            }
            take.push(actor);
        }
        take
    }

    /// What would have happened. The player moves alone, over the paint as it now lies. Where the tape ends in mid-air the last
    /// keys stay held, so that the flight is seen to its end.
    pub fn under(timeline: &Timeline, rules: &Arc<Rules>) -> Self {
        Self::starting_in(timeline, &timeline.now().edited(rules))
    }

    /// As [`Self::under`], given the timeline's present state after the edit.
    pub fn starting_in(timeline: &Timeline, edited: &State) -> Self {
        let State {
            world,
            level,
            rules,
        } = edited;
        let first = timeline.tick();
        let mut actor = world.player().clone();
        let length = Self::length(timeline);
        let mut take = Self {
            first_tick: first,
            ..Self::default()
        };
        take.push(actor.clone());
        for age in 0..Self::LENGTH {
            if age >= length && (length == 0 || actor.body.is_grounded()) {
                break;
            }
            let intent = Self::intent(timeline, first, length, age);
            actor.feel_the_ground(level, &rules.cast, &world.paint, intent, first + age);
            actor.step(level, &rules.feel, intent, first + age, |event| {
                take.dies |= event.what == Happening::Died;
            });
            if actor.placed_at == first + age + 1 {
                break;
            }
            take.push(actor.clone());
        }
        take
    }

    /// The ticks of tape that follow, as far as the player was moved by hand.
    fn length(timeline: &Timeline) -> u32 {
        let first = timeline.tick();
        let is_jolt = |tick: &u32| {
            timeline.tape().changes_at(*tick).any(|change| {
                matches!(
                    change,
                    Change::Place { .. } | Change::Restart | Change::Stage(_)
                )
            })
        };
        let last = timeline.end().min(first + Self::LENGTH);
        (first + 1..last).find(is_jolt).unwrap_or(last) - first
    }

    fn intent(timeline: &Timeline, first: u32, length: u32, age: u32) -> apsis_sim::Intent {
        let taped = timeline.tape().intents[(first + age.min(length - 1)) as usize];
        if age < length {
            taped
        } else {
            apsis_sim::Intent {
                pressed: Default::default(),
                turn: 0.0,
                ..taped
            }
        }
    }

    fn push(&mut self, actor: Actor) {
        let index = self.actors.len();
        match (actor.body.ground, self.take_off) {
            (None, None) => self.take_off = Some(index.saturating_sub(1)),
            (Some(ground), Some(take_off)) if self.landing.is_none() => {
                let is_flight = take_off == 0 || index - take_off >= Self::SHORTEST_FLIGHT;
                (self.take_off, self.landing) = if is_flight {
                    (self.take_off, Some((index, ground.solid)))
                } else {
                    (None, None)
                };
            }
            _ => {}
        }
        self.actors.push(actor);
    }

    pub fn path(&self) -> Vec<Vec3> {
        self.actors.iter().map(|actor| actor.body.feet).collect()
    }

    /// Puts the take of these rules on the tape in place of what happened, and stands at its landing.
    pub fn keep(timeline: &mut Timeline, rules: Arc<Rules>) {
        let take = Self::under(timeline, &rules);
        let first = timeline.tick();
        let length = Self::length(timeline);
        let played = take.actors.len() as u32 - 1;
        let intents: Vec<_> = (0..played)
            .map(|age| Self::intent(timeline, first, length, age))
            .collect();
        timeline.change(Change::Edit(rules));
        for intent in intents {
            drop(timeline.step(intent));
        }
        timeline.seek(first + take.landing.map_or(played, |(index, _)| index as u32));
    }
}
