//! Turns glTF's materials into vertex colours and the renderer's materials.

use super::document::Document;
use super::textures::{Alpha, TextureTable};
use crate::problem::Problem;
use apsis_scene::{Image, Material, Sampler, Wrap};
use glam::{Affine2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use std::collections::HashMap;
use std::sync::Arc;

/// Far into bloom already, and well within what a half float holds.
const MAX_EMISSIVE: f32 = 100.0;

/// What a primitive takes from its material.
#[derive(Clone)]
pub(super) struct Surface {
    /// Linear. It multiplies the vertex colours.
    pub base_color: Vec3,
    /// `None` if it has no texture.
    pub mapping: Option<Mapping>,
    pub material: Option<Arc<Material>>,
}

/// Where a texture's coordinates come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mapping {
    /// The `n` of `TEXCOORD_n`.
    pub set: u32,
    pub transform: Affine2,
}

impl Mapping {
    fn of(info: &Info) -> Self {
        let extensions = info.extensions.as_ref();
        let Some(json) = extensions.and_then(|all| all.texture_transform.as_ref()) else {
            return Self {
                set: info.tex_coord,
                transform: Affine2::IDENTITY,
            };
        };
        Self {
            set: json.tex_coord.unwrap_or(info.tex_coord),
            // The angle is counter-clockwise in the image, whose V runs down.
            transform: Affine2::from_scale_angle_translation(
                json.scale.0.into(),
                -json.rotation.0,
                json.offset.0.into(),
            ),
        }
    }
}

/// Materials with equal keys differ in their base colours at most, and are drawn together.
#[derive(PartialEq, Eq, Hash)]
struct MaterialKey {
    textures: [Option<*const Image>; 2],
    emissive_bits: [u32; 3],
    unlit: bool,
    sampler: Sampler,
}

impl MaterialKey {
    fn of(material: &Material) -> Self {
        let textures = [&material.base_color_texture, &material.emissive_texture];
        Self {
            textures: textures.map(|texture| texture.as_ref().map(Arc::as_ptr)),
            emissive_bits: material.emissive.to_array().map(f32::to_bits),
            unlit: material.unlit,
            sampler: material.sampler,
        }
    }
}

/// The materials of one file, each read on first use.
#[derive(Default)]
pub(super) struct MaterialTable {
    surfaces: HashMap<Index<json::Material>, Surface>,
    shared: HashMap<MaterialKey, Arc<Material>>,
    textures: TextureTable,
    warnings: Vec<Problem>,
}

impl MaterialTable {
    pub fn resolve(
        &mut self,
        document: &Document<'_>,
        index: Option<Index<json::Material>>,
    ) -> Result<Surface, Problem> {
        let Some(index) = index else {
            return Ok(Surface {
                base_color: Vec3::ONE,
                mapping: None,
                material: None,
            });
        };
        if !self.surfaces.contains_key(&index) {
            let surface = self.read(document, index)?;
            self.surfaces.insert(index, surface);
        }
        Ok(self.surfaces[&index].clone())
    }

    /// What did not load, or is not drawn as the file means it.
    pub fn into_warnings(mut self) -> Vec<Problem> {
        self.textures.missing.append(&mut self.warnings);
        self.textures.missing
    }

