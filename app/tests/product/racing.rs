//! Authors' runs, medals, ghosts, splits, instant restart and the finish.

use crate::best_times::run_to_the_goal;
use crate::driver::{Driver, key};
use crate::packs::{export_from_the_menu, settle};
use crate::release_0_1::fixture;
use apsis::base::builtin;
use apsis::input::Control;
use apsis::session::{Rival, load_level_with};
use apsis::storage::{BUILTIN_RUNS, GhostSetting, Persistent, Statistics};
use apsis_files::{CourseRun, Scenario};
use apsis_sim::{Change, Outcome};
use egui::{Key, Modifiers};
use gilrs::{Axis, Button};
use std::path::{Path, PathBuf};
use tempfile::tempdir;

/// Six metres at 6 m/s, past a checkpoint and a coin. Another checkpoint lies off the line.
const DASH: &str = "format = 1\nkind = 'scenario'\n[feel.run]\nspeed = 6\n\
    [goal]\ncenter = [0, 1, -7]\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [40, 1, 40]\n\
    [[checkpoint]]\nposition = [-2, 0, 0]\nradius = 0.5\n\
    [[checkpoint]]\nposition = [0, 0, -4]\nradius = 3\n[[coin]]\nposition = [0, 1, -2]\n";

impl Driver {
    pub fn author_time(&mut self) -> Option<u32> {
        Some(self.session().rival.as_ref()?.author()?.time())
    }

    fn ghost_time(&mut self) -> Option<u32> {
        Some(self.session().rival.as_ref()?.best()?.time())
    }

    fn clock(&mut self) -> u32 {
        self.session().world().progress.clock
    }

    /// With the stick pushed so far. Returns the time.
    fn finish_at(&mut self, push: f32) -> u32 {
        self.playback().apply(Change::Restart);
        self.tilt(&[(Axis::LeftStickY, push)]);
        self.wait_until("it is won", |driver| driver.app().game().is_over());
        self.tilt(&[(Axis::LeftStickY, 0.0)]);
        settle(self);
        self.clock()
    }

    fn racing(home: &Path, level: &Path) -> Self {
        let mut driver = Self::opening(home, level);
        driver.harness.state_mut().renders_scene = false;
        driver
    }
}

/// Among the user's levels.
fn write_dash(home: &Path, name: &str) -> PathBuf {
    let folder = home.join("presets/scenarios");
    std::fs::create_dir_all(&folder).unwrap();
    let file = folder.join(name).with_extension("toml");
    std::fs::write(&file, DASH).unwrap();
    file
}

#[test]
fn every_built_in_course_has_an_authors_run_that_wins_it() {
    let mut stale: Vec<&str> = Vec::new();
    for name in builtin::PRESETS.keys().filter(|name| *name != "tutorial") {
        let scenario = builtin::part::<Scenario>(name).ok();
        let course = scenario.filter(|scenario| Rival::races(&scenario.layout));
        let stored = BUILTIN_RUNS.get(name.as_str());
        let replayed = course.as_ref().zip(stored).and_then(|(scenario, stored)| {
            let rules = load_level_with(scenario, drop).unwrap().rules;
            CourseRun::new(stored.run.clone(), &rules)
        });
        if replayed.as_ref() != stored || course.is_some() != stored.is_some() {
            stale.push(name);
        }
    }
    assert!(stale.is_empty(), "`make runs` records {stale:?} again");
    let orphan = |name: &&&str| !builtin::PRESETS.contains_key(**name);
    assert_eq!(BUILTIN_RUNS.keys().find(orphan), None);
}

#[test]
fn finishing_a_level_proves_it_until_an_edit_changes_the_course() {
    let home = tempdir().unwrap();
    let mut driver = Driver::racing(home.path(), &write_dash(home.path(), "dash"));
    driver.wait_until("it is unproven", |driver| driver.draws("Finish it to set"));
    let slow = driver.finish_at(0.7);
    driver.wait_until("it is proven", |driver| driver.author_time() == Some(slow));
    assert!(driver.shows("Proven in"));
    let fast = driver.finish_at(1.0);
    driver.wait_until("it moves", |driver| driver.author_time() == Some(fast));

    // The stored inputs would still win with the box wider, but it is another course.
    driver.document().edit("Widen", |scenario| {
        scenario.layout.blocks[0].size.x = 50.0;
    });
    driver.wait_until("it is unproven", |driver| driver.author_time().is_none());
    driver.document().undo();
    driver.wait_until("it is back", |driver| driver.author_time() == Some(fast));
}

