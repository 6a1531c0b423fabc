//! Someone in the world: a body, and for a fighter, its health, guns and power-ups.

use crate::world::Tick;
use crate::*;
use glam::Vec3;

#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    /// Never used again, and rising through the world's list.
    pub id: u32,
    pub team: Team,
    pub body: Body,
    pub gait: Gait,
    pub checkpoint: Option<usize>,
    /// The tick at which it was last put somewhere rather than moving there.
    pub placed_at: u32,
    /// A bit for each teleporter that it was put down on and has yet to leave. Those do not carry it.
    pub arrived_on: u128,
    /// A runner on a course has none.
    pub fighter: Option<Fighter>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    /// Its place among the cast's characters.
    pub kind: usize,
    /// Its place among the layout's, if it started there; or else the id of whoever hatched it, if anyone did.
    pub post: Option<usize>,
    pub parent: Option<u32>,
    pub marked: bool,
    pub health: f32,
    /// From 0 to 1.
    pub ink: f32,
    pub guns: Guns,
    /// How many it has of each of the cast's power-ups.
    pub powers: [u8; Cast::MOST_POWER_UPS],
    pub diving: bool,
    /// The factor on its speed, and the tick at which that ends.
    pub slowed: (f32, u32),
    /// The ticks at which it got drunk, and sobers up.
    pub drunk: (u32, u32),
    /// The tick of its last hit, and the way that the shot was going.
    pub hurt: Option<(u32, Vec3)>,
    /// While it is down, the tick at which it comes back.
    pub down_until: Option<u32>,
    pub brain: Brain,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guns {
    /// Places among the cast's weapons. The first is in hand.
    pub held: [Option<u8>; 6],
    /// The tick from which the trigger can be pulled again.
    pub ready_at: u32,
    /// The pull in progress.
    pub pull: Option<Pull>,
    pub fired_at: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pull {
    pub weapon: usize,
    pub volleys_left: u32,
    pub next_at: u32,
    /// For a weapon that winds up, the direction that it was aimed in.
    pub locked: Option<Vec3>,
}

impl Guns {
    pub fn of(weapons: impl Iterator<Item = usize>) -> Self {
        let mut weapons = weapons.map(|weapon| weapon as u8);
        Self {
            held: std::array::from_fn(|_| weapons.next()),
            ..Self::default()
        }
    }

    pub fn in_hand(&self) -> Option<usize> {
        self.held[0].map(usize::from)
    }

    /// Returns whether there was another.
    pub(crate) fn swap(&mut self) -> bool {
        let count = self.held.iter().flatten().count();
        self.held[..count].rotate_left(count.min(1));
        count > 1
    }

    /// A second gun goes beside the first, and a third takes the place of the one in hand.
    pub(crate) fn equip(&mut self, weapon: usize) {
        let weapon = Some(weapon as u8);
        let spare =
            usize::from(self.held[1].is_none() && self.held[0] != weapon || self.held[1] == weapon);
        self.held.swap(0, spare);
        self.held[0] = weapon;
    }
}

impl Fighter {
    /// The health of a marked character, against its kind's.
    const MARKED_HEALTH: f32 = 4.0;

    pub(crate) fn new(cast: &Cast, kind: usize, marked: bool, brain: Brain) -> Self {
        let guns = Guns::of(cast.arsenal(&cast.characters[kind].weapons));
        let post = None;
        let parent = None;
        let powers = Default::default();
        let mut fighter = Self {
            kind,
            post,
            parent,
            marked,
            health: 0.0,
            ink: 1.0,
            guns,
            powers,
            diving: false,
            slowed: (1.0, 0),
            drunk: (0, 0),
            hurt: None,
            down_until: None,
            brain,
        };
        fighter.health = fighter.most_health(cast);
        fighter
    }

    /// Each one that it has, as many times as it has it.
    pub fn power_ups<'a>(&self, cast: &'a Cast) -> impl Iterator<Item = &'a PowerUp> + use<'a> {
        cast.power_ups
            .iter()
            .zip(self.powers)
            .flat_map(|(power, count)| std::iter::repeat_n(power, count.into()))
    }

    pub fn most_health(&self, cast: &Cast) -> f32 {
        let own = cast.characters[self.kind].health
            * if self.marked {
                Self::MARKED_HEALTH
            } else {
                1.0
            };
        let (added, factor) = self
            .power_ups(cast)
            .fold((0.0, 1.0), |(added, factor), power| {
                (added + power.health, factor * power.health_factor)
            });
        ((own + added) * factor).clamp(0.1, 1e9)
    }

    pub fn is_firing(&self, tick: u32) -> bool {
        self.guns.pull.is_some() || self.guns.fired_at.is_some() && tick <= self.guns.ready_at
    }
}

impl Actor {
    pub fn new(body: Body, checkpoint: Option<usize>, tick: u32) -> Self {
        Self {
            id: 0,
            team: Team::First,
            body,
            gait: Gait::new(&body),
            checkpoint,
            placed_at: tick,
            arrived_on: u128::MAX,
            fighter: None,
        }
    }

