//! An edit costs what it changed, in counts that do not depend on time.
//!
//! It is a test program of its own because it counts allocations.

use apsis_files::{Recording, Scenario};
use apsis_params::Color;
use apsis_present::{InterpolatedState, MeshLibrary, SceneBuilder};
use apsis_scene::{Camera, Instance, Mesh, Scene};
use apsis_sim::{Block, Change, Intent, Level, Surface, Timeline};
use glam::Vec3;
use std::sync::Arc;

const LARGE: usize = 20_000;
const SMALL: usize = 30;
/// The most that an edit may cost in the large level, against the small one.
const MAX_RATIO: u64 = 3;
const DRAG_FRAMES: u32 = 100;

/// A scenario being edited while it runs.
struct Editor {
    scenario: Scenario,
    timeline: Timeline,
    meshes: MeshLibrary,
}

impl Editor {
    /// With rows of boxes, of which every hundredth takes paint.
    fn with_boxes(count: usize) -> Self {
        let block = |index: usize| Block {
            center: Vec3::new((index % 150) as f32, -0.25, (index / 150) as f32) * 2.0,
            paintable: index % 100 == 3,
            ..Block::default()
        };
        let mut scenario = Scenario::default();
        scenario.layout.blocks = (0..count).map(block).collect();
        scenario.layout.player.start = Vec3::ZERO;
        Self {
            timeline: Timeline::new(Arc::new(scenario.rules(Arc::default()))),
            scenario,
            meshes: MeshLibrary::new(|_| Mesh::default()),
        }
    }

    fn frame(&mut self, edit: impl FnOnce(&mut Scenario)) -> Scene {
        edit(&mut self.scenario);
        let current = &self.timeline.now().rules;
        let rules = self.scenario.rules(Arc::default()).sharing(current);
        self.timeline.change(Change::Edit(Arc::new(rules)));
        self.timeline.step(Intent::default());
        let interpolated = InterpolatedState::new(&self.timeline, 1.0);
        let look = &self.scenario.look;
        SceneBuilder::new(interpolated, &self.meshes, look, Camera::default(), None).scene
    }

    fn drag(&mut self) {
        for _ in 0..DRAG_FRAMES {
            self.frame(|scenario| scenario.layout.blocks[3].center.y += 0.01);
        }
    }

    fn recording_size(&self) -> u64 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("drag.apsis");
        let recording =
            Recording::from_tape(self.timeline.tape().clone(), self.scenario.look.clone());
        recording.save(&path).unwrap();
        path.metadata().unwrap().len()
    }
}

#[test]
fn a_drag_allocates_keeps_and_saves_about_as_much_in_a_large_level_as_in_a_small_one() {
    let costs = |count: usize| {
        let mut editor = Editor::with_boxes(count);
        editor.frame(|_| {});
        let size_before = editor.recording_size();
        let allocations = allocation_counter::measure(|| editor.drag());
        [
            ("allocated", allocations.bytes_total),
            ("kept", allocations.bytes_current as u64),
            ("saved", editor.recording_size() - size_before),
        ]
    };
    for ((what, large), (_, small)) in costs(LARGE).into_iter().zip(costs(SMALL)) {
        assert!(large <= MAX_RATIO * small, "{what} {large} against {small}");
    }
}

#[test]
fn undersides_cost_a_still_frame_nothing_and_a_drag_only_what_is_near() {
    let costs = |count: usize| {
        let mut editor = Editor::with_boxes(count);
        editor.scenario.look.solids.on = true;
        for block in editor.scenario.layout.blocks.iter_mut() {
            block.size = Vec3::new(1.8, 1.0, 1.8);
        }
        let batch = editor.frame(|_| {}).static_batch;
        assert_eq!(batch.instances.len(), 2 * count);
        let still = allocation_counter::measure(|| drop(editor.frame(|_| {})));
        let drag = allocation_counter::measure(|| editor.drag());
        [still.bytes_total, drag.bytes_total]
    };
    // The smaller level still fills the space round the dragged box.
    for (large, small) in costs(LARGE).into_iter().zip(costs(LARGE / 8)) {
        assert!(large <= 2 * small, "{large} against {small}");
    }
}

