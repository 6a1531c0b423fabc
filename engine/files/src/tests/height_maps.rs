//! Height maps as layers: their formats, their paths, and what is said when they do not load.

use crate::*;
use apsis_planet::{HeightField, Layer, LayerKind, Planet, fibonacci_sphere};
use apsis_sim::{Change, Tape};
use glam::Vec3;
use image::{DynamicImage, GrayImage, ImageBuffer, Luma, Rgb, RgbImage};
use std::fs::{create_dir_all, read_to_string, write};
use std::path::Path;
use std::sync::Arc;
use tempfile::tempdir;

const PLANET: &str =
    "format = 1\nkind = 'planet'\n[[layer]]\nkind = 'image'\npath = 'height.png'\n";
const SCENARIO: &str = "format = 1\nkind = 'scenario'\n[[planet]]\n[[planet.layer]]\nkind = 'image'\npath = 'height.png'\n";

fn write_level(path: &Path, level: u16) {
    create_dir_all(path.parent().unwrap()).unwrap();
    ImageBuffer::from_pixel(4, 2, Luma([level]))
        .save(path)
        .unwrap();
}

fn open(folder: &Path, text: &str) -> Preset {
    let path = folder.join("preset.toml");
    write(&path, text).unwrap();
    Preset::load(&path, &Builtins::new()).unwrap()
}

fn radii(planet: &Planet) -> Vec<f32> {
    let directions = fibonacci_sphere(5000).chain([Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z]);
    HeightField::new(&planet.shape).radii(&directions.collect())
}

fn level_of(path: &Path) -> f32 {
    load_height_map(path).unwrap().sample(Vec3::X) * 65535.0
}

#[test]
fn an_exported_height_map_comes_back_as_the_same_planet() {
    let folder = tempdir().unwrap();
    let mut original = Planet::default();
    original.shape.layers.push(Layer {
        strength: 0.3,
        octaves: 3,
        ..Layer::default()
    });
    let range = export_maps(&original, folder.path(), 512).unwrap();
    let mut imported: Planet = open(folder.path(), PLANET).into_inner("").unwrap();
    imported.shape.radius = range.lowest;
    imported.shape.layers[0].strength = range.highest / range.lowest - 1.0;

    let tolerance = 0.002 * (range.highest - range.lowest);
    for (before, after) in radii(&original).into_iter().zip(radii(&imported)) {
        assert!((before - after).abs() < tolerance, "{before} {after}");
    }
}

#[test]
fn sixteen_bits_keep_their_precision_in_grey_and_in_colour() {
    let folder = tempdir().unwrap();
    for level in [0, 1, 30_000, 30_001, 65_535] {
        let grey = DynamicImage::from(ImageBuffer::from_pixel(3, 5, Luma([level])));
        let colour = DynamicImage::from(ImageBuffer::from_pixel(
            3,
            5,
            image::Rgba([level, level, level, 9_u16]),
        ));
        for (name, image) in [("grey", grey), ("colour", colour)] {
            let path = folder.path().join(format!("{name}{level}.png"));
            image.save(&path).unwrap();
            assert!(
                (level_of(&path) - f32::from(level)).abs() < 0.01,
                "{path:?}"
            );
        }
    }
}

#[test]
fn eight_bits_are_read_with_no_gamma_from_every_format() {
    let folder = tempdir().unwrap();
    for extension in HEIGHT_MAP_EXTENSIONS {
        let grey = folder.path().join(format!("grey.{extension}"));
        let colour = folder.path().join(format!("colour.{extension}"));
        GrayImage::from_pixel(8, 8, Luma([128]))
            .save(&grey)
            .unwrap();
        RgbImage::from_pixel(8, 8, Rgb([128; 3]))
            .save(&colour)
            .unwrap();
        for path in [grey, colour] {
            assert!((level_of(&path) - 128.0 * 257.0).abs() < 0.01, "{path:?}");
        }
    }
}

