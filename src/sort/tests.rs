use alloc::vec::Vec;

use crate::support::random::Random;

#[test]
fn agrees_with_the_standard_stable_sort() {
    let mut random = Random(1);
    for count in 0..200 {
        let mut actual: Vec<_> = (0..count).map(|index| (random.below(20), index)).collect();
        let mut expected = actual.clone();
        expected.sort_by_key(|item| item.0);
        super::sort_by(&mut actual, |a, b| a.0.cmp(&b.0));
        assert_eq!(actual, expected);
    }
}
