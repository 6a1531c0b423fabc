//! Mixes a place's ambience from what is there: the air, the ground, the sea, what grows, and the hour.

use super::ground::Liquid;
use crate::assemble::EXPEDITION_SUN;
use crate::easing::smoothstep;
use apsis_audio::Ambience;
use apsis_planet::{GOLDEN_ANGLE, Planet, SceneryKind, tangents};
use apsis_scene::Look;
use apsis_sim::{PlacedPlanet, PlanetCollider, State, Weather};
use glam::{FloatExt, Vec2, Vec3};

/// The ground is looked at in this many places, on a spiral out to this many metres.
const PROBE_COUNT: usize = 20;
const PROBE_RANGE: f32 = 22.0;
/// The share of those places that a liquid has to cover to be heard in full.
const FULL_LIQUID_SHARE: f32 = 0.45;

/// The metres of height over which the ground's sounds give way to the open sky's.
const GROUND_FADE: [f32; 2] = [6.0, 45.0];
/// Air that is thinner than this carries less sound.
const FULL_AIR_DENSITY: f32 = 0.15;
/// The sine of the sun's elevation at which day or night is complete.
const TWILIGHT: f32 = 0.15;
/// The pieces on 1,000 square metres at which a kind of scenery is heard in full.
const FULL_SCENERY_DENSITY: f32 = 6.0;
/// A sea with waves this high is all surf. A calmer one laps, as a lake does.
const FULL_SURF_WAVES: f32 = 0.5;

// Gains of layers that are not heard in full.
const DAYTIME_INSECTS: f32 = 0.35;
const MUSHROOM_DRONE: f32 = 0.45;
const DISTANT_LAVA: f32 = 0.4;
const SKY_OVER_WATER: f32 = 0.7;

/// A planet's seed transposes its ambience by up to this many semitones, either way.
const SEED_SEMITONES: f32 = 1.5;
/// Air of this density is heard untransposed, and twice as much is lower by the semitones below.
const USUAL_AIR_DENSITY: f32 = 0.28;
const DENSITY_SEMITONES: f32 = 2.0;

/// What is heard at a point. It looks at the terrain, so call it a few times a second.
pub fn ambience(state: &State, look: &Look, point: Vec3) -> Ambience {
    let level = &state.level;
    let layout = level.layout();
    let index = level.planet_index(level.world_gravity_at(point));
    let planet = index.and_then(|index| layout.planets.get(index).zip(level.planets().get(index)));
    let mut ambience = if let Some((placed, collider)) = planet {
        let toward_sun = if state.rules.is_generated() {
            (EXPEDITION_SUN.center - collider.center).normalize_or(Vec3::Y)
        } else {
            look.light.toward_sun()
        };
        on_planet(placed, collider, point, toward_sun)
    } else {
        let water = layout.water.as_ref();
        let water = water.map_or(0.0, |water| nearness(point.y - water.height));
        Ambience {
            layers: vec![
                ("open-sky", 1.0.lerp(SKY_OVER_WATER, water)),
                ("lapping", water),
            ],
            transpose: 0.0,
        }
    };
    if let Some(weather) = level.weather_at(point, state.world.tick.into()) {
        add_storm(&mut ambience, &weather);
    }
    ambience.layers.retain(|(_, gain)| *gain > 0.0);
    ambience
}

/// A rumble grows through the warning, and then the storm drowns the rest.
fn add_storm(ambience: &mut Ambience, weather: &Weather<'_>) {
    let strength = weather.strength();
    for (_, gain) in &mut ambience.layers {
        *gain *= (1.0 - strength).sqrt();
    }
    let rumble = weather.presence().sqrt();
    ambience
        .layers
        .extend([("storm-rumble", rumble), ("sandstorm", strength.sqrt())]);
}

/// From 1 at the ground to 0 high over it.
fn nearness(height: f32) -> f32 {
    1.0 - smoothstep(GROUND_FADE[0], GROUND_FADE[1], height)
}

/// Gains are the square roots of shares, which keeps the loudness even as one layer replaces another.
fn on_planet(
    placed: &PlacedPlanet,
    collider: &PlanetCollider,
    point: Vec3,
    toward_sun: Vec3,
) -> Ambience {
    let planet = &placed.planet;
    let (up, radius) = (point - collider.center).normalize_and_length();
    let air = air_at(planet, collider, radius);
    let mut near = 0.0;
    if air > 0.0 && nearness(radius - collider.outer_radius()) > 0.0 {
        near = nearness(collider.altitude(point).min(-collider.water_depth(point)));
    }
    let mut layers = vec![
        ("vacuum", (1.0 - air).sqrt()),
        ("open-sky", air * (1.0 - near).sqrt()),
    ];
    if near > 0.0 {
        let day = smoothstep(-TWILIGHT, TWILIGHT, up.dot(toward_sun));
        let around = Surroundings::survey(planet, collider, up);
        for (name, gain) in ground_layers(placed, &around, day) {
            layers.push((name, gain * air * near.sqrt()));
        }
    }
    Ambience {
        layers,
        transpose: transpose(placed),
    }
}

