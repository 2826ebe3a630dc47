// Draws the sprites that are emitters, a particle for each piece. A particle is only its birth and its number: all else follows from
// its age, and from random numbers that the two decide. Another piece supplies `IS_FLAT`, `particles_are_picked`, `particle_aim` and
// `place_particle`.
//
// Vectors have the emitter's plane in x and y, and its axis in z. A record is the words below, the samples of its curves, its
// frames, and a ring of runs. A run is births that are evenly spaced, in time and along the emitter's path.

const EMITTER_FLAGS = 0u;
const EMITTER_SEED = 1u;
const EMITTER_RING_MASK = 2u;
const EMITTER_FIRST_RUN = 3u;
const EMITTER_RUN_COUNT = 4u;
const EMITTER_FRAME_COUNT = 5u;
const EMITTER_FRAME_CYCLES = 6u;
// Each of these is the least value, and how far the others go above it.
const EMITTER_LIFETIME = 7u;
const EMITTER_SPEED = 9u;
const EMITTER_SIZE = 11u;
const EMITTER_ROTATION = 13u;
const EMITTER_SPIN = 15u;
const EMITTER_ORBIT = 17u;
const EMITTER_GRAVITY = 19u;
// The runs have their own copies of the direction, which comes between.
const EMITTER_AREA = 25u;
const EMITTER_SPREAD = 28u;
const EMITTER_DRAG = 29u;
const EMITTER_STRETCH = 30u;
// What makes the size of the emitter's own sprite a scale.
const EMITTER_UNIT = 31u;
// Each is a size and a colour.
const EMITTER_SAMPLES = 32u;
const EMITTER_STEPS = 64u;
const EMITTER_FRAMES = EMITTER_SAMPLES + 2u * (EMITTER_STEPS + 1u);

const EMITTER_AREA_KIND = 3u;
const EMITTER_LINE = 1u;
const EMITTER_RING = 2u;
const EMITTER_BALL = 3u;
const EMITTER_IN_WORLD = 4u;
const EMITTER_OUTWARD = 8u;
const EMITTER_ADDS = 16u;
const EMITTER_HAS_WIDTH = 32u;
const EMITTER_PICKS_FRAME = 64u;
const EMITTER_ALIGNS = 128u;
const EMITTER_SLOWS = 256u;
const EMITTER_ORBITS = 512u;

// A run starts with the number of its first particle.
const BIRTHS_TIME = 1u;
const BIRTHS_INTERVAL = 2u;
const BIRTHS_POSITION = 3u;
const BIRTHS_DIRECTION = 6u;
// These two are for the first birth. How they change from one to the next is so many words on.
const BIRTHS_SHIFT = 9u;
const BIRTHS_AXES = 12u;
const BIRTHS_STEP = 7u;
const BIRTHS_WORDS = 23u;

const FULL_TURN = 6.2831853;

struct Particle {
    // How the emitter stood at its birth, unless it moves with the emitter: a position, a little more, and axes.
    is_in_world: bool,
    origin: vec3f,
    shift: vec3f,
    axes: vec4f,
    // How far it has gone, and how fast it goes: by itself, and by gravity.
    offset: vec3f,
    velocity: vec3f,
    fall: vec3f,
    fall_velocity: vec3f,
    size: vec2f,
    rotation: f32,
    // Negative, unless it points the way that it goes.
    stretch: f32,
    unit: f32,
}

// Each word stirs the others, as in Jarzynski and Olano's hashes.
fn particle_hash(start: vec4u) -> vec4u {
    var words = start * 1664525u + 1013904223u;
    words += words.yzxy * words.wxyz;
    words ^= words >> vec4u(16u);
    words += words.yzxy * words.wxyz;
    return words ^ (words >> vec4u(16u));
}

fn particle_randoms(words: vec2u) -> vec4f {
    return vec4f(unpack2x16unorm(words.x), unpack2x16unorm(words.y));
}

fn emitter_between(word: u32, random: f32) -> f32 {
    return extra_f32(word) + extra_f32(word + 1u) * random;
}

fn emitter_vec3(word: u32) -> vec3f {
    return vec3f(extra_vec2(word), extra_f32(word + 2u));
}

