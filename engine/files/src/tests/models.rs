//! OBJ import, with its materials and textures.

use crate::*;
use glam::Vec3;
use image::ImageFormat;
use std::path::Path;
use std::sync::Arc;

const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

/// Loads `model.obj` from a folder that holds these files.
fn load(files: &[(&str, &[u8])]) -> Result<LoadedModel, ModelError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        save(&folder.path().join(name), FileKind::Text, bytes).unwrap();
    }
    load_model(&folder.path().join("model.obj"), &|_| true)
}

pub(super) fn base_color_texture(mesh: &apsis_scene::Mesh) -> Arc<apsis_scene::Image> {
    let material = mesh.submeshes[0].material.as_ref().unwrap();
    material.base_color_texture.clone().unwrap()
}

pub(super) fn encode_image(pixels: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    pixels.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn red_image(format: ImageFormat) -> Vec<u8> {
    encode_image(
        image::RgbImage::from_pixel(4, 2, image::Rgb([255, 0, 0])),
        format,
    )
}

/// A square with the one material in `mtl`, beside some image files.
fn square_with_material(mtl: &str, images: &[(&str, &[u8])]) -> apsis_scene::Mesh {
    let obj = format!("mtllib My\\ Paints.mtl\n{SQUARE}usemtl own\nf 1 2 3 4");
    let mtl = format!("newmtl own\n{mtl}");
    let mut files = vec![
        ("model.obj", obj.as_bytes()),
        ("my paints.mtl", mtl.as_bytes()),
    ];
    files.extend(images);
    let obj = load(&files).unwrap();
    assert_eq!(obj.missing, []);
    obj.mesh(|_| true)
}

#[test]
fn all_spellings_of_a_square_give_two_triangles_of_area_four() {
    let spellings = [
        format!("{SQUARE}f 1 2 3 4").into_bytes(),
        format!("\u{feff}{SQUARE}f 1 2 3 4").into_bytes(),
        format!("{SQUARE}f 1 2 3 4 # the face")
            .replace('\n', " # a corner\r\n")
            .into_bytes(),
        format!("{SQUARE}f 1 2 \\\n 3 4").into_bytes(),
        format!("{SQUARE}f -4 -3 -2 -1").into_bytes(),
        format!("{SQUARE}vn 0 0 1\nvt 0.5\nf 1//1 2//1 3//1\nf 1/1 3/1 4/1").into_bytes(),
        format!("{}f 1 2 3 4", SQUARE.replacen('\n', " 1 0 0\n", 2)).into_bytes(),
        format!("{SQUARE}\tf\t1\t2\t3\t4\nl 1 2\np 3").into_bytes(),
        [b"# caf\xe9\n", format!("{SQUARE}f 1 2 3 4").as_bytes()].concat(),
    ];
    for bytes in spellings {
        let obj = load(&[("model.obj", &bytes)]).unwrap();
        assert_eq!(
            (obj.triangles, obj.area, obj.max.to_array()),
            (2, 4.0, [2.0, 2.0, 0.0]),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
        assert_eq!(obj.mesh(|_| true).indices.len(), 6);
    }
}

#[test]
fn corners_that_lack_an_attribute_do_not_shift_those_of_the_others() {
    // The first face comes before any attribute, and relative indices count from where they stand.
    let text = format!(
        "{SQUARE}f 1 2 3\nvt 0.25 0\nvn 1 0 0\nf 1/-1/-1 3/9/-1 -1//1\nvt 0.5 0\nvn 0 1 0\n\
         v 9 9 9 1 0 0"
    );
    let obj = load(&[("model.obj", text.as_bytes())]).unwrap();
    let mesh = obj.mesh(|_| true);
    let normals: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.normal).collect();
    let us: Vec<f32> = mesh.vertices.iter().map(|vertex| vertex.uv.x).collect();
    assert_eq!(normals, [[Vec3::Z; 3], [Vec3::X; 3]].concat());
    assert_eq!(us, [0.0, 0.0, 0.0, 0.25, 0.0, 0.0]);
    assert_eq!(obj.max.to_array(), [2.0, 2.0, 0.0]);
    assert_eq!(mesh.vertices[0].color, [204, 204, 204, 0]);
}

#[test]
fn a_concave_face_keeps_its_notch_from_whichever_corner_it_starts() {
    let mut corners = ["0 0", "3 0", "3 3", "2 3", "2 1", "1 1", "1 3", "0 3"];
    for _ in 0..corners.len() {
        corners.rotate_left(1);
        let text = corners.map(|corner| format!("v 5 {corner}\n")).concat() + "f 1 2 3 4 5 6 7 8";
        assert!((load(&[("model.obj", text.as_bytes())]).unwrap().area - 7.0).abs() < 1e-9);
    }
}

#[test]
fn materials_are_found_through_options_spaces_and_backslashes() {
    let obj = format!(
        "mtllib my paints.mtl\n{SQUARE}o a\nusemtl grey one\nf 1 2 3\no b\nusemtl\tred\nf 1 3 4"
    );
    let mtl = "newmtl grey one\nKd 0.5\nnewmtl red\nmap_Kd -s 1 1 1 -clamp on art\\red dot.png";
    let obj = load(&[
        ("model.obj", obj.as_bytes()),
        ("my paints.mtl", mtl.as_bytes()),
        ("art/red dot.png", &red_image(ImageFormat::Png)),
    ])
    .unwrap();
    assert_eq!(obj.missing, []);
    assert_eq!(
        obj.mesh(|name| name == "a").vertices[0].color,
        [188, 188, 188, 0]
    );
    assert_eq!(
        base_color_texture(&obj.mesh(|name| name == "b")).pixels[..4],
        [255, 0, 0, 255]
    );
}

#[test]
fn whatever_is_missing_is_named_and_the_geometry_loads() {
    let obj = format!("mtllib paints.mtl\n{SQUARE}usemtl red\nf 1 2 3 4");
    for (mtl, named) in [
        (None, "paints.mtl"),
        (Some("newmtl red\nmap_Kd gone.png"), "gone.png"),
        (Some("newmtl blue"), "`red`"),
    ] {
        let mut files = vec![("model.obj", obj.as_bytes())];
        if let Some(mtl) = mtl {
            files.push(("paints.mtl", mtl.as_bytes()));
        }
        let obj = load(&files).unwrap();
        assert!(
            obj.triangles == 2
                && obj.missing.len() == 1
                && obj.missing[0].to_string().contains(named),
            "{:?}",
            obj.missing
        );
    }
}

#[test]
fn a_broken_model_is_refused_with_its_line() {
    let faults = [
        ("f 1 2 9", ":5: `9` is not one of the 4 vertices"),
        ("v 1 nan 0", ":5: nan is not a number"),
        ("f 1 2 5\nv 0 0 1", ":5: `5` is not one of the 4 vertices"),
        ("v 1 1000000001 0", ":5: 1000000001 is not a number within"),
        ("v 1,5 0 0", "with a point"),
        ("", "4 points but no faces"),
    ];
    for (line, expected) in faults {
        let message = load(&[("model.obj", format!("{SQUARE}{line}").as_bytes())])
            .unwrap_err()
            .to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_model_past_the_triangle_limit_is_refused_before_any_work_is_reported() {
    let text = format!(
        "{SQUARE}{}",
        format!("f{}\n", " 1".repeat(1002)).repeat(4001)
    );
    let file = ModelSource {
        name: "huge.obj",
        read_file: &|path: &Path, _| panic!("{path:?}"),
        progress: &|_| panic!(),
    };
    assert!(
        read_obj(&file, &text)
            .unwrap_err()
            .message
            .contains("limit of 2000000 triangles")
    );
}

#[test]
fn a_texture_is_found_and_read_however_it_is_named() {
    for (named, file, format) in [
        ("bark.tga", "bark.tga", ImageFormat::Tga),
        ("bark.bmp", "bark.bmp", ImageFormat::Bmp),
        ("bark", "bark.tga", ImageFormat::Tga),
        ("bark.001", "bark.001.png", ImageFormat::Png),
        ("bark", "bark", ImageFormat::Png),
        ("old\\ bark.png", "old bark.png", ImageFormat::Png),
        (
            "C:\\Users\\Someone\\Desktop\\bark.png",
            "bark.png",
            ImageFormat::Png,
        ),
        (
            "/home/someone/tree/Textures/bark.png",
            "textures/bark.png",
            ImageFormat::Png,
        ),
        ("TEXTURES\\Bark.PNG", "textures/bark.png", ImageFormat::Png),
    ] {
        let mesh = square_with_material(&format!("map_Kd {named}"), &[(file, &red_image(format))]);
        assert_eq!(
            base_color_texture(&mesh).pixels[..4],
            [255, 0, 0, 255],
            "{named}"
        );
    }
}

#[test]
fn polypaint_colours_each_vertex_in_turn() {
    let text = format!(
        "{SQUARE}# The polypaint\n#MRGB ffff0000ff00ff00\r#MRGB 000000ffff808080\nf 1 2 3 4"
    );
    let mesh = load(&[("model.obj", text.as_bytes())])
        .unwrap()
        .mesh(|_| true);
    let colors: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.color).collect();
    assert_eq!(
        colors,
        [
            [255, 0, 0, 0],
            [0, 255, 0, 0],
            [0, 0, 255, 0],
            [128, 128, 128, 0]
        ]
    );
}

#[test]
fn a_colour_from_blender_is_the_one_in_its_picker() {
    assert_eq!(
        square_with_material("Kd 0.799103 0.215861 0.031896", &[]).vertices[0].color,
        [0xe7, 0x80, 0x32, 0]
    );
}

#[test]
fn alpha_cuts_holes_that_last_into_the_mipmaps_unless_it_would_leave_nothing() {
    let image_file = |alpha: fn(u32) -> u8| {
        let pixel = |x: u32, _| image::Rgba([0, alpha(x), 0, alpha(x)]);
        encode_image(image::RgbaImage::from_fn(8, 8, pixel), ImageFormat::Png)
    };
    let stem = image_file(|x| if x == 0 { 255 } else { 0 });
    let clear = image_file(|_| 0);
    let mask = encode_image(
        image::GrayImage::from_fn(4, 4, |x, _| image::Luma([255 * u8::from(x == 0)])),
        ImageFormat::Png,
    );
    let files: [(&str, &[u8]); 3] = [
        ("stem.png", &stem),
        ("clear.png", &clear),
        ("mask.png", &mask),
    ];
    let texture = |mtl: &str| base_color_texture(&square_with_material(mtl, &files));
    for mtl in [
        "map_Kd stem.png",
        "map_Kd stem.png\nmap_d stem.png",
        "map_Kd clear.png\nmap_d mask.png",
        "map_d mask.png",
    ] {
        let texture = texture(mtl);
        assert!(
            texture.alpha_tested && texture.pixels[3] == 255 && texture.pixels[15] == 0,
            "{mtl}"
        );
        assert!(*texture.pixels.last().unwrap() >= 128, "{mtl}");
    }
    // The smallest mipmap stays green: the black of the holes does not bleed into it.
    let stem_pixels = &texture("map_Kd stem.png").pixels;
    let [_, green, _, _] = *stem_pixels.last_chunk().unwrap();
    assert!(green > 240);
    assert!(
        !texture("map_Kd clear.png").alpha_tested && texture("map_Kd clear.png").pixels[3] == 255
    );
}

#[test]
fn the_triangles_of_all_models_have_a_budget() {
    let million = Arc::new(apsis_scene::Mesh {
        indices: vec![0; 3_000_000],
        ..Default::default()
    });
    let check = |count| budget::check_meshes(std::iter::repeat_n(&million, count));
    assert_eq!(check(50), Ok(()));
    assert!(
        check(51)
            .unwrap_err()
            .message
            .contains("50000000 triangles")
    );
}
