//! The `blur` and `masks` workloads, which draw groups over a screen full of sprites.

use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    measure::Contender,
    workload::{self, SPRITE_SIZE},
};

const BADGES: u32 = 100;
const BADGE_SIZE: f32 = 64.0;

/// Sprites that move, as in `moving`.
struct Field {
    layer: Layer<Vec2>,
    disc: Sprite,
    renderer: SpriteRenderer,
}

impl Field {
    fn new(count: u32) -> Result<Self> {
        let atlas = Atlas::new();
        let (mut layer, disc) = (Layer::with_data(&atlas), Sprite::new(atlas.add_image(workload::disc()?)?));
        layer.extend_with(
            workload::sprites(count).map(|(position, velocity)| (disc.size([SPRITE_SIZE; 2]).at(position), velocity)),
        )?;
        Ok(Self { layer, disc, renderer: SpriteRenderer::new() })
    }

    fn step(&mut self) {
        let ColumnsMut { mut positions, data, .. } = self.layer.columns_mut();
        positions.iter_mut().zip(data).for_each(|(position, velocity)| workload::bounce(position, velocity));
    }
}

/// The whole screen, blurred. Its sprites are still, so that the blur is most of the frame.
pub(crate) struct Blurred(Field, Group);

impl Blurred {
    pub(crate) fn new(count: u32, sigma: f32) -> Result<Self> {
        Ok(Self(Field::new(count)?, Group::new().with_filter(Blur::new(sigma))))
    }
}

impl Contender for Blurred {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        let Self(Field { layer, renderer, .. }, group) = self;
        Ok(gpu.render(target, |frame| frame.draw(renderer, group.of(layer)))?)
    }
}

/// Containers of four sprites that drift over the field, each masked by a sprite or not.
pub(crate) struct Badges {
    field: Field,
    layer: Layer,
    badges: Vec<(Handle, Vec2)>,
}

impl Badges {
    pub(crate) fn new(count: u32, are_masked: bool) -> Result<Self> {
        let field = Field::new(count)?;
        let (mut layer, mut badges, disc) =
            (Layer::new(field.layer.atlas()), Vec::new(), field.disc.size([BADGE_SIZE; 2]));
        for (position, velocity) in workload::sprites(BADGES) {
            let quarters = [[-1.0, -1.0], [0.0, -1.0], [-1.0, 0.0], [0.0, 0.0]]
                .map(|corner| Vec2::from(corner) * BADGE_SIZE / 2.0);
            let parts = quarters.map(|corner| Sprite::rect(corner, [BADGE_SIZE / 2.0; 2], Color::hex(0xffa040)));
            let badge = layer.spawn_group(position, parts)?;
            if are_masked {
                layer.set_group(badge, Group::new().with_mask(Mask::sprite(field.layer.atlas(), disc)?))?;
            }
            badges.push((badge, velocity));
        }
        Ok(Self { field, layer, badges })
    }
}

impl Contender for Badges {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        self.field.step();
        for (badge, velocity) in &mut self.badges {
            let mut position = self.layer.get(*badge)?.position();
            workload::bounce(&mut position, velocity);
            self.layer.edit(*badge)?.set_position(position);
        }
        Ok(gpu.render(target, |frame| frame.draw(&mut self.field.renderer, (&mut self.field.layer, &mut self.layer)))?)
    }
}
