//! What another crate adds through `spriggan::extend`: the example's effect and drawable, and the rest of what hooks can do.

use std::time::Duration;

use extension::{Ribbon, Shine};
use spriggan::{
    DrawError, LayerSlots, ShaderError, SpriteError,
    extend::{Attribute, CheckHook, Cursor, Effect, Growth, HasDrawable, Phase, ShaderHook, Table},
};

use crate::support::*;

const SHINE: Shine = Shine { color: WHITE, width: 0.25, duration: Duration::from_secs(2) };

/// A ribbon through `path`.
fn ribbon(atlas: &Atlas, frame: FrameId, tint: Color, width: f32, path: &[[f32; 2]]) -> Layer {
    let mut layer = layer_of(atlas, path.iter().map(|&point| Sprite::container().at(point)));
    layer.set_drawable(Ribbon::new(frame, width, tint)).unwrap();
    layer
}

/// A blue bar, a red ribbon over that, and a black square over both with a shine half way across it.
fn sandwich() -> Result<([Layer; 3], Image)> {
    let back = shapes([Sprite::rect([0.0, 0.0], [12.0, 8.0], BLUE)]).with_order(-1);
    let band = ribbon(&Atlas::new(), FrameId::SOLID, RED, 2.0, &[[1.0, 4.0], [5.0, 4.0], [11.0, 4.0]]);
    let mut front = shapes([Sprite::rect([4.0, 2.0], [4.0, 4.0], BLACK)]).with_order(1);
    front.edit(0)?.start_effect(SHINE)?;
    front.advance(Duration::from_secs(1));

    let expected = paint([12, 8], |x, y| match (x, y) {
        // The band's middle is on the diagonal, and it fades out over two pixels.
        (4..8, 2..6) => grey([255, 128, 0, 0][(x + y).abs_diff(9) as usize]),
        (1..11, 3..5) => RED,
        _ => BLUE,
    });
    Ok(([front, band, back], expected))
}

#[test]
fn they_sort_among_layers_and_survive_a_lost_device() -> Result {
    let ((mut layers, expected), mut canvas) = (sandwich()?, Canvas::new(&private_gpu(), [12, 8]));
    assert_image(&canvas.draw(&mut layers), &expected, 1, "at first");
    let still = canvas.frame(&mut layers);
    assert_eq!((still.draw_calls, still.upload_bytes), (3, 0));

    lose(&canvas.gpu);
    assert!(canvas.try_frame(&mut layers).is_err());
    canvas.gpu = private_gpu();
    assert_image(&canvas.draw(&mut layers), &expected, 1, "on a new device");
    Ok(())
}

#[test]
fn they_draw_in_a_hosts_pass_after_a_dropped_encoder() -> Result {
    let ((mut layers, expected), mut renderer) = (sandwich()?, SpriteRenderer::hud());
    let depth = DepthInfo::standard(wgpu::TextureFormat::Depth32Float);
    let host = HostPass::new(&private_gpu(), PassInfo::new([12, 8], GAMMA).samples(4).depth(depth));
    drop(host.prepare(|frame| renderer.prepare(frame, &host.info, &mut layers)));
    let encoder = host.prepare(|frame| renderer.prepare(frame, &host.info, &mut layers));
    assert_image(&host.render(encoder, BLACK, |pass| renderer.render(pass)), &expected, 1, "multisampled");
    Ok(())
}

