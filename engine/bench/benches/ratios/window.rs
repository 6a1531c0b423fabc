//! The real window: what its frames cost, when the first appears, and the longest during each kind of drag.

use crate::empty_viewport::EmptyViewport;
use crate::{BenchResult, FRAME_SECONDS, Row, TARGET_DIR, megabytes_in_use};
use apsis::base::builtin;
use apsis::editor::{Action, Command};
use apsis::input::{Control, Steering};
use apsis::shell::{App, Launch, open_window_with};
use apsis_files::Scenario;
use eframe::egui;
use std::collections::VecDeque;
use std::sync::mpsc;
use std::time::Instant;

/// Frames with the scene and without it take turns, in batches of this many.
const BATCH_FRAMES: usize = 20;
const BATCHES: usize = 6;
/// The first frames of a batch are left out, as the GPU is still working on the batch before.
const SETTLING_FRAMES: usize = 3;
const DRAG_FRAMES: usize = 60;
const ALLOWED_MEGABYTES: f64 = 600.0;

/// In seconds.
#[derive(Clone, Copy)]
pub struct FrameTime {
    total: f64,
    pub cpu: f64,
}

/// What a step works on.
pub struct Bench {
    pub app: App,
    /// Those since the step began.
    pub frames: Vec<FrameTime>,
    shows_empty_viewport: bool,
}

impl Bench {
    /// Of the UI thread since the step began, against one at 60 Hz.
    pub fn longest_frame(&self, name: &'static str) -> Row {
        let longest = self
            .frames
            .iter()
            .map(|frame| frame.cpu)
            .fold(0.0, f64::max);
        Row::cost(name, longest, FRAME_SECONDS)
    }
}

/// Runs before each frame, until it returns its rows.
pub type Step = Box<dyn FnMut(&mut Bench, &egui::Context) -> Option<Vec<Row>>>;

struct Driver {
    bench: Bench,
    steps: VecDeque<Step>,
    last_frame_start: Option<Instant>,
    empty_viewport: Option<EmptyViewport>,
    rows: mpsc::Sender<Row>,
}

impl eframe::App for Driver {
    fn ui(&mut self, ui: &mut egui::Ui, window: &mut eframe::Frame) {
        if ui.current_pass_index() == 0 {
            self.record_last_frame();
            self.run_step(ui.ctx());
        }
        let frame = self.bench.app.run_frame(ui, window);
        if !self.bench.shows_empty_viewport {
            self.bench.app.draw(&frame);
        } else if let Some(state) = window.wgpu_render_state() {
            self.empty_viewport
                .get_or_insert_with(|| EmptyViewport::new(state))
                .draw(&frame);
        }
        ui.request_repaint();
    }
}

impl Driver {
    fn record_last_frame(&mut self) {
        let Some(start) = self.last_frame_start.replace(Instant::now()) else {
            return;
        };
        let profiled = self.bench.app.profiler.frames.back();
        let cpu = profiled.map_or(0.0, |frame| frame.stages.iter().sum::<f32>());
        self.bench.frames.push(FrameTime {
            total: start.elapsed().as_secs_f64(),
            cpu: cpu.into(),
        });
    }

