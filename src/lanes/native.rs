//! Makes generated code callable, and calls it. No other module has unsafe code.

use std::sync::OnceLock;

use super::emit::{DICE_SHIFT, VECTORS_SHIFT};
use super::{Cell, Code, Fights, LANES, Memory, Simd, Stop, Tape, VECTORS, Width};

/// See [`super::emit`].
#[cfg(target_arch = "x86_64")]
type Function = unsafe extern "sysv64" fn(*mut u8, *const u8, *mut u8, *const u8, usize, usize, usize) -> u64;
#[cfg(not(target_arch = "x86_64"))]
type Function = unsafe extern "C" fn(*mut u8, *const u8, *mut u8, *const u8, usize, usize, usize) -> u64;

/// The functions of a WebAssembly module. They can be called until this is dropped.
pub trait Installed: Send + Sync {
    /// The place of each in this module's table of functions, in the order of their names.
    fn places(&self) -> &[u32];
}

/// Starts a module in this one's memory, if the browser lets it. WebAssembly cannot do that for itself.
type Host = fn(module: &[u8]) -> Option<Box<dyn Installed>>;

static HOST: OnceLock<Host> = OnceLock::new();

/// Until there is one, a build for WebAssembly interprets.
pub fn set_host(host: Host) {
    HOST.get_or_init(|| host);
}

/// Code that can be called for as long as its `home` is kept.
struct Loaded<Home> {
    home: Home,
    /// The address of the function of each block.
    addresses: Vec<*const u8>,
}

cfg_select! {
    any(target_arch = "x86_64", target_arch = "aarch64") => {
        use dynasmrt::cache_control::{prepare_for_execution, synchronize_icache};
        use dynasmrt::mmap::{ExecutableBuffer as Home, MutableBuffer};

        fn load(code: &Code, simd: Simd) -> Option<Loaded<Home>> {
            let super::emit::Assembled { bytes, starts } = super::emit::assemble(code, simd)?;

            let mut buffer = MutableBuffer::new(bytes.len()).ok()?;
            buffer.set_len(bytes.len());
            buffer.copy_from_slice(&bytes);
            let home = buffer.make_exec().ok()?;
            synchronize_icache(&home);

            Some(Loaded { addresses: starts.iter().map(|&start| home[start..].as_ptr()).collect(), home })
        }
    }
    target_arch = "wasm32" => {
        type Home = Box<dyn Installed>;

        fn prepare_for_execution(_: &Home) {}

        /// The address of a function is its place in the table.
        fn load(code: &Code, _: Simd) -> Option<Loaded<Home>> {
            let home = HOST.get()?(&super::emit::module(code))?;

            let stations = code.stations.iter().zip(home.places());
            let addresses = stations
                .flat_map(|(station, &place)| station.blocks.clone().map(move |_| std::ptr::without_provenance(place as usize)));
            Some(Loaded { addresses: addresses.collect(), home })
        }
    }
    _ => {
        type Home = ();

        fn prepare_for_execution(_: &Home) {}

        fn load(_: &Code, _: Simd) -> Option<Loaded<Home>> {
            None
        }
    }
}

struct Entry {
    function: Function,
    /// Its place among the blocks of its station, and the columns that this reads.
    place: usize,
    inputs: usize,
}

pub struct Native {
    /// By block.
    entries: Vec<Entry>,
    home: Home,
    width: Width,
    rows: usize,
    outputs: usize,
}

impl Native {
    /// None if the CPU or the emitter cannot do it, or if the system refuses executable memory.
    pub fn of(code: &Code, simd: Simd) -> Option<Native> {
        // No vector instruction holds a sum of the widest lanes at their ends.
        simd.level().filter(|_| code.width != Width::Ints)?;
        let Loaded { home, addresses } = load(code, simd)?;

        let entries = code.stations.iter().flat_map(|station| {
            station.blocks.clone().enumerate().map(|(place, block)| {
                // SAFETY: the emitter has put a function of this type there, or the workbench has for it, and
                // `home` is kept as long as it is.
                let function = unsafe { std::mem::transmute::<*const u8, Function>(addresses[block]) };
                Entry { function, place, inputs: station.inputs }
            })
        });

        Some(Native {
            entries: entries.collect(),
            home,
            width: code.width,
            rows: code.rows,
            outputs: code.outputs,
        })
    }

    /// An Arm core may have fetched what was in that memory before another wrote the code.
    pub fn prepare_thread(&self) {
        prepare_for_execution(&self.home);
    }

    #[inline(always)]
    pub fn run<C: Cell>(
        &self,
        block: usize,
        fights: &mut Fights<C>,
        memory: &mut Memory<C>,
        tape: &mut Tape,
    ) -> Stop {
        let Entry { function, place, inputs } = self.entries[block];
        assert!(size_of::<C>() == self.width.bytes() && memory.rows.len() >= self.rows);
        assert!(fights.inputs.len() >= inputs && memory.outputs.len() >= self.outputs);
        assert!(!fights.vectors.is_empty() && fights.vectors.end <= VECTORS);

        let offset = fights.vectors.start * size_of::<[C; LANES]>();
        let rows = memory.rows.as_mut_ptr().cast();
        let inputs = fights.inputs.as_ptr().cast::<u8>().wrapping_add(offset);
        let outputs = memory.outputs.as_mut_ptr().cast::<u8>().wrapping_add(offset);
        let faces = &tape.faces[tape.at..tape.end];
        let dice = faces.len() / LANES;

        // SAFETY: the CPU has the level. The emitter holds every row and column that the code touches to the counts
        // that were checked above, and any bits are a valid cell. The code counts off the dice and the vectors.
        let stopped =
            unsafe { function(rows, inputs, outputs, faces.as_ptr(), dice, fights.vectors.len(), place) };

        tape.at += (dice - (stopped >> DICE_SHIFT) as usize) * LANES;
        fights.vectors.start = fights.vectors.end - usize::from((stopped >> VECTORS_SHIFT) as u8);
        Stop::from_bits(stopped as u32)
    }
}
