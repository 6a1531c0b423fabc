//! `apsis` and `apsis play`, the two commands that open the window.

use super::overrides::Overrides;
use crate::base::builtin::DEFAULT_SCENARIO;
use crate::shell::{Launch, LaunchPreset, StartScreen, open_window};
use crate::storage::{self, Library};
use anyhow::Result;
use apsis_files::{FileKind, Recording, check_output, is_height_map_file, is_model_file};
use std::path::{Path, PathBuf};

pub fn edit(
    library: &Library,
    file: Option<PathBuf>,
    overrides: &Overrides,
    trace: Option<PathBuf>,
) -> Result<()> {
    if let Some(path) = &trace {
        check_output(path, FileKind::Trace)?;
    }
    let mut launch = Launch {
        home: storage::home(),
        trace,
        ..Launch::default()
    };
    let mut preset = None;
    match file {
        Some(file)
            if is_model_file(&file)
                || is_height_map_file(&file)
                || Recording::is_recording_file(&file) =>
        {
            overrides.refuse_feel(&format!("{} is not one", file.display()))?;
            launch.dropped = Some(file);
        }
        file => preset = file,
    }
    if preset.is_none() && !overrides.is_empty() {
        preset = Some(DEFAULT_SCENARIO.into());
    }
    if let Some(given) = preset {
        launch.preset = Some(LaunchPreset {
            loaded: library.load(&given)?,
            changed: overrides.load_for_editing(library, &given)?.preset,
            feel: overrides
                .load_feel(library)?
                .map(|chosen| (chosen.name, chosen.feel)),
        });
    }
    open_window(launch)
}

pub fn play(
    library: &Library,
    scenario: Option<&Path>,
    autopilot: bool,
    overrides: &Overrides,
) -> Result<()> {
    let screen = match scenario {
        Some(given) => {
            let (name, scenario) = overrides.load_scenario(library, given)?;
            StartScreen::Game {
                name,
                scenario: Box::new(scenario),
            }
        }
        None => {
            overrides.refuse_feel("none is given; try `apsis play playground`")?;
            StartScreen::MainMenu
        }
    };
    open_window(Launch {
        home: storage::home(),
        screen,
        played_file: scenario.map(Path::to_owned),
        autopilot,
        ..Launch::default()
    })
}
