//! The instruction sets that fights can run on.

use fearless_simd::Level;

/// A SIMD level. Every level gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// 512-bit vectors, on Intel from Ice Lake and AMD from Zen 4.
    Avx512,
    /// 256-bit vectors on x86.
    Avx2,
    /// 128-bit vectors on x86.
    Sse42,
    /// 128-bit vectors on Arm.
    Neon,
    /// Plain loops, on any CPU.
    Scalar,
    /// 128-bit vectors in WebAssembly.
    Simd128,
}

impl Simd {
    pub(crate) const ALL: [Simd; 6] =
        [Simd::Avx512, Simd::Avx2, Simd::Sse42, Simd::Neon, Simd::Simd128, Simd::Scalar];

    /// The levels that this CPU has, fastest first.
    pub fn available() -> Vec<Simd> {
        Simd::ALL.into_iter().filter(|simd| simd.level().is_some()).collect()
    }

    pub(crate) fn best() -> Simd {
        Simd::available()[0]
    }

    pub(crate) fn check(self) -> crate::error::Result<()> {
        let missing = || {
            crate::Error::input(format!("this CPU does not have {self}"), "choose one of Simd::available()")
        };
        self.level().map(drop).ok_or_else(missing)
    }

    pub(crate) fn level(self) -> Option<Level> {
        let found = Level::new();
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Avx512 => found.as_avx512().map(Level::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Avx2 => found.as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Simd::Sse42 => found.as_sse4_2().map(Level::Sse4_2),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => found.as_neon().map(Level::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Simd::Simd128 => found.as_wasm_simd128().map(Level::WasmSimd128),
            Simd::Scalar => Some(Level::baseline()),
            _ => None,
        }
    }
}

impl std::fmt::Display for Simd {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(["avx512", "avx2", "sse4.2", "neon", "scalar", "simd128"][*self as usize])
    }
}
