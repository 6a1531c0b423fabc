//! A planet's GLB, read back and compared with its terrain.

use super::sample_planet::{GROUND_COLOR, sample_planet};
use crate::*;
use apsis_params::Color;
use apsis_planet::{LAVA_COLOR, Planet, Scatter, direction_of};
use apsis_scene::{Image, Instance, Material, Mesh, Vertex};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use image::RgbaImage;
use std::collections::HashMap;
use std::sync::Arc;
use tempfile::tempdir;

/// The meshes of the sample planet, in their order.
const TERRAIN: usize = 0;
const SEA: usize = 1;
const INLAND_WATER: usize = 2;
const ROCK: usize = 3;

struct Glb(gltf::Gltf);

impl Glb {
    fn of(planet: &Planet, prototype: Option<Instance>) -> Self {
        let folder = tempdir().unwrap();
        let path = folder.path().join("planet.glb");
        export_planet(planet, &[prototype], &path, &Builtins::new()).unwrap();
        Self(gltf::Gltf::from_slice(&std::fs::read(path).unwrap()).unwrap())
    }

    fn primitives(&self, mesh: usize) -> Vec<gltf::Primitive<'_>> {
        self.0.meshes().nth(mesh).unwrap().primitives().collect()
    }

    fn bytes(&self, view: &gltf::buffer::View<'_>) -> &[u8] {
        &self.0.blob.as_ref().unwrap()[view.offset()..][..view.length()]
    }

    fn array<T: bytemuck::Pod>(&self, accessor: Option<gltf::Accessor<'_>>) -> Vec<T> {
        let values = self
            .bytes(&accessor.unwrap().view().unwrap())
            .chunks(size_of::<T>());
        values.map(bytemuck::pod_read_unaligned).collect()
    }

    /// An attribute's value at the corners of each triangle of a mesh.
    fn corners<T: bytemuck::Pod>(&self, mesh: usize, attribute: &gltf::Semantic) -> Vec<[T; 3]> {
        let primitive = &self.primitives(mesh)[0];
        let values: Vec<T> = self.array(primitive.get(attribute));
        let triangles = self.array::<[u32; 3]>(primitive.indices()).into_iter();
        triangles
            .map(|corners| corners.map(|corner| values[corner as usize]))
            .collect()
    }

    fn triangles(&self, mesh: usize) -> Vec<[Vec3; 3]> {
        self.corners(mesh, &gltf::Semantic::Positions)
    }

    fn image(&self, texture: &gltf::Texture<'_>) -> RgbaImage {
        let gltf::image::Source::View { view, .. } = texture.source().source() else {
            panic!("the image is not embedded");
        };
        image::load_from_memory(self.bytes(&view))
            .unwrap()
            .into_rgba8()
    }

    /// The texel at the middle of each triangle of a mesh.
    fn texels(&self, mesh: usize, texture: &gltf::Texture<'_>) -> Vec<[u8; 4]> {
        let image = self.image(texture);
        let size = Vec2::new(image.width() as f32, image.height() as f32);
        let uvs = self.corners::<Vec2>(mesh, &gltf::Semantic::TexCoords(0));
        let texel = |[a, b, c]: [Vec2; 3]| {
            let at = (a + b + c) / 3.0 * size;
            image[(at.x as u32, at.y as u32)].0
        };
        uvs.into_iter().map(texel).collect()
    }

    fn colors(&self, mesh: usize) -> Vec<[u8; 4]> {
        let pbr = self.primitives(mesh)[0].material().pbr_metallic_roughness();
        self.texels(mesh, &pbr.base_color_texture().unwrap().texture())
    }
}

fn middle([a, b, c]: [Vec3; 3]) -> Vec3 {
    (a + b + c) / 3.0
}

fn nearest(triangles: &[[Vec3; 3]], direction: Vec3) -> usize {
    let distance = |index: &usize| middle(triangles[*index]).angle_between(direction);
    (0..triangles.len())
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap()
}

#[test]
fn the_first_mesh_is_the_terrain_and_is_closed_once_equal_positions_are_welded() {
    for resolution in [2, 34] {
        let mut planet = sample_planet();
        planet.shape.resolution = resolution;
        let glb = Glb::of(&planet, None);
        assert_eq!(glb.primitives(TERRAIN).len(), 1);
        let triangles = glb.triangles(TERRAIN);
        assert_eq!(triangles.len() as u32, 12 * (resolution - 1).pow(2));
        let mut edges = HashMap::new();
        for triangle in triangles {
            let [a, b, c] = triangle.map(|corner| corner.to_array().map(f32::to_bits));
            for edge in [(a, b), (b, c), (c, a)] {
                *edges.entry(edge).or_insert(0) += 1;
            }
        }
        for (&(from, to), count) in &edges {
            assert_eq!((count, edges.get(&(to, from))), (&1, Some(&1)));
        }
    }
}