    fn run_step(&mut self, ctx: &egui::Context) {
        let Some(step) = self.steps.front_mut() else {
            ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            return;
        };
        let Some(rows) = step(&mut self.bench, ctx) else {
            return;
        };
        for row in rows {
            self.rows.send(row).ok();
        }
        self.steps.pop_front();
        self.bench.frames.clear();
        self.last_frame_start = None;
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    apsis::base::profiler::median(values).unwrap_or(f64::NAN)
}

/// Does something, and waits until everything that it set off is done.
pub fn prepare(change: impl FnOnce(&mut App) + 'static) -> Step {
    let mut change = Some(change);
    Box::new(move |bench, _| {
        if let Some(change) = change.take() {
            change(&mut bench.app);
        }
        (bench.frames.len() > BATCH_FRAMES && !bench.app.is_busy()).then(Vec::new)
    })
}

fn run(command: Command) -> Step {
    prepare(|app| app.run_command(command))
}

fn start_game(name: &str, mut scenario: Scenario) -> Step {
    // The player has to stay alive, and so on screen.
    scenario.cast.characters[0].health = 1e6;
    run(Command::StartGame {
        name: name.to_owned(),
        scenario: Box::new(scenario),
    })
}

fn first_frame(launched: Instant) -> Step {
    Box::new(move |bench, _| {
        bench.frames.first()?;
        let seconds = launched.elapsed().as_secs_f64();
        Some(vec![Row::cost("first_frame_vs_second", seconds, 1.0)])
    })
}

/// The median frame with the scene, against that with an empty viewport.
fn frame_cost(name: &'static str) -> Step {
    const TIMED: usize = BATCHES * BATCH_FRAMES;
    Box::new(move |bench, ctx| {
        let count = bench.frames.len();
        bench.shows_empty_viewport = count / BATCH_FRAMES % 2 == 1;
        if count == TIMED + 2 {
            save_screenshot(ctx, name);
        }
        // The screenshot takes a few frames to arrive.
        if count <= TIMED + 6 {
            return None;
        }
        let every_other_batch = |first: usize| {
            let batches = bench.frames[..TIMED]
                .chunks(BATCH_FRAMES)
                .skip(first)
                .step_by(2);
            median(
                batches
                    .flat_map(|batch| &batch[SETTLING_FRAMES..])
                    .map(|frame| frame.total),
            )
        };
        Some(vec![Row::cost(
            name,
            every_other_batch(0),
            every_other_batch(1),
        )])
    })
}

fn save_screenshot(ctx: &egui::Context, name: &'static str) {
    ctx.request_screenshot(move |screenshot| {
        let [width, height] = screenshot.resolution().map(|side| side as u32);
        let path = format!("{TARGET_DIR}/{name}.png");
        if let Err(error) = image::save_buffer(
            path,
            screenshot.as_raw(),
            width,
            height,
            image::ColorType::Rgba8,
        ) {
            eprintln!("{error}");
        }
    });
}

fn memory(name: &'static str) -> Step {
    Box::new(move |_, _| match megabytes_in_use() {
        Ok(used) => Some(vec![Row::memory(name, used, ALLOWED_MEGABYTES)]),
        Err(_) => Some(Vec::new()),
    })
}

/// The UI thread's longest frame while a value changes in each. `edit` is told how far the drag is, from 0 to 1.
pub fn drag(name: &'static str, edit: fn(&mut Scenario, f32)) -> Step {
    Box::new(move |bench, _| {
        let progress = bench.frames.len() as f32 / DRAG_FRAMES as f32;
        bench
            .app
            .project
            .document
            .edit(name, |scenario| edit(scenario, progress));
        if bench.frames.len() < DRAG_FRAMES {
            return None;
        }
        Some(vec![bench.longest_frame(name)])
    })
}

/// The UI thread's median frame, with one tick in each.
pub fn cpu_per_tick(name: &'static str) -> Step {
    Box::new(move |bench, _| {
        // A frame on a slow adapter would run several ticks, so the game is slowed to match.
        let speed = bench
            .frames
            .last()
            .map_or(0.2, |frame| (FRAME_SECONDS / frame.total).min(1.0) as f32);
        bench.app.session_mut().playback.speed = speed;
        if bench.frames.len() < DRAG_FRAMES {
            return None;
        }
        let typical = median(bench.frames.iter().map(|frame| frame.cpu));
        Some(vec![Row::cost(name, typical, FRAME_SECONDS)])
    })
}

fn fast_forward(app: &mut App, seconds: u32) {
    for _ in 0..seconds * 4 {
        app.session_mut().playback.advance(0.25, Steering::Mouse);
    }
}

/// Runs and fires for a while, so that there is paint to draw.
fn warm_up(app: &mut App, seconds: u32) {
    let controls = &mut app.session_mut().playback.controls;
    controls.set(Control::Forward, true);
    controls.set(Control::Fire, true);
    fast_forward(app, seconds);
    app.session_mut()
        .playback
        .controls
        .set(Control::Forward, false);
}

fn play_steps(turf: Scenario, mut expedition: Scenario) -> Vec<Step> {
    // It is play that is timed, and not the opening scene.
    expedition.layout.staging = Default::default();
    vec![
        prepare(|_| {}),
        frame_cost("frame_playground"),
        start_game("turf", turf),
        prepare(|app| warm_up(app, 7)),
        prepare(|app| fast_forward(app, 40)),
        frame_cost("frame_turf"),
        start_game("expedition", expedition),
        prepare(|app| warm_up(app, 5)),
        frame_cost("frame_expedition"),
        memory("expedition_memory_vs_allowed"),
        run(Action::ToggleFullscreen.into()),
    ]
}

fn editing_steps(battle: Scenario) -> Vec<Step> {
    vec![
        drag("drag_feel_vs_frame", |scenario, progress| {
            scenario.feel.gravity = 28.0 + 5.0 * progress;
        }),
        prepare(|app| app.editor.reach.is_on = true),
        drag("drag_with_reach_vs_frame", |scenario, progress| {
            scenario.feel.gravity = 33.0 - 5.0 * progress;
        }),
        prepare(|app| {
            app.editor.tabs.show_named("Level");
            app.editor.reach.is_on = false;
        }),
        drag("drag_level_vs_frame", |scenario, progress| {
            scenario.layout.blocks[0].size.x = 3.0 + progress;
        }),
        run(Command::ShowWorkspace("Look")),
        drag("drag_look_vs_frame", |scenario, progress| {
            scenario.look.light.elevation = 30.0 + 20.0 * progress;
        }),
        run(Command::ShowWorkspace("Planet")),
        drag("drag_colour_vs_frame", |scenario, progress| {
            scenario.layout.planets[0].planet.colors.stops[2].color.0[0] = (200.0 * progress) as u8;
        }),
        drag("drag_terrain_vs_frame", |scenario, progress| {
            scenario.layout.planets[0].planet.shape.resolution = 512;
            scenario.layout.planets[0].planet.shape.mountains = 1.0 + 0.3 * progress;
        }),
        run(Command::ShowWorkspace("Cast")),
        prepare(|app| app.project.document.replace("Battle", battle)),
        prepare(|app| {
            app.session_mut().playback.resume();
            warm_up(app, 5);
        }),
        drag("drag_cast_vs_frame", |scenario, progress| {
            scenario.cast.weapons[0].damage = 5.0 + progress;
        }),
        cpu_per_tick("battle_cpu_vs_frame"),
    ]
}

/// Opens the editor, and takes it through some steps.
pub fn run_steps(steps: VecDeque<Step>) -> BenchResult<Vec<Row>> {
    let home = tempfile::tempdir()?;
    let (sender, rows) = mpsc::channel();
    let launch = Launch {
        home: home.path().to_owned(),
        ..Launch::default()
    };
    open_window_with(launch, |app| Driver {
        bench: Bench {
            app,
            frames: Vec::new(),
            shows_empty_viewport: false,
        },
        steps,
        last_frame_start: None,
        empty_viewport: None,
        rows: sender,
    })?;
    Ok(rows.try_iter().collect())
}

pub fn rows() -> BenchResult<Vec<Row>> {
    let mut steps = VecDeque::from([first_frame(Instant::now())]);
    steps.extend(play_steps(
        builtin::part("turf")?,
        builtin::part("expedition")?,
    ));
    steps.extend(editing_steps(crate::battle::battle(200)?));
    let mut rows = run_steps(steps)?;
    let worst = rows
        .iter()
        .filter(|row| row.name.starts_with("frame_"))
        .max_by(|a, b| a.ratio.total_cmp(&b.ratio))
        .ok_or("no frame was timed")?;
    rows.push(Row {
        name: "frame_vs_empty_window",
        ..*worst
    });
    Ok(rows)
}