#[test]
fn beating_the_author_of_a_pack_moves_no_medal_even_in_a_saved_copy() {
    let (author, friend) = (tempdir().unwrap(), tempdir().unwrap());
    let mut driver = Driver::racing(author.path(), &write_dash(author.path(), "dash"));
    let slow = driver.finish_at(0.7);
    let pack = friend.path().join("gift.zip");
    export_from_the_menu(&mut driver, &pack);
    drop(driver);

    let mut driver = Driver::racing(friend.path(), &pack);
    driver.wait_until("it has an author", |driver| driver.author_time().is_some());
    let fast = run_to_the_goal(&mut driver);
    driver.wait_until("it is kept", |driver| driver.ghost_time() == Some(fast));
    assert!(fast < slow && driver.author_time() == Some(slow) && !driver.shows("Proven in"));
    driver.save();
    driver.enter("copy");
    drop(driver);
    std::fs::remove_file(pack).unwrap();
    let again = "export home/presets/scenarios/copy.toml -o again.zip";
    let elsewhere = tempdir().unwrap();
    std::fs::rename(friend.path(), elsewhere.path().join("home")).unwrap();
    let exported = crate::executable::json(elsewhere.path(), again);
    assert_eq!(
        (exported["best_time"].as_f64().unwrap() * 60.0).round(),
        f64::from(slow)
    );
}

#[test]
fn a_split_is_against_the_same_checkpoint_and_a_skipped_one_has_no_gap() {
    let home = tempdir().unwrap();
    let mut driver = Driver::racing(home.path(), &write_dash(home.path(), "dash"));
    let best = driver.finish_at(1.0);
    driver.wait_until("it is kept", |driver| driver.ghost_time() == Some(best));
    let rival = driver.session().rival.as_ref().unwrap();
    let split = rival.best().unwrap().split(1, 0).unwrap();
    let gaps = |driver: &Driver| -> Vec<String> {
        let texts = driver.drawn_texts().into_iter().map(|(text, _)| text);
        texts.filter(|text| text.starts_with("+0.")).collect()
    };
    let reach = |driver: &mut Driver, index: usize| {
        driver.wait_until("it is reached", |driver| {
            driver.session().world().player().pawn.checkpoint == Some(index)
        });
    };

    driver.press_keys(&[Key::F11, Key::T]);
    driver.tilt(&[(Axis::LeftStickX, -1.0)]);
    reach(&mut driver, 0);
    assert_eq!(gaps(&driver), Vec::<String>::new());
    driver.tilt(&[(Axis::LeftStickX, 0.5), (Axis::LeftStickY, 1.0)]);
    reach(&mut driver, 1);
    let timeline = driver.session().timeline();
    let mut arrival = None;
    timeline.resimulate(0, timeline.tick(), |state, _| {
        let is_there = state.world.player().pawn.checkpoint == Some(1);
        arrival = is_there.then(|| arrival.unwrap_or(state.world.progress.clock));
    });
    let arrival = arrival.unwrap_or(driver.clock());
    let gap = format!("+{:.2}", f64::from(arrival - split) / 60.0);
    assert!(gaps(&driver).contains(&gap), "{gap} {:?}", gaps(&driver));
}

