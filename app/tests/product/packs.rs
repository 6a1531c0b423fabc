//! Packs on the command line, in the editor and in the game.

use crate::best_times::run_to_the_goal;
use crate::driver::Driver;
use crate::executable::{apsis, error_of, json};
use crate::regressions::{FLOOR, scenario_text};
use apsis::editor::{Action, Command};
use apsis_files::{Pack, Preset, Scenario};
use apsis_sim::Outcome;
use egui::{Key, Modifiers};
use std::fs::{read, remove_dir_all, remove_file, write};
use std::path::{Path, PathBuf};
use tempfile::tempdir;

/// The way to the goal leads over it, so a run without it is another run.
const RAMP: &str = "mtllib ramp.mtl\nv -3 0 -1\nv 3 0 -1\nv 3 0.6 -3\nv -3 0.6 -3\n\
    usemtl red\nf 1 2 3 4\n";
const RUN: &str = "--hold forward@0..300 --ticks 300";

/// Writes `source/level.toml`, with a model, and returns its path.
fn write_level(folder: &Path) -> PathBuf {
    let source = folder.join("source");
    std::fs::create_dir(&source).unwrap();
    write(source.join("ramp.obj"), RAMP).unwrap();
    write(source.join("ramp.mtl"), "newmtl red\nKd 1 0 0").unwrap();
    let body = format!(
        "{FLOOR}[goal]\ncenter = [0, 1, -6]\n[[model]]\npath = 'ramp.obj'\n\
        collision = 'triangles'"
    );
    write(source.join("level.toml"), scenario_text(&body)).unwrap();
    source.join("level.toml")
}

/// Leaves only `level.zip`, and returns its path and its best time in seconds.
fn write_pack_with_run(folder: &Path) -> (PathBuf, f64) {
    write_level(folder);
    let played = json(
        folder,
        &format!("simulate source/level.toml {RUN} --record source/run.apsis"),
    );
    let packed = json(
        folder,
        "export source/level.toml -o level.zip --run source/run.apsis",
    );
    assert_eq!(packed["best_time"], played["clock"]);
    remove_dir_all(folder.join("source")).unwrap();
    (folder.join("level.zip"), played["clock"].as_f64().unwrap())
}

pub fn settle(driver: &mut Driver) {
    driver.run_frames(2);
    driver.wait_until("all has loaded", |driver| !driver.app().is_busy());
}

pub fn export_from_the_menu(driver: &mut Driver, path: &Path) {
    driver.export_level("As a pack…", &path.with_extension(""));
    driver.wait_until("it is written", |_| path.exists());
}

#[test]
fn every_command_takes_a_pack_and_it_plays_as_its_source_did() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_level(folder);
    let feel = "format = 1\nkind = 'feel'\npreset = 'tight'\ngravity = 33";
    write(folder.join("source/feel.toml"), feel).unwrap();
    let source = "source/level.toml --feel source/feel.toml";
    let expected = json(folder, &format!("simulate {source} {RUN}"));
    let without_ramp = json(folder, &format!("simulate {source} {RUN} --set model=[]"));
    assert_ne!(expected["hash"], without_ramp["hash"]);
    json(folder, &format!("export {source} -o level.zip"));
    remove_dir_all(folder.join("source")).unwrap();

    assert_eq!(json(folder, &format!("simulate level.zip {RUN}")), expected);
    assert_eq!(
        json(folder, "check level.zip")[0]["problems"],
        serde_json::json!([])
    );
    assert_eq!(json(folder, "reach level.zip")["finishable"], true);
    assert_eq!(
        json(folder, "render level.zip -o a.png --size 32x32")["width"],
        32
    );
    json(folder, "export level.zip -o again.zip");
    std::fs::rename(folder.join("again.zip"), folder.join("level.zip.download")).unwrap();
    assert_eq!(
        json(folder, &format!("simulate level.zip.download {RUN}")),
        expected
    );
    assert!(error_of(folder, "replay level.zip").contains("neither a recording nor a best run"));
    assert!(!folder.join("home").exists());
}

