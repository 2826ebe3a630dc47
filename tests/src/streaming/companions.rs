//! Normal and emissive maps, as a drawable reads them.

use spriggan::{
    Companion, DepthUse, DrawState, LayerSlots, Page,
    extend::{AtlasWgsl, Draw, DrawSlot, Drawable, GpuAtlas, HasDrawable, LayerView, Pipeline, ShaderSource},
};

use super::*;

/// Fills the target with one frame of a companion, with no blending.
struct Viewer(FrameId, Companion);

#[derive(PartialEq)]
struct Shader(AtlasWgsl, u32);

impl ShaderSource for Shader {
    fn wgsl(&self) -> String {
        let main = "
            struct Corner { @builtin(position) clip: vec4f, @location(0) point: vec2f }
            @vertex fn vertex_main(@builtin(vertex_index) vertex: u32) -> Corner {
                let point = vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0;
                return Corner(vec4f(point * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), point);
            }
            @fragment fn fragment_main(in: Corner) -> @location(0) vec4f { return atlas_color(SHOWN, in.point); }";
        format!("{}const SHOWN = {}u;{main}", self.0.text(), self.1)
    }
}

#[derive(Default)]
struct Fill(Pipeline<Shader>);

impl Draw for Fill {
    fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if self.0.bind(pass) {
            pass.draw(0..3, 0..1);
        }
    }
}

impl Drawable for Viewer {
    fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        view: &LayerView<'_>,
        layer: &mut LayerSlots,
        slot: &mut DrawSlot,
    ) -> Result<(), DrawError> {
        let atlas = GpuAtlas::companion(frame, view.pass(), (layer.atlas(), self.1), Sampling::NEAREST)?;
        let (state, shader) = (DrawState::new(None, DepthUse::Ignore), Shader(atlas.wgsl(), self.0.index()));
        Ok(slot.get::<Fill>().0.prepare(frame.gpu(), view.pass(), state, shader, [&atlas.bindings(), &[]])?)
    }
}

/// The bytes that the shader leaves in a target of the frame's size.
fn seen(atlas: &Atlas, frame: FrameId, kind: Companion, format: wgpu::TextureFormat) -> Image {
    let (mut layer, target) =
        (Layer::new(atlas), RenderTexture::with_format(atlas.frame(frame).unwrap().source_size, format));
    layer.set_drawable(Viewer(frame, kind)).unwrap();
    gpu().render(&target, |frame| frame.draw(&mut SpriteRenderer::new(), &mut layer)).unwrap();
    Image::from_rgba(target.size(), stored_bytes(gpu(), &target)).unwrap()
}

fn normals(size: [u32; 2]) -> Image {
    paint(size, |x, y| Color::rgba(20 + 40 * x as u8, 10 + 50 * y as u8, 200, 100))
}

#[test]
fn a_companion_is_turned_with_its_frame_and_a_normal_map_is_not_converted() -> Result {
    let (atlas, [colors, normals]) = (Atlas::new(), [distinct([5, 3]), normals([5, 3])]);
    let plain = atlas.add_image(flat([2, 2], RED))?;
    for turn in TURNS {
        let image_of = |picture| packed(&[("a", picture)], 2, turn).pages[0].image().unwrap().clone();
        let mut parts = packed(&[("a", &flat([5, 3], WHITE))], 2, turn);
        let page = parts.pages.remove(0).with_companion(Companion::Normal, image_of(&normals))?;
        parts.pages.push(page.with_companion(Companion::Emissive, image_of(&colors))?);
        let frame = atlas.add_parts(parts)?.frame(0)?;
        assert_image(&seen(&atlas, frame, Companion::Normal, GAMMA), &normals, 0, format!("{turn:?}"));
        for format in [GAMMA, LINEAR] {
            assert_image(
                &seen(&atlas, frame, Companion::Emissive, format),
                &colors,
                1,
                format!("{turn:?} in {format:?}"),
            );
        }
        // This target encodes what it is given, so 20 in 255 is stored as 79.
        let encoded = pixel(&seen(&atlas, frame, Companion::Normal, LINEAR), 0, 0);
        assert!(difference(encoded, Color::rgba(79, 56, 229, 100)) <= 1, "{encoded:?}");
    }
    assert_filled(&seen(&atlas, plain, Companion::Normal, GAMMA), CLEAR, 0, "a frame that has none");
    atlas.replace_page(0, Page::from(flat([2, 2], RED)).with_companion(Companion::Normal, flat([2, 2], BLUE))?)?;
    assert_filled(&seen(&atlas, plain, Companion::Normal, GAMMA), BLUE, 0, "and once it has");
    let refusal = Page::from(flat([2, 2], RED)).with_companion(Companion::Normal, flat([2, 3], BLUE));
    assert!(matches!(refusal, Err(AtlasError::CompanionSize { .. })));
    Ok(())
}

