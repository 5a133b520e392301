//! The residues of a family's goals, in the order of the targets.

use std::sync::OnceLock;

use tchisla_expr::UnaryOp;

use crate::levels::Store;
use crate::number::{First, Residue, linear, powers};
use crate::search::mover::Move;
use crate::search::way::Way;

pub(super) struct Residues {
    pub(super) all: Vec<Residue>,
    firsts: OnceLock<Vec<First>>,
    inverses: OnceLock<Vec<Residue>>,
}

impl Residues {
    pub(super) fn new(all: Vec<Residue>) -> Self {
        Self { all, firsts: OnceLock::new(), inverses: OnceLock::new() }
    }

    #[inline]
    pub(super) fn firsts(&self) -> &[First] {
        self.firsts.get_or_init(|| self.all.iter().map(|residue| residue.first).collect())
    }

    pub(super) fn inverses(&self) -> &[Residue] {
        self.inverses.get_or_init(|| Residue::inverses(&self.all))
    }

    pub(super) fn after(&self, store: &Store, next: Move) -> Self {
        Self::new(match next {
            Move::Arithmetic(way, place) => {
                let (a, inverse) = (store.known(place).residue, store.inverse(place));
                match way {
                    Way::XPlusA => linear(&self.all, Residue::ONE, -a),
                    Way::XMinusA => linear(&self.all, Residue::ONE, a),
                    Way::AMinusX => linear(&self.all, -Residue::ONE, a),
                    Way::XTimesA => linear(&self.all, inverse, Residue::ZERO),
                    Way::XOverA => linear(&self.all, a, Residue::ZERO),
                    Way::AOverX => linear(self.inverses(), a, Residue::ZERO),
                }
            }
            Move::Unary(UnaryOp::Sqrt) => powers(&self.all, 2),
            Move::Unary(_) => linear(&self.all, Residue::of(100), Residue::ZERO),
            Move::Root(used) if used.exponent.num < 0 => powers(self.inverses(), used.exponent.den),
            Move::Root(used) => powers(&self.all, used.exponent.den),
        })
    }
}
