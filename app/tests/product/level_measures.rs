//! The Level workspace's flat views, grid, gaps, tape and what-if.

use crate::driver::{Driver, key, pointer};
use crate::regressions::{scenario, scenario_text};
use apsis::editor::running_jump;
use apsis_lab::{JumpCurve, Press};
use apsis_sim::{Level, Solid};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Shape, vec2};
use glam::{Vec3, vec3};
use tempfile::{TempDir, tempdir};

/// "Near" has its top at 0 and its far edge at z = -1. "Far" has its top at 0.5 and its near edge at z = -9.
const GAP: &str = "[feel]\ngravity = 18\n[feel.run]\nspeed = 6\n\
    [[box]]\nname = \"Near\"\ncenter = [0, -0.5, 0]\nsize = [3, 1, 2]\n\
    [[box]]\nname = \"Far\"\ncenter = [0, 0, -11]\nsize = [4, 1, 4]\ncolor = \"#ff0000\"\n";
const FAR: Vec3 = vec3(0.0, 0.0, -11.0);

fn editing(body: &str) -> (TempDir, Driver) {
    let home = tempdir().unwrap();
    let path = home.path().join("level.toml");
    std::fs::write(&path, scenario_text(body)).unwrap();
    let mut driver = Driver::opening(home.path(), &path);
    driver.click("Level");
    (home, driver)
}

fn tap(driver: &mut Driver, key: Key) {
    driver.press(Modifiers::NONE, key);
}

fn on_screen(driver: &mut Driver, point: Vec3) -> Pos2 {
    let rect = driver.rect("Viewport");
    let camera = driver.session().camera.rig.camera();
    let place = camera.project(point, rect.aspect_ratio()).unwrap();
    rect.lerp_inside(vec2(place.x, place.y))
}

/// Drags a handle as far on the screen as `offset` takes `from`, and keeps the button down.
fn hold_drag(driver: &mut Driver, handle: &str, from: Vec3, offset: Vec3) -> Pos2 {
    let start = driver.center_of(handle);
    let end = start + (on_screen(driver, from + offset) - on_screen(driver, from));
    driver.send([Event::PointerMoved(start)]);
    driver.send([pointer(start, PointerButton::Primary, true)]);
    driver.send([Event::PointerMoved(start + vec2(12.0, 12.0))]);
    driver.send([Event::PointerMoved(end)]);
    driver.run_frames(1);
    end
}

fn release(driver: &mut Driver, at: Pos2) {
    driver.send([pointer(at, PointerButton::Primary, false)]);
    driver.run_frames(1);
}

/// Whether this very text is painted in the viewport.
fn paints(driver: &Driver, text: &str) -> bool {
    let viewport = driver.rect("Viewport");
    driver.harness.output().shapes.iter().any(|clipped| {
        matches!(&clipped.shape, Shape::Text(shape) if shape.galley.text() == text && viewport.contains(shape.pos))
    })
}

/// Where the viewport's pixels pass a test, clear of its bars and its clock.
fn pixels_where(driver: &mut Driver, passes: impl Fn([u8; 4]) -> bool) -> Vec<Pos2> {
    let viewport = driver.rect("Viewport").shrink2(vec2(2.0, 90.0));
    let image = driver.harness.render().unwrap();
    let mut found = Vec::new();
    for (x, y, pixel) in image.enumerate_pixels() {
        let at = Pos2::new(x as f32 + 0.5, y as f32 + 0.5);
        if viewport.contains(at) && passes(pixel.0) {
            found.push(at);
        }
    }
    found
}

fn is_red([red, green, blue, _]: [u8; 4]) -> bool {
    red > 80 && red / 3 > green.max(blue)
}

