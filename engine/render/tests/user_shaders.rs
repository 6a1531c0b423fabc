//! Users keep edited copies of shaders across releases. The fixtures are the shaders as earlier
//! versions shipped them, and are never rewritten.

use apsis_render::{Gpu, Renderer, Shaders};
use apsis_scene::{
    Atmosphere, ChunkVertices, CloudLayer, DebugView, Image, Instance, Line, Mesh, Pattern,
    PlanetInstance, Quality, Rings, Scene, TerrainChunk, TerrainMesh, TerrainVertex,
};
use glam::{Affine3A, UVec2, Vec3, Vec4, vec3};
use std::path::Path;
use std::sync::Arc;

const FIXTURES: [&str; 2] = ["tests/fixtures/release-0.1", "tests/fixtures/with-cutouts"];

fn read_folder(folder: &str) -> Shaders {
    let mut shaders = Shaders::default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        shaders
            .0
            .insert(name, std::fs::read_to_string(&path).unwrap());
    }
    shaders
}

fn builtin() -> Shaders {
    read_folder("../../shaders")
}

/// The built-in shaders, with one file replaced.
fn with_file(name: &str, text: &str) -> Shaders {
    let mut shaders = builtin();
    shaders.0.insert(name.to_owned(), text.to_owned());
    shaders
}

#[test]
fn each_old_shader_compiles_among_the_current_ones() {
    let builtin = builtin();
    for folder in FIXTURES {
        for (name, text) in read_folder(folder).0 {
            let result = with_file(&name, &text).check_against(&builtin);
            assert_eq!(result, Ok(()), "{folder}/{name}");
        }
    }
}

#[test]
fn an_old_copy_is_told_which_effects_it_lacks() {
    let builtin = builtin();
    let old = read_folder(FIXTURES[0]).0;
    let left_out = |name: &str, text: &str| with_file(name, text).pieces_left_out(name, &builtin);
    assert_eq!(
        left_out("terrain.wgsl", &old["terrain.wgsl"]),
        ["terrain_color.wgsl", "ground_detail.wgsl", "sheet_ice.wgsl"]
    );
    assert_eq!(
        left_out("sea.wgsl", &old["sea.wgsl"]),
        ["planet_liquid.wgsl"]
    );
    assert!(left_out("stars.wgsl", &old["stars.wgsl"]).is_empty());
    let edited = builtin.0["sea.wgsl"].replace("0.97", "0.5");
    assert!(left_out("sea.wgsl", &edited).is_empty());
}

#[test]
fn an_error_names_the_users_file_and_line() {
    let broken = "fn broken() -> f32 { return undeclared; }\n";
    for shaders in [read_folder(FIXTURES[0]), builtin()] {
        for name in ["sky.wgsl", "light.wgsl", "frame.wgsl"] {
            let text = shaders.0[name].clone() + broken;
            let error = with_file(name, &text).compile("sky.wgsl").unwrap_err();
            assert_eq!(error.file, name);
            assert_eq!(error.line, Some(text.lines().count()));
        }
    }
}

#[test]
fn a_shader_may_start_with_a_directive_and_reuse_the_name_of_a_constant() {
    let text = format!(
        "diagnostic(off, derivative_uniformity);\n{}\nfn SUN_CORONA_RADII() {{}}",
        builtin().0["sky.wgsl"]
    );
    assert_eq!(
        with_file("sky.wgsl", &text).check_against(&builtin()),
        Ok(())
    );
}

#[test]
fn a_uniform_struct_with_other_fields_is_refused() {
    let frame = &builtin().0["frame.wgsl"];
    for (from, to) in [
        ("    rim: f32,\n", "    other_name: f32,\n"),
        ("    rim: f32,\n", "    spare_z: f32,\n    rim: f32,\n"),
        (
            "    finish: Finish,\n",
            "    finish: Finish,\n    spare_z: f32,\n",
        ),
    ] {
        let shaders = with_file("frame.wgsl", &frame.replace(from, to));
        let error = shaders.compile("frame.wgsl").unwrap_err();
        assert!(error.message.starts_with("the struct Frame"), "{error}");
    }
}

#[test]
fn old_shaders_draw_the_same_pixels_as_the_current_ones() {
    let gpu = Gpu::headless().unwrap();
    let current = builtin();
    let expected = draw_every_view(&gpu, &current);

    let mut all_old = current.clone();
    all_old.0.extend(read_folder(FIXTURES[0]).0);
    // An old frame.wgsl declares the feature constants, and the current one is given them.
    let only_frame_old = with_file("frame.wgsl", &all_old.0["frame.wgsl"]);
    let mut only_frame_current = all_old.clone();
    only_frame_current.0.extend(read_folder(FIXTURES[1]).0);
    only_frame_current
        .0
        .insert("frame.wgsl".to_owned(), current.0["frame.wgsl"].clone());

    for (index, shaders) in [all_old, only_frame_old, only_frame_current]
        .iter()
        .enumerate()
    {
        let drawn = draw_every_view(&gpu, shaders).concat();
        let differences = drawn
            .iter()
            .zip(expected.concat())
            .map(|(old, new)| old.abs_diff(new));
        // The terms of the light are added in another order, which can round the other way.
        let worst = differences.max().unwrap();
        assert!(worst <= 1, "mix {index} is off by {worst}");
    }
}

