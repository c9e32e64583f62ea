//! A shop.
use std::fmt::{self, Display};
use crate::money::Money as Cash;

/// The tax rate.
pub const RATE: u32 = 20;

/// A cart.
#[derive(Debug)]
pub struct Cart<T> {
    items: Vec<T>,
}

pub enum Tone {
    Dark,
    Rgb { red: u8 },
}

pub trait Priced {
    type Unit;
    fn price(&self) -> Cash;
}

impl<T> Cart<T> {
    /// Sums.
    #[inline]
    pub fn total(&self, other: &str) -> u32 {
        let tax = tax(self.sum());
        other.len();
        tax
    }

    fn sum(&self) -> u32 {
        Self::len(self) + self.items.len() as u32
    }

    fn len(&self) -> u32 {
        square!(2)
    }
}

impl<T> Display for Cart<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.sum())
    }
}

impl fmt::Debug for &Tone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        matches!(self, Tone::Dark)
    }
}

fn tax(amount: u32) -> u32 {
    amount * RATE
}

macro_rules! square {
    ($x:expr) => {
        $x * $x
    };
}

cfg_net! {
    pub fn connect() {}
}

#[cfg(test)]
mod tests {
    #[test]
    fn taxes() {
        let twice = |n| tax(n) * 2;
    }
}