    fn read(
        &mut self,
        document: &Document<'_>,
        index: Index<json::Material>,
    ) -> Result<Surface, Problem> {
        let json = document.get(index)?;
        let extensions = json.extensions.as_ref();
        let (base_color, base_color_info) = base_color(json);
        let mut material = Material {
            unlit: extensions.is_some_and(|all| all.unlit.is_some()),
            ..Material::default()
        };
        // A vertex has one pair of texture coordinates, and the base colour has first claim on it.
        let mut mapped_by = None;

        match (alpha_rule(json, base_color.w), base_color_info) {
            (None, _) => material.base_color_texture = Some(self.textures.hidden()),
            (Some(alpha), Some(info)) => {
                material.base_color_texture = self.textures.get(document, info.index, alpha)?;
                mapped_by = material.base_color_texture.as_ref().and(Some(info));
            }
            (Some(_), None) => {}
        }

        if !material.unlit {
            material.emissive = emissive(json);
        }
        if material.emissive != Vec3::ZERO
            && let Some(info) = &json.emissive_texture
        {
            material.emissive_texture = self.textures.get(document, info.index, Alpha::Opaque)?;
            if material.emissive_texture.is_none() {
                // Without the texture that says where it glows, all of it would.
                material.emissive = Vec3::ZERO;
            } else if Mapping::of(mapped_by.get_or_insert(info)) != Mapping::of(info) {
                let message = "its emissive texture is drawn with the coordinates of its base \
                               colour texture, and not with its own";
                self.warnings.push(document.problem(index, message));
            }
        }
        if let Some(info) = mapped_by {
            material.sampler = sampler(document, info)?;
        }
        Ok(Surface {
            base_color: base_color.truncate(),
            mapping: mapped_by.map(Mapping::of),
            material: self.share(material),
        })
    }

    /// `None` for a material that adds nothing to the vertex colours.
    fn share(&mut self, material: Material) -> Option<Arc<Material>> {
        let key = MaterialKey::of(&material);
        if key == MaterialKey::of(&Material::default()) {
            return None;
        }
        let shared = self.shared.entry(key).or_insert_with(|| material.into());
        Some(shared.clone())
    }
}

/// The factor and the texture.
fn base_color(json: &json::Material) -> (Vec4, Option<&Info>) {
    let extensions = json.extensions.as_ref();
    if let Some(pbr) = extensions.and_then(|all| all.pbr_specular_glossiness.as_ref()) {
        return (pbr.diffuse_factor.0.into(), pbr.diffuse_texture.as_ref());
    }
    let pbr = &json.pbr_metallic_roughness;
    (
        pbr.base_color_factor.0.into(),
        pbr.base_color_texture.as_ref(),
    )
}

fn emissive(json: &json::Material) -> Vec3 {
    let extensions = json.extensions.as_ref();
    let strength = extensions
        .and_then(|all| all.emissive_strength.as_ref())
        .map_or(1.0, |extension| extension.emissive_strength.0);
    let color = Vec3::from(json.emissive_factor.0) * strength;
    if !color.is_finite() {
        return Vec3::ZERO;
    }
    // It is dimmed as a whole, to keep its hue.
    color.max(Vec3::ZERO) / (color.max_element() / MAX_EMISSIVE).max(1.0)
}

/// `opacity` is the alpha of the base colour factor. `None` if that alone cuts everything away.
fn alpha_rule(json: &json::Material, opacity: f32) -> Option<Alpha> {
    let cutoff = json.alpha_cutoff.unwrap_or_default().0;
    match json.alpha_mode {
        Checked::Valid(AlphaMode::Mask) if cutoff > 0.0 => {
            (opacity >= cutoff).then(|| Alpha::Mask((255.0 * cutoff / opacity).ceil() as u8))
        }
        // Glass and water stay in sight, however thin, since they collide.
        Checked::Valid(AlphaMode::Blend) => (opacity > 0.0).then_some(Alpha::Blend),
        _ => Some(Alpha::Opaque),
    }
}

fn sampler(document: &Document<'_>, info: &Info) -> Result<Sampler, Problem> {
    let Some(index) = document.get(info.index)?.sampler else {
        return Ok(Sampler::default());
    };
    let json = document.get(index)?;
    let wrap = |mode| match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        Checked::Valid(WrappingMode::Repeat) | Checked::Invalid => Wrap::Repeat,
    };
    Ok(Sampler {
        wrap_u: wrap(json.wrap_s),
        wrap_v: wrap(json.wrap_t),
        nearest: json.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
    })
}