#[test]
fn a_thumbnail_shows_the_level_with_or_without_a_graphics_adapter() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let body = format!("{FLOOR}color = '#e02020'");
    write(folder.join("red.toml"), scenario_text(&body)).unwrap();
    let mut pictures = Vec::new();
    // This backend is not built in, so it has no adapter.
    for backend in [None, Some(("WGPU_BACKEND", "noop"))] {
        let mut command = apsis(folder);
        command
            .envs(backend)
            .args(["export", "red.toml", "-o", "red.zip"]);
        assert!(command.output().unwrap().status.success());
        let picture = Pack::open(&folder.join("red.zip"))
            .unwrap()
            .thumbnail()
            .unwrap();
        let [red, green, ..] = picture.get_pixel(40, 250).0;
        assert!(
            red / 2 > green && picture.dimensions() == (480, 270),
            "{red} {green}"
        );
        pictures.push(picture);
    }
    assert!(pictures[0] != pictures[1]);
}

#[test]
fn an_export_that_cannot_be_whole_writes_nothing() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_level(folder);
    json(
        folder,
        "simulate source/level.toml --ticks 5 --record idle.apsis",
    );
    let export = "export source/level.toml -o level.zip";
    assert!(error_of(folder, &format!("{export} --run idle.apsis")).contains("no unaided run"));
    assert!(error_of(folder, "export source/level.toml -o level.rar").contains(".zip"));
    write(folder.join("source/ramp.obj"), "v 0 0 0\nf 1 2 3").unwrap();
    assert!(error_of(folder, export).contains("ramp.obj:2"));
    remove_file(folder.join("source/ramp.obj")).unwrap();
    assert!(error_of(folder, export).contains("ramp.obj: there is no such file"));
    assert_eq!(folder.read_dir().unwrap().count(), 2);
}

#[test]
fn a_packed_recording_replays_without_its_models_and_height_map() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let level = write_level(folder);
    let hills = image::GrayImage::from_fn(16, 8, |x, y| image::Luma([(x * y * 2) as u8]));
    hills.save(folder.join("source/hills.png")).unwrap();
    let body = "player.start = [0, 25, 0]\n[[planet]]\n\
        layer = [{ kind = 'image', path = 'hills.png' }]\n\
        scenery = [{ kind = 'model', path = 'ramp.obj', solid = true }]";
    write(level, scenario_text(body)).unwrap();
    let simulate = format!("simulate source/level.toml {RUN} --record");
    let expected = json(folder, &format!("{simulate} direct.zip"));
    json(folder, &format!("{simulate} source/run.apsis"));
    json(folder, "export source/run.apsis -o later.zip");
    remove_dir_all(folder.join("source")).unwrap();

    for pack in ["direct.zip", "later.zip"] {
        let replayed = json(folder, &format!("replay {pack}"));
        assert!(replayed["hash"] == expected["hash"] && replayed["departs_at"].is_null());
        assert_eq!(json(folder, &format!("simulate {pack} {RUN}")), expected);
    }
}

#[test]
fn a_best_run_stays_with_its_pack_until_the_course_changes() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let (_, time) = write_pack_with_run(folder);
    let replayed = json(folder, "replay level.zip");
    assert!(replayed["outcome"] == "won" && replayed["clock"] == time);
    assert_eq!(
        json(folder, "export level.zip -o same.zip")["best_time"],
        time
    );
    let longer = json(
        folder,
        "export level.zip -o longer.zip --set goal.center=[0,1,-30]",
    );
    assert!(longer["best_time"].is_null());
}

#[test]
fn the_authors_best_run_goes_in_the_pack_and_a_friend_races_and_watches_it() {
    let folder = tempdir().unwrap();
    let level = write_level(folder.path());
    let pack = folder.path().join("level.zip");
    let mut driver = Driver::opening(&folder.path().join("author"), &level);
    settle(&mut driver);
    let time = run_to_the_goal(&mut driver);
    settle(&mut driver);
    export_from_the_menu(&mut driver, &pack);
    drop(driver);
    remove_dir_all(level.parent().unwrap()).unwrap();

    let mut driver = Driver::opening(&folder.path().join("friend"), &pack);
    driver.wait_until("the ghost is ready", |driver| {
        driver.author_time() == Some(time)
    });
    assert_eq!(driver.best_time(), None);
    driver.click("File");
    driver.click("Watch the author's run");
    driver.wait_until("the run has been watched", |driver| {
        driver.session().world().progress.outcome == Outcome::Won
    });
    assert_eq!(driver.session().world().progress.clock, time);
    assert!(driver.document().name == "level" && driver.best_time().is_none());

    driver.document().edit("Move the goal", |scenario| {
        scenario.layout.goal.as_mut().unwrap().center.z = -30.0;
    });
    driver.wait_until("the ghost is gone", |driver| driver.author_time().is_none());
}

