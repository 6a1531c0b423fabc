//! The colours and textures of an OBJ's faces. What is missing is reported, and the import goes on.

use super::mtl::load_libraries;
use crate::model::source::ModelSource;
use crate::model::textures::{self, ImageLoader};
use crate::problem::{Problem, excerpt};
use apsis_scene::Material;
use glam::DVec3;
use image::DynamicImage;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

/// The sRGB colour of a face with no material.
const DEFAULT_COLOR: DVec3 = DVec3::splat(0.8);
/// What exporters write after `usemtl` for a face with no material.
const NULL_MATERIAL_NAMES: [&str; 3] = ["", "(null)", "None"];

pub(super) struct FaceMaterial {
    /// sRGB, from 0 to 1.
    pub color: DVec3,
    pub glow: f64,
    pub textured: Option<Arc<Material>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TextureKey {
    color_map: Option<String>,
    opacity_map: Option<String>,
}

#[derive(Clone)]
struct LoadedTexture {
    /// The colour map and the opacity map, combined. `None` if neither loaded.
    material: Option<Arc<Material>>,
    has_color_map: bool,
}

/// The materials that one OBJ uses. Their textures are loaded on first use.
pub(super) struct MaterialTable {
    /// By material id.
    definitions: Vec<tobj::Material>,
    texture_cache: BTreeMap<TextureKey, LoadedTexture>,
    images: ImageLoader,
    pub missing: Vec<Problem>,
}

impl MaterialTable {
    pub fn load(
        file: &ModelSource<'_>,
        libraries: &BTreeSet<String>,
        ids: &BTreeMap<String, usize>,
    ) -> Self {
        let mut missing = Vec::new();
        let library = load_libraries(file, libraries, &mut missing);
        // If a library has a problem, that already explains the materials that are not found.
        let libraries_loaded = missing.is_empty();
        let mut definitions = vec![tobj::Material::default(); ids.len()];
        for (name, id) in ids {
            if let Some(definition) = library.get(name) {
                definitions[*id] = definition.clone();
            } else if libraries_loaded && !NULL_MATERIAL_NAMES.contains(&name.as_str()) {
                let name = excerpt(name);
                missing.push(file.problem(format!("no MTL file has the material `{name}`")));
            }
        }
        Self {
            definitions,
            texture_cache: BTreeMap::new(),
            images: ImageLoader::default(),
            missing,
        }
    }

    /// The table as a library in which each material's name is its id.
    pub fn for_tobj(&self) -> tobj::MTLLoadResult {
        let ids = (0..self.definitions.len()).map(|id| (id.to_string(), id));
        Ok((self.definitions.clone(), ids.collect()))
    }

    pub fn resolve(&mut self, file: &ModelSource<'_>, id: Option<usize>) -> FaceMaterial {
        let definition = match id {
            Some(id) => self.definitions[id].clone(),
            None => tobj::Material::default(),
        };
        let key = TextureKey {
            color_map: definition.diffuse_texture,
            opacity_map: definition.dissolve_texture,
        };
        let texture = self.texture(file, key);
        // Exporters leave any colour at all beside a colour map, even black, so it must not tint.
        let color = if texture.has_color_map {
            DVec3::ONE
        } else {
            definition.diffuse.map_or(DEFAULT_COLOR, linear_to_srgb)
        };
        let emissive = DVec3::from_array(definition.emissive.unwrap_or_default());
        FaceMaterial {
            color,
            glow: emissive.max_element().max(0.0),
            textured: texture.material,
        }
    }

    fn texture(&mut self, file: &ModelSource<'_>, key: TextureKey) -> LoadedTexture {
        if let Some(texture) = self.texture_cache.get(&key) {
            return texture.clone();
        }
        let color = self.load_image(file, key.color_map.as_deref());
        // The opacity map is often the colour map again, whose alpha is used in any case.
        let opacity = if key.opacity_map == key.color_map {
            None
        } else {
            self.load_image(file, key.opacity_map.as_deref())
        };
        let texture = LoadedTexture {
            has_color_map: color.is_some(),
            material: textures::combine(color, opacity).map(|image| {
                Arc::new(Material {
                    base_color_texture: Some(Arc::new(image)),
                    ..Material::default()
                })
            }),
        };
        self.texture_cache.insert(key, texture.clone());
        texture
    }

    fn load_image(&mut self, file: &ModelSource<'_>, name: Option<&str>) -> Option<DynamicImage> {
        match self.images.load(file, Path::new(name?)) {
            Ok(image) => Some(image),
            Err(problem) => {
                self.missing.push(textures::missing(problem));
                None
            }
        }
    }
}

/// An MTL's colours are linear, as Blender writes and reads them.
fn linear_to_srgb(linear: [f64; 3]) -> DVec3 {
    let encode = |channel: f64| f64::from(fast_srgb8::f32_to_srgb8(channel as f32)) / 255.0;
    DVec3::from_array(linear.map(encode))
}
