//! Plays a hop, or the run that proves a level, as a transparent player.

use crate::base::job::Job;
use crate::editor::command::CameraCommand;
use crate::editor::context::EditorContext;
use apsis_lab::Reach;
use apsis_present::{GizmoColor, Pose, SceneBuilder};
use apsis_sim::nav::{Hop, InputSequence, Place};
use apsis_sim::{Actor, Solid, TICKS_PER_SECOND};
use std::collections::BTreeSet;
use std::sync::Arc;

/// How long it stands at its landing.
const LINGER_TICKS: usize = 40;
const OPACITY: f32 = 0.75;
/// The camera that follows it shows this many metres round it.
const FOLLOW_RADIUS: f32 = 4.0;
/// It shows the moving platforms within this many metres.
const PLATFORM_DISTANCE: f32 = 30.0;

pub struct Ghost {
    reach: Arc<Reach>,
    job: Job<Vec<Actor>>,
    /// One for each tick. It is empty until the job is done.
    actors: Vec<Actor>,
    start_tick: u32,
    moving_solids: BTreeSet<Solid>,
    color: GizmoColor,
    seconds: f32,
    /// If the camera follows it: whether that was free before.
    was_camera_free: Option<bool>,
}

impl Ghost {
    /// `hops` are those that the inputs make.
    pub fn new(
        ctx: &egui::Context,
        reach: &Arc<Reach>,
        inputs: &InputSequence,
        hops: impl IntoIterator<Item = Hop>,
        color: GizmoColor,
    ) -> Self {
        let navigator = reach.navigator();
        let mut moving_solids = BTreeSet::new();
        for region in hops
            .into_iter()
            .flat_map(|hop| [Some(hop.from), hop.to.region()])
            .flatten()
        {
            if navigator.is_moving(Place::Region(region)) {
                moving_solids.extend(&navigator.mesh.regions[region].solids);
            }
        }
        let job = Job::start(ctx, {
            let reach = reach.clone();
            let inputs = inputs.clone();
            move |reporter| reporter.send(reach.ghost(&inputs))
        });
        Self {
            reach: reach.clone(),
            job,
            actors: Vec::new(),
            start_tick: inputs.start.tick,
            moving_solids,
            color,
            seconds: 0.0,
            was_camera_free: None,
        }
    }

    pub fn take_camera(&mut self, cx: &EditorContext<'_>) {
        self.was_camera_free = Some(cx.session.camera.is_free);
    }

    pub fn has_camera(&self) -> bool {
        self.was_camera_free.is_some()
    }

    /// Gives the camera back to the player, if it took it from them.
    pub fn stop(self, cx: &EditorContext<'_>) {
        if self.was_camera_free == Some(false) {
            cx.send(CameraCommand::Attach);
        }
    }

    /// Of the actor that it is at a time.
    fn index_at(&self, seconds: f32) -> Option<usize> {
        let last = self.actors.len().checked_sub(1)?;
        Some(last.min((seconds * TICKS_PER_SECOND) as usize))
    }

    pub fn is_over(&self) -> bool {
        self.seconds * TICKS_PER_SECOND >= (self.actors.len() + LINGER_TICKS) as f32
    }

    pub fn update(&mut self, cx: &EditorContext<'_>) {
        cx.egui.request_repaint();
        if self.actors.is_empty() {
            self.actors = self.job.latest().unwrap_or_default();
            return;
        }
        self.seconds += cx.env.frame_seconds;
        // The camera moves after this frame, so it goes to where the ghost will be in the next.
        if self.has_camera()
            && let Some(index) = self.index_at(self.seconds + cx.env.frame_seconds)
        {
            cx.send(CameraCommand::Frame {
                center: self.actors[index].pawn.body.feet,
                radius: FOLLOW_RADIUS,
            });
        }
    }

    pub fn draw(&self, builder: &mut SceneBuilder<'_>) {
        let Some(index) = self.index_at(self.seconds) else {
            return;
        };
        let actor = &self.actors[index];
        builder.ghost(&Pose::of(actor), self.color.faded(OPACITY));
        // A dot shows through whatever hides it.
        builder.dot(actor.pawn.body.feet, self.color, 8.0);
        // It is at another time than the game, so it brings its own copies of the platforms that move.
        let time = f64::from(self.start_tick) + index as f64;
        for solid in &self.moving_solids {
            if let Some(pose) = self.reach.level().cuboid(*solid, time)
                && pose.center.distance(actor.pawn.body.feet) < PLATFORM_DISTANCE
            {
                builder.wire_box(&pose, self.color, 2.0);
            }
        }
    }
}