    pub(crate) fn put(&mut self, body: Body, tick: u32) {
        self.body = body;
        self.gait = Gait::new(&body);
        self.placed_at = tick;
        self.arrived_on = u128::MAX;
    }

    pub fn character<'a>(&self, cast: &'a Cast) -> Option<&'a Character> {
        cast.characters.get(self.fighter.as_ref()?.kind)
    }

    /// It is a fighter, and not down.
    pub fn is_up(&self) -> bool {
        self.fighter
            .as_ref()
            .is_some_and(|fighter| fighter.down_until.is_none())
    }

    pub fn is_down(&self) -> bool {
        self.fighter.is_some() && !self.is_up()
    }

    /// The box that it is hit in, and bumps others with.
    pub fn hit_box(&self, rules: &Rules) -> Cuboid {
        let (width, height) = match self
            .character(&rules.cast)
            .filter(|character| !character.is_person())
        {
            Some(character) => (character.width, character.height),
            None => (2.0 * rules.feel.body.radius, rules.feel.body.full_height()),
        };
        let height = if self.fighter.as_ref().is_some_and(|fighter| fighter.diving) {
            0.3 * height
        } else {
            height
        };
        let rotation = glam::Quat::from_mat3(&glam::Mat3::from_cols(
            self.body.right(),
            self.body.axis,
            -self.body.heading,
        ));
        Cuboid {
            center: self.body.feet + self.body.axis * height / 2.0,
            rotation,
            half: Vec3::new(width, height, width) / 2.0,
        }
    }

    /// Where its shots leave from, and what it sees from.
    pub fn muzzle(&self, rules: &Rules) -> Vec3 {
        let height = self
            .character(&rules.cast)
            .filter(|character| !character.is_person())
            .map_or(rules.feel.body.full_height(), |character| character.height);
        self.body.feet + self.body.axis * (0.62 * height).max(0.5)
    }

    pub fn event(&self, tick: u32, what: Happening) -> Event {
        let body = &self.body;
        Event {
            tick,
            actor: self.id,
            team: self.team,
            position: body.feet,
            up: body.up,
            way: body.run.normalize_or(body.heading),
            what,
        }
    }

    /// Folds the paint underfoot, diving, frost, the gun and power-ups into the body's modifiers.
    pub fn feel_the_ground(
        &mut self,
        level: &Level,
        cast: &Cast,
        paint: &Paint,
        intent: Intent,
        tick: u32,
    ) {
        let Some(fighter) = &mut self.fighter else {
            return;
        };
        let owner = self
            .body
            .ground
            .and_then(|ground| paint.owner_at(level, ground.solid, ground.point, f64::from(tick)));
        let ink = &cast.ink;
        let is_person = cast.characters[fighter.kind].is_person();
        // A dive lasts through a jump out of the paint.
        fighter.diving = is_person
            && intent.held.has(Button::Dive)
            && if self.body.is_grounded() {
                owner == Some(self.team)
            } else {
                fighter.diving
            };
        let (mut speed, grip) = match owner {
            _ if fighter.diving => (ink.dive_speed, ink.own_grip),
            Some(team) if team == self.team => (1.0, ink.own_grip),
            Some(_) => (ink.enemy_speed, ink.enemy_grip),
            None => (1.0, 1.0),
        };
        let lightness = fighter
            .power_ups(cast)
            .map(|power| power.speed_factor)
            .product::<f32>()
            .min(4.0);
        speed *= lightness
            * if tick < fighter.slowed.1 {
                fighter.slowed.0
            } else {
                1.0
            };
        speed *= fighter
            .guns
            .in_hand()
            .filter(|_| fighter.is_firing(tick))
            .map_or(1.0, |weapon| cast.weapons[weapon].run_factor);
        self.body.modifiers = Modifiers {
            speed,
            dash: lightness,
            grip,
        };
    }

    /// Its own part of tick number `now`: all that it does without regard to the others.
    pub(crate) fn act(
        &mut self,
        tick: &mut Tick<'_>,
        paint: &Paint,
        intent: Intent,
        now: u32,
        runs_the_course: bool,
    ) {
        let Tick {
            level,
            rules,
            events,
            is_over,
        } = tick;
        let character = self.character(&rules.cast);
        if character.is_some_and(Character::is_turret)
            && self
                .body
                .ground
                .is_some_and(|ground| level.poses(ground.solid, [0.0]).is_none())
        {
            self.body.turn(intent.turn);
            (self.body.pitch, self.gait.facing) = (intent.pitch, self.body.heading);
            return;
        }
        let was_diving = self.fighter.as_ref().is_some_and(|fighter| fighter.diving);
        self.feel_the_ground(level, &rules.cast, paint, intent, now);
        if !was_diving && self.fighter.as_ref().is_some_and(|fighter| fighter.diving) {
            events.push(self.event(now, Happening::Dived));
        }
        // An enemy's steps would crowd everything else out of the world's memory.
        let is_person = character.is_none_or(Character::is_person);
        let mut tell = |event: Event| {
            let is_told = match event.what {
                Happening::Died => !*is_over || runs_the_course,
                Happening::Splashed => true,
                _ => is_person,
            };
            events.extend(is_told.then_some(event));
        };
        if runs_the_course {
            self.step(level, &rules.feel_of(character), intent, now, tell);
        } else if self.walk(level, &rules.feel_of(character), intent, now, &mut tell) {
            match &mut self.fighter {
                Some(_) if *is_over => {}
                Some(fighter) => fighter.health = 0.0,
                None => self.put(level.spawn(&rules.feel, None, now + 1), now + 1),
            }
        }
    }

    /// One tick of moving. Returns whether it has fallen off or been crushed.
    pub(crate) fn walk(
        &mut self,
        level: &Level,
        feel: &Feel,
        intent: Intent,
        tick: u32,
        tell: &mut impl FnMut(Event),
    ) -> bool {
        let take_off = self.event(tick, Happening::Jumped);
        let moved = move_body(level, feel, &mut self.body, intent, tick);
        let aiming = self.fighter.as_ref().is_some_and(|fighter| {
            fighter.guns.fired_at.is_some_and(|fired| tick < fired + 45)
                || fighter.guns.pull.is_some()
        });
        self.gait.follow(&self.body, &moved, aiming);
        let way = self.body.run.normalize_or(self.body.heading);
        let starts = [
            (moved.jumped, Happening::Jumped),
            (moved.air_jumped, Happening::AirJumped),
            (moved.dashed, Happening::Dashed),
        ];
        for (_, what) in starts.into_iter().filter(|(happened, _)| *happened) {
            tell(Event {
                what,
                way,
                ..take_off
            });
        }

        let moving = self.body.velocity().length() > 1.5;
        let diving = self.fighter.as_ref().is_some_and(|fighter| fighter.diving);
        let lost = moved.crushed || level.has_fallen(&self.body);
        let ends = [
            (self.body.dashing % 6 == 5, Happening::Dashing),
            (moved.hit_ceiling, Happening::HitCeiling),
            (moved.splashed, Happening::Splashed),
            (
                moving && tick.is_multiple_of(4),
                if diving {
                    Happening::Swam
                } else {
                    Happening::Strode
                },
            ),
            (
                moved.landed.is_some(),
                Happening::Landed {
                    speed: moved.landed.unwrap_or(0.0),
                },
            ),
            (lost, Happening::Died),
        ];
        for (_, what) in ends.into_iter().filter(|(happened, _)| *happened) {
            tell(self.event(tick, what));
        }
        lost
    }

    /// One tick of a course, with the level alone: moving, checkpoints, and coming back from a fall.
    pub fn step(
        &mut self,
        level: &Level,
        feel: &Feel,
        intent: Intent,
        tick: u32,
        mut tell: impl FnMut(Event),
    ) {
        let lost = self.walk(level, feel, intent, tick, &mut tell);
        let touched = level
            .layout()
            .checkpoints
            .iter()
            .position(|point| self.touches(feel, point.position, point.radius));
        if touched.is_some() && touched != self.checkpoint {
            self.checkpoint = touched;
            tell(self.event(tick, Happening::Checkpoint));
        }
        if lost || intent.pressed.has(Button::Respawn) {
            self.put(level.spawn(feel, self.checkpoint, tick + 1), tick + 1);
        }
    }

    pub fn touches(&self, feel: &Feel, center: Vec3, radius: f32) -> bool {
        feel.body
            .touches_ball(self.body.feet, self.body.axis, center, radius)
    }

    /// Carries the actor over from the level as it was before an edit.
    pub(crate) fn adopt(&mut self, earlier: &Level, level: &Level, feel: &Feel, tick: u32) {
        let body = &mut self.body;
        body.feet = level
            .reseated(earlier, body.feet, body.planet)
            .unwrap_or(body.feet);
        level.refit(feel, body, tick);
        self.checkpoint = self
            .checkpoint
            .filter(|index| *index < level.layout().checkpoints.len());
    }
}

impl Rules {
    /// How an actor of a kind moves.
    pub fn feel_of(&self, character: Option<&Character>) -> std::borrow::Cow<'_, Feel> {
        let Some(character) = character.filter(|character| !character.is_person()) else {
            return std::borrow::Cow::Borrowed(&self.feel);
        };
        let run = Run {
            speed: character.speed,
            start_time: 0.25,
            stop_time: 0.15,
            step_up: 0.25 * character.height,
            max_slope: 55.0,
            ..Run::default()
        };
        let body = Capsule {
            radius: (character.width / 2.0).clamp(0.1, 0.6),
            height: character.height,
        };
        std::borrow::Cow::Owned(Feel {
            run,
            body,
            ..Feel::default()
        })
    }
}
