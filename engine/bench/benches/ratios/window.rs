//! The real window: what its frames cost, when the first appears, and the longest during each kind of drag.

use crate::{FRAME, Outcome, Row, TARGET, megabytes_in_use};
use apsis::editor::{Editor, Launch, Studio};
use apsis::play::{Control, Steering};
use apsis::{Tab, builtin};
use apsis_files::Scenario;
use eframe::egui;
use std::collections::VecDeque;
use std::sync::mpsc;
use std::time::Instant;

/// Frames with the world and without it take turns, in spells of this many.
const SPELL: usize = 20;
const DRAG: usize = 60;

/// Runs before each frame until it gives its rows. It sees the seconds of each of its frames so far, and the CPU's share of them.
type Step = Box<dyn FnMut(&mut Editor, &egui::Context, &[[f64; 2]]) -> Option<Vec<Row>>>;

struct Driver {
    editor: Editor,
    steps: VecDeque<Step>,
    frames: Vec<[f64; 2]>,
    last: Option<Instant>,
    rows: mpsc::Sender<Row>,
}

impl eframe::App for Driver {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if ui.current_pass_index() == 0 {
            let busy = self
                .editor
                .studio
                .profile
                .frames
                .back()
                .map_or(0.0, |frame| frame.stages.iter().sum::<f32>());
            self.frames.extend(
                self.last
                    .replace(Instant::now())
                    .map(|last| [last.elapsed().as_secs_f64(), busy.into()]),
            );
            match self
                .steps
                .front_mut()
                .map(|step| step(&mut self.editor, ui.ctx(), &self.frames))
            {
                Some(Some(rows)) => {
                    for row in rows {
                        drop(self.rows.send(row));
                    }
                    _ = self.steps.pop_front();
                    self.frames = Vec::new();
                    self.last = None;
                }
                Some(None) => {}
                None => ui.send_viewport_cmd(egui::ViewportCommand::Close),
            }
        }
        self.editor.ui(ui, frame);
        ui.request_repaint();
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    apsis::profile::median(values).unwrap_or(f64::NAN)
}

/// Does something, and waits until everything that it set off is done.
fn prepare(change: impl FnOnce(&mut Studio) + 'static) -> Step {
    let mut change = Some(change);
    Box::new(move |editor, _, frames| {
        if let Some(change) = change.take() {
            change(&mut editor.studio);
        }
        (frames.len() > SPELL && !editor.studio.is_working()).then(Vec::new)
    })
}

fn frame_cost(name: &'static str) -> Step {
    Box::new(move |editor, ctx, frames| {
        editor.is_blank = frames.len() / SPELL % 2 == 1;
        if frames.len() == 6 * SPELL + 2 {
            ctx.request_screenshot(move |picture| {
                let [width, height] = picture.resolution().map(|side| side as u32);
                let saved = image::save_buffer(
                    format!("{TARGET}/{name}.png"),
                    picture.as_raw(),
                    width,
                    height,
                    image::ColorType::Rgba8,
                );
                saved.unwrap_or_else(|error| eprintln!("{error}"));
            });
        }
        let spells = |first: usize| {
            median(
                frames[..6 * SPELL]
                    .chunks(SPELL)
                    .skip(first)
                    .step_by(2)
                    .flat_map(|spell| &spell[3..])
                    .map(|[whole, _]| *whole),
            )
        };
        (frames.len() > 6 * SPELL + 6).then(|| vec![Row::cost(name, spells(0), spells(1))])
    })
}

/// The UI thread's longest frame while a value changes on each.
fn drag(name: &'static str, edit: fn(&mut Scenario, f32)) -> Step {
    Box::new(move |editor, _, frames| {
        editor.studio.document.edit(name, |scenario| {
            edit(scenario, frames.len() as f32 / DRAG as f32);
        });
        (frames.len() >= DRAG).then(|| {
            vec![Row::cost(
                name,
                frames.iter().map(|[_, busy]| *busy).fold(0.0, f64::max),
                FRAME,
            )]
        })
    })
}

/// Runs and fires for a while, so that there is paint to draw.
fn warm_up(studio: &mut Studio, seconds: u32) {
    for control in [Control::Forward, Control::Fire] {
        studio.game.controls.set(control, true);
    }
    for _ in 0..seconds * 4 {
        drop(studio.game.advance(0.25, Steering::Mouse));
    }
    studio.game.controls.set(Control::Forward, false);
}

