#include "model/glossary/Table.h"
#include "model/glossary/Terms.h"

namespace irloom {

llvm::StringRef meaningOfMetadata(llvm::StringRef name) {
    static const auto meanings = tableOf(R"table(
dbg: The place in the source that this came from
tbaa: The source type of this access; accesses of unrelated types are taken not to overlap
tbaa.struct: The source types of the fields that this copy moves
prof: How often this ran or each way was taken, as measured or guessed
fpmath: The result may be off by so many units in the last place
range: The value lies in one of these ranges, or else it is poison
invariant.load: The memory holds the same value wherever it can be read
alias.scope: The groups that this access belongs to, for !noalias to name
noalias: This access does not overlap those of these groups
noalias.addrspace: The memory that is accessed lies in none of these address spaces
nontemporal: The data will not be needed again soon, so it need not be cached
llvm.mem.parallel_loop_access: This access does not depend on other rounds of the loop; an older form of !llvm.access.group
nonnull: The pointer that is loaded is not null, or else it is poison
dereferenceable: So many bytes can be read through the resulting pointer
dereferenceable_or_null: The resulting pointer is null, or so many bytes can be read through it
make.implicit: This test for null may be left to the fault of the access behind it
unpredictable: The processor cannot predict this choice, so code with no branch is better
invariant.group: Accesses of this group through the same pointer see the same value, as with a vtable
align: The pointer that is loaded is a multiple of this, or else it is poison
llvm.loop: Facts and wishes about the loop that this branch closes, such as to unroll it
type: The types that this vtable or function counts as, for checking and resolving indirect calls
section_prefix: Goes into a section with this prefix, such as hot or unlikely
absolute_symbol: The symbol's address is a fixed number in this range
associated: The linker keeps this global only if it keeps that one
callees: This indirect call reaches one of these functions
irr_loop: How often this entry of an irreducible loop ran
llvm.access.group: The group of this access, which a loop can declare free of dependences between rounds
callback: This function calls one of its arguments, and passes it these others
llvm.preserve.access.index: The source type in which this field or element is reached, for BPF's relocations
vcall_visibility: How far away virtual calls through this vtable can be
noundef: The value that is loaded is fully defined, or else that is undefined behaviour
annotation: A label by which remarks count this instruction
nosanitize: Sanitizers add no check here
func_sanitize: The function's type, for the check of indirect calls
exclude: The global's section is left out of the linked program
memprof: How the memory of this allocation was used in a profile, by call stack
callsite: Identifies this call in the stacks of a memory profile
kcfi_type: A hash of the function's type, which indirect calls check
pcsections: The address of this code is listed in these sections
DIAssignID: Ties this store to the debug record of the assignment that it makes
coro.outside.frame: This variable stays out of the coroutine's frame
mmra: Tags that relax which atomic operations are ordered with this one
callee_type: The types of function that this indirect call can reach
nofree: The object that this pointer leads to is not freed from here on
captures: Says what of the stored pointer can be used by whoever loads it
alloc_token: The source type that this call allocates
implicit.ref: The linker keeps these globals as long as it keeps this one
srcloc: Where in the source this inline assembly stands, for its error messages
heapallocsite: The source type that this call allocates, for debuggers
llvm.dbg.cu: Lists the source files that have debug info
llvm.ident: Names the compiler that made the module
llvm.module.flags: Settings of the whole module, each with a rule for linking
llvm.errno.tbaa: The source types through which errno is accessed
irloom.open: Marks a block that has no terminator yet
irloom.hole: Marks an instruction whose operands are not all chosen yet
DILocation: A line and a column in a scope of the source
DISubprogram: Describes a function of the source
DICompileUnit: Describes one source file that was compiled, and how
DIFile: Names a source file
DILexicalBlock DILexicalBlockFile: A nested scope of the source
DILocalVariable: Describes a variable or a parameter of the source
DIGlobalVariable DIGlobalVariableExpression: Describes a global variable of the source
DIBasicType: A built-in type of the source, such as int
DIDerivedType: A pointer, a typedef, a qualified type or a member
DICompositeType: A struct, class, union, enum or array of the source
DISubroutineType: The type of a function of the source
DISubrange: The bounds of an array
DIEnumerator: A named value of an enum
DIExpression: How to compute a variable's value or place from the operand
DIArgList: The values from which one variable is computed
DINamespace: A namespace or module of the source
DIImportedEntity: A name that the source brings in from elsewhere, as by using
DITemplateTypeParameter DITemplateValueParameter: An argument of a template
DILabel: A label of the source
)table");
    return meanings.lookup(name);
}

} // namespace irloom