fn draw_every_view(gpu: &Gpu, shaders: &Shaders) -> Vec<Vec<u8>> {
    let quality = Quality {
        sky_size: 32,
        // The old shaders know no cheaper way.
        is_detailed: true,
        ..Quality::LOW
    };
    let mut renderer = Renderer::new(gpu, shaders, quality).unwrap();
    let mut scene = test_scene();
    let mut images = Vec::new();
    for view in [
        DebugView::Lit,
        DebugView::Normals,
        DebugView::Depth,
        DebugView::ShadowMap,
        DebugView::Wireframe,
    ] {
        scene.debug_view = view;
        let output = renderer.render(&scene, UVec2::new(256, 192), 1.0);
        let image = gpu.read_texture(output.texture()).unwrap();
        assert!(!images.contains(&image), "{view:?} looks like another view");
        images.push(image);
    }
    images
}

/// A scene that shows the effect of every constant that Rust gives the shaders.
fn test_scene() -> Scene {
    let mut scene = Scene {
        time: 3.0,
        water: Some(-6.0),
        shadow_center: Vec3::NEG_Z * 10.0,
        shadow_radius: 20.0,
        planets: vec![test_planet()],
        ..Scene::default()
    };
    scene.look.light.bearing = -20.0;
    scene.look.light.elevation = 20.0;
    scene.look.light.ambient = 1.0;
    scene.lines.push(Line {
        from: vec3(0.05, -0.02, 1.0),
        to: vec3(0.0, 0.0, -5.0),
        color: Vec4::ONE,
        width: 3.0,
        occluded_opacity: 0.5,
    });

    let mut face = Mesh::flat_shaded([[vec3(-1.0, -1.0, 1.0), vec3(1.0, -1.0, 1.0), Vec3::ONE]]);
    face.vertices[0].color[3] = apsis_scene::Vertex::ACCENT;
    face.vertices[1].color[3] = 40;
    let face = Arc::new(face);
    let patterns = [
        Pattern::Plain,
        Pattern::Panel,
        Pattern::Tiles,
        Pattern::Stone,
        Pattern::Turf,
        Pattern::Stripes,
        Pattern::Lamp,
        Pattern::Lattice,
    ];
    for (index, pattern) in patterns.into_iter().enumerate() {
        let position = vec3(2.0 * index as f32 - 7.0, -4.0, -13.0);
        scene.instances.push(Instance {
            pattern,
            accent: Vec3::X,
            opacity: if pattern == Pattern::Lattice {
                0.99
            } else {
                1.0
            },
            ..Instance::new(&face, Affine3A::from_translation(position))
        });
    }
    scene
}

const RADIUS: f32 = 3.0;

fn octahedron() -> TerrainMesh {
    let directions = [
        Vec3::X,
        Vec3::Y,
        Vec3::NEG_X,
        Vec3::NEG_Y,
        Vec3::Z * 0.7,
        Vec3::NEG_Z,
    ];
    let vertices = directions.map(|direction| TerrainVertex {
        position: direction * RADIUS,
        ..TerrainVertex::default()
    });
    let mut indices = Vec::new();
    for corner in 0..4 {
        let next = (corner + 1) % 4;
        indices.extend([corner, next, 4, next, corner, 5]);
    }
    let chunk = TerrainChunk {
        vertices: Arc::new(ChunkVertices {
            ground: vertices.to_vec(),
            ..ChunkVertices::default()
        }),
        water_depth: 0.0,
        lods: std::array::from_fn(|_| 0..indices.len() as u32),
        clusters: Arc::default(),
        face: 0,
        center: Vec3::ZERO,
        radius: RADIUS,
        min_radius: 0.7 * RADIUS,
    };
    TerrainMesh {
        indices,
        chunks: vec![chunk],
        min_radius: 0.7 * RADIUS,
        max_radius: RADIUS,
        mean_radius: 0.8 * RADIUS,
        cell_size: RADIUS,
        ..TerrainMesh::default()
    }
}

/// An octahedron, half under a sea, with air, clouds and rings.
fn test_planet() -> PlanetInstance {
    let colors = Arc::new(Image {
        width: 2,
        height: 2,
        mip_levels: 1,
        pixels: [60, 160, 90, 30].repeat(4),
        alpha_tested: false,
    });
    PlanetInstance {
        center: vec3(3.0, 1.0, -14.0),
        mesh: Arc::new(octahedron()),
        cover_colors: colors.clone(),
        colors,
        color_radii: 2.0..RADIUS,
        border: 0.0,
        cliff_color: Vec3::X,
        cliff_slope: 0.6,
        sea_radius: 0.85 * RADIUS,
        sea_depth: 1.0,
        sea_glow: Vec3::ZERO,
        foam: 0.5,
        waves: 0.5,
        glint: 0.5,
        atmosphere: Atmosphere {
            color: vec3(0.2, 0.4, 1.0),
            density: 0.5,
            height: 0.4,
            haze: 0.5,
            sunset: 0.5,
        },
        clouds: CloudLayer {
            color: Vec3::ONE,
            cover: 0.3,
            height: 0.3,
            frequency: 2.0,
        },
        rings: Rings {
            color: Vec3::ONE,
            opacity: 0.8,
            axis: vec3(0.0, 0.8, 0.6),
            inner_radius: 4.0,
            outer_radius: 5.0,
        },
        seed: 0.5,
        paint_index: None,
    }
}
