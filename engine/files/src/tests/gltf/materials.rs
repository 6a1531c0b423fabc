//! A glTF's colours, textures, alpha and glow.

use super::builder::{Gltf, UNSIGNED_BYTE};
use crate::tests::models::{base_color_texture, encode_image};
use apsis_scene::{Material, Sampler, Wrap};
use glam::{Vec2, Vec3, vec2, vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use std::sync::Arc;

/// A row of red pixels.
fn png(alphas: &[u8]) -> Vec<u8> {
    let pixel = |x: u32, _| Rgba([255, 0, 0, alphas[x as usize]]);
    let image = RgbaImage::from_fn(alphas.len() as u32, 1, pixel);
    encode_image(image, ImageFormat::Png)
}

/// A triangle whose base colour is texture 0, which is inside the file.
fn textured(alphas: &[u8]) -> Gltf {
    let mut file = Gltf::triangle();
    file.json["images"] = json!([{ "bufferView": file.add_view(&png(alphas)) }]);
    file.json["textures"] = json!([{ "source": 0 }]);
    file.set_material(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    file
}

fn material_of(file: &Gltf) -> Arc<Material> {
    file.mesh().submeshes[0].material.clone().unwrap()
}

#[test]
fn the_factor_and_the_vertex_colours_are_linear_and_multiply() {
    let mut file = Gltf::triangle();
    assert_eq!(file.mesh().vertices[0].color, [255, 255, 255, 0]);
    let factor = [0.799103, 0.215861, 1.0, 1.0];
    let extensions = json!({ "KHR_materials_pbrSpecularGlossiness": { "diffuseFactor": factor } });
    for material in [
        json!({ "extensions": extensions }),
        json!({ "pbrMetallicRoughness": { "baseColorFactor": factor } }),
    ] {
        file.set_material(material);
        assert_eq!(file.mesh().vertices[0].color, [0xe7, 0x80, 0xff, 0]);
    }
    file.set_attribute("COLOR_0", &[[0.0, 1.0, 0.5]; 3]);
    assert_eq!(file.mesh().vertices[0].color, [0, 0x80, 188, 0]);
    let bytes = file.add_accessor(UNSIGNED_BYTE, &[[255_u8, 0, 128, 255]; 3]);
    file.primitive()["attributes"]["COLOR_0"] = bytes.into();
    assert_eq!(file.mesh().vertices[0].color, [0xe7, 0, 188, 0]);
}

#[test]
fn a_texture_is_read_from_a_view_a_data_uri_or_a_file() {
    let mut file = textured(&[255]);
    let bytes = png(&[255]);
    let data_uri = format!(
        "data:image/png,{}",
        percent_encode(&bytes, NON_ALPHANUMERIC)
    );
    for image in [
        file.json["images"][0].clone(),
        json!({ "uri": data_uri }),
        json!({ "uri": "art/red%20dot.png" }),
    ] {
        file.json["images"][0] = image;
        let model = file.load_beside(&[("art/red dot.png", &bytes)]).unwrap();
        let texture = base_color_texture(&model.mesh(|_| true));
        assert_eq!(texture.pixels, [255, 0, 0, 255]);
    }
}

#[test]
fn a_texture_that_does_not_load_is_named_once_and_nothing_glows_for_it() {
    for (uri, named) in [
        (
            "gone.png",
            "gone.png: the texture is missing: there is no such file",
        ),
        (
            "data:image/png;base64,AAAA",
            "images[0]: the texture is missing",
        ),
        ("file:red.png", "`file:red.png` is refused"),
    ] {
        let mut file = textured(&[255]);
        file.json["images"][0] = json!({ "uri": uri });
        file.json["materials"][0]["emissiveFactor"] = json!([1, 1, 1]);
        file.json["materials"][0]["emissiveTexture"] = json!({ "index": 0 });
        let model = file.load_beside(&[("red.png", &png(&[255]))]).unwrap();
        let [problem] = &model.missing[..] else {
            panic!("{:?}", model.missing);
        };
        assert!(problem.to_string().contains(named), "{problem}");
        assert!(model.mesh(|_| true).submeshes[0].material.is_none());
    }
}

#[test]
fn coordinates_come_from_the_named_set_through_its_transform() {
    let mut file = textured(&[255]);
    file.set_attribute("TEXCOORD_0", &[[0.25, 0.75]; 3]);
    file.set_attribute("TEXCOORD_1", &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    let mut assert_uvs = |info: Value, expected: [Vec2; 3]| {
        file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = info;
        for (vertex, uv) in file.mesh().vertices.iter().zip(expected) {
            assert!(vertex.uv.abs_diff_eq(uv, 1e-6), "{}, not {uv}", vertex.uv);
        }
    };
    assert_uvs(json!({ "index": 0 }), [vec2(0.25, 0.75); 3]);
    assert_uvs(
        json!({ "index": 0, "texCoord": 1 }),
        [Vec2::ZERO, Vec2::X, Vec2::Y],
    );
    // A quarter turn about the image's lower left corner, which stays within the image.
    let transform = json!({
        "texCoord": 1,
        "offset": [0, 1],
        "rotation": std::f32::consts::FRAC_PI_2,
        "scale": [0.5, 0.25],
    });
    assert_uvs(
        json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } }),
        [vec2(0.0, 1.0), vec2(0.0, 0.5), vec2(0.25, 1.0)],
    );
}

