//! A Vulkan layer that swaps each of wgpu's shaders for one that went through HLSL, so that any program, unchanged,
//! draws what naga's HLSL means. `cargo xtask platforms hlsl` runs the pixel tests under it.
//!
//! A debug build of wgpu leaves the WGSL in its SPIR-V. That is written as HLSL, compiled by glslang, and given to the
//! driver instead. This file is only the plumbing that Vulkan's loader asks of a layer.

#![expect(unsafe_code, reason = "the loader calls it through C")]

mod compile;
mod spirv;

use std::{
    ffi::{CStr, c_char},
    mem::transmute,
    slice,
    sync::Mutex,
};

use ash::vk;

/// The next layer's functions. Every instance and device of a run has the same chain, but the loader moves in
/// memory each time that it is loaded again.
static NEXT_FOR_INSTANCE: Mutex<Option<vk::PFN_vkGetInstanceProcAddr>> = Mutex::new(None);
static NEXT_FOR_DEVICE: Mutex<Option<vk::PFN_vkGetDeviceProcAddr>> = Mutex::new(None);

fn next<T: Copy>(function: &Mutex<Option<T>>) -> Option<T> {
    *function.lock().unwrap()
}

/// `VkLayerInstanceCreateInfo` and `VkLayerDeviceCreateInfo`, as far as they are alike.
#[repr(C)]
struct LayerInfo {
    kind: vk::StructureType,
    next: *mut Self,
    function: u32,
    link: *mut Link,
}

#[repr(C)]
struct Link {
    next: *mut Self,
    for_instance: vk::PFN_vkGetInstanceProcAddr,
    /// Only a device's link has this.
    for_device: Option<vk::PFN_vkGetDeviceProcAddr>,
}

const LAYER_LINK_INFO: u32 = 0;

/// Takes this layer's link off the chain of a create info.
unsafe fn take_link<'a>(mut info: *mut LayerInfo, kind: vk::StructureType) -> &'a Link {
    // SAFETY: the loader puts one such structure in the chain, and expects each layer to advance it.
    unsafe {
        while (*info).kind != kind || (*info).function != LAYER_LINK_INFO {
            info = (*info).next;
        }
        let link = &*(*info).link;
        (*info).link = link.next;
        link
    }
}

/// Casts between function pointers, as Vulkan's lookups need.
macro_rules! cast {
    ($function:expr, $from:ty, $to:ty) => {
        transmute::<$from, $to>($function)
    };
}

type Erased = vk::PFN_vkVoidFunction;

#[unsafe(no_mangle)]
unsafe extern "system" fn hlsl_instance_function(instance: vk::Instance, name: *const c_char) -> Erased {
    // SAFETY: each function has the signature that Vulkan gives its name.
    unsafe {
        match CStr::from_ptr(name).to_bytes() {
            b"vkGetInstanceProcAddr" => cast!(hlsl_instance_function, vk::PFN_vkGetInstanceProcAddr, Erased),
            b"vkGetDeviceProcAddr" => cast!(hlsl_device_function, vk::PFN_vkGetDeviceProcAddr, Erased),
            b"vkCreateInstance" => cast!(create_instance, vk::PFN_vkCreateInstance, Erased),
            b"vkCreateDevice" => cast!(create_device, vk::PFN_vkCreateDevice, Erased),
            _ => next(&NEXT_FOR_INSTANCE)?(instance, name),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn hlsl_device_function(device: vk::Device, name: *const c_char) -> Erased {
    // SAFETY: as above.
    unsafe {
        match CStr::from_ptr(name).to_bytes() {
            b"vkGetDeviceProcAddr" => cast!(hlsl_device_function, vk::PFN_vkGetDeviceProcAddr, Erased),
            b"vkCreateShaderModule" => cast!(create_shader_module, vk::PFN_vkCreateShaderModule, Erased),
            _ => next(&NEXT_FOR_DEVICE)?(device, name),
        }
    }
}

unsafe extern "system" fn create_instance(
    info: *const vk::InstanceCreateInfo<'_>,
    allocator: *const vk::AllocationCallbacks<'_>,
    instance: *mut vk::Instance,
) -> vk::Result {
    // SAFETY: the arguments are the loader's, and go on as they came.
    unsafe {
        let link = take_link((*info).p_next.cast_mut().cast(), vk::StructureType::LOADER_INSTANCE_CREATE_INFO);
        let next = *NEXT_FOR_INSTANCE.lock().unwrap().insert(link.for_instance);
        let create = cast!(next(vk::Instance::null(), c"vkCreateInstance".as_ptr()), Erased, vk::PFN_vkCreateInstance);
        create(info, allocator, instance)
    }
}

unsafe extern "system" fn create_device(
    adapter: vk::PhysicalDevice,
    info: *const vk::DeviceCreateInfo<'_>,
    allocator: *const vk::AllocationCallbacks<'_>,
    device: *mut vk::Device,
) -> vk::Result {
    // SAFETY: as above.
    unsafe {
        let link = take_link((*info).p_next.cast_mut().cast(), vk::StructureType::LOADER_DEVICE_CREATE_INFO);
        *NEXT_FOR_DEVICE.lock().unwrap() = link.for_device;
        let create = (link.for_instance)(vk::Instance::null(), c"vkCreateDevice".as_ptr());
        cast!(create, Erased, vk::PFN_vkCreateDevice)(adapter, info, allocator, device)
    }
}

/// A panic here aborts the program, so no shader that fails to translate can pass for one that did.
unsafe extern "system" fn create_shader_module(
    device: vk::Device,
    info: *const vk::ShaderModuleCreateInfo<'_>,
    allocator: *const vk::AllocationCallbacks<'_>,
    module: *mut vk::ShaderModule,
) -> vk::Result {
    // SAFETY: the new code outlives the call, and the rest goes on as it came.
    unsafe {
        let given = slice::from_raw_parts((*info).p_code, (*info).code_size / 4);
        let swapped = spirv::source_of(given).map(|source| compile::through_hlsl(&source));
        let next = next(&NEXT_FOR_DEVICE).expect("a device was made");
        let create = cast!(next(device, c"vkCreateShaderModule".as_ptr()), Erased, vk::PFN_vkCreateShaderModule);
        create(device, &(*info).code(swapped.as_deref().unwrap_or(given)), allocator, module)
    }
}
