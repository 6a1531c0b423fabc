//! A parsed glTF file with its buffers loaded, and checked access to what is in it.

use super::parse::{Parsed, parse};
use super::uri::{self, Resource};
use crate::model::limits::MAX_GLTF_MB;
use crate::model::source::ModelSource;
use crate::problem::Problem;
use gltf::json::root::Get;
use gltf::json::{self, Index, Root};
use std::borrow::Cow;
use std::fmt::Display;

/// An item of one of the file's top-level lists.
pub(super) trait Listed {
    /// The key of its list.
    const LIST: &str;
}

macro_rules! listed {
    ($($item:ty => $list:literal,)*) => {
        $(impl Listed for $item {
            const LIST: &str = $list;
        })*
    };
}

listed! {
    json::Accessor => "accessors",
    json::Buffer => "buffers",
    json::buffer::View => "bufferViews",
    json::Image => "images",
    json::Material => "materials",
    json::Mesh => "meshes",
    json::Node => "nodes",
    json::texture::Sampler => "samplers",
    json::Scene => "scenes",
    json::Skin => "skins",
    json::Texture => "textures",
}

pub(super) struct Document<'a> {
    pub file: &'a ModelSource<'a>,
    pub root: Root,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> Document<'a> {
    pub fn read(file: &'a ModelSource<'a>, bytes: &'a [u8]) -> Result<Self, Problem> {
        let Parsed { root, mut binary } = parse(file, bytes)?;
        let mut document = Self {
            file,
            root,
            buffers: Vec::new(),
        };
        let mut total_bytes = 0;
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let index = Index::<json::Buffer>::new(index as u32);
            let data = match &buffer.uri {
                Some(uri) => document.read_buffer(index, uri)?.into(),
                None => binary.take().ok_or_else(|| {
                    document.problem(
                        index,
                        "it has no `uri`, and there is no binary chunk for it",
                    )
                })?,
            };
            total_bytes += data.len() as u64;
            if total_bytes > MAX_GLTF_MB << 20 {
                let message =
                    format!("its buffers come to more than the limit of {MAX_GLTF_MB} MB");
                return Err(file.problem(message));
            }
            if (data.len() as u64) < buffer.byte_length.0 {
                return Err(document.cut_short(index, buffer, data.len()));
            }
            document.buffers.push(data);
        }
        Ok(document)
    }

    fn read_buffer(&self, index: Index<json::Buffer>, uri: &str) -> Result<Vec<u8>, Problem> {
        match uri::resolve(uri).map_err(|message| self.problem(index, message))? {
            Resource::Embedded(bytes) => Ok(bytes),
            Resource::File(path) => {
                (self.file.read_file)(&path, MAX_GLTF_MB).map_err(|problem| Problem {
                    message: format!(
                        "the geometry of {} is missing: {}",
                        self.file.name, problem.message
                    ),
                    ..problem
                })
            }
        }
    }

    fn cut_short(&self, index: Index<json::Buffer>, buffer: &json::Buffer, size: usize) -> Problem {
        let name = match buffer.uri.as_deref().map(uri::resolve) {
            Some(Ok(Resource::File(path))) => path.display().to_string(),
            _ => "it".to_owned(),
        };
        let expected = buffer.byte_length.0;
        let message = format!("{name} is cut short: it has {size} bytes of {expected}");
        self.problem(index, message)
    }

    /// A problem whose key is that of an item, such as `accessors[3]`.
    pub fn problem<T: Listed>(&self, index: Index<T>, message: impl Display) -> Problem {
        let key = format!("{}[{index}]", T::LIST);
        self.file.problem(message).with_key(key)
    }

    pub fn get<T: Listed>(&self, index: Index<T>) -> Result<&T, Problem>
    where
        Root: Get<T>,
    {
        self.root
            .get(index)
            .ok_or_else(|| self.problem(index, "it is referred to, and is not in the file"))
    }

    pub fn view_bytes(&self, index: Index<json::buffer::View>) -> Result<&[u8], Problem> {
        let view = self.get(index)?;
        self.get(view.buffer)?;
        let buffer = &self.buffers[view.buffer.value()];
        let offset = view.byte_offset.unwrap_or_default().0;
        byte_range(buffer, offset, view.byte_length.0)
            .ok_or_else(|| self.problem(index, "it reaches past the end of its buffer"))
    }
}

/// `None` if the range is not wholly inside.
pub(super) fn byte_range(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    let rest = bytes.get(usize::try_from(offset).ok()?..)?;
    rest.get(..usize::try_from(length).ok()?)
}
