use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_store::{Sprite, SpriteError};

use super::*;

fn dot() -> Sprite {
    Sprite::new(FrameId::SOLID)
}

#[test]
fn handles_follow_their_sprites_through_random_edits() {
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Each sprite's value is its name, so the model is only which handle was given to which name.
        let mut layer = Layer::<u32>::with_data(&Atlas::new());
        let mut issued: Vec<(Handle, u32)> = Vec::new();
        for name in 0..300 {
            let index = random.usize(..layer.len().max(1));
            match if layer.is_empty() { 0 } else { random.u8(..100) } {
                0..40 => issued.push((layer.spawn_with(dot(), name).unwrap(), name)),
                40..55 => drop(layer.add_with(dot(), name)),
                55..62 => issued.push((layer.handle(index).unwrap(), layer.columns().data[index])),
                62..72 => drop(layer.remove(index)),
                72..78 => drop(layer.remove_ordered(index)),
                78..84 => drop(layer.bring_to_front(index)),
                84..96 => {
                    let (handle, owner) = issued[random.usize(..issued.len())];
                    let is_alive = layer.columns().data.contains(&owner);
                    assert_eq!(layer.despawn(handle), Ok(is_alive.then_some(owner)));
                }
                96..99 => layer.retain(|sprite| sprite.data() % 3 != name % 3),
                _ => layer.clear(),
            }
            for &(handle, owner) in &issued {
                let expected = layer.columns().data.iter().position(|&name| name == owner);
                assert_eq!(layer.index_of(handle), expected.ok_or(SpriteError::DeadHandle));
            }
            for sprite in layer.iter() {
                let expected = issued.iter().find(|(_, owner)| owner == sprite.data());
                assert_eq!(sprite.handle(), expected.map(|&(handle, _)| handle));
            }
        }
    }
}

#[test]
fn another_layers_handle_touches_nothing() {
    let atlas = Atlas::new();
    let [mut ours, mut theirs, mut without_handles] = [(); 3].map(|()| Layer::new(&atlas));
    ours.spawn(dot()).unwrap();
    without_handles.add(dot()).unwrap();
    let foreign = theirs.spawn(dot()).unwrap();
    for layer in [&mut ours, &mut without_handles] {
        assert_eq!(layer.edit(foreign).unwrap_err(), SpriteError::ForeignHandle);
        assert_eq!(layer.despawn(foreign), Err(SpriteError::ForeignHandle));
        assert!(layer.len() == 1 && !layer.contains(foreign));
    }
    assert!(without_handles.slots().column::<table::Table>().is_none());
}
