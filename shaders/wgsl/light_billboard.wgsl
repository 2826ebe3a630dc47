// The hooks that light billboards whose atlas has maps, or whose shader asks for the light. They take the place of `lit`.

struct LightUniforms {
    emission: f32,
    // WebGL wants whole vectors.
    unused: vec4f,
}

// The ways that the picture's right and down point, in view space.
fn light_axes_corner(quad: Quad, point: vec2f) -> vec4f {
    return vec4f(basis_of(quad.slot) * quad.axes[0], 0.0);
}

fn light_corner(quad: Quad, point: vec2f) -> vec4f {
    return vec4f(basis_of(quad.slot) * quad.axes[1], 0.0);
}

fn light_of(at: Fragment, point: vec2f) -> vec3f {
    var normal = vec3f(0.0, 0.0, f32(style_of(at.slot).faces_light));
    if HAS_NORMALS {
        let mapped = surface_normal(at, point);
        let right = normalize(light_axes_varying.xyz);
        let down = normalize(light_varying.xyz);
        // Whichever side is seen is the front.
        let side = normalize(cross(down, right));
        let front = select(side, -side, dot(side, sight_line(at.context.xyz)) > 0.0);
        normal = select(normalize(mat3x3f(right, down, front) * mapped), normal, all(mapped == vec3f(0.0)));
    }
    return select(vec3f(1.0), light_at(at.context.xyz, normal), style_of(at.slot).lit);
}

fn light_for_shader(at: Fragment) -> vec3f {
    return light_of(at, surface_point(at));
}

fn light_color(at: Fragment, color: vec4f) -> vec4f {
    let point = surface_point(at);
    var light = vec3f(1.0);
    if !SHADER_APPLIES_LIGHT {
        light = light_of(at, point);
    }
    let own = surface_paint(color.rgb);
    let glow = surface_glow(at, point);
    return vec4f((color.rgb - own) * light + own + glow.rgb * glow.a * f32(style_of(at.slot).lit), color.a);
}
