//! A level's values as bases, indexed on first use.

use hashbrown::HashMap;

use super::{Place, Store};

/// Stored values by the absolute value of their base's `Parts::key`, each with its degree, which is
/// negative if the key is.
pub(crate) type Bases = HashMap<u64, Vec<(Place, i32)>>;

impl Store {
    pub(crate) fn bases(&self, size: u8) -> &Bases {
        self.level(size).bases.get_or_init(|| {
            let mut bases = Bases::new();
            for place in self.places(size).filter(|&place| !self.is_root(place)) {
                if let Some(base) =
                    self.domain.factored(self.value(place)).filter(|base| base.degree > 0)
                {
                    let key = base.base.key();
                    bases
                        .entry(key.unsigned_abs())
                        .or_default()
                        .push((place, base.degree as i32 * key.signum() as i32));
                }
            }
            bases
        })
    }
}
