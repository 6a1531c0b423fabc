//! A static batch looks like the same instances drawn one by one, and is uploaded only for a new view.

use apsis_render::{Gpu, Renderer, Shaders};
use apsis_scene::{Camera, Instance, Mesh, Pattern, Quality, Scene, StaticBatch};
use glam::{Affine3A, Quat, UVec2, Vec3};
use std::path::Path;
use std::sync::Arc;

const SIDE: usize = 50;
/// Far from the origin, where positions that are not relative to the eye would show rounding.
const CENTER: Vec3 = Vec3::new(60_000.0, 0.0, -40_000.0);

fn builtin_shaders() -> Shaders {
    let mut shaders = Shaders::default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders");
    for entry in folder.read_dir().unwrap() {
        let entry = entry.unwrap();
        let text = std::fs::read_to_string(entry.path()).unwrap();
        shaders
            .0
            .insert(entry.file_name().into_string().unwrap(), text);
    }
    shaders
}

/// A field of two meshes, one with a level of detail, in many sizes, some of which are too small to be drawn from afar.
fn field() -> Arc<[Instance]> {
    let [a, b, c, d] = [Vec3::X, Vec3::Z, Vec3::new(-0.7, 0.0, -0.7), Vec3::Y];
    let tetrahedron = Arc::new(Mesh::flat_shaded([
        [a, b, c],
        [a, d, b],
        [b, d, c],
        [c, d, a],
    ]));
    let top = [[a, d, b], [b, d, c], [c, d, a]];
    let bottom = top.map(|[first, tip, last]| [last, -tip, first]);
    let mut bipyramid = Mesh::flat_shaded(top.into_iter().chain(bottom));
    bipyramid.add_lod(0.2, tetrahedron.clone());
    let meshes = [tetrahedron.clone(), tetrahedron, Arc::new(bipyramid)];
    let mut random = fastrand::Rng::with_seed(1);
    let mut instances = Vec::new();
    for index in 0..SIDE * SIDE {
        let cell = Vec3::new((index % SIDE) as f32, random.f32(), (index / SIDE) as f32);
        let world_from_model = Affine3A::from_scale_rotation_translation(
            Vec3::splat(0.02 + 2.0 * random.f32()),
            Quat::from_rotation_y(6.0 * random.f32()),
            CENTER + (cell - Vec3::new(0.5, 0.0, 0.5) * SIDE as f32) * 2.0,
        );
        instances.push(Instance {
            tint: Vec3::new(random.f32(), random.f32(), random.f32()),
            pattern: [Pattern::Plain, Pattern::Stripes][index % 2],
            ..Instance::new(&meshes[index % 3], world_from_model)
        });
    }
    instances.into()
}

fn view(eye_offset: Vec3, heading: Vec3) -> Scene {
    Scene {
        camera: Camera {
            eye: CENTER + eye_offset,
            rotation: Camera::orientation(heading, Vec3::Y, -0.5),
            fov: 1.0,
            orthographic: None,
        },
        shadow_center: CENTER,
        shadow_radius: 20.0,
        ..Scene::default()
    }
}

#[test]
fn a_batch_looks_like_its_instances_and_is_uploaded_only_for_a_new_view() {
    let gpu = Gpu::headless().unwrap();
    let mut renderer = Renderer::new(&gpu, &builtin_shaders(), Quality::LOW).unwrap();
    let mut plain_renderer = Renderer::new(&gpu, &builtin_shaders(), Quality::LOW).unwrap();
    let draw = |renderer: &mut Renderer, scene: &Scene| {
        let output = renderer.render(scene, UVec2::new(256, 192), 1.0);
        gpu.read_texture(output.texture()).unwrap()
    };
    let instances = field();
    let views = [
        view(Vec3::Y * 9.0, Vec3::NEG_Z),
        view(Vec3::Y * 9.0, Vec3::X),
        view(Vec3::new(-5.0, 8.0, 1.0), Vec3::X),
        Scene {
            shadow_center: CENTER + Vec3::X * 25.0,
            ..view(Vec3::new(-5.0, 8.0, 1.0), Vec3::X)
        },
    ];
    for view in views {
        let mut sent = Vec::new();
        let mut images = Vec::new();
        for hidden in [Vec::new(), (0..instances.len()).step_by(7).collect()] {
            let mut plain = view.clone();
            for (index, instance) in instances.iter().enumerate() {
                if !hidden.contains(&index) {
                    plain.instances.push(instance.clone());
                }
            }
            let batched = Scene {
                static_batch: StaticBatch {
                    instances: instances.clone(),
                    hidden,
                },
                ..view.clone()
            };
            let image = draw(&mut renderer, &batched);
            assert!(image == draw(&mut plain_renderer, &plain));
            let counts = renderer.stats();
            assert_eq!(counts.mesh_triangles, plain_renderer.stats().mesh_triangles);
            sent.push(counts.static_instances_sent);
            images.push(image);
        }
        assert!(images[0] != images[1], "nothing that is hidden is in view");
        assert_eq!(sent[0], sent[1]);
    }
}
