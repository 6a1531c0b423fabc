//! Rebuilds the crate when a file that it embeds is changed, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=godot");
}
