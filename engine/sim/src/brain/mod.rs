//! Brains. Each turns what it senses into the same Intent that a keyboard makes, and can do nothing else.

mod guard;
mod painter;
mod scout;

use crate::body::across;
use crate::nav::way_between;
use crate::*;
use glam::{Vec2, Vec3};

/// Ticks between looks round, and for which a foe that is out of sight is still gone after.
const GLANCE: u32 = 10;
const MEMORY: u32 = 120;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brain {
    pub skill: Difficulty,
    /// Where it started.
    anchor: Vec3,
    /// The foe that it is after, and the tick at which it last saw them.
    foe: Option<(u32, u32)>,
    /// The way ahead, with the next step last, and whether each takes a jump.
    path: Vec<(Vec3, bool)>,
    /// Where the path was planned to, and when.
    planned: Option<(Vec3, u32)>,
    /// The last place from which it was seen to be getting somewhere, and when.
    landmark: (Vec3, u32),
}

/// Who is up on each team: their feet and their places in the world's list, in order along X.
pub struct Sides {
    pub(crate) count: usize,
    teams: [Vec<(Vec3, usize)>; 2],
}

impl Sides {
    pub fn new(world: &World) -> Self {
        let mut teams = [Vec::new(), Vec::new()];
        for (index, actor) in world
            .actors
            .iter()
            .enumerate()
            .filter(|(_, actor)| actor.is_up())
        {
            teams[actor.team as usize].push((actor.body.feet, index));
        }
        for team in &mut teams {
            team.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        }
        Self {
            count: world.actors.len(),
            teams,
        }
    }
}

/// The world as one actor meets it.
pub struct Senses<'a> {
    world: &'a World,
    level: &'a Level,
    rules: &'a Rules,
    sides: &'a Sides,
    actor: &'a Actor,
}

impl<'a> Senses<'a> {
    pub fn new(
        world: &'a World,
        level: &'a Level,
        rules: &'a Rules,
        sides: &'a Sides,
        index: usize,
    ) -> Self {
        Self {
            world,
            level,
            rules,
            sides,
            actor: &world.actors[index],
        }
    }

    fn feet(&self) -> Vec3 {
        self.actor.body.feet
    }

    fn team(&self, team: Team) -> impl Iterator<Item = &'a Actor> + use<'a> {
        let world = self.world;
        self.sides.teams[team as usize]
            .iter()
            .map(|(_, index)| &world.actors[*index])
    }

    fn foes_within(&self, reach: f32) -> impl Iterator<Item = &'a Actor> + use<'a> {
        let world = self.world;
        let own = self.feet();
        let foes = &self.sides.teams[self.actor.team.other() as usize];
        let [first, last] =
            [own.x - reach, own.x + reach].map(|x| foes.partition_point(|(feet, _)| feet.x < x));
        let near = foes[first..last]
            .iter()
            .filter(move |(feet, _)| feet.distance_squared(own) < reach * reach);
        near.map(|(_, index)| &world.actors[*index])
    }