#[test]
fn one_press_restarts_a_course_with_keys_held_and_never_a_match() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    driver.start_game("stepping-stones", builtin::part("stepping-stones").unwrap());
    driver.wait_until("it has an author", |driver| driver.author_time().is_some());
    driver.send([key(Key::W, true, Modifiers::NONE)]);
    driver.wait_until("the ghost shows", |driver| driver.draws("Author"));
    assert!(driver.draws("Bronze") && driver.draws("[T] Restart"));
    driver.app().user.settings.options.ghosts = GhostSetting::Best;
    driver.run_frames(20);
    assert!(!driver.draws("Author"));
    driver.press_keys(&[Key::T]);
    let world = driver.session().world();
    assert!((1..8).contains(&world.tick) && world.progress.clock == world.tick);
    assert!(!world.progress.tuned);

    driver.start_game("turf", builtin::part("turf").unwrap());
    driver.wait_until("it is under way", |driver| driver.clock() > 10);
    driver.press_keys(&[Key::T]);
    assert!(driver.clock() > 10);
}

#[test]
fn the_results_present_the_medal_and_lead_on_to_the_next_course_or_the_cards() {
    let home = tempdir().unwrap();
    let level = write_dash(home.path(), "dash 1");
    write_dash(home.path(), "dash 2");
    let mut driver = Driver::racing(home.path(), &level);
    let scenario = driver.scenario().clone();
    driver.start_game("dash 1", scenario);
    driver.finish_at(1.0);
    driver.wait_until("the ceremony ends", |driver| driver.draws("Author medal"));
    assert!(driver.draws("New!") && driver.draws("1 / 1") && driver.shows("Next: Dash 2"));
    driver.send([key(Key::W, true, Modifiers::NONE)]);
    driver.press_buttons(&[Button::DPadLeft]);
    assert!(driver.session().world().progress.outcome == Outcome::Running && driver.clock() > 0);
    driver.send([key(Key::W, false, Modifiers::NONE)]);

    driver.finish_at(0.8);
    driver.wait_until("the ceremony ends", |driver| driver.draws("Gold medal"));
    assert!(driver.draws("behind your best") && !driver.draws("New!"));
    driver.press_buttons(&[Button::South]);
    assert!(driver.app().game().name == "dash 2" && !driver.app().play.is_in_menu());

    driver.finish_at(1.0);
    driver.wait_until("the results show", |driver| driver.shows("All courses"));
    driver.click("All courses");
    driver.wait_until("the shelf is summed", |driver| driver.draws("2/2"));
    driver.press_buttons(&[Button::South]);
    assert_eq!(driver.app().game().name, "dash 2");
    let statistics = Statistics::load(home.path()).0;
    assert_eq!(statistics.courses.values().next().unwrap().coins, 1);
}

#[test]
fn a_time_from_release_0_1_earns_its_medal() {
    let home = tempdir().unwrap();
    let file = home.path().join(Statistics::FILE);
    std::fs::copy(fixture("home/statistics.toml"), file).unwrap();
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    driver.start_game("stepping-stones", builtin::part("stepping-stones").unwrap());
    driver.wait_until("it has an author", |driver| driver.author_time().is_some());
    driver.wait_until("its time shows", |driver| driver.draws("Best 0:37.68"));
    assert!(!driver.draws("Bronze") && !driver.draws("Silver"));
}

#[test]
fn a_ghosts_boat_is_outlined_only_for_a_player_who_set_off_at_another_time() {
    let home = tempdir().unwrap();
    let scenario: Scenario = builtin::part("regatta").unwrap();
    let mut driver = Driver::start(home.path());
    driver.harness.state_mut().renders_scene = false;
    driver.start_game("regatta", scenario.clone());
    driver.wait_until("it has an author", |driver| driver.author_time().is_some());
    let mut lines_after_waiting = |frames| {
        driver.playback().seek(0);
        driver.playback().resume();
        driver.run_frames(frames);
        driver.playback().controls.tap(Control::Forward);
        let mut lines = 0;
        for _ in 0..30 {
            driver.run_frames(10);
            let session = driver.session();
            let camera = session.camera.rig.camera();
            let mut builder = session.scene_builder(&scenario.look, camera, None);
            let before = builder.scene.lines.len();
            session.draw_rival(&mut builder, apsis_present::GizmoColor::WHITE);
            lines += builder.scene.lines.len() - before;
        }
        lines
    };
    assert_eq!(lines_after_waiting(0), 0);
    assert!(lines_after_waiting(60) > 0);
}
