//! Sliders, number fields, plots and the timeline's markers, as a pointer and a keyboard meet them.

use crate::driver::{Driver, key, pointer};
use apsis_sim::{Button, Intent, Marker, MarkerKind, Timeline};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

#[test]
fn export_stays_in_view_however_many_differences_a_and_b_have() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.click("Pin A");
    driver.document().edit("Everything", |scenario| {
        let mut keys = Vec::new();
        for table in ["jump", "assist", "run", "dash"] {
            let fields = apsis_params::get(&scenario.feel, table).unwrap();
            for field in fields.table().unwrap().views() {
                keys.push(apsis_params::join(table, field.spec.key));
            }
        }
        for key in keys {
            let mut field = apsis_params::find(&mut scenario.feel, &key).unwrap();
            let middle = field.spec.value_at(0.43) as f32;
            field.slot.set(apsis_params::Value::Number(middle));
        }
    });
    driver.press(Modifiers::NONE, Key::P);
    assert!(driver.shows("Decay: A"));
    assert!(driver.rect("Export the jump").bottom() < driver.rect("Timeline").top());
    driver.click("Export the jump");
    assert!(driver.shows("Its path, as CSV"));
}

fn gravity(driver: &Driver) -> f32 {
    driver.scenario().feel.gravity
}

#[test]
fn a_field_takes_a_sum_and_says_why_it_refuses_or_limits_an_entry() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    driver.fill("Gravity value", "41.25-0.5");
    assert_eq!(gravity(&driver), 40.75);
    driver.fill("Gravity value", "2*(3");
    assert!(driver.shows("A bracket has no partner.\nThe value stays 40.75."));
    assert_eq!(gravity(&driver), 40.75);
    driver.fill("Gravity value", "50*50");
    assert!(driver.shows("The most that this can be is 1000") && !driver.shows("A bracket"));
    driver.fill("Gravity value", "30");
    assert!(!driver.shows("The most"));
}

fn gravity_slider(driver: &Driver) -> egui::Rect {
    driver
        .harness
        .get_by_role_and_label(Role::Slider, "Gravity")
        .rect()
}

#[test]
fn shift_slows_a_slider_tenfold_and_pressing_or_releasing_it_moves_nothing() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    let start = gravity_slider(&driver).center();
    let move_to = |driver: &mut Driver, x: f32| {
        let before = gravity(driver);
        driver.send([Event::PointerMoved(start + vec2(x, 0.0))]);
        (gravity(driver) / before).ln()
    };
    move_to(&mut driver, 0.0);
    driver.send([pointer(start, PointerButton::Primary, true)]);
    let coarse = move_to(&mut driver, 10.0);

    let before = gravity(&driver);
    driver.send([Event::ModifiersChanged(Modifiers::SHIFT)]);
    assert_eq!(gravity(&driver), before);
    let fine = move_to(&mut driver, 30.0);
    assert!((fine / coarse - 0.2).abs() < 0.04, "{fine} and {coarse}");

    let before = gravity(&driver);
    driver.send([Event::ModifiersChanged(Modifiers::NONE)]);
    assert_eq!(gravity(&driver), before);
    let resumed = move_to(&mut driver, 31.0);
    assert!(
        (resumed / coarse - 0.1).abs() < 0.05,
        "{resumed} and {coarse}"
    );
}

#[test]
fn a_fine_drag_starts_from_the_value_even_past_the_end_of_its_slider() {
    let home = tempdir().unwrap();
    let mut driver = Driver::start(home.path());
    for (label, typed) in [
        ("Gravity", 49.8),
        ("Gravity", 500.0),
        ("Gravity value", 49.8),
    ] {
        driver.fill("Gravity value", &typed.to_string());
        let start = match label {
            "Gravity" => gravity_slider(&driver).center(),
            _ => driver.center_of(label),
        };
        driver.send([Event::ModifiersChanged(Modifiers::SHIFT)]);
        driver.drag(start, start - vec2(8.0, 0.0), 4);
        driver.send([Event::ModifiersChanged(Modifiers::NONE)]);
        let ratio = gravity(&driver) / typed;
        assert!(0.94 < ratio && ratio < 1.0, "{label} from {typed}: {ratio}");
    }
}

/// A floor, and a feel with a jump buffer of six ticks.
fn on_a_floor(home: &std::path::Path) -> Driver {
    let path = home.join("floor.toml");
    let text = "format = 1\nkind = \"scenario\"\n[feel.assist]\njump_buffer = 0.1\n\
                [[box]]\ncenter = [0, -0.5, 0]\nsize = [20, 1, 20]\n";
    std::fs::write(&path, text).unwrap();
    let mut driver = Driver::opening(home, &path);
    driver.harness.state_mut().renders_scene = false;
    driver
}

