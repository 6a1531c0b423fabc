//! The limits on a scenario's models taken together. Each model has limits of its own as well.

use crate::{Problem, Scenario};
use apsis_scene::Mesh;
use apsis_sim::{Collision, Hulls, Layout};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Of all the OBJ files, each counted once.
const MOST_FILE_MB: u64 = 1000;
/// Of all the textures, unpacked.
const MOST_TEXTURE_MB: usize = 3000;
/// Of the models that collide as triangles in one place. A body there has to be tested against them all.
const MOST_PILED_TRIANGLES: usize = 10_000_000;

fn over(message: String) -> Problem {
    Problem::new("The level's models", message)
}

/// Reads none of them.
pub fn check_model_files(scenario: &Scenario) -> Result<(), Problem> {
    let paths: BTreeSet<_> = scenario.model_paths().collect();
    let bytes: u64 = paths
        .into_iter()
        .filter_map(|path| std::fs::metadata(path).ok())
        .map(|about| about.len())
        .sum();
    match bytes.div_ceil(1 << 20) {
        ..=MOST_FILE_MB => Ok(()),
        size => Err(over(format!(
            "their files come to {size} MB, and the budget is {MOST_FILE_MB} MB"
        ))),
    }
}

pub fn check_textures<'a>(meshes: impl Iterator<Item = &'a Arc<Mesh>>) -> Result<(), Problem> {
    let textures = meshes
        .flat_map(|mesh| &mesh.parts)
        .flat_map(|part| &part.texture);
    match textures.map(|texture| texture.pixels.len()).sum::<usize>() >> 20 {
        ..=MOST_TEXTURE_MB => Ok(()),
        _ => Err(over(format!(
            "their textures are past the budget of {MOST_TEXTURE_MB} MB, unpacked"
        ))),
    }
}

pub fn check_piles(layout: &Layout, hulls: &Hulls) -> Result<(), Problem> {
    let colliding = layout
        .models
        .iter()
        .filter(|model| model.collision == Collision::Triangles);
    let models: Vec<_> = colliding
        .filter_map(|model| {
            let bounds = model.bounds(hulls);
            let triangles = hulls.get(&model.file.path)?.triangles().len();
            Some((bounds.center, bounds.extent(), triangles))
        })
        .collect();
    if models
        .iter()
        .map(|(.., triangles)| triangles)
        .sum::<usize>()
        <= MOST_PILED_TRIANGLES
    {
        return Ok(());
    }
    for (place, ..) in &models {
        let there = models
            .iter()
            .filter(|(center, extent, _)| (*place - *center).abs().cmple(*extent).all());
        let triangles: usize = there.map(|(.., triangles)| triangles).sum();
        if triangles > MOST_PILED_TRIANGLES {
            return Err(over(format!(
                "{triangles} triangles collide in one place, at {place:.0}, and the budget is {MOST_PILED_TRIANGLES}; \
                 move the models apart, or have them collide as boxes"
            )));
        }
    }
    Ok(())
}
