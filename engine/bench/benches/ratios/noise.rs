//! The noise kernel beside its peers.

use crate::shared::{OCTAVES, best_time, directions};
use crate::{BenchResult, Row, peer_seconds};
use ::noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use apsis_planet::{Basis, HeightField, Layer, Planet, Shape, Terrain};
use apsis_present::PlanetRenderData;

const OTHER_BASES: [Basis; 4] = [
    Basis::Simplex,
    Basis::SuperSimplex,
    Basis::Surflet,
    Basis::Value,
];

pub fn rows() -> BenchResult<Vec<Row>> {
    let quick_noise = peer_seconds("noise")?;
    let points = directions();
    let batched = points.iter().copied().collect();
    let time_basis = |basis| {
        let heights = HeightField::new(&Shape {
            layers: vec![Layer {
                basis,
                octaves: OCTAVES,
                ..Layer::default()
            }],
            ..Shape::default()
        });
        best_time(60, || heights.radii(&batched))
    };
    let kernel = time_basis(Basis::Perlin);
    let slowest = OTHER_BASES.map(time_basis).into_iter().fold(0.0, f64::max);
    let fbm = Fbm::<Perlin>::new(0)
        .set_octaves(OCTAVES as usize)
        .set_lacunarity(2.0);
    let noise = best_time(3, || {
        points
            .iter()
            .map(|point| fbm.get(point.as_dvec3().to_array()))
            .collect::<Vec<_>>()
    });

    let layers = vec![Layer {
        octaves: OCTAVES,
        ..Layer::default()
    }];
    let planet = Planet {
        shape: Shape {
            resolution: 256,
            layers,
            ..Shape::default()
        },
        ..Planet::default()
    };
    let rebuild = best_time(30, || {
        PlanetRenderData::build(
            &planet,
            Terrain::new(&planet.shape, planet.sea.level).into(),
        )
    });

    Ok(vec![
        Row::speed("noise_vs_quick_noise", kernel, quick_noise),
        Row::speed("noise_vs_noise", kernel, noise),
        Row::cost("slowest_basis_vs_perlin", slowest, kernel),
        Row::speed("planet_rebuild_vs_noise", rebuild, noise),
    ])
}
