use std::any::Any;

use spriggan_engine_core::{DrawSlot, Frame, PassInfo, PixelRect, Resource, Vec2, glam::Affine2};
use spriggan_sprite_2d::{DepthBuffer, Layer, LayerSlots, Screen};
use spriggan_sprite_pipeline::DrawError;
use spriggan_sprite_store::SpriteError;

use crate::FlatView;

/// How a layer is drawn. The usual way is a quad for each sprite; give a layer another with [`HasDrawable::set_drawable`].
///
/// The layer still says whether it is visible, where it comes among the others, and what its view and parallax are. Its
/// sprites are the drawable's to use or not, as the points of a rope, say, and they are what a picker finds. The drawable
/// applies the layer's opacity and blend mode itself.
pub trait Drawable: Resource {
    /// Uploads what has changed, and leaves in `slot` what draws it in this view. Several views may prepare it before any
    /// renders, so whatever differs between views belongs there.
    ///
    /// # Errors
    ///
    /// Any error fails the whole draw, and it is asked again in the next.
    fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        view: &LayerView<'_>,
        layer: &mut LayerSlots,
        slot: &mut DrawSlot,
    ) -> Result<(), DrawError>;
}

/// How one layer lands in one pass: through its own view, its parallax, the camera and the viewport.
#[derive(Debug)]
pub struct LayerView<'a> {
    pub(crate) pass: &'a PassInfo,
    pub(crate) scissor: Option<PixelRect>,
    pub(crate) flat: FlatView,
    #[cfg(feature = "lights")]
    camera: spriggan_sprite_2d::View,
}

#[doc(hidden)]
impl<'a> LayerView<'a> {
    #[inline]
    pub fn new(pass: &'a PassInfo, screen: &Screen, flat: FlatView) -> Self {
        Self {
            pass,
            scissor: screen.scissor(),
            flat,
            #[cfg(feature = "lights")]
            camera: screen.camera,
        }
    }

    #[cfg(feature = "lights")]
    pub fn camera(&self) -> spriggan_sprite_2d::View {
        self.camera
    }

    /// The pixels of the pass that it may draw. For a group they are all, so that the groups of a draw can share their lights.
    #[cfg(feature = "lights")]
    pub fn area(&self) -> PixelRect {
        let is_group = cfg_select! { feature = "groups" => self.pass.stands_for.is_some(), _ => false };
        let whole = PixelRect::new([0, 0], self.pass.size);
        self.scissor.filter(|_| !is_group).map_or(whole, |scissor| scissor.intersection(whole))
    }
}

impl LayerView<'_> {
    /// The pass that it is drawn in.
    pub fn pass(&self) -> &PassInfo {
        self.pass
    }

    /// A round point of the layer near the view. Take it from a position first, and a far one loses no precision.
    pub fn origin(&self) -> Vec2 {
        self.flat.origin()
    }

    /// Maps a position, less the [`origin`](Self::origin), to clip space.
    pub fn to_clip(&self) -> Affine2 {
        self.flat.to_clip()
    }
}

/// A layer's own drawable. It is empty only while that is being prepared.
#[derive(Default)]
pub(crate) struct OwnDrawable(pub(crate) Option<Box<dyn Drawable>>);

/// Whether a layer is drawn in some other way than as quads.
#[cfg(feature = "groups")]
pub fn has_drawable(layer: &LayerSlots) -> bool {
    layer.extension::<OwnDrawable>().is_some()
}

/// The methods that drawables add to a [`Layer`].
pub trait HasDrawable {
    /// Has `drawable` draw the layer, in place of its quads or of any other.
    ///
    /// # Errors
    ///
    /// The layer is hosted in a scene, which draws only quads.
    fn set_drawable(&mut self, drawable: impl Drawable) -> Result<(), SpriteError>;

    /// Goes back to quads. Returns whether it had a drawable.
    fn remove_drawable(&mut self) -> bool;

    /// Whether it has a drawable of any type.
    fn has_drawable(&self) -> bool;

    /// Its drawable, if that is of this type.
    fn drawable<D: Drawable>(&self) -> Option<&D>;

    /// Its drawable, if that is of this type, to change.
    fn drawable_mut<D: Drawable>(&mut self) -> Option<&mut D>;
}

impl<T> HasDrawable for Layer<T> {
    fn set_drawable(&mut self, drawable: impl Drawable) -> Result<(), SpriteError> {
        if let Some(DepthBuffer::Hosted(_)) = self.slots().family.depth_buffer {
            return Err(SpriteError::Conflict { wanted: "a drawable", present: "depth hosting" });
        }
        *self.slots_mut().extension_or_default() = OwnDrawable(Some(Box::new(drawable)));
        Ok(())
    }

    fn remove_drawable(&mut self) -> bool {
        self.slots_mut().remove_extension::<OwnDrawable>()
    }

    fn has_drawable(&self) -> bool {
        self.slots().extension::<OwnDrawable>().is_some()
    }

    fn drawable<D: Drawable>(&self) -> Option<&D> {
        (self.slots().extension::<OwnDrawable>()?.0.as_deref()? as &dyn Any).downcast_ref()
    }

    fn drawable_mut<D: Drawable>(&mut self) -> Option<&mut D> {
        (self.slots_mut().extension_mut::<OwnDrawable>()?.0.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }
}
