//! From WGSL to HLSL to SPIR-V. The HLSL is edited only where it speaks of Direct3D's way of binding things, or says
//! what glslang cannot read.

use std::{
    env, fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    process::Command,
};

use naga::ShaderStage;
use spriggan_test_kit::Wgsl;

use crate::spirv::{self, Source};

/// Where the HLSL is left to be read, and the SPIR-V to be used again.
const FOLDER: &str = "SPRIGGAN_HLSL_FOLDER";
const CONSTANTS: &str = "ConstantBuffer<NagaConstants>";
const WORKGROUPS: &str = "uint3(_NagaConstants.first_vertex, _NagaConstants.first_instance, _NagaConstants.other)";

pub(crate) fn through_hlsl(source: &Source) -> Vec<u32> {
    let folder = PathBuf::from(env::var_os(FOLDER).unwrap_or_else(|| panic!("{FOLDER} is not set")));
    let name = format!("{}-{:016x}", source.entry_point, BuildHasherDefault::<DefaultHasher>::new().hash_one(source));
    let compiled = folder.join(name).with_extension("spv");
    if !compiled.exists() {
        compile(source, &folder, &compiled);
    }
    words_of(&compiled)
}

fn compile(source: &Source, folder: &Path, compiled: &Path) {
    let wgsl = Wgsl::parse(&source.wgsl).with_bindings(|name| source.bindings.get(name).copied());
    let (hlsl, stage, entry_point) = wgsl.entry_point_as_hlsl(&source.entry_point);
    let stage = match stage {
        ShaderStage::Vertex => "vert",
        ShaderStage::Fragment => "frag",
        _ => "comp",
    };
    // Threads race to compile one shader, so each works apart and then moves its result into place.
    let own = tempfile::tempdir_in(folder).unwrap();
    let [text, binary] = ["hlsl", "spv"].map(|ending| own.path().join("shader").with_extension(ending));
    fs::write(&text, for_vulkan(&hlsl, &entry_point)).unwrap();
    let output = Command::new("glslangValidator")
        .args(["-D", "-V", "-S", stage, "-e", &source.entry_point, "--source-entrypoint", &entry_point, "-o"])
        .args([&binary, &text])
        .output()
        .expect("glslangValidator did not start");
    let kept = compiled.with_extension("hlsl");
    fs::rename(text, &kept).unwrap();
    assert!(output.status.success(), "{}: {}", kept.display(), String::from_utf8_lossy(&output.stdout));

    let mut words = words_of(&binary);
    if hlsl.contains(WORKGROUPS) {
        spirv::count_workgroups_in_thread_id(&mut words);
    }
    fs::write(&binary, words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()).unwrap();
    fs::rename(binary, compiled).unwrap();
}

fn for_vulkan(hlsl: &str, entry_point: &str) -> String {
    let lines = hlsl.lines().zip([""].into_iter().chain(hlsl.lines()));
    let kept = lines.filter(|(line, before)| !pads_a_matrix(line, before));
    let mut edited: String =
        kept.map(|(line, _)| with_locations(&with_arrays_zeroed(&with_vulkans_bindings(line))) + "\n").collect();
    if hlsl.contains(WORKGROUPS) {
        assert!(!hlsl.contains("SV_GroupThreadID"), "the shader uses the input that is to hold its workgroup count");
        let opening = format!("void {entry_point}(");
        edited = edited.replace(&opening, &format!("{opening}uint3 workgroups : SV_GroupThreadID, "));
    }
    edited.replace(WORKGROUPS, "workgroups")
}

/// Direct3D puts the next member in the spare room of a matrix's last row, so naga fills that. glslang skips it anyway.
fn pads_a_matrix(line: &str, line_before: &str) -> bool {
    let is_padding = ["int _pad", "int _end_pad"].iter().any(|name| line.trim_start().starts_with(name));
    is_padding && line_before.trim_start().starts_with("row_major") && line_before.contains("x3 ")
}

fn with_vulkans_bindings(line: &str) -> String {
    if line.starts_with(CONSTANTS) {
        // Vulkan's vertex and instance numbers include the first ones already.
        "static const NagaConstants _NagaConstants = (NagaConstants)0;".into()
    } else if let Some((name, group, binding)) = sampler_from_heap(line) {
        format!("SamplerState {name} : register(s{binding}, space{group});")
    } else if line.contains("SamplerHeap[2048]") || line.contains("SamplerIndexArray : register") {
        String::new()
    } else {
        line.into()
    }
}

fn sampler_from_heap(line: &str) -> Option<(&str, &str, &str)> {
    let (name, place) = line.strip_prefix("static const SamplerState ")?.split_once(" = nagaSamplerHeap[nagaGroup")?;
    let (group, binding) = place.strip_suffix("]];")?.split_once("SamplerIndexArray[")?;
    Some((name, group, binding))
}

/// glslang does not know `array = (T[2])0;`, so it gets a loop.
fn with_arrays_zeroed(line: &str) -> String {
    let looped = || {
        let (before, cast) = line.trim_start().strip_suffix("])0;")?.split_once(" = (")?;
        let (element, count) = cast.split_once('[')?;
        let (declaration, name) = match before.split_once(' ') {
            Some((_, declared)) => (format!("{before};"), declared.split_once('[')?.0),
            None => (String::new(), before),
        };
        Some(format!("{declaration} for (uint at_ = 0; at_ < {count}; at_++) {name}[at_] = ({element})0;"))
    };
    looped().unwrap_or_else(|| line.into())
}

/// Direct3D matches varyings by their semantics, and Vulkan by numbers that glslang would otherwise make up.
fn with_locations(line: &str) -> String {
    let number = |declaration: &str| {
        let (_, rest) = declaration.split_once(" : LOC")?;
        rest.split(|c: char| !c.is_ascii_digit()).next().map(str::to_owned)
    };
    let located = |part: &str| match number(part) {
        Some(number) => format!("[[vk::location({number})]] {part}"),
        None => part.to_owned(),
    };
    line.split_inclusive(['(', ',']).map(located).collect()
}

fn words_of(file: &Path) -> Vec<u32> {
    fs::read(file).unwrap().as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect()
}
