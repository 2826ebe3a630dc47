// A stable radix sort of slots by 32-bit keys, a byte at a time from the lowest. Each byte takes three dispatches:
// `count` tallies the digits of every tile, `scan` adds the tallies up across tiles, and `scatter` moves the tiles'
// items to their places. No workgroup waits for another, and nothing depends on the width of a subgroup.
//
// `gather` stands in for the first `count`. It pads the last tile with the greatest key, which a stable sort leaves at
// the end, so no other entry point checks bounds.

const THREADS = 128u;
const ITEMS_PER_THREAD = 16u;
const TILE = THREADS * ITEMS_PER_THREAD;
const DIGITS = 256u;
const LAST_SHIFT = 24u;
const GREATEST = 0xffffffffu;

// A team is as many threads as have a bit each in half a word.
const LANES = 16u;
const TEAMS = THREADS / LANES;

struct Job {
    // Where the current digit starts in a key.
    shift: u32,
    // After culling, this is copied in on the GPU, and there are workgroups to spare.
    slot_count: u32,
    key_count: u32,
    // The places below this are read from a sequence: all, or none, and then the slots are 0, 1, 2 and so on.
    sequenced: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
// For `gather`, the keys by slot and the sequence. Afterwards, the two halves of each item.
@group(0) @binding(1) var<storage> keys_in: array<u32>;
@group(0) @binding(2) var<storage> slots_in: array<u32>;
@group(0) @binding(3) var<storage, read_write> keys_out: array<u32>;
@group(0) @binding(4) var<storage, read_write> slots_out: array<u32>;
// A row for each digit: an entry for each tile, and then the row's total.
@group(0) @binding(5) var<storage, read_write> tallies: array<u32>;

var<workgroup> histogram: array<atomic<u32>, DIGITS>;
// First a cell for each team and digit, and then the tile in sorted order. They are the same size, and sharing keeps a
// workgroup small enough for several to be resident.
var<workgroup> cells: array<atomic<u32>, TILE>;
// For each digit, what turns a place in the sorted tile into a place in the output.
var<workgroup> offsets: array<u32, DIGITS>;
var<workgroup> sums: array<vec2u, THREADS>;

fn digit_of(key: u32) -> u32 {
    return (key >> job.shift) % DIGITS;
}

fn tiles() -> u32 {
    return (job.slot_count + TILE - 1u) / TILE;
}

fn tally_index(digit: u32, tile: u32) -> u32 {
    return digit * (tiles() + 1u) + tile;
}

// The sum of `value` over all the threads before this one.
fn sum_before(thread: u32, value: vec2u) -> vec2u {
    var sum = value;
    for (var reach = 1u; reach < THREADS; reach *= 2u) {
        sums[thread] = sum;
        workgroupBarrier();
        if thread >= reach {
            sum += sums[thread - reach];
        }
        workgroupBarrier();
    }
    return sum - value;
}

fn clear_histogram(thread: u32) {
    for (var digit = thread; digit < DIGITS; digit += THREADS) {
        atomicStore(&histogram[digit], 0u);
    }
    workgroupBarrier();
}

fn store_histogram(thread: u32, tile: u32) {
    workgroupBarrier();
    for (var digit = thread; digit < DIGITS; digit += THREADS) {
        tallies[tally_index(digit, tile)] = atomicLoad(&histogram[digit]);
    }
}

@compute @workgroup_size(THREADS)
fn gather(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    if group.x >= tiles() {
        return;
    }
    clear_histogram(thread);
    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        let place = group.x * TILE + i * THREADS + thread;
        var slot = GREATEST;
        if place < job.slot_count {
            slot = place;
            if place < job.sequenced {
                slot = slots_in[place];
            }
        }
        var key = GREATEST;
        if slot < job.key_count {
            key = keys_in[slot];
        }
        keys_out[place] = key;
        slots_out[place] = slot;
        atomicAdd(&histogram[digit_of(key)], 1u);
    }
    store_histogram(thread, group.x);
}

@compute @workgroup_size(THREADS)
fn count(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    if group.x >= tiles() {
        return;
    }
    clear_histogram(thread);
    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        atomicAdd(&histogram[digit_of(keys_in[group.x * TILE + i * THREADS + thread])], 1u);
    }
    store_histogram(thread, group.x);
}