#[test]
fn a_packer_trims_a_companion_as_it_did_the_picture() -> Result {
    let (atlas, kept, normals) = (Atlas::new(), PixelRect::new([1, 2], [3, 2]), normals([5, 5]));
    let mut packer = Packer::new(&atlas);
    let frames = packer.add_all(&[flat([9, 9], RED), placed(&flat([3, 2], RED), kept.origin, [5, 5], CLEAR)])?;
    assert_filled(&seen(&atlas, frames[1], Companion::Normal, GAMMA), CLEAR, 0, "before");
    packer.set_companion(frames[1], Companion::Normal, &normals)?;
    let expected = placed(&cropped(&normals, kept), kept.origin, [5, 5], CLEAR);
    assert_image(&seen(&atlas, frames[1], Companion::Normal, GAMMA), &expected, 0, "trimmed");
    assert_filled(&seen(&atlas, frames[0], Companion::Normal, GAMMA), CLEAR, 0, "its neighbour");
    assert!(matches!(
        packer.set_companion(frames[0], Companion::Normal, &normals),
        Err(AtlasError::CompanionSize { .. })
    ));
    packer.replace(frames[1], &flat([3, 2], GREEN))?;
    assert_filled(&seen(&atlas, frames[1], Companion::Normal, GAMMA), CLEAR, 0, "replaced");
    Ok(())
}

#[test]
fn texture_packers_normal_map_loads_with_its_sheet() -> Result {
    let frame = r#""frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true"#;
    let hash = format!(r#"{{"frames": {{"a": {{{frame}}}}}, "meta": {{"image": "s.png", "normalMap": "s_n.png"}}}}"#);
    let phaser = format!(
        r#"{{"textures": [{{"image": "s.png", "normalMap": "s_n.png", "frames": [{{"filename": "a", {frame}}}]}}]}}"#
    );
    let load = |json: &str, map: Option<Image>| {
        let (atlas, colors) = (Atlas::new(), Some(flat([3, 3], WHITE)));
        let mut files =
            Files::from_fn(|name| if name == "s_n.png" { &map } else { &colors }.clone().ok_or("it is not there"));
        let sheet = sheet::read_into(&atlas, "s.json", json.as_bytes(), &mut files).unwrap();
        (seen(&atlas, sheet.frame("a").unwrap(), Companion::Normal, GAMMA), sheet.warnings().join(" "))
    };
    let page = placed(&turned(&normals([3, 2]), Turn::Clockwise), [1, 0], [3, 3], MAGENTA);
    for json in [&hash, &phaser] {
        assert_eq!(load(json, Some(page.clone())), (normals([3, 2]), String::new()));
        for (map, cause) in [(None, "it is not there"), (Some(flat([4, 4], BLUE)), "4x4")] {
            let (seen, warning) = load(json, map);
            assert!(seen == flat([3, 2], CLEAR) && warning.contains("s_n.png") && warning.contains(cause), "{warning}");
        }
    }
    Ok(())
}