#[test]
fn each_triangle_has_the_colour_of_the_ground_under_it() {
    let mut planet = sample_planet();
    planet.shape.stamps.clear();
    // A slow gradient, so that a texel's width changes the colour little.
    planet.colors.stops[1].color = Color::hex(0xc06000);
    planet.colors.height = 12.0;
    planet.colors.blend = 40.0;
    let terrain = planet.terrain();
    let glb = Glb::of(&planet, None);
    assert!(
        glb.primitives(TERRAIN)[0]
            .get(&gltf::Semantic::Colors(0))
            .is_none()
    );
    assert!(
        glb.primitives(TERRAIN)[0]
            .material()
            .emissive_texture()
            .is_none()
    );

    let points: Vec<Vec3> = glb.triangles(TERRAIN).into_iter().map(middle).collect();
    let surfaces = vec![Default::default(); points.len()];
    let expected = planet.ground_colors(&terrain, &points, &surfaces, &vec![1.0; points.len()]);
    for (texel, shade) in glb.colors(TERRAIN).into_iter().zip(expected) {
        for (found, wanted) in texel.into_iter().zip(shade.color.0) {
            assert!(found.abs_diff(wanted) <= 4, "{texel:?} {}", shade.color);
        }
    }
}

#[test]
fn the_normal_texture_turns_a_flat_shaded_planets_normals_into_its_facets() {
    let mut planet = sample_planet();
    planet.shape.stamps.clear();
    let glb = Glb::of(&planet, None);
    let material = glb.primitives(TERRAIN)[0].material();
    let texels = glb.texels(TERRAIN, &material.normal_texture().unwrap().texture());
    let normals = glb.corners::<Vec3>(TERRAIN, &gltf::Semantic::Normals);
    let tangents = glb.corners::<Vec4>(TERRAIN, &gltf::Semantic::Tangents);
    let uvs = glb.corners::<Vec2>(TERRAIN, &gltf::Semantic::TexCoords(0));
    let mut greatest_bend = 0.0_f32;
    for (index, [a, b, c]) in glb.triangles(TERRAIN).into_iter().enumerate() {
        let facet = (b - a).cross(c - a);
        let normal = middle(normals[index]).normalize();
        let tangent = middle(tangents[index].map(Vec4::truncate)).normalize();
        let bitangent = normal.cross(tangent) * tangents[index][0].w;
        let [x, y, z, _] = texels[index].map(|channel| f32::from(channel) / 127.5 - 1.0);
        let shaded = tangent * x + bitangent * y + normal * z;
        assert!(shaded.angle_between(facet) < 0.03, "triangle {index}");
        greatest_bend = greatest_bend.max(normal.angle_between(facet));

        // Importers that work out their own tangents take right and up from the UVs.
        let [to_b, to_c] = [1, 2].map(|corner| uvs[index][corner] - uvs[index][0]);
        let right = ((b - a) * to_c.y - (c - a) * to_b.y) / to_b.perp_dot(to_c);
        let down = ((c - a) * to_b.x - (b - a) * to_c.x) / to_b.perp_dot(to_c);
        assert!(right.angle_between(tangent) < 0.5 && down.dot(bitangent) < 0.0);
    }
    assert!(greatest_bend > 0.1);
}

#[test]
fn lava_glows_as_brightly_as_in_the_game_and_plain_ground_does_not() {
    let planet = sample_planet();
    let glb = Glb::of(&planet, None);
    let material = glb.primitives(TERRAIN)[0].material();
    let glows = glb.texels(TERRAIN, &material.emissive_texture().unwrap().texture());
    let triangles = glb.triangles(TERRAIN);
    let crater = direction_of(planet.shape.stamps[0].at);
    let [red, green, blue, _] = glows[nearest(&triangles, crater)];
    let light = Color([red, green, blue]).linear() * material.emissive_strength().unwrap();
    assert!(
        light.distance(LAVA_COLOR.color.linear() * LAVA_COLOR.glow) < 0.1,
        "{light}"
    );
    assert_eq!(glows[nearest(&triangles, -crater)], [0, 0, 0, 255]);
}

