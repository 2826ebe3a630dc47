// It stays white in a draw that has no lights.
var<private> custom_light: vec3f = vec3f(1.0);

fn sprite_light() -> vec3f {
    return custom_light;
}
