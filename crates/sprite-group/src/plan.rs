//! Which pixels each group of a draw needs, worked out before anything is drawn.

use std::{hash::BuildHasher, ops::Deref};

use foldhash::quality::FixedState;
use spriggan_engine_core::{Frame, Gpu, PassInfo, PixelRect, UVec2, glam::Affine2};
use spriggan_sprite_2d::{Flat, LayerSlots, Placement, Screen, View};
use spriggan_sprite_filter::{Area, ColorFormat, Picture};
use spriggan_sprite_renderer::has_drawable;
use spriggan_sprite_store::{Blend, Quad, Quads, SpriteError};

use crate::{
    BlendMode, bounds,
    cache::Cache,
    mask::Stencil,
    runs::{Runs, has_groups, settings_at, settings_at_mut},
    settings::{Filters, Settings},
    tree::{Item, Role, Tree},
};

/// How far outside what is shown a filter can read, in pixels.
const MOST_PADDING: u32 = 512;

pub(crate) type Layers<'a> = [&'a mut LayerSlots];

/// What all the nodes of one draw share.
#[derive(Clone, Copy)]
pub(crate) struct Outer<'a> {
    pub(crate) pass: &'a PassInfo,
    pub(crate) screen: &'a Screen,
}

impl Outer<'_> {
    pub(crate) fn viewport(self) -> Area {
        self.screen.viewport.unwrap_or(self.target()).into()
    }

    /// The camera, and what moves its pixels to the target's.
    pub(crate) fn lens(self) -> (View, Affine2) {
        (self.screen.camera, Affine2::from_translation(self.screen.origin()))
    }

    fn drawn(self) -> Area {
        self.screen.scissor().map_or(self.target(), |scissor| scissor.intersection(self.target())).into()
    }

    pub(crate) fn target(self) -> PixelRect {
        PixelRect::new(UVec2::ZERO, self.pass.size)
    }
}

/// One node in one draw.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planned {
    /// From its units to the target's pixels, unless it is hidden.
    pub(crate) to_pixels: Option<Affine2>,
    pub(crate) opacity: f32,
    pub(crate) blend_mode: BlendMode,
    pub(crate) format: ColorFormat,
    /// How many pixels its filters reach, and those of its backdrop, unless that is the whole view.
    reach: Option<u32>,
    pub(crate) backdrop_reach: Option<u32>,
    /// What its items can cover, and once it is filtered, what it can.
    covered: Area,
    /// Outside this, its mask hides it.
    unmasked: Area,
    /// The pixels that its picture has. A node with none is not drawn.
    pub(crate) area: Area,
    /// Where that picture is laid on its parent's, and where its filtered backdrop is.
    pub(crate) shown: Area,
    pub(crate) behind: Area,
    /// Whether anything in it reads what is behind that.
    pub(crate) reads_backdrop: bool,
    /// For a mask that is one plain sprite, which is read straight from its atlas.
    pub(crate) sprite: Option<Quad>,
    /// Whether a cached group holds it, or it is one.
    is_signed: bool,
    /// Of its picture, if that can be kept.
    pub(crate) signature: Option<u64>,
    pub(crate) picture: Option<Picture>,
}

/// The tree, and what is to be done for each of its nodes.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) tree: Tree,
    pub(crate) nodes: Vec<Planned>,
}

impl Plan {
    /// For a plan that has no nodes.
    pub(crate) fn make(
        &mut self,
        frame: &mut Frame<'_>,
        outer: Outer<'_>,
        layers: &mut Layers<'_>,
        cache: &mut Cache,
    ) -> Result<(), SpriteError> {
        self.tree.read(layers, true);
        let count = self.tree.nodes.len();
        for node in 0..count {
            if let Some(layer) = self.own_mask_mut(layers, node) {
                layer.sync_with_atlas();
            }
            let placed = self.place(outer, layers, node)?;
            self.nodes.push(placed);
        }
        for node in (1..count).rev() {
            if self.nodes[node].to_pixels.is_none() {
                continue;
            }
            self.measure(frame.gpu(), outer, layers, node)?;
            if self.nodes[node].is_signed {
                self.nodes[node].signature = self.sign(frame, outer, layers, node);
            }
        }
        (1..count).for_each(|node| self.crop(frame.gpu(), outer, layers, node, cache));
        Ok(())
    }