/// How well sound carries at a radius, from 0 to 1.
fn air_at(planet: &Planet, collider: &PlanetCollider, radius: f32) -> f32 {
    let air = &planet.atmosphere;
    // However shallow the air is, it covers every peak.
    let top = collider.outer_radius() + air.height * collider.terrain.surface_radius();
    let thinning = smoothstep(top, top + GROUND_FADE[1], radius);
    (air.density / FULL_AIR_DENSITY).min(1.0) * (1.0 - thinning)
}

/// Thick air sounds deeper, and no two seeds sound quite alike.
fn transpose(placed: &PlacedPlanet) -> f32 {
    // The hive's drone stays in tune with its music.
    if placed.theme.is_final() {
        return 0.0;
    }
    let planet = &placed.planet;
    let chance = 2.0 * fastrand::Rng::with_seed(planet.shape.seed.into()).f32() - 1.0;
    let thickness = (planet.atmosphere.density / USUAL_AIR_DENSITY).clamp(0.5, 2.0);
    SEED_SEMITONES * chance - DENSITY_SEMITONES * thickness.log2()
}

fn ground_layers(
    placed: &PlacedPlanet,
    around: &Surroundings,
    day: f32,
) -> [(&'static str, f32); 12] {
    let planet = &placed.planet;
    let trees = [SceneryKind::Tree, SceneryKind::Pine, SceneryKind::Palm];
    let trees = abundance(planet, &trees);
    let mushrooms = abundance(planet, &[SceneryKind::Mushroom]);
    let cacti = abundance(planet, &[SceneryKind::Cactus]);
    let hive = f32::from(placed.theme.is_final());

    let liquid = Liquid::of(&planet.sea);
    let heard = |share: f32| (share / FULL_LIQUID_SHARE).min(1.0).sqrt();
    let wet = |kind: Liquid| f32::from(liquid == kind) * (around.sea + around.inland_water);
    let roughness = (planet.sea.waves / FULL_SURF_WAVES).min(1.0);
    let surf = wet(Liquid::Water).min(around.sea * roughness);
    let has_lava_sea = liquid == Liquid::Lava && planet.sea.level > 0.0;
    let lava = heard(wet(Liquid::Lava) + around.lava).max(DISTANT_LAVA * f32::from(has_lava_sea));

    let alive = f32::from(liquid == Liquid::Water) * (1.0 - hive);
    let birds = (trees * (around.grass + around.sand)).sqrt() * day;
    let insects = (around.grass + cacti * around.sand).sqrt() * 1.0.lerp(DAYTIME_INSECTS, day);
    // The wind is gentle over water and grass, unless what looks like grass is a dead world's.
    let green = alive * around.grass;
    let breeze = green + wet(Liquid::Water);
    let bare = around.rock + around.grass - green + wet(Liquid::Acid);
    [
        ("breeze", breeze.sqrt()),
        ("desert-wind", around.sand.sqrt()),
        ("icy-howl", around.snow.sqrt()),
        ("hollow-wind", bare.sqrt()),
        ("birds", alive * birds),
        ("insects", alive * insects),
        ("surf", heard(surf)),
        ("lapping", heard(wet(Liquid::Water) - surf)),
        ("lava", lava),
        ("acid", heard(wet(Liquid::Acid))),
        ("drone", hive.max(MUSHROOM_DRONE * mushrooms)),
        ("chimes", abundance(planet, &[SceneryKind::Crystal])),
    ]
}

/// How much of these kinds of scenery a planet has, from 0 to 1.
fn abundance(planet: &Planet, kinds: &[SceneryKind]) -> f32 {
    let layers = planet.scenery.iter();
    let of_kinds = layers.filter(|layer| kinds.contains(&layer.kind));
    let density: f32 = of_kinds.map(|layer| layer.density).sum();
    (density / FULL_SCENERY_DENSITY).min(1.0)
}

/// What covers the surface around the listener. The shares add up to 1.
#[derive(Default)]
struct Surroundings {
    grass: f32,
    sand: f32,
    snow: f32,
    rock: f32,
    sea: f32,
    inland_water: f32,
    /// A volcano's.
    lava: f32,
}

impl Surroundings {
    fn survey(planet: &Planet, collider: &PlanetCollider, up: Vec3) -> Self {
        let terrain = &collider.terrain;
        let (east, north) = tangents(up);
        let share = 1.0 / PROBE_COUNT as f32;
        let mut around = Self::default();
        for probe in 0..PROBE_COUNT {
            // Even steps outward put the most probes near by, where things are loudest.
            let offset =
                Vec2::from_angle(GOLDEN_ANGLE * probe as f32) * PROBE_RANGE * share * probe as f32;
            let local = up * terrain.surface_radius() + east * offset.x + north * offset.y;
            let ground = collider.at_altitude(collider.center + local, 0.0);
            if ground.distance(collider.center) < collider.sea_radius {
                around.sea += share;
            } else if collider.water_depth(ground) > 0.0 {
                around.inland_water += share;
            } else if collider.is_on_lava(ground) {
                around.lava += share;
            } else {
                let material = planet.ground_material(terrain, local);
                around.grass += share * material.grass;
                around.sand += share * material.sand;
                around.snow += share * material.snow;
                around.rock += share * material.rock();
            }
        }
        around
    }
}
