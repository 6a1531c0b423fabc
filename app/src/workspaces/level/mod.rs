//! The Level workspace: select, place and shape what a level is made of, while the game runs.

mod handles;
mod inspector;
mod list;

use super::Workspace;
use crate::editor::{Lens, Studio};
use crate::things::{New, Site, Thing};
use crate::widgets::{buttons, fields, theme};
use apsis_present::{Picture, Pose};
use apsis_sim::{Change, Cuboid};
use egui::{Key, PointerButton, Pos2, Response, Ui};
use glam::Vec3;
use handles::{Grab, Handle, Handles, Tool};
use lucide_icons::Icon;

const TOOLS: [(Tool, Icon, &str, Key); 3] = [
    (Tool::Move, Icon::Move3d, "Move (1)", Key::Num1),
    (Tool::Rotate, Icon::Rotate3d, "Rotate (2)", Key::Num2),
    (Tool::Scale, Icon::Scale3d, "Scale (3)", Key::Num3),
];
const SNAPS: [(&str, f32); 4] = [
    ("0.1 m", 0.1),
    ("0.25 m", 0.25),
    ("0.5 m", 0.5),
    ("1 m", 1.0),
];

pub struct LevelWorkspace {
    tool: Tool,
    snapping: bool,
    snap: usize,
    hovered: Option<Thing>,
    grab: Option<Grab>,
    /// What the context menu was opened on.
    menu_site: Option<Site>,
    /// The selection that the list has scrolled to.
    listed: Option<Thing>,
}

impl Default for LevelWorkspace {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            snapping: true,
            snap: 1,
            hovered: None,
            grab: None,
            menu_site: None,
            listed: None,
        }
    }
}

fn pick(studio: &Studio, lens: &Lens, at: Pos2) -> Option<(Thing, Site)> {
    let moment = studio.game.moment();
    Thing::pick(
        moment.state,
        moment.time(),
        lens.camera.eye,
        lens.ray(at),
        studio.selected,
    )
}

/// A planet is the ground, and so no selection, when the camera is close over it.
fn is_ground(studio: &Studio, lens: &Lens, thing: Thing) -> bool {
    let Thing::Planet(index) = thing else {
        return false;
    };
    studio
        .level()
        .planets()
        .get(index)
        .is_some_and(|globe| globe.altitude(lens.camera.eye) < globe.terrain.shape().radius)
}

impl LevelWorkspace {
    fn handles(&self, studio: &Studio) -> Option<Handles> {
        let thing = studio
            .selected
            .filter(|_| !studio.game.rules().is_generated())?;
        let level = studio.level();
        Some(Handles::new(
            thing,
            self.tool,
            thing.placement(&studio.document.scenario().layout, level)?,
            level,
        ))
    }

    fn drag(&self, ui: &Ui, grab: Grab, pointer: Pos2, lens: &Lens, studio: &mut Studio) {
        let step = (self.snapping != ui.input(|input| input.modifiers.command))
            .then_some(SNAPS[self.snap].1);
        let thing = grab.thing();
        let level = studio.game.timeline().now().level.clone();
        let Some((mut placement, words)) = grab.follow(pointer, lens, &level, step) else {
            return;
        };
        // A place to stand sticks to whatever floor it is dragged over.
        if grab.handle == Handle::Slide && thing.stands() {
            let hit = level.cast_ray(
                lens.camera.eye,
                lens.ray(pointer),
                1e4,
                studio.game.moment().time(),
            );
            let floor = hit.filter(|hit| {
                hit.normal.dot(level.up(hit.point)) > 0.6
                    && hit.point.distance(placement.position) > 0.4
            });
            placement = floor.map_or(placement, |hit| placement.carried_to(hit.point, &level));
        }
        let step = format!(
            "{} {}",
            grab.verb(),
            thing.name(&studio.document.scenario().layout)
        );
        studio.document.edit(&step, |scenario| {
            thing.put(&mut scenario.layout, &level, placement);
        });
        handles::readout(ui.painter(), pointer, words);
    }

    fn menu(&self, ui: &mut Ui, studio: &mut Studio) {
        let Some(site) = self.menu_site else { return };
        if buttons::button(ui, Icon::Play, "Play from here").clicked() {
            studio.play_from(site);
        }
        if studio.game.rules().is_generated() {
            return;
        }
        ui.separator();
        let has_goal = studio.document.scenario().layout.goal.is_some();
        for (new, icon, label) in [
            (New::Platform, Icon::Cuboid, "Add a platform here"),
            (New::Checkpoint, Icon::Flag, "Add a checkpoint here"),
            (
                New::Goal,
                Icon::Star,
                if has_goal {
                    "Move the goal here"
                } else {
                    "Add the goal here"
                },
            ),
            (New::Start, Icon::PersonStanding, "Move the start here"),
            (New::Base, Icon::House, "Add a team base here"),
            (New::Character, Icon::Bot, "Add a character here"),
            (New::Pickup, Icon::Diamond, "Add a pickup here"),
            (New::Teleporter, Icon::LogIn, "Add a teleporter here"),
        ] {
            if buttons::button(ui, icon, label).clicked() {
                studio.add(new, Some(site));
            }
        }
        if studio.selected.is_some() {
            ui.separator();
            list::actions(ui, studio);
        }
    }
}

