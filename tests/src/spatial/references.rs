//! Pictures that another engine drew. Its world is left-handed, so every z is negated.

use super::*;

type Block = ([f64; 3], [f32; 3], [f32; 3]);

fn scene(eye: [f64; 3], target: [f64; 3], lens: Camera, background: [f32; 3], intensity: f32) -> Scene {
    let [r, g, b] = background;
    Scene::new(lens.at(mirrored(eye)).looking_at(mirrored(target)))
        .with_samples(4)
        .with_background(Color::from([r, g, b, 1.0]))
        .with_ambient(Ambient::hemisphere(WHITE, BLACK, intensity))
}

fn mirrored([x, y, z]: [f64; 3]) -> [f64; 3] {
    [x, y, -z]
}

/// Its colours are floats and ours are bytes, so each is the byte that comes out nearest to theirs under the light.
fn blocks(blocks: &[Block], intensity: f32) -> Vec<Mesh> {
    let byte = |channel: f32| {
        let error = |&byte: &u8| {
            let miss = |k: f32| (f32::from(byte) * intensity * k).round() != (channel * 255.0 * intensity * k).round();
            2 * u8::from(miss(0.5)) + u8::from(miss(1.0))
        };
        [0.0, -1.0, 1.0].map(|step| ((channel * 255.0).round() + step) as u8).into_iter().min_by_key(error).unwrap()
    };
    let mesh = |&(center, size, color): &Block| {
        let [r, g, b] = color.map(byte);
        Mesh::cuboid(size).at(mirrored(center)).color(Color::rgb(r, g, b))
    };
    blocks.iter().map(mesh).collect()
}

