//! Watches the heap. Everything is counted per thread, so tests that run beside each other do not show.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

// The standard library's would deadlock: wgpu takes those too, and allocates while it holds their lock.
use backtrace::Backtrace;

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
    /// `Some` while allocations are being traced.
    static TRACES: Cell<Option<Vec<Backtrace>>> = const { Cell::new(None) };
    /// Guards `TRACES`, whose first use may itself allocate.
    static IS_TRACING: Cell<bool> = const { Cell::new(false) };
}

/// The bytes that this thread has allocated, less those it has freed. Only differences mean anything.
pub(crate) fn live_bytes() -> isize {
    LIVE_BYTES.get()
}

/// Runs `work`, and returns a backtrace of each allocation that wgpu did not make.
pub(crate) fn allocations_outside_wgpu(work: impl FnOnce()) -> Vec<String> {
    TRACES.set(Some(Vec::new()));
    IS_TRACING.set(true);
    work();
    IS_TRACING.set(false);
    let traces = TRACES.take().unwrap_or_default();
    let describe = |mut trace: Backtrace| {
        trace.resolve();
        format!("{trace:?}")
    };
    traces.into_iter().map(describe).filter(|trace| trace.lines().find_map(owner) != Some(Owner::Wgpu)).collect()
}

#[derive(PartialEq)]
enum Owner {
    Wgpu,
    Spriggan,
}

/// Whose code a line of a backtrace shows. Any other crate, such as `alloc` or `smallvec`, works for its caller.
///
/// An inlined function may have only a file to go by, and a binary without debug information has only symbols.
fn owner(line: &str) -> Option<Owner> {
    let line = line.trim_start();
    if let Some(file) = line.strip_prefix("at ") {
        return file.split(['/', '\\']).find_map(|folder| match folder {
            "crates" => Some(Owner::Spriggan),
            _ => (folder.starts_with("wgpu-") || folder.starts_with("naga-")).then_some(Owner::Wgpu),
        });
    }
    let symbol = line.split_once(": ").map_or(line, |(_, symbol)| symbol);
    match symbol.trim_start_matches('<').split_once("::")?.0 {
        "wgpu" | "wgpu_core" | "wgpu_hal" | "wgpu_types" | "naga" => Some(Owner::Wgpu),
        "spriggan_tests" => None,
        name => name.starts_with("spriggan_").then_some(Owner::Spriggan),
    }
}

fn note_allocation(pointer: *mut u8, growth: isize) -> *mut u8 {
    if !pointer.is_null() {
        LIVE_BYTES.set(LIVE_BYTES.get() + growth);
    }
    // Off meanwhile, because taking a backtrace allocates.
    if IS_TRACING.replace(false) {
        let mut traces = TRACES.take().unwrap_or_default();
        traces.push(Backtrace::new_unresolved());
        TRACES.set(Some(traces));
        IS_TRACING.set(true);
    }
    pointer
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

// SAFETY: every call goes to the system's allocator unchanged, under the contract that its own caller accepted.
#[expect(unsafe_code, reason = "there is no safe way to be an allocator")]
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note_allocation(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note_allocation(unsafe { System.realloc(pointer, layout, size) }, size as isize - layout.size() as isize)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}
