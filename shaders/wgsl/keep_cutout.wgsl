// The cutoff applies to the picture's own alpha. What survives is made solid, and only then faded. A negative cutoff
// leaves the fragment as it is.
fn keep(color: vec4f, fade: f32, slot: u32) -> vec4f {
    let cutoff = style_of(slot).cutoff;
    if (color.a < cutoff * fade) | ((cutoff >= 0.0) & (color.a <= 0.0)) {
        discard;
    }
    let solid = vec4f(color.rgb * select(1.0, fade / color.a, PREMULTIPLIED_OUTPUT), fade);
    return select(solid, color, (cutoff < 0.0) | style_of(slot).keeps_alpha);
}
