//! Surfaces as OBJ, with a colour after each vertex, and their materials.

use super::Surface;
use crate::output::save_with;
use crate::{FileKind, Problem, check_output, save};
use std::io::{BufWriter, Write};
use std::path::Path;

pub(super) fn write(surfaces: &[Surface], path: &Path) -> Result<(), Problem> {
    // In an OBJ, a space or a `#` in the library's name would end it.
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(
            |c: char| c.is_whitespace() || c.is_control() || c == '#',
            "_",
        );
    let library = format!("{stem}.mtl");
    let material = |surface: &Surface| {
        format!(
            "newmtl {}\nKd 1 1 1\nKs 0 0 0\nd {}\n\n",
            surface.name, surface.opacity
        )
    };
    check_output(path, FileKind::Obj)?;
    save(
        &path.with_file_name(&library),
        FileKind::PlanetMaterials,
        surfaces.iter().map(material).collect::<String>(),
    )?;
    save_with(path, FileKind::Obj, |file| {
        let mut file = BufWriter::new(file);
        let mut first = 1;
        writeln!(file, "mtllib {library}")?;
        for Surface {
            name, mesh, colors, ..
        } in surfaces
        {
            writeln!(file, "o {name}\nusemtl {name}")?;
            for (at, color) in mesh
                .positions
                .iter()
                .zip(colors.iter().map(|color| color.encoded()))
            {
                writeln!(
                    file,
                    "v {} {} {} {:.3} {:.3} {:.3}",
                    at.x, at.y, at.z, color.x, color.y, color.z
                )?;
            }
            mesh.normals.iter().try_for_each(|normal| {
                writeln!(file, "vn {:.4} {:.4} {:.4}", normal.x, normal.y, normal.z)
            })?;
            for [a, b, c] in mesh
                .triangles
                .iter()
                .map(|corners| corners.map(|corner| corner + first))
            {
                writeln!(file, "f {a}//{a} {b}//{b} {c}//{c}")?;
            }
            first += mesh.positions.len() as u32;
        }
        file.flush()
    })
}

/// Whether an MTL file holds nothing that an export does not write.
pub(crate) fn is_exported_mtl(text: &str) -> bool {
    const LINES: [&str; 7] = [
        "newmtl Terrain",
        "newmtl Sea",
        "Kd 1 1 1",
        "Ks 0 0 0",
        "d 1",
        "d 0.85",
        "",
    ];
    text.lines().all(|line| LINES.contains(&line))
}
