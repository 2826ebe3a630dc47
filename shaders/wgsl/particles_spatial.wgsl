// Particles among billboards, where an emitter's plane is the ground.

const IS_FLAT = false;

fn particles_are_picked() -> bool {
    return uniforms.view.scene.pick_id != 0u;
}

// Evenly over a cap of the sphere.
fn particle_aim(direction: vec3f, spread: f32, random: vec2f) -> vec3f {
    let drop = 2.0 * sin(spread / 4.0) * sin(spread / 4.0) * random.x;
    let around = unit_vector(random.y * FULL_TURN) * sqrt(saturate(drop * (2.0 - drop)));
    let side = normalize(cross(direction, select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), abs(direction.z) > 0.7)));
    return direction * (1.0 - drop) + side * around.x + cross(direction, side) * around.y;
}

fn place_particle(quad: ptr<function, Quad>, particle: Particle) {
    var scale = length((*quad).axes[0]) * particle.unit;
    var falls = scale;
    if particle.is_in_world {
        (*quad).position = particle.origin;
        // `from_eye` would add what rounding took from where the emitter is now, and not from where it was.
        let coarse = max(particle.origin - uniforms.view.system.eye, vec3f(-3e38));
        anchor_shift = coarse + (particle.shift - uniforms.view.system.eye_remainder) - from_eye(*quad);
        scale = particle.axes.x;
        falls = 1.0;
    }
    anchor_shift += (particle.offset * scale + particle.fall * falls).xzy;
    let velocity = uniforms.view.system.view_from_world * (particle.velocity * scale + particle.fall_velocity * falls).xzy;
    // Off the middle of the view, a particle that comes nearer also seems to move outwards.
    let seen = velocity + sight_line(anchor_of(*quad)) * velocity.z;
    set_particle_axes(quad, particle, mat2x2f(scale, 0.0, 0.0, scale), seen * basis_of((*quad).slot));
}