#[test]
fn an_image_that_does_not_load_is_named_with_its_cause_and_is_flat() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("height.png");
    let expect = |cause: &str| {
        let preset = open(folder.path(), PLANET);
        let message = preset.check_height_maps("mine").unwrap_err().to_string();
        assert!(message.starts_with("mine: layer.0.path: "), "{message}");
        assert!(
            message.contains("height.png") && message.contains(cause),
            "{message}"
        );
        let planet: Planet = preset.into_inner("").unwrap();
        assert!(radii(&planet).iter().all(|radius| *radius == 20.0));
    };
    expect("no such file");
    write(&path, "words").unwrap();
    expect("is not a PNG");
    GrayImage::new(8193, 1).save(&path).unwrap();
    expect("8193 by 1 pixels");
    write_level(&path, 500);
    write(&path, &std::fs::read(&path).unwrap()[..45]).unwrap();
    expect("cannot be decoded");

    let unnamed = open(folder.path(), &PLANET.replace("height.png", ""));
    let message = unnamed.check_height_maps("mine").unwrap_err().to_string();
    assert!(message.contains("needs the path"), "{message}");
}

#[test]
fn saving_in_another_folder_keeps_the_image_whether_or_not_it_is_there() {
    for (text, exists) in [(PLANET, true), (SCENARIO, true), (PLANET, false)] {
        let folder = tempdir().unwrap();
        if exists {
            write_level(&folder.path().join("height.png"), 500);
        }
        let preset = open(folder.path(), text);
        let copy = folder.path().join("other/copy.toml");
        preset.save(&copy, &Builtins::new()).unwrap();
        assert!(
            read_to_string(&copy)
                .unwrap()
                .contains("path = \"../height.png\"")
        );
        assert_eq!(Preset::load(&copy, &Builtins::new()).unwrap(), preset);
        assert_eq!(preset.check_height_maps("").is_ok(), exists);
    }
}

#[test]
fn a_layer_of_noise_is_saved_with_no_path() {
    let mut planet = Planet::default();
    planet.shape.add_layer(LayerKind::Smooth);
    assert!(!Preset::from(planet).to_toml().contains("path"));
}

#[test]
fn a_course_is_known_by_the_pixels_of_its_height_map() {
    let id = |level| {
        let folder = tempdir().unwrap();
        write_level(&folder.path().join("height.png"), level);
        let scenario: Scenario = open(folder.path(), SCENARIO).into_inner("").unwrap();
        scenario.course_id(&Default::default())
    };
    assert_eq!(id(500), id(500));
    assert_ne!(id(500), id(501));
}

#[test]
fn a_recording_finds_the_images_of_its_edits_after_its_folder_has_moved() {
    let root = tempdir().unwrap();
    let folder = root.path().join("before");
    write_level(&folder.join("height.png"), 0);
    write_level(&folder.join("art/white.png"), u16::MAX);
    let rules = |text: &str| {
        let scenario: Scenario = open(&folder, text).into_inner("").unwrap();
        Arc::new(scenario.rules(Arc::default()))
    };
    let edited = rules(&SCENARIO.replace("height.png", "art/white.png"));
    let tape = Tape {
        rules: rules(SCENARIO),
        intents: Vec::new(),
        changes: vec![(0, Change::Edit(edited))],
    };
    let recording = Recording::from_tape(tape, Default::default());
    recording.save(&folder.join("runs/run.apsis")).unwrap();
    let moved = root.path().join("after");
    std::fs::rename(&folder, &moved).unwrap();

    let hooks = LoadHooks {
        tweak: &|_| Ok(()),
        load_collision_mesh: &mut |_| None,
    };
    let loaded = Recording::load(&moved.join("runs/run.apsis"), &Builtins::new(), hooks).unwrap();
    let Change::Edit(edited) = &loaded.tape.changes[0].1 else {
        panic!("the edit is gone");
    };
    assert_eq!(radii(&edited.layout.planets[0].planet)[0], 22.0);
}