fn unit_vector(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

// Evenly over the area. A ring's is its two radii, and a ball's its one.
fn particle_start(kind: u32, area: vec3f, random: vec3f) -> vec3f {
    if kind < EMITTER_RING {
        return area * (select(random, random.xxx, kind == EMITTER_LINE) - 0.5);
    }
    let around = unit_vector(random.x * FULL_TURN);
    if kind == EMITTER_RING || IS_FLAT {
        return vec3f(around * sqrt(mix(area.x * area.x, area.y * area.y, random.y)), 0.0);
    }
    let height = 2.0 * random.z - 1.0;
    return vec3f(around * sqrt(saturate(1.0 - height * height)), height) * area.y * pow(max(random.y, 1e-9), 1.0 / 3.0);
}

// How far a unit of speed and a unit of gravity have taken it, and how much of that speed is left.
fn particle_travel(age: f32, drag: f32) -> vec3f {
    let slowed = age * drag;
    // The closed form is a difference of nearly equal numbers at first.
    let fall = 0.5 - slowed * (1.0 / 6.0 - slowed * (1.0 / 24.0 - slowed / 120.0));
    let gone = (1.0 - exp(-slowed)) / drag;
    return vec3f(select(vec2f(gone, (age - gone) / drag), vec2f(1.0 - slowed * fall, age * fall) * age, slowed < 0.2), exp(-slowed));
}

// The first word of the run that the piece was born in.
fn births_of(record: u32, ring: u32) -> u32 {
    let mask = extra_u32(record + EMITTER_RING_MASK);
    var first = extra_u32(record + EMITTER_FIRST_RUN);
    var count = extra_u32(record + EMITTER_RUN_COUNT);
    while count > 1u {
        let half = count / 2u;
        // The numbers wrap.
        let has_started = piece - extra_u32(ring + ((first + half) & mask) * BIRTHS_WORDS) < 0x80000000u;
        first += select(0u, half, has_started);
        count -= half;
    }
    return ring + (first & mask) * BIRTHS_WORDS;
}

// As `source_size`, which the plain path lacks.
fn particle_picture(frame: Frame) -> vec2f {
    let stored = max(frame.rect.zw - frame.rect.xy, vec2f(1.0));
    return select(stored, stored.yx, (frame.flags & STORED_SWAPPED) != 0u) / max(frame.trim.zw - frame.trim.xy, vec2f(1e-6));
}

fn particles_vertex(quad: ptr<function, Quad>) {
    if !has_record((*quad).slot, RECORD_EMITTER) {
        return;
    }
    let record = record_of((*quad).slot);
    let flags = extra_u32(record + EMITTER_FLAGS);
    let frame_count = extra_u32(record + EMITTER_FRAME_COUNT);
    let births = births_of(record, record + EMITTER_FRAMES + frame_count);
    let earlier = f32(piece - extra_u32(births));
    // In microseconds, which wrap, so the clock is as exact after a day as at first.
    let since_first = f32(extra_u32(particle_clock_column(0u)) - extra_u32(births + BIRTHS_TIME)) * 1e-6;
    let age = max(since_first - earlier * extra_f32(births + BIRTHS_INTERVAL), 0.0);

    let seed = extra_u32(record + EMITTER_SEED);
    let first = particle_hash(vec4u(piece, seed, piece ^ 0x9e3779b9u, seed + piece * 0x85ebca6bu));
    let of_motion = particle_randoms(first.xy);
    let of_start = particle_randoms(first.zw);
    let second = particle_hash(first);
    let of_look = particle_randoms(second.xy);
    let life = age / max(emitter_between(record + EMITTER_LIFETIME, of_motion.x), 1e-9);

    var particle: Particle;
    particle.is_in_world = (flags & EMITTER_IN_WORLD) != 0u;
    particle.origin = emitter_vec3(births + BIRTHS_POSITION);
    particle.shift = emitter_vec3(births + BIRTHS_SHIFT) + emitter_vec3(births + BIRTHS_SHIFT + BIRTHS_STEP) * earlier;
    particle.axes = extra_vec4(births + BIRTHS_AXES) + extra_vec4(births + BIRTHS_AXES + BIRTHS_STEP) * earlier;
    particle.unit = extra_f32(record + EMITTER_UNIT);
    let start = particle_start(flags & EMITTER_AREA_KIND, emitter_vec3(record + EMITTER_AREA), of_start.xyz);
    var direction = emitter_vec3(births + BIRTHS_DIRECTION);
    var spread = extra_f32(record + EMITTER_SPREAD);
    if (flags & EMITTER_OUTWARD) != 0u {
        let is_off_center = dot(start, start) > 1e-30;
        direction = select(direction, start * inverseSqrt(max(dot(start, start), 1e-30)), is_off_center);
        spread = select(FULL_TURN, spread, is_off_center);
    }
    let launch = particle_aim(direction, spread, of_motion.zw) * emitter_between(record + EMITTER_SPEED, of_motion.y);
    var travel = vec3f(age, age * age / 2.0, 1.0);
    if (flags & EMITTER_SLOWS) != 0u {
        travel = particle_travel(age, extra_f32(record + EMITTER_DRAG));
    }
    let gravity = emitter_vec3(record + EMITTER_GRAVITY);
    particle.offset = start + launch * travel.x;
    particle.velocity = launch * travel.z;
    particle.fall = gravity * travel.y;
    particle.fall_velocity = gravity * travel.x;
    if (flags & EMITTER_ORBITS) != 0u {
        let orbit = emitter_between(record + EMITTER_ORBIT, of_start.w);
        let turn = turn_matrix(unit_vector(orbit * age));
        let around = orbit * vec2f(-particle.offset.y, particle.offset.x);
        particle.offset = vec3f(turn * particle.offset.xy, particle.offset.z);
        particle.velocity = vec3f(turn * (particle.velocity.xy + around), particle.velocity.z);
    }

    let along = select(fract(life * extra_f32(record + EMITTER_FRAME_CYCLES)), of_look.w, (flags & EMITTER_PICKS_FRAME) != 0u);
    (*quad).frame = extra_u32(record + EMITTER_FRAMES + min(u32(along * f32(frame_count)), frame_count - 1u));
    let frame = load_frame((*quad).frame);
    let step = min(life, 1.0) * f32(EMITTER_STEPS);
    let before = min(floor(step), f32(EMITTER_STEPS - 1u));
    let sample = record + EMITTER_SAMPLES + 2u * u32(before);
    let size = emitter_between(record + EMITTER_SIZE, of_look.x) * mix(extra_f32(sample), extra_f32(sample + 2u), step - before);
    let picture = particle_picture(frame);
    particle.size = picture * size / select(1.0, picture.x, (flags & EMITTER_HAS_WIDTH) != 0u);
    particle.rotation = emitter_between(record + EMITTER_ROTATION, of_look.y) + emitter_between(record + EMITTER_SPIN, of_look.z) * age;
    particle.stretch = select(-1.0, extra_f32(record + EMITTER_STRETCH), (flags & EMITTER_ALIGNS) != 0u);

    (*quad).tint *= from_srgb(mix(unpack4x8unorm(extra_u32(sample + 1u)), unpack4x8unorm(extra_u32(sample + 3u)), step - before));
    (*quad).region = frame.trim;
    (*quad).pivot = frame.pivot;
    (*quad).has_frames_pivot = true;
    (*quad).visible &= life < 1.0 && !particles_are_picked();
    (*quad).notes |= NOTE_SEE_THROUGH;
    piece_adds = (flags & EMITTER_ADDS) != 0u;
    place_particle(quad, particle);
}

// Sizes and turns a particle's picture, given the emitter's axes and the particle's velocity in the same plane.
fn set_particle_axes(quad: ptr<function, Quad>, particle: Particle, emitter: mat2x2f, velocity: vec2f) {
    var axes = emitter;
    var size = particle.size;
    if particle.stretch >= 0.0 {
        let scale = length(emitter[0]);
        let speed = length(velocity);
        axes = turn_matrix(select(emitter[0], velocity * scale / max(speed, 1e-20), speed > 1e-20));
        size.x += particle.stretch * speed / max(scale, 1e-20);
    }
    axes *= turn_matrix(unit_vector(particle.rotation));
    set_axes(quad, mat2x2f(axes[0] * size.x, axes[1] * size.y));
}
