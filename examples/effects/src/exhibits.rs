//! What the gallery shows. The effects are slowed, so that they can be watched.

use std::{f32::consts::TAU, time::Duration};

use spriggan::{FlashBlend, Flat, SpriteError, SpriteMut, prelude::*};

const SLOW: Duration = Duration::from_millis(1500);
const EMBER: Color = Color::hex(0xffa030);
const FROST: Color = Color::hex(0x9ff0ff);
const GOLD: Color = Color::hex(0xffe27a);

type Subject<'a> = SpriteMut<'a, Flat, ()>;
/// It is told which round of the show this is.
type Start = for<'a, 'b> fn(&'a mut Subject<'b>, &Props, u32) -> Result<&'a mut Subject<'b>, SpriteError>;

pub(crate) struct Props {
    pub(crate) palette: Palette,
    pub(crate) mask: FrameId,
}

pub(crate) struct Exhibit {
    pub(crate) name: &'static str,
    /// Without one, it is the toadstool.
    pub(crate) frame: Option<&'static str>,
    pub(crate) start: Start,
}

const fn mascot(name: &'static str, start: Start) -> Exhibit {
    Exhibit { name, frame: Some("spriggan_0"), start }
}

const fn fox(name: &'static str, start: Start) -> Exhibit {
    Exhibit { name, frame: Some("fox"), start }
}

const fn burn(pattern: Pattern, edge: Color) -> Dissolve {
    Dissolve::new(pattern).edge(0.14, edge).duration(SLOW)
}

pub(crate) const EXHIBITS: [Exhibit; 15] = [
    mascot("flash", |it, _, _| it.flash(Flash::WHITE.duration(SLOW).easing(Easing::SineIn))),
    fox("screen flash", |it, _, _| it.flash(Flash::new(FROST).blend(FlashBlend::Screen).duration(SLOW))),
    mascot("squash", |it, _, _| it.squash(Squash::new(0.3).duration(SLOW))),
    fox("shake", |it, _, _| it.shake(Shake::new(6.0).frequency(11.0).duration(SLOW))),
    Exhibit {
        name: "palette swap",
        frame: None,
        start: |it, props, round| it.swap_palette(props.palette.row((round + 1) % 4)),
    },
    fox("noise", |it, _, round| it.dissolve(burn(Pattern::Noise, EMBER).seed(round))),
    mascot("left to right", |it, _, _| it.dissolve(burn(Pattern::LeftToRight, EMBER))),
    fox("radial in", |it, _, _| it.dissolve(burn(Pattern::RadialIn, FROST))),
    mascot("reveal", |it, _, _| it.dissolve(burn(Pattern::TopToBottom, FROST).reveal())),
    fox("mask", |it, props, _| it.dissolve(burn(Pattern::Mask(props.mask), GOLD))),
    mascot("outline", |it, _, _| it.outline(Outline::new(GOLD).width(3.0))),
    fox("silhouette", |it, _, _| it.silhouette(Silhouette::new(Color::hex(0x141a33)))),
    mascot("ghost", |it, _, _| {
        it.silhouette(Silhouette::new(FROST.with_alpha(0.4)).strength(0.75))?.outline(Outline::new(FROST).width(1.5))
    }),
    fox("hit", |it, _, _| {
        it.flash(Flash::new(Color::hex(0xff3040)).duration(SLOW))?.shake(Shake::default())?.squash(Squash::default())
    }),
    Exhibit {
        name: "all together",
        frame: None,
        start: |it, props, _| {
            it.swap_palette(props.palette.row(2))?.outline(Outline::new(Color::WHITE))?.flash(Flash::WHITE)?;
            it.squash(Squash::default())?.dissolve(burn(Pattern::Noise, GOLD).grains([16.0; 2]))
        },
    },
];

/// A mask that winds outwards.
pub(crate) fn spiral() -> spriggan::Result<Image> {
    Ok(Image::from_fn([128, 128], |x, y| {
        let offset = Vec2::new(x as f32, y as f32) / 64.0 - 1.0;
        Color::BLACK.lerp(Color::WHITE, (offset.to_angle() / TAU + offset.length() * 1.5).rem_euclid(1.0).sqrt())
    })?)
}