#[test]
fn a_flat_view_draws_and_picks_a_box_at_one_size_however_near_it_is() {
    let cube = |name: &str, center: &str| {
        format!(
            "[[box]]\nname = \"{name}\"\ncenter = {center}\nsize = [4, 4, 4]\ncolor = \"#ff0000\"\n"
        )
    };
    let cubes = cube("High", "[-6, 900, 0]") + &cube("Low", "[6, -900, 0]");
    let (_home, mut driver) = editing(&format!(
        "[[box]]\ncenter = [0, -0.5, 0]\nsize = [2, 1, 2]\n{cubes}"
    ));
    tap(&mut driver, Key::Num7);
    let middle = on_screen(&mut driver, Vec3::ZERO);
    let metre = on_screen(&mut driver, Vec3::X).x - middle.x;
    let red = pixels_where(&mut driver, is_red);
    let (high, low): (Vec<_>, Vec<_>) = red.into_iter().partition(|at| at.x < middle.x);
    let [high, low] = [high, low].map(|pixels| egui::Rect::from_points(&pixels));
    assert!((high.size() - low.size()).length() < 3.0, "{high} {low}");
    assert!((3.0..4.1).contains(&(high.width() / metre)), "{high}");
    assert!(high.center().distance(middle - vec2(6.0 * metre, 0.0)) < 1.5);

    for (x, height) in [(-6.0, 900.0), (6.0, -900.0)] {
        driver.click_at(
            middle + vec2((x + 1.9) * metre, 0.0),
            PointerButton::Primary,
        );
        let handle = driver.center_of("Slide handle");
        assert!(handle.distance(on_screen(&mut driver, vec3(x, height, 0.0))) < 0.5);
    }
}

#[test]
fn drags_in_each_flat_view_move_across_the_screen_alone() {
    let (_home, mut driver) = editing(GAP);
    driver.click("Far");
    let mut center = FAR;
    for (view, offset) in [
        (Key::Num7, vec3(1.5, 0.0, -2.25)),
        (Key::Num8, vec3(-2.0, 1.25, 0.0)),
        (Key::Num9, vec3(0.0, -0.75, 3.0)),
    ] {
        tap(&mut driver, view);
        let end = hold_drag(&mut driver, "Slide handle", center, offset);
        release(&mut driver, end);
        center += offset;
        assert_eq!(driver.scenario().layout.blocks[1].center, center);
    }
    let end = hold_drag(&mut driver, "Y handle", center, Vec3::Y * 2.0);
    release(&mut driver, end);
    assert_eq!(
        driver.scenario().layout.blocks[1].center,
        center + Vec3::Y * 2.0
    );
}

#[test]
fn a_flat_view_pans_with_the_pointer_zooms_about_it_frames_and_goes_back_to_the_player() {
    let (_home, mut driver) = editing(GAP);
    tap(&mut driver, Key::Num9);
    let grabbed = vec3(0.0, 3.0, -4.0);
    let from = on_screen(&mut driver, grabbed);
    let to = from + vec2(-90.0, 60.0);
    driver.send([Event::PointerMoved(from)]);
    driver.send([pointer(from, PointerButton::Secondary, true)]);
    driver.send([Event::PointerMoved(to)]);
    driver.send([pointer(to, PointerButton::Secondary, false)]);
    assert!(on_screen(&mut driver, grabbed).distance(to) < 0.5);

    let metre =
        |driver: &mut Driver| on_screen(driver, Vec3::Y).distance(on_screen(driver, Vec3::ZERO));
    let before = metre(&mut driver);
    driver.send([Event::Zoom(2.0)]);
    assert!((metre(&mut driver) / before - 2.0).abs() < 0.01);
    assert!(on_screen(&mut driver, grabbed).distance(to) < 0.5);

    driver.click("Far");
    tap(&mut driver, Key::F);
    assert!(on_screen(&mut driver, FAR).distance(driver.center_of("Viewport")) < 0.5);
    assert!(driver.session().camera.is_flat());
    tap(&mut driver, Key::Num0);
    let camera = &driver.session().camera;
    assert!(!camera.is_free && camera.rig.camera().orthographic.is_none());
}

