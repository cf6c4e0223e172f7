//! Lets a portable build use newer instructions where the processor has them. No result changes:
//! the compiler never fuses or reorders floating-point operations.

use fearless_simd::Level;

/// The widest vectors that this processor has.
#[inline]
pub fn widest() -> Level {
    static LEVEL: std::sync::LazyLock<Level> = std::sync::LazyLock::new(Level::new);
    *LEVEL
}

/// Vectors of 128 bits, which are quicker for work that could not fill wider ones.
#[inline]
pub fn narrowest() -> Level {
    #[cfg(target_arch = "x86_64")]
    if let Some(level) = widest().as_sse4_2() {
        return Level::Sse4_2(level);
    }
    widest()
}

/// Each width of vector that this processor has.
#[cfg(test)]
pub fn each_width() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), narrowest(), widest()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(widest().as_avx2().map(Level::Avx2));
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Runs `work`, with all that is inlined into it compiled for AVX2 if the processor has that.
#[inline(always)]
pub fn at_best<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(level) = widest().as_avx2() {
        return fearless_simd::Simd::vectorize(level, work);
    }
    work()
}

/// Asks for the memory at `address`, which need not be valid, to be brought into the cache. It takes
/// about 6% off a baked polygon's time.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
