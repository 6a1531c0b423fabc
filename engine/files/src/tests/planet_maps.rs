//! A planet's maps: the masks, `maps.json`, and what they may replace.

use super::sample_planet::{GROUND_COLOR, sample_planet};
use crate::*;
use apsis_params::Place;
use apsis_planet::direction_of;
use serde_json::{Value, json};
use std::path::Path;
use tempfile::tempdir;

/// Not a whole number of tiles either way.
const WIDTH: u32 = 180;

fn open(folder: &Path, name: &str) -> image::DynamicImage {
    image::open(folder.join(name)).unwrap()
}

fn index(folder: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(folder.join("maps.json")).unwrap()).unwrap()
}

fn pixel_at(latitude: f32, longitude: f32) -> (u32, u32) {
    let per_degree = WIDTH as f32 / 360.0;
    (
        ((longitude + 180.0) * per_degree) as u32,
        ((90.0 - latitude) * per_degree) as u32,
    )
}

#[test]
fn the_water_mask_is_white_under_the_sea_and_the_lake_and_only_there_do_the_colour_maps_differ() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    export_maps(&sample_planet(), folder, WIDTH).unwrap();
    let index = index(folder);
    let [lowest, highest, sea] =
        ["min_radius", "max_radius", "sea_radius"].map(|key| index[key].as_f64().unwrap() as f32);
    let heights = open(folder, "height.png").into_luma16();
    let water = open(folder, "water.png").into_luma8();
    let colors = open(folder, "color.png").into_rgb8();
    let land = open(folder, "land_color.png").into_rgb8();

    let terrain = sample_planet().terrain();
    let lake = direction_of(Place::new(10.0, 45.0));
    let mut sea_pixels = 0;
    for (x, y, mask) in water.enumerate_pixels() {
        let radius = lowest + (highest - lowest) * f32::from(heights[(x, y)][0]) / 65535.0;
        let direction = direction_of(Place::new(89.0 - 2.0 * y as f32, 2.0 * x as f32 - 179.0));
        let expected = terrain.field().sample(vec![direction]).radii[0];
        assert!((radius - expected).abs() < 0.01, "{x} {y}");
        if radius < sea - 0.01 {
            assert_eq!(mask[0], 255);
            sea_pixels += 1;
        } else if radius > sea + 0.01 && direction.angle_between(lake) > 0.35 {
            assert_eq!(mask[0], 0);
        }
        assert_eq!(colors[(x, y)] != land[(x, y)], mask[0] == 255);
    }
    assert!(sea_pixels > 100 && terrain.ground(lake).radius > sea);
    assert_eq!(water[pixel_at(10.0, 45.0)][0], 255);
    assert_eq!(land[pixel_at(10.0, 45.0)].0, GROUND_COLOR.0);
}

#[test]
fn each_biome_has_a_mask_and_the_masks_sum_to_white() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    export_maps(&sample_planet(), folder, WIDTH).unwrap();
    let index = index(folder);
    assert_eq!([&index["width"], &index["height"]], [WIDTH, WIDTH / 2]);
    assert_eq!(
        index["biomes"],
        json!([
            { "name": "Base", "file": "biome_0_base.png" },
            { "name": "Polar cap", "file": "biome_1_polar_cap.png" },
        ])
    );
    let base = open(folder, "biome_0_base.png").into_luma8();
    let cap = open(folder, "biome_1_polar_cap.png").into_luma8();
    assert_eq!(
        [75.0, 45.0, -75.0].map(|latitude| cap[pixel_at(latitude, 0.0)][0]),
        [255, 0, 0]
    );
    for (base, cap) in base.iter().zip(cap.iter()) {
        assert!(base.abs_diff(255 - cap) <= 1);
    }
}

#[test]
fn any_biome_names_make_distinct_files_inside_the_folder() {
    let root = tempdir().unwrap();
    let folder = root.path().join("maps");
    let mut planet = sample_planet();
    let biome = planet.colors.biomes.remove(0);
    for name in [
        "../../up",
        "a/b",
        "A\\B",
        "",
        "",
        "base",
        "C:con",
        &"雪".repeat(300),
    ] {
        let name = name.to_owned();
        planet.colors.biomes.push(apsis_planet::Biome {
            name,
            ..biome.clone()
        });
    }
    export_maps(&planet, &folder, 8).unwrap();
    let index = index(&folder);
    let files = index["files"].as_array().unwrap();
    assert_eq!(files.len(), 5 + 9);
    assert_eq!(folder.read_dir().unwrap().count(), files.len() + 1);
    assert_eq!(root.path().read_dir().unwrap().count(), 1);
    for file in files {
        assert_eq!(open(&folder, file.as_str().unwrap()).width(), 8);
    }
}

#[test]
fn maps_replace_those_of_another_planet_and_size_but_not_the_users_own_files() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let planet = sample_planet();
    export_maps(&planet, folder, 16).unwrap();
    export_maps(&Default::default(), folder, 8).unwrap();
    assert_eq!(index(folder)["sea_radius"], 0.0);
    export_maps(&planet, folder, 32).unwrap();

    let assert_refused = |name: &str| {
        let problem = export_maps(&planet, folder, 8).unwrap_err();
        assert!(problem.file.ends_with(name), "{problem}");
        assert_eq!(open(folder, "height.png").width(), 32);
        std::fs::remove_file(folder.join(name)).unwrap();
    };
    std::fs::write(folder.join("maps.json"), r#"{ "levels": [] }"#).unwrap();
    assert_refused("maps.json");
    for name in ["water.png", "land_color.png", "biome_1_polar_cap.png"] {
        image::RgbImage::new(5, 5).save(folder.join(name)).unwrap();
        assert_refused(name);
    }
}
