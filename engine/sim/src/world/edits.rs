//! Carrying a world through an edit of its rules. Level objects are followed by their ids, and the
//! cast's rows by their names.

use super::data::World;
use crate::cast::{Cast, Character};
use crate::fighter::Fighter;
use crate::loadout::Loadout;
use crate::rules::Rules;
use apsis_level::{Layout, Level, ObjectKind, SpawnPoint};

/// The two sides of an edit.
struct Edit<'a> {
    old_level: &'a Level,
    old_layout: &'a Layout,
    old_cast: &'a Cast,
    level: &'a Level,
    layout: &'a Layout,
    rules: &'a Rules,
}

impl World {
    pub(crate) fn carry_over(
        &mut self,
        old_level: &Level,
        old_cast: &Cast,
        level: &Level,
        rules: &Rules,
    ) {
        let edit = Edit {
            old_level,
            old_layout: old_level.layout(),
            old_cast,
            level,
            layout: level.layout(),
            rules,
        };
        let is_another_game = edit.makes_another_game();
        let is_armed = rules
            .cast
            .character(&edit.layout.player.character)
            .is_some();
        // Before the clock starts, a player who stands at the start goes where it goes.
        let follows_start =
            edit.moves_start() && (self.progress.clock == 0 || rules.is_generated());
        let begins_again =
            is_another_game || follows_start || self.player().fighter.is_some() != is_armed;

        if *old_cast != *rules.cast {
            self.sync_cast(old_cast, &rules.cast);
        }
        if begins_again {
            let keeps_stage = self.progress.stage > 0 && !is_another_game;
            self.begin(level, rules, keeps_stage.then_some(self.progress.stage));
        } else {
            let to_spawn = self.sync_spawn_points(&edit);
            self.sync_level(&edit);
            for index in to_spawn {
                self.spawn(level, rules, index);
            }
        }
        self.progress.mark_tuned();
    }

    /// Takes away each actor whose spawn point was edited or deleted. Returns the indices of the spawn
    /// points that are new or edited.
    fn sync_spawn_points(&mut self, edit: &Edit<'_>) -> Vec<usize> {
        let old_points = &edit.old_layout.spawn_points;
        let points = &edit.layout.spawn_points;
        if points == old_points
            && points.has_same_ids(old_points)
            && *edit.old_cast == *edit.rules.cast
        {
            return Vec::new();
        }
        let new_indices: Vec<_> = (0..old_points.len())
            .map(|index| edit.unedited_spawn_point(index))
            .collect();
        self.actors.retain_mut(|actor| {
            let Some(index) = actor
                .fighter
                .as_mut()
                .and_then(|fighter| fighter.spawn_point.as_mut())
            else {
                return true;
            };
            let Some(new_index) = new_indices[*index] else {
                return false;
            };
            *index = new_index;
            true
        });
        self.keep_a_player();
        let mut is_unedited = vec![false; points.len()];
        for index in new_indices.into_iter().flatten() {
            is_unedited[index] = true;
        }
        (0..points.len())
            .filter(|index| !is_unedited[*index])
            .collect()
    }

    /// If the actor that the player had taken over is gone, they go back to their first.
    fn keep_a_player(&mut self) {
        if self.actor(self.player).is_none() {
            self.player = self.actors[0].id;
        }
    }

    fn sync_level(&mut self, edit: &Edit<'_>) {
        let Edit {
            old_level,
            old_layout,
            level,
            layout,
            rules,
            ..
        } = *edit;
        let is_level_edited = !std::ptr::eq(old_level, level);
        if is_level_edited {
            self.paint.carry_over(old_level, level);
            self.spent_triggers.carry_over(old_level, level);
            self.crumbling.carry_over(old_layout, layout);
            self.beacons.carry_over(old_layout, layout);
            if old_layout.planets.len() != layout.planets.len() {
                self.projectiles.clear();
            }
            for projectile in &mut self.projectiles {
                projectile.gravity = level
                    .gravity_after_edit(old_level, projectile.gravity)
                    .unwrap_or_else(|| level.gravity_at(projectile.position));
            }
        }
        for actor in &mut self.actors {
            let character = actor.character(&rules.cast);
            // An edit of the feel can change the size of an astronaut's capsule.
            if is_level_edited || character.is_none_or(Character::is_person) {
                actor
                    .pawn
                    .carry_over(old_level, level, &rules.feel_of(character), self.tick);
            }
        }
    }

