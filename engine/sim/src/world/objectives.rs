//! The clock, the score, and how each objective is won.

use super::data::{Cheats, TickContext, World};
use crate::event::EventKind;
use crate::progress::Outcome;
use apsis_level::{ClockStart, Objective, RespawnRule, Scoring};
use apsis_movement::{Button, Intent, TICK, TICKS_PER_SECOND};
use glam::Vec2;
use std::cmp::Ordering;

const SCORE_LOST_PER_SECOND: f32 = 6.0;
const MAX_DEATH_CAUSES: usize = 200;

impl World {
    /// Call while the game is running.
    pub(super) fn update_objective(&mut self, tick: &mut TickContext<'_>, intent: Intent) {
        self.count_player_death(tick);
        if self.cheats != Cheats::default() {
            self.progress.mark_tuned();
        }
        if !self.cheats.frozen {
            self.advance_clock(tick, intent);
            self.update_beacons(tick);
        }
        self.update_score(tick);
        self.notice_boss(tick);
        let game = &tick.level.layout().game;
        let outcome = match game.objective {
            _ if self.player().is_down() && game.rules().respawning == RespawnRule::Never => {
                Outcome::Lost
            }
            Objective::Course => self.course_outcome(tick),
            Objective::Turf => self.turf_outcome(tick),
            Objective::Expedition => self.expedition_outcome(tick),
        };
        self.finish(tick, outcome);
    }

    /// Call when an objective is done. The news comes after the last, if the level has a teleporter.
    pub(crate) fn announce_open_gates(&self, tick: &mut TickContext<'_>) {
        if !self.has_objectives_left() && !tick.level.layout().teleporters.is_empty() {
            let event = self.player().event(self.tick, EventKind::GatesOpened);
            tick.events.push(event);
        }
    }

    fn notice_boss(&mut self, tick: &mut TickContext<'_>) {
        let cast = &tick.rules.cast;
        let Some(boss) = self.boss(cast).filter(|_| !self.progress.has_met_boss) else {
            return;
        };
        let sight = boss.character(cast).map_or(0.0, |kind| kind.sight);
        let distance = boss.pawn.body.feet.distance(self.player().pawn.body.feet);
        let was_hit = boss
            .fighter
            .as_ref()
            .is_some_and(|boss| boss.last_hit.is_some());
        if distance < sight || was_hit {
            tick.events.push(boss.event(self.tick, EventKind::BossMet));
            self.progress.has_met_boss = true;
        }
    }

    fn count_player_death(&mut self, tick: &TickContext<'_>) {
        let killer_name =
            |id: u32| Some(self.actor(id)?.character(&tick.rules.cast)?.name.as_str());
        let is_in_harm = tick.level.harm_at(self.player().pawn.body.feet) > 0.0;
        let cause = tick
            .events
            .iter()
            .filter(|event| event.actor == self.player)
            .find_map(|event| match event.kind {
                EventKind::Fell => Some("a fall"),
                EventKind::Killed { by: None, .. } if is_in_harm => Some("a burning sea"),
                EventKind::Killed { by, .. } => {
                    Some(by.and_then(killer_name).unwrap_or("a stray shot"))
                }
                _ => None,
            });
        let Some(cause) = cause.map(str::to_owned) else {
            return;
        };
        self.progress.falls += 1;
        self.progress.death_causes.push(cause);
        if self.progress.death_causes.len() > MAX_DEATH_CAUSES {
            self.progress.death_causes.remove(0);
        }
    }

    fn advance_clock(&mut self, tick: &mut TickContext<'_>, intent: Intent) {
        let layout = tick.level.layout();
        let has_moved = intent.movement != Vec2::ZERO
            || intent.pressed.has(Button::Jump)
            || intent.pressed.has(Button::Dash);
        if layout.game.rules().clock == ClockStart::Moving && self.progress.clock == 0 && !has_moved
        {
            return;
        }
        let second = TICKS_PER_SECOND as u32;
        let countdown = self.progress.countdown(layout);
        if countdown == 1 || (countdown > 0 && countdown.is_multiple_of(second)) {
            tick.events.push(
                self.player()
                    .event(self.tick, EventKind::Countdown(countdown / second)),
            );
        }
        if countdown > 0 && layout.game.objective != Objective::Turf {
            self.progress.waited += 1;
        } else {
            self.progress.clock += 1;
        }
    }

    /// Kills add their points as they happen.
    fn update_score(&mut self, tick: &TickContext<'_>) {
        match tick.level.layout().game.rules().scoring {
            Scoring::Paint => {
                let surfaces = tick.level.paint_surfaces();
                let share = self.paint.coverage(surfaces)[self.player().team as usize];
                self.progress.score = (share * surfaces.area).round();
            }
            Scoring::Race if !self.cheats.frozen && self.progress.clock > 0 => {
                self.progress.score = (self.progress.score - SCORE_LOST_PER_SECOND * TICK).max(0.0);
            }
            Scoring::Race | Scoring::None => {}
        }
    }

    /// The body is tested where it ends the tick, so that a teleporter can lead straight to the goal.
    fn course_outcome(&self, tick: &TickContext<'_>) -> Outcome {
        let body = &self.player().pawn.body;
        if tick
            .level
            .triggers()
            .is_at_finish(body, &tick.rules.feel.body, f64::from(self.tick + 1))
        {
            Outcome::Won
        } else {
            Outcome::Running
        }
    }

    fn turf_outcome(&self, tick: &TickContext<'_>) -> Outcome {
        if self.progress.time_left(tick.level.layout()) > 0 {
            return Outcome::Running;
        }
        let coverage = self.paint.coverage(tick.level.paint_surfaces());
        let team = self.player().team;
        match coverage[team as usize].total_cmp(&coverage[team.other() as usize]) {
            Ordering::Greater => Outcome::Won,
            Ordering::Less => Outcome::Lost,
            Ordering::Equal => Outcome::Draw,
        }
    }

    /// A stage is left by its teleporter, or once its boss has fallen. Leaving the last one wins.
    fn expedition_outcome(&mut self, tick: &mut TickContext<'_>) -> Outcome {
        let layout = tick.level.layout();
        let cast = &tick.rules.cast;
        let has_teleported = tick
            .events
            .iter()
            .any(|event| event.kind == EventKind::Teleported);
        let has_beaten_boss =
            layout.teleporters.is_empty() && self.boss(cast).is_none() && cast.has_boss_in(layout);
        if !has_teleported && !has_beaten_boss {
            return Outcome::Running;
        }
        self.progress.splits.push(self.progress.clock);
        if self.progress.stage >= tick.rules.last_stage() {
            return Outcome::Won;
        }
        if !self.offer_rewards(tick) {
            self.progress.stage += 1;
        }
        Outcome::Running
    }

    fn finish(&mut self, tick: &mut TickContext<'_>, outcome: Outcome) {
        let kind = match outcome {
            Outcome::Running => return,
            Outcome::Won => EventKind::Won,
            Outcome::Lost => EventKind::Lost,
            Outcome::Draw => EventKind::Drew,
        };
        self.progress.outcome = outcome;
        let mut event = self.player().event(self.tick, kind);
        if let Some(goal) = tick.level.goal_center(f64::from(self.tick + 1)) {
            event.position = goal;
        }
        tick.events.push(event);
    }
}
