// Lays finished groups over what is behind them, an instance each. Other pieces supply `mask_color` and `finish`.

struct Piece {
    // The pixels that it covers.
    rect: vec4f,
    picture: Picture,
    // Whatever its kind of mask needs.
    mask: array<vec4f, 2>,
    // What each channel of the mask is worth.
    weights: vec4f,
    // Two more numbers for the mask, what shows where that is clear, and the opacity.
    rest: vec4f,
}

struct Pieces {
    // The scale and the offset from the view's pixels to clip space.
    to_clip: vec4f,
    backdrop: Picture,
    pieces: array<Piece, PIECES>,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) pixel: vec2f,
    @location(1) @interpolate(flat) map: vec4f,
    @location(2) @interpolate(flat) bounds: vec4f,
    @location(3) @interpolate(flat) mask_first: vec4f,
    @location(4) @interpolate(flat) mask_second: vec4f,
    @location(5) @interpolate(flat) weights: vec4f,
    @location(6) @interpolate(flat) rest: vec4f,
}

@group(GROUP) @binding(0) var<uniform> batch: Pieces;
@group(GROUP) @binding(1) var picture_sampler: sampler;
@group(GROUP) @binding(2) var group_texture: texture_2d<f32>;
@group(GROUP) @binding(3) var mask_texture: texture_2d<f32>;
@group(GROUP) @binding(4) var backdrop_texture: texture_2d<f32>;

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let piece = batch.pieces[instance];
    let corner = vec2u(0x32u, 0x2cu) >> vec2u(vertex);
    let pixel = select(piece.rect.xy, piece.rect.zw, (corner & vec2u(1u)) != vec2u(0u));
    let clip = vec4f(pixel * batch.to_clip.xy + batch.to_clip.zw, 0.0, 1.0);
    return Varyings(clip, pixel, piece.picture.map, piece.picture.bounds, piece.mask[0], piece.mask[1], piece.weights, piece.rest);
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    // A layout has only the bindings that its shader names.
    _ = read_picture(mask_texture, Picture(), vec2f()) + read_picture(backdrop_texture, Picture(), vec2f());
    // Not the fragment's own position, which a host's viewport moves.
    let pixel = floor(in.pixel) + 0.5;
    let shown = saturate(in.rest.z + dot(mask_color(in, pixel), in.weights)) * in.rest.w;
    return finish(read_picture(group_texture, Picture(in.map, in.bounds), pixel), shown, pixel);
}
