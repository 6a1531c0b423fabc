//! Reads what a URI names: the data in it, or a file on disk. Nothing is ever fetched.

use crate::problem::excerpt;
use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use std::path::PathBuf;

pub(super) enum Resource {
    Embedded(Vec<u8>),
    /// Relative to the model.
    File(PathBuf),
}

pub(super) fn resolve(uri: &str) -> Result<Resource, String> {
    let scheme = scheme(uri);
    if scheme.is_some_and(|scheme| scheme.eq_ignore_ascii_case("data")) {
        let damaged = |cause: &dyn std::error::Error| format!("its data URI is damaged: {cause}");
        let url = DataUrl::process(uri).map_err(|error| damaged(&error))?;
        let (bytes, _) = url.decode_to_vec().map_err(|error| damaged(&error))?;
        return Ok(Resource::Embedded(bytes));
    }
    let path = percent_decode_str(uri)
        .decode_utf8_lossy()
        .replace('\\', "/");
    // Two slashes begin the name of another machine.
    if scheme.is_some() || path.starts_with("//") {
        return Err(format!(
            "`{}` is refused, as files are read from disk only; name it by a relative path",
            excerpt(uri)
        ));
    }
    Ok(Resource::File(path.into()))
}

/// A single letter before the colon is a Windows drive, and no scheme.
fn scheme(uri: &str) -> Option<&str> {
    let (scheme, _) = uri.split_once(':')?;
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    (scheme.len() > 1 && scheme.chars().all(is_allowed)).then_some(scheme)
}