#[test]
fn the_sea_and_a_lake_are_translucent_meshes_at_their_own_levels() {
    let planet = sample_planet();
    let terrain = planet.terrain();
    let glb = Glb::of(&planet, None);
    for corner in glb.triangles(SEA).into_iter().flatten() {
        assert!((corner.length() - terrain.sea_radius()).abs() < 1e-3);
    }
    let lake = direction_of(planet.shape.stamps[1].at);
    let triangles = glb.triangles(INLAND_WATER);
    let over_lake = middle(triangles[nearest(&triangles, lake)]);
    assert!(
        over_lake.angle_between(lake) < 0.05 && triangles.len() < terrain.triangle_count() / 20
    );
    assert!(over_lake.length() > terrain.ground(lake).radius.max(terrain.sea_radius()));
    assert!((over_lake.length() - terrain.water_radius(lake)).abs() < 0.05);
    for mesh in [SEA, INLAND_WATER] {
        let mode = glb.primitives(mesh)[0].material().alpha_mode();
        assert_eq!(mode, gltf::material::AlphaMode::Blend);
        assert!(glb.colors(mesh).iter().any(|texel| texel[3] < 240));
    }
    let [red, _, blue, _] = glb.colors(INLAND_WATER)[nearest(&triangles, lake)];
    assert!(blue > 2 * red && blue > GROUND_COLOR.0[2]);
}

#[test]
fn an_obj_has_the_inland_water_and_replaces_itself() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("planet.obj");
    for _ in 0..2 {
        export_planet(&sample_planet(), &[], &path, &Builtins::new()).unwrap();
    }
    let model = load_model(&path, &|_| true).unwrap();
    let water = model.mesh(|name| name == "InlandWater");
    let in_glb = Glb::of(&sample_planet(), None).triangles(INLAND_WATER);
    assert_eq!(water.triangle_count(), in_glb.len());
    assert!(model.missing.is_empty());
}

fn two_triangles() -> Mesh {
    Mesh::flat_shaded([
        [Vec3::ZERO, Vec3::X, Vec3::Y],
        [Vec3::ZERO, Vec3::Z, Vec3::Y],
    ])
}

#[test]
fn each_piece_of_scenery_is_a_node_of_its_kinds_one_mesh() {
    let planet = sample_planet();
    let layer = &planet.scenery[0];
    let mut mesh = two_triangles();
    for vertex in &mut mesh.vertices[..3] {
        vertex.color[3] = Vertex::ACCENT;
    }
    let halved = Affine3A::from_scale(Vec3::splat(0.5));
    let prototype = Instance {
        accent: layer.color.linear(),
        glow: layer.glow,
        ..Instance::new(&Arc::new(mesh), halved)
    };
    let glb = Glb::of(&planet, Some(prototype));
    assert_eq!(
        glb.triangles(ROCK),
        [[Vec3::ZERO, Vec3::Z / 2.0, Vec3::Y / 2.0]]
    );
    assert_eq!(glb.0.meshes().count(), 4);

    let scatter = Scatter::new(&planet, &planet.terrain(), None);
    let parent = glb.0.default_scene().unwrap().nodes().last().unwrap();
    assert!(parent.children().count() > 20);
    assert_eq!(parent.children().count(), scatter.pieces().count());
    for (node, piece) in parent.children().zip(scatter.pieces()) {
        assert_eq!(node.mesh().unwrap().index(), ROCK);
        let planet_from_model = glam::Mat4::from_cols_array_2d(&node.transform().matrix());
        let top = piece.position + piece.position.normalize() * layer.size * piece.size;
        assert!(planet_from_model.transform_point3(Vec3::Y).distance(top) < 1e-2);
    }
    for (primitive, color) in glb
        .primitives(ROCK)
        .iter()
        .zip([Vec3::ONE, layer.color.linear()])
    {
        let material = primitive.material();
        let base_color = Vec4::from(material.pbr_metallic_roughness().base_color_factor());
        assert!(base_color.abs_diff_eq(color.extend(1.0), 1e-5));
        assert!(Vec3::from(material.emissive_factor()).abs_diff_eq(color * layer.glow, 1e-5));
    }
}

#[test]
fn a_scattered_model_keeps_its_texture_and_its_painted_vertices() {
    let image = Image {
        width: 2,
        height: 1,
        mip_levels: 2,
        pixels: vec![1, 2, 3, 255, 4, 5, 6, 0, 9, 9, 9, 9],
        alpha_tested: true,
    };
    let mut mesh = two_triangles();
    mesh.vertices[0].color = [255, 0, 0, 0];
    mesh.submeshes[0].material = Some(Arc::new(Material {
        base_color_texture: Some(Arc::new(image)),
        ..Material::default()
    }));
    let prototype = Instance::new(&Arc::new(mesh), Affine3A::IDENTITY);
    let glb = Glb::of(&sample_planet(), Some(prototype));
    let material = glb.primitives(ROCK)[0].material();
    let texture = material
        .pbr_metallic_roughness()
        .base_color_texture()
        .unwrap()
        .texture();
    assert_eq!(*glb.image(&texture), [1, 2, 3, 255, 4, 5, 6, 0]);
    assert_eq!(material.alpha_mode(), gltf::material::AlphaMode::Mask);
    let colors = glb.corners::<Vec3>(ROCK, &gltf::Semantic::Colors(0));
    assert_eq!(colors, [[Vec3::X, Vec3::ONE, Vec3::ONE], [Vec3::ONE; 3]]);
}