fn presses(timeline: &Timeline) -> Vec<Marker> {
    let is_press = |marker: &Marker| {
        matches!(
            marker.kind,
            MarkerKind::BufferedPress | MarkerKind::RefusedPress { .. }
        )
    };
    timeline
        .markers()
        .iter()
        .copied()
        .filter(is_press)
        .collect()
}

#[test]
fn a_press_is_marked_as_refused_only_once_the_buffer_has_run_out() {
    let home = tempdir().unwrap();
    let rules = on_a_floor(home.path()).session().rules().clone();
    let mut timeline = Timeline::new(rules);
    for tick in 0..30 {
        timeline.step(Intent::default().holding(Button::Jump, tick == 5 || tick == 10));
    }
    let at_ten = |kind| [Marker { tick: 10, kind }];
    assert_eq!(
        presses(&timeline),
        at_ten(MarkerKind::RefusedPress { waited: 6 })
    );
    assert_eq!(
        Timeline::replay(timeline.tape(), |_| {}).markers(),
        timeline.markers()
    );
    // Seeking marks nothing, and must arrive at the same world.
    let hash = timeline.world().hash();
    timeline.seek(30);
    assert_eq!(timeline.world().hash(), hash);

    timeline.seek(13);
    timeline.truncate();
    assert_eq!(presses(&timeline), at_ten(MarkerKind::BufferedPress));
}

/// The seconds that a plot shows.
fn shown_time(driver: &Driver, plot: &str) -> egui::Rangef {
    let text = driver.harness.get_by_label(plot).value().unwrap();
    let (start, end) = text.trim_end_matches(" s").split_once(" to ").unwrap();
    egui::Rangef::new(start.parse().unwrap(), end.parse().unwrap())
}

fn point_at_time(driver: &Driver, plot: &str, time: f32) -> Pos2 {
    let rect = driver.rect(plot);
    egui::pos2(
        egui::remap(time, shown_time(driver, plot), rect.x_range()),
        rect.center().y,
    )
}

fn hover(driver: &mut Driver, at: Pos2) {
    driver.send([Event::PointerMoved(at)]);
    driver.run_frames(20);
}

fn scroll(driver: &mut Driver, points: f32) {
    driver.send([Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, points),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    }]);
    driver.run_frames(20);
}

#[test]
fn the_pointer_snaps_to_a_refused_press_in_the_plots_and_the_timeline_gives_its_reason() {
    let home = tempdir().unwrap();
    let mut driver = on_a_floor(home.path());
    driver.press(Modifiers::COMMAND, Key::Num6);
    for _ in 0..2 {
        driver.send([key(Key::Space, true, Modifiers::NONE)]);
        driver.send([key(Key::Space, false, Modifiers::NONE)]);
    }
    driver.run_frames(40);
    driver.playback().pause();
    driver.run_frames(2);
    let refused = presses(driver.session().timeline())[0].tick;

    // The jump is nearer to the pointer than the refused press is.
    let beside = point_at_time(&driver, "Speed plot", apsis_sim::seconds(refused)) - vec2(3.0, 0.0);
    hover(&mut driver, beside);
    assert!(driver.shows("Refused press") && driver.shows(&format!("Tick {refused},")));
    driver.click_at(beside, PointerButton::Primary);
    assert_eq!(driver.session().timeline().tick(), refused + 1);

    driver.press(Modifiers::COMMAND, Key::Num1);
    let on_track = driver
        .rect("Timeline")
        .lerp_inside(vec2(refused as f32 / 1200.0, 0.5));
    hover(&mut driver, on_track);
    assert!(driver.shows("Refused press") && driver.shows("it had already jumped"));
}

#[test]
fn plots_zoom_together_round_the_pointer_and_pan_and_go_back() {
    let home = tempdir().unwrap();
    let mut driver = on_a_floor(home.path());
    driver.playback().pause();
    for (workspace, other) in [(Key::Num1, "Height plot"), (Key::Num6, "Solver plot")] {
        driver.press(Modifiers::COMMAND, workspace);
        let whole = shown_time(&driver, "Speed plot");
        let at = driver.center_of("Speed plot");
        hover(&mut driver, at);
        scroll(&mut driver, 150.0);
        let zoomed = shown_time(&driver, other);
        assert!(
            zoomed.span() < whole.span() / 2.0,
            "{zoomed:?} of {whole:?}"
        );
        assert!((zoomed.center() - whole.center()).abs() < 0.01);

        let tick = driver.session().timeline().tick();
        driver.drag(at, at - vec2(40.0, 0.0), 4);
        assert!(shown_time(&driver, other).min > zoomed.min + zoomed.span() * 0.05);
        assert_eq!(driver.session().timeline().tick(), tick);
        driver.click("Show all");
        assert_eq!(shown_time(&driver, other), whole);
    }
}
