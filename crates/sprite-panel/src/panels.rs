use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Layer;
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::{Column, SlotChange, Sprite, SpriteKey};
use spriggan_sprite_tree::Containers;

use crate::{Panel, PanelError, pieces::Cutter};

/// The methods that panels add to a [`Layer`].
pub trait Panels {
    /// Adds a panel. Other sprites can be made its children, and are drawn over it.
    fn spawn_panel(&mut self, position: impl Into<Vec2>, panel: Panel) -> Result<Handle, PanelError>;

    /// What a panel looks like.
    fn panel(&self, panel: impl SpriteKey) -> Result<Panel, PanelError>;

    /// Changes what a panel looks like.
    fn set_panel(&mut self, panel: impl SpriteKey, to: Panel) -> Result<(), PanelError>;

    /// Changes only its size.
    fn set_panel_size(&mut self, panel: impl SpriteKey, size: impl Into<Vec2>) -> Result<(), PanelError> {
        self.set_panel(panel, Panel { size: size.into(), ..self.panel(panel)? })
    }
}

/// A panel's pieces are in a container of their own, its first child, so that they stay behind its other children.
#[derive(Debug, Default)]
struct PanelColumn {
    /// For those inner containers.
    panels: Vec<Option<Box<Panel>>>,
    cutter: Cutter,
}

impl Column for PanelColumn {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.apply(&mut self.panels, || None);
    }
}

impl<T: Default> Panels for Layer<T> {
    fn spawn_panel(&mut self, position: impl Into<Vec2>, panel: Panel) -> Result<Handle, PanelError> {
        let pieces = pieces_of(self, &panel)?;
        let root = self.spawn_group(position, [Sprite::container()])?;
        fill(self, self.len() - 1, panel, &pieces).inspect_err(|_| drop(self.remove(root)))?;
        Ok(root)
    }

    fn panel(&self, panel: impl SpriteKey) -> Result<Panel, PanelError> {
        Ok(find(self, panel)?.1)
    }

    fn set_panel(&mut self, panel: impl SpriteKey, to: Panel) -> Result<(), PanelError> {
        let (inner, pieces) = (find(self, panel)?.0, pieces_of(self, &to)?);
        fill(self, inner, to, &pieces)
    }
}

fn find<T>(layer: &Layer<T>, root: impl SpriteKey) -> Result<(usize, Panel), PanelError> {
    let root = layer.index_of(root)?;
    let panels = &layer.slots().column::<PanelColumn>().ok_or(PanelError::NotAPanel)?.panels;
    layer.children(root)?.find_map(|child| Some((child, **panels[child].as_ref()?))).ok_or(PanelError::NotAPanel)
}

fn pieces_of<T>(layer: &mut Layer<T>, panel: &Panel) -> Result<Vec<Sprite>, PanelError> {
    let atlas = layer.atlas().clone();
    layer.slots_mut().column_or_default::<PanelColumn>().cutter.pieces(&atlas, panel)
}

fn fill<T: Default>(layer: &mut Layer<T>, inner: usize, panel: Panel, pieces: &[Sprite]) -> Result<(), PanelError> {
    // Noted first, since removing spare pieces may move the container to another slot.
    let old = layer.slots_mut().column_or_default::<PanelColumn>().panels[inner].replace(Box::new(panel));
    let filled = layer.set_parts(inner, pieces);
    Ok(filled.inspect_err(|_| layer.slots_mut().column_or_default::<PanelColumn>().panels[inner] = old)?)
}
