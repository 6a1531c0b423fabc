//! Shader text: joining a pass to the shared pieces that it uses, and checking it with no GPU.

use std::collections::BTreeMap;
use wgpu::naga;

/// A line that starts like this brings in a shared piece, as in `//!use frame.wgsl`.
const USE: &str = "//!use ";

/// WGSL text by file name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shaders(pub BTreeMap<String, String>);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct ShaderError {
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
}

impl Shaders {
    /// The file, then every piece that it uses, once each.
    fn pieces<'a>(&'a self, name: &'a str) -> Result<Vec<(&'a str, &'a str)>, ShaderError> {
        let missing = |file: &str, line: Option<usize>, wanted: &str| ShaderError {
            file: file.to_owned(),
            line,
            message: format!("there is no shader named {wanted}"),
        };
        let mut pieces = vec![(
            name,
            self.0
                .get(name)
                .ok_or_else(|| missing(name, None, name))?
                .as_str(),
        )];
        let mut next = 0;
        while let Some(&(file, text)) = pieces.get(next) {
            for (index, line) in text.lines().enumerate() {
                let Some(used) = line.strip_prefix(USE).map(str::trim) else {
                    continue;
                };
                if pieces.iter().all(|(known, _)| *known != used) {
                    pieces.push((
                        used,
                        self.0
                            .get(used)
                            .ok_or_else(|| missing(file, Some(index + 1), used))?,
                    ));
                }
            }
            next += 1;
        }
        Ok(pieces)
    }

    /// Parses and validates a file with its pieces. Returns the module and the joined text.
    pub fn compile(&self, name: &str) -> Result<(naga::Module, String), ShaderError> {
        let pieces = self.pieces(name)?;
        let joined: String = pieces
            .iter()
            .flat_map(|(_, text)| text.lines())
            .flat_map(|line| [line, "\n"])
            .collect();
        let error = |location: Option<naga::SourceLocation>, message: String| {
            let mut lines = pieces
                .iter()
                .flat_map(|(file, text)| (1..=text.lines().count()).map(move |line| (*file, line)));
            let place = location.and_then(|location| lines.nth(location.line_number as usize - 1));
            ShaderError {
                file: place.map_or(name, |place| place.0).to_owned(),
                line: place.map(|place| place.1),
                message,
            }
        };
        let module = naga::front::wgsl::parse_str(&joined)
            .map_err(|e| error(e.location(&joined), e.message().to_owned()))?;
        let mut validator =
            naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        validator.validate(&module).map_err(|e| {
            let innermost = e.spans().last().map(|(span, _)| span.location(&joined));
            let causes =
                std::iter::successors(Some(e.as_inner() as &dyn std::error::Error), |cause| {
                    cause.source()
                });
            error(
                innermost,
                causes
                    .map(ToString::to_string)
                    .collect::<Vec<_>>()
                    .join(": "),
            )
        })?;
        for (handle, declared) in module.types.iter() {
            if let Some(name) = declared
                .name
                .as_deref()
                .filter(|name| !is_laid_out_right(name, &declared.inner))
            {
                let message = format!(
                    "the struct {name} is not as this release fills it; reset this shader, and make your change again"
                );
                return Err(error(
                    Some(module.types.get_span(handle).location(&joined)),
                    message,
                ));
            }
        }
        Ok((module, joined))
    }

    /// Checks these in place of `original`, as far as can be done with no GPU.
    pub fn check_against(&self, original: &Self) -> Result<(), ShaderError> {
        for name in self.0.keys().filter(|name| {
            self.pieces(name).ok() != original.pieces(name).ok() || !original.0.contains_key(*name)
        }) {
            let own = self.compile(name)?.0.entry_points;
            let needed = original
                .compile(name)
                .map(|(module, _)| module.entry_points)
                .unwrap_or_default();
            if let Some(lost) = needed.iter().find(|needed| {
                own.iter()
                    .all(|own| (&own.name, own.stage) != (&needed.name, needed.stage))
            }) {
                return Err(ShaderError {
                    file: name.clone(),
                    line: None,
                    message: format!("the entry point `{}` is missing", lost.name),
                });
            }
        }
        Ok(())
    }
}

/// True of any type but one of the renderer's uniform structs with other fields than Rust gives it.
fn is_laid_out_right(name: &str, declared: &naga::TypeInner) -> bool {
    let (Some((_, size, fields)), naga::TypeInner::Struct { members, span }) = (
        crate::UNIFORM_LAYOUTS.iter().find(|(own, ..)| *own == name),
        declared,
    ) else {
        return true;
    };
    let members = members.iter().map(|member| {
        (
            member.name.as_deref().unwrap_or_default(),
            member.offset as usize,
        )
    });
    *span as usize == *size && members.eq(fields.iter().copied())
}
