//! Saving the tape as a recording, and opening one.

use super::Studio;
use super::hud::clock_text;
use crate::builtin::PRESETS;
use crate::document::Document;
use crate::loading::import;
use crate::play::Game;
use crate::store::Library;
use crate::widgets::theme;
use apsis_files::{Recording, Scenario, Staging};
use apsis_lab::Take;
use apsis_present::Picture;
use apsis_render::Look;
use apsis_sim::Tape;
use glam::Vec3;
use std::path::PathBuf;

/// The path that a recording holds, where simulating it again gives another.
pub struct Recorded(Vec<Vec3>);

impl Recorded {
    pub fn overlay(&self, picture: &mut Picture<'_>) {
        let ink = theme::ink(theme::VIOLET);
        let span = Take::LENGTH as usize;
        let now = (picture.moment.state.world.tick as usize)
            .saturating_sub(1)
            .min(self.0.len().saturating_sub(1));
        let near = &self.0[now.saturating_sub(span)..self.0.len().min(now + span)];
        for stretch in near.chunk_by(|a, b| a.distance(*b) < 20.0) {
            picture.trail(stretch, ink, 2.5);
        }
        if let Some(feet) = self.0.get(now) {
            picture.dot(*feet, ink, 10.0);
            picture.label(*feet, "recorded".to_owned(), ink);
        }
    }
}

impl Studio {
    pub(super) fn save_recording(&mut self, path: PathBuf, tape: Tape, look: Look) {
        self.run_errand("Saving the recording", move |_| {
            let saved = Recording::of(tape, look).save(&path);
            move |studio: &mut Self| match saved {
                Ok(()) => studio.notices.tell(format!("Wrote {}", path.display())),
                Err(problem) => studio.complain("Nothing was saved", problem),
            }
        });
    }

    /// `Self::leave` has asked about the open work.
    pub(super) fn open_recording(&mut self, path: PathBuf) {
        let open = self.document.scenario().clone();
        self.run_errand("Opening the recording", move |_| {
            let mut models = Vec::new();
            let hull = &mut |path: &str| {
                let model = import(path, &|_| true).ok()?;
                Some(models.push_mut((path.to_owned(), model)).1.hull.clone())
            };
            let loaded = Recording::load(&path, &PRESETS, Staging { tweak: &|_| Ok(()), hull });
            let replayed = loaded.map(|recording| (recording.replay(|_| {}), recording));
            move |studio: &mut Self| {
                let ((mut timeline, departure), recording) = match replayed {
                    Ok(_) if *studio.document.scenario() != open => return studio.notices.warn("The recording was not opened, as you had gone on editing."),
                    Ok(replayed) => replayed,
                    Err(problems) => return studio.complain("This recording cannot be opened", problems),
                };
                let scenario = Scenario::of(&timeline.now().rules, recording.look);
                studio.adopt(Document::new(Library::name_of_file(&path), None, scenario, |part| studio.library.name_of(part)));
                for (path, model) in models {drop(studio.loading.take(path, model, &mut studio.props));}
                // Playing on from its end sets no record.
                timeline.change(apsis_sim::Change::Rewound);
                studio.game = Game::on(timeline);
studio.awaited = false;
                studio.game.watch();
                if let Some(tick) = departure {
                    let when = clock_text(tick);
                    studio.notices.warn(format!("The simulation departs from this recording at tick {tick} ({when}). The recorded path is drawn in violet."));
                    studio.recorded = Some(Recorded(recording.path));
                }
            }
        });
    }
}
