//! A sandstorm: a wall of dust that comes over the horizon, and then a sky of dust, fog and flying sand.
//!
//! It is made of the look's own sky and fog and of particles, so it is the same at every quality.

use crate::builder::SceneBuilder;
use crate::easing::smoothstep;
use apsis_params::Color;
use apsis_scene::{Particle, ParticleShape, ParticleStyle, Scene};
use apsis_sim::Weather;
use fastrand::Rng;
use glam::{FloatExt, Quat, Vec3, vec3};

/// The fog's density, times the metres of sight. What is that far off is a faint outline.
const FOG_AT_SIGHT: f32 = 1.35;
/// The share of the sky that dust has taken by the end of the warning.
const WARNING_GLOOM: f32 = 0.35;
/// The sky is all dust from this strength, so that the fog has its colour before it is thick.
const FULL_GLOOM_STRENGTH: f32 = 0.5;
/// Dust goes this far toward this colour at night, which is complete at the first of these sines of the sun's elevation.
const NIGHT_COLOR: Color = Color::hex(0x382838);
const NIGHT_SHARE: f32 = 0.62;
const TWILIGHT: [f32; 2] = [-0.35, 0.2];
/// What is left in a full storm of the sunlight, of its shadows, and of every atmosphere.
const SUNLIGHT_LEFT: f32 = 0.75;
const SHADOW_LEFT: f32 = 0.45;
const AIR_LEFT: f32 = 0.01;

/// Sand flies through a box round the eye that repeats through space. Lengths are in metres.
struct Sand {
    count: u16,
    box_size: f32,
    /// In seconds, and in metres a second.
    life: f64,
    speed: f32,
    length: f32,
    radius: f32,
    /// The most metres over the ground.
    height: f32,
    /// A factor on the dust's colour.
    brightness: f32,
    opacity: f32,
}

const STREAKS: Sand = Sand {
    count: 260,
    box_size: 26.0,
    life: 0.55,
    speed: 24.0,
    length: 1.9,
    radius: 0.022,
    height: 6.0,
    brightness: 1.9,
    opacity: 0.6,
};
const VEILS: Sand = Sand {
    count: 44,
    box_size: 44.0,
    life: 1.7,
    speed: 13.0,
    length: 11.0,
    radius: 1.1,
    height: 5.0,
    brightness: 1.35,
    opacity: 0.3,
};
/// Sand fades out between these metres from the eye, where it would hide the player.
const NEAR_FADE: [f32; 2] = [3.0, 8.0];
/// The share of the sand that flies by the end of the warning.
const WARNING_SAND: f32 = 0.2;

/// The wall has rows of puffs over an arc of this many radians upwind of the eye.
const WALL_COLUMNS: u8 = 30;
const WALL_ROWS: u8 = 6;
const WALL_ARC: f32 = 3.8;
/// Radians round the planet to the wall as the warning begins, and metres to it as the storm arrives.
const WALL_START: f32 = 1.15;
const WALL_END: f32 = 34.0;
/// In metres.
const WALL_ROW_HEIGHT: f32 = 4.8;
const WALL_PUFF_RADII: [f32; 2] = [3.8, 7.5];
/// Factors on the dust's colour at its foot and at its top. It is darker than the ground, so that it stands out.
const WALL_SHADES: [Vec3; 2] = [vec3(0.3, 0.2, 0.26), vec3(1.15, 1.05, 1.1)];
/// Radians a second.
const WALL_ROLL_RATE: f32 = 0.4;

pub(super) fn add(builder: &mut SceneBuilder<'_>) {
    let eye = builder.scene.camera.eye;
    let Some(weather) = builder
        .level()
        .weather_at(eye, builder.interpolated.ticks())
    else {
        return;
    };
    let planet = &builder.level().planets()[weather.planet];
    let sun_height = planet
        .up_at(eye)
        .dot(builder.scene.toward_sun(planet.center));
    let night = smoothstep(TWILIGHT[1], TWILIGHT[0], sun_height);
    let dust = weather.storm.color.mix(NIGHT_COLOR, NIGHT_SHARE * night);
    let strength = weather.strength();
    let thickness = smoothstep(0.0, FULL_GLOOM_STRENGTH, strength);
    let gloom = (WARNING_GLOOM * weather.presence()).lerp(1.0, thickness);
    darken_sky(&mut builder.scene, dust, gloom);
    builder.scene.surroundings.dust = FOG_AT_SIGHT / weather.storm.sight * strength * thickness;
    if weather.phase.age < weather.storm.lasts / 2.0 && thickness < 1.0 {
        draw_wall(builder, &weather, dust.linear(), 1.0 - thickness);
    }
    let amount = (WARNING_SAND * weather.presence()).max(strength);
    for sand in [VEILS, STREAKS] {
        sand.draw(builder, &weather, dust.linear(), amount);
    }
}

