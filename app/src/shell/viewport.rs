//! Fills the viewport: steers the camera, builds the scene, and lays the HUD and the editor's tools or the menus over it.

use super::app::App;
use crate::editor::{PIN_LABELS, ViewRequest};
use crate::game::{HudContext, MenuContext, Page, backdrop, captions};
use crate::input::Prompts;
use crate::session::scene::GameCamera;
use crate::session::{Session, ViewportFrame};
use crate::ui::projection::{ViewportProjection, aspect_ratio};
use crate::ui::{buttons, theme};
use apsis_present::cutscene::Moment;
use apsis_present::{Aim, CameraMode, Label, Ruler, SceneBuilder};
use apsis_scene::{Camera, Scene};
use egui::emath::GuiRounding;
use egui::{
    Color32, Id, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo,
};
use glam::Vec2;

/// Radians for each point that the pointer is dragged.
const DRAG_LOOK_RATE: f32 = 0.006;
/// The natural logarithm of the zoom for each point of scrolling.
const WHEEL_ZOOM_RATE: f32 = 0.002;
/// How long the chase camera takes to swing to a workspace's yaw offset.
const YAW_OFFSET_SECONDS: f32 = 0.25;

fn id() -> Id {
    Id::unique("viewport")
}

/// Whether the pointer is over the viewport, with its primary button up.
pub fn has_idle_pointer(ctx: &egui::Context) -> bool {
    let is_over = ctx
        .read_response(id())
        .is_some_and(|response| response.contains_pointer());
    is_over && !ctx.input(|input| input.pointer.primary_down())
}

