//! Columns, order and shader hooks, used as an outside crate would use them.

use spriggan::{DrawError, Flat, Frame, GpuError, LayerSlots, SpriteError, Turn};
use spriggan_sprite_store::{Attribute, Column, DrawOrder, OrderProvider, Place, ShaderHook, SlotChange, Tracked};

use crate::support::*;

#[derive(Clone, Copy, Debug, bytemuck::NoUninit)]
#[repr(transparent)]
struct Heat(f32);

impl Attribute for Heat {
    const NAME: &'static str = "heat";
    const DEFAULT: Self = Self(0.0);
}

/// Three white dots, of which the second and third are heated.
fn heated_dots(hook: ShaderHook, heats: [f32; 2]) -> Layer {
    let mut layer = shapes((0..3).map(|x| dot(x, WHITE)));
    layer.slots_mut().set_attribute(1, Heat(heats[0]));
    layer.slots_mut().set_attribute(2, Heat(heats[1]));
    layer.slots_mut().set_hook(hook);
    layer
}

fn color_hook(name: &'static str, expression: &str) -> ShaderHook {
    ShaderHook::new(name, format!("fn {name}_color(at: Fragment, c: vec4f) -> vec4f {{ return {expression}; }}"))
        .color()
}

#[test]
fn a_vertex_hook_reads_an_attribute_that_follows_its_sprite() -> Result {
    let source = "fn sink_vertex(quad: ptr<function, Quad>) {
        (*quad).position.y += extra_f32(heat_column((*quad).slot));
    }";
    let mut layer = heated_dots(ShaderHook::new("sink", source).vertex(), [1.0, 2.0]);
    let mut canvas = Canvas::new(gpu(), [3, 3]);
    let dots = |at: &[(u32, u32)]| paint([3, 3], |x, y| if at.contains(&(x, y)) { WHITE } else { BLACK });
    assert_image(&canvas.draw(&mut layer), &dots(&[(0, 0), (1, 1), (2, 2)]), 0, "heated");

    layer.remove(0)?;
    layer.add(dot(0, WHITE))?;
    layer.slots_mut().set_attribute(1, Heat(2.0));
    assert_image(&canvas.draw(&mut layer), &dots(&[(0, 0), (1, 2), (2, 2)]), 0, "after a swap-remove");

    assert!(layer.slots_mut().remove_hook("sink") && layer.slots_mut().remove_column::<Tracked<Heat>>());
    assert_image(&canvas.draw(&mut layer), &dots(&[(0, 0), (1, 0), (2, 0)]), 0, "without the hook");
    Ok(())
}

#[test]
fn a_texel_hook_runs_before_the_tint() -> Result {
    let source = "fn char_texel(at: Fragment, texel: vec4f) -> vec4f {
        return vec4f(texel.rgb - extra_f32(heat_column(at.slot)), texel.a);
    }";
    let mut layer = heated_dots(ShaderHook::new("char", source).texel(), [0.2, 0.6]);
    layer.columns_mut().looks.iter_mut().for_each(|look| look.set_tint(grey(200)));
    assert_image(&draw([3, 1], &mut layer), &row(&[200, 160, 80].map(grey)), 1, "charred, then tinted");
    Ok(())
}

#[test]
fn a_colour_hook_runs_after_the_tint_and_before_the_opacity() -> Result {
    let mut layer = heated_dots(color_hook("glow", "vec4f(c.rgb + extra_f32(heat_column(at.slot)), c.a)"), [0.2, 0.6]);
    layer.columns_mut().looks.iter_mut().for_each(|look| look.set_tint(grey(51)));
    layer.set_opacity(0.5)?;
    assert_image(&draw([3, 1], &mut layer), &row(&[26, 51, 102].map(grey)), 1, "tinted, lit, then faded");
    Ok(())
}

#[test]
fn hooks_run_by_their_order() {
    let (mut layer, mut canvas) = (shapes([dot(0, grey(200))]), Canvas::new(gpu(), [1, 1]));
    let invert = color_hook("invert", "vec4f(1.0 - c.rgb, c.a)");
    layer.slots_mut().set_hook(color_hook("dim", "vec4f(c.rgb * 0.2, c.a)"));
    layer.slots_mut().set_hook(invert.clone());
    assert_filled(&canvas.draw(&mut layer), grey(215), 1, "as added");
    layer.slots_mut().set_hook(invert.order(-1));
    assert_filled(&canvas.draw(&mut layer), grey(11), 1, "reordered");
}

#[test]
fn a_hook_samples_the_upright_picture_and_never_a_neighbour() {
    let source = "fn shift_texel(at: Fragment, texel: vec4f) -> vec4f {
        return sample_frame(at, at.point - vec2f(0.25, 0.5));
    }";
    let picture = distinct([8, 4]);
    for turn in TURNS {
        let atlas = Atlas::with_sampling(Sampling::NEAREST);
        let mut layer = layer_of(&atlas, [from_corner(pack_whole(&atlas, &picture, turn))]);
        layer.slots_mut().set_hook(ShaderHook::new("shift", source).texel());
        assert_image(&draw([8, 4], &mut layer), &placed(&picture, [2, 2], [8, 4], BLACK), 1, format!("{turn:?}"));
    }
}

