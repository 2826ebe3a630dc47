// Particles in a layer.

const IS_FLAT = true;

fn particles_are_picked() -> bool {
    return uniforms.view.pick_id != 0u;
}

fn particle_aim(direction: vec3f, spread: f32, random: vec2f) -> vec3f {
    return vec3f(turn_matrix(direction.xy) * unit_vector(spread * (random.x - 0.5)), 0.0);
}

fn place_particle(quad: ptr<function, Quad>, particle: Particle) {
    var origin = (*quad).position;
    var axes = (*quad).axes;
    // In world space, things fall the same way however the emitter is turned.
    var falls = axes;
    if particle.is_in_world {
        origin = particle.origin.xy + particle.shift.xy;
        axes = mat2x2f(particle.axes.xy, particle.axes.zw);
        falls = mat2x2f(1.0, 0.0, 0.0, 1.0);
    }
    (*quad).position = origin + (axes * particle.offset.xy + falls * particle.fall.xy);
    set_particle_axes(quad, particle, axes, axes * particle.velocity.xy + falls * particle.fall_velocity.xy);
}
