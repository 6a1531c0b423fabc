//! `apsis jump`

use super::{Output, given::Tweaks, number};
use crate::builtin::FIRST_FEEL;
use crate::store::Library;
use anyhow::Result;
use apsis_files::Preset;
use apsis_lab::{Curve, Press};
use apsis_sim::Feel;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Jump {
    /// A feel, or a scenario that holds one, by path or by name.
    #[arg(default_value = FIRST_FEEL)]
    feel: PathBuf,
    #[command(flatten)]
    tweaks: Tweaks,
    #[command(flatten)]
    output: Output,
}

impl Jump {
    pub fn run(&self, library: &Library) -> Result<()> {
        let loaded = self.tweaks.load(library, &self.feel)?;
        let feel: Feel =
            if let Preset::Scenario(scenario) = loaded.preset { scenario.feel } else { loaded.into_part()? };
        let figures = Curve::measure(&feel, Press::Held).figures()?;
        let rows = [
            ("height", figures.height, "m"),
            ("rise_time", figures.rise_time, "s"),
            ("fall_time", figures.fall_time, "s"),
            ("air_time", figures.air_time, "s"),
            ("distance", figures.distance, "m"),
            ("landing_speed", figures.landing_speed, "m/s"),
        ];
        let json = rows.iter().map(|(name, value, _)| (*name, number(*value))).collect();
        self.output.print(json, || rows.map(|(name, value, unit)| format!("{name:<14}{value:>9.3} {unit}")).join("\n"))
    }
}