/// The size of the fine cells along a row of the viewport's empty part, in metres.
fn grid_step(driver: &mut Driver) -> Option<f32> {
    let viewport = driver.rect("Viewport");
    let metre = on_screen(driver, Vec3::X).x - on_screen(driver, Vec3::ZERO).x;
    let image = driver.harness.render().unwrap();
    let columns = viewport.left() as u32 + 2..viewport.right() as u32 - 2;
    let top = viewport.top() as u32 + 100;
    let brightness: Vec<u32> = columns
        .map(|x| (top..top + 40).map(|y| u32::from(image[(x, y)][1])).sum())
        .collect();
    let backdrop = brightness.iter().min().unwrap() + 40;
    let lines = brightness
        .windows(2)
        .filter(|pair| pair[0] <= backdrop && pair[1] > backdrop)
        .count();
    (lines > 0).then(|| brightness.len() as f32 / lines as f32 / metre)
}

#[test]
fn the_grid_follows_the_snap_step_and_the_zoom_and_has_a_switch() {
    let (_home, mut driver) = editing(GAP);
    tap(&mut driver, Key::Num8);
    driver.send([Event::PointerMoved(driver.center_of("Viewport"))]);
    for (zoom, step) in [(0.1, 10.0), (5.0, 1.0), (3.0, 0.25)] {
        driver.send([Event::Zoom(zoom)]);
        driver.run_frames(2);
        let measured = grid_step(&mut driver).unwrap();
        assert!((measured / step - 1.0).abs() < 0.1, "{measured} for {step}");
    }
    driver.click("Snap step");
    driver.click("0.5 m");
    driver.send([Event::PointerMoved(driver.center_of("Viewport"))]);
    let measured = grid_step(&mut driver).unwrap();
    assert!((measured - 0.5).abs() < 0.05, "{measured}");
    tap(&mut driver, Key::G);
    assert_eq!(grid_step(&mut driver), None);
}

#[test]
fn a_drag_shows_the_gap_and_the_rise_and_whether_the_jump_gets_across() {
    let (_home, mut driver) = editing(GAP);
    let jump = JumpCurve::measure(&driver.scenario().feel, Press::Held)
        .metrics()
        .unwrap();
    assert!(
        (3.0..7.0).contains(&jump.distance) && jump.height > 1.0,
        "{jump:?}"
    );
    driver.click("Far");
    tap(&mut driver, Key::Num9);
    let is_green =
        |[red, green, blue, _]: [u8; 4]| green > 190 && red < 110 && (120..180).contains(&blue);
    // Over the middle of the gap, where there is neither the start's arrow nor the gizmo's.
    let arc_pixels = |driver: &mut Driver| {
        let [a, b] =
            [vec3(0.0, 0.7, -1.5), vec3(0.0, 9.0, -3.0)].map(|corner| on_screen(driver, corner));
        let mut pixels = pixels_where(driver, is_green);
        pixels.retain(|at| egui::Rect::from_two_pos(a, b).contains(*at));
        pixels.len()
    };

    let end = hold_drag(&mut driver, "Slide handle", FAR, vec3(0.0, -0.25, 0.5));
    assert!(paints(&driver, "7.50 m") && paints(&driver, "+0.25 m"));
    assert_eq!(arc_pixels(&mut driver), 0);
    release(&mut driver, end);
    assert!(!paints(&driver, "7.50 m"));

    hold_drag(&mut driver, "Slide handle", FAR, Vec3::Z * 5.0);
    assert!(paints(&driver, "2.50 m") && arc_pixels(&mut driver) > 10);
    assert!(!paints(&driver, "air jump"));
    driver
        .document()
        .edit("Feel", |it| it.feel.assist.air_jumps = 2);
    driver.send([Event::Zoom(0.5)]);
    driver.run_frames(2);
    assert!(paints(&driver, "air jump"));
}

