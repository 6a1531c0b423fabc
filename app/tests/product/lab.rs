//! The jump lab, through the panels.

use crate::rig::{Rig, key};
use apsis::base::builtin::PRESETS;
use apsis::editor::Action;
use apsis_files::{Recording, Staging};
use apsis_lab::{Curve, Figures, Press};
use apsis_sim::{Solid, Timeline};
use egui::{Key, Modifiers, vec2};
use tempfile::tempdir;

const GAP: &str = "format = 1\nkind = \"scenario\"\n[feel.run]\nspeed = 6\n[goal]\ncenter = [0, 1, -12]\n\
    [[box]]\ncenter = [0, -0.5, 0]\nsize = [3, 1, 2]\n[[box]]\nname = \"Far\"\ncenter = [0, -0.5, -27.2]\nsize = [3, 1, 40]\n";

fn at_a_gap(home: &std::path::Path) -> Rig {
    let mut rig = Rig::start(home);
    std::fs::write(home.join("gap.toml"), GAP).unwrap();
    rig.open(&home.join("gap.toml"));
    rig.frames(2);
    rig
}

fn figures(rig: &Rig) -> Figures {
    Curve::measure(&rig.scenario().feel, Press::Held)
        .figures()
        .unwrap()
}

#[test]
fn miss_a_jump_scrub_back_change_gravity_and_keep_the_take_that_lands() {
    let home = tempdir().unwrap();
    let mut rig = at_a_gap(home.path());
    let before = rig.session().timeline().tick();
    rig.send([Key::W, Key::Space].map(|pressed| key(pressed, true, Modifiers::NONE)));
    rig.until("the fall", |rig| rig.session().world().progress.falls == 1);
    rig.send([Key::W, Key::Space].map(|pressed| key(pressed, false, Modifiers::NONE)));
    rig.playback().seek(before);

    rig.fill("Gravity value", "18");
    assert!(rig.shows("Falls"));
    rig.fill("Gravity value", "11");
    assert!(rig.shows("Lands on Far") && rig.session().timeline().tick() == before);
    rig.click("Keep this take");
    rig.press(Modifiers::NONE, Key::P);
    let world = rig.session().world().clone();
    assert!(
        world.player().pawn.body.ground.unwrap().solid == Solid::Block(1)
            && world.progress.falls == 0
            && world.progress.tuned
    );
}

#[test]
fn reach_follows_the_feel() {
    let home = tempdir().unwrap();
    let mut rig = at_a_gap(home.path());
    rig.click("Reach");
    rig.until("a no", |rig| {
        rig.shows("cannot be reached: the way ends at Box 1")
    });
    rig.fill("Gravity value", "12");
    rig.until("a yes", |rig| rig.shows("The goal can be reached"));
}

#[test]
fn typing_a_height_or_dragging_the_curve_finds_parameters_and_spares_locked_ones() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    let first = figures(&rig);
    rig.fill("Wanted Height", "3");
    let typed = figures(&rig);
    assert!(
        (typed.height - 3.0).abs() < 0.03 && (typed.air_time - first.air_time).abs() < 0.04,
        "{typed:?}"
    );

    let gravity = rig.scenario().feel.gravity;
    rig.click("Lock parameters");
    rig.click("Lock gravity");
    rig.click("Lock parameters");
    let end = rig.place("End of the jump");
    rig.drag(end, end + vec2(25.0, 0.0), 5);
    let dragged = figures(&rig);
    assert!(
        dragged.fall_time > typed.fall_time + 0.08
            && (dragged.height - 3.0).abs() < 0.03
            && rig.scenario().feel.gravity == gravity
    );
    rig.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(figures(&rig), typed);
}

#[test]
fn b_swaps_the_pinned_feels_and_their_differences_are_listed() {
    let home = tempdir().unwrap();
    let mut rig = Rig::start(home.path());
    rig.click("Pin A");
    rig.fill("Gravity value", "40");
    for expected in [28.0, 40.0, 28.0] {
        rig.press(Modifiers::NONE, Key::B);
        assert_eq!(rig.session().state().rules.feel.gravity, expected);
    }
    assert!(rig.shows("Gravity: A 28, B 40") && !rig.shows("Decay: A"));
}

#[test]
fn a_recording_with_edits_and_a_model_opens_as_the_same_game_and_an_altered_one_says_where_it_departs()
 {
    let home = tempdir().unwrap();
    let mut rig = at_a_gap(home.path());
    let path = home.path().join("run.apsis");
    rig.send([key(Key::D, true, Modifiers::NONE)]);
    rig.slide("Gravity", 0.3, 0.6, 6);
    rig.send([key(Key::D, false, Modifiers::NONE)]);
    std::fs::write(
        home.path().join("a 'b'.obj"),
        "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n",
    )
    .unwrap();
    rig.open(&home.path().join("a 'b'.obj"));
    rig.until("the model", |rig| rig.scenario().layout.models.len() == 1);
    rig.app().commands.send(Action::Restart);
    rig.frames(5);
    rig.playback().pause();
    rig.app().commands.send(Action::SaveRecording);
    rig.frames(3);
    rig.enter(path.to_str().unwrap());
    rig.until("the file", |rig| !rig.app().is_busy() && path.exists());
    let world = rig.session().world().clone();
    let scenario = rig.scenario().clone();

    let other_home = tempdir().unwrap();
    let mut rig = Rig::start(other_home.path());
    rig.open(&path);
    rig.until("the end of the tape", |rig| {
        rig.document().name == "run" && rig.playback().is_paused()
    });
    assert!(
        *rig.session().world() == world && *rig.scenario() == scenario && !rig.shows("departs")
    );
    assert_eq!(
        *Timeline::replay(rig.session().timeline().tape(), |_| {}).world(),
        world
    );

    let mut altered = Recording::load(
        &path,
        &PRESETS,
        Staging {
            tweak: &|_| Ok(()),
            hull: &mut |_| None,
        },
    )
    .unwrap();
    altered.path[7].x += 0.01;
    altered.save(&path).unwrap();
    rig.open(&path);
    rig.until("the warning", |rig| {
        rig.shows("departs from this recording at tick 7")
    });
}
