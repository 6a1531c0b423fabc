//! The runs that the player races on a course: the author's, and their own best.

mod ghost;
mod rides;

use crate::base::job::Job;
use crate::storage::{Author, GhostSetting, Origin, best_runs};
use apsis_files::CourseRun;
use apsis_params::Color;
use apsis_present::{GizmoColor, InterpolatedState, Pose, SceneBuilder};
use apsis_sim::{Layout, Objective, Outcome, Rules, World};
use ghost::Ghost;
use glam::Vec3;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const OPACITY: f32 = 0.6;

pub struct Rival {
    pub shown: GhostSetting,
    home: PathBuf,
    origin: Origin,
    /// Those that the runs were last looked up for, or are being looked up for.
    rules: Option<Arc<Rules>>,
    job: Option<Job<Runs>>,
    /// `None` until they have been played, and where there is no goal to race to.
    runs: Option<Runs>,
    /// The user's best run has changed since it was read.
    is_stale: bool,
}

struct Runs {
    course: String,
    author: Author<Ghost>,
    best: Option<Ghost>,
}

/// A ghost as it shows in one frame.
struct Sighting<'a> {
    ghost: &'a Ghost,
    is_author: bool,
    pose: Pose,
    /// From 0 to 1.
    strength: f32,
}

impl Rival {
    /// That of the ghost of the user's best run.
    pub const BEST_COLOR: Color = Color([0x50, 0xc8, 0xff]);

    pub fn new(home: &Path, origin: Origin) -> Self {
        Self {
            shown: GhostSetting::default(),
            home: home.to_owned(),
            origin,
            rules: None,
            job: None,
            runs: None,
            is_stale: false,
        }
    }

    /// Whether a level is a race to a goal.
    pub fn races(layout: &Layout) -> bool {
        layout.game.objective == Objective::Course && layout.goal.is_some()
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The run that proves the course and sets its medals.
    pub fn author(&self) -> Option<&Ghost> {
        match &self.runs.as_ref()?.author {
            Author::User => self.best(),
            Author::Other(ghost) => Some(ghost),
            Author::Absent => None,
        }
    }

    /// The user's own fastest.
    pub fn best(&self) -> Option<&Ghost> {
        self.runs.as_ref()?.best.as_ref()
    }

    /// Whether the user's best run is, or would be, the author's.
    pub fn is_users_course(&self) -> bool {
        let runs = self.runs.as_ref();
        runs.is_some_and(|runs| matches!(runs.author, Author::User))
    }

    /// Has the user's best run read again.
    pub fn refresh(&mut self) {
        self.is_stale = true;
    }

    /// Plays the runs in the background whenever the course has changed.
    pub(super) fn sync(&mut self, ctx: &egui::Context, rules: &Arc<Rules>) {
        if let Some(job) = &mut self.job {
            if let Some(runs) = job.latest() {
                self.runs = Some(runs);
            }
            if !job.is_finished() {
                return;
            }
            self.job = None;
        }
        let is_edited = !self
            .rules
            .as_ref()
            .is_some_and(|old| Arc::ptr_eq(old, rules));
        // A drag makes a new course in every frame.
        if !self.is_stale && (!is_edited || ctx.dragged_id().is_some()) {
            return;
        }
        self.rules = Some(rules.clone());
        let is_stale = std::mem::take(&mut self.is_stale);
        if !Self::races(&rules.layout) {
            self.runs = None;
            return;
        }
        let known = self.runs.as_ref().map(|runs| runs.course.clone());
        let (home, origin, rules) = (self.home.clone(), self.origin.clone(), rules.clone());
        self.job = Some(Job::start(ctx, move |reporter| {
            let course = CourseRun::course_of(&rules);
            if is_stale || known.as_ref() != Some(&course) {
                reporter.send(Runs::play(&home, &origin, &rules, course));
            }
        }));
    }

    fn sightings(&self, world: &World, blend: f32) -> Vec<Sighting<'_>> {
        let progress = &world.progress;
        if progress.clock == 0 || progress.tuned || progress.outcome != Outcome::Running {
            return Vec::new();
        }
        let (author, best) = match self.shown {
            GhostSetting::None => (None, None),
            // The two are then one run.
            _ if self.is_users_course() => (self.author(), None),
            GhostSetting::Both => (self.author(), self.best()),
            GhostSetting::Author => (self.author(), None),
            GhostSetting::Best => (None, self.best()),
        };
        let mut sightings = Vec::new();
        for (is_author, ghost) in [(true, author), (false, best)] {
            let Some(ghost) = ghost else { continue };
            let (pose, strength) = ghost.pose(world, blend);
            if strength > 0.0 {
                sightings.push(Sighting {
                    ghost,
                    is_author,
                    pose,
                    strength,
                });
            }
        }
        sightings
    }

    /// Calls `tag` for each ghost that shows, with whether it is the author's, the point at this
    /// height over its feet, and how much of it shows.
    pub fn tag_ghosts(
        &self,
        shown: &InterpolatedState<'_>,
        height: f32,
        mut tag: impl FnMut(bool, Vec3, f32),
    ) {
        let world = &shown.state.world;
        let blend = (shown.ticks() + 1.0 - f64::from(world.tick)) as f32;
        for sighting in self.sightings(world, blend) {
            let point = sighting.pose.feet + sighting.pose.axis * height;
            tag(sighting.is_author, point, sighting.strength);
        }
    }

    /// `blend` runs from 0 at the previous tick to 1 at the current one.
    pub(super) fn draw(&self, builder: &mut SceneBuilder<'_>, blend: f32, authors: GizmoColor) {
        for sighting in self.sightings(&builder.interpolated.state.world, blend) {
            let color = if sighting.is_author {
                authors
            } else {
                GizmoColor::opaque(Self::BEST_COLOR)
            };
            builder.ghost(&sighting.pose, color.faded(OPACITY * sighting.strength));
            let clock = builder.interpolated.state.world.progress.clock as f32 + blend - 1.0;
            sighting
                .ghost
                .rides
                .draw(builder, clock, color.faded(sighting.strength));
        }
    }
}

impl Runs {
    fn play(home: &Path, origin: &Origin, rules: &Arc<Rules>, course: String) -> Self {
        if let Err(problem) = origin.keep_author(home, rules, &course) {
            log::error!("{problem}");
        }
        let author = match origin.author(home, rules, &course) {
            Author::User => Author::User,
            Author::Other(run) => Ghost::new(run, rules).map_or(Author::Absent, Author::Other),
            Author::Absent => Author::Absent,
        };
        Self {
            author,
            best: best_runs::load(home, &course).and_then(|run| Ghost::new(run, rules)),
            course,
        }
    }
}