pub fn show(app: &mut App, ui: &mut Ui) -> ViewportFrame {
    let view = ui
        .available_rect_before_wrap()
        .round_to_pixels(ui.pixels_per_point());
    let rect = app
        .play
        .menus()
        .map_or(view, |menus| menus.scene_rect(ui, view, app.game()));
    let response = ui.interact(view, id(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Viewport"));
    prepare_renderer(app);

    let request = view_request(app);
    let is_mouse_captured = app.play.mouse.captured;
    let can_look = app.can_look();
    let seconds = app.frame_seconds();
    let session = app.session_mut();
    session.camera.request_mode(match request.camera_mode {
        CameraMode::Player => CameraMode::for_game(session.state()),
        mode => mode,
    });
    if !(request.takes_drags && response.dragged_by(PointerButton::Primary)) {
        steer_camera(ui, &response, session, is_mouse_captured);
    }
    session.set_preview(request.preview);
    session.hides_objects = request.hides_objects;
    session.playback.previews_level_edits = request.previews_level_edits;
    direct_cutscenes(app, &response, request.moment);
    let session = app.session_mut();
    let yaw_offset = if can_look || session.camera.rig.first_person {
        0.0
    } else {
        request.yaw_offset
    };
    let yaw_offset = ui.animate_value_with_time(
        response.id.with("yaw offset"),
        yaw_offset,
        YAW_OFFSET_SECONDS,
    );
    let (camera, aim) = session.update_camera(yaw_offset, aspect_ratio(rect), seconds);
    let projection = ViewportProjection { rect, camera };

    let (mut scene, labels) = build_scene(app, camera, request.ruler);
    apply_options(app, &mut scene);
    let frame = ViewportFrame::new(ui.painter(), rect, scene, app.profiler.render_scale);
    projection.paint_labels(ui.painter(), &labels);
    unplayable_banner(app, ui, rect);
    if !show_captions(app, ui, rect) {
        show_hud(app, ui, projection, aim);
    }
    if app.play.is_fullscreen() {
        show_menus(app, ui, view);
    } else if !app.game().session.playback.director.holds_game() {
        let status = app.status();
        let (editor, mut cx) = app.editor_and_context();
        editor.show_over_viewport(ui, &response, &projection, &mut cx, &status);
    }
    // A recording can be saved from a menu over the game.
    let shows_toasts =
        !app.play.is_fullscreen() || (app.play.is_in_menu() && !app.play.is_in_main_menu());
    if shows_toasts && let Some(action) = app.messages.toasts.show(view) {
        app.commands.send(action);
    }
    if app.play.mouse.captured {
        block_pointer(ui);
    }
    frame
}

fn prepare_renderer(app: &mut App) {
    for error in app.viewport.take_errors() {
        app.messages.toasts.warn(error);
    }
    let frame_seconds = app.frame_seconds();
    app.viewport
        .collect_timings(&mut app.profiler, frame_seconds);
    let is_moving = app.needs_repaint() || app.ctx.dragged_id().is_some();
    let (quality, render_scale) = app.viewport.choose_quality(&app.user.settings, is_moving);
    app.profiler.render_scale = render_scale;
    match app.viewport.configure(quality, &mut app.user.shaders) {
        Ok(true) => app.ctx.request_repaint(),
        Ok(false) => {}
        Err(error) => app.messages.toasts.warn(error),
    }
}

fn view_request(app: &mut App) -> ViewRequest {
    if !app.play.is_fullscreen() {
        let (editor, cx) = app.editor_and_context();
        return editor.view(&cx);
    }
    app.editor.reach.stop();
    let mut request = ViewRequest::default();
    if app.play.is_in_main_menu()
        && let Some(page) = app.play.menus().and_then(|menus| menus.front_page())
        && let Some(mode) = backdrop::camera_mode(page, app.game().session)
    {
        request.camera_mode = mode;
    }
    request
}

/// Starts the preview that a workspace asks for. In the editor, a click or a drag in the viewport ends any cutscene.
fn direct_cutscenes(app: &mut App, response: &Response, previewed: Option<Moment>) {
    app.session_mut().update_audience();
    if !app.play.is_fullscreen() && response.is_pointer_button_down_on() {
        app.session_mut().playback.director.stop();
    }
    let Some(moment) = previewed else { return };
    let camera = GameCamera::new(app.game().scenario, aspect_ratio(response.rect));
    if !app.session_mut().preview_moment(camera, moment) {
        let text = format!("This level has no {} to show.", moment.name());
        app.messages.toasts.info(text);
    }
}

/// Returns whether a cutscene takes the place of the HUD.
fn show_captions(app: &App, ui: &Ui, view: Rect) -> bool {
    let session = app.game().session;
    let director = &session.playback.director;
    // The HUD has the loading screen.
    let Some(frame) = session.staged().filter(|_| !session.is_setting_the_stage()) else {
        return false;
    };
    if !app.play.is_in_menu() {
        let prompts = director.can_skip().then_some(Prompts {
            bindings: &app.user.settings.bindings,
            uses_gamepad: app.gamepad.in_use,
        });
        captions::show(ui, view, &frame.captions, prompts);
    }
    // It also has a course's clock, and the editor's results.
    director.holds_game() || (app.play.is_fullscreen() && frame.moment != Moment::Finish)
}

fn steer_camera(ui: &Ui, response: &Response, session: &mut Session, is_mouse_captured: bool) {
    let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y);
    let is_orbit_drag = session.camera.is_orbiting() && response.dragged_by(PointerButton::Primary);
    let is_right_drag = response.dragged_by(PointerButton::Secondary);
    let height = response.rect.height().max(1.0);
    if is_orbit_drag || (is_right_drag && !session.camera.is_flat()) {
        session.turn_view(drag * DRAG_LOOK_RATE, true);
    } else if is_right_drag || response.dragged_by(PointerButton::Middle) {
        session.camera.rig.pan(drag / height);
    }
    if response.contains_pointer() || is_mouse_captured {
        let zoom = ui
            .input(|input| input.smooth_scroll_delta.y * WHEEL_ZOOM_RATE + input.zoom_delta().ln());
        let center = response.rect.center();
        let pointer = (response.hover_pos().unwrap_or(center) - center) / height;
        session
            .camera
            .rig
            .zoom(zoom, Vec2::new(pointer.x, pointer.y));
    }
}

fn build_scene(app: &mut App, camera: Camera, ruler: Option<Ruler>) -> (Scene, Vec<Label>) {
    let finish = |mut builder: SceneBuilder<'_>, session: &Session| {
        if let Some(path) = &session.recorded_path {
            path.draw(&mut builder, theme::gizmo_color(theme::VIOLET));
        }
        session.draw_rival(&mut builder, theme::gizmo_color(theme::AMBER));
        (builder.scene, builder.labels)
    };
    let game = app.game();
    if game.session.staged().is_some() {
        let builder = game
            .session
            .scene_builder(&game.scenario.look, camera, ruler);
        return (builder.scene, Vec::new());
    }
    if app.play.is_fullscreen() {
        return finish(
            game.session
                .scene_builder(&game.scenario.look, camera, ruler),
            game.session,
        );
    }
    let (editor, cx) = app.editor_and_context();
    let mut builder = cx.session.scene_builder(&cx.scenario().look, camera, ruler);
    editor.overlay(&mut builder, &cx);
    finish(builder, cx.session)
}

