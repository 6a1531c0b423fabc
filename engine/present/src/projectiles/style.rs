//! The shape and the colours of a weapon's shots, worked out from what the weapon does.

use crate::builder::SceneBuilder;
use apsis_params::Color;
use apsis_scene::{Particle, ParticleShape, ParticleStyle};
use apsis_sim::{Team, Weapon};
use glam::Vec3;

/// A friendly shot's rim, against a hostile one's.
const FRIENDLY_RIM: f32 = 0.45;
/// How near to white the middle of a bolt or a flash is.
const HOT_CORE_WHITENESS: f32 = 0.65;

#[derive(Clone, Copy)]
pub(super) struct ShotStyle {
    pub shape: ParticleShape,
    /// The look's hostile colour, if it can hurt the player, and otherwise its own.
    pub edge: Vec3,
    /// The weapon's colour, or its team's.
    pub own: Vec3,
    pub rim: f32,
    pub is_hostile: bool,
}

impl ShotStyle {
    pub fn new(builder: &SceneBuilder<'_>, weapon: &Weapon, team: Team) -> Self {
        let shots = &builder.scene.look.shots;
        let shape = shape_of(weapon);
        let is_hostile = is_hostile(builder, team);
        let mut own = projectile_color(builder, weapon, team);
        if !shape.is_lit() {
            own *= shots.brightness;
        }
        let mut style = Self {
            shape,
            edge: own,
            own,
            rim: shots.rim * FRIENDLY_RIM,
            is_hostile,
        };
        if is_hostile {
            style.edge = shots.hostile_color.linear() * shots.brightness;
            style.rim = shots.rim;
        }
        style
    }

    /// The same colours in another shape.
    pub fn reshaped(self, shape: ParticleShape) -> Self {
        Self { shape, ..self }
    }

    pub fn particle_style(self, phase: f32) -> ParticleStyle {
        let core = match self.shape {
            ParticleShape::Bolt | ParticleShape::Star => {
                let white = Vec3::splat(self.own.max_element().max(1.0));
                self.own.lerp(white, HOT_CORE_WHITENESS)
            }
            _ => self.own,
        };
        ParticleStyle {
            shape: self.shape,
            core: Some(core),
            rim: self.rim,
            phase,
        }
    }

    pub fn particle(self, position: Vec3, radius: f32, tail: Vec3, phase: f32) -> Particle {
        Particle {
            position,
            radius,
            tail,
            color: self.edge.extend(1.0),
            style: self.particle_style(phase),
        }
    }

    /// The colour of the light that it sheds. Friendly paint sheds none.
    pub fn light(self) -> Option<Vec3> {
        let glows = self.is_hostile || !self.shape.is_lit();
        glows.then(|| self.edge.midpoint(self.own))
    }
}

fn shape_of(weapon: &Weapon) -> ParticleShape {
    match weapon.sound.name() {
        _ if weapon.slow < 1.0 => ParticleShape::Shard,
        "ice" => ParticleShape::Shard,
        "fire" => ParticleShape::Flame,
        "blaster" | "railgun" | "bite" => ParticleShape::Bolt,
        _ if weapon.splat > 0.0 => ParticleShape::Blob,
        _ => ParticleShape::Bolt,
    }
}

pub(super) fn is_hostile(builder: &SceneBuilder<'_>, team: Team) -> bool {
    team != builder.world().player().team
}

/// A white weapon takes its team's colour.
pub(crate) fn projectile_color(builder: &SceneBuilder<'_>, weapon: &Weapon, team: Team) -> Vec3 {
    if weapon.color == Color::WHITE {
        builder.team_color(team)
    } else {
        weapon.color.linear()
    }
}
