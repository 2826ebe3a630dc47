// It is given the columns that map a pixel's offset into the shape's units, the pixel of its middle, half its size, and the
// radii of its corners. It gives how much of the pixel is covered.
fn mask_color(in: Varyings, pixel: vec2f) -> vec4f {
    let offset = pixel - in.mask_second.xy;
    let point = in.mask_first.xy * offset.x + in.mask_first.zw * offset.y;
    let half = in.mask_second.zw;
    let units_per_pixel = vec2f(length(in.mask_first.xz), length(in.mask_first.yw));
    let sides = saturate(0.5 + (half - point) / units_per_pixel) + saturate(0.5 + (half + point) / units_per_pixel) - 1.0;

    // In a corner, the distance is the ellipse's equation over its gradient.
    let radii = max(in.rest.xy, vec2f(1e-12));
    let on_circle = max(abs(point) - half + in.rest.xy, vec2f(0.0)) / radii;
    let radius = length(on_circle);
    let normal = on_circle / max(radius, 1e-12) * sign(point) / radii;
    let gradient = length(in.mask_first.xz * normal.x + in.mask_first.yw * normal.y);
    let is_in_corner = all(on_circle > vec2f(0.0)) && all(in.rest.xy > vec2f(0.0));
    let corner = select(1.0, saturate(0.5 + (1.0 - radius) / max(gradient, 1e-30)), is_in_corner);
    return vec4f(min(sides.x * sides.y, corner));
}
