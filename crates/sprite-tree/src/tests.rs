use std::f32::consts::FRAC_PI_2;

use spriggan_engine_core::{Color, Image, ShaderSource, Vec2};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_handle::Handles;
use spriggan_sprite_store::{ParentLink, Sprite, SpriteError};
use spriggan_test_kit::Wgsl;

use super::*;

fn dot() -> Sprite {
    Sprite::new(FrameId::SOLID)
}

#[test]
fn transforms_pass_down() {
    let mut layer = Layer::new(&Atlas::new());
    let outer = layer.spawn(Sprite::container().at([100.0, 0.0]).rotation(FRAC_PI_2)).unwrap();
    let inner = layer.spawn_child(outer, Sprite::container().at([10.0, 0.0]).scale(2.0).flip_x(true)).unwrap();
    let leaf = layer.spawn_child(inner, dot().at([3.0, 1.0])).unwrap();
    // (3, 1) becomes (-6, 2), then (4, 2), and a quarter turn makes that (-2, 4).
    assert!(layer.layer_position(leaf).unwrap().abs_diff_eq(Vec2::new(98.0, 4.0), 1e-4));
    assert!(layer.bounds().unwrap().center().abs_diff_eq(Vec2::new(98.0, 4.0), 1e-4));
    layer.edit(outer).unwrap().set_visible(false);
    assert_eq!(layer.bounds(), None);
    layer.remove_parent(leaf).unwrap();
    assert_eq!((layer.layer_position(leaf), layer.parent(leaf)), (Ok(Vec2::new(3.0, 1.0)), Ok(None)));
}

#[test]
fn impossible_trees_are_refused() {
    let mut layer = Layer::new(&Atlas::new());
    let mut chain = vec![layer.spawn(Sprite::container()).unwrap()];
    for level in 0..MAX_NESTING {
        chain.push(layer.spawn_child(chain[level], Sprite::container()).unwrap());
    }
    let (top, bottom) = (chain[0], chain[MAX_NESTING]);
    let (other, leaf) = (layer.spawn(Sprite::container()).unwrap(), layer.add(dot()).unwrap());
    let foreign = Atlas::new().add_image(Image::from_fn([1, 1], |_, _| Color::WHITE).unwrap()).unwrap();

    assert_eq!(layer.set_parent(top, bottom), Err(TreeError::Cycle));
    assert_eq!(layer.set_parent(other, other), Err(TreeError::Cycle));
    assert_eq!(layer.set_parent(other, leaf), Err(TreeError::NotAContainer(leaf)));
    assert_eq!(layer.spawn_child(bottom, dot()), Err(TreeError::TooDeep(MAX_NESTING + 1)));
    assert_eq!(layer.set_parent(top, other), Err(TreeError::TooDeep(MAX_NESTING + 1)));
    assert_eq!(layer.set_sort_key(leaf, f32::NAN), Err(SpriteError::NotFinite("sort key").into()));
    assert!(layer.spawn_group([0.0, 0.0], [dot(), Sprite::new(foreign)]).is_err());
    assert_eq!(
        (layer.len(), layer.parent(top), layer.children(other).unwrap().count()),
        (MAX_NESTING + 3, Ok(None), 0)
    );

    layer.remove(chain[1]).unwrap();
    assert_eq!((layer.len(), layer.contains(bottom), layer.children(top).unwrap().count()), (3, false, 0));
}

#[test]
fn the_hook_is_valid_and_reads_links_as_they_are_written() {
    let mut layer = Layer::new(&Atlas::new());
    let group = layer.spawn_group([0.0, 0.0], [dot()]).unwrap();
    layer.set_child_order(group, ChildOrder::Z).unwrap();
    let hooks = layer.slots().hooks();
    let wgsl = Wgsl::validate(
        &spriggan_sprite_pipeline::QuadShader::sample(
            spriggan_sprite_pipeline::ContextWgsl::new(spriggan_shaders::PLACE_FLAT),
            &[("parent", 4)],
            hooks,
        )
        .wgsl(),
    );

    let links = layer.slots().gpu_columns().next().unwrap();
    assert_eq!((links.name, links.stride), ("parent", size_of::<ParentLink>()));
    assert_eq!(links.bytes, [wgsl.constant("ORDERS_BY_Z"), 1].map(u32::to_ne_bytes).as_flattened());
}
