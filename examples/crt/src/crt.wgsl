// A picture tube. `in.uv` runs from one corner of the window to the other.

const TAU = 6.2831853;
const CURVATURE = 0.07;
const CORNER_RADIUS = 0.05;
const SCANLINES = 160.0;
const CABINET = vec3f(0.03, 0.027, 0.04);

fn fragment(in: FilterFragment) -> vec4f {
    // From -1 to 1 across the glass, which bulges towards the viewer.
    let flat = in.uv * 2.0 - 1.0;
    let bent = flat * (1.03 + CURVATURE * flat.yx * flat.yx);
    let uv = bent * 0.5 + 0.5;

    // The three beams agree in the middle, and drift apart towards the edges.
    let drift = bent * 0.0014;
    var color = vec3f(filter_sample(uv + drift).r, filter_sample(uv).g, filter_sample(uv - drift).b);

    color *= scanline(uv.y, in.size.y, color) * grille(in.pixel.x) * vignette(bent) * flicker(uv.y, in.time);
    // Brighter, to make up for the light that all of those took.
    return vec4f(mix(CABINET, color * 1.5, glass(bent, in.size)), 1.0);
}

// A bright beam is wider, so it leaves less of a gap.
fn scanline(y: f32, height: f32, color: vec3f) -> vec3f {
    // Lines much thinner than four pixels would beat against the display's own.
    let lines = min(SCANLINES, height / 4.0);
    let gap = 0.5 + 0.5 * cos(y * lines * TAU);
    return 1.0 - gap * (0.55 - 0.3 * color);
}

// Stripes of red, green and blue phosphor, a pixel each.
fn grille(x: f32) -> vec3f {
    return select(vec3f(0.78), vec3f(1.0), vec3u(u32(x) % 3u) == vec3u(0u, 1u, 2u));
}

fn vignette(bent: vec2f) -> f32 {
    let room = max(1.0 - bent * bent, vec2f(0.0001));
    return pow(room.x * room.y, 0.2);
}

// A faint shimmer, and a band of mains hum that rolls down the picture.
fn flicker(y: f32, time: f32) -> f32 {
    return 1.0 + 0.01 * sin(time * 47.0) + 0.04 * sin((y - time * 0.2) * TAU);
}

// 1 inside a rounded rectangle, fading to 0 over its last two pixels.
fn glass(bent: vec2f, size: vec2f) -> f32 {
    let radius = CORNER_RADIUS * size.y;
    let outside = length(max((abs(bent) - 1.0) * size / 2.0 + radius, vec2f(0.0))) - radius;
    return 1.0 - smoothstep(-2.0, 0.0, outside);
}
