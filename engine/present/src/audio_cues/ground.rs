//! What a character stands on or in, as far as the ear can tell.

use apsis_planet::{GroundMaterial, Sea};
use apsis_sim::{
    Block, Body, Event, EventKind, PlacedPlanet, PlanetCollider, Solid, State, Surface,
};
use glam::Vec3;

/// A sea that glows more than this is no water.
const MAX_WATER_GLOW: f32 = 0.12;
/// Whoever stands this many metres over a planet's terrain is on its scenery.
const SCENERY_ALTITUDE: f32 = 0.4;
/// Half of a share that runs to 255.
const HALF_COVERED: u8 = 127;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Liquid {
    Water,
    Lava,
    Acid,
}

impl Liquid {
    /// A sea that glows red is lava. Any other that glows or harms is acid.
    pub fn of(sea: &Sea) -> Self {
        let shade = sea.color_at(0.5);
        let glows = shade.glow > MAX_WATER_GLOW;
        if glows && shade.color.srgb().max_position() == 0 {
            Self::Lava
        } else if glows || sea.harm > 0.0 {
            Self::Acid
        } else {
            Self::Water
        }
    }
}

/// The sound that takes the place of a spring's or a splash's, at a vent or in a sea that harms.
pub(super) fn hot_sound(event: &Event, state: &State) -> Option<&'static str> {
    let level = &state.level;
    match event.kind {
        EventKind::Launched { spring } if level.layout().springs.get(spring)?.is_vent() => {
            Some("vent")
        }
        EventKind::Splashed if level.harm_at(event.position) > 0.0 => Some("burn"),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ground {
    Grass,
    Sand,
    Snow,
    Rock,
    Ice,
    Water,
    Lava,
    Paint,
    Stone,
    Panel,
    Metal,
    Wood,
    Glass,
}

pub(super) struct GroundSounds {
    pub step: &'static str,
    pub landing: &'static str,
}

impl Ground {
    /// `None` in the air.
    pub fn under(body: &Body, state: &State) -> Option<Self> {
        let contact = body.ground?;
        let level = &state.level;
        let layout = level.layout();
        if body.wading > 0.0 {
            let placed = layout.planets.get(level.nearest_planet(body.feet, None)?)?;
            return Some(match Liquid::of(&placed.planet.sea) {
                Liquid::Water | Liquid::Acid => Self::Water,
                Liquid::Lava => Self::Lava,
            });
        }
        let time = f64::from(state.world.tick);
        let owner = state.world.paint.owner_of_contact(level, contact, time);
        Some(match contact.solid {
            _ if owner.is_some() => Self::Paint,
            Solid::Block(index) => Self::of_block(layout.blocks.get(index)?),
            // A model's file says nothing of what it is made of.
            Solid::Model(_) | Solid::Landmark(_) => Self::Stone,
            Solid::Planet(index) => {
                let collider = level.planets().get(index)?;
                Self::of_planet(layout.planets.get(index)?, collider, contact.point)
            }
        })
    }

    fn of_block(block: &Block) -> Self {
        match block.surface {
            _ if block.ice > 0.0 => Self::Ice,
            _ if block.conveyor != 0.0 => Self::Metal,
            _ if block.crumble > 0.0 => Self::Rock,
            Surface::Panel | Surface::Stripes => Self::Panel,
            Surface::Tiles | Surface::Stone | Surface::Brick | Surface::Concrete => Self::Stone,
            Surface::Metal | Surface::Lattice => Self::Metal,
            Surface::Turf => Self::Grass,
            Surface::Glow => Self::Glass,
            Surface::Wood => Self::Wood,
            Surface::Rock => Self::Rock,
            Surface::Sand => Self::Sand,
            Surface::Snow => Self::Snow,
        }
    }

    /// Of the dry ground at a point on a planet.
    fn of_planet(placed: &PlacedPlanet, collider: &PlanetCollider, point: Vec3) -> Self {
        let local = point - collider.center;
        if collider.altitude(point) > SCENERY_ALTITUDE {
            Self::Rock
        } else if collider.is_on_lava(point) {
            Self::Lava
        } else if collider.terrain.surface(local).ice > HALF_COVERED {
            Self::Ice
        } else {
            Self::of_material(placed.planet.ground_material(&collider.terrain, local))
        }
    }

    /// Whichever has the greatest share.
    fn of_material(material: GroundMaterial) -> Self {
        let mut greatest = (material.rock(), Self::Rock);
        for (share, ground) in [
            (material.grass, Self::Grass),
            (material.sand, Self::Sand),
            (material.snow, Self::Snow),
        ] {
            if share > greatest.0 {
                greatest = (share, ground);
            }
        }
        greatest.1
    }

    pub fn sounds(self) -> GroundSounds {
        let (step, landing) = match self {
            Self::Grass => ("step-grass", "land-grass"),
            Self::Sand => ("step-sand", "land-sand"),
            Self::Snow => ("step-snow", "land-snow"),
            Self::Rock => ("step-rock", "land-rock"),
            Self::Ice => ("step-ice", "land-ice"),
            Self::Water => ("step-water", "land-water"),
            Self::Lava => ("step-lava", "land-lava"),
            Self::Paint => ("step-paint", "land-paint"),
            Self::Stone => ("step-stone", "land-stone"),
            Self::Panel => ("step-panel", "land-panel"),
            Self::Metal => ("step-metal", "land-metal"),
            Self::Wood => ("step-wood", "land-wood"),
            Self::Glass => ("step-glass", "land-glass"),
        };
        GroundSounds { step, landing }
    }
}
