//! The command line: the same engine with no window.

mod bench;
mod check;
mod given;
mod jump;
mod planet;
mod reach;
mod render;
mod replay;
mod simulate;

use crate::editor::{Launch, Start};
use crate::store::{self, Library};
use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use serde_json::{Value, json};
use std::io::Write;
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
    tweaks: given::Tweaks,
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
        tweaks: given::Tweaks,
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

#[derive(Args)]
struct Output {
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

impl Output {
    fn print(&self, json: Value, text: impl FnOnce() -> String) -> Result<()> {
        let shown = if self.json {
            serde_json::to_string_pretty(&json)?
        } else {
            text()
        };
        match writeln!(std::io::stdout(), "{shown}") {
            // Whoever was reading has all that they wanted.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }
}

/// An `f32` with the digits that it prints with, and not those of the `f64` that it widens to.
fn number(value: f32) -> Value {
    value
        .to_string()
        .parse::<f64>()
        .map_or(Value::Null, Value::from)
}

pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    let home = store::home();
    let library = Library::open(&home);
    match cli.command {
        Some(Command::Play { scenario, tweaks }) => {
            let game = scenario
                .map(|given| tweaks.scenario(&library, &given))
                .transpose()?;
            let start = game.map_or(Start::MainMenu, |(name, scenario)| {
                Start::Game(name, Box::new(scenario))
            });
            crate::window::open(Launch {
                home,
                start,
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
            let dropped = cli.file.clone().filter(|file| {
                crate::editor::is_model(file) || apsis_files::Recording::is_at(file)
            });
            let given = cli.file.filter(|_| dropped.is_none()).or_else(|| {
                cli.tweaks
                    .any()
                    .then(|| crate::builtin::FIRST_SCENARIO.into())
            });
            let open = given
                .map(|given| {
                    anyhow::Ok((
                        library.load(&given)?,
                        cli.tweaks.load(&library, &given)?.preset,
                    ))
                })
                .transpose()?;
            crate::window::open(Launch {
                home,
                open,
                dropped,
                trace: cli.trace,
                start: Start::Editor,
            })
        }
    }
}

fn list(library: &Library, output: &Output) -> Result<()> {
    let entries = library.entries().iter();
    let json = entries.clone().map(|entry| json!({ "name": entry.name, "kind": entry.kind.word(), "path": entry.path.as_ref().map(|path| path.to_string_lossy()) }));
    output.print(json.collect(), || {
        let line = |entry: &store::Entry| {
            let about = entry.path.as_ref().map(|path| path.to_string_lossy());
            let about = about
                .as_deref()
                .or(crate::builtin::description(&entry.name))
                .unwrap_or_default();
            format!("{:<9} {:<16} {about}", entry.kind.word(), entry.name)
        };
        entries.map(line).collect::<Vec<_>>().join("\n")
    })
}
