//! Writes models as the named objects of an OBJ file, with its MTL file.

use super::material::Material;
use super::model::{Detail, Model};
use super::normals::corner_normals;
use super::shape::{Face, Point, Shape};
use glam::Vec3;
use std::collections::BTreeMap;

// Decimal places.
const POSITION_PLACES: usize = 3;
const NORMAL_PLACES: usize = 2;
const VERTEX_COLOR_PLACES: usize = 2;
const MATERIAL_PLACES: usize = 4;

const NOTICE: &str =
    "# Written by `cargo run -p apsis-modelgen`. Edit engine/modelgen, not this.\n";

pub struct ObjFile {
    pub name: &'static str,
    text: String,
    materials: BTreeMap<&'static str, Material>,
    /// The number of each `v` and `vn` line so far, by its text.
    positions: BTreeMap<String, usize>,
    normals: BTreeMap<String, usize>,
}

impl ObjFile {
    /// `name` has no extension.
    pub fn new(name: &'static str, description: &str) -> Self {
        Self {
            name,
            text: format!("# {description}\n{NOTICE}mtllib {name}.mtl\n"),
            materials: BTreeMap::new(),
            positions: BTreeMap::new(),
            normals: BTreeMap::new(),
        }
    }

    /// Adds the object NAME, and its levels of detail NAME_lod1 and NAME_lod2 as far as `coarsest`.
    pub fn add(&mut self, name: &str, coarsest: Detail, build: impl Fn(&mut Model)) {
        for (detail, suffix) in [
            (Detail::Near, ""),
            (Detail::Middle, "_lod1"),
            (Detail::Far, "_lod2"),
        ] {
            if detail >= coarsest {
                self.text += &format!("o {name}{suffix}\n");
                self.add_shape(&Model::build(detail, &build));
            }
        }
    }

    fn add_shape(&mut self, shape: &Shape) {
        let normals = corner_normals(shape);
        let mut by_material = BTreeMap::<_, Vec<(&Face, &Vec<Vec3>)>>::new();
        for (face, normals) in shape.faces.iter().zip(&normals) {
            let material = face.material;
            let known = self.materials.entry(material.name).or_insert(material);
            assert!(*known == material, "two materials are {}", material.name);
            let faces = by_material.entry(material.name).or_default();
            faces.push((face, normals));
        }
        for (name, faces) in by_material {
            // A face with no normals is read as flat.
            let is_smooth = faces.iter().any(|(face, _)| face.crease_angle > 0.0);
            let mut lines = format!("usemtl {name}\n");
            for (face, normals) in faces {
                lines += "f";
                for (&corner, &normal) in face.corners.iter().zip(normals) {
                    lines += &format!(" {}", self.position(shape.points[corner], face.material));
                    if is_smooth {
                        let line = format!("vn {}\n", numbers(normal, NORMAL_PLACES));
                        lines += &format!("//{}", declare(&mut self.text, &mut self.normals, line));
                    }
                }
                lines += "\n";
            }
            self.text += &lines;
        }
    }

    fn position(&mut self, point: Point, material: Material) -> usize {
        let mut line = format!("v {}", numbers(point.position, POSITION_PLACES));
        if point.brightness < 1.0 {
            let color = material.srgb() * point.brightness;
            line += &format!(" {}", numbers(color, VERTEX_COLOR_PLACES));
        }
        declare(&mut self.text, &mut self.positions, line + "\n")
    }

    pub fn obj_text(&self) -> &str {
        &self.text
    }

    pub fn mtl_text(&self) -> String {
        let mut text = format!("# Magenta of any brightness takes the accent colour.\n{NOTICE}");
        for (name, material) in &self.materials {
            let color = numbers(material.linear(), MATERIAL_PLACES);
            text += &format!("\nnewmtl {name}\nKd {color}\n");
            if material.glow > 0.0 {
                let glow = numbers(Vec3::splat(material.glow), MATERIAL_PLACES);
                text += &format!("Ke {glow}\n");
            }
        }
        text
    }
}

/// Writes a line unless it is already known, and returns its number among its kind.
fn declare(text: &mut String, known: &mut BTreeMap<String, usize>, line: String) -> usize {
    let next = known.len() + 1;
    *known.entry(line).or_insert_with_key(|line| {
        text.push_str(line);
        next
    })
}

/// With no trailing zeros, and no minus sign on a zero.
fn numbers(vector: Vec3, places: usize) -> String {
    let number = |value: f32| {
        let text = format!("{value:.places$}");
        match text.trim_end_matches('0').trim_end_matches('.') {
            "-0" => "0".to_owned(),
            short => short.to_owned(),
        }
    };
    vector.to_array().map(number).join(" ")
}
