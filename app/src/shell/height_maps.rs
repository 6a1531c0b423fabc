//! Imports images as layers of a planet, and warns of those that do not load.

use super::file_context::FileContext;
use crate::editor::{BackgroundTask, Command, HeightMapTarget};
use crate::ui::toasts::Toasts;
use apsis_files::{PresetKind, Problem, Scenario, load_height_map};
use apsis_planet::{LayerKind, Shape};
use std::path::Path;

const NOT_IMPORTED: &str = "This height map cannot be imported";

/// Decodes an image in the background. The planet changes only once that has worked.
pub fn import(cx: &mut FileContext<'_>, path: &Path, target: HeightMapTarget) {
    let absolute = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let Some(path) = absolute.to_str().map(str::to_owned) else {
        let reason = "rename it, as a planet can only name paths that are Unicode";
        cx.messages
            .show_error(NOT_IMPORTED, Problem::new(path.display(), reason));
        return;
    };
    let work = move |_: &_| match load_height_map(&absolute) {
        Ok(_) => Command::UseHeightMap(path, target),
        Err(problem) => Command::error(NOT_IMPORTED, problem),
    };
    let task = BackgroundTask::start(cx.egui, "Importing", work);
    cx.commands.send(Command::StartTask(task));
}

/// Gives the image to its layer, or to a new one.
pub fn place(cx: &mut FileContext<'_>, path: String, target: HeightMapTarget) {
    let document = &mut cx.project.document;
    let Some(placed) = document.scenario().layout.planets.get(target.planet) else {
        let text = "A height map is a layer of a planet. Add one in the Planet workspace first.";
        cx.messages.show_error(NOT_IMPORTED, text);
        return;
    };
    let mut shape = placed.planet.shape.clone();
    // The stack may have been edited while the image was decoded.
    let existing = target.layer.filter(|index| {
        let layer = shape.layers.get(*index);
        layer.is_some_and(|layer| layer.kind == LayerKind::Image)
    });
    let index = existing.unwrap_or(shape.layers.len());
    if index >= Shape::MAX_LAYERS {
        let text = format!("A planet has at most {index} layers. Remove one first.");
        cx.messages.show_error(NOT_IMPORTED, text);
        return;
    }
    if existing.is_none() {
        shape.add_layer(LayerKind::Image);
    }
    shape.layers[index].path = path;
    document.edit("Import height map", |scenario| {
        scenario.layout.planets[target.planet].planet.shape = shape;
    });
    cx.commands
        .send(Command::ShowWorkspaceFor(PresetKind::Planet));
}

/// The problems that the user has been told of, and that still hold.
#[derive(Default)]
pub struct HeightMapWarnings(Vec<Problem>);

impl HeightMapWarnings {
    /// Warns once of each problem, and takes the warning away when it is mended.
    pub fn update<A>(&mut self, scenario: &Scenario, toasts: &mut Toasts<A>) {
        let problems = scenario.height_map_problems();
        for mended in self.0.iter().filter(|old| !problems.contains(old)) {
            toasts.dismiss_warnings_about(mended.file.as_ref());
        }
        for problem in problems.iter().filter(|new| !self.0.contains(new)) {
            toasts.warn(format!("{problem}; its layer is flat"));
        }
        self.0 = problems;
    }
}
