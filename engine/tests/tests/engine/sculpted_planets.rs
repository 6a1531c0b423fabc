//! Planets that are made by hand: what bodies meet on them, and the ones that are built in.

use crate::builtin;
use apsis_params::Place;
use apsis_planet::{Brush, Planet, RiverMouth, Stroke, direction_of};
use apsis_present::PlanetRenderData;
use apsis_sim::{Feel, Intent, Layout, Level, PlacedPlanet, move_body};
use glam::Vec3;

fn level_of(planet: &Planet) -> Level {
    let placed = PlacedPlanet {
        planet: planet.clone(),
        ..PlacedPlanet::default()
    };
    Level::of(Layout {
        planets: [placed].into(),
        ..Layout::default()
    })
}

/// The distance from the centre to the drawn triangle under a point, found from the mesh alone.
fn drawn_radius(drawn: &PlanetRenderData, point: Vec3) -> f32 {
    let ray = point.normalize();
    let mesh = &drawn.ground.mesh;
    for chunk in mesh
        .chunks
        .iter()
        .filter(|chunk| chunk.center.normalize().dot(ray) > 0.8)
    {
        let indices = &mesh.indices[chunk.lods[0].start as usize..chunk.lods[0].end as usize];
        for corners in indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|corner| chunk.vertices.ground[corner as usize].position);
            if [(a, b), (b, c), (c, a)]
                .iter()
                .all(|(from, to)| from.cross(*to - *from).dot(ray) >= 0.0)
            {
                let normal = (b - a).cross(c - a);
                return normal.dot(a) / normal.dot(ray);
            }
        }
    }
    panic!("the mesh has a hole under {point}");
}

#[test]
fn bodies_collide_with_what_is_drawn_after_any_stroke() {
    let mut rng = fastrand::Rng::with_seed(1);
    let feel = Feel::default();
    for name in ["dune", "rift"] {
        let mut planet: Planet = builtin::part(name).unwrap();
        planet.scenery.clear();
        planet.shape.remove_strokes(|_| true);
        let mut drawn = PlanetRenderData::build(&planet, planet.terrain()).unwrap();
        for step in 0..40 {
            let place = Place::new(rng.f32() * 30.0 - 60.0, rng.f32() * 30.0 + 30.0);
            let end = Place::new(place.latitude + 4.0, place.longitude + rng.f32() * 9.0);
            planet.shape.add_stroke(Stroke {
                brush: [Brush::Raise, Brush::Lower, Brush::Flatten, Brush::Smooth][step % 4],
                radius: 4.0 + 6.0 * rng.f32(),
                height: 2.0 * rng.f32(),
                level: 2.0 * rng.f32(),
                points: [place, end].into_iter().collect(),
                ..Stroke::default()
            });
            let level = level_of(&planet);
            drawn = PlanetRenderData::rebuild(&planet, planet.terrain(), Some(&drawn), &|| false)
                .unwrap();

            let up = direction_of(place);
            let surface = drawn_radius(&drawn, up);
            let hit = level.cast_ray(up * 200.0, -up, 200.0, 0.0).unwrap();
            assert!(
                (hit.point.length() - surface).abs() < 0.01,
                "{name}, stroke {step}"
            );
            let mut body = level.place(&feel, up * (surface + 1.5), up.any_orthonormal_vector(), 0);
            for tick in 0..120 {
                move_body(&level, &feel, &mut body, Intent::default(), tick);
            }
            // On a slope, a capsule's lowest point is a little over the ground.
            let gap = body.feet.length() - drawn_radius(&drawn, body.feet);
            assert!(
                body.is_grounded() && (-0.01..0.25).contains(&gap),
                "{name}, stroke {step}: {gap}"
            );
        }
    }
}

#[test]
fn the_crescents_river_can_be_followed_from_its_source_to_the_sea() {
    let mut planet: Planet = builtin::part("crescent").unwrap();
    planet.scenery.clear();
    let level = level_of(&planet);
    let feel: Feel = builtin::part("explorer").unwrap();
    let river = &level.planets()[0].terrain.field().rivers()[0];
    assert_eq!(river.mouth, RiverMouth::Sea);
    let mut course = river
        .points
        .iter()
        .map(|point| point.direction * point.level)
        .peekable();
    let mut body = level.place(&feel, course.next().unwrap(), Vec3::Y, 0);
    let mut wet_ticks = 0;
    for tick in 0..1500 {
        while course
            .next_if(|point| point.normalize().distance(body.feet.normalize()) < 0.02)
            .is_some()
        {}
        let Some(next) = course.peek() else {
            return assert!(wet_ticks > tick / 2);
        };
        body.heading = (*next - body.feet).reject_from(body.up).normalize();
        move_body(
            &level,
            &feel,
            &mut body,
            Intent::moving(glam::Vec2::Y),
            tick,
        );
        wet_ticks += u32::from(body.wading > 0.0);
    }
    panic!("it stuck at {}", body.feet);
}

#[test]
fn surprise_planets_differ_in_form() {
    let parents: Vec<Planet> = ["meadow", "crescent"]
        .map(|name| builtin::part(name).unwrap())
        .into();
    let form = |seed: u32| {
        let shape = Planet::random_variation(seed, &parents).shape;
        assert!(shape.has_hand_work());
        let stamps: Vec<_> = shape.stamps.iter().map(|stamp| stamp.kind).collect();
        let paths: Vec<_> = shape.paths.iter().map(|path| path.kind).collect();
        format!("{stamps:?} {paths:?} {}", shape.erosion.steps > 0)
    };
    let forms: std::collections::BTreeSet<_> = (0..40).map(form).collect();
    assert!(forms.len() > 25, "{}", forms.len());
}
