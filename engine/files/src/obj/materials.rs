//! An OBJ's MTL colours and textures. Whatever is missing is named, and the rest goes on.

use super::tidy::{numbers, split, statements};
use super::{ObjFile, textures};
use crate::Problem;
use crate::problem::excerpt;
use apsis_scene::Image;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MTL_LIMIT_MB: u64 = 16;
const PLAIN: [f64; 3] = [0.8; 3];

/// How a run of faces looks.
#[derive(Clone)]
pub(super) struct Finish {
    /// sRGB, from 0 to 1.
    pub color: [f64; 3],
    pub glow: f64,
    pub texture: Option<Arc<Image>>,
}

/// Of a colour picture and of an opacity map.
type MapNames = [Option<String>; 2];

pub(super) struct Materials {
    /// By the numbers that the tidied OBJ uses.
    used: Vec<tobj::Material>,
    /// Each with whether it has a colour picture.
    textures: BTreeMap<MapNames, (bool, Option<Arc<Image>>)>,
    pixels: u64,
    pub missing: Vec<Problem>,
}

impl Materials {
    pub fn load(file: &ObjFile<'_>, libraries: &[String], used: &BTreeMap<String, usize>) -> Self {
        let mut tidied = String::new();
        let mut missing = Vec::new();
        for library in libraries.iter().collect::<std::collections::BTreeSet<_>>() {
            // One name with spaces in it, or several names.
            let several = library
                .split_whitespace()
                .all(|name| name.to_lowercase().ends_with(".mtl"));
            for name in if several {
                library.split_whitespace().collect()
            } else {
                vec![library.as_str()]
            } {
                let path = path_from(name);
                match (file.neighbour)(&path, MTL_LIMIT_MB) {
                    Ok(bytes) => tidy(
                        &encoding_rs::UTF_8.decode(&bytes).0,
                        &path,
                        &mut tidied,
                        &mut missing,
                    ),
                    Err(problem) => missing.push(Problem {
                        message: format!("the materials are missing: {}", problem.message),
                        ..problem
                    }),
                }
            }
        }
        let (known, by_name) = tobj::load_mtl_buf(&mut tidied.as_bytes()).unwrap_or_default();
        let libraries_whole = missing.is_empty();
        let mut materials = Self {
            used: vec![tobj::Material::default(); used.len()],
            textures: BTreeMap::new(),
            pixels: 0,
            missing,
        };
        for (name, number) in used {
            match by_name.get(name) {
                Some(index) => materials.used[*number] = known[*index].clone(),
                None if libraries_whole && !["", "(null)", "None"].contains(&name.as_str()) => {
                    materials.missing.push(Problem::new(
                        file.name,
                        format!("no MTL file has the material `{}`", excerpt(name)),
                    ));
                }
                None => {}
            }
        }
        materials
    }

    pub fn for_tobj(
        &self,
    ) -> (
        Vec<tobj::Material>,
        std::collections::HashMap<String, usize>,
    ) {
        (
            self.used.clone(),
            (0..self.used.len())
                .map(|number| (number.to_string(), number))
                .collect(),
        )
    }

    pub fn finish(&mut self, file: &ObjFile<'_>, number: Option<usize>) -> Finish {
        let material = number
            .and_then(|number| self.used.get(number))
            .cloned()
            .unwrap_or_default();
        let names = [material.diffuse_texture, material.dissolve_texture];
        if !self.textures.contains_key(&names) {
            let color = names[0].as_ref().and_then(|name| self.picture(file, name));
            // An opacity map is often the colour picture again, for its alpha.
            let opacity = names[1]
                .as_ref()
                .filter(|_| names[1] != names[0])
                .and_then(|name| self.picture(file, name));
            self.textures.insert(
                names.clone(),
                (
                    color.is_some(),
                    textures::combined(color, opacity).map(Arc::new),
                ),
            );
        }
        let (has_colors, texture) = self.textures[&names].clone();
        // Exporters leave any colour at all beside a texture, black included.
        let color = if has_colors {
            [1.0; 3]
        } else {
            material.diffuse.map_or(PLAIN, encoded)
        };
        Finish {
            color,
            glow: material
                .ambient
                .map_or(0.0, |glow| glow.into_iter().fold(0.0, f64::max)),
            texture,
        }
    }

    fn picture(&mut self, file: &ObjFile<'_>, name: &str) -> Option<image::DynamicImage> {
        let named = |problem: Problem| Problem {
            message: format!("the texture is missing: {}", problem.message),
            ..problem
        };
        textures::load(file, Path::new(name), &mut self.pixels)
            .map_err(|problem| self.missing.push(named(problem)))
            .ok()
    }
}

/// An MTL's colours are linear, as Blender writes and reads them.
fn encoded(linear: [f64; 3]) -> [f64; 3] {
    linear.map(|channel| f64::from(fast_srgb8::f32_to_srgb8(channel as f32)) / 255.0)
}

fn path_from(name: &str) -> PathBuf {
    name.trim_matches('"')
        .replace("\\ ", " ")
        .replace('\\', "/")
        .into()
}

/// Keeps the statements that are used, in the form that tobj reads. `Ke` travels as `Ka`.
fn tidy(text: &str, path: &Path, tidied: &mut String, problems: &mut Vec<Problem>) {
    for (line, statement) in statements(text) {
        let (word, rest) = split(&statement);
        match word.to_lowercase().as_str() {
            "newmtl" if !rest.is_empty() => *tidied += &format!("newmtl {rest}\n"),
            which @ ("kd" | "ke") => {
                let word = if which == "kd" { "Kd" } else { "Ka" };
                match numbers(rest).as_deref() {
                    Ok([r, g, b, ..]) => *tidied += &format!("{word} {r} {g} {b}\n"),
                    Ok([grey]) => *tidied += &format!("{word} {grey} {grey} {grey}\n"),
                    _ => problems.push(
                        Problem::new(
                            path.display(),
                            format!("`{}` is not a colour", excerpt(&statement)),
                        )
                        .on_line(line),
                    ),
                }
            }
            which @ ("map_kd" | "map_d") if !without_options(rest).is_empty() => {
                let word = if which == "map_kd" { "map_Kd" } else { "map_d" };
                *tidied += &format!(
                    "{word} {}\n",
                    path.with_file_name(path_from(without_options(rest)))
                        .display()
                );
            }
            _ => {}
        }
    }
}

/// The file name after options such as `-s 1 1 1` and `-clamp on`.
fn without_options(mut rest: &str) -> &str {
    while let (option, after) = split(rest)
        && option.starts_with('-')
        && !after.is_empty()
    {
        // Each option has one value, and some have further numbers.
        rest = split(after).1;
        while let (word, after) = split(rest)
            && word.parse::<f64>().is_ok()
            && !after.is_empty()
        {
            rest = after;
        }
    }
    rest
}
