//! Reads the elements of an accessor, of any component type, dense or sparse.
//!
//! Elements are read one at a time, as many primitives may each use a little of one large accessor.

use super::document::{Document, byte_range};
use crate::model::limits::MAX_GLTF_TRIANGLES;
use crate::problem::Problem;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

/// The indices of the largest model.
const MAX_ELEMENTS: u64 = 3 * MAX_GLTF_TRIANGLES;

/// Elements that have been checked to lie within their bytes.
#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    /// In bytes.
    stride: usize,
}

impl<'a> Elements<'a> {
    /// `None` if they overlap or do not fit. `size` is the bytes of one element.
    fn new(view: &'a [u8], offset: u64, count: u64, size: usize, stride: usize) -> Option<Self> {
        let length = match count.checked_sub(1) {
            Some(last) => last.checked_mul(stride as u64)?.checked_add(size as u64)?,
            None => 0,
        };
        let bytes = byte_range(view, offset, length)?;
        (stride >= size).then_some(Self { bytes, stride })
    }

    /// The bytes from the start of an element on.
    fn at(self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..]
    }
}

/// Elements that replace some of an accessor's.
#[derive(Clone, Copy)]
struct Sparse<'a> {
    count: usize,
    /// In rising order.
    indices: Elements<'a>,
    index_type: ComponentType,
    values: Elements<'a>,
}

impl<'a> Sparse<'a> {
    fn index(&self, entry: usize) -> usize {
        component(self.indices.at(entry), self.index_type) as usize
    }

    /// A binary search.
    fn find(&self, index: usize) -> Option<&'a [u8]> {
        let mut range = 0..self.count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.index(middle).cmp(&index) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Greater => range.end = middle,
                std::cmp::Ordering::Equal => return Some(self.values.at(middle)),
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
pub(super) struct Accessor<'a> {
    pub count: usize,
    component_count: usize,
    component_type: ComponentType,
    is_normalized: bool,
    /// `None` if they are all zero.
    dense: Option<Elements<'a>>,
    sparse: Option<Sparse<'a>>,
}

impl<'a> Accessor<'a> {
    /// Fails unless it has one of these types, and all of its elements can be read.
    pub fn open(
        document: &'a Document<'_>,
        index: Index<json::Accessor>,
        types: &[Type],
    ) -> Result<Self, Problem> {
        let json = document.get(index)?;
        let problem = |message: &str| document.problem(index, message);
        let Checked::Valid(json::accessor::GenericComponentType(component_type)) =
            json.component_type
        else {
            return Err(problem("its `componentType` is not one of glTF's"));
        };
        let component_count = match json.type_ {
            Checked::Valid(found) if types.contains(&found) => found.multiplicity(),
            _ => {
                let expected = format!("{:?}", types[0]).to_uppercase();
                return Err(problem(&format!("its `type` should be {expected}")));
            }
        };
        let count = json.count.0;
        if count > MAX_ELEMENTS {
            return Err(problem(&format!(
                "it has {count} elements, and the limit is {MAX_ELEMENTS}, for \
                 {MAX_GLTF_TRIANGLES} triangles"
            )));
        }
        let mut accessor = Self {
            count: count as usize,
            component_count,
            component_type,
            is_normalized: json.normalized,
            dense: None,
            sparse: None,
        };
        if let Some(view) = json.buffer_view {
            let size = accessor.element_size();
            let stride = match document.get(view)?.byte_stride {
                Some(json::buffer::Stride(stride)) if stride > 0 => stride,
                _ => size,
            };
            let offset = json.byte_offset.unwrap_or_default().0;
            let dense = Elements::new(document.view_bytes(view)?, offset, count, size, stride);
            accessor.dense = Some(dense.ok_or_else(|| {
                problem(&format!(
                    "its {count} elements do not fit in bufferViews[{view}]"
                ))
            })?);
        }
        if let Some(json) = &json.sparse {
            let indices = document.view_bytes(json.indices.buffer_view)?;
            let values = document.view_bytes(json.values.buffer_view)?;
            let sparse = accessor.open_sparse(json, indices, values);
            accessor.sparse = Some(sparse.ok_or_else(|| problem("its `sparse` data is damaged"))?);
        }
        Ok(accessor)
    }

    fn open_sparse(
        &self,
        json: &json::accessor::sparse::Sparse,
        indices: &'a [u8],
        values: &'a [u8],
    ) -> Option<Sparse<'a>> {
        let Checked::Valid(json::accessor::IndexComponentType(index_type)) =
            json.indices.component_type
        else {
            return None;
        };
        let packed = |view, offset, size| Elements::new(view, offset, json.count.0, size, size);
        let sparse = Sparse {
            count: json.count.0 as usize,
            indices: packed(indices, json.indices.byte_offset.0, index_type.size())?,
            index_type,
            values: packed(values, json.values.byte_offset.0, self.element_size())?,
        };
        (sparse.count == 0 || sparse.index(sparse.count - 1) < self.count).then_some(sparse)
    }

    /// In bytes.
    fn element_size(&self) -> usize {
        self.component_count * self.component_type.size()
    }

    /// For integers that can only mean fractions, whatever the file says of them.
    pub fn normalized(self) -> Self {
        Self {
            is_normalized: true,
            ..self
        }
    }

    /// The first `N` components of an element, with zero for any that it lacks. `index` must be
    /// under `count`.
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let mut values = [0.0; N];
        let replaced = self.sparse.and_then(|sparse| sparse.find(index));
        let Some(bytes) = replaced.or_else(|| Some(self.dense?.at(index))) else {
            return values;
        };
        let components = bytes.chunks_exact(self.component_type.size());
        for (value, bytes) in values.iter_mut().zip(components.take(self.component_count)) {
            *value = component(bytes, self.component_type);
            if self.is_normalized {
                *value = normalize(*value, self.component_type);
            }
        }
        values
    }
}

/// The little-endian number at the start of `bytes`.
fn component(bytes: &[u8], component_type: ComponentType) -> f64 {
    let half = || [bytes[0], bytes[1]];
    let word = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    match component_type {
        ComponentType::I8 => bytes[0].cast_signed().into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes(half()).into(),
        ComponentType::U16 => u16::from_le_bytes(half()).into(),
        ComponentType::U32 => u32::from_le_bytes(word()).into(),
        ComponentType::F32 => f32::from_le_bytes(word()).into(),
    }
}

/// An integer as a fraction of the greatest of its type.
fn normalize(value: f64, component_type: ComponentType) -> f64 {
    let greatest: f64 = match component_type {
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 | ComponentType::F32 => return value,
    };
    (value / greatest).max(-1.0)
}