#[test]
fn a_drawable_lands_where_a_sprite_would_in_each_of_two_views() -> Result {
    let (atlas, far) = (Atlas::with_sampling(Sampling::NEAREST), 4_000_000.0);
    atlas.add_image(solid([40, 3], GREEN))?;
    let frame = pack_whole(&atlas, &distinct([4, 2]), Turn::Clockwise);
    let mut band = ribbon(&atlas, frame, grey(200), 2.0, &[[far + 1.0, 3.0], [far + 5.0, 3.0]]);
    let mut sprite = layer_of(&atlas, [Sprite::new(frame).at([far + 3.0, 3.0]).tint(grey(200))]);

    for format in [GAMMA, LINEAR] {
        let [actual, expected] = [&mut band, &mut sprite].map(|layer| {
            layer.set_opacity(0.5).unwrap();
            layer.set_parallax([0.5, 1.0]).unwrap();
            let mut views = [(0, 1.0), (8, 2.0)].map(|(left, zoom)| {
                let camera = View::at([2.0 * far, 1.0]).zoom(zoom);
                SpriteRenderer::hud().with_camera(camera).with_viewport(PixelRect::new([left, 0], [8, 8]))
            });
            let host = HostPass::new(gpu(), PassInfo::new([16, 8], format));
            let encoder = host
                .prepare(|frame| views.iter_mut().try_for_each(|view| view.prepare(frame, &host.info, &mut *layer)));
            host.render(encoder, BLUE, |pass| views.iter().for_each(|view| view.render(pass)))
        });
        assert!([pixel(&expected, 1, 1), pixel(&expected, 15, 5)].iter().all(|&color| color != BLUE));
        assert_image(&actual, &expected, 1, format!("{format:?}"));
    }
    Ok(())
}

#[test]
fn a_drawable_comes_and_goes_and_its_error_changes_nothing() -> Result {
    let (mut layer, mut canvas) = (shapes([dot(0, RED), dot(3, RED)]), Canvas::new(gpu(), [4, 1]));
    let (quads, band) = (row(&[RED, BLACK, BLACK, RED]), row(&[GREEN, GREEN, GREEN, BLACK]));
    layer.set_drawable(Ribbon::new(FrameId::SOLID, 2.0, GREEN))?;
    assert_image(&canvas.draw(&mut layer), &band, 0, "as a ribbon");
    layer.set_visible(false);
    assert_filled(&canvas.draw(&mut layer), BLACK, 0, "hidden");
    layer.set_visible(true);

    layer.drawable_mut::<Ribbon>().ok_or("no ribbon")?.frame = Atlas::new().add_image(solid([1, 1], RED))?;
    assert!(matches!(canvas.try_frame(&mut layer), Err(DrawError::Atlas(_))));
    layer.drawable_mut::<Ribbon>().ok_or("no ribbon")?.frame = FrameId::SOLID;
    assert_image(&canvas.draw(&mut layer), &band, 0, "mended");

    assert!(matches!(layer.enable_hosting(Hosting::TEST), Err(SpriteError::Conflict { .. })));
    assert_eq!([layer.remove_drawable(), layer.remove_drawable()], [true, false]);
    assert_image(&canvas.draw(&mut layer), &quads, 0, "as quads again");
    layer.enable_hosting(Hosting::TEST)?;
    assert!(layer.set_drawable(Ribbon::new(FrameId::SOLID, 2.0, GREEN)).is_err() && !layer.has_drawable());
    Ok(())
}

#[test]
fn an_effect_from_outside_is_counted_paused_reported_and_cleared_like_any_other() -> Result {
    let (mut layer, kind) = (Layer::new(&Atlas::new()), EffectKind::Custom("shine"));
    let group = layer.spawn_group([0.0, 0.0], [dot(0, BLACK)])?;
    assert!(layer.edit(group)?.start_effect(Shine { width: 0.0, ..SHINE }).is_err());
    layer.edit(group)?.start_effect(SHINE)?.shake(Shake::new(0.0).duration(SHINE.duration))?;
    layer.advance(Duration::from_secs(1));
    assert_eq!((layer.effect_count(kind), layer.get(group)?.effect()), (1, Some(&SHINE)));
    assert_filled(&draw([1, 1], &mut layer), WHITE, 0, "a container's reaches its part");

    layer.set_effects_active(false);
    assert_filled(&draw([1, 1], &mut layer), BLACK, 0, "turned off");
    layer.set_effects_active(true);
    layer.advance(SHINE.duration);
    let events: Vec<_> = layer.drain_effect_events().map(|event| (event.sprite, event.kind)).collect();
    assert_eq!(events, [(group, EffectKind::Shake), (group, kind)]);

    assert!(Shine::hook(layer.slots()).checked(layer.slots()).is_ok());
    layer.clear_effects();
    assert!(layer.slots().gpu_columns().all(|column| column.name != "shine"));
    assert!(layer.slots().hooks().iter().all(|hook| hook.name != "shine"));
    Ok(())
}