#[test]
fn the_gap_to_a_turned_box_is_from_its_corner_and_none_is_from_behind_a_neighbour() {
    let behind = "[[box]]\ncenter = [0, -0.5, 4]\nsize = [3, 1, 2]\n";
    let (_home, mut driver) = editing(&format!("{GAP}rotation = [0, 45, 0]\n{behind}"));
    driver.click("Far");
    tap(&mut driver, Key::Num7);
    hold_drag(&mut driver, "Slide handle", FAR, Vec3::ZERO);
    let gap = 10.0 - 8_f32.sqrt();
    assert!(paints(&driver, &format!("{gap:.2} m")));
    assert!(!paints(&driver, &format!("{:.2} m", gap + 4.0)));
}

#[test]
fn on_a_planet_the_views_and_the_rise_go_by_the_local_up() {
    // Two slabs on the +X side of the planet, whose near edges are 5 m apart across it.
    let (_home, mut driver) = editing(
        "[level]\ngravity = \"planets\"\n[player]\nstart = [60.5, 0, 0]\n\
         [[planet]]\ncenter = [0, 0, 0]\nradius = 30\n\
         [[box]]\ncenter = [60, 0, 4]\nsize = [1, 3, 3]\n\
         [[box]]\nname = \"Far\"\ncenter = [60, 0, -4]\nsize = [1, 3, 3]\n",
    );
    driver.click("Far");
    let center = vec3(60.0, 0.0, -4.0);
    tap(&mut driver, Key::Num7);
    assert!(
        driver
            .session()
            .camera
            .rig
            .camera()
            .forward()
            .abs_diff_eq(-center.normalize(), 1e-4)
    );
    tap(&mut driver, Key::Num9);
    assert!(
        driver
            .session()
            .camera
            .rig
            .camera()
            .up()
            .abs_diff_eq(center.normalize(), 1e-4)
    );

    hold_drag(&mut driver, "Y handle", center, center.normalize() * 2.0);
    let moved = driver.scenario().layout.blocks[1].center;
    assert!(moved.abs_diff_eq(center + center.normalize() * 2.0, 2e-3));
    let rise = (moved + vec3(0.5, 0.0, 1.5)).length() - vec3(60.5, 0.0, 2.5).length();
    assert!(paints(&driver, &format!("{rise:+.2} m")));
}

#[test]
fn a_box_that_touches_others_still_shows_the_gap_on_its_open_side() {
    let tile = |name: &str, x: f32, z: f32| {
        format!("[[box]]\nname = \"{name}\"\ncenter = [{x}, -0.5, {z}]\nsize = [2.5, 1, 2.5]\n")
    };
    let mut body = tile("Open", 0.0, 0.0) + &tile("Moved", 3.0, 0.0) + &tile("Touched", 6.0, 0.0);
    for x in [0.0, 3.0, 6.0] {
        body += &tile("Row", x, -3.0);
    }
    let (_home, mut driver) = editing(&body);
    driver.click("Moved");
    tap(&mut driver, Key::Num7);
    hold_drag(
        &mut driver,
        "Slide handle",
        Vec3::ZERO,
        vec3(0.75, 0.0, -0.5),
    );
    assert!(paints(&driver, "1.25 m"));
}

#[test]
fn the_rise_to_a_wedge_is_to_the_end_that_faces_the_gap() {
    let mut rises = Vec::new();
    for turn in [0, 180] {
        let (_home, mut driver) = editing(&format!(
            "{GAP}shape = \"wedge\"\nrotation = [0, {turn}, 0]\n"
        ));
        driver.click("Far");
        tap(&mut driver, Key::Num9);
        hold_drag(&mut driver, "Slide handle", FAR, Vec3::ZERO);
        rises.extend(
            ["-0.50 m", "+0.50 m"]
                .into_iter()
                .filter(|rise| paints(&driver, rise)),
        );
    }
    rises.sort_unstable();
    assert_eq!(rises, ["+0.50 m", "-0.50 m"]);
}

