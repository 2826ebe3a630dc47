use std::{f32::consts::TAU, time::Duration};

use fastrand::Rng;
use spriggan::{ClipEventKind, Packer, Result, Tick, prelude::*};

use crate::pictures;

const FLOCK: usize = 14;
const RING_CENTER: Vec2 = Vec2::new(480.0, 385.0);
const RING_RADII: Vec2 = Vec2::new(370.0, 115.0);
/// The frames of the walk in which a foot lands.
const FOOTFALLS: [usize; 2] = [0, 3];

pub(crate) struct Chicks {
    /// Each chick keeps how far round the ring it is.
    flock: Layer<f32>,
    dust: Layer,
    walk: Play,
    hop: ClipId,
    puff: (Sprite, Play),
}

impl Chicks {
    pub(crate) fn new(atlas: &Atlas, art: &Sheet) -> Result<Self> {
        let mut packer = Packer::new(atlas);
        let mut clip_of =
            |images: Vec<Image>| Result::<_>::Ok(atlas.add_clip(Clip::new(packer.add_all(&images)?).fps(14.0))?);
        let mut in_eight_views = |pose: fn(f32) -> pictures::Pose| {
            let view = |turn: u8| pictures::strip(6, |phase| pictures::chick(f32::from(turn) * TAU / 8.0, pose(phase)));
            let [front, a, b, c, back] = [0, 1, 2, 3, 4].map(|turn| clip_of(view(turn)?));
            // Only the left side is drawn, and the right is its mirror image.
            let left = [a?, b?, c?];
            let views = [front?].into_iter().chain(left).chain([back?]).map(Into::into);
            Result::<_>::Ok(atlas.add_directional_clip(views.chain(left.into_iter().rev().map(ClipId::mirrored)))?)
        };
        let (walk, hop) = (in_eight_views(pictures::walking)?, in_eight_views(pictures::hopping)?);
        let puff = Play::new(clip_of(pictures::strip(7, pictures::puff)?)?).once().remove_when_finished();

        let (mut flock, mut rng) = (Layer::with_data(atlas), Rng::with_seed(2));
        flock.enable_y_sort(YSort::default())?;
        let (chick, walk) =
            (Sprite::new(FrameId::EMPTY).size([72.0; 2]).pivot([0.5, 0.92]), Play::new(walk).report_frames());
        for number in 0..FLOCK {
            let index = flock.add_with(chick, number as f32 * TAU / FLOCK as f32)?;
            flock.edit(index)?.play(walk.starting_at(Duration::from_millis(rng.u64(..400))))?;
        }
        for (name, offset) in
            [("stump", [0.0, 14.0]), ("fox", [110.0, 36.0]), ("bush", [-130.0, 20.0]), ("mushroom", [-56.0, 44.0])]
        {
            flock.add(Sprite::new(art.frame(name)?).at(RING_CENTER + Vec2::from(offset)))?;
        }
        let campfire = include_bytes!("../art/campfire.png");
        let burn = sheet::read_into(atlas, "campfire.png", campfire, &mut Files::embedded(&[]))?.clip("all")?;
        let fire = Sprite::new(atlas.first_frame(burn)?).at(RING_CENTER + Vec2::new(36.0, 62.0)).pivot([0.5, 0.9]);
        let fire = flock.add(fire)?;
        flock.edit(fire)?.play(burn)?;
        Ok(Self {
            flock,
            dust: Layer::new(atlas),
            walk,
            hop,
            puff: (Sprite::new(FrameId::EMPTY).size([36.0, 20.0]), puff),
        })
    }

    pub(crate) fn hop(&mut self) -> Result {
        for index in 0..FLOCK {
            self.flock.edit(index)?.play(Play::new(self.hop).repeat(Repeat::times(2)))?.queue(self.walk)?;
        }
        Ok(())
    }

    pub(crate) fn update(&mut self, tick: Tick) -> Result {
        for index in 0..FLOCK {
            let mut chick = self.flock.edit(index)?;
            *chick.data_mut() += 0.25 * tick.seconds();
            let along = Vec2::from_angle(*chick.data());
            chick.set_position(RING_CENTER + along * RING_RADII).set_heading(along.perp().to_angle());
        }
        self.flock.advance(tick);
        self.dust.advance(tick);

        let is_footfall = |kind| matches!(kind, ClipEventKind::Frame(number) if FOOTFALLS.contains(&number));
        while let Some(event) = self.flock.next_clip_event() {
            if is_footfall(event.kind) {
                let puff = self.dust.add(self.puff.0.at(self.flock.get(event.sprite)?.position()))?;
                self.dust.edit(puff)?.play(self.puff.1)?;
            }
        }
        Ok(())
    }

    pub(crate) fn layers(&mut self) -> (&mut Layer, &mut Layer<f32>) {
        (&mut self.dust, &mut self.flock)
    }
}
