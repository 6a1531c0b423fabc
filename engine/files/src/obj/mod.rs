//! OBJ import. The text is tidied, read by tobj, cut into triangles, and given its materials.

mod materials;
mod textures;
mod tidy;
mod triangles;

use crate::paths::{folder_of, locate};
use crate::{Problem, Stamp, read_text};
use apsis_scene::{Mesh, Part};
use apsis_sim::Hull;
use glam::DVec3;
use materials::Materials;
use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

const LIMIT_MB: u64 = 300;
const MOST_TRIANGLES: usize = 2_000_000;

type ReadNeighbour<'a> = dyn Fn(&Path, u64) -> Result<Vec<u8>, Problem> + 'a;

/// Where an OBJ's text came from, and how to get the files that it names.
pub struct ObjFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// Reads a file relative to the OBJ, refusing one of more megabytes than given.
    pub neighbour: &'a ReadNeighbour<'a>,
    /// Hears how far the work is, from 0 to 1, and answers whether to go on.
    pub progress: &'a dyn Fn(f32) -> bool,
}

/// Measured in the file's units, over the vertices that faces use.
#[derive(Debug)]
pub struct Obj {
    /// A name comes once for each material that it uses.
    objects: Vec<(String, Mesh)>,
    pub triangles: usize,
    pub area: f64,
    pub min: DVec3,
    pub max: DVec3,
    /// Materials and textures that could not be had. The geometry is whole without them.
    pub missing: Vec<Problem>,
    /// Each file that was read for it or looked for, as it was just before.
    pub sources: Vec<Stamp>,
}

pub fn load_obj(path: &Path, progress: &dyn Fn(f32) -> bool) -> Result<Obj, Problem> {
    let sources = RefCell::new(vec![Stamp::of(path)]);
    let folder = Stamp::of(&folder_of(path));
    let neighbour = &|name: &Path, limit_mb: u64| {
        let found = locate(&name.to_string_lossy(), path);
        sources.borrow_mut().push(Stamp::of(&found));
        crate::disk::read_bytes(&found, limit_mb)
    };
    let obj = read_obj(&ObjFile {
        name: &path.display().to_string(),
        text: &read_text(path, LIMIT_MB)?,
        neighbour,
        progress,
    })?;
    let mut sources = sources.take();
    // What is missing may yet be put beside the model, under a name that only resembles the one in the file.
    sources.extend((!obj.missing.is_empty()).then_some(folder));
    Ok(Obj { sources, ..obj })
}

pub fn read_obj(file: &ObjFile<'_>) -> Result<Obj, Problem> {
    let tidied = tidy::obj(file)?;
    let mut materials = Materials::load(file, &tidied.libraries, &tidied.materials);
    let options = tobj::LoadOptions {
        single_index: true,
        ..Default::default()
    };
    let loaded = tobj::load_obj_buf(&mut tidied.text.as_bytes(), &options, |_| {
        Ok(materials.for_tobj())
    });
    let (models, _) = loaded
        .map_err(|error| Problem::new(file.name, format!("cannot be read as an OBJ: {error}")))?;

    let mut obj = Obj {
        objects: Vec::new(),
        triangles: tidied.triangles,
        area: 0.0,
        min: DVec3::MAX,
        max: DVec3::MIN,
        missing: Vec::new(),
        sources: Vec::new(),
    };
    for model in models
        .into_iter()
        .filter(|model| !model.mesh.indices.is_empty())
    {
        file.go_on(0.8)?;
        for position in model.mesh.positions.chunks_exact(3).map(DVec3::from_slice) {
            obj.min = obj.min.min(position);
            obj.max = obj.max.max(position);
        }
        let (mesh, area) =
            triangles::mesh(&model.mesh, materials.finish(file, model.mesh.material_id));
        obj.area += area;
        obj.objects.push((model.name, mesh));
    }
    obj.missing = materials.missing;
    Ok(obj)
}

impl ObjFile<'_> {
    fn go_on(&self, progress: f32) -> Result<(), Problem> {
        if (self.progress)(progress) {
            Ok(())
        } else {
            Err(Problem::new(self.name, "the import was cancelled"))
        }
    }
}

impl Obj {
    /// The objects whose names `wanted` accepts, as one mesh with a part for each texture.
    pub fn mesh(&self, wanted: impl Fn(&str) -> bool) -> Mesh {
        let texture = |mesh: &Mesh| mesh.parts[0].texture.as_ref().map(Arc::as_ptr);
        let mut pieces: Vec<_> = self
            .objects
            .iter()
            .filter(|(name, _)| wanted(name))
            .map(|(_, mesh)| mesh)
            .collect();
        // By first use rather than by address, so that a model has the same triangles in the same order on every run.
        let mut first_uses = std::collections::HashMap::new();
        for (index, piece) in pieces.iter().enumerate() {
            first_uses.entry(texture(piece)).or_insert(index);
        }
        pieces.sort_by_key(|piece| first_uses[&texture(piece)]);
        let mut whole = Mesh::default();
        for alike in pieces.chunk_by(|a, b| texture(a) == texture(b)) {
            let start = whole.indices.len() as u32;
            for piece in alike {
                let base = whole.vertices.len() as u32;
                whole
                    .indices
                    .extend(piece.indices.iter().map(|index| base + index));
                whole.vertices.extend_from_slice(&piece.vertices);
            }
            whole.parts.push(Part {
                indices: start..whole.indices.len() as u32,
                texture: alike[0].parts[0].texture.clone(),
            });
        }
        whole
    }

    /// The whole model, to draw and to collide with.
    pub fn into_model(self) -> Option<(Arc<Mesh>, Arc<Hull>)> {
        let mut mesh = self.mesh(|_| true);
        drop(self);
        let corners = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let triangles = mesh.indices.as_chunks::<3>().0.to_vec();
        let (hull, ()) = rayon::join(|| Hull::new(corners, triangles), || mesh.make_lods());
        Some((Arc::new(mesh), Arc::new(hull?)))
    }
}
