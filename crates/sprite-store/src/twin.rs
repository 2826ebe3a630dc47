//! The CPU's twin of `quad_of` in the vertex shader, and of the hooks that it runs, for bounds and picking.

use std::{any::Any, sync::Arc};

use spriggan_engine_core::{
    Vec2,
    glam::{Mat2, Vec4},
};
use spriggan_sprite_atlas::{AtlasContents, AtlasFrame, Sampling};

#[cfg(feature = "screen-size")]
use crate::screen_size::sizing::Sizing;
use crate::{Family, Growth, HookWgsl, ParentLink, Pivot, Scroll, ShaderHook, Slots, Z, hook::AnyTwin};

/// One sprite as it is drawn, with all that it inherits from containers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Where its pivot is in the plane.
    pub position: Vec2,
    /// The vectors along the untrimmed picture's top and left edges.
    pub axes: Mat2,
    /// Its pivot, in fractions of that picture.
    pub pivot: Vec2,
    /// Whether that is its frame's.
    pub has_frames_pivot: bool,
    /// The corners of the part of the picture that is covered: what trimming kept, or all of it while it scrolls.
    pub region: [Vec2; 2],
    /// The index of its frame.
    pub frame: u32,
    /// How it scrolls, if it does.
    pub scroll: Option<Scroll>,
    /// Whether a hook keeps its texels hard-edged, whatever the filter.
    pub is_sharp: bool,
    /// The alpha of its tint, from 0 to 1.
    pub opacity: f32,
    /// Its z, as a depth buffer sees it.
    pub z: f32,
}

impl Quad {
    /// Where a point of the picture is, given in fractions from its top left.
    #[inline]
    pub fn point_at(&self, fraction: Vec2) -> Vec2 {
        self.position + self.axes * (fraction - self.pivot)
    }

    /// The inverse of [`point_at`](Self::point_at). It is not finite for a quad with no area.
    #[inline]
    pub fn fraction_at(&self, point: Vec2) -> Vec2 {
        let offset = point - self.position;
        let unscaled = Vec2::new(offset.perp_dot(self.axes.y_axis), self.axes.x_axis.perp_dot(offset));
        self.pivot + unscaled / self.axes.determinant()
    }

    /// Whether it covers a point of its picture, edges included.
    #[inline]
    pub fn covers(&self, fraction: Vec2) -> bool {
        (fraction.cmpge(self.region[0]) & fraction.cmple(self.region[1])).all()
    }

    /// The corners of the smallest upright rectangle around what it covers.
    pub fn bounds(&self) -> [Vec2; 2] {
        let [min, max] = self.region;
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(|corner| self.point_at(corner));
        [Vec2::min, Vec2::max].map(|bound| corners.into_iter().fold(corners[0], bound))
    }

    /// Has it show another frame, at the size that it has.
    #[inline]
    pub fn show(&mut self, index: u32, frame: &AtlasFrame) {
        self.frame = index;
        self.pivot = if self.has_frames_pivot { frame.pivot } else { self.pivot };
        self.region = if self.scroll.is_some() { [Vec2::ZERO, Vec2::ONE] } else { frame.trim() };
    }
}

/// Works out the quads of one store. Make it once for a batch of them.
#[expect(missing_debug_implementations, reason = "it borrows a closure")]
pub struct Quads<'a, F: Family> {
    slots: &'a Slots<F>,
    atlas: Arc<AtlasContents>,
    own_pivots: &'a [Pivot],
    scrolls: &'a [Scroll],
    zs: &'a [Z],
    links: &'a [ParentLink],
    hooks: &'a [ShaderHook],
    has_poses: bool,
    /// What one unit along the store's x is on the screen, or zero if there is no view.
    #[cfg(any(feature = "records", feature = "screen-size"))]
    x_axis: Vec2,
    /// In place of that, how many units long a pixel is at each slot.
    #[cfg(feature = "screen-size")]
    pixel_at: Option<&'a dyn Fn(usize) -> f32>,
    /// Given a slot and its heading, the angle on the screen that it faces, clockwise from the right.
    pub heading_seen: &'a dyn Fn(usize, f32) -> f32,
}

impl<'a, F: Family> Quads<'a, F> {
    /// For the store as it is now, seen upright.
    pub fn of(slots: &'a Slots<F>) -> Self {
        Self {
            slots,
            atlas: slots.atlas().contents(),
            own_pivots: slots.attributes(),
            scrolls: slots.attributes(),
            zs: slots.attributes(),
            links: slots.links(),
            hooks: slots.hooks(),
            has_poses: true,
            #[cfg(any(feature = "records", feature = "screen-size"))]
            x_axis: Vec2::ZERO,
            #[cfg(feature = "screen-size")]
            pixel_at: None,
            heading_seen: &|_, heading| heading,
        }
    }

