//! A program with no standard library. It verifies the replay on its standard input.
//!
//! The engine asks only for an allocator. Here that and the two streams come from the C library, and
//! on a microcontroller they would be a heap and a serial port.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::{format, string::String, vec::Vec};
use core::alloc::{GlobalAlloc, Layout};

use hop::Hop;
use ressort_core::Diagnostic;
use ressort_core::replay::verify;
use ressort_formats::{decode_unfinished, rr};

#[link(name = "c")]
unsafe extern "C" {
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn free(memory: *mut u8);
    fn read(stream: i32, bytes: *mut u8, count: usize) -> isize;
    fn write(stream: i32, bytes: *const u8, count: usize) -> isize;
    safe fn abort() -> !;
}

struct Heap;

// SAFETY: `aligned_alloc` gives null or memory that fits the layout, and `free` takes that back.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let alignment = layout.align().max(size_of::<usize>());
        unsafe { aligned_alloc(alignment, layout.size().next_multiple_of(alignment)) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        unsafe { free(memory) }
    }
}

#[global_allocator]
static HEAP: Heap = Heap;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}

// A desktop's `alloc` is built to unwind, so the linker wants these two. Nothing calls them.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_Resume() -> ! {
    abort()
}

fn input() -> Vec<u8> {
    let (mut all, mut piece) = (Vec::new(), [0; 4096]);
    // SAFETY: the count is the length of the buffer.
    while let count @ 1.. = unsafe { read(0, piece.as_mut_ptr(), piece.len()) } {
        all.extend(&piece[..count as usize]);
    }
    all
}

fn check(bytes: &[u8]) -> Result<(i32, String), Diagnostic> {
    let verdict =
        verify::<Hop>(&rr::parse_for::<Hop>(&decode_unfinished(bytes)?)?, &[hop::scene()?])?;
    Ok(if verdict.verified() {
        (0, format!("verified {}\n", verdict.checksum))
    } else {
        (90, "not verified\n".into())
    })
}

#[unsafe(no_mangle)]
extern "C" fn main(_: i32, _: *const *const u8) -> i32 {
    let (status, words) = check(&input()).unwrap_or_else(|error| (1, format!("error: {error}\n")));
    // SAFETY: the count is the length of the text.
    unsafe { write(1, words.as_ptr(), words.len()) };
    status
}
