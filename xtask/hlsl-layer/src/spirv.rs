//! The little of SPIR-V that the layer reads and edits.

use std::{collections::BTreeMap, iter, ops::Range};

const HEADER_WORDS: usize = 5;
const OP_SOURCE_CONTINUED: u32 = 2;
const OP_SOURCE: u32 = 3;
const OP_NAME: u32 = 5;
const OP_ENTRY_POINT: u32 = 15;
const OP_DECORATE: u32 = 71;
const BUILT_IN: u32 = 11;
const BINDING: u32 = 33;
const NUM_WORKGROUPS: u32 = 24;
const LOCAL_INVOCATION_ID: u32 = 27;

/// What wgpu made a module from.
#[derive(Hash)]
pub(crate) struct Source {
    pub(crate) wgsl: String,
    pub(crate) entry_point: String,
    /// By the variable's name. They are not always the WGSL's, since wgpu closes any gap in a group's numbers.
    pub(crate) bindings: BTreeMap<String, u32>,
}

/// `None` for wgpu's own shaders, which carry no source.
pub(crate) fn source_of(module: &[u32]) -> Option<Source> {
    let (mut wgsl, mut entry_point) = (Vec::new(), Vec::new());
    let (mut names, mut bindings) = (BTreeMap::new(), BTreeMap::new());
    for (opcode, operands) in instructions(module) {
        match (opcode, &module[operands]) {
            (OP_SOURCE, [_, _, _, text @ ..]) | (OP_SOURCE_CONTINUED, text) => {
                wgsl.extend(string(text));
            }
            (OP_ENTRY_POINT, [_stage, _function, name @ ..]) => entry_point.extend(string(name)),
            (OP_NAME, [id, name @ ..]) => _ = names.insert(id, String::from_utf8(string(name).collect()).ok()?),
            // Names come before decorations.
            (OP_DECORATE, [id, BINDING, binding]) => bindings.extend(names.remove(id).zip(Some(*binding))),
            _ => {}
        }
    }
    let source =
        Source { wgsl: String::from_utf8(wgsl).ok()?, entry_point: String::from_utf8(entry_point).ok()?, bindings };
    (!source.wgsl.is_empty()).then_some(source)
}

/// Makes the input that HLSL calls `SV_GroupThreadID` hold the number of workgroups, for which HLSL has no name.
pub(crate) fn count_workgroups_in_thread_id(module: &mut [u32]) {
    let decorations: Vec<_> = instructions(module).filter(|(opcode, _)| *opcode == OP_DECORATE).collect();
    for (_, operands) in decorations {
        if let [_target, BUILT_IN, name @ LOCAL_INVOCATION_ID] = &mut module[operands] {
            *name = NUM_WORKGROUPS;
        }
    }
}

/// Each opcode, and where its operands are.
fn instructions(module: &[u32]) -> impl Iterator<Item = (u32, Range<usize>)> {
    let mut next = HEADER_WORDS;
    iter::from_fn(move || {
        let (start, word) = (next, *module.get(next)?);
        next += (word >> 16) as usize;
        Some((word & 0xffff, start + 1..next))
    })
}

fn string(words: &[u32]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0)
}
