/// A key that sorts as `value` does. -0 equals 0, and every NaN gives `u32::MAX`, which is after infinity.
///
/// ```
/// # use spriggan_sprite_sort::float_key;
/// assert!([f32::NEG_INFINITY, -1.5, 0.0, 2.0, f32::INFINITY, f32::NAN].map(float_key).is_sorted());
/// ```
#[inline]
pub fn float_key(value: f32) -> u32 {
    const ZERO: u32 = 1 << 31;
    // Masks instead of branches, so that a loop over this vectorises.
    let negative = (value.to_bits().cast_signed() >> 31).cast_unsigned();
    let nan = u32::from(value.is_nan()).wrapping_neg();
    let magnitude = value.abs().to_bits();
    ZERO.wrapping_add((magnitude ^ negative).wrapping_sub(negative)) | nan
}
