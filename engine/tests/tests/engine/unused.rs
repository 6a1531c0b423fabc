//! Nothing is offered that does nothing.

use crate::builtin;
use apsis_files::Scenario;
use apsis_params::{Choice, Params, Slot, find, leaves, why_unused};
use apsis_planet::{HeightField, Layer, Shape, fibonacci_sphere};

fn nudge(params: &mut dyn Params, key: &str) {
    match find(params, key).unwrap().slot {
        Slot::Number(number) => *number = *number * 0.6 + 0.07,
        Slot::Count(count) => *count += 1,
        Slot::Switch(switch) => *switch = !*switch,
        Slot::Vector(vector) => vector.x += 0.3,
        Slot::Choice(choice) => choice.choose((choice.chosen() + 1) % choice.options().len()),
        _ => {}
    }
}

#[test]
fn a_layer_offers_exactly_the_keys_that_change_its_ground() {
    let radii = |layer: &Layer| {
        HeightField::new(&Shape {
            layers: vec![layer.clone()],
            ..Shape::default()
        })
        .radii(&fibonacci_sphere(500).collect())
    };
    for (kind, octaves, warp) in (0..5).flat_map(|kind| [(kind, 3, 0.0), (kind, 1, 0.3)]) {
        let mut layer = Layer {
            octaves,
            warp,
            floor: if kind == 4 { 0.0 } else { 0.5 },
            ..Layer::default()
        };
        layer.kind.choose(kind);
        let keys: Vec<_> = leaves(&layer).into_iter().map(|leaf| leaf.key).collect();
        for key in keys
            .iter()
            .filter(|key| !["name", "mask", "solo", "clamp"].contains(&key.as_str()))
        {
            let mut nudged = layer.clone();
            nudge(&mut nudged, key);
            assert_eq!(
                radii(&nudged) == radii(&layer),
                why_unused(&layer, key).is_some(),
                "{key} of {layer:?}"
            );
        }
    }
}

#[test]
fn an_expedition_offers_exactly_the_keys_of_a_planet_that_reach_its_system() {
    for keep in [false, true] {
        let mut scenario: Scenario = builtin::part("expedition").unwrap();
        scenario.layout.planets[1].keep = keep;
        let system = apsis_sim::expedition::generate_planets(&scenario.layout);
        for key in [
            "radius",
            "seed",
            "resolution",
            "center",
            "mountains",
            "smooth",
        ]
        .map(|key| format!("planet.1.{key}"))
        {
            let mut nudged = scenario.clone();
            nudge(&mut nudged, &key);
            let is_same = apsis_sim::expedition::generate_planets(&nudged.layout) == system;
            assert_eq!(
                is_same,
                why_unused(&scenario, &key).is_some(),
                "{key}, keep {keep}"
            );
        }
    }
}
