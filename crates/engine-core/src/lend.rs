/// One or more `Item`s lent for a call: a single one, or any nesting of references, tuples, arrays, slices, `Vec`s
/// and `Option`s of them. A tuple can mix types, such as layers with different per-sprite data.
///
/// Implement it, with [`LendMut`], for a type that owns several, and that type can be passed wherever one can.
pub trait Lend<Item: ?Sized> {
    /// Shows each item to `visit`, in order.
    fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a Item));
}

/// [`Lend`] with exclusive access, which drawing needs to keep GPU copies up to date.
pub trait LendMut<Item: ?Sized>: Lend<Item> {
    /// Shows each item to `visit`, in the same order as [`Lend::lend`].
    fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut Item));
}

impl<Item: ?Sized, L: Lend<Item> + ?Sized> Lend<Item> for &L {
    fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a Item)) {
        L::lend(self, visit);
    }
}

impl<Item: ?Sized, L: Lend<Item> + ?Sized> Lend<Item> for &mut L {
    fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a Item)) {
        L::lend(self, visit);
    }
}

impl<Item: ?Sized, L: LendMut<Item> + ?Sized> LendMut<Item> for &mut L {
    fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut Item)) {
        L::lend_mut(self, visit);
    }
}

macro_rules! lend_collection {
    ($collection:ty $(, const $length:ident)?) => {
        impl<Item: ?Sized, L: Lend<Item> $(, const $length: usize)?> Lend<Item> for $collection {
            fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a Item)) {
                self.iter().for_each(|each| each.lend(visit));
            }
        }

        impl<Item: ?Sized, L: LendMut<Item> $(, const $length: usize)?> LendMut<Item> for $collection {
            fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut Item)) {
                self.iter_mut().for_each(|each| each.lend_mut(visit));
            }
        }
    };
}

lend_collection!([L]);
lend_collection!([L; N], const N);
lend_collection!(Vec<L>);
lend_collection!(Option<L>);

impl<Item: ?Sized> Lend<Item> for () {
    fn lend<'a>(&'a self, _: &mut dyn FnMut(&'a Item)) {}
}

impl<Item: ?Sized> LendMut<Item> for () {
    fn lend_mut<'a>(&'a mut self, _: &mut dyn FnMut(&'a mut Item)) {}
}

macro_rules! lend_tuple {
    ($($part:ident $index:tt)+) => {
        impl<Item: ?Sized, $($part: Lend<Item>),+> Lend<Item> for ($($part,)+) {
            fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a Item)) {
                $(self.$index.lend(visit);)+
            }
        }

        impl<Item: ?Sized, $($part: LendMut<Item>),+> LendMut<Item> for ($($part,)+) {
            fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut Item)) {
                $(self.$index.lend_mut(visit);)+
            }
        }
    };
}

lend_tuple!(A 0 B 1);
lend_tuple!(A 0 B 1 C 2);
lend_tuple!(A 0 B 1 C 2 D 3);
lend_tuple!(A 0 B 1 C 2 D 3 E 4);
lend_tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
lend_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
lend_tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