    /// The same, as if nothing were squashed or shaken.
    #[must_use]
    pub fn at_rest(self) -> Self {
        Self { has_poses: false, ..self }
    }

    /// The store.
    pub fn slots(&self) -> &'a Slots<F> {
        self.slots
    }

    /// The atlas that their frames are in.
    pub fn atlas(&self) -> &AtlasContents {
        &self.atlas
    }

    /// How they read it.
    pub fn sampling(&self) -> Sampling {
        self.slots.sampling.unwrap_or(self.atlas.sampling())
    }

    /// The containers that a slot is in, from the innermost.
    #[inline]
    pub fn ancestors(&self, slot: usize) -> impl Iterator<Item = usize> {
        ParentLink::ancestors(self.links, slot)
    }

    /// A sprite's quad, unless it cannot be seen: it is hidden, its frame is empty, or it is not finite.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<Quad> {
        self.within(slot, None).filter(|_| !self.is_hidden(slot))
    }

    /// A sprite's quad in the space inside one of its containers, or with `None` in the store's.
    pub fn within(&self, slot: usize, container: Option<usize>) -> Option<Quad> {
        let look = self.slots.looks().get(slot)?;
        let pivot = self.own_pivots.get(slot).and_then(|pivot| pivot.get()).or(self.slots.pivot);
        let mut quad = Quad {
            pivot: pivot.unwrap_or_default(),
            has_frames_pivot: pivot.is_none(),
            scroll: self.scrolls.get(slot).copied().filter(|scroll| scroll.is_active()),
            ..self.own(slot)?
        };
        quad.show(look.frame_index(), self.atlas.frames().get(look.frame_index() as usize)?);
        self.twins().filter_map(|twin| twin.vertex).for_each(|vertex| vertex(self, slot, &mut quad));
        let is_shown = !self.atlas.frames().get(quad.frame as usize)?.rect.is_empty();
        is_shown.then(|| self.placed(slot, container, quad, true)).flatten()
    }

    /// A rectangle of the space inside a container, as a quad whose picture it is.
    pub fn of_container(&self, slot: usize, [min, max]: [Vec2; 2]) -> Option<Quad> {
        if self.is_hidden(slot) {
            return None;
        }
        let mut quad = self.placed(slot, None, self.own(slot)?, false)?;
        (quad.axes, quad.pivot) = (quad.axes * Mat2::from_diagonal(max - min), (quad.pivot - min) / (max - min));
        Some(quad)
    }

    /// How far past its quad at rest a sprite can reach, before its effects or those of its containers have ended.
    pub fn margin(&self, slot: usize, quad: &Quad) -> f32 {
        // A twin of the vertex stage has had its say in the quad already.
        let of_hook = |hook: &ShaderHook, of: usize| match twin_of::<F>(hook) {
            Some(Twin { growth: Some(growth), .. }) => growth(self.slots, of),
            Some(Twin { vertex: Some(_), pose: None, .. }) => Growth::NONE,
            _ if of == slot || hook.pose => hook.growth,
            _ => Growth::NONE,
        };
        let growth = |of| self.hooks.iter().map(move |hook| of_hook(hook, of));
        let widen = |margin: f32, slot, lever: f32, scale: f32| {
            growth(slot).fold(margin, |margin, Growth { relative, absolute, .. }| {
                margin + relative * (lever + margin) + absolute * scale
            })
        };
        let longest = |axes: Mat2| axes.x_axis.length().max(axes.y_axis.length());
        let own = widen(0.0, slot, longest(quad.axes), 1.0);
        self.ancestors(slot).fold(own, |margin, container| {
            let placed = |slot| self.placed(slot, None, self.own(slot)?, false);
            let origin = placed(container).map_or(Vec2::ZERO, |container| container.position);
            let [min, max] = quad.bounds().map(|corner| (corner - origin).abs());
            let outer = self.ancestors(container).next().and_then(placed);
            widen(margin, container, min.max(max).length(), outer.map_or(1.0, |outer| longest(outer.axes)))
        })
    }

    /// How near a hook puts a sprite in a scene's depth, from 0 to 1, if one does.
    pub fn nearness(&self, slot: usize) -> Option<f32> {
        self.twins().find_map(|twin| twin.nearness).map(|nearness| nearness(self.slots, slot))
    }

    fn twins(&self) -> impl Iterator<Item = &'static Twin<F>> + use<'a, F> {
        self.hooks.iter().filter_map(twin_of)
    }

    fn is_hidden(&self, slot: usize) -> bool {
        self.twins().filter_map(|twin| twin.hides).any(|hides| hides(self.slots, slot))
    }

    /// A slot by its own look and position, with no frame.
    fn own(&self, slot: usize) -> Option<Quad> {
        let look = self.slots.looks().get(slot).filter(|look| look.is_visible())?;
        Some(Quad {
            position: F::in_plane(*self.slots.positions().get(slot)?),
            axes: look.axes(),
            pivot: Vec2::ZERO,
            has_frames_pivot: false,
            region: [Vec2::ZERO, Vec2::ONE],
            frame: look.frame_index(),
            scroll: None,
            is_sharp: false,
            opacity: f32::from(look.tint().a) / 255.0,
            z: self.zs.get(slot).map_or(0.0, |z| z.0),
        })
    }

    /// Puts a slot's quad through each container below `top`, and then gives it its own pose.
    fn placed(&self, slot: usize, top: Option<usize>, mut quad: Quad, has_picture: bool) -> Option<Quad> {
        for container in self.ancestors(slot).take_while(|&container| Some(container) != top) {
            let outer = self.own(container)?;
            let pose = self.posed(container, Pose { axes: outer.axes, pivot: Vec2::ZERO, has_picture: false });
            quad.position = outer.position + pose.axes * (quad.position - pose.pivot);

            quad.axes = pose.axes * quad.axes;
            quad.opacity *= outer.opacity;
            quad.z = outer.z + if self.links[container].orders_by_z() { quad.z } else { 0.0 };
        }
        #[cfg(feature = "screen-size")]
        if top.is_none() {
            self.size_on_screen(slot, &mut quad);
        }
        Pose { axes: quad.axes, pivot: quad.pivot, .. } =
            self.posed(slot, Pose { axes: quad.axes, pivot: quad.pivot, has_picture });
        (quad.position.is_finite() && quad.axes.is_finite()).then_some(quad)
    }

    fn posed(&self, slot: usize, mut pose: Pose) -> Pose {
        let stages = self.twins().filter_map(|twin| twin.pose.filter(|_| self.has_poses));
        stages.for_each(|stage| stage(self.slots, slot, &mut pose));
        pose
    }
}

