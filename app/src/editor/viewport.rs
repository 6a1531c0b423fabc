//! The game's picture, the mouse on it, and the tools and key hints that lie over it.

use super::{Command, Editor, Studio, hud};
use crate::play::{Control, Steering};
use crate::widgets::{buttons, theme};
use crate::workspaces::Workspace;
use apsis_present::{Aim, Glance, Label, Moment, Picture, Shot};
use apsis_render::Camera;
use egui::emath::GuiRounding;
use egui::{
    Align, Align2, Color32, Key, Layout, PointerButton, Pos2, Rect, Response, Sense, Ui, UiBuilder,
    vec2,
};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// Radians for each point that the pointer is dragged.
const DRAG_RATE: f32 = 0.006;

/// The way between the world and the window.
#[derive(Clone, Copy)]
pub struct Lens {
    pub rect: Rect,
    pub camera: Camera,
}

impl Lens {
    fn aspect(rect: Rect) -> f32 {
        rect.width().max(1.0) / rect.height().max(1.0)
    }

    /// `None` if the point is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera
            .project(point, Self::aspect(self.rect))
            .map(|place| self.rect.lerp_inside(vec2(place.x, place.y)))
    }

    /// The length in the world of one point on the screen, at a place.
    pub fn metres_per_point(&self, place: Vec3) -> f32 {
        (place - self.camera.eye).dot(self.camera.forward()).abs()
            * 2.0
            * (self.camera.fov / 2.0).tan()
            / self.rect.height().max(1.0)
    }

    /// Where a place in the window lies on a plane. `None` at or over its horizon.
    pub fn on_plane(&self, at: Pos2, origin: Vec3, normal: Vec3) -> Option<Vec3> {
        let ray = self.ray(at);
        let distance = (origin - self.camera.eye).dot(normal) / ray.dot(normal);
        (distance > 0.0 && ray.dot(normal).abs() > 0.02).then(|| self.camera.eye + ray * distance)
    }

    /// The direction from the eye through a place in the window.
    pub fn ray(&self, at: Pos2) -> Vec3 {
        let place = (at - self.rect.min) / self.rect.size().max(vec2(1.0, 1.0));
        self.camera
            .ray(Vec2::new(place.x, place.y), Self::aspect(self.rect))
    }
}

