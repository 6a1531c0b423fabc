//! A timeline that keeps its events, and the small arenas that fights are tested in.

use crate::builtin::scenario;
use apsis_files::Scenario;
use apsis_sim::*;
use glam::Vec3;

#[derive(Debug)]
pub struct Volley<'a> {
    pub tick: u32,
    pub weapon: &'a str,
}

pub struct Fight {
    pub timeline: Timeline,
    pub events: Vec<Event>,
}

/// The scout at the origin of a floor, with each named enemy that many metres ahead.
pub fn arena(enemies: &[(&str, f32)]) -> Scenario {
    let mut scenario = scenario(
        "feel.preset = 'space-jump'\ncast.preset = 'scouts'\nplayer.character = 'scout'\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\npaintable = true",
    );
    let spawn_point = |(name, distance): &(&str, f32)| SpawnPoint {
        name: name.to_string(),
        position: Vec3::NEG_Z * *distance,
        facing: 180.0,
        ..SpawnPoint::default()
    };
    scenario.layout.spawn_points = enemies.iter().map(spawn_point).collect();
    scenario
}

/// A fight in which the player has picked up these weapons and power-ups.
pub fn fight_with_pickups(mut scenario: Scenario, items: &[&str]) -> Fight {
    scenario.layout.pickups = items
        .iter()
        .map(|gives| Pickup {
            gives: gives.to_string(),
            position: Vec3::ZERO,
            ..Pickup::default()
        })
        .collect();
    let mut fight = Fight::on(&scenario);
    fight.run(
        items.len() as u32,
        Intent::default().holding(Button::PickUp, true),
    );
    fight
}

/// Unarmed nests to shoot at, at these distances ahead.
pub fn firing_range(distance: &[f32], health: f32) -> Scenario {
    let mut scenario = arena(
        &distance
            .iter()
            .map(|distance| ("nest", *distance))
            .collect::<Vec<_>>(),
    );
    let nest = character(&mut scenario, "nest");
    nest.health = health;
    nest.weapons = String::new();
    scenario
}

pub fn character<'a>(scenario: &'a mut Scenario, name: &str) -> &'a mut Character {
    scenario
        .cast
        .characters
        .iter_mut()
        .find(|character| character.name == name)
        .unwrap()
}

pub fn fire() -> Intent {
    Intent::default().holding(Button::Fire, false)
}

impl Fight {
    pub fn on(scenario: &Scenario) -> Self {
        Self {
            timeline: Timeline::new(scenario.rules(Default::default()).into()),
            events: Vec::new(),
        }
    }

    pub fn run(&mut self, ticks: u32, intent: Intent) -> &mut Self {
        for _ in 0..ticks {
            self.events.extend(self.timeline.step(intent));
        }
        self
    }

    pub fn fire_once(&mut self, intent: Intent) -> &mut Self {
        self.run(1, intent).run(90, Intent::default())
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn player(&self) -> &Fighter {
        self.world().player().fighter.as_ref().unwrap()
    }

    /// The damage of each hit that an actor has taken.
    pub fn hits(&self, id: u32) -> Vec<f32> {
        let mut hits = Vec::new();
        for event in &self.events {
            if let EventKind::Hurt { damage, .. } = event.kind
                && event.actor == id
            {
                hits.push(damage);
            }
        }
        hits
    }

    pub fn volleys(&self, id: u32) -> Vec<Volley<'_>> {
        let weapons = &self.timeline.now().rules.cast.weapons;
        let mut volleys = Vec::new();
        for event in &self.events {
            if let EventKind::Fired { weapon } = event.kind
                && event.actor == id
            {
                volleys.push(Volley {
                    tick: event.tick,
                    weapon: &weapons[weapon].name,
                });
            }
        }
        volleys
    }

    pub fn run_until_fired(&mut self, id: u32) -> &mut Self {
        assert!(
            (0..600).any(|_| !self.run(1, Intent::default()).volleys(id).is_empty()),
            "it never fired"
        );
        self
    }

    pub fn speed(&self) -> f32 {
        self.world().player().pawn.body.ground_velocity.length()
    }
}

pub fn count(fight: &Fight, kind: EventKind) -> usize {
    fight
        .events
        .iter()
        .filter(|event| event.kind == kind)
        .count()
}
