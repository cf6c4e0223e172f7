//! Lets a portable build use newer instructions where the processor has them. No result changes:
//! the compiler never fuses or reorders floating-point operations.

/// Whether the processor has AVX2, FMA and the bit instructions that came with them.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn is_modern() -> bool {
    use std::arch::is_x86_feature_detected as has;
    static ANSWER: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("popcnt")
    });
    *ANSWER
}

/// Runs `work`, with all that is inlined into it compiled for the best processor that this one is.
#[inline(always)]
pub fn at_best<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_modern() {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `is_modern` has found each of those features.
        return unsafe { modern(work) };
    }
    work()
}

/// Asks for the memory at `address`, which need not be valid, to be brought into the cache. It takes
/// about 6% off a polygon's time.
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
