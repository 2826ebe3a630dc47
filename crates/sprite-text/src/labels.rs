use std::{
    fmt::{Display, Write},
    mem,
    sync::Arc,
};

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::{HitBoxes, Layer};
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::{Column, SlotChange, SpriteKey};
use spriggan_sprite_tree::Containers;

use crate::{Font, Label, TextError, font::Layout};

/// The methods that labels add to a [`Layer`]. Changing one rewrites its own glyphs, and touches no other sprite's
/// values. Other sprites can be made its children, and are drawn over it.
pub trait Labels {
    /// Adds a label.
    fn spawn_label(&mut self, position: impl Into<Vec2>, label: Label) -> Result<Handle, TextError>;

    /// What a label says, and how it is set.
    fn label(&self, label: impl SpriteKey) -> Result<&Label, TextError>;

    /// Changes any of that.
    fn set_label(&mut self, label: impl SpriteKey, to: Label) -> Result<(), TextError>;

    /// Changes only what it says. It takes a number or `format_args!` too, and does nothing if that is what it said.
    fn set_text(&mut self, label: impl SpriteKey, text: impl Display) -> Result<(), TextError>;

    /// Sets every label that has the font `old` in `new`, as after a reload. One that had the old font's own size takes the
    /// new one's. If one fails, those before it have changed.
    fn replace_font(&mut self, old: &Font, new: &Font) -> Result<(), TextError>;
}

#[derive(Debug)]
struct Shown {
    label: Label,
    leases: Vec<Arc<()>>,
}

#[derive(Debug, Default)]
struct LabelColumn {
    shown: Vec<Option<Box<Shown>>>,
    /// Kept between calls, so that changing a label does not allocate.
    scratch: (Layout, String),
}

impl Column for LabelColumn {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.apply(&mut self.shown, || None);
    }
}

impl<T: Default> Labels for Layer<T> {
    fn spawn_label(&mut self, position: impl Into<Vec2>, label: Label) -> Result<Handle, TextError> {
        with_scratch(self, |layer, layout, _| {
            label.lay_out(&label.text, layout, true)?;
            let handle = layer.spawn_group(position, [])?;
            let slot = set_glyphs(layer, handle, layout).inspect_err(|_| drop(layer.remove(handle)))?;
            column(layer).shown[slot] = Some(Box::new(Shown { label, leases: mem::take(&mut layout.leases) }));
            Ok(handle)
        })
    }

    fn label(&self, label: impl SpriteKey) -> Result<&Label, TextError> {
        let slot = self.index_of(label)?;
        let shown = self.slots().column::<LabelColumn>().and_then(|column| column.shown[slot].as_deref());
        Ok(&shown.ok_or(TextError::NotALabel)?.label)
    }

    fn set_label(&mut self, label: impl SpriteKey, to: Label) -> Result<(), TextError> {
        self.label(label)?;
        with_scratch(self, |layer, layout, _| {
            to.lay_out(&to.text, layout, true)?;
            show(layer, label, layout, |label| *label = to)
        })
    }

    fn set_text(&mut self, label: impl SpriteKey, text: impl Display) -> Result<(), TextError> {
        with_scratch(self, |layer, layout, written| {
            written.clear();
            let _ = write!(written, "{text}");
            let old = layer.label(label)?;
            if old.text == *written {
                return Ok(());
            }
            old.lay_out(written, layout, true)?;
            show(layer, label, layout, |label| label.text.clone_from(written))
        })
    }

    fn replace_font(&mut self, old: &Font, new: &Font) -> Result<(), TextError> {
        // Setting one moves others, so they are found by handle.
        let slots: Vec<_> =
            (0..self.len()).filter(|&slot| self.label(slot).is_ok_and(|label| label.font == *old)).collect();
        let labels = slots.into_iter().map(|slot| Ok(Handle::issue(&mut self.edit(slot)?)));
        for label in labels.collect::<Result<Vec<_>, TextError>>()? {
            let mut set = Label { font: new.clone(), ..self.label(label)?.clone() };
            set.size = if set.size == old.size() { new.size() } else { set.size };
            self.set_label(label, set)?;
        }
        Ok(())
    }
}

fn column<T>(layer: &mut Layer<T>) -> &mut LabelColumn {
    layer.slots_mut().column_or_default()
}

fn with_scratch<T, R>(layer: &mut Layer<T>, work: impl FnOnce(&mut Layer<T>, &mut Layout, &mut String) -> R) -> R {
    let (mut layout, mut text) = mem::take(&mut column(layer).scratch);
    let outcome = work(layer, &mut layout, &mut text);
    layout.leases.clear();
    column(layer).scratch = (layout, text);
    outcome
}

/// Returns the label's slot, which removing spare glyphs may have changed.
fn set_glyphs<T: Default>(layer: &mut Layer<T>, label: Handle, layout: &Layout) -> Result<usize, TextError> {
    layer.set_own_parts(label, &layout.sprites)?;
    let slot = layer.index_of(label)?;
    layer.slots_mut().column_or_default::<HitBoxes>().0.edit()[slot] = Some(layout.bounds);
    Ok(slot)
}

fn show<T: Default>(
    layer: &mut Layer<T>,
    label: impl SpriteKey,
    layout: &mut Layout,
    update: impl FnOnce(&mut Label),
) -> Result<(), TextError> {
    let handle = Handle::issue(&mut layer.edit(label)?);
    let slot = set_glyphs(layer, handle, layout)?;
    let shown = column(layer).shown[slot].as_mut().ok_or(TextError::NotALabel)?;
    update(&mut shown.label);
    mem::swap(&mut shown.leases, &mut layout.leases);
    Ok(())
}