/// What is measured in pixels. With no view, sprites have their sizes in the world.
#[doc(hidden)]
#[cfg_attr(not(feature = "screen-size"), allow(unused_variables, reason = "at most a shape's hairline is"))]
impl<'a, F: Family> Quads<'a, F> {
    /// Says what one unit along a layer's x is on the screen.
    #[inline]
    pub fn set_view(&mut self, x_axis: Vec2) {
        #[cfg(any(feature = "records", feature = "screen-size"))]
        (self.x_axis = x_axis);
    }

    /// Says how many units long a pixel is at each slot of a billboard system.
    #[inline]
    pub fn set_pixel_at(&mut self, pixel_at: &'a dyn Fn(usize) -> f32) {
        #[cfg(feature = "screen-size")]
        (self.pixel_at = Some(pixel_at));
    }

    /// How long a pixel is in the store's plane, before a slot is sized for the screen. It is zero with no view.
    #[cfg(feature = "records")]
    pub fn pixel_for(&self, slot: usize) -> f32 {
        #[cfg(feature = "screen-size")]
        if let Some((sizing, pixel)) = self.sizing(slot) {
            return pixel / sizing.factor(pixel);
        }
        self.pixel(slot)
    }

    /// The one point of the store that a slot keeps to, if it has a fixed size on the screen.
    #[inline]
    pub fn fixed_point(&self, slot: usize) -> Option<Vec2> {
        cfg_select! {
            feature = "screen-size" => Sizing::of(self.slots, slot).filter(Sizing::is_fixed).map(|sizing| sizing.anchor),
            _ => None,
        }
    }

    #[cfg(any(feature = "records", feature = "screen-size"))]
    fn pixel(&self, slot: usize) -> f32 {
        #[cfg(feature = "screen-size")]
        if let Some(pixel_at) = self.pixel_at {
            return pixel_at(slot);
        }
        if self.x_axis == Vec2::ZERO { 0.0 } else { self.x_axis.length().recip() }
    }

    #[cfg(feature = "screen-size")]
    fn sizing(&self, slot: usize) -> Option<(Sizing, f32)> {
        Some((Sizing::of(self.slots, slot)?, self.pixel(slot))).filter(|&(_, pixel)| pixel > 0.0)
    }