#[derive(Clone, Copy, Debug, bytemuck::NoUninit)]
#[repr(transparent)]
struct Gain(f32);

impl Attribute for Gain {
    const NAME: &'static str = "gain";
    const DEFAULT: Self = Self(0.0);
}

#[test]
fn a_hook_has_a_varying_and_uniforms_of_its_layer_and_its_view() -> Result {
    let source = "
        fn ramp_corner(quad: Quad, point: vec2f) -> vec4f {
            return vec4f(point.x, pixels_per_unit(quad) / 10.0, target_size().x / 10.0, 1.0);
        }
        fn ramp_color(at: Fragment, color: vec4f) -> vec4f {
            return vec4f(ramp_varying.rgb * extra_f32(gain_column(0u)), 1.0);
        }";
    let (mut layer, mut canvas) = (shapes([dot(0, WHITE)]), Canvas::new(gpu(), [2, 1]));
    canvas.renderer.set_camera(View::zoomed(2.0));
    for gain in [1.0, 0.5] {
        let slots = layer.slots_mut();
        slots.column_or_default::<Table<Gain>>().assign(&[Gain(gain)]);
        slots.set_hook(ShaderHook::new("ramp", source).corner().color().checked(slots)?);
        let expected = [0.25, 0.75].map(|ramp| Color::from([ramp * gain, 0.2 * gain, 0.2 * gain, 1.0]));
        assert_image(&canvas.draw(&mut layer), &row(&expected), 1, gain);
    }
    Ok(())
}

#[test]
fn a_billboards_hook_knows_how_many_pixels_a_unit_is() -> Result {
    let source =
        "fn pin_vertex(quad: ptr<function, Quad>) { set_axes(quad, (*quad).axes * (4.0 / pixels_per_unit(*quad))); }";
    let mut pins = Billboards::new(&Atlas::new());
    pins.add(Sprite::new(FrameId::SOLID).size([1.0, 1.0]))?;
    let hook = ShaderHook::new("pin", source).vertex().checked(pins.slots())?;
    pins.slots_mut().set_hook(hook);
    for distance in [3.0, 40.0] {
        let mut scene = Scene::new(Camera::perspective(0.8, 0.1, 100.0).at([0.0, 0.0, distance]));
        let image = gpu().render_image([12, 8], |frame| frame.draw(&mut scene, pins.in_scene()))?;
        assert_image(&image, &boxes([12, 8], &[(4..8, 2..6, WHITE)]), 0, distance);
    }
    Ok(())
}

#[test]
fn a_phase_says_whether_a_hook_moves_a_sprite_inside_its_container_or_outside() -> Result {
    let source = "fn step_vertex(quad: ptr<function, Quad>) { (*quad).position.x += 1.0; }";
    for (phase, columns) in [(Phase::Sprite, 2..4), (Phase::Effects, 1..3)] {
        let mut layer = Layer::new(&Atlas::new());
        layer.slots_mut().set_hook(ShaderHook::new("step", source).vertex().phase(phase));
        let group = layer.spawn_group([0.0, 0.0], [dot(0, WHITE)])?;
        layer.edit(group)?.set_scale(2.0);
        assert_image(&draw([4, 1], &mut layer), &boxes([4, 1], &[(columns, 0..1, WHITE)]), 0, format!("{phase:?}"));
    }
    Ok(())
}

