//! The command line: the same engine with no window.

mod bench;
mod check;
mod export;
mod export_godot;
mod feels;
mod inputs;
mod jump;
mod list;
mod models;
mod moves;
mod output;
mod overrides;
mod planet;
mod progress;
mod reach;
mod render;
mod replay;
mod report;
mod simulate;
mod window;

use crate::storage::{self, Library};
use anyhow::Result;
use clap::{Parser, Subcommand};
use output::Output;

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
    /// A preset to open in the editor, by path or by name; a pack; a recording; or a model to import.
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
        /// A scenario or a pack, by path or by name.
        scenario: Option<PathBuf>,
        /// Watch a bot play it. The run is not entered in the statistics.
        #[arg(long, requires = "scenario")]
        autopilot: bool,
        #[command(flatten)]
        overrides: overrides::Overrides,
    },
    /// List the built-in presets and your own.
    List(Output),
    /// Validate presets, packs, recordings, models (GLB, glTF, OBJ) and WGSL shaders.
    #[command(after_help = "Example:\n  apsis check playground --set feel.jump.decay=0.9")]
    Check(check::CheckArgs),
    /// Measure a held jump on level ground or another move, solve for it, or export it.
    #[command(after_help = "Example:\n  apsis jump classic --set jump.decay=0.9")]
    Jump(jump::JumpArgs),
    /// Measure every move that a feel has, and the gap, ledge and shaft that each clears.
    #[command(after_help = "Example:\n  apsis moves acrobat -o sheet.svg")]
    Moves(moves::MovesArgs),
    /// Play with no window.
    #[command(
        after_help = "Example:\n  apsis simulate playground --ticks 120 --set feel.jump.decay=0.9 --record run.apsis"
    )]
    Simulate(simulate::SimulateArgs),
    /// Simulate a recording again, as it was or with changes.
    #[command(after_help = "Example:\n  apsis replay run.apsis --set feel.gravity=30")]
    Replay(replay::ReplayArgs),
    /// Say which hops a feel can make, and whether the goal can be reached.
    #[command(after_help = "Example:\n  apsis reach playground --set feel.jump.decay=0.9")]
    Reach(reach::ReachArgs),
    /// Describe a planet, make a new one, or export it.
    #[command(after_help = "Example:\n  apsis planet meadow --set radius=50")]
    Planet(planet::PlanetArgs),
    /// Draw a scenario or a planet.
    #[command(
        after_help = "Example:\n  apsis render playground --set planet.0.radius=50 -o wide.png"
    )]
    Render(render::RenderArgs),
    /// Write a scenario or a recording as a pack: one zip with all the files that it names.
    #[command(after_help = "Example:\n  apsis export playground -o playground.zip")]
    Export(export::ExportArgs),
    /// Time frames and their passes on this machine.
    Bench(bench::BenchArgs),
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
    let library = Library::open(&storage::home());
    let Some(command) = cli.command else {
        return window::edit(&library, cli.file, &cli.overrides, cli.trace);
    };
    match command {
        Command::Play {
            scenario,
            autopilot,
            overrides,
        } => window::play(&library, scenario.as_deref(), autopilot, &overrides),
        Command::List(output) => list::run(&library, &output),
        Command::Check(args) => args.run(&library),
        Command::Jump(args) => args.run(&library),
        Command::Moves(args) => args.run(&library),
        Command::Simulate(args) => args.run(&library),
        Command::Replay(args) => args.run(&library),
        Command::Reach(args) => args.run(&library),
        Command::Planet(args) => args.run(&library),
        Command::Render(args) => args.run(&library),
        Command::Export(args) => args.run(&library),
        Command::Bench(args) => args.run(),
        Command::Parameters => output::print_line(apsis_files::parameter_reference().trim_end()),
    }
}