    /// The twin of both stages of `screen_size.wgsl`.
    #[cfg(feature = "screen-size")]
    fn size_on_screen(&self, slot: usize, quad: &mut Quad) {
        let Some((sizing, pixel)) = self.sizing(slot) else { return };
        let (factor, right) = (sizing.factor(pixel), (self.x_axis * Vec2::new(1.0, -1.0)).normalize_or(Vec2::X));
        let shift = (quad.position - sizing.anchor) * factor + right.rotate(sizing.offset(pixel));
        (quad.position, quad.axes) = (sizing.anchor, quad.axes * factor);
        if shift != Vec2::ZERO && quad.axes.determinant() != 0.0 {
            quad.pivot -= quad.axes.inverse() * shift;
        }
    }
}

/// A [`ShaderHook`]'s part on the CPU, by which picks and bounds agree with what it draws. Start from
/// [`NONE`](Self::NONE), since it may gain fields: `&const { Twin { pose: Some(..), ..Twin::NONE } }`.
#[derive(Debug)]
pub struct Twin<F: Family> {
    /// Its vertex stage, as it comes before containers.
    pub vertex: Option<fn(&Quads<'_, F>, usize, &mut Quad)>,
    /// Its pose stage.
    pub pose: Option<fn(&Slots<F>, usize, &mut Pose)>,
    /// Whether it leaves nothing of a sprite.
    pub hides: Option<fn(&Slots<F>, usize) -> bool>,
    /// What its stages for each pixel make of an alpha.
    pub alpha: Option<fn(&Fragment<'_, F>, f32) -> f32>,
    /// The most that it can add to one sprite or container. Without it, bounds allow each of them the hook's whole growth.
    pub growth: Option<fn(&Slots<F>, usize) -> Growth>,
    /// How near it puts a sprite in a scene's depth.
    pub nearness: Option<fn(&Slots<F>, usize) -> f32>,
    /// Works out what its shader reads, before each draw.
    pub prepare: Option<fn(&mut Slots<F>)>,
}

impl<F: Family> Twin<F> {
    /// No part at all.
    pub const NONE: Self =
        Self { vertex: None, pose: None, hides: None, alpha: None, growth: None, nearness: None, prepare: None };
}

/// How a sprite or a container lies about its position: `Pose` in `quad.wgsl`.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The vectors along its picture's top and left edges.
    pub axes: Mat2,
    /// The point of that picture that is at its position.
    pub pivot: Vec2,
    /// Whether it is the sprite, and not a container around that.
    pub has_picture: bool,
}

/// One point of one sprite.
#[expect(missing_debug_implementations, reason = "it lends a closure")]
pub struct Fragment<'a, F: Family> {
    /// All the quads of its store.
    pub quads: &'a Quads<'a, F>,
    /// The sprite's slot.
    pub slot: usize,
    /// Its quad.
    pub quad: &'a Quad,
    /// The point, in fractions of its picture.
    pub point: Vec2,
    /// Reads a point of the frame that has an index, as sRGB and alpha from 0 to 1.
    pub sample: &'a dyn Fn(u32, Vec2) -> Vec4,
}

impl<F: Family> Fragment<'_, F> {
    /// The texel that the sprite shows at any point of its picture.
    pub fn texel_at(&self, point: Vec2) -> Vec4 {
        let shown = self.quad.scroll.map_or(point, |scroll| scroll.apply(point, self.quads.sampling().wrap));
        (self.sample)(self.quad.frame, shown)
    }

    /// Its alpha before the tint, as the hooks leave it.
    pub fn alpha(&self) -> f32 {
        let stages = self.quads.twins().filter_map(|twin| twin.alpha);
        stages.fold(self.texel_at(self.point).w, |alpha, stage| stage(self, alpha))
    }
}

impl ShaderHook {
    /// Gives it its part on the CPU.
    #[must_use]
    pub fn twin<F: Family>(self, twin: &'static Twin<F>) -> Self {
        Self { twin: Some(AnyTwin(twin)), ..self }
    }
}

pub(crate) fn twin_of<F: Family>(hook: &ShaderHook) -> Option<&'static Twin<F>> {
    (hook.twin?.0 as &dyn Any).downcast_ref()
}

impl<F: Family> Slots<F> {
    /// Has each hook bring what it reads up to date, and returns their WGSL, if there are any, and the hooked path
    /// if the store may need that.
    #[doc(hidden)]
    pub fn prepare_hooks(&mut self) -> (Option<Arc<HookWgsl>>, Option<&'static spriggan_shaders::HookedPath>) {
        for index in 0..self.hooks().len() {
            if let Some(prepare) = self.hooks().get(index).and_then(twin_of).and_then(|twin| twin.prepare) {
                prepare(self);
            }
        }
        (self.hook_wgsl(), self.columns.hooked_path)
    }
}
