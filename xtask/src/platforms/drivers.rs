//! The pixel tests again, with something else between wgpu and Mesa.

use std::{fs, path::PathBuf};

use serde_json::json;

use crate::{
    Result, apt,
    cargo::{Workspace, cargo},
    process::CommandExt,
    test::PixelTests,
};

/// These measure the process's memory, which a layer's own would swamp, or only repeat a frame thousands of times.
const NOT_UNDER_A_LAYER: [&str; 2] = ["--skip=survival::driver_memory", "--skip=survival::soak"];
const NO_FAULTS: [&str; 2] = [
    // A debug build's SPIR-V says that its source was WGSL, a name that is newer than Debian 12's layer.
    "Invalid source language operand: 10",
    // A depth-only pass runs the fragment shader for its `discard`, and Vulkan drops the colour.
    "writes to output location 0 with no matching attachment",
];
const HLSL_LAYER: &str = "VK_LAYER_SPRIGGAN_hlsl";

/// Vulkan's validation layer, with its checks of synchronisation.
pub(super) fn validation(workspace: &Workspace) -> Result {
    apt::ensure(&["vulkan-validationlayers"], "The pixel tests are to run under Vulkan's validation layer.")?;
    let settings = "khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT\n\
        khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n\
        khronos_validation.log_filename = stdout\n\
        khronos_validation.report_flags = error,warn,info\n";
    let file = fresh_folder(workspace, "validation")?.join("vk_layer_settings.txt");
    fs::write(&file, settings)?;
    let output = PixelTests::build()?
        .on_vulkan()
        .env_remove("VK_LOADER_LAYERS_DISABLE")
        .env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")
        .env("VK_LAYER_SETTINGS_PATH", file)
        // The layer's table of devices has no lock.
        .arg("--test-threads=1")
        .args(NOT_UNDER_A_LAYER)
        .output()?;
    let report = String::from_utf8_lossy(&output.stdout);
    let is_fault =
        |line: &&str| ["Validation Error", "Validation Warning", "FAILED"].iter().any(|it| line.contains(it));
    let faults: Vec<_> =
        report.lines().filter(is_fault).filter(|line| !NO_FAULTS.iter().any(|it| line.contains(it))).take(10).collect();
    if !report.contains("Khronos Validation Layer Active") {
        Err("the validation layer did not load".into())
    } else if !faults.is_empty() || !output.status.success() {
        Err(format!("{}\n{}", output.status, faults.join("\n")).into())
    } else {
        println!("{}", report.trim_end().lines().last().unwrap_or_default());
        Ok(())
    }
}

/// OpenGL with what older phones lack taken away.
pub(super) fn downlevel(_: &Workspace) -> Result {
    apt::ensure(&["libegl1", "libegl-mesa0", "libgl1-mesa-dri", "libgles2"], "The pixel tests are to run on OpenGL.")?;
    let tests = PixelTests::build()?;
    let without = |extensions: &str| {
        let mut command = tests.on_gl();
        command.env("MESA_GL_VERSION_OVERRIDE", "4.2").env("MESA_EXTENSION_OVERRIDE", extensions).arg("--ignored");
        command
    };
    without("-GL_ARB_draw_indirect").arg("downlevel::without_indirect_draws").run()?;
    without("-GL_ARB_compute_shader").arg("downlevel::without_compute_shaders").run()
}

/// Each shader as the HLSL that Windows gets, through `xtask/hlsl-layer`.
pub(super) fn hlsl(workspace: &Workspace) -> Result {
    apt::ensure(&["glslang-tools"], "HLSL is to be compiled for Vulkan.")?;
    cargo().args(["build", "--package", "spriggan-hlsl-layer"]).run()?;
    let layer = json!({
        "name": HLSL_LAYER, "type": "GLOBAL", "api_version": "1.3.0", "implementation_version": "1", "description": "",
        "library_path": workspace.target_directory.join("debug/libspriggan_hlsl_layer.so"),
        "functions": { "vkGetInstanceProcAddr": "hlsl_instance_function", "vkGetDeviceProcAddr": "hlsl_device_function" },
    });
    let (manifests, shaders) = (fresh_folder(workspace, "hlsl-layer")?, fresh_folder(workspace, "hlsl")?);
    fs::write(manifests.join("layer.json"), json!({ "file_format_version": "1.1.0", "layer": layer }).to_string())?;
    PixelTests::build()?
        .on_vulkan()
        .env("VK_LAYER_PATH", manifests)
        .env("VK_INSTANCE_LAYERS", HLSL_LAYER)
        .env("SPRIGGAN_HLSL_FOLDER", &shaders)
        .args(NOT_UNDER_A_LAYER)
        .run()?;
    let files = fs::read_dir(&shaders)?.flatten();
    match files.filter(|file| file.path().extension() == Some("hlsl".as_ref())).count() {
        0 => return Err("no shader went through HLSL, so the layer did not load".into()),
        count => println!("{count} shaders ran as HLSL. They are in {}.", shaders.display()),
    }
    Ok(())
}

fn fresh_folder(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    let folder = workspace.target_directory.join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
