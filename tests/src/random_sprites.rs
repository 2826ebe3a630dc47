//! Random scenes, against a rasteriser that knows only the artist's picture and nothing of how it was packed.

use fastrand::Rng;

use crate::support::*;

const SIDE: u32 = 96;
/// A pixel this near an edge, of a sprite or a texel, is the GPU's to round as it likes.
const EDGE_MARGIN: f32 = 0.06;

struct Actor {
    /// Untrimmed and upright.
    picture: Image,
    position: Vec2,
    size: Vec2,
    pivot: Vec2,
    rotation: f32,
    flip: Flip,
    tint: Color,
}

impl Actor {
    fn random(random: &mut Rng, atlas: &Atlas) -> (Self, Sprite) {
        let mut pair = |range: std::ops::Range<u32>| UVec2::new(random.u32(range.clone()), random.u32(range));
        let kept = PixelRect::new(pair(0..4), pair(1..7));
        let picture = placed(&distinct(kept.size), kept.origin, kept.end() + pair(0..4), CLEAR);
        let frame = pack(atlas, &picture, kept, TURNS[random.usize(..4)]);

        let mut point = || Vec2::new(random.f32(), random.f32());
        let actor = Self {
            position: (point() - 0.5) * 70.0,
            size: picture.size().as_vec2() * (point() * 4.0 + 2.0),
            pivot: point() * 1.4 - 0.2,
            rotation: (random.f32() - 0.5) * 14.0,
            flip: Flip { x: random.bool(), y: random.bool(), diagonal: random.bool() },
            tint: Color::rgba(random.u8(128..), random.u8(128..), random.u8(128..), random.u8(128..)),
            picture,
        };
        let Self { position, size, pivot, rotation, flip, tint, .. } = actor;
        (actor, Sprite::new(frame).at(position).size(size).pivot(pivot).rotation(rotation).flip(flip).tint(tint))
    }

    /// Undoes the sprite's placement, step by step.
    fn texel_at(&self, world: Vec2) -> Color {
        let Vec2 { x, y } = turn(world - self.position, -self.rotation);
        let (x, y) = (if self.flip.x { -x } else { x }, if self.flip.y { -y } else { y });
        let local = if self.flip.diagonal { Vec2::new(y, x) } else { Vec2::new(x, y) };
        let texel = (local / self.size + self.pivot) * self.picture.size().as_vec2();
        self.picture.pixel(texel.as_uvec2()).filter(|_| texel.min_element() >= 0.0).unwrap_or(CLEAR)
    }
}

fn turn(point: Vec2, clockwise: f32) -> Vec2 {
    let (sin, cos) = clockwise.sin_cos();
    Vec2::new(point.x * cos - point.y * sin, point.x * sin + point.y * cos)
}

fn color_at(actors: &[Actor], view: View, screen: Vec2) -> Color {
    let world = view.position + turn(screen / view.zoom, -view.rotation);
    let unit = |color: Color| <[u8; 4]>::from(color).map(|channel| f32::from(channel) / 255.0);
    let mut color = [0.0, 0.0, 0.0, 1.0];
    for actor in actors {
        let (texel, tint) = (unit(actor.texel_at(world)), unit(actor.tint));
        for channel in 0..3 {
            color[channel] += (texel[channel] * tint[channel] - color[channel]) * texel[3] * tint[3];
        }
    }
    color.into()
}

#[test]
fn random_scenes_match_a_cpu_rasteriser() -> Result {
    for seed in 0..16 {
        let (mut random, atlas) = (Rng::with_seed(seed), Atlas::with_sampling(Sampling::NEAREST));
        let (actors, sprites): (Vec<_>, Vec<_>) = (0..20).map(|_| Actor::random(&mut random, &atlas)).unzip();
        let view = View::IDENTITY.zoom(0.8 + random.f32()).rotation(random.f32() * 6.0);
        let view = view.centered_on(Vec2::ZERO, Vec2::splat(SIDE as f32))?;
        let mut layer = layer_of(&atlas, sprites);
        layer.set_view(view);
        if seed % 2 == 1 {
            // One scrolled sprite sends the whole layer down the shader's other path.
            layer.add(Sprite::new(FrameId::EMPTY).scroll([0.5, 0.5]))?;
        }

        let mut covered = 0;
        assert_pixels(&draw([SIDE, SIDE], &mut layer), 3, format!("seed {seed}"), |x, y| {
            let centre = UVec2::new(x, y).as_vec2() + 0.5;
            let color = color_at(&actors, view, centre);
            let around = Rect::from_corners(centre - EDGE_MARGIN, centre + EDGE_MARGIN).corners();
            let is_certain = around.into_iter().all(|point| color_at(&actors, view, point) == color);
            covered += u32::from(is_certain && color != BLACK);
            is_certain.then_some(color)
        });
        assert!(covered > 800, "seed {seed} tests only {covered} pixels of sprites");
    }
    Ok(())
}
