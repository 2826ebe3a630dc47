use spriggan_sprite_store::{Column, Family, ShaderHook, SlotChange, Slots, Store};

use crate::{
    Dissolve, Effect, EffectEvent, EffectKind, Flash, Outline, PaletteSwap, Shake, Silhouette, Squash, groups::Scratch,
    track::Track,
};

const SHARED_HOOK: &str = "effects";
/// After containers and views, and before a custom shader.
const FIRST_HOOK_ORDER: i32 = 2000;

/// The methods that effects add to a layer or a billboard system. Its `advance` moves them on.
pub trait Effects {
    /// Takes the event of an effect that has finished. Sprites can be edited between calls, so `while let` is the way to
    /// answer events.
    ///
    /// A program need not call this: of each kind, only the latest 256 from earlier steps are kept, or one for each
    /// sprite if that is more.
    fn next_effect_event(&mut self) -> Option<EffectEvent>;

    /// Takes events for as long as it is iterated.
    fn drain_effect_events(&mut self) -> impl Iterator<Item = EffectEvent> {
        std::iter::from_fn(|| self.next_effect_event())
    }

    /// How many sprites have an effect of this kind of their own.
    fn effect_count(&self, kind: EffectKind) -> usize;

    /// Whether effects show and run. They do by default.
    fn effects_are_active(&self) -> bool;

    /// Turns all effects off, which gives the plain look and keeps their settings, or on again, which starts the timed
    /// ones afresh.
    fn set_effects_active(&mut self, active: bool);

    /// Forgets every effect and event, and drops their columns and shader code.
    fn clear_effects(&mut self);
}

/// Calls a function that is generic over the effect once for each kind.
macro_rules! each_kind {
    ($function:ident $arguments:tt) => {
        [
            $function::<F, Flash> $arguments,
            $function::<F, Squash> $arguments,
            $function::<F, Shake> $arguments,
            $function::<F, PaletteSwap> $arguments,
            $function::<F, Dissolve> $arguments,
            $function::<F, Silhouette> $arguments,
            $function::<F, Outline> $arguments,
        ]
    };
}

impl<F: Family, T> Effects for Store<F, T> {
    fn next_effect_event(&mut self) -> Option<EffectEvent> {
        let queues =
            [next_event::<F, Flash>, next_event::<F, Squash>, next_event::<F, Shake>, next_event::<F, Dissolve>];
        queues.iter().find_map(|next| next(self.slots_mut()))
    }

    fn effect_count(&self, kind: EffectKind) -> usize {
        each_kind!(count(self.slots(), kind)).iter().sum()
    }

    fn effects_are_active(&self) -> bool {
        is_active(self.slots())
    }

    fn set_effects_active(&mut self, active: bool) {
        let slots = self.slots_mut();
        if active {
            slots.remove_column::<Inactive>();
        } else {
            slots.column_or_default::<Inactive>();
            slots.remove_hook(SHARED_HOOK);
        }
        each_kind!(update_hook(slots, active));
    }

    fn clear_effects(&mut self) {
        each_kind!(clear(self.slots_mut()));
        self.slots_mut().remove_hook(SHARED_HOOK);
        self.slots_mut().remove_column::<Scratch>();
    }
}

/// Marks a store whose effects are off.
#[derive(Debug, Default)]
struct Inactive;

impl Column for Inactive {
    fn follow(&mut self, _: SlotChange<'_>) {}
}

pub(crate) fn is_active<F: Family>(slots: &Slots<F>) -> bool {
    slots.column::<Inactive>().is_none()
}

/// Gives the store this kind's hook if it has used the kind and is active, and otherwise takes it away.
pub(crate) fn update_hook<F: Family, E: Effect>(slots: &mut Slots<F>, active: bool) {
    let Some(track) = slots.column_mut::<Track<E>>() else { return };
    let growth = track.growth;
    let was_active = std::mem::replace(&mut track.is_active, active);
    if active {
        if !was_active {
            E::forget_groups(slots);
        }
        slots.set_hook(ShaderHook::new(SHARED_HOOK, spriggan_shaders::EFFECTS));
        slots.set_hook(E::hook(slots).order(FIRST_HOOK_ORDER + E::KIND as i32).growth(growth));
    } else {
        track.rewind_all();
        slots.remove_hook(E::NAME);
    }
}

fn next_event<F: Family, E: Effect>(slots: &mut Slots<F>) -> Option<EffectEvent> {
    slots.column_mut::<Track<E>>()?.events.pop_front()
}

fn count<F: Family, E: Effect>(slots: &Slots<F>, kind: EffectKind) -> usize {
    slots.column::<Track<E>>().filter(|_| E::KIND == kind).map_or(0, Track::len)
}

fn clear<F: Family, E: Effect>(slots: &mut Slots<F>) {
    slots.remove_column::<Track<E>>();
    slots.remove_hook(E::NAME);
    E::clean_up(slots);
}
