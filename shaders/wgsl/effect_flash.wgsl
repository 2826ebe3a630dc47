// A row is the weight, and then the colour, whose alpha is 1 for a screen.
fn flash_wash(slot: u32, wash: mat2x3f) -> mat2x3f {
    let row = flash_column(flash_owner(slot));
    let weight = extra_f32(row);
    let color = extra_color(row + 1u);
    let lift = color.rgb * weight;
    let gain = 1.0 - mix(vec3f(weight), lift, color.a);
    return mat2x3f(wash[0] * gain, wash[1] * gain + lift);
}