#[test]
fn the_tape_snaps_to_corners_and_edges_and_selects_nothing() {
    let (_home, mut driver) = editing(GAP);
    tap(&mut driver, Key::F);
    driver.run_frames(14);
    let before = driver.scenario().clone();
    driver.click("Tape (M)");
    for corner in [vec3(1.5, 0.0, -1.0), vec3(-2.0, 0.5, -9.0)] {
        let near = on_screen(&mut driver, corner) + vec2(3.0, -3.0);
        driver.click_at(near, PointerButton::Primary);
    }
    // The square roots of 3.5² + 0.5² + 8², and of 3.5² + 8².
    assert!(driver.shows("Distance 8.75 m, run 8.73 m, rise +0.50 m"));

    tap(&mut driver, Key::Num7);
    let [from, to] = [-9.0, -1.0].map(|z| on_screen(&mut driver, vec3(0.5, 0.0, z)));
    driver.drag(from + vec2(0.0, 3.0), to + vec2(0.0, 4.0), 4);
    assert!(driver.shows("run 8.00 m, rise -0.50 m"));
    assert!(*driver.scenario() == before && driver.shows("Nothing is selected"));
    tap(&mut driver, Key::Escape);
    assert!(!driver.shows("Distance"));
}

#[test]
fn miss_a_jump_scrub_back_and_drag_the_platform_under_it() {
    let (_home, mut driver) = editing(GAP);
    let before = driver.session().timeline().tick();
    driver.send([Key::W, Key::Space].map(|pressed| key(pressed, true, Modifiers::NONE)));
    driver.wait_until("the fall", |driver| {
        driver.session().world().progress.falls == 1
    });
    driver.send([Key::W, Key::Space].map(|pressed| key(pressed, false, Modifiers::NONE)));
    driver.run_frames(20);
    driver.playback().seek(before);
    driver.click("Far");
    assert!(driver.shows("Drag a platform"));
    tap(&mut driver, Key::Num9);
    let camera = driver.session().camera.rig.camera();

    let end = hold_drag(&mut driver, "Slide handle", FAR, Vec3::Z);
    assert!(driver.shows("Falls"));
    release(&mut driver, end);
    let offset = vec3(0.0, -0.5, 5.5);
    let end = hold_drag(&mut driver, "Slide handle", FAR, offset);
    assert!(driver.shows("Lands on Far") && driver.session().timeline().tick() == before);
    assert_eq!(driver.session().camera.rig.camera(), camera);
    release(&mut driver, end);

    // It is picked where it is shown, and not where the tape has it.
    let moved = on_screen(&mut driver, FAR + Vec3::Z + offset);
    let taped = on_screen(&mut driver, FAR);
    driver.click_at(taped, PointerButton::Primary);
    assert!(driver.shows("Nothing is selected"));
    driver.click_at(moved, PointerButton::Primary);
    assert!(driver.center_of("Slide handle").distance(moved) < 0.5);

    driver.click("Keep this take");
    let world = driver.session().world();
    assert_eq!(
        world.player().pawn.body.ground.unwrap().solid,
        Solid::Block(1)
    );
    assert_eq!(world.progress.falls, 0);
}

#[test]
fn a_running_jump_goes_as_far_as_the_lab_measures_from_an_edge_or_from_the_air() {
    let scenario = scenario(GAP);
    let figures = JumpCurve::measure(&scenario.feel, Press::Held)
        .metrics()
        .unwrap();
    let level = Level::of(scenario.layout.clone());
    for feet in [vec3(1.5, 0.0, 0.0), vec3(20.0, 5.0, 0.0)] {
        let path = running_jump(&level, &scenario.feel, feet, vec3(1.0, -0.5, 0.0));
        let top = path.iter().map(|point| point.y).fold(f32::MIN, f32::max);
        let travel = path[path.len() - 1] - feet;
        assert!((top - feet.y - figures.height).abs() < 0.02);
        assert!(
            (travel.x - figures.distance).abs() < 0.15 && travel.z.abs() < 1e-3,
            "{travel}"
        );
    }
}
