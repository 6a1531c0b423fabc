//! An edit to the hand work redoes little, and gives the terrain that a fresh start would.

use crate::{Brush, Layer, Shape, Stamp, Stroke, Terrain, place_of};
use glam::Vec3;

const RADIUS: f32 = 70.0;

fn random_stroke(rng: &mut fastrand::Rng) -> Stroke {
    let brushes = [Brush::Raise, Brush::Flatten, Brush::Smooth, Brush::Smooth];
    let mut random_point = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5;
    let start = random_point().normalize();
    let step = random_point() * 0.06;
    Stroke {
        brush: brushes[rng.usize(..brushes.len())],
        radius: 2.0 + 4.0 * rng.f32(),
        strength: rng.f32(),
        points: (0..6)
            .map(|index| place_of(start + step * index as f32, RADIUS))
            .collect(),
        ..Stroke::default()
    }
}

/// Each vertex with its normal, for each patch.
fn vertices(terrain: &Terrain) -> Vec<Vec<[Vec3; 2]>> {
    let mut vertices = Vec::new();
    for patch in terrain.patches(&|| false).unwrap() {
        let vertex = |(index, &position)| [position, terrain.normal(patch.grid_point(index))];
        vertices.push(patch.positions.iter().enumerate().map(vertex).collect());
    }
    vertices
}

#[test]
fn edits_under_many_smoothing_strokes_are_local_and_match_a_fresh_terrain() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut shape = Shape {
        radius: RADIUS,
        resolution: 150,
        smooth: true,
        layers: vec![Layer::default()],
        stamps: vec![Stamp::default()],
        strokes: (0..1000).map(|_| random_stroke(&mut rng)).collect(),
        ..Shape::default()
    };
    let mut terrain = Terrain::new(&shape, 0.3);
    let mut before = vertices(&terrain);
    for edit in 0..20 {
        let stroke = &mut shape.strokes[rng.usize(..1000)];
        match edit % 5 {
            0 => stroke.radius += 1.0,
            1 => stroke.brush = Brush::Lower,
            2 => stroke.points.push(stroke.points[0]),
            3 => shape.strokes.push(random_stroke(&mut rng)),
            // Over a seam, and on to a corner of the cube.
            _ => shape.stamps[0].at = place_of(Vec3::new(1.0, edit as f32 / 19.0, 1.0), RADIUS),
        }
        terrain = terrain.edited(&shape, 0.3);
        assert!(terrain.progress() > 0.6, "edit {edit} kept too little");
        let after = vertices(&Terrain::new(&shape, 0.3));
        // A patch that is kept also keeps its mesh, and so its normals.
        for index in 0..terrain.patch_count() {
            assert!(terrain.computed_patch(index).is_none() || before[index] == after[index]);
        }
        assert!(vertices(&terrain) == after, "edit {edit} differs");
        before = after;
    }
}
