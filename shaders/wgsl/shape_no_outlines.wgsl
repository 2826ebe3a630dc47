fn shape_outline(pixel: ShapePixel, record: u32, word: u32) -> f32 {
    return 0.0;
}
