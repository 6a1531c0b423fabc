//! Everyone in the picture, and what a fight does to the player's screen.

use crate::figure::Grip;
use crate::robots::Mood;
use crate::{Figure, Ink, Picture, Pose};
use apsis_scene::Instance;
use apsis_sim::{Actor, Fighter, Team, seconds};
use glam::{Affine3A, Quat, Vec3, vec3};

const HURT: Vec3 = vec3(2.2, 0.05, 0.03);
const ICE: Vec3 = vec3(0.5, 0.9, 1.4);
/// A character is left out once it is smaller than this share of its distance.
const SMALLEST: f32 = 0.004;

impl Picture<'_> {
    /// The instances of an astronaut in a pose.
    pub(crate) fn body(&self, pose: &Pose, team: Team, grip: Option<Grip<'_>>) -> Vec<Instance> {
        let feel = self.moment.feel();
        let player = &self.moment.level().layout().player;
        let own = player.model.as_ref().filter(|_| team == player.team);
        match own.and_then(|file| Some((file, self.props.models.get(&file.path)?))) {
            Some((file, mesh)) => {
                // Models are made facing +Z, toward whoever looks at them.
                let turned = Affine3A::from_rotation_y(std::f32::consts::PI) * file.own_from_file();
                vec![Instance {
                    gloss: 0.65,
                    ..Instance::new(mesh, Figure::stance(pose, feel) * turned)
                }]
            }
            None => self.props.figure.posed(
                pose,
                feel,
                self.moment.seconds(),
                self.team_color(team),
                grip,
            ),
        }
    }

    pub(crate) fn add_actors(&mut self) {
        let world = &self.moment.state.world;
        let cast = &self.moment.state.rules.cast;
        let camera = self.scene.camera;
        for actor in world.actors.iter().filter(|actor| !actor.is_down()) {
            let size = actor
                .character(cast)
                .map_or(2.0, |character| character.height.max(character.width));
            let distance = actor.body.feet.distance(camera.eye);
            let hidden = self
                .scene
                .globes
                .iter()
                .any(|globe| globe.hides(actor.body.feet, size, camera.eye));
            if actor.id == world.player
                || !hidden
                    && size > SMALLEST * distance
                    && camera.sees(actor.body.feet, 4.0 * size, 2.4)
            {
                self.add_actor(actor);
            }
        }
        if let Some(fighter) = &world.player().fighter {
            self.add_ailments(fighter);
        }
    }

    fn mood(&self, actor: &Actor) -> Mood {
        let Some(fighter) = &actor.fighter else {
            return Mood::default();
        };
        let fading = |tick: u32, time: f32| (1.0 - self.moment.since(tick) / time).clamp(0.0, 1.0);
        let winding = fighter
            .guns
            .pull
            .filter(|pull| pull.locked.is_some() && pull.next_at >= self.moment.state.world.tick);
        Mood {
            recoil: fighter.guns.fired_at.map_or(0.0, |tick| fading(tick, 0.16)),
            windup: winding.map_or(0.0, |pull| {
                (1.0 + self.moment.since(pull.next_at)
                    / self.moment.state.rules.cast.weapons[pull.weapon].windup)
                    .clamp(0.0, 1.0)
            }),
            flinch: fighter.hurt.map_or(0.0, |(tick, _)| fading(tick, 0.22)),
            blow: fighter.hurt.map_or(Vec3::ZERO, |(_, way)| way),
            pitch: actor.body.pitch,
        }
    }

    fn add_actor(&mut self, actor: &Actor) {
        let moment = self.moment;
        let feel = self.moment.feel();
        let cast = &self.moment.state.rules.cast;
        let mut pose = moment.pose(actor);
        let mood = self.mood(actor);
        let fighter = actor.fighter.as_ref();
        let inside = feel.body.touches_ball(
            pose.feet,
            pose.axis,
            self.scene.camera.eye,
            0.3 + feel.juice.landing_dip,
        );
        let robot = actor
            .character(cast)
            .filter(|character| !character.is_person());
        let reeling = 0.35 * mood.flinch / robot.map_or(1.0, |character| character.width.max(1.0));
        pose.axis = (pose.axis + mood.blow * reeling).normalize_or(pose.axis);

        let gun = fighter
            .and_then(|fighter| fighter.guns.in_hand())
            .map(|weapon| self.props.gun(cast.weapons[weapon].sound));
        let diving = fighter.is_some_and(|fighter| fighter.diving);
        let mut parts = match robot {
            Some(character) => self.props.robots[character.model as usize - 1]
                .posed(&pose, character, mood, moment.seconds())
                .collect(),
            None => self.body(
                &pose,
                actor.team,
                gun.filter(|_| !diving).map(|gun| Grip {
                    gun,
                    pitch: mood.pitch,
                    recoil: mood.recoil,
                }),
            ),
        };
        let chilled = fighter.is_some_and(|fighter| moment.state.world.tick < fighter.slowed.1);
        let mut stain = if mood.flinch > 0.0 {
            HURT.extend(0.8 * mood.flinch)
        } else {
            ICE.extend(0.3 * f32::from(chilled))
        };
        if diving {
            let stance = Affine3A::from_rotation_translation(
                apsis_scene::Camera::orientation(pose.gait.facing, pose.axis, 0.0),
                pose.feet,
            );
            let flat = stance * Affine3A::from_scale(vec3(1.1, 0.24, 1.9)) * stance.inverse();
            for part in &mut parts {
                part.world_from_model = flat * part.world_from_model;
            }
            stain = (self.team_color(actor.team) * 1.2).extend(0.55);
        }
        self.scene
            .instances
            .extend(parts.into_iter().map(|part| Instance {
                shadow_only: inside,
                stain,
                ..part
            }));
        if let Some(gun) =
            gun.filter(|_| inside && !diving && actor.id == moment.state.world.player)
        {
            self.add_gun_in_view(gun, &pose, mood, actor.team);
        }
        if let Some(fighter) = fighter.filter(|_| actor.id != moment.state.world.player) {
            self.add_signs(actor, fighter, &pose);
        }
    }

    fn add_gun_in_view(
        &mut self,
        gun: &std::sync::Arc<apsis_scene::Mesh>,
        pose: &Pose,
        mood: Mood,
        team: Team,
    ) {
        let camera = self.scene.camera;
        let (sway, bob) = (pose.gait.stride * std::f32::consts::TAU).sin_cos();
        let walking = (pose.gait.pace / 6.0).min(1.0) * (1.0 - pose.gait.airborne);
        let place = vec3(
            0.15 + 0.006 * sway * walking,
            -0.15 + 0.005 * bob.abs() * walking,
            -0.26 + 0.03 * mood.recoil,
        );
        let rotation = camera.rotation
            * Quat::from_rotation_x(0.04 + 0.12 * mood.recoil)
            * Quat::from_rotation_y(0.08);
        let accent = self.team_color(team);
        let gun = self.add(
            gun,
            Vec3::splat(0.23),
            rotation,
            camera.eye + camera.rotation * place,
            Vec3::ONE,
        );
        gun.accent = accent;
        gun.gloss = 0.8;
        gun.glow = 0.15;
    }

    /// A beacon over a marked character, and a bar over one that is hurt.
    fn add_signs(&mut self, actor: &Actor, fighter: &Fighter, pose: &Pose) {
        let rules = &self.moment.state.rules;
        let camera = self.scene.camera;
        let top = pose.feet + pose.axis * (2.0 * actor.hit_box(rules).half.y + 0.45);
        if fighter.marked {
            let spin = apsis_sim::upright(pose.axis, (self.moment.seconds() * 90.0 % 360.0) as f32);
            self.add(
                &self.props.star,
                Vec3::splat(0.55),
                spin,
                top + pose.axis * 0.9,
                crate::landmarks::GOLD,
            )
            .glow = 1.6;
        }
        let share = fighter.health / fighter.most_health(&rules.cast);
        let is_robot = actor
            .character(&rules.cast)
            .is_some_and(|character| !character.is_person() && !character.boss);
        if share < 1.0
            && is_robot
            && fighter
                .hurt
                .is_some_and(|(at, _)| self.moment.since(at) < 4.0)
        {
            let [left, right] = [-0.6, 0.6].map(|side| top + camera.rotation * Vec3::X * side);
            let nearer = (camera.eye - top).normalize_or_zero() * 0.02;
            self.line(left, right, Ink(Vec3::ZERO.extend(0.6)), 6.0);
            self.line(
                left + nearer,
                left.lerp(right, share) + nearer,
                Ink(vec3(1.0, 0.9, 0.85).extend(1.0)),
                3.5,
            );
        }
    }

    /// Frost fades over its last second, and drink over two at each end.
    fn add_ailments(&mut self, fighter: &Fighter) {
        let moment = self.moment;
        let (drank, sober) = fighter.drunk;
        self.scene.frost = if fighter.slowed.1 > 0 {
            (1.0 - moment.since(fighter.slowed.1)).clamp(0.0, 1.0)
        } else {
            0.0
        };
        self.scene.drunk = if seconds(sober) > 0.0 {
            (moment.since(drank).min(-moment.since(sober)) / 2.0).clamp(0.0, 1.0)
        } else {
            0.0
        };
        let fresh = fighter.hurt.map_or(0.0, |(at, _)| {
            (1.0 - moment.since(at) / 0.4).clamp(0.0, 1.0)
        });
        self.scene.flash = vec3(0.9, 0.02, 0.02).extend(0.4 * fresh);
    }
}