pub fn rows() -> Outcome<Vec<Row>> {
    let home = tempfile::tempdir()?;
    let start = Instant::now();
    let (sender, rows) = mpsc::channel();
    let mut turf = builtin::part::<Scenario>("turf")?;
    let mut expedition = builtin::part::<Scenario>("expedition")?;
    let battle = crate::battle::battle(200)?;
    // The player has to stay in the picture.
    turf.cast.characters[0].health = 1e6;
    expedition.cast.characters[0].health = 1e6;
    let steps = [
        Box::new(
            move |_: &mut Editor, _: &egui::Context, frames: &[[f64; 2]]| {
                (!frames.is_empty()).then(|| {
                    vec![Row::cost(
                        "first_frame_vs_second",
                        start.elapsed().as_secs_f64(),
                        1.0,
                    )]
                })
            },
        ) as Step,
        prepare(|_| {}),
        frame_cost("frame_playground"),
        prepare(|studio| studio.visit("turf", turf)),
        prepare(|studio| warm_up(studio, 7)),
        prepare(|studio| {
            for _ in 0..160 {
                drop(studio.game.advance(0.25, Steering::Mouse));
            }
        }),
        frame_cost("frame_turf"),
        prepare(|studio| studio.visit("expedition", expedition)),
        prepare(|studio| warm_up(studio, 5)),
        frame_cost("frame_expedition"),
        Box::new(|_, _, _| {
            Some(
                megabytes_in_use()
                    .map(|used| Row::memory("expedition_memory_vs_allowed", used, 600.0))
                    .into_iter()
                    .collect(),
            )
        }),
        prepare(|studio| studio.order(apsis::editor::Command::Fullscreen)),
        drag("drag_feel_vs_frame", |scenario, share| {
            scenario.feel.gravity = 28.0 + 5.0 * share;
        }),
        prepare(|studio| studio.reaching.on = true),
        drag("drag_with_reach_vs_frame", |scenario, share| {
            scenario.feel.gravity = 33.0 - 5.0 * share;
        }),
        prepare(|studio| {
            studio.tab = Tab::Level;
            studio.reaching.on = false;
        }),
        drag("drag_level_vs_frame", |scenario, share| {
            scenario.layout.blocks[0].size.x = 3.0 + share;
        }),
        prepare(|studio| studio.tab = Tab::Look),
        drag("drag_look_vs_frame", |scenario, share| {
            scenario.look.light.elevation = 30.0 + 20.0 * share;
        }),
        prepare(|studio| studio.tab = Tab::Planet),
        drag("drag_colour_vs_frame", |scenario, share| {
            scenario.layout.planets[0].planet.paintwork.stops[2].color.0[0] = (200.0 * share) as u8;
        }),
        drag("drag_terrain_vs_frame", |scenario, share| {
            scenario.layout.planets[0].planet.shape.resolution = 512;
            scenario.layout.planets[0].planet.shape.mountains = 1.0 + 0.3 * share;
        }),
        prepare(|studio| studio.tab = Tab::Cast),
        prepare(|studio| studio.document.replace("Battle", battle)),
        prepare(|studio| {
            studio.game.resume();
            warm_up(studio, 5);
        }),
        drag("drag_cast_vs_frame", |scenario, share| {
            scenario.cast.weapons[0].damage = 5.0 + share;
        }),
        // A frame on a slow adapter runs several ticks, and one at 60 Hz runs one.
        Box::new(|editor, _, frames| {
            editor.studio.game.speed = frames
                .last()
                .map_or(0.2, |[whole, _]| (FRAME / whole).min(1.0) as f32);
            (frames.len() >= DRAG).then(|| {
                vec![Row::cost(
                    "battle_cpu_vs_frame",
                    median(frames.iter().map(|[_, busy]| *busy)),
                    FRAME,
                )]
            })
        }),
    ];
    let launch = Launch {
        home: home.path().to_owned(),
        ..Launch::default()
    };
    apsis::window::open_as(launch, |editor| Driver {
        editor,
        steps: steps.into(),
        frames: Vec::new(),
        last: None,
        rows: sender,
    })?;

    let mut rows: Vec<_> = rows.try_iter().collect();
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
