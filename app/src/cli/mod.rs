//! The command line: the same engine with no window.

mod bench;
mod check;
mod jump;
mod output;
mod overrides;
mod planet;
mod reach;
mod render;
mod replay;
mod simulate;

use crate::shell::{self, Launch, LaunchPreset, StartScreen};
use crate::storage::{self, Library};
use anyhow::Result;
use clap::{Parser, Subcommand};
use output::Output;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  apsis                                       open the editor
  apsis play expedition --seed 7              play fullscreen
  apsis jump classic --set gravity=150        measure a jump with one change
  apsis simulate --hold jump@0..60 --ticks 120 --trace jump.csv
  apsis jump --target height=3 -o mine.toml   solve for a 3 m jump
  apsis planet --random --seed 7 -o world.glb
  apsis render meadow -o meadow.png --size 1920x1080";

/// A 3D game that lives inside its own editor: tune a jump, design a planet, play it.
#[derive(Parser)]
#[command(name = "apsis", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A preset to open in the editor, by path or by name; a recording; or a model to import.
    file: Option<PathBuf>,
    #[command(flatten)]
    overrides: overrides::Overrides,
    /// On closing, write the player's path, one row after each tick.
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight to fullscreen play; with no scenario, to the main menu.
    #[command(after_help = "Example:\n  apsis play turf --set game.time=60")]
    Play {
        /// A scenario, by path or by name.
        scenario: Option<PathBuf>,
        #[command(flatten)]
        overrides: overrides::Overrides,
    },
    /// List the built-in presets and your own.
    List(Output),
    /// Validate presets, recordings, OBJ models and WGSL shaders.
    #[command(after_help = "Example:\n  apsis check playground --set feel.jump.decay=0.9")]
    Check(check::Check),
    /// Measure a held jump on level ground, solve for one, or export it.
    #[command(after_help = "Example:\n  apsis jump classic --set jump.decay=0.9")]
    Jump(jump::Jump),
    /// Play with no window.
    #[command(
        after_help = "Example:\n  apsis simulate playground --ticks 120 --set feel.jump.decay=0.9 --record run.apsis"
    )]
    Simulate(simulate::Simulate),
    /// Simulate a recording again, as it was or with changes.
    #[command(after_help = "Example:\n  apsis replay run.apsis --set feel.gravity=30")]
    Replay(replay::Replay),
    /// Say which hops a feel can make, and whether the goal can be reached.
    #[command(after_help = "Example:\n  apsis reach playground --set feel.jump.decay=0.9")]
    Reach(reach::Survey),
    /// Describe a planet, make a new one, or export it.
    #[command(after_help = "Example:\n  apsis planet meadow --set radius=50")]
    Planet(planet::Describe),
    /// Draw a scenario or a planet.
    #[command(
        after_help = "Example:\n  apsis render playground --set planet.0.radius=50 -o wide.png"
    )]
    Render(render::Render),
    /// Time frames and their passes on this machine.
    Bench(bench::Bench),
    /// Print every key of every kind of preset, with its default, range and meaning.
    Parameters,
}

/// Only this program's errors are logged, unless `RUST_LOG` asks for more, as in `RUST_LOG=warn`.
fn start_logger() {
    let environment = env_logger::Env::default().default_filter_or("apsis=error");
    env_logger::Builder::from_env(environment).init();
}

pub fn run() -> ExitCode {
    start_logger();
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    let home = storage::home();
    let library = Library::open(&home);
    match cli.command {
        Some(Command::Play {
            scenario,
            overrides,
        }) => {
            let game = scenario
                .map(|given| overrides.scenario(&library, &given))
                .transpose()?;
            let start = game.map_or(StartScreen::MainMenu, |(name, scenario)| {
                StartScreen::Game {
                    name,
                    scenario: Box::new(scenario),
                }
            });
            shell::open_window(Launch {
                home,
                screen: start,
                ..Launch::default()
            })
        }
        Some(Command::List(output)) => list(&library, &output),
        Some(Command::Parameters) => Output { json: false }.print(Value::Null, || {
            apsis_files::parameter_reference().trim_end().to_owned()
        }),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Check(check)) => check.run(&library),
        Some(Command::Jump(jump)) => jump.run(&library),
        Some(Command::Simulate(simulate)) => simulate.run(&library),
        Some(Command::Replay(replay)) => replay.run(),
        Some(Command::Reach(survey)) => survey.run(&library),
        Some(Command::Planet(describe)) => describe.run(&library),
        Some(Command::Render(render)) => render.run(&library),
        None => {
            if let Some(path) = &cli.trace {
                apsis_files::check_output(path, apsis_files::FileKind::Trace)?;
            }
            let dropped = cli
                .file
                .clone()
                .filter(|file| shell::is_model(file) || apsis_files::Recording::is_at(file));
            let given = cli.file.filter(|_| dropped.is_none()).or_else(|| {
                cli.overrides
                    .any()
                    .then(|| crate::base::builtin::DEFAULT_SCENARIO.into())
            });
            let open = given
                .map(|given| {
                    anyhow::Ok(LaunchPreset {
                        loaded: library.load(&given)?,
                        changed: cli.overrides.load(&library, &given)?.preset,
                    })
                })
                .transpose()?;
            shell::open_window(Launch {
                home,
                preset: open,
                dropped,
                trace: cli.trace,
                screen: StartScreen::Editor,
            })
        }
    }
}

fn list(library: &Library, output: &Output) -> Result<()> {
    let entries = library.entries().iter();
    let json = entries.clone().map(|entry| json!({ "name": entry.name, "kind": entry.kind.word(), "path": entry.path.as_ref().map(|path| path.to_string_lossy()) }));
    output.print(json.collect(), || {
        let line = |entry: &storage::PresetEntry| {
            let about = entry.path.as_ref().map(|path| path.to_string_lossy());
            let about = about
                .as_deref()
                .or(crate::base::builtin::description(&entry.name))
                .unwrap_or_default();
            format!("{:<9} {:<16} {about}", entry.kind.word(), entry.name)
        };
        entries.map(line).collect::<Vec<_>>().join("\n")
    })
}