    fn weapon(&self) -> Option<&'a Weapon> {
        self.rules
            .cast
            .weapons
            .get(self.actor.fighter.as_ref()?.guns.in_hand()?)
    }

    /// The level blocks the view; other characters and shots do not.
    fn sees(&self, other: &Actor) -> bool {
        let eye = self.actor.muzzle(self.rules) + self.actor.body.up * 0.4;
        let (way, distance) =
            (other.muzzle(self.rules) + other.body.up * 0.3 - eye).normalize_and_length();
        self.level
            .cast_ray(eye, way, distance, self.world.tick.into())
            .is_none()
    }

    /// Across the ground. To the far side of a planet, any way is as good.
    fn way_to(&self, point: Vec3) -> Vec3 {
        let way = way_between(self.level, self.feet(), point, self.actor.body.planet);
        if way == Vec3::ZERO && point.distance(self.feet()) > 3.0 {
            self.actor.body.heading * point.distance(self.feet())
        } else {
            way
        }
    }

    /// Who owns the floor near a point.
    fn owner(&self, point: Vec3) -> Option<Team> {
        let (solid, point) = match self.actor.body.planet {
            Some(planet) => (Solid::Planet(planet), point),
            None => self
                .level
                .cast_ray(point + Vec3::Y, Vec3::NEG_Y, 2.5, self.world.tick.into())
                .map(|hit| (hit.solid, hit.point))?,
        };
        self.world
            .paint
            .owner_at(self.level, solid, point, self.world.tick.into())
    }

    fn is_mine(&self, point: Vec3) -> bool {
        self.owner(point) == Some(self.actor.team)
    }

    /// A number from -1 to 1 that holds for `period` ticks.
    fn whim(&self, purpose: u64, period: u32) -> f32 {
        let spell = (self.world.tick + self.actor.id * 37) / period;
        fastrand::Rng::with_seed(
            u64::from(self.level.layout().seed) << 40
                ^ u64::from(spell) << 16
                ^ u64::from(self.actor.id) << 4
                ^ purpose,
        )
        .f32()
            * 2.0
            - 1.0
    }

    /// Runs along `way`, at full speed if it is a metre long, while turning toward `face` by up to `turn_rate` radians a tick.
    fn go(&self, way: Vec3, face: Vec3, turn_rate: f32) -> Intent {
        let mut body = self.actor.body;
        let turn = if face == Vec3::ZERO {
            0.0
        } else {
            (body.turn_toward(face) * 0.35).clamp(-turn_rate, turn_rate)
        };
        body.turn(turn);
        let forward = across(body.heading, body.up);
        Intent {
            turn,
            ..Intent::moving(
                Vec2::new(way.dot(forward.cross(body.up)), way.dot(forward)).clamp_length_max(1.0),
            )
        }
    }

    /// Aims at a point, and fires if it is in front.
    fn shoot(&self, intent: Intent, point: Vec3) -> Intent {
        let mut body = self.actor.body;
        body.turn(intent.turn);
        let offset = point - body.feet - body.velocity() * TICK;
        let aim = Vec3::new(
            offset.dot(body.right()),
            offset.dot(body.axis),
            offset.dot(body.heading),
        );
        let intent = Intent {
            aim,
            pitch: libm::atan2f(aim.y - 1.0, aim.z.abs().max(6.0)).clamp(-0.5, 0.6),
            ..intent
        };
        if aim.x.abs() < 0.6 * aim.z + 0.3 {
            intent.holding(Button::Fire, false)
        } else {
            intent
        }
    }

    /// Where to aim at someone, ahead of them by a share of the shot's flight.
    fn lead(&self, other: &Actor, share: f32) -> Vec3 {
        let center = other.hit_box(self.rules).center;
        center
            + other.body.run
                * share
                * self.weapon().map_or(0.0, |weapon| {
                    (center.distance(self.feet()) / weapon.speed).min(1.2) + weapon.windup
                })
    }

    /// A jump that is held to its top.
    fn jump(&self, intent: Intent, now: bool) -> Intent {
        let body = &self.actor.body;
        if now && body.is_grounded() || body.jump.is_some() && body.speed > 0.0 {
            intent.holding(Button::Jump, body.is_grounded())
        } else {
            intent
        }
    }
}

impl Brain {
    pub fn new(body: &Body, skill: Difficulty) -> Self {
        Self {
            skill,
            anchor: body.feet,
            landmark: (body.feet, 0),
            ..Self::default()
        }
    }

    /// The id of whoever it is fighting.
    pub fn foe(&self) -> Option<u32> {
        self.foe.map(|(id, _)| id)
    }

    /// `None` while it stands idle at its post, or sleeps far from any foe.
    pub fn think(&mut self, senses: &Senses<'_>) -> Option<Intent> {
        let character = senses.actor.character(&senses.rules.cast)?;
        match senses.level.layout().game.objective {
            _ if !character.is_person() => self.guard(senses, character),
            Objective::Turf => Some(self.paint(senses, character)),
            Objective::Course | Objective::Expedition => Some(self.scout(senses, character)),
        }
    }

