use spriggan_engine_core::{Color, Image, Vec2};
use spriggan_sprite_atlas::{Atlas, AtlasError, FrameId};

use super::*;

#[derive(Debug)]
struct Plane;

impl Family for Plane {
    type Point = Vec2;
    type Position = Vec2;

    fn to_position(&self, point: Vec2) -> Vec2 {
        point
    }

    fn to_point(&self, position: Vec2) -> Vec2 {
        position
    }
}

fn frame_in(atlas: &Atlas, size: [u32; 2]) -> FrameId {
    atlas.add_image(Image::from_fn(size, |_, _| Color::WHITE).unwrap()).unwrap()
}

fn dot() -> Sprite {
    Sprite::new(FrameId::SOLID).size([1.0, 1.0])
}

fn random_sprite(random: &mut fastrand::Rng) -> Sprite {
    let plain = dot().at([random.f32(), random.f32()]).rotation(random.f32()).flip_y(random.bool());
    match random.u8(..8) {
        0 => plain.pivot([random.f32(), 1.0]),
        1 => plain.scroll([random.f32(), 0.0]).z(random.f32()),
        _ => plain,
    }
}

/// Stands in for the GPU: it hears only of what the columns say has changed.
fn upload(store: &mut Store<Plane, u32>, copies: &mut Vec<(Cursor, Vec<u8>)>) {
    let slots = store.slots();
    let built_in = [slots.positions().for_gpu("positions"), slots.looks().for_gpu("looks")];
    for (i, column) in built_in.into_iter().chain(slots.gpu_columns()).enumerate() {
        copies.resize(copies.len().max(i + 1), Default::default());
        let (cursor, copy) = &mut copies[i];
        copy.resize(column.bytes.len(), 0xee);
        for run in column.changes_since(cursor) {
            let bytes = run.start * column.stride..run.end * column.stride;
            copy[bytes.clone()].copy_from_slice(&column.bytes[bytes]);
        }
        assert_eq!(copy, column.bytes, "{} missed a change", column.name);
    }
}

#[test]
fn random_edits_match_a_list_and_are_all_tracked() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut store, mut copies) = (Store::new(Plane, &Atlas::new()), Vec::new());
        let mut model: Vec<(Sprite, u32)> = Vec::new();
        for step in 0..200 {
            let index = random.usize(..model.len().max(1));
            match if model.is_empty() { 0 } else { random.u8(..40) } {
                0..12 => {
                    let batch: Vec<_> = (0..random.u8(..9)).map(|_| (random_sprite(&mut random), step)).collect();
                    assert_eq!(store.extend_with(batch.clone()), Ok(model.len()..model.len() + batch.len()));
                    model.extend(batch);
                }
                12..18 => assert_eq!(store.remove(index), Ok(model.swap_remove(index).1)),
                18..22 => assert_eq!(store.remove_ordered(index), Ok(model.remove(index).1)),
                22..26 => {
                    model[index..].rotate_left(1);
                    assert_eq!(store.bring_to_front(index), Ok(model.len() - 1));
                }
                26..32 => {
                    model[index].0 = random_sprite(&mut random);
                    store.edit(index).unwrap().set(model[index].0).unwrap();
                }
                32..37 => {
                    model[index].0 = model[index].0.at([9.0, 9.0]);
                    store.columns_mut().positions[index] = Vec2::splat(9.0);
                }
                37..39 => {
                    model.retain(|(_, data)| data % 5 != step % 5);
                    store.retain(|sprite| sprite.data() % 5 != step % 5);
                }
                _ => {
                    model.clear();
                    store.clear();
                }
            }
            assert!(store.iter().map(|sprite| (sprite.to_sprite(), *sprite.data())).eq(model.iter().copied()));
            if random.bool() {
                upload(&mut store, &mut copies);
            }
        }
    }
}

#[test]
fn only_one_frame_setter_resizes() {
    let atlas = Atlas::new();
    let (small, large) = (frame_in(&atlas, [2, 3]), frame_in(&atlas, [8, 9]));
    let mut store = Store::<_>::new(Plane, &atlas);
    store.add(Sprite::new(small).scale(2.0).flip_x(true)).unwrap();
    let mut sprite = store.edit(0).unwrap();
    sprite.set_frame(large).unwrap();
    assert_eq!((sprite.frame(), sprite.size(), sprite.flip()), (large, Vec2::new(4.0, 6.0), Flip::X));
    sprite.set_frame_and_size(large).unwrap().set_flip_x(true);
    assert_eq!((sprite.size(), sprite.flip()), (Vec2::new(8.0, 9.0), Flip::X));
}

#[test]
fn mistakes_change_nothing() {
    let mut store = Store::<_>::new(Plane, &Atlas::new());
    let foreign = frame_in(&Atlas::new(), [2, 2]);
    let refused = SpriteError::Atlas(AtlasError::ForeignFrame);
    store.add(dot()).unwrap();

    assert_eq!(store.extend([dot().z(5.0), Sprite::new(foreign)]), Err(refused.clone()));
    assert_eq!(store.edit(0).unwrap().set_frame_and_size(foreign).unwrap_err(), refused);
    assert_eq!(store.remove(1), Err(SpriteError::NoSuchIndex { index: 1, len: 1 }));
    assert_eq!(store.reserve(usize::MAX), Err(SpriteError::NoRoom { needed: usize::MAX, limit: 1 << 27 }));
    assert_eq!(store.set_opacity(f32::NAN), Err(SpriteError::NotFinite("opacity")));

    // The slot that the refused batch had begun to fill keeps nothing of it.
    store.add(dot()).unwrap();
    assert!(store.iter().map(|sprite| sprite.to_sprite()).eq([dot(), dot()]));
}

#[test]
fn the_atlas_can_grow_while_a_batch_is_added() {
    let atlas = Atlas::new();
    let mut store = Store::<_>::new(Plane, &atlas);
    store.extend((1..4).map(|side| Sprite::new(frame_in(&atlas, [side, 1])))).unwrap();
    assert!(store.iter().map(|sprite| sprite.size().x).eq([1.0, 2.0, 3.0]));
}

#[test]
fn clearing_keeps_the_capacity_and_plain_sprites_have_no_optional_columns() {
    let mut store = Store::<_>::new(Plane, &Atlas::new());
    store.extend([dot(); 100]).unwrap();
    store.edit(7).unwrap().set_z(0.0).set_scroll([0.0, 0.0]).reset_pivot();
    assert_eq!(store.slots().gpu_columns().count(), 0);
    store.clear();
    assert!(store.is_empty() && store.capacity() >= 100);
}

#[test]
fn hooks_run_by_order_and_replace_their_namesakes() {
    let mut store = Store::<_>::new(Plane, &Atlas::new());
    let slots = store.slots_mut();
    for (name, order) in [("late", 5), ("first", 0), ("second", 0), ("late", -1)] {
        slots.set_hook(ShaderHook::new(name, "").order(order).growth(Growth { absolute: 1.0, ..Growth::NONE }));
    }
    assert!(slots.hooks().iter().map(|hook| hook.name).eq(["late", "first", "second"]));
    assert_eq!(slots.growth().absolute, 3.0);
}
