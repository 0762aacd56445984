//! The learned state as a flat list of numbers, so that no saved layout names its parts.

pub(crate) type Range = core::ops::RangeInclusive<f64>;
pub(super) const SHARES: Range = 0.0..=1.0;
pub(super) const TIMES: Range = 0.0..=super::target::MAX_TIME;
pub(crate) const COUNTS: Range = 0.0..=u32::MAX as f64;

/// Takes a number with its range, and gives the one to put in its place, or `None` to stop.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(Option<f64>, &Range) -> Option<Option<f64>>;

/// Both saving and loading visit every number, always in one order.
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(crate) trait Fields {
    fn visit(&mut self, visitor: Visitor, range: &Range) -> Option<()>;
}

impl Fields for Option<f64> {
    fn visit(&mut self, visitor: Visitor, range: &Range) -> Option<()> {
        visitor(*self, range).map(|number| *self = number)
    }
}

impl Fields for f64 {
    fn visit(&mut self, visitor: Visitor, range: &Range) -> Option<()> {
        visitor(Some(*self), range)?.map(|number| *self = number)
    }
}

impl Fields for u32 {
    fn visit(&mut self, visitor: Visitor, range: &Range) -> Option<()> {
        visitor(Some(f64::from(*self)), range)?.map(|number| *self = number as u32)
    }
}

impl Fields for bool {
    fn visit(&mut self, visitor: Visitor, range: &Range) -> Option<()> {
        visitor(Some(f64::from(*self)), range)?.map(|number| *self = number == 1.0)
    }
}

/// Lists a part's fields by their ranges. After any change to a list, raise `MODEL` in `saved`.
macro_rules! fields {
    ($part:ty => $($($field:ident),+ in $range:expr);+) => {
        impl super::fields::Fields for $part {
            fn visit(&mut self, visitor: super::fields::Visitor, _: &super::fields::Range) -> Option<()> {
                // Fails to compile if a field is left out.
                let Self { $($($field),+),+ } = self;
                $($($field.visit(visitor, &$range)?;)+)+
                Some(())
            }
        }
    };
}
pub(super) use fields;