    /// The foe that it is after, and whether they are in sight. It keeps to one while it can, so that it does not dither.
    fn watch<'a>(&mut self, senses: &Senses<'a>, sight: f32) -> Option<(&'a Actor, bool)> {
        let now = senses.world.tick;
        let feet = senses.feet();
        let known = self.foe.and_then(|(id, seen)| {
            senses
                .world
                .actor(id)
                .filter(|foe| foe.is_up() && now < seen + MEMORY)
        });
        if (now + senses.actor.id).is_multiple_of(GLANCE) || known.is_none() && self.foe.is_some() {
            // Whoever has just been hit looks further, and a diver is hard to see.
            let stung = senses
                .actor
                .fighter
                .as_ref()
                .and_then(|fighter| fighter.hurt)
                .is_some_and(|(at, _)| now < at + MEMORY);
            let distance = |foe: &Actor| {
                foe.body.feet.distance(feet)
                    * if foe.fighter.as_ref().is_some_and(|fighter| fighter.diving) {
                        1.8
                    } else {
                        1.0
                    }
            };
            let sight = sight * if stung { 1.7 } else { 1.0 };
            let near = senses
                .foes_within(sight)
                .filter(|foe| distance(foe) < sight);
            let mut near: Vec<_> = near
                .map(|foe| {
                    (
                        distance(foe) * if self.foe() == Some(foe.id) { 0.6 } else { 1.0 },
                        foe,
                    )
                })
                .collect();
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            let seen = near
                .iter()
                .take(4)
                .map(|(_, foe)| *foe)
                .find(|foe| senses.sees(foe))
                .map(|foe| (foe.id, now));
            let felt = near
                .first()
                .filter(|_| stung)
                .map(|(_, foe)| (foe.id, now.saturating_sub(GLANCE + 1)));
            self.foe = seen.or(self.foe.filter(|_| known.is_some())).or(felt);
        }
        self.foe
            .and_then(|(id, seen)| Some((senses.world.actor(id)?, now <= seen + GLANCE)))
    }

    /// Ticks for which it has wanted to move and got nowhere.
    fn stalled(&mut self, senses: &Senses<'_>, wants_to_move: bool) -> u32 {
        if !wants_to_move || senses.way_to(self.landmark.0).length() > 1.5 {
            self.landmark = (senses.feet(), senses.world.tick);
        }
        senses.world.tick - self.landmark.1
    }

    fn plan(&mut self, senses: &Senses<'_>, to: Vec3) {
        let ground = senses.level.ground();
        let ways = ground
            .nearest(senses.feet())
            .zip(ground.nearest(to))
            .map(|(from, to)| (from, ground.path(from, to)));
        let steps = ways.into_iter().flat_map(|(from, ways)| {
            [(from, false)]
                .into_iter()
                .chain(ways.into_iter().map(|way| (way.to, way.jump)))
        });
        self.path = steps
            .map(|(spot, jump)| (ground.point(spot), jump))
            .collect();
        self.path.reverse();
        self.planned = Some((to, senses.world.tick));
    }

    /// The way along the path, and whether it takes a jump. With the path at an end, the way straight to where it led.
    fn follow(&mut self, senses: &Senses<'_>) -> (Vec3, bool) {
        // It takes up the path at the furthest of the next few steps that it is beside.
        let close = 0.55 * senses.level.ground().spacing + 0.06 * senses.actor.body.run.length();
        let is_here = |(point, _): &(Vec3, bool)| {
            senses.way_to(*point).length() < close && point.distance(senses.feet()) < 3.0 * close
        };
        if let Some(passed) = self
            .path
            .iter()
            .enumerate()
            .rev()
            .take(8)
            .rfind(|(_, step)| is_here(step))
            .map(|(index, _)| index)
        {
            self.path.truncate(passed);
        }
        let (next, jump) = self
            .path
            .last()
            .copied()
            .or(self.planned.map(|(to, _)| (to, false)))
            .unwrap_or((senses.feet(), false));
        (senses.way_to(next), jump)
    }
}