    /// The layer that a node stands for, if it is a group's own mask.
    pub(crate) fn own_mask<'a>(
        &self,
        layers: &'a [impl Deref<Target = LayerSlots>],
        node: usize,
    ) -> Option<&'a LayerSlots> {
        let node = Some(&self.tree.nodes[node]).filter(|node| node.role == Role::OwnMask)?;
        let Stencil::Layer(layer) = self.tree.settings(layers, node.parent)?.stencil()? else { return None };
        Some(layer.slots())
    }

    pub(crate) fn own_mask_mut<'a>(&self, layers: &'a mut Layers<'_>, node: usize) -> Option<&'a mut LayerSlots> {
        let node = Some(&self.tree.nodes[node]).filter(|node| node.role == Role::OwnMask)?;
        let Role::Group { layer, container } = self.tree.nodes[node.parent].role else { return None };
        Some(settings_at_mut(layers[layer], container)?.mask.as_mut()?.layer_mut()?.slots_mut())
    }

    /// What a node takes from those around it.
    fn place(&self, outer: Outer<'_>, layers: &Layers<'_>, index: usize) -> Result<Planned, SpriteError> {
        let node = &self.tree.nodes[index];
        let Some(parent) = self.nodes.get(node.parent) else {
            let to_pixels = outer.pass.has_color().then_some(Affine2::IDENTITY);
            return Ok(Planned {
                to_pixels,
                format: ColorFormat::of(outer.pass),
                area: outer.drawn(),
                ..Planned::default()
            });
        };
        let (Role::Group { layer, container }, Some(settings)) = (node.role, self.tree.settings(layers, index)) else {
            let own = self.own_mask(layers, index);
            if own.is_some_and(has_groups) {
                return Err(SpriteError::Conflict { wanted: "a mask's own layer", present: "a container's group" });
            } else if own.is_none() && self.tree.settings(layers, node.parent).is_some_and(|group| group.mask.is_some())
            {
                return Err(SpriteError::Conflict { wanted: "a lent mask", present: "a mask of the group's own" });
            }
            // A mask is no part of its group's own picture.
            let is_signed = self.nodes[self.tree.nodes[node.parent].parent].is_signed;
            let format = ColorFormat { is_hdr: false, ..parent.format };
            return Ok(Planned {
                to_pixels: parent.to_pixels,
                format,
                is_signed,
                sprite: own.and_then(lone_sprite),
                ..Planned::default()
            });
        };
        let (to_pixels, inherited) = match container {
            Some(slot) => place_container(layers[layer], slot, outer.screen),
            None => (settings.to_pixels(outer.screen), 1.0),
        };
        let opacity = settings.opacity * inherited;
        Ok(Planned {
            to_pixels: to_pixels.filter(|_| parent.to_pixels.is_some() && settings.visible && opacity > 0.0),
            opacity,
            blend_mode: settings.blend_mode,
            format: ColorFormat { is_hdr: parent.format.is_hdr || settings.needs_hdr(), ..parent.format },
            is_signed: parent.is_signed || settings.is_cached,
            ..Planned::default()
        })
    }

    /// Finds what a node covers, once that is known of all in it.
    fn measure(&mut self, gpu: &Gpu, outer: Outer<'_>, layers: &Layers<'_>, node: usize) -> Result<(), SpriteError> {
        let to_pixels = self.nodes[node].to_pixels.unwrap_or_default();
        let whole = |layer: &LayerSlots, lens| bounds::of_sprites(gpu, (layer, 0..layer.len()), lens);
        let of_item = |item: &Item| match item {
            Item::Layer(layer) => whole(layers[*layer], outer.lens()),
            Item::Run(layer, run) => Runs::of(layers[*layer]).map_or(Area::EMPTY, |runs| {
                let slots = runs.order[run.start as usize..run.end as usize].iter().map(|&slot| slot as usize);
                bounds::of_sprites(gpu, (layers[*layer], slots), outer.lens())
            }),
            Item::Group(inner) => {
                let Planned { covered, unmasked, behind, .. } = self.nodes[*inner];
                covered.intersection(unmasked).union(behind)
            }
        };
        let own = self.own_mask(layers, node).map_or(Area::EMPTY, |layer| whole(layer, (View::IDENTITY, to_pixels)));
        let mut covered = self.tree.items(node).map(of_item).fold(own, Area::union);

        if let Some(settings) = self.tree.settings(layers, node) {
            covered = covered.union(settings.captured(gpu).map_or(Area::EMPTY, Picture::area));
            self.nodes[node].reach = reach(&settings.filters, to_pixels)?;
            covered = match self.nodes[node].reach {
                _ if settings.background.is_some() => Area::ALL,
                Some(reach) => covered.grown(UVec2::splat(reach)),
                None => covered.union(outer.viewport()),
            };
            let unmasked = self.unmasked(settings, node, to_pixels)?;
            self.nodes[node].unmasked = unmasked;
            self.nodes[node].behind = if settings.backdrop_filters.is_empty() { Area::EMPTY } else { unmasked };
            self.nodes[node].backdrop_reach = reach(&settings.backdrop_filters, to_pixels)?;
        }
        self.nodes[node].covered = covered;
        Ok(())
    }

    fn unmasked(&self, settings: &Settings, node: usize, to_pixels: Affine2) -> Result<Area, SpriteError> {
        let inside = match (settings.stencil(), self.tree.nodes[node].mask) {
            (_, Some(mask)) => self.nodes[mask].covered,
            (Some(&Stencil::Shape { rect, radii }), _) => {
                SpriteError::check_finite(rect.size().is_finite() && radii.is_finite(), "mask")?;
                bounds::of_rect(rect, to_pixels)
            }
            _ => Area::ALL,
        };
        Ok(if settings.mask_mode.is_inverted() { Area::ALL } else { inside })
    }

    /// Keeps of a node only what its parent needs.
    fn crop(&mut self, gpu: &Gpu, outer: Outer<'_>, layers: &Layers<'_>, node: usize, cache: &mut Cache) {
        let (earlier, [this, ..]) = self.nodes.split_at_mut(node) else { return };
        let parent = &mut earlier[self.tree.nodes[node].parent];
        if this.to_pixels.is_none() {
            return;
        }
        let Some(settings) = self.tree.settings(layers, node) else {
            this.area = if this.sprite.is_some() { Area::EMPTY } else { parent.shown.union(parent.behind) };
            return;
        };
        let room = if parent.picture.is_some() { Area::EMPTY } else { parent.area };
        (this.shown, this.behind) =
            (this.covered.intersection(this.unmasked).intersection(room), this.behind.intersection(room));
        parent.reads_backdrop |=
            !this.behind.is_empty() || (!this.shown.is_empty() && this.blend_mode.reads_backdrop());
        if this.shown.is_empty() {
            return;
        }

        // A cached picture outlasts its mask.
        let needed = if settings.is_cached { this.covered.intersection(room) } else { this.shown };
        this.area = match this.reach {
            Some(0) => needed,
            // Past the clear pixel on its edge, a picture is clear.
            Some(reach) => padded(gpu, needed, reach).intersection(this.covered.grown(UVec2::ONE)),
            None => needed.union(outer.viewport().intersection(outer.target().into())),
        };
        let pass = (outer.viewport(), outer.pass.size, outer.pass.samples);
        let signed = this.signature.filter(|_| settings.is_cached);
        this.signature = signed.map(|content| FixedState::default().hash_one((content, this.area, pass)));
        this.picture = this.signature.and_then(|signature| cache.find(gpu, signature));
    }
}

