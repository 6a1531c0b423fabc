//! A level that has followed edits must answer as one that is built afresh.

use crate::*;
use apsis_movement::Solid;
use fastrand::Rng;
use glam::{Vec3, vec3};
use std::sync::Arc;

fn point(random: &mut Rng) -> Vec3 {
    vec3(
        random.f32() * 60.0 - 30.0,
        (random.f32() * 4.0).round() / 2.0,
        random.f32() * 60.0 - 30.0,
    )
}

fn random_block(random: &mut Rng) -> Block {
    Block {
        center: point(random),
        size: vec3(1.0 + 4.0 * random.f32(), 1.0, 1.0 + 4.0 * random.f32()),
        rotation: Vec3::Y * 90.0 * random.f32(),
        paintable: random.u8(..4) > 0,
        ..Block::default()
    }
}

fn edit(layout: &mut Layout, random: &mut Rng) {
    let index = random.usize(..layout.blocks.len());
    match random.u8(..20) {
        0 => layout.blocks[index].paintable ^= true,
        1 => layout.blocks[index].motion.bob = 1.0 - layout.blocks[index].motion.bob,
        2 | 3 => layout.blocks[index].size.x += 3.0,
        4 => layout.blocks[index].center.y = -20.0,
        5 => layout.blocks[0].center.y -= 0.5,
        6 if random.u8(..8) == 0 => drop(layout.blocks.remove(index)),
        _ => layout.blocks[index].center = point(random),
    }
}

#[test]
fn an_edited_level_answers_as_a_new_one_does() {
    for count in [30, 400] {
        let mut random = Rng::with_seed(count);
        let floor = Block {
            center: Vec3::NEG_Y,
            size: vec3(64.0, 1.0, 64.0),
            paintable: true,
            ..Block::default()
        };
        let mut layout = Layout {
            blocks: [floor].into(),
            ..Layout::default()
        };
        layout
            .blocks
            .extend((0..count).map(|_| random_block(&mut random)));
        let mut level = Level::of(layout.clone());
        for round in 0..150 {
            edit(&mut layout, &mut random);
            level = level.edited(Arc::new(layout.clone()), Arc::default());
            let fresh = Level::of(layout.clone());
            assert!(
                level.paint_surfaces() == fresh.paint_surfaces(),
                "round {round}"
            );
            assert_eq!(level.broad_phase().lowest(), fresh.broad_phase().lowest());
            for _ in 0..20 {
                let at = point(&mut random);
                let [near, fresh_near] = [&level, &fresh].map(|level| {
                    let mut solids = level.solids_around(at, 3.0);
                    solids.sort();
                    solids
                });
                assert_eq!(near, fresh_near);
                let [hit, fresh_hit] = [&level, &fresh].map(|level| {
                    level
                        .cast_ray(at + Vec3::Y * 9.0, Vec3::NEG_Y, 99.0, 7.0)
                        .map(|hit| hit.distance)
                });
                // Tops at one height tie, to within rounding.
                assert!((hit.unwrap_or(-1.0) - fresh_hit.unwrap_or(-1.0)).abs() < 1e-5);
            }
        }
    }
}

#[test]
fn paint_stays_on_its_box_when_an_earlier_box_is_deleted() {
    let tile = |x: f32| Block {
        center: vec3(x, -0.5, 0.0),
        size: vec3(4.0, 1.0, 4.0),
        paintable: true,
        ..Block::default()
    };
    let mut layout = Layout {
        blocks: [tile(0.0), tile(10.0), tile(20.0)].into(),
        ..Layout::default()
    };
    let before = Level::of(layout.clone());
    let mut paint = Paint::default();
    for (x, team) in [(0.0, Team::First), (10.0, Team::Second)] {
        paint.splat(
            &before,
            Splat {
                center: Vec3::X * x,
                radius: 4.0,
                core: 0.9,
                team,
            },
            0.0,
        );
    }
    layout.blocks.remove(0);
    let after = before.edited(Arc::new(layout), Arc::default());
    paint.carry_over(&before, &after);
    assert_eq!(
        paint.owner_at(&after, Solid::Block(0), Vec3::X * 10.0, 0.0),
        Some(Team::Second)
    );
    assert_eq!(
        paint.owner_at(&after, Solid::Block(1), Vec3::X * 20.0, 0.0),
        None
    );
    let [first, second] = paint.coverage(after.paint_surfaces());
    assert!(
        first == 0.0 && (second - 0.5).abs() < 1e-3,
        "{first} and {second}"
    );
}

#[test]
fn every_kind_has_its_key_and_gives_back_the_handles_that_it_is_given() {
    let mut layout = Layout::default();
    for &kind in ObjectKind::ALL {
        let index = layout.objects_mut(kind).add();
        assert!(
            apsis_params::find(&mut layout, kind.key()).is_some(),
            "{kind:?}"
        );
        let object = layout.objects_mut(kind).object_mut(index).unwrap();
        for handle_index in 0..object.handle_count() {
            let moved = Handle {
                position: vec3(1.0, 2.0, 3.0 + handle_index as f32),
                ..object.handle(handle_index)
            };
            object.set_handle(handle_index, moved);
            assert_eq!(object.handle(handle_index), moved, "{kind:?}");
        }
    }
}
