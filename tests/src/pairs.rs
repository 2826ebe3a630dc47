//! Features on one sprite that is held by a handle: every two of them in both orders, and then all at once.

use std::time::Duration;

use spriggan::{Family, Flat, Spatial, Store, Style};

use crate::support::*;

const SIZE: [u32; 2] = [48, 32];
const CYAN: Color = Color::rgb(0, 255, 255);
const MOVED_BY: f32 = 16.0;
const HALF_A_SECOND: Duration = Duration::from_millis(500);

/// A white square of 8 pixels in the middle of the picture, and what features have done to it.
struct Hero<S> {
    store: S,
    handle: Handle,
    bystander: Handle,
    clip: ClipId,
    done: Done,
}

#[derive(Default)]
struct Done {
    animated: bool,
    swapped: bool,
    tinted: bool,
    shaded: bool,
    dissolved: bool,
    outlined: bool,
    moved: bool,
}

type Feature<S> = (&'static str, fn(&mut Hero<S>) -> Result);

/// A layer or a billboard system.
trait Holder: std::ops::DerefMut<Target = Store<Self::Family>> + Sized {
    type Family: Family;

    fn empty(atlas: &Atlas) -> Self;
    fn own_features() -> Vec<Feature<Self>>;
    fn middle() -> <Self::Family as Family>::Point;
    fn draw(&mut self, gpu: &Gpu) -> Result<Image>;
    fn pick(&mut self, gpu: &Gpu, point: Vec2) -> Result<Option<Handle>>;
}

fn features<S: Holder>() -> Vec<Feature<S>> {
    let mut features: Vec<Feature<S>> = vec![
        ("clip", |hero| {
            hero.done.animated = true;
            Ok(hero.store.edit(hero.handle)?.play(hero.clip).map(drop)?)
        }),
        ("palette", |hero| {
            hero.done.swapped = true;
            let palette = Palette::new(paint([2, 2], |x, y| [[WHITE, YELLOW], [CYAN, RED]][y as usize][x as usize]))?;
            Ok(hero.store.edit(hero.handle)?.swap_palette(palette.row(1)).map(drop)?)
        }),
        ("tint", |hero| {
            hero.done.tinted = true;
            hero.store.edit(hero.handle)?.set_tint(Color::rgb(255, 128, 255));
            Ok(())
        }),
        ("shader", |hero| {
            hero.done.shaded = true;
            let swap = "fn fragment(in: SpriteFragment) -> vec4f { return in.color.bgra; }";
            hero.store.set_shader(&SpriteShader::new(swap)?);
            Ok(())
        }),
        ("dissolve", |hero| {
            hero.done.dissolved = true;
            let wipe = Dissolve::new(Pattern::LeftToRight).duration(2 * HALF_A_SECOND).easing(Easing::Linear);
            Ok(hero.store.edit(hero.handle)?.dissolve(wipe).map(drop)?)
        }),
        ("outline", |hero| {
            hero.done.outlined = true;
            Ok(hero.store.edit(hero.handle)?.outline(Outline::new(MAGENTA)).map(drop)?)
        }),
        ("a removal", |hero| Ok(hero.store.despawn(hero.bystander).map(drop)?)),
        ("culling", |hero| {
            hero.store.set_culling(Culling::Always);
            Ok(())
        }),
    ];
    features.extend(S::own_features());
    features
}

impl<S: Holder> Hero<S> {
    fn with(features: &[Feature<S>]) -> Result<Self> {
        let atlas = Atlas::with_sampling(Sampling::NEAREST);
        let cells = atlas.add_grid(paint([16, 8], |x, _| if x < 8 { WHITE } else { YELLOW }), Grid::new([8, 8]))?;
        let clip = atlas.add_clip(Clip::new(cells.frames()).fps(3.0))?;
        let mut store = S::empty(&atlas);
        let sprite = Sprite::new(atlas.first_frame(clip)?).size([8.0, 8.0]).at(S::middle());
        let (bystander, handle) = (store.spawn(sprite.visible(false))?, store.spawn(sprite)?);

        let mut hero = Self { store, handle, bystander, clip, done: Done::default() };
        features.iter().try_for_each(|(_, apply)| apply(&mut hero))?;
        hero.store.advance(HALF_A_SECOND);
        Ok(hero)
    }

    fn check(&mut self, gpu: &Gpu, what: &str) -> Result {
        let Done { animated, swapped, tinted, shaded, dissolved, outlined, moved } = self.done;
        let mut color = [[WHITE, YELLOW], [CYAN, RED]][usize::from(swapped)][usize::from(animated)];
        if tinted {
            color.g = color.g.min(128);
        }
        if shaded {
            (color.r, color.b) = (color.b, color.r);
        }
        let left = 20 + if moved { MOVED_BY as u32 } else { 0 };
        let start = |whole| if dissolved { left + 4 } else { whole };
        let ring = (start(left - 1)..left + 9, 11..21, if outlined { MAGENTA } else { BLACK });
        assert_image(&self.store.draw(gpu)?, &boxes(SIZE, &[ring, (start(left)..left + 8, 12..20, color)]), 1, what);

        let inside = Vec2::new(left as f32 + 6.5, 15.5);
        assert_eq!(self.store.pick(gpu, inside)?, Some(self.handle), "{what}");
        assert_eq!(self.store.pick(gpu, inside + 8.0 * Vec2::Y)?, None, "{what}");
        Ok(())
    }
}

impl Holder for Layer {
    type Family = Flat;

    fn empty(atlas: &Atlas) -> Self {
        Self::new(atlas)
    }

    fn own_features() -> Vec<Feature<Self>> {
        vec![
            ("a parent", |hero| {
                hero.done.moved = true;
                let parent = hero.store.spawn(Sprite::container().at([MOVED_BY, 0.0]))?;
                Ok(hero.store.set_parent(hero.handle, parent)?)
            }),
            ("y-sort", |hero| {
                // One in each place where the hero can be. They come later, so only the sort puts them behind it.
                hero.store.enable_y_sort(YSort::default())?;
                for x in [25.0, 25.0 + MOVED_BY] {
                    let shade = hero.store.add(Sprite::rect([x, 14.0], [3.0, 4.0], BLACK))?;
                    hero.store.set_y_bias(shade, -100.0)?;
                }
                Ok(())
            }),
            ("snapping", |hero| {
                hero.store.edit(hero.handle)?.translate([0.3, -0.3]);
                hero.store.set_snaps_to_units(true);
                Ok(())
            }),
        ]
    }

    fn middle() -> Vec2 {
        Vec2::new(24.0, 16.0)
    }

    fn draw(&mut self, gpu: &Gpu) -> Result<Image> {
        Ok(gpu.render_image(SIZE, |frame| frame.draw(&mut SpriteRenderer::new(), self))?)
    }

    fn pick(&mut self, _: &Gpu, point: Vec2) -> Result<Option<Handle>> {
        Ok(Picker::in_layer_space().alpha(0.5).pick(point, &*self)?.and_then(|hit| hit.handle))
    }
}

/// A unit is a pixel.
fn camera() -> Camera {
    Camera::orthographic(SIZE[1] as f32, 1.0, 100.0).at([0.0, 0.0, 50.0])
}

impl Holder for Billboards {
    type Family = Spatial;

    fn empty(atlas: &Atlas) -> Self {
        Self::new(atlas)
    }

    fn own_features() -> Vec<Feature<Self>> {
        vec![
            ("a parent", |hero| {
                hero.done.moved = true;
                Ok(hero.store.follow(hero.handle, &Node::at([MOVED_BY.into(), 0.0, 0.0]), DVec3::ZERO)?)
            }),
            ("a cutoff", |hero| Ok(hero.store.set_cutoff(0.5)?)),
            ("a style", |hero| {
                let style = Style::from(Orientation::Fixed(Quat::IDENTITY)).lit(true);
                Ok(hero.store.set_style(hero.handle, style)?)
            }),
        ]
    }

    fn middle() -> DVec3 {
        DVec3::ZERO
    }

    fn draw(&mut self, gpu: &Gpu) -> Result<Image> {
        Ok(gpu.render_image(SIZE, |frame| frame.draw(&mut Scene::new(camera()), self.in_scene()))?)
    }

    fn pick(&mut self, gpu: &Gpu, point: Vec2) -> Result<Option<Handle>> {
        let viewpoint = camera().viewpoint(SIZE)?;
        let on_cpu = BillboardPicker::through(&viewpoint).alpha(0.5).pick(point, &*self)?;
        let on_gpu = ScenePicker::new().pick(gpu, &viewpoint, point, self.in_scene())?;
        assert_eq!(on_gpu.and_then(|hit| hit.index), on_cpu.map(|hit| hit.index));
        Ok(on_cpu.and_then(|hit| hit.handle))
    }
}

fn check_every_pair<S: Holder>() -> Result {
    let features = features::<S>();
    for &first in &features {
        for &second in features.iter().filter(|second| second.0 != first.0) {
            Hero::with(&[first, second])?.check(gpu(), &format!("{} and then {}", first.0, second.0))?;
        }
    }
    Ok(())
}

fn check_all_across_a_loss<S: Holder>() -> Result {
    let (mut hero, lost) = (Hero::with(&features::<S>())?, private_gpu());
    hero.check(&lost, "all of them")?;
    lose(&lost);
    hero.check(gpu(), "all of them, on another device")
}

#[test]
fn any_two_features_compose_on_a_sprite() -> Result {
    check_every_pair::<Layer>()
}

#[test]
fn any_two_features_compose_on_a_billboard() -> Result {
    check_every_pair::<Billboards>()
}

#[test]
fn all_features_compose_and_outlast_the_device() -> Result {
    check_all_across_a_loss::<Layer>()?;
    check_all_across_a_loss::<Billboards>()
}

#[test]
fn an_event_can_be_answered_by_editing_its_sprite() -> Result {
    let mut hero = Hero::<Layer>::with(&[])?;
    hero.store.edit(hero.handle)?.play(Play::new(hero.clip).once())?;
    for _ in 0..2 {
        hero.store.advance(2 * HALF_A_SECOND);
        while let Some(event) = hero.store.next_clip_event() {
            hero.store.edit(event.sprite)?.flash(Flash::WHITE)?;
        }
        while let Some(event) = hero.store.next_effect_event() {
            hero.store.edit(event.sprite)?.set_stretch([2.0, 0.5]);
        }
    }
    assert_image(&hero.store.draw(gpu())?, &boxes(SIZE, &[(16..32, 14..18, YELLOW)]), 0, "stretched");
    Ok(())
}
