#include "model/glossary/Table.h"
#include "model/glossary/Terms.h"

namespace irloom {

llvm::StringRef meaningOfAttribute(llvm::StringRef name) {
    static const auto meanings = tableOf(R"table(
align: The address is a multiple of this many bytes
alignstack: The stack, or this argument's place on it, is aligned to this many bytes
allocalign: This argument says how the allocated block is aligned
allockind: Says what this allocator does: makes, resizes or frees a block, zeroed or not
allocptr: This argument is the block that the allocator resizes or frees
allocsize: The size of the block that is returned is the argument with this index, or the product of two
alloc-family: Allocators of one family free each other's blocks
allow_direct_access_in_hot_patch_function: A hot-patched function may use this global without going through a pointer
alwaysinline: Calls of it are inlined whatever that costs
builtin: This call may be treated as the library's function, even if its declaration says nobuiltin
byref: The pointer stands for an argument of this type that lies in memory; no copy is made
byval: The callee gets its own copy of the value of this type that the pointer leads to
captures: Says what of the pointer may outlive the call: its address, the right to access through it, or none
cold: Is seldom called, so paths that lead to it count as unlikely
convergent: Threads run it together, so it may not be moved under other conditions
coro_elide_safe: The coroutine that this call starts ends before its caller, so its frame can lie in the caller's
coro_only_destroy_when_complete: The coroutine is destroyed only at its last suspension
dead_on_return: The caller does not rely on what this memory holds after the call returns
dead_on_unwind: The caller does not rely on what this memory holds if the call throws
denormal-fp-math denormal-fp-math-f32: Says whether the tiniest floating-point numbers may be flushed to zero
dereferenceable: So many bytes can be read through the pointer without a fault
dereferenceable_or_null: The pointer is null, or so many bytes can be read through it without a fault
disable_sanitizer_instrumentation: No sanitizer adds anything to it
elementtype: Tells an intrinsic or inline assembly what type the pointer leads to
fn_ret_thunk_extern: It returns by jumping to a routine that is defined elsewhere, against speculation attacks
frame-pointer: Says which functions keep a register that points to their frame
hot: Is called often, and is worth optimising hard
hybrid_patchable: On ARM64EC, gets an x86-64 entry that can be patched at run time
immarg: This argument of an intrinsic must be a literal constant
inalloca: The pointer leads to the arguments as they lie on the stack, built there by the caller
initializes: These ranges of bytes are written before they are read
inlinehint: The source asked for inlining, which makes it a little more likely
inreg: Is passed in a register, in a way that the target defines
jumptable: Its address is taken through a table of jumps
less-precise-fpmad: A multiply and add may be done by a less exact instruction
loader-replaceable: The Windows loader may put another function in its place
marked_for_windows_hot_patching: Is compiled so that it can replace its namesake in a running program
memory: Says which memory it may read or write: none, only what its arguments lead to, or more
min-legal-vector-width: Vectors up to this many bits must not be split when they are passed
minsize: Is made as small as can be, at any cost in speed
mustprogress: Must return, throw or have a side effect in the end, so an endless silent loop in it is undefined
naked: Gets no code to set up or take down its frame
nest: This argument is the context that a trampoline passes to a nested function
no-infs-fp-math: Its floating-point values are taken never to be infinite
no-inline-line-tables: When it is inlined, its code gets the line of the call
no-jump-tables: Its switches are not compiled to tables of addresses
no-nans-fp-math: Its floating-point values are taken never to be NaN
no-signed-zeros-fp-math: The sign of a zero does not matter in it
no-trapping-math: Floating-point operations are taken not to trap
noalias: Memory that is changed in the call and reached through this pointer is reached no other way; as a result, a fresh block
nobuiltin: Is not to be taken for the library's function of that name
nocallback: Does not call back into this module
nocapture: The callee keeps no copy of the pointer; now spelled captures(none)
nocf_check: Needs no mark or check against hijacked indirect jumps
nocreateundeforpoison: Gives undef or poison only if an argument is one
nodivergencesource: Threads that pass the same arguments get the same result
noduplicate: A call of it may not be copied, as unrolling would
noext: This integer is passed without being widened
nofpclass: The value is none of these kinds of floating-point number, or else it is poison
nofree: Frees no memory that existed before the call
noimplicitfloat: Floating-point and vector registers are not used unless the code asks for them
noinline: Is never inlined
nomerge: Calls of it are never merged into one, so each keeps its own place for a debugger
nonlazybind: Its address is looked up when the program starts, not at the first call
nonnull: The pointer is not null, or else it is poison
noprofile: Gets no counters for profiling, and is not inlined into functions that do
norecurse: Never calls itself, even through other functions
noredzone: Does not use the memory just below the stack pointer
noreturn: Never returns to its caller, though it may throw
nosanitize_bounds: Gets no checks of bounds from the sanitizer
nosanitize_coverage: Gets no coverage counters from the sanitizer
nosync: Does not synchronise with other threads
noundef: The value is fully defined: poison or an undefined bit here is undefined behaviour
nounwind: Never throws an exception
null_pointer_is_valid: In it, address 0 may be read and written
optdebug: Is optimised only in ways that keep it easy to debug
optforfuzzing: Keeps its branches, so that a fuzzer sees them
optnone: Most passes leave it alone
optsize: Is optimised for size more than for speed
preallocated: The argument lies in stack memory that llvm.call.preallocated.setup has set aside
presplitcoroutine: Is a coroutine that has not been split into its parts yet
probe-stack: Names how a large frame touches each page of the stack as it grows
profile-sample-accurate: Code for which the profile has no samples counts as cold
range: The value is at least the first number and below the second, wrapping round, or else it is poison
readnone: Nothing is read or written through this pointer
readonly: Nothing is written through this pointer
returned: The function returns this very argument
returns_twice: May return more than once, as setjmp does
safestack: Variables that might overflow are kept on a stack of their own
sanitize_address: Gets AddressSanitizer's checks for accesses out of bounds or after a free
sanitize_alloc_token: Its allocations are given a token that tells of their type
sanitize_hwaddress: Gets checks of addresses that use tags in pointers
sanitize_memory: Gets MemorySanitizer's checks for uses of uninitialised memory
sanitize_memtag: Its stack is guarded by the processor's memory tags
sanitize_numerical_stability: Its floating-point results are checked against more exact ones
sanitize_realtime: Is checked at run time for calls that can block
sanitize_realtime_blocking: Counts as blocking for the real-time sanitizer
sanitize_thread: Gets ThreadSanitizer's checks for data races
sanitize_type: Gets checks for accesses through the wrong type
shadowcallstack: Its return address is also kept on a second, protected stack
signext: This integer is widened with its sign when it is passed
skipprofile: Gets no counters for profiling, but may be inlined into functions that do
speculatable: Has no effect and no undefined behaviour, so it may be called even where the code would not call it
speculative_load_hardening: Its loads are guarded against leaks through speculation
sret: The pointer leads to where the result, of this type, is to be written
ssp: Gets a canary against stack overflows if it has a larger array of characters
sspreq: Always gets a canary against stack overflows
sspstrong: Gets a canary against stack overflows if it has any array, or takes a variable's address
stack-protector-buffer-size: Arrays of this many bytes and more call for a canary
strictfp: The rounding mode and floating-point exceptions matter here
swiftasync: This argument is Swift's asynchronous context, in its own register
swifterror: This pointer carries Swift's thrown error, in its own register
swiftself: This argument is Swift's self, in its own register
target-cpu: The processor whose instructions may be used
target-features: The extensions of the instruction set that may (+) and may not (-) be used
tune-cpu: The processor for which instructions are chosen and ordered
use-sample-profile: Is optimised by a sampled profile
uwtable: Gets a table for unwinding the stack even if it never throws
vscale_range: The least and the greatest factor that scalable vectors may have at run time
willreturn: Comes back in the end, by returning or by throwing
writable: The dereferenceable bytes can also be written without a fault or a race
writeonly: Nothing is read through this pointer
zeroext: This integer is widened with zeros when it is passed
)table");
    return meanings.lookup(name);
}

} // namespace irloom
