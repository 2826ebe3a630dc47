//! The workloads that bare wgpu has no counterpart of.

use std::time::Duration;

use clap::ValueEnum;
use spriggan::{FrameStats, Result, Target, prelude::*};

use crate::{
    beyond_quads::{self, Running},
    entities::Entities,
    groups::{Badges, Blurred},
    horde::Horde,
    lights::Floor,
    markers::Markers,
    measure::{self, Contender},
    ours,
    overdraw::Heap,
    panning::Panning,
    swarm::Swarm,
    text::{Gazetteer, Page},
    workload::{self, SPRITE_SIZE, Workload},
    worlds::{Sky, Town},
};

pub(crate) const STEP: Duration = Duration::from_nanos(16_666_667);

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Game {
    /// Still sprites, each with a palette swap, an outline and a running dissolve.
    Effects,
    /// The same, on one sprite in a hundred.
    EffectsFew,
    /// Moving, animated, y-sorted enemies, of which a sixtieth are spawned, hit and killed each frame.
    Survivors,
    /// The same, under 500 damage numbers that all change in every frame.
    SurvivorsText,
    /// A camera that pans and zooms over decluttered, outlined TrueType labels.
    Labels,
    /// A smooth zoom into a page of 12,000 TrueType letters.
    TextZoom,
    /// A camera that pans over a map of 4096x4096 tiles.
    Tilemap,
    /// Moving entities of a hecs world.
    Ecs,
    /// The same, with ten times as many.
    EcsLarge,
    /// Moving entities at random depths, with 64 small textures among them.
    EcsTextures,
    /// Moving entities that each carry nine others.
    EcsParents,
    /// Cut-out sprites of 32 px in depth-buffer order.
    Overdraw,
    /// The same, with opaque fragments drawn from front to back and the rest blended.
    OverdrawHybrid,
    /// A y-sorted world in which a hundredth move.
    WorldYsort,
    /// Blended billboards all around the camera.
    WorldBillboards,
    /// Ten times as many creatures as in `crowd`, all animated, which a compute shader moves.
    CrowdGpu,
    /// 5,000 moving creatures, of which none is hidden.
    CrowdThin,
    /// Still sprites that play looping clips, out of step.
    Clips,
    /// Still sprites under a blur of the whole screen, with a sigma of 32.
    Blur,
    /// Moving sprites under 100 moving containers of 64 px, each a group that a sprite masks.
    Masks,
    /// The same, over ten times as many.
    MasksLarge,
    /// 1,000 moving lights, about four to a pixel, on a floor that has a normal map.
    Lights,
    /// The same, with 100,000 more that are out of view.
    LightsUnseen,
    /// 64 larger ones, with soft shadows from 500 boxes.
    Shadows,
    /// The same, with hard shadows.
    ShadowsHard,
    /// Living particles of one moving emitter, which fill the screen.
    Particles,
    /// A tenth as many, from 1,000 emitters.
    Emitters,
    /// Still circles that a shader works out.
    Shapes,
    /// The same, 16 px across.
    ShapesLarge,
    /// Circles of `shapes`' size, each with a stroke.
    ShapesStroked,
    /// Five forms of that size, some with gradients and strokes.
    ShapesMixed,
    /// A zoom over markers of 8 px that keep their size, with a pick under the pointer in each frame.
    Markers,
}

impl Game {
    pub(crate) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    pub(crate) fn count(self, full_count: u32) -> u32 {
        match self {
            Self::EcsLarge
            | Self::WorldYsort
            | Self::WorldBillboards
            | Self::Clips
            | Self::MasksLarge
            | Self::Particles => full_count,
            Self::CrowdGpu => full_count.saturating_mul(10),
            Self::Markers => full_count.div_ceil(2),
            Self::CrowdThin => 5000,
            Self::TextZoom => 12_000,
            Self::Lights => 1000,
            Self::LightsUnseen => 100_000,
            Self::Shadows | Self::ShadowsHard => 64,
            Self::Survivors | Self::SurvivorsText => full_count.div_ceil(50),
            Self::Tilemap => 4096 * 4096,
            _ => full_count.div_ceil(10),
        }
    }

    pub(crate) fn contender(self, count: u32) -> Result<Box<dyn Contender>> {
        Ok(match self {
            Self::Effects => Box::new(Gallery::new(count, 1)?),
            Self::EffectsFew => Box::new(Gallery::new(count, 100)?),
            Self::EcsParents => Box::new(Entities::in_families(count)?),
            Self::CrowdGpu => Box::new(Swarm::bouncing(count)?),
            Self::CrowdThin => ours::crowd(count, Culling::Auto)?,
            Self::Clips => Box::new(Swarm::still(count)?),
            Self::Blur => Box::new(Blurred::new(count, 32.0)?),
            Self::Masks | Self::MasksLarge => Box::new(Badges::new(count, true)?),
            Self::Lights => Box::new(Floor::new(count, Shadows::None)?),
            Self::LightsUnseen => Box::new(Floor::new(1000, Shadows::None)?.with_unseen(count)?),
            Self::Shadows => Box::new(Floor::new(count, Shadows::Soft(8.0))?.with_boxes(true)?),
            Self::ShadowsHard => Box::new(Floor::new(count, Shadows::Hard)?.with_boxes(true)?),
            Self::Particles => Box::new(Running::particles(count, 1)?),
            Self::Emitters => Box::new(Running::particles(count, 1000)?),
            Self::Shapes => Box::new(Running::shapes(count, &[Shape::circle(SPRITE_SIZE / 2.0)])?),
            Self::ShapesLarge => Box::new(Running::shapes(count, &[Shape::circle(8.0)])?),
            Self::ShapesStroked => Box::new(Running::shapes(count, &[beyond_quads::stroked_circle()])?),
            Self::ShapesMixed => Box::new(Running::shapes(count, &beyond_quads::mixed_shapes())?),
            Self::Markers => Box::new(Markers::new(count, true)?),
            Self::Survivors => Box::new(Horde::new(count, 0)?),
            Self::SurvivorsText => Box::new(Horde::new(count, 500)?),
            Self::Labels => Box::new(Gazetteer::new(count)?),
            Self::TextZoom => Box::new(Page::new(count)?),
            Self::Tilemap => Box::new(Panning::new(4096)?),
            Self::Ecs | Self::EcsLarge => Box::new(Entities::flat(count)?),
            Self::EcsTextures => Box::new(Entities::at_random_depths(count, 64)?),
            Self::Overdraw => Box::new(Heap::new(count, ZOrder::CUTOUT)?),
            Self::OverdrawHybrid => Box::new(Heap::new(count, ZOrder::Hybrid)?),
            Self::WorldYsort => Box::new(Town::new(count, Culling::Auto)?),
            Self::WorldBillboards => Box::new(Sky::new(count, Culling::Auto)?),
        })
    }

