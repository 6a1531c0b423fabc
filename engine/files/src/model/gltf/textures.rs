//! Loads a glTF's images, from inside the file or beside it. One that is missing is reported, and
//! the import goes on.

use super::document::Document;
use super::uri::{self, Resource};
use crate::model::textures::{self, ImageLoader};
use crate::problem::Problem;
use apsis_scene::Image;
use gltf::json::{self, Index};
use image::{DynamicImage, RgbaImage};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// What the gltf crate gives as the `source` of a texture that has none.
const NO_SOURCE: usize = u32::MAX as usize;

/// What a material makes of its texture's alpha.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Alpha {
    Opaque,
    /// Cut out where it is under this value.
    Mask(u8),
    /// Cut out where it is under a half, unless that leaves nothing.
    Blend,
}

impl Alpha {
    fn apply(self, image: RgbaImage) -> Image {
        match self {
            Self::Opaque => textures::opaque(image),
            Self::Mask(cutoff) => textures::masked(image, cutoff),
            Self::Blend => textures::cut_out(image),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TextureKey {
    source: Index<json::Image>,
    alpha: Alpha,
}

#[derive(Default)]
pub(super) struct TextureTable {
    loader: ImageLoader,
    loaded: HashMap<TextureKey, Arc<Image>>,
    failed: HashSet<Index<json::Image>>,
    hidden: Option<Arc<Image>>,
    pub missing: Vec<Problem>,
}

impl TextureTable {
    /// A texture that cuts everything away.
    pub fn hidden(&mut self) -> Arc<Image> {
        let create = || Arc::new(textures::invisible());
        self.hidden.get_or_insert_with(create).clone()
    }

    /// `None` if its image does not load.
    pub fn get(
        &mut self,
        document: &Document<'_>,
        texture: Index<json::Texture>,
        alpha: Alpha,
    ) -> Result<Option<Arc<Image>>, Problem> {
        let source = document.get(texture)?.source;
        if source.value() == NO_SOURCE {
            let problem = document.problem(texture, "it has no PNG or JPEG image");
            self.missing.push(textures::missing(problem));
            return Ok(None);
        }
        let key = TextureKey { source, alpha };
        if !self.loaded.contains_key(&key) && !self.failed.contains(&source) {
            match self.load(document, source) {
                Ok(image) => {
                    let texture = alpha.apply(image.into_rgba8());
                    self.loaded.insert(key, Arc::new(texture));
                }
                Err(problem) => {
                    self.failed.insert(source);
                    self.missing.push(textures::missing(problem));
                }
            }
        }
        Ok(self.loaded.get(&key).cloned())
    }

    fn load(
        &mut self,
        document: &Document<'_>,
        index: Index<json::Image>,
    ) -> Result<DynamicImage, Problem> {
        let json = document.get(index)?;
        let problem = |message: String| document.problem(index, message);
        let decoded = match (&json.uri, json.buffer_view) {
            (Some(uri), _) => match uri::resolve(uri).map_err(problem)? {
                Resource::File(path) => return self.loader.load(document.file, &path),
                Resource::Embedded(bytes) => self.loader.decode(&bytes),
            },
            (None, Some(view)) => self.loader.decode(document.view_bytes(view)?),
            (None, None) => Err("it has neither a `uri` nor a `bufferView`".to_owned()),
        };
        decoded.map_err(problem)
    }
}
