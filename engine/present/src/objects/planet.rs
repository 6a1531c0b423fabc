//! A level's planets, with their scenery and the tint of being under water.

use super::scenery;
use crate::builder::SceneBuilder;
use crate::planet::PlanetRenderData;
use apsis_planet::Sea;
use apsis_sim::{PlacedPlanet, Solid};
use glam::Vec4;

// The opacity of the underwater tint: at the surface, its gain for each metre of depth, and its limit.
const UNDERWATER_OPACITY: f32 = 0.5;
const UNDERWATER_OPACITY_PER_METRE: f32 = 0.1;
const MAX_UNDERWATER_OPACITY: f32 = 0.8;
const UNDERWATER_BRIGHTNESS: f32 = 0.7;

/// A planet whose mesh is ready.
struct ReadyPlanet<'a> {
    index: usize,
    placed: &'a PlacedPlanet,
    render_data: &'a PlanetRenderData,
    /// 0 for the planet whose ground is nearest; for the rest, metres to the centre.
    sort_key: f32,
}

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let eye = builder.scene.camera.eye;
    let level = builder.level();
    builder.scene.on_planet = level
        .planet_index(level.gravity_at(eye))
        .is_some_and(|index| !builder.is_hidden(&level.layout().planets[index].tags));
    for ReadyPlanet {
        index,
        placed,
        render_data,
        ..
    } in nearest_first(builder)
    {
        let mut instance = render_data.instance(&placed.planet, placed.center);
        instance.paint_index = builder.paint_index(Solid::Planet(index));
        let depth =
            render_data.terrain.water_radius(eye - placed.center) - eye.distance(placed.center);
        if depth > 0.0 {
            builder.scene.screen_tint = underwater_tint(&placed.planet.sea, depth);
        }
        builder.scene.planets.push(instance);
        scenery::draw(builder, placed, render_data);
    }
}

fn nearest_first<'a>(builder: &SceneBuilder<'a>) -> Vec<ReadyPlanet<'a>> {
    let level = builder.level();
    let eye = builder.scene.camera.eye;
    let nearest = level.nearest_planet(eye, None);
    let mut planets = Vec::new();
    for (index, placed) in level.layout().planets.iter().enumerate() {
        let Some(Some(render_data)) = builder.meshes.planets.get(index) else {
            continue;
        };
        if builder.is_hidden(&placed.tags) {
            continue;
        }
        let sort_key = if nearest == Some(index) {
            0.0
        } else {
            placed.center.distance(eye)
        };
        planets.push(ReadyPlanet {
            index,
            placed,
            render_data,
            sort_key,
        });
    }
    planets.sort_by(|a, b| a.sort_key.total_cmp(&b.sort_key));
    planets
}

fn underwater_tint(sea: &Sea, depth: f32) -> Vec4 {
    let color = sea.color_at(0.5).color.linear() * UNDERWATER_BRIGHTNESS;
    let opacity = UNDERWATER_OPACITY + UNDERWATER_OPACITY_PER_METRE * depth;
    color.extend(opacity.min(MAX_UNDERWATER_OPACITY))
}
