//! The TOML schema of a recording. The names of the fields and variants here are stored in files.

use crate::file_kind::RECORDING_KIND;
use crate::preset::{FORMAT_VERSION, PresetKind};
use crate::problem::{Problem, excerpt, line_number};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RecordingFile {
    pub format: u32,
    pub kind: String,
    /// The text of a scenario preset.
    pub scenario: String,
    /// The indices, among the scenario's model paths, of the models that had not loaded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unloaded: Vec<usize>,
    /// CSV, with a row for each tick.
    pub ticks: String,
    #[serde(rename = "change", default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<TimedChange>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TimedChange {
    pub tick: u32,
    #[serde(flatten)]
    pub change: StoredChange,
}

/// The stored form of [`apsis_sim::Change`].
#[derive(Serialize, Deserialize)]
#[serde(tag = "what", rename_all = "lowercase")]
pub(super) enum StoredChange {
    Edit {
        /// A whole scenario, whose objects correspond by position to those before. Release 0.1 wrote
        /// one wherever an edit added or deleted anything.
        scenario: Option<String>,
        /// The keys of the lists that gained, lost or reordered items, each with its new items in the
        /// form of [`super::rearrangement`].
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        lists: Vec<(String, String)>,
        /// Then the keys that changed and their values, as `--set` takes them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        set: Vec<(String, String)>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        unloaded: Vec<usize>,
    },
    Place {
        feet: [f32; 3],
        heading: [f32; 3],
    },
    Restart,
    Stage {
        stage: usize,
    },
    Shelter {
        invulnerable: bool,
        frozen: bool,
    },
    Rewound,
    Slowed,
}

/// The keys that every kind of file has, in every format.
#[derive(Deserialize)]
struct Header {
    format: u32,
    kind: String,
}

impl RecordingFile {
    /// `file` is the name that problems give the text.
    pub fn parse(text: &str, file: &str) -> Result<Self, Problem> {
        let parse_problem = |error: toml::de::Error| {
            let message = format!("is not a whole recording: {}", error.message());
            Problem {
                line: error.span().map(|span| line_number(text, span.start)),
                ..Problem::new(file, message)
            }
        };
        match toml::from_str::<Self>(text) {
            Ok(recording) => {
                check_header(recording.format, &recording.kind, file)?;
                Ok(recording)
            }
            Err(error) => {
                // A wrong kind or a newer format explains the error better than a missing key does.
                let header: Header = toml::from_str(text).map_err(parse_problem)?;
                check_header(header.format, &header.kind, file)?;
                Err(parse_problem(error))
            }
        }
    }
}

fn check_header(format: u32, kind: &str, file: &str) -> Result<(), Problem> {
    if kind != RECORDING_KIND {
        let message = if PresetKind::ALL.iter().any(|preset| preset.name() == kind) {
            format!("this is a {kind}, and a recording is needed here")
        } else {
            format!("kind: \"{}\" is not \"{RECORDING_KIND}\"", excerpt(kind))
        };
        return Err(Problem::new(file, message));
    }
    if format != FORMAT_VERSION {
        let message = format!(
            "is of format {format}, and this release reads format {FORMAT_VERSION}; \
             a newer Apsis opens it"
        );
        return Err(Problem::new(file, message));
    }
    Ok(())
}
