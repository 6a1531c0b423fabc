//! The Level workspace in the real window, with nearly as many boxes as a level may have.

use crate::window::{Step, cpu_per_tick, drag, prepare, run_steps};
use crate::{BenchResult, Row};
use apsis::document::objects::ObjectRef;
use apsis::editor::{Action, Command};
use apsis::shell::App;
use apsis_files::Scenario;
use apsis_sim::{Block, BlockShape, Coin, ObjectKind};
use eframe::egui::{Context, Event, Id};
use glam::{Vec3, vec3};

const COLUMNS: usize = 190;
const ROWS: usize = 100;
/// Metres from one box to the next.
const SPACING: f32 = 3.0;
/// One box in this many carries a coin, and one row in this many is a group.
const SPARSENESS: usize = 10;
/// How many boxes are duplicated and dragged together.
const MANY: usize = 500;
/// The frames after an action in which its cost may fall.
const FRAMES_AFTER: usize = 6;

fn level() -> Scenario {
    let shapes = [BlockShape::Box, BlockShape::Wedge, BlockShape::Cylinder];
    let mut scenario = Scenario::default();
    for index in 0..COLUMNS * ROWS {
        let row = index / COLUMNS;
        let mut block = Block {
            name: format!("Platform {index}"),
            shape: shapes[index % shapes.len()],
            center: vec3(
                (index % COLUMNS) as f32 * SPACING,
                -0.5,
                row as f32 * -SPACING,
            ),
            size: vec3(2.5, 1.0, 2.5),
            ..Block::default()
        };
        if row % SPARSENESS == 1 {
            block.tags.group = format!("Row {row}");
        }
        if index % SPARSENESS == 1 {
            scenario.layout.coins.push(Coin {
                position: block.center + Vec3::Y * 1.5,
                attached_to: block.name.clone(),
                ..Coin::default()
            });
        }
        scenario.layout.blocks.push(block);
    }
    scenario
}

fn select_boxes(count: usize) -> Step {
    prepare(move |app| {
        let layout = &app.project.document.scenario().layout;
        let boxes = (1..=count).filter_map(|index| ObjectRef::at(layout, ObjectKind::Block, index));
        app.project.selection.select(boxes);
    })
}

/// The UI thread's longest frame after something is asked for.
fn once(name: &'static str, ask: impl Fn(&App, &Context) + 'static) -> Step {
    Box::new(move |bench, ctx| {
        if bench.frames.is_empty() {
            ask(&bench.app, ctx);
        }
        (bench.frames.len() >= FRAMES_AFTER).then(|| vec![bench.longest_frame(name)])
    })
}

fn action(name: &'static str, action: Action) -> Step {
    once(name, move |app, _| app.commands.send(action))
}

pub fn rows() -> BenchResult<Vec<Row>> {
    run_steps(
        [
            prepare(|app| {
                app.project.document.replace("Large", level());
                app.run_command(Command::ShowWorkspace("Level"));
            }),
            select_boxes(1),
            cpu_per_tick("large_idle_vs_frame"),
            drag("large_drag_one_vs_frame", |scenario, progress| {
                scenario.layout.blocks[1].center.y = progress;
            }),
            action("large_duplicate_vs_frame", Action::Duplicate),
            action("large_delete_vs_frame", Action::Delete),
            action("large_undo_vs_frame", Action::Undo),
            select_boxes(MANY),
            drag("large_drag_many_vs_frame", |scenario, progress| {
                for index in 1..=MANY {
                    scenario.layout.blocks[index].center.y = progress;
                }
            }),
            action("large_duplicate_many_vs_frame", Action::Duplicate),
            action("large_select_all_vs_frame", Action::SelectAll),
            cpu_per_tick("large_all_idle_vs_frame"),
            select_boxes(0),
            once("large_search_vs_frame", |_, ctx| {
                ctx.memory_mut(|memory| memory.request_focus(Id::unique("object search")));
                ctx.input_mut(|input| input.events.push(Event::Text("form 12".to_owned())));
            }),
        ]
        .into(),
    )
}
