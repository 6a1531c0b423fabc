//! The embedded folders are not tracked by the macro that embeds them.

fn main() {
    for folder in ["assets", "presets", "shaders"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