#[test]
fn a_mistake_in_a_hook_is_found_in_its_own_text() {
    let layer = Layer::new(&Atlas::new());
    let place = |source: &str| match ShaderHook::new("bad", source).color().checked(layer.slots()) {
        Err(ShaderError::Wgsl { line, column, message }) => (line, column, message),
        other => panic!("{other:?}"),
    };
    let opening = "fn bad_color(at: Fragment, color: vec4f) -> vec4f {\n";
    let (line, column, message) = place(&format!("{opening}  return color * extra_f32(gain_column(0u));\n}}"));
    assert!((line, column) == (2, 28) && message.contains("gain_column"), "{line}:{column}: {message}");
    let (line, _, message) = place(&format!("{opening}  return uniforms.view.to_screen;\n}}"));
    assert!(line == 2 && message.contains("to_screen"), "{message}");
    assert!(place("fn misnamed() {}").2.contains("bad_color"));
    let (line, _, message) =
        place(&format!("{opening}return color; }}\nfn bad_vertex(quad: ptr<function, Quad>) {{}}"));
    assert!(line == 3 && message.contains(".vertex()"), "{message}");
}

#[test]
fn a_reader_sees_a_change_whether_it_looks_before_a_draw_or_after() -> Result {
    let (mut layer, mut canvas) = (shapes((0..200).map(|x| dot(x, RED))), Canvas::new(gpu(), [1, 1]));
    let mut cursors = [Cursor::default(); 2];
    let mut moved = |reader: usize, slots: &LayerSlots| {
        Vec::from_iter(slots.positions().changes_since(&mut cursors[reader]).flatten())
    };
    canvas.frame(&mut layer);
    assert_eq!([0, 1].map(|reader| moved(reader, layer.slots()).len()), [200, 200]);

    layer.edit(130)?.translate([1.0, 0.0]);
    assert_eq!(moved(0, layer.slots()), [130]);
    assert_eq!(canvas.frame(&mut layer).instance_upload_bytes, as_uploaded(8));
    assert_eq!((moved(1, layer.slots()), moved(0, layer.slots())), (vec![130], vec![]));
    Ok(())
}

#[test]
fn a_vertex_hook_may_read_a_texture_in_a_layer_that_would_be_culled() -> Result {
    let (map, mut layer) = (Atlas::new(), shapes([dot(0, RED)]));
    map.add_image(solid([1, 1], WHITE))?;
    let source = "fn push_vertex(quad: ptr<function, Quad>) { (*quad).position.x += map_sample(vec2f(0.5)).g; }";
    let growth = Growth { absolute: 1.0, ..Growth::NONE };
    let hook = ShaderHook::new("push", source).vertex().texture("map", &map).growth(growth).checked(layer.slots())?;
    layer.slots_mut().set_hook(hook);
    layer.set_culling(Culling::Always);
    assert_image(&draw([2, 1], &mut layer), &row(&[BLACK, RED]), 0, "pushed");
    assert_eq!(layer.bounds(), Some(Rect::new([-1.0, -1.0], [3.0, 3.0])));
    Ok(())
}

#[test]
fn quads_are_drawn_from_arrays_that_no_store_owns() -> Result {
    use spriggan::extend::{GpuArray, GpuAtlas, Tracked};
    use spriggan_sprite_pipeline::{QuadDraw, QuadSource};

    let (mut positions, mut looks) = (Tracked::default(), Tracked::default());
    positions.assign(&[Vec2::new(0.5, 0.5), Vec2::new(2.5, 0.5)]);
    looks.assign(shapes([dot(0, RED), dot(0, BLUE)]).columns().looks);
    let (host, mut quads) = (HostPass::new(gpu(), PassInfo::new([3, 1], GAMMA)), QuadDraw::default());
    let view = spriggan_sprite_renderer::FlatView::new(&Default::default(), &Screen::default(), &host.info)
        .ok_or("no view")?;
    let encoder = host.prepare(|frame| {
        let atlas = GpuAtlas::new(frame, &host.info, &Atlas::new(), Sampling::NEAREST)?;
        let [positions, looks] = [positions.for_gpu("positions"), looks.for_gpu("looks")]
            .map(|column| GpuArray::default().update(frame, &[column]).cloned());
        quads.prepare(frame, &host.info, &QuadSource::new(positions?, looks?, 2, atlas), &view.spec())
    });
    assert_image(&host.render(encoder, BLACK, |pass| quads.render(pass)), &row(&[RED, BLACK, BLUE]), 0, "two quads");
    Ok(())
}