// A workgroup replaces each tally in one digit's row with the sum of those before it.
@compute @workgroup_size(THREADS)
fn scan(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    let share = (tiles() + THREADS - 1u) / THREADS;
    let start = tally_index(group.x, min(thread * share, tiles()));
    let end = tally_index(group.x, min((thread + 1u) * share, tiles()));
    var own = 0u;
    for (var i = start; i < end; i++) {
        own += tallies[i];
    }
    var sum = sum_before(thread, vec2u(own, 0u)).x;
    for (var i = start; i < end; i++) {
        let tally = tallies[i];
        tallies[i] = sum;
        sum += tally;
    }
    if thread == THREADS - 1u {
        tallies[end] = sum;
    }
}

// How many of the team's items came before this one with the same digit. The order in which atomics land is not
// defined, so a cell counts in its high half, and in its low half marks the lanes that are adding to it right now.
fn rank_in_team(cell: u32, lane: u32) -> u32 {
    let mark = 1u << lane;
    atomicAdd(&cells[cell], (1u << LANES) | mark);
    workgroupBarrier();
    let seen = atomicLoad(&cells[cell]);
    workgroupBarrier();
    // The mark is this lane's alone, so the next round need not wait for it to go.
    atomicSub(&cells[cell], mark);
    return (seen >> LANES) - countOneBits((seen % (1u << LANES)) >> lane);
}

fn count_in_tile(digit: u32) -> u32 {
    var total = 0u;
    for (var team = 0u; team < TEAMS; team++) {
        total += atomicLoad(&cells[team * DIGITS + digit]) >> LANES;
    }
    return total;
}

// Turns each cell's count into the place where its items start in the sorted tile, and fills `offsets`.
fn lay_out_tile(thread: u32, tile: u32) {
    // Each thread has two digits. Counts and starts are (in this tile, in all tiles).
    let low = 2u * thread;
    let low_count = vec2u(count_in_tile(low), tallies[tally_index(low, tiles())]);
    let high_count = vec2u(count_in_tile(low + 1u), tallies[tally_index(low + 1u, tiles())]);
    let start = sum_before(thread, low_count + high_count);
    lay_out_digit(low, tile, start);
    lay_out_digit(low + 1u, tile, start + low_count);
}

fn lay_out_digit(digit: u32, tile: u32, start: vec2u) {
    offsets[digit] = start.y + tallies[tally_index(digit, tile)] - start.x;
    var place = start.x;
    for (var team = 0u; team < TEAMS; team++) {
        place += atomicExchange(&cells[team * DIGITS + digit], place) >> LANES;
    }
}

// Sorts a tile in workgroup memory before writing it out, so that neighbouring threads write neighbouring words.
@compute @workgroup_size(THREADS)
fn scatter(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    if group.x >= tiles() {
        return;
    }
    // A team takes an unbroken run of the tile, so that (team, round, lane) is the order of the input.
    let team = thread / LANES;
    let lane = thread % LANES;
    let first = group.x * TILE + team * LANES * ITEMS_PER_THREAD + lane;

    var keys: array<u32, ITEMS_PER_THREAD>;
    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        keys[i] = keys_in[first + i * LANES];
        atomicStore(&cells[i * THREADS + thread], 0u);
    }
    workgroupBarrier();

    var places: array<u32, ITEMS_PER_THREAD>;
    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        places[i] = rank_in_team(team * DIGITS + digit_of(keys[i]), lane);
    }
    workgroupBarrier();
    lay_out_tile(thread, group.x);
    workgroupBarrier();
    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        places[i] += atomicLoad(&cells[team * DIGITS + digit_of(keys[i])]);
    }
    workgroupBarrier();

    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        atomicStore(&cells[places[i]], keys[i]);
    }
    workgroupBarrier();
    // Nothing reads the keys after the last digit.
    let keys_kept = select(TILE, 0u, job.shift == LAST_SHIFT);
    var destinations: array<u32, ITEMS_PER_THREAD>;
    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        let place = i * THREADS + thread;
        let key = atomicLoad(&cells[place]);
        destinations[i] = offsets[digit_of(key)] + place;
        if place < keys_kept {
            keys_out[destinations[i]] = key;
        }
    }
    workgroupBarrier();

    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        atomicStore(&cells[places[i]], slots_in[first + i * LANES]);
    }
    workgroupBarrier();
    for (var i = 0u; i < ITEMS_PER_THREAD; i++) {
        slots_out[destinations[i]] = atomicLoad(&cells[i * THREADS + thread]);
    }
}