    fn sync_cast(&mut self, old: &Cast, new: &Cast) {
        self.projectiles.retain_mut(|projectile| {
            let Some(weapon) = new.weapon_after_edit(old, projectile.weapon) else {
                return false;
            };
            projectile.weapon = weapon;
            true
        });
        // Events name weapons by index.
        if old.weapons.len() != new.weapons.len() {
            self.recent_events.clear();
        }
        for actor in &mut self.actors {
            actor.fighter = actor
                .fighter
                .take()
                .and_then(|fighter| fighter_after_edit(fighter, old, new));
        }
        let first = self.actors[0].id;
        self.actors
            .retain(|actor| actor.fighter.is_some() || actor.id == first);
        self.keep_a_player();
    }
}

impl Edit<'_> {
    /// What has become of the character that had a name. `None` if it is gone.
    fn kind_after_edit(&self, old_name: &str) -> Option<usize> {
        let old_kind = self.old_cast.character(old_name)?;
        self.rules
            .cast
            .character_after_edit(self.old_cast, old_kind)
    }

    /// Whether it changes what the game is, or who the player is in it.
    fn makes_another_game(&self) -> bool {
        let old = self.old_layout;
        let new = self.layout;
        let is_another_character = old.player.character != new.player.character
            && self.kind_after_edit(&old.player.character)
                != self.rules.cast.character(&new.player.character);
        is_another_character
            || old.seed != new.seed
            || old.game.objective != new.game.objective
            || old.game.rules().levels != new.game.rules().levels
            || old.player.team != new.player.team
    }

    /// A start that only follows the ground of an edited planet has not been moved.
    fn moves_start(&self) -> bool {
        let old = &self.old_layout.player;
        let new = &self.layout.player;
        (old.start != new.start || old.facing != new.facing)
            && (self.old_layout.planets == self.layout.planets || self.rules.is_generated())
    }

    /// The new index of a spawn point whose character plays on. Following a renamed character, or the
    /// ground of an edited planet, is no edit of the point.
    fn unedited_spawn_point(&self, old_index: usize) -> Option<usize> {
        let index =
            self.layout
                .index_after_edit(self.old_layout, ObjectKind::SpawnPoint, old_index)?;
        let new = &self.layout.spawn_points[index];
        let mut old = SpawnPoint::clone(&self.old_layout.spawn_points[old_index]);
        let kind = self.kind_after_edit(&old.name)?;
        let cast = &self.rules.cast;
        if cast.character(&old.name).is_none() && cast.character(&new.name) == Some(kind) {
            old.name.clone_from(&new.name);
        }
        if self.old_layout.planets != self.layout.planets {
            old.position = new.position;
        }
        (old == *new).then_some(index)
    }
}

/// `None` if its character was deleted. It keeps its share of its health.
fn fighter_after_edit(mut fighter: Fighter, old: &Cast, new: &Cast) -> Option<Fighter> {
    let health_share = fighter.health / fighter.max_health(old);
    let old_weapon_names = &old.characters[fighter.kind].weapons;
    fighter.kind = new.character_after_edit(old, fighter.kind)?;

    let weapon_names = &new.characters[fighter.kind].weapons;
    let loadout = if weapon_names == old_weapon_names {
        Loadout::new(
            fighter
                .loadout
                .weapons()
                .filter_map(|weapon| new.weapon_after_edit(old, weapon)),
        )
    } else {
        Loadout::new(new.weapons_named(weapon_names))
    };
    fighter.loadout = Loadout {
        ready_at: fighter.loadout.ready_at,
        ..loadout
    };

    let old_counts = std::mem::take(&mut fighter.power_up_counts);
    for (count, power_up) in fighter.power_up_counts.iter_mut().zip(&new.power_ups) {
        if let Some(index) = old.power_up(&power_up.name) {
            *count = old_counts[index];
        }
    }
    fighter.health = health_share * fighter.max_health(new);
    Some(fighter)
}
