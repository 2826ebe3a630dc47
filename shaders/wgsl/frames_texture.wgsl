@group(0) @binding(0) var frames: texture_2d<u32>;

fn load_frame(index: u32) -> Frame {
    let trim = bitcast<vec4f>(array_texel(frames, 3u * index));
    let rect = bitcast<vec4f>(array_texel(frames, 3u * index + 1u));
    let rest = array_texel(frames, 3u * index + 2u);
    return Frame(trim, rect, bitcast<vec2f>(rest.xy), rest.z, rest.w);
}
