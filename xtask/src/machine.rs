//! Finds out what this machine lacks for drawing, and installs it or says how to.

use std::{env, path::Path, process::Command};

use crate::{Result, apt, cargo::Executables};

/// Add these to a `cargo build` to get what [`ensure_adapter`] runs, from the same build of wgpu.
pub(crate) const PROBE_ARGS: [&str; 4] = ["--package", "spriggan-gpu-probe", "--example", PROBE];
const PROBE: &str = "gpu-probe";

/// Whether windows come from X11 or Wayland, and drivers from packages.
const IS_FREE_DESKTOP: bool = cfg!(all(unix, not(target_vendor = "apple")));

const SOFTWARE_VULKAN: &[&str] = &["libvulkan1", "mesa-vulkan-drivers"];
const VIRTUAL_DISPLAY: &[&str] = &["x11-xkb-utils", "xauth", "xdotool", "xvfb"];
const X11_LIBRARIES: &[&str] = &["libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0"];
const WAYLAND_LIBRARIES: &[&str] = &["libwayland-client0", "libxkbcommon0"];

const DRIVER_ADVICE: &str = if IS_FREE_DESKTOP {
    "Install the Vulkan loader and a driver. Mesa's software driver needs no GPU:
  Debian, Ubuntu  apt-get install libvulkan1 mesa-vulkan-drivers
  Fedora, RHEL    dnf install vulkan-loader mesa-vulkan-drivers
  Arch            pacman -S vulkan-icd-loader vulkan-swrast
  openSUSE        zypper install libvulkan1 libvulkan_lvp
  Alpine          apk add vulkan-loader mesa-vulkan-swrast"
} else if cfg!(windows) {
    "Install the DirectX 12 or Vulkan driver from your GPU's maker."
} else {
    "Spriggan needs Metal, which comes with macOS. In a virtual machine, turn on graphics acceleration."
};

/// Makes sure that wgpu gets an adapter, if need be a software one.
pub(crate) fn ensure_adapter(built: &Executables) -> Result {
    ensure_adapter_for(built.path(PROBE)?)
}

/// The same, by trying any program that fails without one.
pub(crate) fn ensure_adapter_for(program: &Path) -> Result {
    let Err(refusal) = probe(program) else { return Ok(()) };
    if !apt::is_available() {
        return Err(format!("{refusal}\n{DRIVER_ADVICE}").into());
    }
    apt::ensure(SOFTWARE_VULKAN, "wgpu finds no GPU adapter here, so Mesa's software Vulkan will stand in.")?;
    probe(program).map_err(|refusal| {
        let hint = "check that WGPU_BACKEND, VK_DRIVER_FILES or VK_ICD_FILENAMES does not hide it";
        format!("{refusal}\nMesa's Vulkan is installed, so {hint}.").into()
    })
}

fn probe(program: &Path) -> Result {
    let output = hush_mesa(&mut Command::new(program)).output()?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).trim().into()) }
}

/// With nobody logged in to a desktop, Mesa's device-selection layer prints a harmless line that starts with "error".
pub(crate) fn hush_mesa(command: &mut Command) -> &mut Command {
    if is_set("XDG_RUNTIME_DIR") { command } else { command.env("NODEVICE_SELECT", "1") }
}

pub(crate) fn has_display() -> bool {
    !IS_FREE_DESKTOP || is_wayland() || is_set("DISPLAY")
}

/// winit loads these libraries while running, so no build misses them.
pub(crate) fn ensure_window_libraries() -> Result {
    if !apt::is_available() {
        return Ok(());
    }
    apt::ensure(
        if is_wayland() { WAYLAND_LIBRARIES } else { X11_LIBRARIES },
        "A window needs libraries that are not here.",
    )
}

/// On Linux, the window tests start an X server of their own.
pub(crate) fn ensure_virtual_display() -> Result {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    if !apt::is_available() {
        let advice = "The window tests need Xvfb, xauth, xdotool and setxkbmap.";
        return if ["xvfb-run", "xdotool", "setxkbmap"].into_iter().all(has_program) {
            Ok(())
        } else {
            Err(advice.into())
        };
    }
    apt::ensure(&[VIRTUAL_DISPLAY, X11_LIBRARIES].concat(), "The window tests need a virtual display.")
}

/// Whether the `gamepad` feature can be built. On Linux, gilrs links libudev.
pub(crate) fn has_gamepad_library() -> bool {
    let found = Command::new("pkg-config").args(["--exists", "libudev"]).status();
    !cfg!(target_os = "linux") || found.is_ok_and(|status| status.success())
}

pub(crate) fn ensure_gamepad_library() -> Result {
    if has_gamepad_library() {
        return Ok(());
    }
    apt::ensure(&["libudev-dev", "pkgconf"], "The `gamepad` feature needs libudev's headers.")
}

pub(crate) fn has_program(name: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(name).is_file())
}

/// What to try when a window did not open, where [`ensure_window_libraries`] cannot help.
pub(crate) fn window_advice() -> &'static str {
    if !IS_FREE_DESKTOP || apt::is_available() {
        ""
    } else if is_wayland() {
        "\nIf a library is missing, install libwayland-client and libxkbcommon."
    } else {
        "\nIf a library is missing, install libX11-xcb, libXcursor, libXi and libxkbcommon-x11."
    }
}

fn is_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

pub(crate) fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}