/// `gloom` runs from 0 for a clear sky to 1 for one of dust alone.
fn darken_sky(scene: &mut Scene, dust: Color, gloom: f32) {
    let left = |share: f32| 1.0.lerp(share, gloom);
    let look = &mut scene.look;
    let sky = &mut look.sky;
    let was_on = std::mem::replace(&mut sky.on, true);
    for color in [&mut sky.zenith, &mut sky.horizon, &mut sky.nadir] {
        let clear = if was_on { *color } else { Color::hex(0) };
        *color = clear.mix(dust, gloom);
    }
    for amount in [
        &mut sky.stars,
        &mut sky.nebula,
        &mut sky.clouds,
        &mut sky.fog,
    ] {
        *amount *= left(0.0) * f32::from(was_on);
    }
    look.light.strength *= left(SUNLIGHT_LEFT);
    look.light.sky_color = look.light.sky_color.mix(dust, gloom);
    look.shadow.strength *= left(SHADOW_LEFT);
    for planet in &mut scene.planets {
        planet.atmosphere.density *= left(AIR_LEFT);
        planet.rings.opacity *= left(0.0);
    }
}

fn draw_wall(builder: &mut SceneBuilder<'_>, weather: &Weather<'_>, dust: Vec3, opacity: f32) {
    let planet = &builder.level().planets()[weather.planet];
    let up = planet.up_at(builder.scene.camera.eye);
    let Some(upwind) = (-weather.downwind).try_normalize() else {
        return;
    };
    let ground = planet.terrain.surface_radius();
    let angle = WALL_START.lerp((WALL_END / ground).min(WALL_START), weather.phase.approach);
    let opacity = opacity * weather.depth * smoothstep(0.0, WARNING_SAND, weather.phase.approach);
    let mut random = Rng::with_seed(0);
    for row in (0..WALL_ROWS).rev().map(f32::from) {
        for column in (0..WALL_COLUMNS).map(f32::from) {
            let across = (column + random.f32()) / f32::from(WALL_COLUMNS) - 0.5;
            let outward = Quat::from_axis_angle(up, across * WALL_ARC) * upwind;
            let rows = row + random.f32();
            let shade = WALL_SHADES[0].lerp(WALL_SHADES[1], rows / f32::from(WALL_ROWS));
            // It is highest in its middle.
            let height = rows * WALL_ROW_HEIGHT * (1.0 - 3.0 * across * across);
            builder.scene.particles.push(Particle {
                position: planet.center
                    + (up * angle.cos() + outward * angle.sin()) * (ground + height),
                radius: WALL_PUFF_RADII[0].lerp(WALL_PUFF_RADII[1], random.f32()),
                tail: Vec3::ZERO,
                color: (dust * shade).extend(opacity),
                style: ParticleStyle {
                    phase: column + row + weather.phase.age * WALL_ROLL_RATE,
                    ..ParticleStyle::plain(ParticleShape::Puff)
                },
            });
        }
    }
}

impl Sand {
    /// `amount` is the share of it that flies.
    fn draw(&self, builder: &mut SceneBuilder<'_>, weather: &Weather<'_>, dust: Vec3, amount: f32) {
        let eye = builder.scene.camera.eye;
        let planet = &builder.level().planets()[weather.planet];
        for index in 0..(f32::from(self.count) * amount) as u16 {
            let lives = builder.scene.time / self.life + Rng::with_seed(index.into()).f64();
            let mut random = Rng::with_seed(((lives as u64) << u16::BITS) | u64::from(index));
            let age = lives.fract() as f32;
            let birth = vec3(random.f32(), random.f32(), random.f32());
            let offset = ((birth - eye / self.box_size).fract_gl() - 0.5) * self.box_size;
            let travel = weather.downwind * self.speed * self.life as f32 * (age - 0.5);
            // Most of it keeps low.
            let position = planet.at_altitude(
                eye + offset + travel,
                self.height * random.f32().powi(2) + self.radius,
            );
            let tail = -weather.downwind * self.length;
            let nearest = (position + tail / 2.0).distance(eye) - self.radius;
            let fade = 4.0 * age * (1.0 - age) * smoothstep(NEAR_FADE[0], NEAR_FADE[1], nearest);
            builder.scene.particles.push(Particle {
                position,
                radius: self.radius,
                tail,
                color: (dust * self.brightness).extend(self.opacity * fade),
                style: ParticleStyle::plain(ParticleShape::Streak),
            });
        }
    }
}
