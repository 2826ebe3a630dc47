//! Whatever has happened to an atlas, it draws what a new one with the same art does.

use fastrand::Rng;

use super::*;

const CELL: u32 = 12;

enum Owner {
    Image(FrameId),
    Sheet(Sheet),
    Lease(spriggan::Lease),
    Packed(FrameId),
}

struct Art {
    owner: Owner,
    frames: Vec<(FrameId, Image)>,
}

/// Some are alike, so that they share pixels, and some are slivers.
fn random_picture(random: &mut Rng) -> Image {
    let seed = if random.bool() { random.u64(..4) } else { random.u64(..) };
    let mut random = Rng::with_seed(seed);
    let size =
        [[random.u32(1..40), random.u32(1..40)], [64, 2], [3, 64], [32, 16]][random.usize(..8).saturating_sub(4)];
    paint(size, |x, y| numbered((seed % 1000) as u32 + x / 2 + y / 2 * 33))
}

fn random_sheet(random: &mut Rng) -> (SheetParts, Vec<Image>) {
    let pictures: Vec<_> = (0..2).map(|_| cropped_to(&random_picture(random), 20)).collect();
    (packed(&[("a", &pictures[0]), ("b", &pictures[1])], random.u32(..4), TURNS[random.usize(..4)]), pictures)
}

fn cropped_to(image: &Image, side: u32) -> Image {
    image.cropped(PixelRect::new([0, 0], [side; 2]))
}

fn sprites(frames: impl Iterator<Item = FrameId>) -> impl Iterator<Item = Sprite> {
    let corner = |place: u32| (UVec2::new(place % 8, place / 8) * CELL).as_vec2();
    frames.zip(0..).map(move |(frame, place)| from_corner(frame).at(corner(place)).size([CELL as f32 - 1.0; 2]))
}

fn change(atlas: &Atlas, packer: &mut Packer, all: &mut Vec<Art>, random: &mut Rng) -> Result {
    let picture = random_picture(random);
    let one = |owner: fn(FrameId) -> Owner, frame, picture| Art { owner: owner(frame), frames: vec![(frame, picture)] };
    match random.u8(if all.len() > 20 {
        4..10
    } else if all.is_empty() {
        0..4
    } else {
        0..8
    }) {
        0 => all.push(one(Owner::Image, atlas.add_image(picture.clone())?, picture)),
        1 => all.push(one(Owner::Packed, packer.add(&picture)?, picture)),
        2 => {
            let lease = atlas.lease();
            all.push(Art { frames: vec![(lease.add_image(picture.clone())?, picture)], owner: Owner::Lease(lease) });
        }
        3 => {
            let (parts, pictures) = random_sheet(random);
            let sheet = atlas.add_parts(parts)?;
            all.push(Art { frames: sheet.frames().zip(pictures).collect(), owner: Owner::Sheet(sheet) });
        }
        4 | 5 => {
            let chosen = random.usize(..all.len());
            let Art { owner, frames } = &mut all[chosen];
            match owner {
                Owner::Image(frame) => atlas.replace_image(*frame, picture.clone()).map(|()| frames[0].1 = picture)?,
                Owner::Packed(frame) => packer.replace(*frame, &picture).map(|()| frames[0].1 = picture)?,
                Owner::Sheet(sheet) => {
                    let (parts, pictures) = random_sheet(random);
                    atlas.replace_sheet(sheet, parts)?;
                    frames.iter_mut().zip(pictures).for_each(|(frame, picture)| frame.1 = picture);
                }
                Owner::Lease(lease) if frames.len() < 2 => frames.push((lease.add_image(picture.clone())?, picture)),
                Owner::Lease(_) => {}
            }
        }
        _ => match all.swap_remove(random.usize(..all.len())).owner {
            Owner::Image(frame) => atlas.remove_image(frame)?,
            Owner::Sheet(sheet) => atlas.remove_sheet(&sheet)?,
            Owner::Packed(frame) => packer.remove(frame)?,
            Owner::Lease(_) => {}
        },
    }
    Ok(())
}

#[test]
fn random_changes_and_lost_devices_draw_what_a_new_atlas_does() -> Result {
    let samplings = [Sampling::LINEAR, Sampling::LINEAR.mipmaps(true)];
    for (seed, side) in (0..).zip([8192, 8192, 128, 128]) {
        let device = || limited_gpu(wgpu::Limits { max_texture_dimension_2d: side, ..default_limits() });
        let (mut random, atlas) = (Rng::with_seed(seed), Atlas::with_sampling(samplings[seed as usize % 2]));
        let mut packer =
            Packer::with_options(&atlas, spriggan::PackOptions::default().page_size([128, 128]).trim(false));
        let (mut all, mut layer, mut canvas) =
            (Vec::new(), Layer::new(&atlas), Canvas::new(&device(), [8 * CELL, 6 * CELL]));
        for step in 0..120 {
            (0..random.u8(1..4)).try_for_each(|_| change(&atlas, &mut packer, &mut all, &mut random))?;
            if step % 50 == 49 {
                lose(&canvas.gpu);
                canvas.gpu = device();
            }
            let frames = || all.iter().flat_map(|art: &Art| &art.frames);
            layer.clear();
            layer.extend(sprites(frames().map(|(frame, _)| *frame)))?;
            if step % 7 == 0 {
                let abandon = |frame: &mut Frame<'_>| -> Result {
                    frame.draw(&mut canvas.renderer, &mut layer)?;
                    Err("abandoned".into())
                };
                assert_eq!(canvas.gpu.render(&canvas.target, abandon).unwrap_err().to_string(), "abandoned");
            }
            let new = Atlas::with_sampling(atlas.sampling());
            let mut anew =
                layer_of(&new, sprites(frames().map(|(_, picture)| new.add_image(picture.clone()).unwrap())));
            // A turned frame is halved from its other end, which rounds otherwise.
            let is_turned =
                |frame: &FrameId| atlas.sampling().mipmaps && atlas.frame(*frame).unwrap().turn != Turn::Upright;
            for slot in frames().enumerate().filter(|(_, (frame, _))| is_turned(frame)).map(|(slot, _)| slot) {
                [&mut layer, &mut anew].into_iter().for_each(|layer| _ = layer.edit(slot).unwrap().set_visible(false));
            }
            let expected = draw(canvas.target.size(), &mut anew);
            assert_image(&canvas.draw(&mut layer), &expected, 2, format!("seed {seed}, step {step}"));
        }
    }
    Ok(())
}
