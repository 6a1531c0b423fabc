//! A world together with the rules and the level that it is under.

use crate::actor::Actor;
use crate::event::Event;
use crate::fight::StompTargets;
use crate::nav_cache::NavCache;
use crate::rules::Rules;
use crate::tape::{Change, Tape};
use crate::world::World;
use apsis_level::{Level, Pawn, StepContext, StepResult, step_pawn};
use apsis_movement::{CollisionTrace, Intent};
use apsis_nav::NavMesh;
use std::borrow::Cow;
use std::sync::Arc;

#[derive(Clone)]
pub struct State {
    pub world: World,
    pub rules: Arc<Rules>,
    pub level: Arc<Level>,
    pub nav: NavCache,
}

impl State {
    pub(crate) fn new(rules: Arc<Rules>) -> Self {
        let level = rules.level(0, None);
        Self {
            world: World::new(&level, &rules, 0),
            rules,
            level,
            nav: NavCache::default(),
        }
    }

    /// The level without the platforms that have crumbled.
    pub fn standing_level(&self) -> Cow<'_, Level> {
        self.world.crumbling.apply(&self.level, self.world.tick)
    }

    pub fn nav_mesh(&self) -> &NavMesh {
        self.nav.grid(&self.level)
    }

    /// What the player's step at a tick depends on, with the paint and the triggers as they now stand.
    /// `player` is the world's own, or a copy that is being moved on the side.
    pub fn player_step_context<'a>(
        &'a self,
        player: &Actor,
        tick: u32,
        enemies: &'a StompTargets,
    ) -> StepContext<'a> {
        let layout = self.level.layout();
        StepContext {
            level: &self.level,
            feel: &self.rules.feel,
            tick,
            role: World::player_role(layout),
            status: player.status(&self.rules.cast, &self.world.paint, tick),
            spent_triggers: &self.world.spent_triggers,
            crumbling: &self.world.crumbling,
            are_gates_open: self.world.are_gates_open(layout),
            enemies: &enemies.hit_boxes,
        }
    }

    /// Tries the player's next step on the side, and returns their pawn after it.
    pub fn try_player_step(
        &self,
        intent: Intent,
        trace: Option<&mut CollisionTrace>,
    ) -> (Pawn, StepResult) {
        let player = self.world.player();
        let enemies = StompTargets::of(&self.world, &self.rules, player.team);
        let context = self.player_step_context(player, self.world.tick, &enemies);
        let mut pawn = player.pawn.clone();
        let result = step_pawn(&context, &mut pawn, intent, trace);
        (pawn, result)
    }

    /// The change that puts the player at a checkpoint, facing its way.
    pub fn move_to_checkpoint(&self, index: usize) -> Change {
        let body = self
            .level
            .spawn(&self.rules.feel, Some(index), self.world.tick);
        Change::Place {
            feet: body.feet,
            heading: body.heading,
        }
    }

    /// As it would be after an edit.
    pub fn edited(&self, rules: &Arc<Rules>) -> Self {
        let mut edited = self.clone();
        if *rules != self.rules {
            edited.apply_edit(rules);
        }
        edited
    }

    pub(crate) fn apply(&mut self, change: &Change) {
        match change {
            Change::Edit(rules) => self.apply_edit(rules),
            Change::Place { feet, heading } => {
                self.world
                    .place_player(&self.level, &self.rules, *feet, *heading);
            }
            Change::Restart => self.begin(None),
            Change::Stage(stage) => {
                self.begin(Some((*stage).min(self.rules.last_stage())));
                self.world.progress.tuned = true;
            }
            Change::Cheats(cheats) => self.world.cheats = *cheats,
            Change::Rewound | Change::Slowed => self.world.progress.mark_tuned(),
        }
    }

    /// Makes the changes that a tape holds for the present tick.
    pub(crate) fn apply_taped_changes(&mut self, tape: &Tape) {
        for change in tape.changes_at(self.world.tick) {
            self.apply(change);
        }
    }

    fn apply_edit(&mut self, rules: &Arc<Rules>) {
        if rules.differs_only_in_camera(&self.rules) {
            self.rules = rules.clone();
            return;
        }
        let stage = self.world.progress.stage.min(rules.last_stage());
        self.world.progress.stage = stage;
        let level = rules.level(stage, Some(&self.level));
        self.world
            .carry_over(&self.level, &self.rules.cast, &level, rules);
        self.rules = rules.clone();
        self.set_level(level);
        // An edit that begins the run again does so on its first planet.
        if self.world.progress.stage != stage {
            self.begin(None);
        }
    }

    fn set_level(&mut self, level: Arc<Level>) {
        if !Arc::ptr_eq(&level, &self.level) {
            self.level = level;
            self.nav = NavCache::default();
        }
    }

    /// A new run, or with `stage` a later stage of this one.
    fn begin(&mut self, stage: Option<usize>) {
        self.set_level(self.rules.level(stage.unwrap_or(0), Some(&self.level)));
        self.world.begin(&self.level, &self.rules, stage);
    }

    pub(crate) fn step(&mut self, intent: Intent) -> Vec<Event> {
        let stage = self.world.progress.stage;
        let events = self.world.step(&self.level, &self.rules, &self.nav, intent);
        if self.world.update_restart_request(intent) {
            self.begin(None);
        } else if self.world.progress.stage != stage {
            self.begin(Some(self.world.progress.stage));
        }
        events
    }
}
