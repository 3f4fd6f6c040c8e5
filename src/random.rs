//! Keyed random numbers.
//!
//! Every draw is a function of the seed and of what it is for, never of how many draws came before, so
//! threads, engines and observers cannot change a run. The generator is SplitMix64 (Steele, Lea and Flood,
//! 2014), used as a tree: the `n`th child of a key is the `n`th output of SplitMix64 seeded with that key.
//! Seeded runs are a stored format, so nothing in this file may change what it returns.

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const SHUFFLED: usize = 32;

#[inline(always)]
fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// Names one purpose for which numbers are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// A narrower purpose.
    #[inline(always)]
    pub fn with(self, child: u64) -> Self {
        Self(mix(self.0.wrapping_add(GAMMA.wrapping_mul(child.wrapping_add(1)))))
    }

    /// The purpose for one row of cells.
    #[inline(always)]
    pub fn row(self, y: i64, z: i64) -> Self {
        self.with(z as u64).with(y as u64)
    }

    /// A uniform number that ranks this key among its siblings.
    #[inline(always)]
    pub fn ticket(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn draws(self) -> Draws {
        Draws(self.0)
    }
}

/// The numbers drawn for one key, in order.
#[derive(Clone, Debug)]
pub struct Draws(u64);

impl Draws {
    /// Holds a place until there is a key.
    pub const UNKEYED: Self = Self(0);

    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        mix(self.0)
    }

    /// Passes over the next `count` numbers.
    #[inline(always)]
    pub fn skip(&mut self, count: u64) {
        self.0 = self.0.wrapping_add(GAMMA.wrapping_mul(count));
    }

    /// A fresh key, for a choice that makes draws of its own.
    #[inline(always)]
    pub fn key(&mut self) -> Key {
        Key(self.bits())
    }

    /// Uniform in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform in `0..count`, without bias (Lemire, 2019). `count` is at least 1.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        loop {
            let product = u128::from(self.bits()) * u128::from(count);
            if product as u64 >= count || product as u64 >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }

    /// [`Self::below`] with no branch, and whether that might have drawn again, as it does once in 2^32 times at most.
    #[inline(always)]
    pub fn below_at_once(&mut self, count: u32) -> (u32, bool) {
        let (bits, count) = (self.bits(), u64::from(count));
        let upper = (bits >> 32) * count + ((u64::from(bits as u32) * count) >> 32);
        ((upper >> 32) as u32, upper as u32 == 0)
    }

    /// Fisher and Yates' shuffle. The places are drawn [`SHUFFLED`] at a time, which vector instructions can do.
    #[inline(always)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut left = items.len();
        while let Some(count) = u32::try_from(left).ok().filter(|_| left > SHUFFLED) {
            let (mut places, mut is_doubtful) = ([0; SHUFFLED], false);
            for (drawn, place) in places.iter_mut().enumerate() {
                let doubt;
                (*place, doubt) = Self(self.0.wrapping_add(GAMMA.wrapping_mul(drawn as u64)))
                    .below_at_once(count - drawn as u32);
                is_doubtful |= doubt;
            }
            if is_doubtful {
                break;
            }
            self.0 = self.0.wrapping_add(GAMMA.wrapping_mul(SHUFFLED as u64));
            for place in places {
                left -= 1;
                items.swap(left, place as usize);
            }
        }
        for last in (1..left).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// A biased coin, tossed for 64 cells at once.
///
/// Each cell draws a number a bit at a time, top bit first, and wins if it is below the chance. Half of
/// the undecided cells are settled by each word, so about eight words serve 64 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coin {
    /// The chance times 2^64, or `None` for a certainty.
    threshold: Option<u64>,
}

impl Coin {
    /// A chance below 0 never wins, and one above 1 always does.
    pub fn new(chance: f64) -> Self {
        Self { threshold: (chance < 1.0).then_some((chance * 2f64.powi(64)) as u64) }
    }

    /// Which of the `wanted` cells win, among those from `x = 64 * word` in the [`Key::row`] given.
    /// Bit `i` is the cell at `64 * word + i`. A cell's result does not depend on `wanted`.
    #[inline(always)]
    pub fn toss_word(self, row: Key, word: i64, wanted: u64) -> u64 {
        let Some(mut threshold) = self.threshold else { return wanted };
        let mut draws = row.with(word as u64).draws();
        let (mut undecided, mut won) = (wanted, 0);
        while undecided != 0 && threshold != 0 {
            let ones = draws.bits();
            let threshold_bit = ((threshold as i64) >> 63) as u64;
            won |= undecided & threshold_bit & !ones;
            undecided &= !(ones ^ threshold_bit);
            threshold <<= 1;
        }
        won
    }