fn render(scene: &mut Scene, items: impl LendMut<dyn Renderable>) -> Image {
    gpu().render_image([1280, 720], |frame| frame.draw(scene, items)).unwrap()
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn scene59() -> Result {
    let lens = Camera::perspective(0.68, 0.5, 80.0);
    let mut scene = scene([0.0, 1.05, -5.6], [0.0, 0.25, 0.75], lens, [0.07, 0.09, 0.12], 0.92);
    let set = [
        ([0.0, -0.86, 1.2], [4.8, 0.16, 3.2], [0.32, 0.29, 0.25]),
        ([0.0, 0.58, 2.55], [4.8, 1.8, 0.12], [0.15, 0.22, 0.3]),
        ([-1.65, -0.05, 1.45], [0.28, 1.55, 0.2], [0.8, 0.24, 0.2]),
        ([1.65, -0.05, 1.45], [0.28, 1.55, 0.2], [0.25, 0.48, 0.95]),
    ];
    let atlas = Atlas::with_sampling(THEIR_SAMPLING);
    let mut players = Billboards::new(&atlas);
    let placed = [([0.0, -0.155, 0.15], 1.25), ([-1.28, -0.205, 0.95], 0.95), ([1.28, -0.22, 0.82], 0.8)];
    play_reference_clips(&mut players, placed.map(|(position, side)| (mirrored(position).into(), side)))?;
    assert_matches_reference(&render(&mut scene, (blocks(&set, 0.92), players.in_scene())), "scene59");
    Ok(())
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn scene57() -> Result {
    let lens = Camera::perspective(0.72, 0.5, 80.0);
    let mut scene = scene([0.0, 1.05, -6.0], [0.0, 0.75, 1.0], lens, [0.09, 0.11, 0.14], 0.9);
    let set = [
        ([0.0, 0.65, 2.45], [5.2, 2.45, 0.12], [0.18, 0.24, 0.32]),
        ([-1.45, 0.7, 2.25], [0.42, 2.15, 0.18], [0.85, 0.22, 0.18]),
        ([0.0, 0.7, 2.18], [0.42, 2.15, 0.18], [0.22, 0.68, 0.34]),
        ([1.45, 0.7, 2.25], [0.42, 2.15, 0.18], [0.28, 0.45, 0.92]),
        ([0.0, -0.75, 0.95], [4.8, 0.16, 3.4], [0.38, 0.34, 0.27]),
        ([1.3, 0.05, -0.05], [0.95, 0.95, 0.95], [0.63, 0.55, 0.42]),
    ];
    type Rects = &'static [[u32; 4]];
    let bars = &[[4, 4, 24, 4], [4, 14, 24, 4], [4, 24, 24, 4], [4, 4, 4, 24], [14, 4, 4, 24], [24, 4, 4, 24]];
    let cells: [(u32, Rects, Rects); 4] = [
        (0x3ca044, &[[13, 2, 6, 28], [5, 7, 22, 8], [8, 18, 16, 8]], &[[14, 8, 4, 18], [7, 13, 18, 3]]),
        (0xe1b23d, &[[4, 4, 24, 24]], &[[12, 12, 8, 8], [6, 6, 5, 5], [21, 21, 5, 5]]),
        (0x4cc9d8, bars, &[]),
        (0xd75fb5, &[[3, 3, 26, 26]], &[[9, 9, 14, 14], [3, 13, 8, 6], [21, 13, 8, 6]]),
    ];
    let page = paint([128, 64], |x, y| {
        let (color, fill, erase) = cells[x as usize / 32];
        let covers =
            |rects: Rects| rects.iter().any(|&[l, t, w, h]| (l..l + w).contains(&(x % 32)) && (t..t + h).contains(&y));
        if covers(fill) && !covers(erase) { Color::hex(color) } else { CLEAR }
    });
    let atlas = Atlas::with_sampling(THEIR_SAMPLING.filter(Filter::Nearest));
    let (sheet, mut cutouts) = (atlas.add_grid(page, Grid::new([32, 32]))?, Billboards::new(&atlas).with_cutoff(0.5)?);
    for (position, size, frame, rotation) in [
        ([0.0, 0.75, 0.15], [2.35, 2.35], 3, 0.0),
        ([-0.8, 0.65, 1.15], [1.75, 2.1], 0, 0.0),
        ([0.95, 0.45, 0.95], [1.45, 1.55], 1, 0.1),
        ([-1.45, -0.15, -0.35], [1.25, 1.55], 2, -0.12),
    ] {
        cutouts.add(Sprite::new(sheet.frame(frame)?).at(mirrored(position)).size(size).rotation(rotation))?;
    }
    assert_matches_reference(&render(&mut scene, (blocks(&set, 0.9), cutouts.in_scene())), "scene57");
    Ok(())
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn scene53() -> Result {
    let mut scene = scene([0.0, 0.0, -8.0], [0.0; 3], Camera::perspective(0.8, 1.0, 100.0), [0.2, 0.2, 0.3], 1.0);
    let set = [([-1.5, 0.0, -2.0], [2.0; 3], [0.85, 0.25, 0.25]), ([1.5, 0.0, 2.0], [2.0; 3], [0.25, 0.4, 0.85])];
    let page = paint([256, 128], |x, y| match (x / 32, y / 32, x % 32, y % 32) {
        (column @ ..4, 2, ..) => Color::hex([0x1f7a7a, 0x1f587a, 0x1f367a, 0x2a1f7a][column as usize]),
        (bars @ ..4, 3, x @ 4.., 6..26) if (x - 4) / 3 < bars && (x - 4) % 3 < 2 => Color::hex(0xcfe8d5),
        (..4, 3, ..) => Color::hex(0x0a4020),
        _ => CLEAR,
    });
    let atlas = Atlas::with_sampling(THEIR_SAMPLING);
    let (sheet, mut layer) = (atlas.add_grid(page, Grid::new([32, 32]))?, Layer::new(&atlas));
    layer.enable_hosting(Hosting::TEST_AND_WRITE)?;
    for (x, frame, depth, tint) in [
        (440.0, 24, 0.6, [1.0, 0.95, 0.4, 1.0]),
        (640.0, 25, 0.87, [0.4, 0.9, 1.0, 1.0]),
        (840.0, 26, 0.95, [1.0, 0.5, 0.9, 1.0]),
    ] {
        let index = layer.add(Sprite::new(sheet.frame(frame)?).at([x, 360.0]).size([180.0; 2]).tint(tint))?;
        layer.set_depth(index, depth)?;
    }
    assert_matches_reference(&render(&mut scene, (blocks(&set, 1.0), layer.in_scene())), "scene53");
    Ok(())
}