#[test]
fn each_alpha_mode_keeps_the_texels_that_it_should() {
    for (mode, cutoff, opacity, expected) in [
        ("OPAQUE", 0.5, 0.0, "#####"),
        ("MASK", 0.5, 1.0, "..###"),
        ("MASK", 0.2, 1.0, ".####"),
        ("MASK", 0.9, 1.0, "....#"),
        ("MASK", 1.0, 1.0, "....#"),
        ("MASK", 0.0, 1.0, "#####"),
        ("MASK", 0.3, 0.5, "...##"),
        ("MASK", 0.5, 0.4, "."),
        ("BLEND", 0.9, 0.3, "..###"),
        ("BLEND", 0.5, 0.0, "."),
    ] {
        let mut file = textured(&[0, 60, 130, 200, 255]);
        let material = &mut file.json["materials"][0];
        material["alphaMode"] = mode.into();
        material["alphaCutoff"] = cutoff.into();
        material["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 1, opacity]);
        let texture = base_color_texture(&file.mesh());
        let texels = texture.pixels.chunks(4).take(texture.width as usize);
        let kept: String = texels
            .map(|texel| if texel[3] >= 128 { '#' } else { '.' })
            .collect();
        assert_eq!(kept, expected, "{mode} {cutoff} {opacity}");
        assert_eq!(texture.alpha_tested, expected.contains('.'));
    }
}

#[test]
fn emission_is_the_factor_times_the_strength_and_an_unlit_material_has_none() {
    let mut file = textured(&[0]);
    file.set_material(json!({
        "emissiveFactor": [1, 0.5, 0],
        "emissiveTexture": { "index": 0 },
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
    }));
    let material = material_of(&file);
    assert_eq!(material.emissive, vec3(4.0, 2.0, 0.0));
    assert_eq!(
        material.emissive_texture.as_ref().unwrap().pixels,
        [255, 0, 0, 255]
    );

    file.json["materials"][0]["extensions"]["KHR_materials_unlit"] = json!({});
    let material = material_of(&file);
    assert!(material.unlit && material.emissive == Vec3::ZERO);
}

#[test]
fn a_sampler_keeps_its_wrap_modes_and_its_sharp_texels() {
    let mut file = textured(&[255]);
    file.json["samplers"] = json!([{ "magFilter": 9728, "wrapS": 33071, "wrapT": 33648 }]);
    file.json["textures"][0]["sampler"] = 0.into();
    let expected = Sampler {
        wrap_u: Wrap::Clamp,
        wrap_v: Wrap::Mirror,
        nearest: true,
    };
    assert_eq!(material_of(&file).sampler, expected);
}

#[test]
fn materials_that_differ_only_in_colour_are_drawn_together() {
    let mut file = textured(&[255]);
    let white = file.json["materials"][0].clone();
    let mut blue = white.clone();
    blue["pbrMetallicRoughness"]["baseColorFactor"] = json!([0, 0, 1, 1]);
    file.json["materials"] = json!([white, {}, blue]);
    let primitive = |material| json!({ "attributes": { "POSITION": 0 }, "material": material });
    file.json["meshes"][0]["primitives"] = (0..3).map(primitive).collect();
    let ranges: Vec<_> = file
        .mesh()
        .submeshes
        .into_iter()
        .map(|part| part.indices)
        .collect();
    assert_eq!(ranges, [0..6, 6..9]);
}
