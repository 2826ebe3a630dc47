//! A layer's draw order, split where its containers' groups start and end.

use std::ops::Range;

use spriggan_engine_core::{Frame, Tick};
use spriggan_gpu_array::GpuArray;
use spriggan_sprite_2d::{DepthBuffer, LayerSlots};
use spriggan_sprite_pipeline::{DrawError, QuadSource};
use spriggan_sprite_renderer::has_drawable;
use spriggan_sprite_store::{Cursor, DrawOrder, ParentLink, SpriteError, Tracked};

use crate::{
    Group,
    settings::Settings,
    sparse::{Rare, Sparse},
};

impl Rare for Group {
    const NUMBERS: &'static str = "group_number";

    fn advance(&mut self, tick: Tick) {
        self.settings_mut().advance(tick);
    }
}

/// The settings of a container's group, or with `None` those of the group that the layer marks the start of.
pub fn settings_at(layer: &LayerSlots, container: Option<usize>) -> Option<&Settings> {
    match container {
        Some(slot) => layer.column::<Sparse<Group>>()?.get(slot).map(Group::settings),
        None => layer.extension(),
    }
}

pub(crate) fn settings_at_mut(layer: &mut LayerSlots, container: Option<usize>) -> Option<&mut Settings> {
    match container {
        Some(slot) => layer.column_mut::<Sparse<Group>>()?.get_mut(slot).map(Group::settings_mut),
        None => layer.extension_mut(),
    }
}

pub(crate) fn has_groups(layer: &LayerSlots) -> bool {
    layer.column::<Sparse<Group>>().is_some_and(|groups| !groups.values.is_empty())
}

fn conflict(present: &'static str) -> SpriteError {
    SpriteError::Conflict { wanted: "a container's group", present }
}

/// A group has a place only among quads, in an order that the CPU knows.
pub(crate) fn check_can_split(layer: &LayerSlots) -> Result<(), SpriteError> {
    match layer.family.depth_buffer {
        None | Some(DepthBuffer::Hybrid) if has_drawable(layer) => Err(conflict("a drawable")),
        None | Some(DepthBuffer::Hybrid) => Ok(()),
        Some(DepthBuffer::Hosted(_)) => Err(conflict("depth hosting")),
        Some(_) => Err(conflict("cut-outs that a depth buffer orders")),
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    /// Some entries of the order.
    Run(Range<u32>),
    /// The group of the container in this slot starts.
    Start(usize),
    End,
}

/// It is an extension of the layer, which all views share.
#[derive(Debug, Default)]
pub(crate) struct Runs {
    pub(crate) parts: Vec<Part>,
    pub(crate) order: Tracked<u32>,
    array: GpuArray,
    sorted: Vec<u32>,
    /// The containers that have started and not ended.
    open: Vec<usize>,
    /// The order's revision, and how far the links and the groups' numbers have been read.
    made_for: Option<(u64, [Cursor; 2])>,
    /// While the layer has meshes or emitters.
    #[cfg(feature = "pieces")]
    pieces: Option<spriggan_sprite_pipeline::PieceTable>,
}

impl Runs {
    pub(crate) fn of(layer: &LayerSlots) -> Option<&Self> {
        layer.extension::<Option<Self>>()?.as_ref()
    }

    /// Brings a layer's runs up to date.
    pub(crate) fn update(frame: &mut Frame<'_>, layer: &mut LayerSlots) -> Result<(), DrawError> {
        check_can_split(layer)?;
        #[cfg(not(feature = "pieces"))]
        if layer.has_pieces() {
            return Err(DrawError::MissingFeature("pieces"));
        }
        if layer.position_buffer(frame.gpu()).is_some() {
            return Err(conflict("a buffer of positions").into());
        }
        let mut this = layer.extension_or_default::<Option<Self>>().take().unwrap_or_default();
        let mut cursors = [Cursor::default(); 2];
        layer.parent_links.and_then(|find| find(layer)).map(|links| links.changes_since(&mut cursors[0]));
        layer.column::<Sparse<Group>>().map(|groups| groups.numbers.changes_since(&mut cursors[1]));
        let now = layer.prepare_listed(frame).map(|revision| (revision, cursors));
        let has_changed = now.is_none() || now != this.made_for;
        if has_changed {
            this.sorted.clear();
            this.sorted.extend(0..layer.len() as u32);
            match now {
                Some(_) => layer.sort_listed(&mut this.sorted),
                None => layer.sort_by_place(&mut this.sorted),
            }
            this.order.assign(&this.sorted);
            this.split(layer);
            this.made_for = now;
        }
        #[cfg(feature = "pieces")]
        match layer.pieced() {
            Some(records) => {
                let (table, shows) =
                    (this.pieces.get_or_insert_default(), |slot: usize| layer.looks()[slot].is_visible());
                table.update((layer, records), (&this.sorted, has_changed), shows)?;
            }
            None => this.pieces = None,
        }
        *layer.extension_or_default() = Some(this);
        Ok(())
    }

    /// Has `source` draw in this order.
    pub(crate) fn apply(
        frame: &mut Frame<'_>,
        layer: &mut LayerSlots,
        source: &mut QuadSource,
    ) -> Result<(), DrawError> {
        let Some(Some::<Self>(this)) = layer.extension_mut() else { return Ok(()) };
        #[cfg(feature = "pieces")]
        if let Some(table) = &mut this.pieces {
            return table.apply(frame, source);
        }
        let array = this.array.update(frame, &[this.order.for_gpu("order")])?.clone();
        source.set_order(Some(DrawOrder { array, count: this.order.len() as u32 }));
        Ok(())
    }

    /// The quads that some entries of the order are drawn as.
    #[cfg(feature = "pieces")]
    pub(crate) fn quads_of(layer: &LayerSlots, entries: Range<u32>) -> Range<u32> {
        match Self::of(layer).and_then(|runs| runs.pieces.as_ref()) {
            Some(table) => table.quad_at(entries.start)..table.quad_at(entries.end),
            None => entries,
        }
    }

    /// A container comes just before all that is in it.
    fn split(&mut self, layer: &LayerSlots) {
        let Self { parts, sorted, open, .. } = self;
        let (links, groups) = (layer.links(), layer.column::<Sparse<Group>>());
        parts.clear();
        for (entry, slot) in (0..).zip(sorted.iter().map(|&slot| slot as usize)) {
            while open.pop_if(|&mut inner| !ParentLink::ancestors(links, slot).any(|up| up == inner)).is_some() {
                parts.push(Part::End);
            }
            if groups.is_some_and(|groups| groups.get(slot).is_some()) {
                open.push(slot);
                parts.push(Part::Start(slot));
            } else if let Some(Part::Run(run)) = parts.last_mut() {
                run.end = entry + 1;
            } else {
                parts.push(Part::Run(entry..entry + 1));
            }
        }
        parts.extend(open.drain(..).map(|_| Part::End));
    }
}
