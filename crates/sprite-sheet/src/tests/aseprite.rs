use aseprite_loader::loader::{AsepriteFile, LayerSelection};

use super::{ase_writer::*, *};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn plain() -> Chunk {
    layer(VISIBLE, 0, 0, 0, 255)
}

#[track_caller]
fn pixels(bytes: &[u8]) -> Vec<Vec<[u8; 4]>> {
    survives_damage(bytes, 400);
    let parts = read_bytes(bytes).unwrap().parts;
    (0..parts.frames.len())
        .map(|number| picture_of(&parts, number).pixels().iter().map(|&color| color.into()).collect())
        .collect()
}

#[test]
fn cels_are_clipped_linked_faded_and_moved_in_z() {
    let first = vec![
        plain(),
        layer(VISIBLE, 0, 0, 0, 128),
        Cel { at: [-1, 0], ..on(0) }.raw([3, 1], &[BLUE, RED, GREEN].concat()),
        Cel { at: [1, -1], opacity: 102, ..on(1) }.compressed([5, 2], &[BLUE; 10].concat()),
    ];
    let second = vec![on(0).linked(0), Cel { z: -1, ..on(1) }.linked(0)];
    let bytes = file([3, 1], 32, 1, &[(10, first), (0, second), (10, vec![])]);
    let faint = [0, 0, 255, 51];
    assert_eq!(pixels(&bytes), [[RED, [0, 204, 51, 255], faint], [RED, GREEN, faint], [CLEAR; 3]]);

    let file = read_bytes(&bytes).unwrap();
    assert_eq!((file.format, &*file.parts.frames[1].0), (SheetFormat::Aseprite, "sheet_1"));
    assert_eq!(file.parts.clips, [("all".to_owned(), timed(&[(0, 10), (1, 33), (2, 10)]))]);
}

#[test]
fn a_groups_opacity_counts_only_where_the_file_says_so() {
    let dot = |layer, x, color: [u8; 4]| Cel { at: [x, 0], ..on(layer) }.raw([1, 1], &color);
    let chunks = vec![
        layer(VISIBLE, 1, 0, 0, 51),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(0, 1, 0, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE | REFERENCE, 0, 0, 0, 255),
        plain(),
        dot(1, 0, RED),
        dot(2, 0, GREEN),
        dot(4, 1, RED),
        dot(5, 1, RED),
        dot(6, 2, BLUE),
    ];
    assert_eq!(pixels(&file([3, 1], 32, 1, &[(1, chunks.clone())])), [[GREEN, CLEAR, BLUE]]);
    assert_eq!(pixels(&file([3, 1], 32, 3, &[(1, chunks)])), [[[0, 255, 0, 51], CLEAR, BLUE]]);
}

#[test]
fn indexed_and_grey_pixels() {
    let indexed = |flags, palette| vec![palette, layer(flags, 0, 0, 0, 255), on(0).raw([2, 1], &[0, 1])];
    let recoloured = vec![palette(0, &[BLUE]), old_palette(&[[9; 3]]), on(0).linked(0)];
    let frames = [(1, indexed(VISIBLE, palette(0, &[RED, GREEN]))), (1, recoloured)];
    assert_eq!(pixels(&file([2, 1], 8, 1, &frames)), [[RED, CLEAR], [BLUE, CLEAR]]);
    let background = indexed(VISIBLE | BACKGROUND, old_palette(&[[255, 0, 0], [0, 255, 0]]));
    assert_eq!(pixels(&file([2, 1], 8, 1, &[(1, background)])), [[RED, GREEN]]);
    assert_eq!(
        pixels(&file([1, 1], 16, 1, &[(1, vec![plain(), on(0).compressed([1, 1], &[90, 200])])])),
        [[[90, 90, 90, 200]]]
    );
}

#[test]
fn tiles_flip_in_every_way() {
    let tiles = [1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 1 | 1 << 29 | 1 << 31, 0, 9];
    let set = tileset(2, [2, 2], &[9, 9, 9, 9, 9, 9, 9, 9, 1, 255, 2, 255, 3, 255, 4, 255]);
    let map = vec![layer(VISIBLE, 2, 0, 0, 255), on(0).tiles([1, 7], &tiles)];
    let levels: Vec<_> = pixels(&file([2, 14], 16, 1, &[(1, [vec![set], map.clone()].concat())]))[0]
        .iter()
        .map(|color| color[0])
        .collect();
    assert_eq!(
        levels.as_chunks().0,
        [[1, 2, 3, 4], [2, 1, 4, 3], [3, 4, 1, 2], [1, 3, 2, 4], [3, 1, 4, 2], [0; 4], [0; 4]]
    );
    assert!(read_bytes(&file([2, 14], 16, 1, &[(1, map)])).unwrap_err().to_string().contains("tileset is missing"));
}

