//! What it costs to log changes among a million values, and to read them.

use criterion::{Criterion, criterion_main};
use spriggan_gpu_array::{Cursor, SlotChange, Tracked};

fn benches() {
    let mut criterion = Criterion::default().configure_from_args();
    let (mut values, mut cursor) = (Tracked::default(), Cursor::default());
    values.follow(SlotChange::Resize(1_000_000), 0u32);
    for step in [2, 100, 100_000] {
        criterion.bench_function(&format!("change and read one in {step}"), |bencher| {
            bencher.iter(|| {
                (0..values.len()).step_by(step).for_each(|slot| values.edit()[slot] ^= 1);
                values.changes_since(&mut cursor).count()
            });
        });
    }
}

criterion_main!(benches);
