use image::{
    Delay, Frame, Rgba, RgbaImage,
    codecs::gif::{GifEncoder, Repeat as Loops},
};

use super::*;

/// A dot that moves along a row of three, with these milliseconds.
fn gif(times: [u32; 3], loops: Loops) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new(&mut bytes);
    encoder.set_repeat(loops).unwrap();
    for (time, at) in times.into_iter().zip(0..) {
        let picture = RgbaImage::from_fn(3, 1, |x, _| Rgba(if x == at { [255, 0, 0, 255] } else { [0; 4] }));
        encoder.encode_frame(Frame::from_parts(picture, 0, 0, Delay::from_numer_denom_ms(time, 1))).unwrap();
    }
    drop(encoder);
    bytes
}

#[test]
fn a_gif_plays_as_it_does_in_a_browser() {
    let bytes = gif([20, 0, 500], Loops::Finite(2));
    let file = read_bytes(&bytes).unwrap();
    let clip = timed(&[(0, 20), (1, 100), (2, 500)]).repeat(Repeat::times(3));
    assert_eq!((file.format, &file.parts.clips[..]), (SheetFormat::Animated, &[("all".to_owned(), clip)][..]));
    for at in 0..3 {
        let dot = Image::from_fn([3, 1], |x, _| if x == at { Color::rgb(255, 0, 0) } else { Color::TRANSPARENT });
        assert_eq!(picture_of(&file.parts, at as usize), dot.unwrap());
    }
    survives_damage(&bytes, 300);
}

#[test]
fn a_huge_canvas_is_refused_before_it_is_made() {
    let mut bytes = gif([20; 3], Loops::Infinite);
    bytes[6..10].copy_from_slice(&[0, 0x2a, 0, 0x2a]);
    assert!(matches!(read_bytes(&bytes).unwrap_err().fault, SheetFault::OverBudget(_)));
}
