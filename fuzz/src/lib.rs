//! What the fuzz targets share. `scripts/fuzz` runs them.

pub mod maps;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Where sums overflow, casts saturate, and floats lose their digits.
const EXTREMES: &str = "0 -0 1 -1 2 0.5 64 255 65535 65536 268435455 1073741824 2147483647 -2147483648 \
    4294967295 9223372036854775807 -9223372036854775808 18446744073709551615 1e-7 1e-45 1e-320 1e9 1e16 3e38 \
    -3e38 1e40 -1e40 1e308 -1e308 1e999 NaN 90 -90 180 -180 360";

/// A mutator for text: it often swaps a whole number for an extreme, which changing bytes seldom does.
pub fn mutate_text(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = StdRng::seed_from_u64(seed.into());
    let in_number = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let is_start = |&at: &usize| in_number(&data[at]) && (at == 0 || !in_number(&data[at - 1]));
    let starts: Vec<_> = (0..size).filter(is_start).collect();
    let extremes: Vec<_> = EXTREMES.split(' ').collect();
    if random.random_bool(0.6)
        && let (Some(&start), Some(extreme)) = (starts.choose(&mut random), extremes.choose(&mut random))
    {
        let end = start + data[start..size].iter().take_while(|byte| in_number(byte)).count();
        let changed = [&data[..start], extreme.as_bytes(), &data[end..size]].concat();
        if changed.len() <= max_size {
            data[..changed.len()].copy_from_slice(&changed);
            return changed.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(data, size, max_size)
}

/// Declares a target whose input is mostly text.
#[macro_export]
macro_rules! text_target {
    ($check:expr) => {
        // libFuzzer's panic hook would also abort on a dependency's panic that fogline catches.
        libfuzzer_sys::fuzz_target!(
            init: drop(std::panic::take_hook()),
            |data: &[u8]| -> libfuzzer_sys::Corpus { $check(data) }
        );
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate_text(data, size, max_size, seed)
        });
    };
}
