// Writes (destination, value) pairs into a column, so that a few changes among many sprites upload only themselves.

struct Patches {
    count: u32,
    words_per_value: u32,
    // Each patch is the word to start at, followed by the value's words.
    words: array<u32>,
}

@group(0) @binding(0) var<storage> patches: Patches;
@group(0) @binding(1) var<storage, read_write> column: array<u32>;

@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let width = patches.words_per_value;
    for (var i = id.x; i < patches.count; i += groups.x * 64u) {
        let start = i * (width + 1u);
        for (var word = 0u; word < width; word++) {
            column[patches.words[start] + word] = patches.words[start + 1u + word];
        }
    }
}