    /// [`Self::toss_word`] for one word in each of the rows from `y` down, which vector instructions do at once.
    #[inline(always)]
    pub fn toss_column<const N: usize>(self, key: Key, [word, y, z]: [i64; 3], wanted: [u64; N]) -> [u64; N] {
        self.toss_words(key, |row| [word, y + row as i64, z], wanted)
    }

    /// The same for any words, given the `place` of each: its number in its row, and that row's y and z.
    #[inline(always)]
    pub fn toss_words<const N: usize>(
        self,
        key: Key,
        place: impl Fn(usize) -> [i64; 3],
        wanted: [u64; N],
    ) -> [u64; N] {
        let Some(mut threshold) = self.threshold else { return wanted };
        let mut states = [0; N];
        for (row, state) in states.iter_mut().enumerate() {
            let [word, y, z] = place(row);
            *state = key.row(y, z).with(word as u64).0;
        }
        let (mut undecided, mut won, mut any, mut drawn) = (wanted, [0; N], !0, 0u64);
        while any != 0 && threshold != 0 {
            let threshold_bit = ((threshold as i64) >> 63) as u64;
            (any, drawn) = (0, drawn.wrapping_add(GAMMA));
            for row in 0..N {
                let ones = mix(states[row].wrapping_add(drawn));
                won[row] |= undecided[row] & threshold_bit & !ones;
                undecided[row] &= !(ones ^ threshold_bit);
                any |= undecided[row];
            }
            threshold <<= 1;
        }
        won
    }

    /// Whether the cell at `x` wins.
    pub fn toss(self, row: Key, x: i64) -> bool {
        self.toss_word(row, x >> 6, 1 << (x & 63)) != 0
    }

    /// The number in `0.0..1.0` that the cell at `x` draws, which wins if it is below the chance.
    pub fn drawn(row: Key, x: i64) -> f64 {
        let mut draws = row.with((x >> 6) as u64).draws();
        let bits = (0..53).fold(0, |bits, _| bits << 1 | draws.bits() >> (x & 63) & 1);
        bits as f64 / (1u64 << 53) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_outputs_of_splitmix64() {
        let mut draws = Draws(1_234_567);
        let expected = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        assert_eq!([draws.bits(), draws.bits(), draws.bits()], expected);
        assert_eq!(Key(1_234_567).with(2), Key(expected[2]));
    }

    #[test]
    fn a_cell_wins_exactly_when_its_number_is_below_the_chance() {
        let row = Key::new(7).row(-3, 0);
        for chance in [0.0, 0.001, 0.35, 0.5, 0.999, 1.0] {
            for x in -200..200 {
                let in_word = Coin::new(chance).toss_word(row, x >> 6, !0) >> (x & 63) & 1 == 1;
                assert_eq!(in_word, Coin::drawn(row, x) < chance);
                assert_eq!(in_word, Coin::new(chance).toss(row, x));
            }
        }
    }

    #[test]
    fn a_shuffle_swaps_as_one_draw_at_a_time_would() {
        // From this state the 40th number is 0, for which `below` draws again.
        let redrawn = Draws(GAMMA.wrapping_mul(40).wrapping_neg());
        for (length, draws) in (0..200)
            .flat_map(|length| [Key::new(length).draws(), redrawn.clone()].map(|draws| (length, draws)))
        {
            let (mut plain, mut quick) = (draws.clone(), draws);
            let mut expected: Vec<u64> = (0..length).collect();
            let mut found = expected.clone();
            (1..length).rev().for_each(|last| expected.swap(last as usize, plain.below(last + 1) as usize));
            quick.shuffle(&mut found);
            assert_eq!((found, quick.bits()), (expected, plain.bits()));
        }
    }

    #[test]
    fn every_order_of_three_is_as_likely() {
        let mut seen = std::collections::HashMap::new();
        for run in 0..60_000 {
            let mut items = [0, 1, 2];
            Key::new(1).with(run).draws().shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        // Four standard deviations of a binomial count are 365.
        assert!(seen.len() == 6 && seen.values().all(|count| (9_635..10_365).contains(count)), "{seen:?}");
    }
}
