//! What a layer knows of its panels, and how they follow a picture that changes.

use spriggan_sprite_2d::LayerSlots;
use spriggan_sprite_atlas::{Atlas, Borders, FrameId};
use spriggan_sprite_store::{Column, SlotChange};

use crate::{
    Panel,
    pieces::{Cutter, Pieces},
};

/// A panel's pieces are in a container of their own, its first child, so that they stay behind its other children.
#[derive(Debug, Default)]
pub(crate) struct PanelColumn {
    pub(crate) parts: Vec<Option<Box<Part>>>,
    pub(crate) cutter: Cutter,
    /// The atlas's, when the cuts were last checked.
    revision: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub(crate) panel: Panel,
    /// Which of the nine it is, or `None` for their container.
    pub(crate) piece: Option<u8>,
}

impl Column for PanelColumn {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.apply(&mut self.parts, || None);
    }

    fn frames(&self, _: &Atlas, each: &mut dyn FnMut(FrameId)) {
        self.parts.iter().flatten().for_each(|part| each(part.panel.frame));
    }
}

/// Lays the panels out again, if the frame of any has changed.
pub(crate) fn refit(slots: &mut LayerSlots) {
    let (atlas, contents) = (slots.atlas().clone(), slots.atlas().contents());
    let column = slots.column_or_default::<PanelColumn>();
    let has_changed = std::mem::replace(&mut column.revision, contents.revision()) != contents.revision();
    if !(has_changed && column.cutter.drop_stale(&contents)) {
        return;
    }
    // A snapshot would have to be copied for each cut.
    drop(contents);
    // A panel's pieces are usually side by side, so one layout serves them all.
    let mut last: Option<(Panel, Option<Pieces>)> = None;
    for slot in 0..slots.len() {
        let PanelColumn { parts, cutter, .. } = slots.column_or_default();
        let Some(Part { panel, piece: Some(piece) }) = parts[slot].as_deref() else { continue };
        last.take_if(|(known, _)| known != panel);
        if let (_, Some(pieces)) = last.get_or_insert_with(|| (*panel, laid_out(cutter, &atlas, panel))) {
            let sprite = pieces[usize::from(*piece)];
            let _ = slots.set_sprite(slot, sprite);
        }
    }
}

/// `None` for a frame that has been removed, which has left its pieces blank.
fn laid_out(cutter: &mut Cutter, atlas: &Atlas, panel: &Panel) -> Option<Pieces> {
    // Nobody can be told that the borders no longer fit, so the whole picture is stretched until they do.
    let whole = panel.borders(Borders::default()).tiled(false);
    cutter.pieces(atlas, panel).or_else(|_| cutter.pieces(atlas, &whole)).ok()
}
