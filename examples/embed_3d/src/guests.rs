//! Everything that Spriggan draws. There is no `Scene`: each of the host's cameras gets a `SceneView`.

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::{DepthInfo, Frame, PassInfo, Result, SceneView, ViewportFit, prelude::*};
use spriggan_example_support::{caption, walk_cycle, woodland};

use crate::{
    Eye,
    host::{DEPTH_FORMAT, FOG_RANGE, Host, SAMPLES, SHADOW_SIDE, SKY},
};

const WALKER: usize = 0;

pub(crate) struct Guests {
    pub(crate) sun: SceneView,
    pub(crate) halves: [SceneView; 2],
    standing: Billboards,
    wisps: Billboards,
    plates: Layer,
    steps: [FrameId; 4],
}

impl Guests {
    pub(crate) fn new() -> Result<Self> {
        let atlas = Atlas::with_sampling(Sampling::LINEAR.mipmaps(true));
        let (art, mut rng) = (woodland(&atlas)?, Rng::with_seed(5));
        let mut standing = Billboards::upright(&atlas).with_cutoff(0.5)?.with_pixels_per_unit(56.0)?;
        standing.set_alpha_to_coverage(true);
        let mut plates = Layer::new(&atlas);
        plates.enable_hosting(Hosting::TEST.fit(ViewportFit::KeepPixels))?;
        plates.set_snaps_to_pixels(true);

        for (frame, name, position) in
            [("spriggan_0", "Sprig", [0.0; 3]), ("fox", "Rusty", [-0.8, 0.0, 0.5]), ("owl", "Hoot", [0.0, 3.6, -6.0])]
        {
            let index = standing.add(Sprite::new(art.frame(frame)?).at(position))?;
            let (head, node) = (Vec3::Y * standing.get(index)?.size().y, standing.node(index)?);
            let plate = plates.add(Sprite::new(caption(&atlas, name)?).pivot([0.5, 1.0]))?;
            plates.set_anchor(plate, Anchor::on(&node, head).offset([0.0, -4.0]))?;
        }
        for (frame, count, nearest, furthest) in [
            ("oak", 40, 17.0, 44.0),
            ("autumn_oak", 30, 17.0, 44.0),
            ("birch", 40, 16.0, 36.0),
            ("pine", 150, 20.0, 60.0),
            ("bush", 24, 8.0, 16.0),
            ("flower_1", 90, 1.0, 15.0),
            ("grass", 300, 1.0, 18.0),
        ] {
            let plant = Sprite::new(art.frame(frame)?);
            standing.extend((0..count).map(|_| {
                let place =
                    Quat::from_rotation_y(rng.f32() * TAU) * Vec3::Z * (nearest + (furthest - nearest) * rng.f32());
                plant.at(place).scale(0.7 + rng.f32() * 0.4)
            }))?;
        }
        let mut wisps = Billboards::new(&atlas).with_blend(Blend::Additive);
        wisps.extend([Sprite::new(art.frame("glow")?).size([0.7; 2]).tint(Color::hex(0x9ff0ff)); 18])?;

        let [sun, left, right] = [(); 3].map(|()| SceneView::new(Camera::perspective(1.0, 1.0, 2.0)));
        Ok(Self { sun, halves: [left, right], standing, wisps, plates, steps: walk_cycle(&art)? })
    }

    /// All three views prepare before any of them renders.
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        host: &Host,
        sun: Eye,
        eyes: [Eye; 2],
        seconds: f32,
    ) -> Result {
        let round = |turn: f32, radius: f32| Quat::from_rotation_y(turn) * Vec3::Z * radius;
        let step = self.steps[(seconds * 7.0) as usize % 4];
        self.standing.edit(WALKER)?.set_position(round(0.4 + seconds * 0.3, 3.6)).set_frame(step)?;
        for (position, phase) in self.wisps.columns_mut().positions.iter_mut().zip((0u8..).map(f32::from)) {
            *position =
                round(phase * 2.4 - seconds * 0.4, 2.0 + phase * 0.15) + Vec3::Y * (2.4 + (seconds + phase).sin());
        }

        let depth = DepthInfo::standard(DEPTH_FORMAT);
        let main = PassInfo::new(host.halves()[0].size, host.format).samples(SAMPLES).depth(depth);
        let shadows = PassInfo::depth_only([SHADOW_SIDE; 2], depth).in_color_space(main.color_space());
        self.sun.set_camera(Camera::from_matrices(sun.view, sun.projection));
        self.sun.prepare(frame, &shadows, self.standing.in_scene())?;
        for (half, eye) in self.halves.iter_mut().zip(eyes) {
            half.set_camera(Camera::from_matrices(eye.view, eye.projection));
            half.set_fog(Fog::linear(SKY, FOG_RANGE[0], FOG_RANGE[1]));
            half.prepare(frame, &main, (self.standing.in_scene(), self.wisps.in_scene(), self.plates.in_scene()))?;
        }
        Ok(())
    }
}