/// The scene's boxes that are not hidden, in the order of the rows.
fn drawn_boxes(scene: &Scene) -> Vec<&Instance> {
    let batch = &scene.static_batch;
    let cube = &batch.instances[0].mesh;
    let mut boxes = Vec::new();
    for (index, instance) in batch.instances.iter().enumerate() {
        if !batch.hidden.contains(&index) {
            boxes.push(instance);
        }
    }
    for instance in &scene.instances {
        if Arc::ptr_eq(&instance.mesh, cube) {
            boxes.push(instance);
        }
    }
    boxes.sort_by_key(|instance| {
        let center = instance.world_from_model.translation;
        (center.z as i32, center.x as i32)
    });
    boxes
}

#[test]
fn after_any_edit_each_box_is_drawn_once_as_it_now_is() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut editor = Editor::with_boxes(600);
    for _ in 0..1000 {
        let before = editor.scenario.clone();
        let scene = editor.frame(|scenario| {
            let blocks = &mut scenario.layout.blocks;
            let index = random.usize(..blocks.len());
            match random.u32(..200) {
                0 => drop(blocks.remove(index)),
                1 => blocks[index].paintable = !blocks[index].paintable,
                2..10 => blocks[index].motion.bob = 1.0,
                10..20 => blocks[index].surface = Surface::Lattice,
                20..60 => blocks[index].color = Color::hex(random.u32(..0xff_ffff)),
                60..100 => blocks[index].size.y += 1.0,
                _ => blocks[index].center.y += 1.0,
            }
        });
        assert_draws_the_level(&editor, &scene);
        let is_undone = random.u32(..10) == 0;
        if is_undone {
            let scene = editor.frame(|scenario| *scenario = before);
            assert_draws_the_level(&editor, &scene);
        }
    }
}

fn assert_draws_the_level(editor: &Editor, scene: &Scene) {
    let level = &editor.timeline.now().level;
    let boxes = drawn_boxes(scene);
    assert_eq!(boxes.len(), level.layout().blocks.len());
    let cuboids = level.cuboids(editor.timeline.tick().into());
    for ((drawn, block), (solid, cuboid)) in boxes.iter().zip(&level.layout().blocks).zip(cuboids) {
        let transform = drawn.world_from_model;
        assert_eq!(Vec3::from(transform.translation), cuboid.center);
        assert_eq!(transform.matrix3.y_axis.y, block.size.y / 2.0);
        assert_eq!(drawn.tint, block.color.linear());
        assert_eq!(drawn.opacity < 1.0, block.surface == Surface::Lattice);
        let surface = level.paint_surfaces().index_of(solid);
        assert_eq!(drawn.paint_index, surface.map(|index| index as u32));
        if let Some(index) = surface {
            let side = scene.paint_atlas.faces[6 * index];
            assert_eq!(side.z, level.paint_surfaces().all[index].size(0).x as f32);
        }
    }
}

#[test]
fn solid_scenery_is_placed_once_and_kept_through_an_edit() {
    let scenario: Scenario = apsis_tests::presets::part("playground").unwrap();
    let allocations = |level: &Level| {
        let mut hits = 0;
        let counted = allocation_counter::measure(|| {
            for up in apsis_planet::fibonacci_sphere(2000) {
                hits += u32::from(level.cast_ray_at_scenery(up * 70.0, -up, 25.0).is_some());
            }
        });
        assert!(hits > 0);
        counted.count_total
    };
    let level = Level::of(scenario.layout.clone());
    let first = allocations(&level);
    assert_eq!(allocations(&level), 0);

    let mut layout = scenario.layout;
    layout.blocks[0].center.x += 1.0;
    let again = allocations(&level.edited(Arc::new(layout), Arc::default()));
    assert!(again * 10 < first, "{again} against {first}");
}
