use std::borrow::Cow;

use crate::SheetFault;

/// Reads a part of the file, little-endian, and knows where in the whole it is.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    offset: usize,
}

macro_rules! read_numbers {
    ($($number:ident)+) => {$(
        pub(super) fn $number(&mut self) -> Result<$number, SheetFault> {
            self.array().map($number::from_le_bytes)
        }
    )+};
}

impl<'a> Cursor<'a> {
    pub(super) fn new(file: &'a [u8]) -> Self {
        Self { rest: file, offset: 0 }
    }

    pub(super) fn fault(&self, message: impl Into<String>) -> SheetFault {
        SheetFault::Corrupt { offset: self.offset, message: message.into() }
    }

    /// Takes the next `length` bytes.
    pub(super) fn part(&mut self, length: usize) -> Result<Self, SheetFault> {
        let (taken, rest) = self.rest.split_at_checked(length).ok_or_else(|| self.fault("the data ends too soon"))?;
        let part = Self { rest: taken, offset: self.offset };
        *self = Self { rest, offset: self.offset + length };
        Ok(part)
    }

    /// Takes a part that starts with its own length.
    pub(super) fn sized_part(&mut self) -> Result<Self, SheetFault> {
        let length = self.u32()? as usize;
        self.part(length.saturating_sub(4))
    }

    pub(super) fn skip(&mut self, length: usize) -> Result<&mut Self, SheetFault> {
        self.part(length).map(|_| self)
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], SheetFault> {
        let bytes = self.part(N)?.rest;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    read_numbers!(u8 u16 i16 u32 i32);

    pub(super) fn string(&mut self) -> Result<String, SheetFault> {
        let length = self.u16()?;
        let part = self.part(length.into())?;
        str::from_utf8(part.rest).map(str::to_owned).map_err(|_| part.fault("a name is not UTF-8"))
    }

    /// A name that is needed for a message at most, and so may be in any encoding.
    pub(super) fn label(&mut self) -> Result<Cow<'a, str>, SheetFault> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.part(length.into())?.rest))
    }

    /// Its rest, inflated, which must be exactly `length` bytes.
    pub(super) fn inflated(&self, length: usize) -> Result<Vec<u8>, SheetFault> {
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(self.rest, length).ok();
        bytes.filter(|bytes| bytes.len() == length).ok_or_else(|| self.fault("the compressed pixels are damaged"))
    }
}
