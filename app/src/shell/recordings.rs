//! Saves a tape as a recording, and opens one, in the background.

use super::file_context::FileContext;
use crate::base::job::Job;
use crate::editor::{BackgroundTask, Command};
use crate::game::RunningGame;
use crate::session::{OpenedRecording, packing};
use crate::storage::best_runs::{FinishedRun, Keeping};
use crate::storage::{self, Origin, file_stem, name_of_file};
use crate::ui::format::clock_text;
use apsis_files::{Recording, Scenario, enclosing_pack};
use apsis_render::Gpu;
use apsis_scene::Look;
use apsis_sim::Tape;
use std::path::{Path, PathBuf};

pub const NOT_OPENED: &str = "The recording was not opened, as you had gone on editing.";
const UNREPEATABLE: &str =
    "That run does not replay from a fresh start, so it was not kept. Restart, and finish again.";
const SAVING: &str = "Saving the recording";

/// `gpu` draws the thumbnail, if it is saved as a pack.
pub fn save(
    ctx: &egui::Context,
    gpu: Gpu,
    path: PathBuf,
    tape: Tape,
    look: Look,
) -> BackgroundTask {
    BackgroundTask::start(ctx, SAVING, move |_| {
        match packing::save_recording(Recording::from_tape(tape, look), || Some(gpu), &path) {
            Ok(()) => Command::Notify(format!("Wrote {}", path.display())),
            Err(problem) => Command::error("Nothing was saved", problem),
        }
    })
}

pub fn keep_if_best(ctx: &egui::Context, home: PathBuf, run: FinishedRun) -> BackgroundTask {
    let job = Job::start(ctx, move |reporter| {
        let time = run.time;
        match run.keep_if_best(&home) {
            Ok(Keeping::Kept) => reporter.send(Command::RunKept(time)),
            Ok(Keeping::NoFaster) => {}
            Ok(Keeping::Unrepeatable) => reporter.send(Command::Notify(UNREPEATABLE.to_owned())),
            Err(problem) => reporter.send(Command::warn(problem)),
        }
    });
    BackgroundTask { name: SAVING, job }
}

/// Keeps an unfinished run that is being given up.
pub fn save_to_trash(ctx: &egui::Context, home: &Path, game: RunningGame<'_>) -> BackgroundTask {
    let tape = game.session.timeline().tape().clone();
    let look = game.scenario.look.clone();
    let name = game.name.to_owned();
    let trash = storage::trash(home);
    BackgroundTask::start(ctx, SAVING, move |_| {
        let file = format!("{}.{}", file_stem(&name), Recording::EXTENSION);
        match Recording::from_tape(tape, look).save(&trash.free_path_for(file.as_ref())) {
            Ok(()) => Command::NotifyTrashed(format!(
                "Your unfinished run of “{name}” is in the trash, as a recording."
            )),
            Err(problem) => Command::warn(problem),
        }
    })
}

/// `current` is the scenario that the user has agreed to close for it.
pub fn open(ctx: &egui::Context, path: PathBuf, current: &Scenario) -> BackgroundTask {
    let expected = Box::new(current.clone());
    BackgroundTask::start(
        ctx,
        "Opening the recording",
        move |_| match OpenedRecording::load(&path) {
            Ok(recording) => Command::ShowRecording {
                file: path,
                recording: Box::new(recording),
                expected,
            },
            Err(problems) => Command::error("This recording cannot be opened", problems),
        },
    )
}

/// Makes the recording's scenario the document, and plays the recording back.
pub fn show(cx: &mut FileContext<'_>, file: &Path, recording: OpenedRecording) {
    let name = name_of_file(enclosing_pack(file).unwrap_or(file));
    cx.set_document(cx.new_document(name, None, recording.scenario.clone()));
    if let Some(tick) = recording.departs_at {
        let time = clock_text(tick);
        cx.messages.toasts.warn(format!(
            "The simulation departs from this recording at tick {tick} ({time}). \
             The recorded path is drawn in violet."
        ));
    }
    cx.project.session.watch_recording(recording);
    cx.project.set_origin(Origin::of_file(file));
}