impl Studio {
    fn play_from(&mut self, site: Site) {
        self.game.change(Change::Place {
            feet: site.point,
            heading: site.heading,
        });
        self.game.resume();
        self.free_camera = false;
    }
}

impl Workspace for LevelWorkspace {
    fn follow(&mut self, studio: &mut Studio) {
        self.tool = TOOLS
            .iter()
            .find(|(.., key)| studio.pressed(*key))
            .map_or(self.tool, |(tool, ..)| *tool);
    }

    fn list(&mut self, ui: &mut Ui, studio: &mut Studio) {
        list::show(ui, studio, &mut self.listed);
    }

    fn parameters(&mut self, ui: &mut Ui, studio: &mut Studio) {
        inspector::show(ui, studio);
    }

    fn plot_height(&self, studio: &Studio) -> Option<f32> {
        studio.reaching.on.then_some(130.0)
    }

    fn plots(&mut self, ui: &mut Ui, studio: &mut Studio) {
        studio.reaching.chart(ui);
    }

    fn shows_reach(&self) -> bool {
        true
    }

    /// With nothing selected, the whole level.
    fn focus(&self, studio: &Studio) -> Option<(Vec3, f32)> {
        let moment = studio.game.moment();
        let all = Thing::all(&moment.state.rules.layout);
        let things: Vec<_> = all
            .filter(|thing| !matches!(thing, Thing::Planet(_)))
            .collect();
        let things = studio.selected.map_or(things, |selected| vec![selected]);
        let boxes = things
            .iter()
            .filter_map(|thing| thing.bounds(moment.state, moment.time()));
        let corners = boxes.map(|bounds| {
            (
                bounds.center - bounds.extent(),
                bounds.center + bounds.extent(),
            )
        });
        let (low, high) = corners.reduce(|(low, high), (other_low, other_high)| {
            (low.min(other_low), high.max(other_high))
        })?;
        let radius = low.distance(high) / 2.0;
        Some((
            low.midpoint(high),
            if studio.selected.is_some() {
                radius.max(4.5)
            } else {
                (radius * 0.7).max(8.0)
            },
        ))
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, studio: &Studio) {
        let state = picture.moment.state;
        let time = picture.moment.time();
        let ink = theme::ink(theme::ACCENT);
        let layout = &state.rules.layout;
        let level = &state.level;
        if studio.free_camera {
            // A whole level has to be readable from afar.
            picture.scene.look.sky.fog *= 0.2;
        }
        let start = level.spawn(&state.rules.feel, None, state.world.tick);
        let green = theme::ink(theme::GREEN);
        if start.feet.distance(picture.moment.player().feet) > 1.0 {
            picture.ghost(
                &Pose::of(&apsis_sim::Actor::new(start, None, 0)),
                green.faded(0.35),
            );
        }
        picture.circle(start.feet, start.up, 0.7, green, 2.0);
        picture.arrow(
            start.feet + start.heading * 0.7 + start.up * 0.03,
            start.feet + start.heading * 1.7 + start.up * 0.03,
            green,
            2.0,
        );

        // Characters wander off, so their posts are marked.
        for post in &layout.posts {
            let paint = &picture.scene.look.paint;
            picture.circle(
                post.position,
                level.up(post.position),
                0.7,
                apsis_present::Ink::of([paint.first_team, paint.second_team][post.team as usize]),
                2.0,
            );
        }

        let hovered = self
            .hovered
            .filter(|hovered| Some(*hovered) != studio.selected && !studio.mouse.captured);
        for (thing, ink, width) in [
            (hovered, theme::ink(theme::BRIGHT).faded(0.7), 1.5),
            (studio.selected, ink, 2.5),
        ] {
            match thing.and_then(|thing| Some((thing, thing.bounds(state, time)?))) {
                Some((Thing::Goal | Thing::Planet(_), ball)) => picture.circle(
                    ball.center,
                    picture.scene.camera.eye - ball.center,
                    ball.half.x * 1.12,
                    ink,
                    width,
                ),
                Some((_, bounds)) => picture.outline(
                    &Cuboid {
                        half: bounds.half + 0.015,
                        ..bounds
                    },
                    ink,
                    width,
                ),
                None => {}
            }
        }
        if let Some(Thing::Checkpoint(index)) = studio.selected
            && let Some(point) = layout.checkpoints.get(index)
        {
            picture.circle(
                point.position,
                level.up(point.position),
                point.radius,
                ink,
                1.5,
            );
        }
        if let Some(block) = studio
            .selected
            .and_then(Thing::block)
            .and_then(|index| layout.blocks.get(index))
            && !block.motion.is_still()
        {
            let home = block.home();
            let blue = theme::ink(theme::BLUE);
            let stops: Vec<_> = block
                .motion
                .stops()
                .map(|stop| home.to_world(stop))
                .collect();
            picture.path(&stops, blue, 2.0);
            for center in &stops[1..] {
                picture.outline(
                    &Cuboid {
                        center: *center,
                        ..home
                    },
                    blue.faded(0.7),
                    1.5,
                );
            }
            picture.path(
                &[-1.0, 1.0].map(|sign| home.to_world(Vec3::Y * sign * block.motion.bob)),
                blue,
                2.0,
            );
        }
    }

