use std::mem::offset_of;

use naga::{
    AddressSpace, Expression, Literal, Module, TypeInner,
    valid::{Capabilities, ValidationFlags, Validator},
};
use spriggan_engine_core::wgpu::Limits;

use crate::kernels::{DIGITS, Job, Kernels, SHIFTS, STORAGE_BUFFERS, THREADS, TILE, WORKGROUP_BYTES};

fn module() -> Module {
    naga::front::wgsl::parse_str(spriggan_shaders::SORT).unwrap()
}

#[test]
fn the_shader_is_valid_and_needs_what_is_asked_of_a_device() {
    let module = module();
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
    let workgroup_bytes = |entry_point| -> u32 {
        let uses = info.get_entry_point(entry_point);
        let used = module.global_variables.iter().filter(|&(handle, _)| !uses[handle].is_empty());
        let shared = used.filter(|(_, global)| global.space == AddressSpace::WorkGroup);
        shared.map(|(_, global)| module.types[global.ty].inner.size(module.to_ctx())).sum()
    };
    assert_eq!((0..module.entry_points.len()).map(workgroup_bytes).max(), Some(WORKGROUP_BYTES));
    assert!(module.entry_points.iter().all(|entry_point| entry_point.workgroup_size == [THREADS, 1, 1]));
    let storage =
        module.global_variables.iter().filter(|(_, global)| matches!(global.space, AddressSpace::Storage { .. }));
    assert_eq!(storage.count(), STORAGE_BUFFERS as usize);

    let capacity = |limits: &Limits| {
        Kernels::capacity_within(limits.max_compute_workgroups_per_dimension, limits.max_storage_buffer_binding_size)
    };
    assert_eq!(capacity(&Limits::defaults()), 1 << 25);
    assert_eq!(capacity(&Limits::downlevel_webgl2_defaults()), 0);
    let huge = Limits { max_buffer_size: 1 << 40, max_storage_buffer_binding_size: 1 << 40, ..Limits::defaults() };
    assert_eq!(capacity(&huge), 65_535 * u64::from(TILE));
}

#[test]
fn the_constants_agree() {
    let module = module();
    let constant = |name| {
        let (_, found) = module.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some(name)).unwrap();
        let Expression::Literal(Literal::U32(value)) = module.global_expressions[found.init] else { panic!("{name}") };
        value
    };
    assert_eq!(["THREADS", "TILE", "DIGITS", "LAST_SHIFT"].map(constant), [THREADS, TILE, DIGITS, SHIFTS[3]]);
    // `scatter` has a cell for each team and digit in the room of a tile, and two digits for each thread.
    assert_eq!([constant("TEAMS") * DIGITS, 2 * THREADS], [TILE, DIGITS]);
}

#[test]
fn the_job_has_one_layout() {
    let module = module();
    let (_, job) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Job")).unwrap();
    let TypeInner::Struct { members, span } = &job.inner else { panic!("Job is a struct") };
    let layout: Vec<_> =
        members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
    let expected = [
        ("shift", offset_of!(Job, shift)),
        ("slot_count", offset_of!(Job, slot_count)),
        ("key_count", offset_of!(Job, key_count)),
        ("sequenced", offset_of!(Job, sequenced)),
    ];
    assert_eq!((&layout[..], *span as usize), (&expected[..], size_of::<Job>()));
}
