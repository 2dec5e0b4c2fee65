#include "model/glossary/Table.h"
#include "model/glossary/Terms.h"

#include <llvm/IR/Intrinsics.h>

namespace irloom {

namespace {

/// A name also covers the longer ones that have no entry of their own.
constexpr const char* intrinsicMeanings = R"table(
abs: The size of a signed integer; the flag makes the most negative one poison
smax smin: The greater (max) or lesser (min) of two signed integers
umax umin: The greater (max) or lesser (min) of two unsigned integers
scmp ucmp: Gives -1, 0 or 1 as the first integer is less, equal or greater; signed (s) or unsigned (u)
bitreverse: Reverses the order of the bits
bswap: Reverses the order of the bytes
ctpop: Counts the bits that are 1
ctlz: Counts the zeros above the highest 1; the flag makes 0 poison
cttz: Counts the zeros below the lowest 1; the flag makes 0 poison
clmul: Multiplies without carries, adding by xor
fshl: Shifts two joined integers left and keeps the upper half; with equal operands it rotates
fshr: Shifts two joined integers right and keeps the lower half; with equal operands it rotates
sadd.with.overflow uadd.with.overflow: Adds, and also says whether that overflowed; signed (s) or unsigned (u)
ssub.with.overflow usub.with.overflow: Subtracts, and also says whether that overflowed; signed (s) or unsigned (u)
smul.with.overflow umul.with.overflow: Multiplies, and also says whether that overflowed; signed (s) or unsigned (u)
sadd.sat uadd.sat: Adds, and stays at the end of the range in place of wrapping
ssub.sat usub.sat: Subtracts, and stays at the end of the range in place of wrapping
sshl.sat ushl.sat: Shifts left, and stays at the end of the range in place of losing bits
smul.fix umul.fix: Multiplies fixed-point numbers with so many bits after the point
sdiv.fix udiv.fix: Divides fixed-point numbers with so many bits after the point
fptosi.sat fptoui.sat: Converts to an integer, staying at the end of its range; NaN gives 0
fabs: A floating-point number without its sign
copysign: The first number with the sign of the second
sqrt: The square root
sin cos tan: That function of an angle in radians
asin acos atan: The angle, in radians, that has this sine, cosine or tangent
atan2: The angle of the point with this y and x
sinh cosh tanh: That hyperbolic function
sincos: The sine and the cosine together
sincospi: The sine and the cosine of pi times the operand
exp exp2 exp10: Raises e, 2 or 10 to this power
log log2 log10: The logarithm to base e, 2 or 10
pow: Raises to a floating-point power
powi: Raises to an integer power
ldexp: Multiplies by a power of two
frexp: Splits a number into a fraction and a power of two
modf: Splits a number into its fractional and its whole part
floor: Rounds down to a whole number
ceil: Rounds up to a whole number
trunc: Rounds towards zero to a whole number
round: Rounds to the nearest whole number, halves away from zero
roundeven rint nearbyint: Rounds to the nearest whole number, halves to the even one
lround llround: Rounds to the nearest integer, halves away from zero
lrint llrint: Rounds to the nearest integer, halves to the even one
fma: Multiplies and adds with one rounding
fmuladd: Multiplies and adds, with one rounding or two as suits the target
maxnum minnum: The greater or lesser number; a quiet NaN loses to a number
maximum minimum: The greater or lesser number; a NaN wins, and -0 is below +0
maximumnum minimumnum: The greater or lesser number; any NaN loses to a number, and -0 is below +0
canonicalize: The same number in the target's standard encoding
is.fpclass: Tests whether a number is of one of these kinds, such as NaN, infinite or zero
fptrunc.round: Narrows a floating-point number with this way of rounding
convert.from.fp16 convert.to.fp16: Converts between a number and the bits of a half
arithmetic.fence: Keeps fast-math from regrouping across this value
get.rounding set.rounding: Reads or sets how floating-point results are rounded
get.fpenv set.fpenv reset.fpenv: Reads, sets or resets the floating-point modes and status
get.fpmode set.fpmode reset.fpmode: Reads, sets or resets the floating-point modes
experimental.constrained: The operation of that name, with the rounding mode and floating-point exceptions respected
memcpy: Copies so many bytes to the first address from the second; they may not partly overlap
memmove: Copies so many bytes to the first address from the second; they may overlap
memset: Fills so many bytes with one value
experimental.memset.pattern: Fills memory with so many copies of a value
lifetime.start: The stack variable comes to life here, with nothing in it
lifetime.end: The stack variable is dead from here on, and its room may be used again
invariant.start invariant.end: Between these two, the memory does not change
launder.invariant.group strip.invariant.group: The same address, free of what !invariant.group promised of the old pointer
objectsize: How many bytes the object has from this pointer on, as far as the compiler knows
ptrmask: Clears bits of an address, and keeps the object that the pointer belongs to
prefetch: Hints that this address will soon be needed
load.relative: Loads an offset from a table, and adds it to the table's address
threadlocal.address: The address of this thread's copy of a variable
thread.pointer: The address of this thread's own data
stacksave: Notes how far the stack has grown
stackrestore: Frees the stack back to what stacksave noted
stackaddress sponentry get.dynamic.area.offset: Tells where the stack stands in this function's frame
stackguard stackprotector: Reads or plants the canary that shows a stack overflow
frameaddress: The address of this call's frame, or of a caller's
returnaddress addressofreturnaddress: Where a call will return to, or where that is kept
localescape localrecover localaddress: Lets an exception handler reach the variables of its parent's frame
va_start: Begins a list of the arguments that stand for the ...
va_copy: Copies a list of variadic arguments, with its place
va_end: Ends a list of variadic arguments
assume: Promises that the condition holds; if it does not, that is undefined behaviour
expect: Gives its first operand, and hints that this usually equals the second
is.constant: True if the compiler has found the operand to be a constant
trap: Stops the program at once
debugtrap: Stops in the debugger
ubsantrap: Stops the program because a sanitizer's check has failed
donothing: Does nothing
sideeffect: Does nothing, but counts as an effect, so that an endless loop stays
fake.use: Keeps a value alive up to here, for the debugger
ssa.copy: Gives its operand under a new name
experimental.noalias.scope.decl: Marks where a group of !noalias accesses begins, as at an inlined call
annotation ptr.annotation var.annotation codeview.annotation: Attaches a text for other tools, and changes nothing
dbg: Ties a value or a place to a variable or label of the source
pcmarker pseudoprobe: Marks this place in the code for a profiler or a simulator
readcyclecounter readsteadycounter: Reads the processor's counter of cycles or of time
read_register read_volatile_register write_register: Reads or writes the machine register of that name
clear_cache: Makes code that was just written safe to run
init.trampoline adjust.trampoline: Builds a small function that calls another with a fixed context
call.preallocated: Sets aside, finds or frees the stack memory of a call's arguments
callbr.landingpad: The output of inline assembly on one of its other edges
reloc.none: Makes the linker keep a symbol, and adds no code
eh.typeid.for: The number by which a landing pad tells this type of exception
eh: A step of throwing or catching exceptions that needs the code generator's help
seh: Marks where a scope of Windows' structured exceptions begins or ends
coro.id: Identifies a coroutine, and says how it is to be lowered
coro.begin: Sets up the coroutine's frame, and gives its handle
coro.suspend: Suspends the coroutine; the result says whether it was resumed or destroyed
coro.resume: Continues a suspended coroutine
coro.destroy: Destroys a suspended coroutine
coro.done: Whether the coroutine is at its last suspension
coro.end: The coroutine stops using its frame here
coro.size coro.align: The size or alignment of the coroutine's frame
coro.alloc coro.free: Whether the coroutine's frame must be allocated, and which memory to free
coro.save: From here on the coroutine counts as suspended
coro.promise: Converts between a coroutine's handle and its promise
coro: A part of a coroutine's bookkeeping, which the coroutine passes replace
masked.load masked.store: Loads or stores only the lanes that the mask chooses
masked.gather masked.scatter: Loads or stores each chosen lane at an address of its own
masked.expandload masked.compressstore: Loads or stores the chosen lanes from or to consecutive places
vector.reduce: Combines all lanes of a vector into one value, by the operation of that name
vector.partial.reduce: Adds the lanes of a long vector into those of a shorter one
vector.reverse: Reverses the order of the lanes
vector.extract vector.insert: Takes out or puts in a run of lanes
vector.splice: Takes a run of lanes across two joined vectors
vector: Interleaves the lanes of several vectors, or separates them again
experimental.vector: Packs, searches or counts the chosen lanes of a vector
experimental.cttz.elts: Counts the lanes that are zero before the first that is not
experimental.get.vector.length: How many elements this round of a vector loop is to handle
get.active.lane.mask: A mask of the lanes whose index is still below the limit
loop.dependence: A mask of the lanes in which accesses through two pointers do not conflict
stepvector: The vector 0, 1, 2 and so on
vscale: The factor by which scalable vectors are longer on this machine
vp experimental.vp: The vector operation of that name, on the lanes that a mask and a length choose
matrix: Loads, stores, multiplies or transposes a matrix that is held in a vector
loop.decrement set.loop.iterations start.loop.iterations test: Sets up or counts down the processor's own loop counter
gcroot gcread gcwrite: Tells a garbage collector of a root, a read or a write of a reference
experimental.gc: Lets a garbage collector find and move references at a call
experimental.stackmap experimental.patchpoint: Records where values are at this place, for a runtime that may patch it
experimental.deoptimize: Leaves compiled code for the runtime's interpreter
experimental.guard: Leaves compiled code for the runtime's interpreter unless the condition holds
experimental.widenable.condition: True or false as the optimiser likes, so that it can merge checks
experimental.convergence: A token for the threads that run this code together
type public.type.test icall.branch.funnel: Checks or resolves an indirect call by the !type of its target
instrprof: Counts or records for a profile or for coverage
xray: Logs an event for the XRay tracer
asan hwasan: Checks a memory access for the address sanitizer
allow: Whether a sanitizer's or a runtime's check is to be made here
alloc.token.id: The token of a source type, by which an allocator keeps types apart
preserve: Computes an address, and keeps how for BPF's relocations
protected.field.ptr: The address of a field whose pointer is stored signed or scrambled
ptrauth: Signs, checks or strips the signature in a pointer
objc: Calls the function of that name in the runtime of Objective-C
swift.async.context.addr: Where the frame keeps Swift's asynchronous context
)table";

} // namespace

std::string meaningOfIntrinsic(llvm::StringRef name) {
    static const auto meanings = tableOf(intrinsicMeanings);
    const llvm::Intrinsic::ID id = name.starts_with("llvm.") ? llvm::Intrinsic::lookupIntrinsicID(name) : 0;
    if (id == llvm::Intrinsic::not_intrinsic)
        return {};
    llvm::StringRef key = llvm::Intrinsic::getBaseName(id).split('.').second;
    if (llvm::Intrinsic::isTargetIntrinsic(id))
        return ("An operation that only the target " + key.split('.').first + " has; its manual describes " +
                key.split('.').second)
            .str();
    while (!meanings.contains(key) && key.contains('.'))
        key = key.rsplit('.').first;
    return meanings.lookup(key).str();
}

} // namespace irloom
