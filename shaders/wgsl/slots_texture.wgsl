@group(0) @binding(5) var looks: texture_2d<u32>;
@group(0) @binding(6) var extras: texture_2d<u32>;
@group(0) @binding(7) var draw_order: texture_2d<u32>;

fn load_look(slot: u32) -> Look {
    let last = 5u * slot + 4u;
    let words = array_words(looks, 5u * slot, last);
    let sizes = bitcast<vec3f>(words.xyz);
    return Look(sizes.x, sizes.y, sizes.z, words.w, array_word(looks, last));
}

fn load_order(place: u32) -> u32 {
    return array_word(draw_order, place);
}

fn extra_u32(word: u32) -> u32 {
    return array_word(extras, word);
}
