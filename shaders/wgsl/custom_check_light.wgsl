fn sprite_light() -> vec3f {
    return vec3f(1.0);
}
