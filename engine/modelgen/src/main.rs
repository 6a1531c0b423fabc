//! Writes the OBJ models of `assets/models`.

fn main() {}
