//! Turns a preset's name into a file name that is valid on every platform, and back.

use percent_encoding::{
    AsciiSet, CONTROLS, percent_decode_str, percent_encode, percent_encode_byte,
};
use std::path::Path;

const RESERVED: &AsciiSet = &CONTROLS
    .add(b'/')
    .add(b'\\')
    .add(b':')
    .add(b'*')
    .add(b'?')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'|')
    .add(b'%')
    .add(b'.');

/// Whatever a file name cannot hold is percent-encoded.
pub fn file_stem(name: &str) -> String {
    let mut stem = String::new();
    for (index, character) in name.chars().enumerate() {
        if !character.is_ascii() {
            stem.push(character);
        } else if index == 0 && is_windows_device(name) {
            stem.push_str(percent_encode_byte(character as u8));
        } else {
            stem.extend(percent_encode(&[character as u8], RESERVED));
        }
    }
    stem
}

/// The inverse of `file_stem`.
pub fn name_of_file(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    percent_decode_str(&stem).decode_utf8_lossy().into_owned()
}

/// Windows keeps these names for devices, whatever their extension.
fn is_windows_device(name: &str) -> bool {
    matches!(
        name.to_uppercase().as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}
