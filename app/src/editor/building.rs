//! Changes to what a level is made of: adding, copying, deleting and importing.

use super::Studio;
use crate::things::{New, Site, Thing};
use crate::workspaces::Tab;
use apsis_files::Scenario;
use apsis_sim::{Hull, ModelFile};
use glam::Vec3;
use std::path::Path;

/// Metres ahead of the camera at which a new thing goes when there is nothing there to put it on.
const ARMS_LENGTH: f32 = 10.0;
/// The longest side of a fitted model, in the player's heights.
const FITTED_SIZE: f32 = 2.0;

/// What an imported model is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    New,
    /// In place of this model's file.
    Replace(usize),
    Player,
}

impl Studio {
    /// One undo step, which selects what it returns, or a notice of why it cannot be done.
    pub(crate) fn make(
        &mut self,
        step: &str,
        change: impl FnOnce(&mut Scenario) -> Result<Option<Thing>, String>,
    ) {
        let mut made = Ok(None);
        self.document.end_gesture();
        self.document.edit(step, |scenario| made = change(scenario));
        self.document.end_gesture();
        match made {
            Ok(thing) => self.selected = thing,
            Err(why) => self.notices.warn(why),
        }
    }

    /// Level with the selection or the player, where a ray from the camera crosses that height.
    pub(crate) fn site_in_the_air(&self, ray: Vec3) -> Site {
        let eye = self.rig.camera().eye;
        let level = self.level();
        let scenario = self.document.scenario();
        let top = self
            .selected
            .and_then(|thing| thing.site(scenario, level, ray, false));
        let base = top.map_or(self.game.timeline().world().player().body.feet, |site| {
            site.point
        });
        let crossing = (base - eye).dot(level.up(base)) / ray.dot(level.up(base));
        let in_view = (3.0..base.distance(eye) + 4.0 * ARMS_LENGTH).contains(&crossing);
        Site {
            point: eye + ray * if in_view { crossing } else { ARMS_LENGTH },
            heading: ray,
            on_floor: false,
        }
    }

    /// With no site: on or after the selected box, or else where the camera looks.
    pub(crate) fn add(&mut self, new: New, site: Option<Site>) {
        let camera = self.rig.camera();
        let level = self.game.timeline().now().level.clone();
        let by_selection = self.selected.and_then(|thing| {
            thing.site(
                self.document.scenario(),
                &level,
                camera.forward(),
                new == New::Platform,
            )
        });
        let ahead = || {
            let time = self.game.moment().time();
            let view = camera.forward();
            let player = self.game.timeline().world().player().body;
            let range = if self.free_camera {
                200.0
            } else {
                2.0 * ARMS_LENGTH
            };
            let seen = level
                .cast_ray(camera.eye, view, range, time)
                .filter(|hit| hit.normal.dot(level.up(hit.point)) > 0.5);
            let before_player = player.feet + player.heading * 4.0 + player.up * 2.0;
            let floor = seen.or_else(|| {
                level
                    .cast_ray(before_player, -player.up, 5.0, time)
                    .filter(|_| !self.free_camera)
            });
            floor.map_or_else(
                || self.site_in_the_air(view),
                |hit| Site {
                    point: hit.point,
                    heading: view,
                    on_floor: true,
                },
            )
        };
        let site = site.or(by_selection).unwrap_or_else(ahead);
        let step = match new {
            New::Platform => "Add a platform",
            New::Checkpoint => "Add a checkpoint",
            New::Goal => "Place the goal",
            New::Start => "Place the start",
            New::Model(_) => "Add a model",
            New::Planet(_) => "Add a planet",
            New::Base => "Add a team base",
            New::Character => "Add a character",
            New::Pickup => "Add a pickup",
            New::Teleporter => "Add a teleporter",
        };
        self.make(step, |scenario| new.add(scenario, &level, site).map(Some));
    }

    pub(super) fn duplicate_selection(&mut self) {
        let Some(thing) = self.selected.filter(|_| self.tab == Tab::Level) else {
            return;
        };
        let level = self.game.timeline().now().level.clone();
        let hulls = self.loading.hulls.clone();
        let view = self.rig.camera().forward();
        let step = format!("Duplicate {}", thing.name(&self.document.scenario().layout));
        self.make(&step, |scenario| {
            thing.duplicate(scenario, &level, &hulls, view).map(Some)
        });
    }

    pub(super) fn delete_selection(&mut self) {
        let Some(thing) = self.selected.filter(|_| self.tab == Tab::Level) else {
            return;
        };
        let step = format!("Delete {}", thing.name(&self.document.scenario().layout));
        let left = if let Thing::Waypoint(block, _) = thing {
            Some(Thing::Block(block))
        } else {
            None
        };
        self.make(&step, |scenario| thing.delete(scenario).map(|()| left));
        if let Thing::Planet(index) = thing {
            self.document.forget_planet(index);
        }
    }

    /// Reads a model in the background. The level changes only once it has loaded.
    pub fn import(&mut self, path: &Path, role: Use) {
        let whole = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let Some(path) = whole.to_str() else {
            return self.complain(
                "This model cannot be imported",
                format!(
                    "{}: rename it, as a scenario can only name paths that are Unicode",
                    path.display()
                ),
            );
        };
        self.loading.reload(path);
        self.arriving.push((path.to_owned(), role));
        self.tab = Tab::Level;
    }

    pub(super) fn place_arrivals(&mut self) {
        let ended: Vec<_> = self
            .arriving
            .extract_if(.., |(path, _)| !self.loading.is_importing(path))
            .collect();
        for (path, role) in ended {
            let Some(hull) = self.loading.hulls.get(&path).cloned() else {
                continue;
            };
            let mut file = ModelFile {
                path,
                ..ModelFile::default()
            };
            let height = self.document.scenario().feel.body.full_height();
            fit(&mut file, &hull, role, height);
            // A model of a believable size was made in metres.
            if role != Use::Player && (0.05..=2.0).contains(&file.scale) {
                file.scale = 1.0;
            }
            match role {
                Use::New => self.add(New::Model(file), None),
                Use::Replace(index) => self.make("Replace a model", |scenario| {
                    scenario
                        .layout
                        .models
                        .get_mut(index)
                        .ok_or("That model has been deleted.")?
                        .file = file;
                    Ok(Some(Thing::Model(index)))
                }),
                Use::Player => self.make("Change the player's model", |scenario| {
                    scenario.layout.player.model = Some(file);
                    Ok(Some(Thing::Start))
                }),
            }
        }
    }

    pub(crate) fn fit_model(&mut self, role: Use) {
        let hulls = self.loading.hulls.clone();
        self.document.edit("Fit the model", |scenario| {
            let file = match role {
                Use::Replace(index) => scenario
                    .layout
                    .models
                    .get_mut(index)
                    .map(|model| &mut model.file),
                Use::New | Use::Player => scenario.layout.player.model.as_mut(),
            };
            if let Some((hull, file)) = file.and_then(|file| Some((hulls.get(&file.path)?, file))) {
                fit(file, hull, role, scenario.feel.body.full_height());
            }
        });
    }
}

fn fit(file: &mut ModelFile, hull: &Hull, role: Use, player_height: f32) {
    file.fit(hull, |size| match role {
        Use::Player => player_height / size.y.max(size.max_element() / 2.0),
        Use::New | Use::Replace(_) => FITTED_SIZE * player_height / size.max_element(),
    });
}