#[test]
fn an_edited_pack_is_saved_beside_its_own_files_and_the_pack_is_untouched() {
    let folder = tempdir().unwrap();
    let (pack, _) = write_pack_with_run(folder.path());
    let before = read(&pack).unwrap();
    let home = folder.path().join("friend");
    let mut driver = Driver::opening(&home, &pack);
    settle(&mut driver);
    assert_eq!(driver.app().user.settings.recent, [pack.as_path()]);
    driver.document().edit("Move", |scenario| {
        scenario.layout.models[0].position.x = 1.0;
    });
    driver.save();
    driver.enter("cave");
    assert!(!driver.document().is_unsaved());
    assert_eq!(read(&pack).unwrap(), before);

    remove_file(pack).unwrap();
    let saved = home.join("presets/scenarios/cave.toml");
    let loaded = Preset::load(&saved, &Default::default()).unwrap();
    assert_eq!(
        loaded.into_inner::<Scenario>("").unwrap(),
        *driver.scenario()
    );
    assert!(saved.with_file_name("cave files/models/ramp.mtl").is_file());
    let checked = json(&home, "check presets/scenarios/cave.toml");
    assert_eq!(checked[0]["problems"], serde_json::json!([]));
}

#[test]
fn unsaved_edits_of_a_pack_are_recovered_with_its_models() {
    let folder = tempdir().unwrap();
    let (pack, _) = write_pack_with_run(folder.path());
    let home = folder.path().join("friend");
    let mut driver = Driver::opening(&home, &pack);
    driver.document().edit("Move", |scenario| {
        scenario.layout.models[0].position.x = 1.0;
    });
    let edited = driver.scenario().clone();
    eframe::App::on_exit(driver.app());
    drop(driver);

    let mut driver = Driver::start(&home);
    driver.click("Recover");
    settle(&mut driver);
    assert_eq!(*driver.scenario(), edited);
    assert_eq!(driver.session().models.colliders().len(), 1);
}

#[test]
fn the_pause_menu_saves_a_packed_recording_that_opens_as_one() {
    let folder = tempdir().unwrap();
    let level = write_level(folder.path());
    let mut driver = Driver::opening(&folder.path().join("home"), &level);
    settle(&mut driver);
    driver
        .app()
        .run_command(Command::Action(Action::ToggleFullscreen));
    driver.press(Modifiers::NONE, Key::Space);
    driver.press(Modifiers::NONE, Key::Escape);
    let intents = driver.session().timeline().tape().intents.clone();
    driver.click("Save a recording");
    driver.enter(folder.path().join("run").to_str().unwrap());
    driver.wait_until("it is saved", |driver| driver.shows("run.zip"));
    assert!(driver.app().play.is_fullscreen() && driver.shows("Resume"));
    remove_dir_all(level.parent().unwrap()).unwrap();

    driver.press(Modifiers::NONE, Key::F11);
    let mut driver = Driver::opening(
        &folder.path().join("friend"),
        &folder.path().join("run.zip"),
    );
    driver.wait_until("it opens", |driver| driver.document().name == "run");
    assert_eq!(driver.session().timeline().tape().intents, intents);
    assert!(driver.session().recorded_path.is_none());
    assert_eq!(driver.session().models.colliders().len(), 1);
}

#[test]
fn the_main_menu_plays_a_pack_and_leaves_the_open_work_alone() {
    let folder = tempdir().unwrap();
    let (pack, _) = write_pack_with_run(folder.path());
    let mut driver = Driver::start(&folder.path().join("friend"));
    driver.press(Modifiers::COMMAND, Key::M);
    driver.click("Play");
    driver.click("Open a pack");
    driver.enter(pack.to_str().unwrap());
    settle(&mut driver);
    assert!(driver.app().play.is_standalone() && !driver.app().play.is_in_menu());
    assert_eq!(driver.app().game().name, "level");
    driver.wait_until("it has an author", |driver| driver.author_time().is_some());
    assert_eq!(driver.document().name, "playground");
    run_to_the_goal(&mut driver);
}

#[test]
fn a_faulty_pack_is_refused_in_the_editor_and_the_work_stays() {
    let folder = tempdir().unwrap();
    let (pack, _) = write_pack_with_run(folder.path());
    let bytes = read(&pack).unwrap();
    write(&pack, &bytes[..bytes.len() / 2]).unwrap();
    let mut driver = Driver::opening(folder.path(), &pack);
    assert!(driver.shows("is not a whole zip file"));
    assert_eq!(driver.document().name, "playground");
}
