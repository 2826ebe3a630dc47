//! The keys that the slots were last sorted by.

use std::ops::Range;

use spriggan_gpu_array::BLOCK;
use spriggan_sprite_store::{Changes, Family, ParentLink, Slots, Tracked};

use crate::{SortKey, displaced::Displaced};

/// Brings `keys` up to date, and notes in `rekeyed` whose have changed. It looks at those that the key names and those that
/// are `displaced`, or else at `all`. A slot in a container has the key of its root.
pub(crate) fn update<F: Family>(
    keys: &mut Tracked<u32>,
    source: &dyn SortKey<F>,
    changed: Option<Changes<'_>>,
    slots: &Slots<F>,
    (displaced, all): (&Displaced, bool),
    rekeyed: &mut Displaced,
) {
    let (links, len, mut keys) = (slots.links(), slots.len(), keys.edit());
    let mut look_at = |run: Range<usize>| {
        for start in run.clone().step_by(BLOCK) {
            // Once it no longer matters which, they go straight in.
            if rekeyed.are_many && links.is_empty() {
                source.update(slots, start, keys.range_mut(start..run.end).unwrap_or_default());
                return;
            }
            let (end, mut new) = (run.end.min(start + BLOCK), [0; BLOCK]);
            source.update(slots, start, &mut new[..end - start]);
            if new[..end - start] != (*keys)[start..end] {
                for (slot, key) in (start..end).zip(new) {
                    if keys[slot] != key && links.get(slot).is_none_or(|link| link.parent().is_none()) {
                        keys[slot] = key;
                        rekeyed.push(slot, len);
                    }
                }
            }
        }
    };
    let listed = || displaced.slots.iter().map(|&slot| slot as usize).filter(|&slot| slot < len);
    if all || displaced.are_many {
        look_at(0..len);
    } else {
        changed.into_iter().flatten().for_each(&mut look_at);
        listed().for_each(|slot| look_at(slot..slot + 1));
    }
    if links.is_empty() {
        return;
    }

    for root in 0..rekeyed.slots.len() {
        if !rekeyed.are_many {
            slots.dependents(rekeyed.slots[root] as usize, &mut |slot| rekeyed.push(slot, len));
        }
    }
    if rekeyed.are_many || displaced.are_many {
        let keys = &mut *keys;
        (0..len).for_each(|slot| keys[slot] = keys[ParentLink::root(links, slot)]);
    } else {
        for slot in listed().chain(rekeyed.slots.iter().map(|&slot| slot as usize)) {
            keys[slot] = keys[ParentLink::root(links, slot)];
        }
    }
}
