//! Adds a level's planets, with their lava and their scenery.

use super::level_scene::LevelScene;
use super::scene::{Node, NodeType, Scene};
use super::scenery::scenery_scene;
use super::{planet_sky, text};
use crate::planet_export::planet_glb;
use apsis_planet::{StampKind, direction_of};
use apsis_sim::{GravityMode, ObjectKind, PlacedPlanet, PlanetCollider, upright};
use glam::Affine3A;
use std::io;

/// A pool of lava is measured in this many steps of its volcano's radius.
const LAVA_STEPS: u32 = 200;
/// Metres over and under the lava that its zone reaches.
const LAVA_REACH: f32 = 0.2;

pub(super) fn add_all(level: &mut LevelScene<'_>) -> io::Result<()> {
    let built = &level.source.level;
    // With no safe start nothing harms, or nobody could come back.
    let may_harm = built.harmful_planet_below(level.start.feet, 0).is_none();
    for (index, placed) in level.layout.planets.iter().enumerate() {
        let collider = &built.planets()[index];
        let pulls = level.layout.settings.gravity == GravityMode::Planets;
        let is_water_harmful = may_harm && placed.planet.sea.harm > 0.0;
        let values = vec![
            ("radius", text::number(placed.planet.shape.radius)),
            ("outer_radius", text::number(collider.outer_radius())),
            ("sea_radius", text::number(collider.sea_radius)),
            ("pulls", pulls.to_string()),
            ("is_water_harmful", is_water_harmful.to_string()),
            ("climbable", placed.climbable.to_string()),
        ];
        let node_type = NodeType::Scripted("Node3D", "level/planet.gd");
        let planet = level.add_object(ObjectKind::Planet, index, node_type, &values);

        let name = format!("planet {}", index + 1);
        let glb = planet_glb(&placed.planet, &collider.terrain, &[])?;
        let model = level.add_file(&name, "glb", glb);
        add_instance(&mut level.scene, &planet, "Model", &model);
        let ground = collider.terrain.surface_radius();
        let sun = level.source.look.light.toward_sun();
        planet_sky::add_all(&mut level.scene, &planet, &placed.planet, ground, sun);
        if may_harm {
            add_lava(&mut level.scene, &planet, placed, collider);
        }
        let groups = level.source.scenery(index);
        if !groups.is_empty() {
            let text = scenery_scene(level, &name, &groups)?;
            let scenery = level.add_file(&format!("{name} scenery"), "tscn", text.into());
            add_instance(&mut level.scene, &planet, "Scenery", &scenery);
        }
    }
    Ok(())
}

fn add_instance(scene: &mut Scene, parent: &Node, name: &str, path: &str) {
    let instance = NodeType::Instance(path);
    scene.add(parent, name, instance, Affine3A::IDENTITY, &Vec::new());
}

/// A kill zone over the pool in each volcano's crater.
fn add_lava(scene: &mut Scene, planet: &Node, placed: &PlacedPlanet, collider: &PlanetCollider) {
    let stamps = placed.planet.shape.stamps.iter();
    for stamp in stamps.filter(|stamp| stamp.kind == StampKind::Volcano) {
        let up = direction_of(stamp.at);
        let middle = collider.at_altitude(collider.center + up, 0.0);
        let outward = up.any_orthonormal_vector() * stamp.radius / LAVA_STEPS as f32;
        let ground =
            (0..LAVA_STEPS).map(|step| collider.at_altitude(middle + outward * step as f32, 0.0));
        let Some(edge) = ground
            .take_while(|point| collider.is_on_lava(*point))
            .last()
        else {
            continue;
        };
        let rise = (edge - middle).dot(up);
        let center = middle + up * rise / 2.0 - collider.center;
        let pose = Affine3A::from_rotation_translation(upright(up, 0.0), center);
        let node_type = NodeType::Scripted("Area3D", "level/kill_zone.gd");
        let zone = scene.add(planet, "Lava", node_type, pose, &Vec::new());
        let radius = (edge - middle).reject_from_normalized(up).length();
        let size = vec![
            ("radius", text::number(radius.max(LAVA_REACH))),
            ("height", text::number(rise.abs() + 2.0 * LAVA_REACH)),
        ];
        scene.add_shape(&zone, "CylinderShape3D", &size, Affine3A::IDENTITY);
    }
}
