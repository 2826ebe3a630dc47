//! From components to a batch.

use hecs::{Entity, Or, Query, With, Without, World};
use spriggan_sprite_atlas::{FrameId, Sampling};
use spriggan_sprite_batch::{Batch, BatchSprite, Batched, Picture, Texture, TextureId};
use spriggan_sprite_store::Blend;

use self::optional::{Animation, ShaderId, ShaderValue};
use crate::{
    Drawn, Fault, Parent, Pivot, Size, Tiling,
    hierarchy::{Heritable, Hierarchy, Legacy, inherit},
};

/// Components whose features may be off. No entity has a stand-in.
mod optional {
    #[cfg(feature = "animation")]
    pub(super) use spriggan_sprite_animation::Animation;
    #[cfg(feature = "shader")]
    pub(super) use {crate::ShaderValue, spriggan_sprite_batch::ShaderId};

    #[cfg(not(feature = "animation"))]
    pub(super) struct Animation<F>(F);

    #[cfg(not(feature = "animation"))]
    impl<F> Animation<F> {
        pub(super) fn frame(&self) -> &F {
            &self.0
        }
    }

    #[cfg(not(feature = "shader"))]
    pub(super) enum ShaderId {}
    #[cfg(not(feature = "shader"))]
    pub(super) enum ShaderValue {}
}

type Common<'a> = (Entity, Heritable<'a>, Option<&'a Size>, Option<&'a Pivot>, Option<&'a Blend>, Option<&'a Sampling>);

type Pictures<'a> = (
    Option<&'a Animation<Texture>>,
    Option<&'a Animation<FrameId>>,
    Option<&'a Texture>,
    Option<&'a FrameId>,
    Option<&'a TextureId>,
);

type Rare<'a> = (Option<&'a Parent>, Option<&'a Tiling>, Option<&'a ShaderId>, Option<&'a ShaderValue>);

type Animated<'a> = Or<&'a Animation<Texture>, &'a Animation<FrameId>>;
type Unusual<'a> = Or<Or<&'a Parent, &'a Tiling>, Or<Or<&'a ShaderId, &'a ShaderValue>, Animated<'a>>>;

/// Most sprites are one of these, and each gets a loop that has no branch for the rest.
type PlainTexture<'a> = Without<&'a Texture, Unusual<'a>>;
type PlainFrame<'a> = Without<&'a FrameId, Or<&'a Texture, Unusual<'a>>>;

pub(crate) fn extract(world: &World, hierarchy: &mut Hierarchy, batch: &mut Batch, faults: &mut Vec<Fault>) {
    extract_plain::<PlainTexture<'static>>(world, batch, faults);
    extract_plain::<PlainFrame<'static>>(world, batch, faults);

    let family = world.view();
    let others = world.query::<(Common<'_>, Pictures<'_>, Rare<'_>)>().with::<&Drawn>();
    others.without::<Or<PlainTexture<'_>, PlainFrame<'_>>>().iter().for_each(|(common, pictures, rare)| {
        let (entity, (parent, tiling, _shader, _value)) = (common.0, rare);
        let parent = match parent.map(|parent| hierarchy.legacy_of(&family, parent.0)).transpose() {
            Ok(parent) => parent,
            Err(broken) => return faults.push(broken.fault_of(entity)),
        };
        let sprite = describe(picture_of(pictures), parent.as_ref(), tiling, common);
        #[cfg(feature = "shader")]
        let sprite = sprite.shader(_shader.copied()).shader_value(_value.copied().unwrap_or_default().0);
        faults.extend(batch.push(sprite).err().map(|error| Fault::Sprite(entity, error)));
    });
}

fn extract_plain<Q: Query>(world: &World, batch: &mut Batch, faults: &mut Vec<Fault>)
where
    for<'a> Q::Item<'a>: Picture,
{
    world.query::<With<(Q, Common<'_>), &Drawn>>().iter().for_each(|(picture, common)| {
        if let Err(error) = batch.push(describe(picture, None, None, common)) {
            faults.push(Fault::Sprite(common.0, error));
        }
    });
}

fn picture_of((texture_clip, frame_clip, texture, frame, id): Pictures<'_>) -> &dyn Picture {
    match (texture_clip.map(Animation::frame), frame_clip.map(Animation::frame), texture, frame, id) {
        (Some(texture), ..) | (_, None, Some(texture), ..) => texture,
        (_, Some(frame), ..) | (.., Some(frame), _) => frame,
        (.., Some(id)) => id,
        _ => &FrameId::SOLID,
    }
}

#[inline(always)]
fn describe<F: Picture>(
    picture: F,
    parent: Option<&Legacy>,
    tiling: Option<&Tiling>,
    (entity, heritable, size, pivot, blend, sampling): Common<'_>,
) -> BatchSprite<F> {
    let (mut sprite, order) = inherit(picture, parent, heritable);
    if let Some(size) = size {
        sprite = sprite.size(size.0);
    }
    if let Some(pivot) = pivot {
        sprite = sprite.pivot(pivot.0);
    }
    if let Some(tiling) = tiling {
        sprite = sprite.tiling(tiling.times).scroll(tiling.scroll);
    }
    let ordered = sprite.layer(order.layer).order(order.order).id(entity.id());
    let painted = ordered.blend(blend.copied().unwrap_or_default()).sampling(sampling.copied());
    match parent {
        Some(parent) => painted.transform(parent.transform),
        None => painted,
    }
}