#[test]
fn tags_and_slices() {
    let chunks =
        vec![tags(&[("go", 0, 1, 3, 2), ("go", 1, 1, 0, 0)]), slice("panel", [1, 2, 3, 9, 8, 1, 2, 3, 4, 5, 6])];
    let bytes = file([16, 16], 32, 1, &[(40, chunks), (60, vec![])]);
    survives_damage(&bytes, 1000);
    let parts = read_bytes(&bytes).unwrap().parts;
    let first = timed(&[(0, 40), (1, 60)]).direction(Direction::PingPongReverse).repeat(Repeat::times(2));
    assert_eq!(parts.clips, [("go".to_owned(), first), ("go (2)".to_owned(), timed(&[(1, 60)]))]);
    let key = parts.slices[0].at(1).unwrap();
    assert_eq!((key.origin, key.size, key.pivot), ([2.0, 3.0].into(), [9, 8].into(), Some([5.0, 6.0].into())));
    assert_eq!(key.borders, Some(Borders { left: 1, top: 2, right: 5, bottom: 2 }));
}

/// That crate ports Aseprite's own integer arithmetic. In the other four modes, it panics.
#[test]
fn the_modes_that_go_by_channel_agree_with_another_reader() {
    let mut random = fastrand::Rng::with_seed(8);
    for mode in (0..12).chain(16..19) {
        let mut noise = || (0..256 * 4).map(|i| if i % 8 == 3 { 255 } else { random.u8(1..) }).collect::<Vec<_>>();
        let chunks = vec![
            plain(),
            layer(VISIBLE, 0, 0, mode, 200),
            on(0).raw([16, 16], &noise()),
            on(1).raw([16, 16], &noise()),
        ];
        let (bytes, mut theirs) = (file([16, 16], 32, 1, &[(1, chunks)]), vec![0; 256 * 4]);
        AsepriteFile::load(&bytes).unwrap().render_frame(0, &mut theirs, &LayerSelection::Visible).unwrap();
        let ours = picture_of(&read_bytes(&bytes).unwrap().parts, 0);
        // Its soft light mixes the blue behind with itself, by a slip.
        let channels = || (0..4).filter(|&channel| (mode, channel) != (9, 2));
        let agree = |(a, b): (&[u8], &[u8])| channels().all(|channel| a[channel] == b[channel]);
        assert!(ours.as_rgba().chunks(4).zip(theirs.chunks(4)).all(agree), "mode {mode}");
    }
}

/// By the W3C's formulas, rounded down.
#[test]
fn hue_saturation_colour_and_luminosity() {
    for (mode, [r, g, b]) in (12..).zip([[131, 166, 255], [232, 158, 22], [131, 166, 255], [129, 83, 0]]) {
        let (back, front) = (on(0).raw([1, 1], &[220, 160, 50, 255]), on(1).raw([1, 1], &[30, 90, 240, 255]));
        let chunks = vec![plain(), layer(VISIBLE, 0, 0, mode, 255), back, front];
        assert_eq!(pixels(&file([1, 1], 32, 1, &[(1, chunks)])), [[[r, g, b, 255]]], "mode {mode}");
    }
}

/// Taking all saturation from (60, 60, 200) leaves the grey of its luminosity, 75.4. Old versions left its red at 60,
/// and then lifted all three by the 57.4 that was lacking.
#[test]
fn a_file_from_before_1_3_5_has_the_saturation_that_it_was_drawn_with() {
    let drawn = |palettes: Vec<Chunk>| {
        let (back, front) = (on(0).raw([1, 1], &[60, 60, 200, 255]), on(1).raw([1, 1], &[9, 9, 9, 255]));
        pixels(&file(
            [1, 1],
            32,
            1,
            &[(1, [palettes, vec![plain(), layer(VISIBLE, 0, 0, 13, 255), back, front]].concat())],
        ))
    };
    assert_eq!(drawn(vec![old_palette(&[[0; 3]])]), [[[75, 75, 75, 255]]]);
    assert_eq!(drawn(vec![palette(0, &[RED]), old_palette(&[[0; 3]])]), [[[117, 57, 57, 255]]]);
}

#[test]
fn faults_are_named_with_their_place() {
    let error = |chunks| read_bytes(&file([u16::MAX; 2], 32, 1, &[(1, chunks)])).unwrap_err().to_string();
    assert!(error(vec![on(0).linked(0)]).ends_with("byte 152: a cel is on layer 0, and there are 0"));
    assert!(error(vec![plain(), on(0).linked(4)]).contains("linked to frame 4"));
    assert!(error(vec![plain(), on(0).compressed([2, 2], &RED)]).contains("compressed pixels are damaged"));
    assert!(error(vec![layer(VISIBLE, 0, 0, 19, 255)]).contains("layer \"zoë\" has a blend mode"));
    assert!(error(vec![plain(), on(0).compressed([u16::MAX; 2], &RED)]).contains("comes to 4294836225 pixels"));
}