    fn pointer(
        &mut self,
        ui: &mut Ui,
        viewport: &Response,
        lens: &Lens,
        studio: &mut Studio,
    ) -> bool {
        let handles = self.handles(studio);
        let pointer = viewport.interact_pointer_pos().or(viewport.hover_pos());
        let pressed_at = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| viewport.drag_started_by(PointerButton::Primary));
        self.grab = pressed_at
            .and_then(|at| handles?.grab(at, lens))
            .or(self.grab)
            .filter(|_| viewport.dragged_by(PointerButton::Primary));
        let lit = self.grab.map(|grab| grab.handle).or_else(|| {
            handles?
                .under(pointer?, lens)
                .filter(|_| !viewport.dragged())
        });
        let picked = pointer
            .filter(|_| lit.is_none() && !viewport.dragged())
            .and_then(|at| pick(studio, lens, at));
        self.hovered = picked.map(|(thing, _)| thing).filter(|thing| {
            !is_ground(studio, lens, *thing) && !studio.game.rules().is_generated()
        });

        if let Some(handles) = handles {
            handles.paint(&ui.painter_at(lens.rect), lens, lit);
            for (name, at) in handles
                .knobs(lens)
                .into_iter()
                .filter(|(_, at)| lens.rect.contains(*at))
            {
                let knob = ui.interact(
                    egui::Rect::from_center_size(at, egui::Vec2::splat(2.0)),
                    viewport.id.with(&name),
                    egui::Sense::hover(),
                );
                knob.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &name));
            }
        }
        if let Some((grab, pointer)) = self
            .grab
            .zip(pointer)
            .filter(|(grab, _)| studio.selected == Some(grab.thing()))
        {
            self.drag(ui, grab, pointer, lens, studio);
        }
        if lit.is_some() {
            ui.set_cursor_icon(if self.grab.is_some() {
                egui::CursorIcon::Grabbing
            } else {
                egui::CursorIcon::Grab
            });
        } else if viewport.clicked() && !studio.reaching.is_pointed_at()
            || viewport.secondary_clicked()
        {
            studio.selected = self.hovered;
        }
        if let Some(at) = pointer.filter(|_| viewport.secondary_clicked()) {
            self.menu_site = Some(
                pick(studio, lens, at)
                    .map_or_else(|| studio.site_in_the_air(lens.ray(at)), |(_, site)| site),
            );
        }
        if let Some((_, site)) =
            picked.filter(|(_, site)| site.on_floor && viewport.double_clicked())
        {
            studio.play_from(site);
        }
        viewport.context_menu(|ui| self.menu(ui, studio));
        true
    }

    fn tools(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if buttons::icon_button(ui, Icon::Mouse, "Play with the mouse").clicked() {
            studio.mouse.captured = true;
            studio.free_camera = false;
        }
        ui.separator();
        for (tool, icon, name, _) in TOOLS {
            if buttons::icon_toggle(ui, icon, name, self.tool == tool).clicked() {
                self.tool = tool;
            }
        }
        ui.separator();
        self.snapping ^= buttons::icon_toggle(
            ui,
            Icon::Magnet,
            "Snap. Holding Ctrl does the opposite.",
            self.snapping,
        )
        .clicked();
        if self.snapping {
            self.snap = fields::choice(
                ui,
                "Snap step",
                &SNAPS.map(|(name, _)| name),
                self.snap,
                84.0,
            )
            .unwrap_or(self.snap);
        }
    }

    fn hints(&self, studio: &Studio) -> Vec<(&'static str, &'static str)> {
        if studio.game.rules().is_generated() {
            return vec![("F", "frame all"), ("Double-click", "play from here")];
        }
        let frame = if studio.selected.is_some() {
            "frame it"
        } else {
            "frame all"
        };
        vec![
            ("Click", "select"),
            ("F", frame),
            ("Right-click", "add"),
            ("Double-click", "play from here"),
        ]
    }
}
