//! What a world holds, and simple questions about it.

use crate::actor::Actor;
use crate::beacons::Beacons;
use crate::cast::Cast;
use crate::event::Event;
use crate::fight::Projectile;
use crate::progress::Progress;
use crate::random::RandomStream;
use crate::rules::Rules;
use apsis_level::{
    Crumbling, FallRule, Layout, Level, ObjectKind, Paint, Role, SpentTriggers, fingerprint_bytes,
};
use fastrand::Rng;
use glam::Vec3;
use serde::Serialize;

/// 2⁶⁴ over the golden ratio, which spreads small numbers over all the bits of a seed.
const SEED_MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct World {
    /// The number of ticks that have run, and so the number of the next.
    pub tick: u32,
    pub actors: Vec<Actor>,
    /// The id of the actor that takes the player's intent.
    pub player: u32,
    pub projectiles: Vec<Projectile>,
    pub paint: Paint,
    pub spent_triggers: SpentTriggers,
    pub crumbling: Crumbling,
    pub beacons: Beacons,
    pub progress: Progress,
    pub cheats: Cheats,
    /// The last seconds' events, oldest first. Particles are worked out from them, and so rewind.
    pub recent_events: Vec<Event>,
    pub(crate) next_actor_id: u32,
}

/// What makes it safe to edit during a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cheats {
    pub invulnerable: bool,
    /// Everyone else, their projectiles and the clock stand still.
    pub frozen: bool,
}

/// What the phases of one tick share.
pub(crate) struct TickContext<'a> {
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub events: Vec<Event>,
    /// The game has ended, so scores and health stay as they are.
    pub is_over: bool,
}

impl World {
    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.actors.binary_search_by_key(&id, |actor| actor.id).ok()
    }

    pub fn actor(&self, id: u32) -> Option<&Actor> {
        Some(&self.actors[self.index_of(id)?])
    }

    /// The player's actor is never taken out of the world.
    pub fn player(&self) -> &Actor {
        &self.actors[self.index_of(self.player).unwrap_or(0)]
    }

    pub(crate) fn player_mut(&mut self) -> &mut Actor {
        let index = self.index_of(self.player).unwrap_or(0);
        &mut self.actors[index]
    }

    pub(crate) fn player_role(layout: &Layout) -> Role {
        match layout.game.rules().falls {
            FallRule::Checkpoint => Role::Runner,
            FallRule::Death => Role::Player,
        }
    }

    /// How many this run has collected.
    pub fn coins(&self) -> usize {
        self.spent_triggers.count(ObjectKind::Coin)
    }

    /// Those that keep gated triggers shut.
    pub fn marked(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(|actor| {
            actor.is_up() && actor.fighter.as_ref().is_some_and(|fighter| fighter.marked)
        })
    }

    pub fn has_marked(&self) -> bool {
        self.marked().next().is_some()
    }

    /// How many marked characters stand, and beacons are unlit.
    pub fn objectives_left(&self) -> usize {
        self.marked().count() + self.beacons.unlit().count()
    }

    /// Whether a marked character or an unlit beacon keeps gated triggers shut.
    pub fn has_objectives_left(&self) -> bool {
        self.has_marked() || self.beacons.unlit().next().is_some()
    }

    pub(crate) fn are_gates_open(&self, layout: &Layout) -> bool {
        self.progress.is_playing(layout) && !self.has_objectives_left()
    }

    pub fn boss<'a>(&'a self, cast: &Cast) -> Option<&'a Actor> {
        self.actors.iter().find(|actor| {
            actor.is_up()
                && actor
                    .character(cast)
                    .is_some_and(|character| character.boss)
        })
    }

    /// The index of the nearest pickup that is still there and that an actor could take.
    pub fn pickup_in_reach(&self, level: &Level, rules: &Rules, actor: &Actor) -> Option<usize> {
        if !actor.is_up() {
            return None;
        }
        let nearest = level.triggers().nearest(
            ObjectKind::Pickup,
            &actor.pawn.body,
            &rules.feel.body,
            |trigger| self.spent_triggers.contains(trigger),
        )?;
        Some(nearest.index)
    }

    /// The index of the nearest beacon that has yet to be lit.
    pub fn next_beacon(&self, layout: &Layout) -> Option<usize> {
        let feet = self.player().pawn.body.feet;
        let distance = |index: &usize| layout.beacons[*index].position.distance(feet);
        self.beacons
            .unlit()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Where the compass points: the nearest marked character, the next beacon, the boss, or a teleporter on this planet.
    pub fn compass_target(&self, level: &Level, cast: &Cast) -> Option<Vec3> {
        let body = &self.player().pawn.body;
        let nearer = |a: &Vec3, b: &Vec3| a.distance(body.feet).total_cmp(&b.distance(body.feet));
        if let Some(marked) = self
            .marked()
            .map(|actor| actor.pawn.body.feet)
            .min_by(nearer)
        {
            return Some(marked);
        }
        if let Some(index) = self.next_beacon(level.layout()) {
            return Some(level.layout().beacons[index].position);
        }
        if let Some(boss) = self.boss(cast) {
            return Some(boss.pawn.body.feet);
        }
        let teleporters = level
            .layout()
            .teleporters
            .iter()
            .map(|teleporter| teleporter.position);
        teleporters
            .filter(|position| level.gravity_at(*position).field == body.gravity.field)
            .min_by(nearer)
    }

    /// Equal for equal worlds, on any machine. It covers every value, and no name.
    pub fn hash(&self) -> u64 {
        fingerprint_bytes(postcard::to_allocvec(self).expect("a world is plain data"))
    }

    /// The random numbers of one actor for one purpose on this tick. They take nothing from any other.
    pub(crate) fn random(&self, level: &Level, actor_id: u32, stream: RandomStream) -> Rng {
        let tick_seed =
            Rng::with_seed(u64::from(level.layout().seed) << 32 | u64::from(self.tick)).u64(..);
        Rng::with_seed(
            tick_seed ^ (u64::from(actor_id) << 8 | stream as u64).wrapping_mul(SEED_MIXER),
        )
    }
}
