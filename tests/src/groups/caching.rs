use std::time::Duration;

use super::*;

struct Still {
    outer: Group,
    inner: Group,
    layer: Layer,
    other: Layer,
    renderer_camera: View,
}

impl Still {
    fn new(is_cached: bool) -> Result<Self> {
        let mut layer = showing(&distinct([12, 12]));
        layer.add(Sprite::rect([6.0, 6.0], [9.0, 9.0], RED))?;
        let outer = filtered(Blur::new(1.0)).with_cached(is_cached);
        Ok(Self {
            outer,
            inner: Group::new(),
            layer,
            other: block([14.0, 2.0], [9.0, 9.0], BLUE),
            renderer_camera: View::IDENTITY,
        })
    }

    /// Returns how many passes that took.
    fn draw(&mut self, canvas: &mut Canvas) -> u32 {
        canvas.renderer.set_camera(self.renderer_camera);
        canvas.frame(self.outer.of((&mut self.layer, self.inner.of(&mut self.other)))).offscreen_passes
    }
}

const PULSE: &str = "fn fragment(in: SpriteFragment) -> vec4f { return vec4f(in.color.rgb * cos(in.time), 1.0); }";

#[test]
fn a_cached_group_is_drawn_again_after_every_kind_of_change_and_only_then() -> Result {
    type Change = fn(&mut Still);
    let changes: &[(bool, Change)] = &[
        (true, |still| _ = still.layer.edit(1).unwrap().translate([2.0, 0.0])),
        (true, |still| _ = still.layer.edit(1).unwrap().set_tint(GREEN)),
        (true, |still| still.layer.atlas().replace_page(0, solid([12, 12], YELLOW)).unwrap()),
        (true, |still| still.layer.set_opacity(0.7).unwrap()),
        (true, |still| still.layer.set_view(View::at([-3.0, 0.0]))),
        (true, |still| still.layer.set_order(1)),
        (true, |still| still.layer.enable_z_order(ZOrder::Sorted).unwrap()),
        (true, |still| _ = still.layer.edit(0).unwrap().set_z(3.0)),
        (true, |still| still.layer.set_blend(Blend::Additive)),
        (true, |still| still.other.set_shader(&SpriteShader::new(PULSE).unwrap())),
        (true, |still| still.other.advance(Duration::from_secs(1))),
        (true, |still| still.inner.set_opacity(0.5).unwrap()),
        (true, |still| still.inner.set_mask(Mask::circle([18.0, 6.0], 4.0))),
        (true, |still| still.inner.set_mask(Mask::circle([18.0, 6.0], 3.0))),
        (true, |still| still.inner.set_mask(Mask::layer(block([15.0, 0.0], [3.0, 20.0], WHITE)))),
        (true, |still| still.inner.mask_mut().unwrap().layer_mut().unwrap().set_opacity(0.5).unwrap()),
        (true, |still| still.inner.set_blend_mode(BlendMode::Difference)),
        (true, |still| still.outer.filter_mut::<Blur>().unwrap().sigma = 0.9),
        (true, |still| still.renderer_camera = View::at([0.0, -2.0])),
        (true, |still| still.layer.remove(1).unwrap()),
        (true, |still| still.layer.set_visible(false)),
        (false, |still| still.outer.set_opacity(0.6).unwrap()),
        (false, |still| still.outer.set_mask(Mask::circle([17.0, 8.0], 4.0))),
        (false, |still| still.outer.set_blend_mode(BlendMode::Screen)),
        (false, |still| still.outer.advance(Duration::from_secs(1))),
    ];
    let (mut cached, mut plain) =
        ((Still::new(true)?, Canvas::new(gpu(), SIZE)), (Still::new(false)?, Canvas::new(gpu(), SIZE)));
    cached.0.draw(&mut cached.1);
    for (number, (draws_again, change)) in changes.iter().enumerate() {
        let passes = [&mut cached, &mut plain].map(|(still, canvas)| {
            change(still);
            still.draw(canvas)
        });
        assert_eq!(passes[0] > 0, *draws_again, "change {number}");
        assert_image(&cached.1.image(), &plain.1.image(), 1, format_args!("change {number}"));
        assert_eq!(cached.0.draw(&mut cached.1), 0, "after change {number}");
        assert_image(&cached.1.image(), &plain.1.image(), 1, format_args!("after change {number}"));
    }
    Ok(())
}

#[test]
fn a_picture_from_a_frame_that_failed_is_not_kept() -> Result {
    let (mut canvas, mut group, mut layer) = (Canvas::new(gpu(), SIZE), Group::new().with_cached(true), flood(RED));
    let failed: Result<_> = gpu().render(&canvas.target, |frame| {
        frame.draw(&mut canvas.renderer, group.of(&mut layer))?;
        Err("the program gave up".into())
    });
    assert!(failed.is_err());
    assert_filled(&canvas.draw(group.of(&mut layer)), RED, 0, "the next frame");
    Ok(())
}

#[test]
fn a_render_texture_is_never_taken_to_be_still() -> Result {
    let (atlas, mut feed) = (Atlas::new(), Canvas::new(gpu(), SIZE));
    let mut screen = layer_of(&atlas, [from_corner(atlas.add_image(&feed.target)?)]);
    let (mut canvas, mut group) = (Canvas::new(gpu(), SIZE), Group::new().with_cached(true));
    for color in [RED, BLUE] {
        feed.frame(&mut flood(color));
        assert_filled(&canvas.draw(group.of(&mut screen)), color, 0, "live");
    }
    Ok(())
}
