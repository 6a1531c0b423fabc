//! The names by which a scenario's level refers to its cast: checking, following and renaming them.

use crate::scenario::Scenario;
use apsis_sim::{Cast, Character, Level, Objective, Scoring, UnresolvedName, Weapon};
use std::collections::VecDeque;

impl Scenario {
    /// The key and the value of each name that matches nothing in the cast. The game runs without
    /// whatever such a name stands for.
    pub fn unresolved_names(&self) -> Vec<UnresolvedName<'_>> {
        let cast = &self.cast;
        let layout = &self.layout;
        let is_unknown_character = |name: &str| !name.is_empty() && cast.character(name).is_none();

        let mut unresolved = Vec::new();
        let player = layout.player.character.as_str();
        if is_unknown_character(player) {
            unresolved.push(UnresolvedName {
                key: "player.character".to_owned(),
                name: player,
            });
        }
        for (index, point) in layout.spawn_points.iter().enumerate() {
            if is_unknown_character(&point.name) {
                unresolved.push(UnresolvedName {
                    key: format!("character.{index}.name"),
                    name: &point.name,
                });
            }
        }
        for (index, beacon) in layout.beacons.iter().enumerate() {
            for name in beacon.attacker_names() {
                if is_unknown_character(name) {
                    let key = format!("beacon.{index}.attackers");
                    unresolved.push(UnresolvedName { key, name });
                }
            }
        }
        for (index, pickup) in layout.pickups.iter().enumerate() {
            if !pickup.gives.is_empty() && !has_item(cast, &pickup.gives) {
                unresolved.push(UnresolvedName {
                    key: format!("pickup.{index}.gives"),
                    name: &pickup.gives,
                });
            }
        }
        for UnresolvedName { key, name } in cast.unresolved_names() {
            unresolved.push(UnresolvedName {
                key: format!("cast.{key}"),
                name,
            });
        }
        unresolved
    }

    /// The part of the cast that can appear in the level, found by a breadth-first search of the
    /// references. Course ids depend on the order, which is that of first mention.
    pub fn cast_in_use(&self) -> Cast {
        let cast = &self.cast;
        let layout = &self.layout;
        let mut used = Cast {
            bounce: cast.bounce,
            ink: cast.ink.clone(),
            ..Cast::default()
        };
        let is_armed = cast.character(&layout.player.character).is_some();
        // Only in a fight can these change anything.
        let has_attackers = layout
            .beacons
            .iter()
            .any(|beacon| !beacon.attackers.is_empty());
        if is_armed && (has_attackers || !layout.spawn_points.is_empty()) {
            used.shockwave = cast.shockwave.clone();
            used.tackle = cast.tackle.clone();
        }
        if layout.spawn_points.iter().any(|point| point.elite) {
            used.elite = cast.elite.clone();
        }
        let mut character_queue = VecDeque::from([layout.player.character.as_str()]);
        character_queue.extend(layout.spawn_points.iter().map(|point| point.name.as_str()));
        for beacon in &layout.beacons {
            character_queue.extend(beacon.attacker_names());
        }
        let mut item_queue = VecDeque::new();
        item_queue.extend(layout.pickups.iter().map(|pickup| pickup.gives.as_str()));

        loop {
            while let Some(name) = character_queue.pop_front() {
                if let Some(index) = cast.character(name)
                    && used.character(name).is_none()
                {
                    let character = &cast.characters[index];
                    item_queue.extend(character.weapons.split(','));
                    for phase in &character.phases {
                        item_queue.extend(phase.weapons.split(','));
                    }
                    used.characters.push(as_placed(character, is_armed));
                }
            }
            let Some(name) = item_queue.pop_front() else {
                return used;
            };
            if has_item(&used, name) {
                continue;
            }
            if let Some(index) = cast.weapon(name) {
                let weapon = &cast.weapons[index];
                character_queue.push_back(&weapon.spawn);
                used.weapons.push(weapon.clone());
            } else if let Some(index) = cast.power_up(name) {
                let power_up = &cast.power_ups[index];
                item_queue.push_back(&power_up.chain);
                used.power_ups.push(power_up.clone());
            }
        }
    }

    /// A warning for a game in which nobody can score or finish. `level` is built from this layout.
    pub fn why_nothing_scores(&self, level: &Level) -> Option<&'static str> {
        let layout = &self.layout;
        if layout.game.objective == Objective::Course && layout.is_generated() {
            return Some("Nothing can finish this course, as a generated level has no goal.");
        }
        let is_unarmed = self.cast.character(&layout.player.character).is_none();
        if layout.is_generated() && is_unarmed && !self.cast.characters.is_empty() {
            return Some(
                "The player has no gun for this expedition, as they play as no character.",
            );
        }
        if layout.game.objective != Objective::Turf && layout.game.rules().scoring != Scoring::Paint
        {
            return None;
        }
        if level.paint_surfaces().area == 0.0 {
            return Some("Nothing can score, as no floor is paintable.");
        }
        let cast = self.cast_in_use();
        let player_team = layout.player.team;
        let has_enemies = layout
            .spawn_points
            .iter()
            .any(|point| point.team != player_team);
        let kills_paint = has_enemies && cast.ink.burst > 0.0;
        let can_paint = |weapon: &Weapon| {
            weapon.count > 0 && (weapon.splat > 0.0 || (weapon.damage > 0.0 && kills_paint))
        };
        if cast.weapons.iter().any(can_paint) {
            None
        } else {
            Some("Nothing can score, as nobody has a weapon that paints.")
        }
    }

    /// Replaces the cast. References to astronauts that the new cast lacks, and empty references,
    /// go to its first astronaut.
    pub fn replace_cast(&mut self, cast: Cast) {
        let old_cast = std::mem::replace(&mut self.cast, cast);
        let characters = &self.cast.characters;
        let Some(fallback) = characters.iter().find(|character| character.is_person()) else {
            return;
        };
        let post_names = self
            .layout
            .spawn_points
            .iter_mut()
            .map(|point| &mut point.name);
        for name in post_names.chain([&mut self.layout.player.character]) {
            let was_person = old_cast
                .character(name)
                .is_some_and(|index| old_cast.characters[index].is_person());
            if (name.is_empty() || was_person) && self.cast.character(name).is_none() {
                name.clone_from(&fallback.name);
            }
        }
    }

    /// Updates the references to a renamed character.
    pub fn rename_character_references(&mut self, old: &str, new: &str) {
        rename_in_list(&mut self.layout.player.character, old, new);
        for point in self.layout.spawn_points.iter_mut() {
            rename_in_list(&mut point.name, old, new);
        }
        for beacon in self.layout.beacons.iter_mut() {
            rename_in_list(&mut beacon.attackers, old, new);
        }
        for weapon in &mut self.cast.weapons {
            rename_in_list(&mut weapon.spawn, old, new);
        }
    }

    /// Updates the references to a renamed weapon or power-up.
    pub fn rename_item_references(&mut self, old: &str, new: &str) {
        for character in &mut self.cast.characters {
            rename_in_list(&mut character.weapons, old, new);
            for phase in &mut character.phases {
                rename_in_list(&mut phase.weapons, old, new);
            }
        }
        for pickup in self.layout.pickups.iter_mut() {
            rename_in_list(&mut pickup.gives, old, new);
        }
        for power_up in &mut self.cast.power_ups {
            rename_in_list(&mut power_up.chain, old, new);
        }
    }
}

/// A character without what only an expedition's generator reads. A swarm never wakes for an unarmed player.
fn as_placed(character: &Character, is_player_armed: bool) -> Character {
    let default = Character::default();
    let mut placed = Character {
        roams: default.roams,
        from_stage: default.from_stage,
        pack: default.pack,
        ..character.clone()
    };
    if !is_player_armed {
        placed.swarm = default.swarm;
    }
    placed
}

fn has_item(cast: &Cast, name: &str) -> bool {
    cast.weapon(name).is_some() || cast.power_up(name).is_some()
}

/// Replaces a name in a comma-separated list. A list without that name keeps its spacing.
fn rename_in_list(list: &mut String, old: &str, new: &str) {
    let names = list.split(',').map(str::trim);
    if old.is_empty() || !names.clone().any(|name| name == old) {
        return;
    }
    let renamed: Vec<&str> = names
        .map(|name| if name == old { new } else { name })
        .collect();
    *list = renamed.join(", ");
}
