//! Height maps on the command line and in the editor.

use crate::driver::Driver;
use crate::executable::{json, run};
use crate::regressions::scenario_text;
use apsis_planet::{Layer, LayerImage};
use egui::{Key, Modifiers};
use std::fs::write;
use std::path::Path;
use tempfile::tempdir;

const LEVEL: &str = "[[planet]]\n[[planet.layer]]\nkind = 'image'\npath = 'height.png'";

fn write_white(path: &Path, width: u32) {
    let image = image::GrayImage::from_pixel(width, 2, image::Luma([255]));
    image.save(path).unwrap();
}

fn layers(driver: &Driver) -> &[Layer] {
    &driver.scenario().layout.planets[0].planet.shape.layers
}

fn has_width(layer: &Layer, width: usize) -> bool {
    matches!(&layer.image, LayerImage::Loaded(map) if map.width() == width)
}

#[test]
fn a_command_fails_on_a_missing_image_and_takes_another_from_set() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write(folder.join("level.toml"), scenario_text(LEVEL)).unwrap();
    for words in ["check level.toml", "simulate level.toml"] {
        let output = run(folder, words);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success());
        assert!(
            error.contains("height.png: there is no such file"),
            "{error}"
        );
    }
    write_white(&folder.join("white.png"), 4);
    let planet = "format = 1\nkind = 'planet'\n[[layer]]\nkind = 'image'";
    write(folder.join("planet.toml"), planet).unwrap();
    let figures = json(folder, "planet planet.toml --set layer.0.path=white.png");
    assert_eq!(figures["min_radius"], 22.0);
}

#[test]
fn the_editor_warns_of_a_missing_image_and_follows_its_file() {
    let home = tempdir().unwrap();
    let folder = tempdir().unwrap();
    let path = folder.path().join("level.toml");
    write(&path, scenario_text(LEVEL)).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.wait_until("the warning", |driver| driver.shows("its layer is flat"));

    for width in [4, 64] {
        write_white(&folder.path().join("height.png"), width);
        driver.wait_until("the image", |driver| {
            has_width(&layers(driver)[0], width as usize)
        });
    }
    driver.run_frames(2);
    assert!(!driver.shows("its layer is flat"));
    assert!(!driver.document().is_unsaved());
    assert_eq!(driver.document().next_undo(), None);
}

#[test]
fn a_dropped_image_becomes_a_layer_in_one_undo_step() {
    let home = tempdir().unwrap();
    let folder = tempdir().unwrap();
    let path = folder.path().join("level.toml");
    write(&path, scenario_text("[[planet]]")).unwrap();
    let image = folder.path().join("height.png");
    write_white(&image, 4);
    let mut driver = Driver::opening(home.path(), &path);
    driver.open(&image);
    driver.wait_until("the layer", |driver| layers(driver).len() == 1);
    assert!(has_width(&layers(&driver)[0], 4));

    driver.press(Modifiers::COMMAND, Key::Z);
    assert!(layers(&driver).is_empty());
    write_white(&image, 64);
    driver.document().redo();
    assert!(has_width(&layers(&driver)[0], 64));
}