impl Editor {
    pub(super) fn viewport(&mut self, ui: &mut Ui) {
        let rect = ui
            .available_rect_before_wrap()
            .round_to_pixels(ui.pixels_per_point());
        let response = ui.interact(
            rect,
            egui::Id::unique("viewport"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
        let studio = &mut self.studio;
        self.screen.follow(studio);
        let mut workspace = (!studio.is_fullscreen()).then(|| self.workspaces.open(studio));
        let shows_reach = workspace
            .as_ref()
            .is_some_and(|workspace| workspace.shows_reach());
        let mut reaching = std::mem::take(&mut studio.reaching);
        reaching.follow(studio, shows_reach);

        let shot = workspace
            .as_mut()
            .map_or(Shot::Player, |workspace| workspace.shot(studio));
        let shot = if shot == Shot::Player {
            studio
                .menu_shot()
                .unwrap_or_else(|| Shot::of_game(studio.game.timeline().now()))
        } else {
            shot
        };
        studio
            .rig
            .aim(if studio.free_camera { Shot::Free } else { shot });
        steer_camera(ui, &response, studio, workspace.as_deref_mut());
        let preview = workspace.as_ref().and_then(|workspace| workspace.preview());
        let previewed = preview.as_ref().map(|state| state.level.clone());
        if previewed.as_ref().map(Arc::as_ptr) != studio.previewed.as_ref().map(Arc::as_ptr) {
            // Its planets are meshed in the next frame.
            ui.request_repaint();
        }
        studio.previewed = previewed;
        let (moment, mut glance) = match &preview {
            Some(state) => (
                Moment::still(state),
                Glance {
                    turn: 0.0,
                    pitch: state.world.player().body.pitch,
                },
            ),
            None => (studio.game.moment(), studio.game.glance()),
        };
        let aside = workspace
            .as_ref()
            .filter(|_| !studio.mouse.captured && !studio.rig.first_person)
            .map_or(0.0, |workspace| workspace.aside());
        glance.turn -= ui.animate_value_with_time(response.id.with("aside"), aside, 0.25);
        let camera = studio
            .rig
            .update(&moment, glance, Lens::aspect(rect), studio.elapsed);
        let lens = Lens { rect, camera };
        let is_armed = moment.state.world.player().is_up() && *studio.rig.shot() == Shot::Player;
        let aim = is_armed.then(|| Aim::new(&moment, &camera, glance, studio.rig.first_person));

        let ruler = workspace
            .as_ref()
            .and_then(|workspace| workspace.ruler(studio));
        let mut picture = Picture::new(
            moment,
            &studio.props,
            &studio.document.scenario().look,
            camera,
            ruler,
        );
        if let Some(workspace) = &mut workspace {
            workspace.overlay(&mut picture, studio);
        }
        reaching.overlay(&mut picture);
        if let Some(recorded) = &studio.recorded {
            recorded.overlay(&mut picture);
        }
        if studio.is_fullscreen() {
            picture.scene.look.frost.preview = 0.0;
            picture.scene.look.drunk.preview = 0.0;
        }
        let scene = &mut picture.scene;
        let options = studio.settings.options;
        scene.frost *= options.screen_effects;
        scene.drunk *= options.screen_effects;
        scene.flash.w *= options.flashes;
        scene.sun = studio
            .is_in_main_menu()
            .then_some(apsis_sim::expedition::SUN)
            .or(scene.sun);
        self.screen.show(
            ui,
            rect,
            (!self.is_blank).then_some(&picture.scene),
            studio.profile.scale,
        );
        let mut taken = Vec::new();
        for label in &picture.labels {
            paint_label(ui, &lens, label, &mut taken);
        }
        reaching.pointer(&response, &lens);
        if let Some(workspace) = &mut workspace {
            let mut ui = ui.new_child(
                UiBuilder::new()
                    .id_salt("banners")
                    .max_rect(rect.with_min_y(rect.top() + 46.0)),
            );
            super::visit::banner(&mut ui, studio);
            workspace.banners(&mut ui, studio);
            super::hints::show(&mut ui, studio);
            for error in studio.shaders.errors.values().take(2) {
                buttons::banner(&mut ui, |ui| {
                    ui.label(theme::icon(lucide_icons::Icon::TriangleAlert).color(theme::RED));
                    let text = format!("{error}\nThe last version that worked is still in use.");
                    ui.label(ui.painter().layout(
                        text,
                        theme::font(12.0),
                        theme::BRIGHT,
                        (rect.width() - 100.0).max(80.0),
                    ));
                });
            }
            if shows_reach && reaching.on {
                reaching.banner(&mut ui, studio);
            }
            if studio.game.is_paused()
                && !studio.free_camera
                && !studio.game.timeline().is_rewound()
            {
                // The game has the top for its clock and its compass.
                let mut ui = ui.new_child(
                    UiBuilder::new()
                        .id_salt("paused")
                        .max_rect(rect.with_min_y(rect.bottom() - 76.0)),
                );
                buttons::banner(&mut ui, |ui| {
                    drop(ui.label(theme::title("Paused: move or jump to resume", 12.0)));
                });
            }
        }
        studio.reaching = reaching;
        unplayable_banner(ui, rect, studio);

        studio.game.controls.aim = aim.map_or(Vec3::ZERO, |aim| aim.offset);
        hud::show(ui, &lens, aim, studio);
        match workspace {
            // A captured pointer still moves, unseen, and must find nothing to click.
            Some(workspace) if studio.mouse.captured => key_strip(ui, rect, studio, workspace),
            Some(workspace) => {
                if !workspace.pointer(ui, &response, &lens, studio)
                    && response.clicked()
                    && !studio.reaching.is_pointed_at()
                {
                    studio.mouse.captured = true;
                }
                tools(ui, rect, studio, workspace);
                key_strip(ui, rect, studio, workspace);
            }
            None => super::menus::show(ui, rect, studio),
        }
        if !studio.is_fullscreen() {
            let pressed = studio.notices.show(rect);
            studio.commands.extend(pressed);
        }
        if studio.mouse.captured {
            let cover = egui::Area::new(egui::Id::unique("captured"))
                .order(egui::Order::Foreground)
                .fixed_pos(Pos2::ZERO);
            cover.show(ui.ctx(), |ui| {
                ui.allocate_rect(ui.content_rect(), Sense::CLICK | Sense::DRAG)
            });
        }
    }
}

/// Says why the level cannot be played as it stands, if it cannot.
fn unplayable_banner(ui: &mut Ui, view: Rect, studio: &Studio) {
    if studio.is_in_a_menu() {
        return;
    }
    let refusal = studio
        .loading
        .refusal
        .as_ref()
        .map(|problem| format!("Play waits: {}.", problem.message));
    let scoreless = || {
        studio
            .document
            .scenario()
            .why_nothing_scores(studio.level())
            .map(str::to_owned)
    };
    let Some(why) = refusal.or_else(scoreless) else {
        return;
    };
    // A match has the top for its clock.
    let mut ui = ui.new_child(
        UiBuilder::new()
            .id_salt("unplayable")
            .max_rect(view.with_min_y(view.top() + 130.0)),
    );
    buttons::banner(&mut ui, |ui| {
        ui.label(theme::icon(lucide_icons::Icon::TriangleAlert).color(theme::AMBER));
        ui.label(ui.painter().layout(
            why,
            theme::strong_font(12.0),
            theme::BRIGHT,
            (view.width() - 100.0).max(80.0),
        ));
    });
}

fn steer_camera(
    ui: &Ui,
    response: &Response,
    studio: &mut Studio,
    workspace: Option<&mut (dyn Workspace + 'static)>,
) {
    let by = Vec2::new(response.drag_delta().x, response.drag_delta().y);
    let orbiting = matches!(studio.rig.shot(), Shot::Orbit { .. });
    if response.dragged_by(PointerButton::Secondary)
        || orbiting && response.dragged_by(PointerButton::Primary)
    {
        studio.look(by * DRAG_RATE, true);
    } else if response.dragged_by(PointerButton::Middle) {
        studio.rig.pan(by / response.rect.height().max(1.0));
    }
    if response.contains_pointer() || studio.mouse.captured {
        studio
            .rig
            .zoom(ui.input(|input| input.smooth_scroll_delta.y * 0.002 + input.zoom_delta().ln()));
    }
    if let Some(workspace) = workspace.filter(|_| std::mem::take(&mut studio.framing)) {
        match workspace.focus(studio) {
            Some((center, radius)) => {
                studio.free_camera = true;
                studio.rig.frame(
                    center,
                    radius,
                    studio.game.timeline().now().level.up(center),
                );
            }
            None => {
                studio.free_camera = false;
                studio.rig.reframe();
            }
        }
    }
}

impl Studio {
    /// Whether a key was pressed by itself, and not as text.
    pub(crate) fn pressed(&self, key: Key) -> bool {
        let listening = self.dialog.is_none() && !self.ctx.text_edit_focused();
        listening
            && self
                .ctx
                .input(|input| input.key_pressed(key) && input.modifiers.is_none())
    }
}

/// A plate that would cover an earlier one is left out.
fn paint_label(ui: &Ui, lens: &Lens, label: &Label, taken: &mut Vec<Rect>) {
    let Some(at) = lens
        .project(label.at)
        .filter(|at| lens.rect.shrink(12.0).contains(*at))
    else {
        return;
    };
    let painter = ui.painter();
    let font = theme::strong_font(11.0);
    if let Some(ink) = label.strong {
        let text = painter.layout_no_wrap(label.text.clone(), font, theme::BACKDROP);
        let plate = Rect::from_center_size(at - vec2(0.0, 14.0), text.size() + vec2(10.0, 4.0));
        if taken.iter().any(|other| other.intersects(plate)) || !lens.rect.contains_rect(plate) {
            return;
        }
        taken.push(plate);
        painter.rect_filled(plate, 8, egui::Rgba::from_rgb(ink.0.x, ink.0.y, ink.0.z));
        painter.galley(plate.center() - text.size() / 2.0, text, theme::BACKDROP);
    } else {
        painter.text(
            at + vec2(0.0, 1.0),
            Align2::CENTER_CENTER,
            &label.text,
            font.clone(),
            Color32::from_black_alpha(170),
        );
        painter.text(at, Align2::CENTER_CENTER, &label.text, font, theme::BRIGHT);
    }
}

/// A glass bar in a corner of the viewport.
fn bar(ui: &mut Ui, view: Rect, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let strip =
        corner.align_size_within_rect(vec2((view.width() - 16.0).max(0.0), 30.0), view.shrink(8.0));
    let layout = if corner.x() == Align::Max {
        Layout::right_to_left(Align::Center)
    } else {
        Layout::left_to_right(Align::Center)
    };
    let mut ui = ui.new_child(
        UiBuilder::new()
            .id_salt((corner.x() as u8, corner.y() as u8))
            .max_rect(strip)
            .layout(layout),
    );
    ui.set_clip_rect(view);
    ui.spacing_mut().item_spacing.x = 2.0;
    theme::glass().show(&mut ui, contents);
}

fn tools(ui: &mut Ui, view: Rect, studio: &mut Studio, workspace: &mut dyn Workspace) {
    bar(ui, view, Align2::LEFT_TOP, |ui| {
        for (command, on) in [
            (
                Command::SwitchPerson,
                studio.rig.first_person && !studio.free_camera,
            ),
            (Command::FreeCamera, studio.free_camera),
        ] {
            if buttons::icon_toggle(ui, command.entry().icon, &command.tooltip(studio), on)
                .clicked()
            {
                studio.order(command);
            }
        }
        workspace.tools(ui, studio);
        if workspace.shows_reach() {
            ui.separator();
            studio.reaching.tool(ui);
        }
    });
}

fn key_strip(ui: &mut Ui, view: Rect, studio: &Studio, workspace: &dyn Workspace) {
    let rewound = studio.game.timeline().is_rewound() && !studio.free_camera;
    let moves = &*studio.settings.bindings.moves();
    let key = |control: Control| studio.key_of(control);
    let sideways = format!("{} {}", key(Control::Left), key(Control::Right));
    let resumes = format!("{moves}, {} or {}", key(Control::Jump), key(Control::Pause));
    let mut hints = match studio.steering() {
        _ if rewound => vec![
            (&*resumes, "play on from here"),
            ("L", "watch"),
            (", .", "step"),
        ],
        Steering::Flying => vec![
            (moves, "fly"),
            (key(Control::Jump), "up"),
            (key(Control::Dive), "down"),
            (key(Control::FreeCamera), "back to the player"),
        ],
        Steering::Sideways => vec![(&*sideways, "run"), (key(Control::Jump), "jump")],
        Steering::Mouse | Steering::Keys => vec![(moves, "move"), (key(Control::Jump), "jump")],
    };
    if studio.mouse.captured {
        let dashes = studio.game.rules().feel.dash.speed > 0.0;
        let fights = studio.game.timeline().world().player().is_up();
        let more = [
            (fights, Control::Fire),
            (fights, Control::Dive),
            (dashes, Control::Dash),
        ]
        .into_iter()
        .filter(|(can, _)| *can && !studio.free_camera);
        hints.extend(more.map(|(_, control)| (key(control), control.word())));
        hints.push(("Esc", "free the mouse"));
    } else if !rewound {
        hints.extend(workspace.hints(studio));
    }
    bar(ui, view, Align2::LEFT_BOTTOM, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (key, does) in hints {
            if ui.available_width() > 6.5 * (key.len() + does.len()) as f32 + 24.0 {
                buttons::key_hint(ui, key, does);
            }
        }
    });
}