fn apply_options(app: &App, scene: &mut Scene) {
    if app.play.is_fullscreen() {
        scene.look.frost.preview = 0.0;
        scene.look.drunk.preview = 0.0;
    }
    let options = app.user.settings.options;
    scene.frost *= options.screen_effects;
    scene.drunk *= options.screen_effects;
    scene.edge_flash.w *= options.flashes;
    if app.play.is_in_main_menu() {
        scene.sun = Some(apsis_present::EXPEDITION_SUN);
    }
}

/// Says why the level cannot be played as it stands, if it cannot.
fn unplayable_banner(app: &App, ui: &mut Ui, view: Rect) {
    if app.play.is_in_menu() {
        return;
    }
    let game = app.game();
    let text = if let Some(problem) = game.session.models.over_budget() {
        format!("Play waits: {}.", problem.message)
    } else if let Some(why) = game.scenario.why_nothing_scores(game.session.level()) {
        why.to_owned()
    } else {
        return;
    };
    // A match has the top for its clock.
    let under_clock = view.with_min_y(view.top() + 130.0);
    let mut ui = ui.new_child(UiBuilder::new().id_salt("unplayable").max_rect(under_clock));
    buttons::warning_banner(
        &mut ui,
        text,
        theme::AMBER,
        theme::strong_font(12.0),
        view.width(),
    );
}

fn show_hud(app: &mut App, ui: &Ui, projection: ViewportProjection, aim: Option<Aim>) {
    let cx = HudContext {
        game: app.play.game(&app.project),
        projection,
        aim,
        prompts: Prompts {
            bindings: &app.user.settings.bindings,
            uses_gamepad: app.gamepad.in_use,
        },
        is_fullscreen: app.play.is_fullscreen(),
        is_menu_open: app.play.is_in_menu(),
        feel_label: feel_label(app),
    };
    app.hud.show(ui, &cx, &mut app.records);
}

/// Which of two pinned feels is being played.
fn feel_label(app: &App) -> Option<(&'static str, Color32)> {
    let project = &app.project;
    if app.play.is_standalone() || project.pins.count() < PIN_LABELS.len() {
        return None;
    }
    Some(PIN_LABELS[project.pins.index_of(&project.session.rules().feel)?])
}

fn show_menus(app: &mut App, ui: &Ui, view: Rect) {
    let frame_seconds = app.frame_seconds();
    let accepts_input = !app.is_dialog_open();
    let can_resume_run = app
        .play
        .suspended()
        .is_some_and(|game| !game.view().is_over());
    let Some((menus, game)) = app.play.menus_and_game(&app.project) else {
        return;
    };
    let is_over = game.is_over() && !game.session.playback.director.holds_game();
    if menus.are_results_due(is_over, frame_seconds) {
        app.play.show_menu(Some(Page::Results), &mut app.project);
        return;
    }
    let cx = MenuContext {
        game,
        settings: &mut app.user.settings,
        records: &mut app.records,
        library: &app.user.library,
        cards: &mut app.cards,
        sound: &app.sound,
        can_resume_run,
        accepts_input,
    };
    if let Some(request) = menus.show(ui, view, cx) {
        app.on_menu_request(request);
    }
}

/// Covers the window, so that a captured pointer finds nothing to hover over or click.
fn block_pointer(ui: &Ui) {
    let cover = egui::Area::new(Id::unique("captured"))
        .order(egui::Order::Foreground)
        .fixed_pos(Pos2::ZERO);
    cover.show(ui.ctx(), |ui| {
        ui.allocate_rect(ui.content_rect(), Sense::CLICK | Sense::DRAG)
    });
}
