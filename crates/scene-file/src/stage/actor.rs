//! An entity's sprite, and the billboard that shows it.

use spriggan_billboard::{Billboards, Orientation, Style};
use spriggan_engine_core::{
    Color, Tick, Vec2,
    glam::{DMat3, DQuat, DVec3, Vec3Swizzles},
};
use spriggan_scene_node::{Node, OwnedNode};
use spriggan_sprite_animation::{Animate, Animation};
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_handle::{Handle, Handles};
use spriggan_sprite_store::{Flip, Sprite, SpriteError};

use crate::format::Mode;

/// Every billboard of a scene.
#[derive(Debug)]
pub(super) struct Cast {
    /// The solid ones, which write depth, and the see-through ones, which are sorted.
    pub(super) systems: [Billboards; 2],
    /// Whether any frame has views or is mirrored. Only then does the shader need headings.
    has_views: bool,
}

impl Cast {
    pub(super) fn new(atlas: &Atlas) -> Result<Self, SpriteError> {
        let has_views = !atlas.contents().directional_frames().is_empty();
        Ok(Self { systems: [Billboards::new(atlas).with_cutoff(0.5)?, Billboards::new(atlas)], has_views })
    }
}

#[derive(Debug)]
pub(super) struct Frame {
    pub(super) name: Option<String>,
    pub(super) id: FrameId,
    /// In metres, before the entity's scale.
    pub(super) size: Vec2,
}

/// What the entity's transform makes of a sprite.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pose {
    position: DVec3,
    orientation: Orientation,
    scale: Vec2,
    heading: f32,
}

#[derive(Debug)]
pub(super) struct Actor {
    /// Its number among the entity's components.
    pub(super) component: usize,
    pub(super) frames: Vec<Frame>,
    /// Each as it starts. Their frames are numbers in `frames`.
    pub(super) animations: Vec<(String, Animation<usize>)>,
    /// The number of the one that is playing or has finished, and where it has got to.
    pub(super) playing: Option<(usize, Animation<usize>)>,
    pub(super) frame: usize,
    pub(super) mode: Mode,
    /// How far along +Z its sort layer and order put it.
    pub(super) lift: f64,
    pub(super) style: Style,
    pub(super) flip: Flip,
    pub(super) tint: Color,
    pub(super) opacity: f32,
    pub(super) visible: bool,
    /// Inside its entity's node, and as visible as it is.
    pub(super) followed: OwnedNode,
    pub(super) pose: Pose,
    /// The number of its system, and its handle there.
    pub(super) billboard: Option<(usize, Handle)>,
}

impl Actor {
    pub(super) fn play(&mut self, number: usize) {
        let animation = self.animations[number].1.clone();
        (self.frame, self.playing) = (*animation.frame(), Some((number, animation)));
    }

    pub(super) fn advance(&mut self, tick: Tick, cast: &mut Cast) {
        let Some((_, animation)) = &mut self.playing else { return };
        animation.advance(tick);
        if std::mem::replace(&mut self.frame, *animation.frame()) != self.frame {
            self.show(cast);
        }
    }

    pub(super) fn place(&mut self, node: &Node, cast: &mut Cast) {
        // It has no node but followers inside it, so it is in no ring.
        let _ = self.followed.set_parent(node);
        let world = node.world_transform();
        let DMat3 { x_axis, y_axis, z_axis } = world.matrix3;
        let mut scale = Vec2::new(x_axis.length() as f32, y_axis.length() as f32);
        let orientation = match self.mode {
            Mode::Flat => lying_along(x_axis, y_axis),
            Mode::Fixed => lying_along(-x_axis, y_axis),
            Mode::Cylindrical | Mode::Spherical => {
                // A picture that turns has no axes of the entity's to carry a negative scale.
                let chain = std::iter::successors(Some(node.clone()), Node::parent);
                scale *= chain.map(|node| node.scale().xy().signum()).product::<Vec2>();
                if self.mode == Mode::Spherical { Orientation::Facing } else { Orientation::UPRIGHT }
            }
        };
        let heading = if self.mode == Mode::Flat { f32::NAN } else { (-z_axis.xz()).to_angle() as f32 };
        self.pose = Pose { position: world.translation + DVec3::Z * self.lift, orientation, scale, heading };
        self.show(cast);
    }

    /// Makes its billboard agree with it.
    pub(super) fn show(&mut self, cast: &mut Cast) {
        // Only a scene of more sprites than memory holds could fail, and then this one is not drawn.
        let _ = self.try_to_show(cast);
        self.followed.set_visible(self.visible);
    }

    fn try_to_show(&mut self, cast: &mut Cast) -> Result<(), SpriteError> {
        let (Frame { id, size, .. }, Pose { position, orientation, scale, heading }) =
            (&self.frames[self.frame], self.pose);
        let shaped = Sprite::new(*id).at(position).size(*size * scale).flip(self.flip);
        let sprite = shaped.tint(self.tint).opacity(self.opacity).visible(self.visible);

        let is_see_through = self.opacity < 1.0;
        let wanted = usize::from(is_see_through);
        if let Some((other, handle)) = self.billboard.take_if(|(system, _)| *system != wanted) {
            cast.systems[other].remove(handle)?;
        }
        let system = &mut cast.systems[wanted];
        let handle = match self.billboard {
            Some((_, handle)) => system.edit(handle)?.set(sprite).map(|_| handle)?,
            None => self.billboard.insert((wanted, system.spawn(sprite)?)).1,
        };
        if cast.has_views {
            system.edit(handle)?.set_heading(heading);
        }
        system.set_style(handle, self.style.orientation(orientation).keeps_alpha(is_see_through))
    }
}

/// A billboard cannot shear, so `up` gives way where the two are not at right angles.
fn lying_along(right: DVec3, up: DVec3) -> Orientation {
    let right = right.normalize_or(DVec3::X);
    let up = up.reject_from_normalized(right).normalize_or(right.any_orthonormal_vector());
    let turn = DQuat::from_mat3(&DMat3::from_cols(right, up, right.cross(up)));
    Orientation::Fixed(turn.as_quat())
}
