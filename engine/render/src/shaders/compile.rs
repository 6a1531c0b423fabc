//! Joins a shader to the files that it includes, and validates it with naga.

use super::constants;
use crate::uniforms::UNIFORM_LAYOUTS;
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt;
use wgpu::naga;

/// A line that starts like this includes another file, as in `//!use frame.wgsl`.
const INCLUDE_PREFIX: &str = "//!use ";

/// WGSL source by file name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shaders(pub BTreeMap<String, String>);

#[derive(Debug)]
pub struct CompiledShader {
    pub module: naga::Module,
    /// The file's text, joined to that of its includes.
    pub source: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShaderError {
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub message: String,
}

impl ShaderError {
    pub(crate) fn new(file: &str, line: Option<usize>, message: String) -> Self {
        Self {
            file: file.to_owned(),
            line,
            message,
        }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file, self.message),
            None => write!(formatter, "{}: {}", self.file, self.message),
        }
    }
}

impl Error for ShaderError {}

#[derive(Clone, Copy, PartialEq)]
struct SourceFile<'a> {
    name: &'a str,
    text: &'a str,
}

impl Shaders {
    /// Parses and validates a file with its includes.
    pub fn compile(&self, name: &str) -> Result<CompiledShader, ShaderError> {
        self.compile_for(name, true)
    }

    /// The same, with this value for the shader's constant `DETAILED`.
    pub(crate) fn compile_for(
        &self,
        name: &str,
        is_detailed: bool,
    ) -> Result<CompiledShader, ShaderError> {
        let files = self.with_includes(name)?;
        let source = join(&files, is_detailed);

        let module = naga::front::wgsl::parse_str(&source)
            .map_err(|error| locate(&files, error.location(&source), error.message().to_owned()))?;

        let mut validator =
            naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        if let Err(error) = validator.validate(&module) {
            let innermost = error.spans().last().map(|(span, _)| span.location(&source));
            return Err(locate(&files, innermost, with_causes(error.as_inner())));
        }

        for (handle, declared) in module.types.iter() {
            if let Some(name) = mismatched_uniform(declared) {
                let location = module.types.get_span(handle).location(&source);
                let message = format!(
                    "the struct {name} is not as this release fills it; reset this shader, and make your change again"
                );
                return Err(locate(&files, Some(location), message));
            }
        }
        Ok(CompiledShader { module, source })
    }

    /// Checks that these shaders can replace `original`, as far as is possible with no GPU.
    pub fn check_against(&self, original: &Self) -> Result<(), ShaderError> {
        for name in self.0.keys() {
            let is_unchanged = original.0.contains_key(name)
                && self.with_includes(name).ok() == original.with_includes(name).ok();
            if is_unchanged {
                continue;
            }
            let module = self.compile(name)?.module;
            let Ok(original_shader) = original.compile(name) else {
                continue;
            };
            for needed in &original_shader.module.entry_points {
                let is_present = module
                    .entry_points
                    .iter()
                    .any(|entry| entry.name == needed.name && entry.stage == needed.stage);
                if !is_present {
                    let message = format!("the entry point `{}` is missing", needed.name);
                    return Err(ShaderError::new(name, None, message));
                }
            }
        }
        Ok(())
    }

    /// The pieces that a file uses in `original`, and that it does not use here. A copy from an
    /// older release lacks the effects that those hold.
    pub fn pieces_left_out<'a>(&self, name: &str, original: &'a Self) -> Vec<&'a str> {
        let (Ok(used), Some(text)) = (self.with_includes(name), original.0.get(name)) else {
            return Vec::new();
        };
        let mut pieces: Vec<_> = text
            .lines()
            .filter_map(|line| line.strip_prefix(INCLUDE_PREFIX))
            .collect();
        pieces.retain(|piece| used.iter().all(|file| file.name != piece.trim()));
        pieces
    }

    /// A file, then everything that it includes, once each and breadth first.
    fn with_includes<'a>(&'a self, name: &'a str) -> Result<Vec<SourceFile<'a>>, ShaderError> {
        let root = self
            .file(name)
            .map_err(|message| ShaderError::new(name, None, message))?;
        let mut files = vec![root];
        let mut next = 0;
        while let Some(&file) = files.get(next) {
            for (index, line) in file.text.lines().enumerate() {
                let Some(included) = line.strip_prefix(INCLUDE_PREFIX) else {
                    continue;
                };
                let included = self
                    .file(included.trim())
                    .map_err(|message| ShaderError::new(file.name, Some(index + 1), message))?;
                if !files.iter().any(|known| known.name == included.name) {
                    files.push(included);
                }
            }
            next += 1;
        }
        Ok(files)
    }

    fn file<'a>(&'a self, name: &'a str) -> Result<SourceFile<'a>, String> {
        match self.0.get(name) {
            Some(text) => Ok(SourceFile { name, text }),
            None => Err(format!("there is no shader named {name}")),
        }
    }
}

/// The files one after another, then the constants from Rust. Those go last so that they shift no
/// line numbers, and because WGSL directives such as `diagnostic` must come before all declarations.
fn join(files: &[SourceFile<'_>], is_detailed: bool) -> String {
    let mut source = String::new();
    for file in files {
        for line in file.text.lines() {
            source.push_str(line);
            source.push('\n');
        }
    }
    let constants = constants::missing_from(&source, is_detailed);
    source + &constants
}

/// Maps a location in the joined source back to a file and a line.
fn locate(
    files: &[SourceFile<'_>],
    location: Option<naga::SourceLocation>,
    message: String,
) -> ShaderError {
    if let Some(location) = location {
        let mut line = location.line_number as usize;
        for file in files {
            let line_count = file.text.lines().count();
            if line <= line_count {
                return ShaderError::new(file.name, Some(line), message);
            }
            line -= line_count;
        }
    }
    ShaderError::new(files[0].name, None, message)
}

fn with_causes(error: &dyn Error) -> String {
    match error.source() {
        Some(cause) => format!("{error}: {}", with_causes(cause)),
        None => error.to_string(),
    }
}

/// The name of a type, if it is one of the renderer's uniform structs but is laid out differently.
fn mismatched_uniform(declared: &naga::Type) -> Option<&str> {
    let name = declared.name.as_deref()?;
    let (_, layout) = UNIFORM_LAYOUTS
        .iter()
        .find(|(uniform, _)| *uniform == name)?;
    let naga::TypeInner::Struct { members, span } = &declared.inner else {
        return None;
    };
    if layout.matches(members, *span) {
        None
    } else {
        Some(name)
    }
}
