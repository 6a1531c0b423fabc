//! Writes surfaces as an OBJ with vertex colours, and an MTL file beside it.

use super::surfaces::Surface;
use crate::file_kind::FileKind;
use crate::output::{check_output, save, save_with};
use crate::problem::Problem;
use glam::Vec3;
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub(super) fn write(surfaces: &[Surface], path: &Path) -> Result<(), Problem> {
    // Checked first, so that no MTL file is left behind for an OBJ that is refused.
    check_output(path, FileKind::Obj)?;
    let mtl_name = mtl_name(path);
    let mtl: String = surfaces
        .iter()
        .map(|surface| surface.material.to_mtl())
        .collect();
    save(
        &path.with_file_name(&mtl_name),
        FileKind::PlanetMaterials,
        mtl,
    )?;

    save_with(path, FileKind::Obj, |file| {
        let mut file = BufWriter::new(file);
        writeln!(file, "mtllib {mtl_name}")?;
        let mut first_vertex = 1;
        for surface in surfaces {
            write_surface(&mut file, surface, first_vertex)?;
            first_vertex += surface.mesh.positions.len() as u32;
        }
        file.flush()
    })
}

/// A space or a `#` would end the name in an `mtllib` statement, so each is replaced.
fn mtl_name(obj_path: &Path) -> String {
    let stem = obj_path.file_stem().unwrap_or_default().to_string_lossy();
    let is_unsafe = |c: char| c.is_whitespace() || c.is_control() || c == '#';
    format!("{}.mtl", stem.replace(is_unsafe, "_"))
}

/// `first_vertex` is the index, within the whole file, of the surface's first vertex.
fn write_surface(file: &mut impl Write, surface: &Surface, first_vertex: u32) -> io::Result<()> {
    let name = surface.material.name;
    writeln!(file, "o {name}\nusemtl {name}")?;
    for (Vec3 { x, y, z }, color) in surface.mesh.positions.iter().zip(&surface.colors) {
        let [red, green, blue] = color.srgb().to_array();
        writeln!(file, "v {x} {y} {z} {red:.3} {green:.3} {blue:.3}")?;
    }
    for Vec3 { x, y, z } in &surface.mesh.normals {
        writeln!(file, "vn {x:.4} {y:.4} {z:.4}")?;
    }
    for triangle in &surface.mesh.triangles {
        let [a, b, c] = triangle.map(|index| first_vertex + index);
        writeln!(file, "f {a}//{a} {b}//{b} {c}//{c}")?;
    }
    Ok(())
}