/// How many pixels a chain of filters reaches, unless that is the whole view.
fn reach(filters: &Filters, to_pixels: Affine2) -> Result<Option<u32>, SpriteError> {
    // The longest that a unit can get, since offsets follow a stretched container.
    let axes = to_pixels.matrix2;
    let zoom = axes.x_axis.length().max(axes.y_axis.length());
    filters.iter().try_fold(Some(0), |sum: Option<u32>, filter| {
        Ok(filter.reach(zoom)?.zip(sum).map(|(reach, sum)| sum.saturating_add(reach.ceil() as u32)))
    })
}

/// With as much of a margin as the device has room for.
fn padded(gpu: &Gpu, area: Area, reach: u32) -> Area {
    let room = UVec2::splat(gpu.limits().max_texture_dimension_2d).saturating_sub(area.size()) / 2;
    area.grown(room.min(UVec2::splat(reach.min(MOST_PADDING))))
}

/// Where a container's group is, and the opacity that it takes over from the containers and the layer around it.
fn place_container(layer: &LayerSlots, slot: usize, screen: &Screen) -> (Option<Affine2>, f32) {
    let mut quads = Quads::of(layer);
    let to_pixels = Placement::new(&layer.family, screen.camera).and_then(|mut placement| {
        placement.shift += screen.origin();
        quads.set_view(placement.to_screen.x_axis);
        bounds::container_to_pixels(&quads, &placement, slot)
    });
    let alpha = |slot: usize| f32::from(layer.looks()[slot].tint().a) / 255.0;
    let mut opacity = alpha(slot);
    for around in quads.ancestors(slot) {
        if settings_at(layer, Some(around)).is_some() {
            return (to_pixels, opacity);
        }
        opacity *= alpha(around);
    }
    (to_pixels, opacity * layer.opacity)
}

/// The quad of a layer's only sprite, if drawing that would show just what its frame has.
fn lone_sprite(layer: &LayerSlots) -> Option<Quad> {
    let Flat { snap, snaps_to_units, depth_buffer, .. } = layer.family;
    let is_placed_plainly =
        layer.family.own_view() == View::IDENTITY && !snap && !snaps_to_units && depth_buffer.is_none();
    let is_drawn_plainly =
        layer.hooks().is_empty() && layer.blend == Blend::Alpha && !layer.sampling().mipmaps && !has_drawable(layer);
    let is_plain = layer.len() == 1 && layer.visible && is_placed_plainly && is_drawn_plainly;
    is_plain
        .then(|| Quads::of(layer).get(0))?
        .filter(|quad| quad.scroll.is_none() && quad.axes.determinant().is_normal())
}