    pub(crate) fn baseline(self, count: u32) -> Result<Option<Box<dyn Contender>>> {
        Ok(match self {
            Self::Effects | Self::EffectsFew | Self::Clips => Some(ours::contender(Workload::Static, count)?),
            Self::EcsParents => Some(Box::new(Entities::flat(count)?)),
            Self::CrowdThin => Some(ours::crowd(count, Culling::Never)?),
            Self::Blur => Some(Box::new(Blurred::new(count, 4.0)?)),
            Self::Masks | Self::MasksLarge => Some(Box::new(Badges::new(count, false)?)),
            Self::Lights => Some(Box::new(Floor::flooded()?)),
            Self::LightsUnseen => Some(Box::new(Floor::new(1000, Shadows::None)?)),
            Self::Shadows | Self::ShadowsHard => Some(Box::new(Floor::new(count, Shadows::None)?.with_boxes(false)?)),
            Self::Survivors | Self::CrowdGpu | Self::Labels | Self::TextZoom => None,
            Self::Particles | Self::Emitters | Self::Shapes | Self::ShapesStroked | Self::ShapesMixed => {
                Some(Box::new(Running::sprites(count, SPRITE_SIZE)?))
            }
            Self::Markers => Some(Box::new(Markers::new(count, false)?)),
            Self::ShapesLarge => Some(Box::new(Running::sprites(count, 16.0)?)),
            Self::SurvivorsText => Some(Box::new(Horde::new(count, 0)?)),
            Self::Tilemap => Some(Box::new(Panning::new(256)?)),
            Self::Ecs | Self::EcsLarge => Some(ours::contender(Workload::Moving, count)?),
            Self::EcsTextures => Some(Box::new(Entities::at_random_depths(count, 1)?)),
            Self::Overdraw | Self::OverdrawHybrid => Some(Box::new(Heap::new(count, ZOrder::Sorted)?)),
            Self::WorldYsort => Some(Box::new(Town::new(count, Culling::Never)?)),
            Self::WorldBillboards => Some(Box::new(Sky::new(count, Culling::Never)?)),
        })
    }

    /// Whether its frames differ, so that its slowest is worth knowing.
    pub(crate) fn is_uneven(self) -> bool {
        matches!(self, Self::Labels | Self::TextZoom)
    }

    /// What Bevy does that is like it.
    pub(crate) fn in_bevy(self) -> Option<Workload> {
        matches!(self, Self::Ecs | Self::EcsLarge).then_some(Workload::Moving)
    }
}

struct Gallery {
    layer: Layer,
    renderer: SpriteRenderer,
    advance_ms: Vec<f64>,
}

impl Gallery {
    fn new(count: u32, one_in: u32) -> Result<Self> {
        let atlas = Atlas::new();
        let disc = Sprite::new(atlas.add_image(workload::disc()?)?).size([SPRITE_SIZE; 2]);
        let palette = Palette::new(Image::from_fn([4, 4], |x, y| Color::rgb(255 >> y, 64 * x as u8, 128))?)?;
        let mut layer = Layer::new(&atlas);
        for ((position, _), number) in workload::sprites(count).zip(0..) {
            let index = layer.add(disc.at(position))?;
            if number % one_in != 0 {
                continue;
            }
            // So slow that nearly every pixel is still there to pay for.
            let dissolve = Dissolve::default().edge(0.1, Color::WHITE).seed(number).duration(Duration::from_secs(60));
            layer
                .edit(index)?
                .swap_palette(palette.row(number % 4))?
                .outline(Outline::default())?
                .dissolve(dissolve)?;
        }
        Ok(Self { layer, renderer: SpriteRenderer::new(), advance_ms: Vec::new() })
    }
}

impl Contender for Gallery {
    fn submit_frame(&mut self, gpu: &Gpu, target: &Target) -> Result<FrameStats> {
        self.advance_ms.push(measure::ms_of(|| self.layer.advance(STEP)));
        Ok(gpu.render(target, |frame| frame.draw(&mut self.renderer, &mut self.layer))?)
    }

    fn phases(&self) -> Option<String> {
        Some(format!("advance {:.3}", measure::median(&self.advance_ms)))
    }
}
