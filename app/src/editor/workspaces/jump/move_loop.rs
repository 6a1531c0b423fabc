//! One move, performed over and over in its practice level while the game is paused.

use crate::editor::command::Command;
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::editor::workspace::ViewRequest;
use crate::ui::theme::{self, gizmo_color};
use apsis_lab::{Demonstration, RunCurves};
use apsis_present::{CameraMode, Ruler, SceneBuilder, cue};
use apsis_sim::{Feel, Routine, Setting, TICKS_PER_SECOND, Travel};
use glam::Vec3;

/// A frame advances the loop by no more than this many seconds.
const MAX_FRAME_SECONDS: f32 = 0.1;
/// The side view leaves this share of the ruler's height over the head, for the banner.
const HEADROOM: f32 = 0.15;

pub struct MoveLoop {
    /// The timeline's tick when it began. Scrubbing away from that ends it.
    game_tick: u32,
    /// In ticks.
    clock: f32,
    current: Option<Performed>,
    pinned: [Option<Performed>; 2],
}

struct Performed {
    feel: Feel,
    demonstration: Demonstration,
}

impl Performed {
    /// Keeps `earlier` if it is of this feel.
    fn update(earlier: Option<Self>, feel: &Feel, name: &str) -> Option<Self> {
        if let Some(earlier) = earlier
            && earlier.feel == *feel
        {
            return Some(earlier);
        }
        let routine = match name {
            "run" => RunCurves::demonstration(feel),
            _ => feel.routine(name)?,
        };
        Some(Self {
            demonstration: Demonstration::new(feel, &routine),
            feel: feel.clone(),
        })
    }

    fn path(&self) -> &[Vec3] {
        self.demonstration.performance.measured_path()
    }
}

impl MoveLoop {
    pub fn new(cx: &EditorContext<'_>) -> Self {
        Self {
            game_tick: cx.session.timeline().tick(),
            clock: 0.0,
            current: None,
            pinned: [None, None],
        }
    }

    /// Playing on, or rewinding, goes back to the game.
    pub fn is_interrupted(&self, cx: &EditorContext<'_>) -> bool {
        let has_begun = self.current.is_some();
        has_begun
            && (!cx.session.playback.is_paused() || cx.session.timeline().tick() != self.game_tick)
    }

    /// How many ticks into the move the loop is, if it is within it.
    pub fn age(&self) -> Option<u32> {
        self.current
            .as_ref()?
            .demonstration
            .age_at(self.clock as u32)
    }

    /// Moves the loop on by one frame, and says how to show it.
    pub fn advance(
        &mut self,
        cx: &EditorContext<'_>,
        routine: &Routine,
        is_side_on: bool,
    ) -> ViewRequest {
        if self.current.is_none() {
            self.game_tick = cx.session.timeline().tick();
        }
        self.current = Performed::update(self.current.take(), &cx.scenario().feel, routine.name);
        for (index, pinned) in self.pinned.iter_mut().enumerate() {
            let feel = cx.env.pins.feel(index);
            *pinned = feel.and_then(|feel| Performed::update(pinned.take(), feel, routine.name));
        }
        let Some(current) = &self.current else {
            return ViewRequest::default();
        };
        let demonstration = &current.demonstration;
        let last_frame = self.clock as u32;
        let seconds = cx.env.frame_seconds.min(MAX_FRAME_SECONDS) * cx.session.playback.speed;
        self.clock += seconds * TICKS_PER_SECOND;
        if self.clock as u32 >= demonstration.tick_count() {
            self.clock = 0.0;
        }
        cx.egui.request_repaint();

        let state = demonstration.state_at(self.clock as u32);
        for frame in last_frame + 1..=self.clock as u32 {
            for cue in demonstration
                .events_at(frame)
                .filter_map(|event| cue(event, &state))
            {
                cx.send(Command::PlayCue(cue));
            }
        }
        let ruler = self.ruler(current, routine);
        let mut request = ViewRequest::default();
        if is_side_on {
            request.ruler = Some(ruler);
            request.camera_mode = self.side_on(current, &ruler, &state.level);
        }
        request.preview = Some(state);
        request
    }

    /// The paths of the pinned feels, moved to take off where the current one does.
    fn pinned_paths(&self, current: &Performed) -> impl Iterator<Item = (usize, Vec<Vec3>)> {
        self.pinned
            .iter()
            .enumerate()
            .filter_map(|(index, pinned)| {
                let path = pinned.as_ref()?.path();
                let shift = current.path()[0] - path[0];
                Some((index, path.iter().map(|feet| *feet + shift).collect()))
            })
    }

    /// It stands at the take-off, and spans the pinned feels too.
    fn ruler(&self, current: &Performed, routine: &Routine) -> Ruler {
        let path = current.path();
        let end = path[path.len() - 1];
        let mut origin = path[0];
        let mut heading = Vec3::NEG_Z;
        if routine.travel == Travel::Arc && routine.setting == Setting::Wall {
            // The wall would hide a pole at the take-off.
            origin.z = end.z;
        } else if routine.travel == Travel::Arc && end.z > origin.z {
            heading = Vec3::Z;
        }
        let pinned = self.pinned_paths(current).flat_map(|(_, path)| path);
        let mut ruler = Ruler {
            origin,
            up: Vec3::Y,
            heading,
            height: 2.0,
            length: 2.0,
            grid: true,
        };
        for feet in path.iter().copied().chain(pinned) {
            ruler.height = ruler.height.max(feet.y - origin.y + 0.5);
            ruler.length = ruler.length.max((feet - origin).dot(heading) + 0.3);
        }
        ruler
    }

    fn side_on(&self, current: &Performed, ruler: &Ruler, level: &apsis_sim::Level) -> CameraMode {
        let to_head = Vec3::Y * (current.feel.body.full_height() + HEADROOM * ruler.height);
        let mut points = vec![ruler.origin];
        points.extend(ruler.corners(level));
        for feet in current.demonstration.whole_path() {
            points.extend([feet, feet + to_head]);
        }
        CameraMode::Side {
            up: Vec3::Y,
            heading: Vec3::NEG_Z,
            points,
        }
    }

    pub fn overlay(&self, builder: &mut SceneBuilder<'_>) {
        let Some(current) = &self.current else { return };
        let performance = &current.demonstration.performance;
        builder.polyline(
            &performance.path[..=performance.start_tick],
            gizmo_color(theme::BRIGHT).faded(0.45),
            1.5,
        );
        for (index, path) in self.pinned_paths(current) {
            builder.trail(&path, gizmo_color(PIN_LABELS[index].1), 2.0);
        }
        let pulses = performance
            .curve
            .pulses
            .iter()
            .skip(1)
            .take_while(|pulse| **pulse > 0.0)
            .count();
        builder.jump_arc(
            current.path(),
            pulses,
            performance.curve.metrics().is_ok(),
            gizmo_color(theme::ACCENT),
        );
    }
}