#[test]
fn a_hook_reads_a_texture_of_its_own() -> Result {
    let (mask, colors) = (Atlas::with_sampling(Sampling::NEAREST), row(&[Color::rgb(200, 120, 40), GREEN]));
    mask.add_image(colors.clone())?;
    let mut hook = color_hook("stencil", "mask_sample(at.point)");
    hook.textures.push(("mask".to_owned(), mask.clone()));
    let mut layer = shapes([dot(0, WHITE).size([2.0, 1.0])]);
    layer.slots_mut().set_hook(hook);
    for format in [GAMMA, LINEAR] {
        assert_image(&draw_over(BLACK, format, [2, 1], &mut layer), &colors, 1, format!("{format:?}"));
    }

    pack_whole(&mask, &colors, Turn::Upright);
    let result = Canvas::new(&private_gpu(), [2, 1]).try_frame(&mut layer);
    assert!(matches!(result, Err(DrawError::ShaderTexture(name)) if name == "mask"));
    Ok(())
}

#[test]
fn a_broken_hook_is_an_error_until_it_is_removed() {
    let (mut layer, mut canvas) = (shapes([dot(0, RED)]), Canvas::new(&private_gpu(), [1, 1]));
    layer.slots_mut().set_hook(color_hook("broken", "no_such_value"));
    let error = canvas.try_frame(&mut layer).unwrap_err();
    assert!(error.to_string().contains("no_such_value"), "{error}");
    layer.slots_mut().remove_hook("broken");
    assert_filled(&canvas.draw(&mut layer), RED, 0, "without it");
}

/// Draws the widest sprites first, and leaves out those wider than `limit`.
#[derive(Debug)]
struct WidestFirst {
    limit: f32,
    len: usize,
}

impl Column for WidestFirst {
    fn follow(&mut self, change: SlotChange<'_>) {
        let mut slots = vec![(); self.len];
        change.apply(&mut slots, || ());
        self.len = slots.len();
    }
}

impl OrderProvider<Flat> for WidestFirst {
    fn name(&self) -> &'static str {
        "widest first"
    }

    fn place(&self, slots: &LayerSlots, slot: usize) -> Place {
        Place { key: u32::MAX - slots.looks()[slot].size().x as u32, rank: slot as u64 }
    }

    fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &LayerSlots,
        _: &spriggan::extend::ArrayStorage,
    ) -> Result<Option<DrawOrder>, GpuError> {
        let fits = |slot: &u32| slots.looks()[*slot as usize].size().x <= self.limit;
        let mut order: Vec<_> = (0..self.len as u32).filter(fits).collect();
        order.sort_by_key(|&slot| self.place(slots, slot as usize));
        let array = spriggan::extend::GpuArray::default().reserve(frame.gpu(), 4 * order.len() as u64)?.clone();
        array.upload(frame, bytemuck::cast_slice(&order))?;
        Ok(Some(DrawOrder { array, count: order.len() as u32 }))
    }
}

#[test]
fn an_order_provider_reorders_and_culls() -> Result {
    let bar = |width: f32, color| dot(0, color).size([width, 1.0]);
    let (mut layer, mut canvas) = (shapes([bar(1.0, RED), bar(3.0, BLUE)]), Canvas::new(gpu(), [4, 1]));
    assert_image(&canvas.draw(&mut layer), &row(&[BLUE, BLUE, BLUE, BLACK]), 0, "by index");

    layer.slots_mut().set_order_provider(WidestFirst { limit: 9.0, len: 0 })?;
    layer.extend([bar(2.0, GREEN), bar(4.0, YELLOW)])?;
    assert_image(&canvas.draw(&mut layer), &row(&[RED, GREEN, BLUE, YELLOW]), 0, "widest first");
    assert!(layer.slots().place(0) > layer.slots().place(3));

    layer.remove(0)?;
    for (limit, expected) in [(3.0, [GREEN, GREEN, BLUE, BLACK]), (0.0, [BLACK; 4])] {
        layer.slots_mut().order_provider_mut::<WidestFirst>().ok_or("no provider")?.limit = limit;
        assert_image(&canvas.draw(&mut layer), &row(&expected), 0, format!("culled above {limit}"));
    }

    assert!(layer.slots_mut().remove_order_provider::<WidestFirst>());
    assert_image(&canvas.draw(&mut layer), &row(&[GREEN, GREEN, BLUE, YELLOW]), 0, "by index again");
    Ok(())
}

#[test]
fn a_second_order_provider_is_refused() -> Result {
    let mut layer = shapes([dot(0, RED)]);
    layer.slots_mut().set_order_provider(WidestFirst { limit: 9.0, len: 0 })?;
    let second = layer.slots_mut().set_order_provider(WidestFirst { limit: 0.0, len: 0 });
    assert_eq!(second, Err(SpriteError::Conflict { wanted: "widest first", present: "widest first" }));
    assert_filled(&draw([1, 1], &mut layer), RED, 0, "the first still decides");
    Ok(())
}
