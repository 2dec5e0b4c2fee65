#include "model/glossary/Table.h"
#include "model/glossary/Terms.h"

namespace irloom {

llvm::StringRef meaningOfKeyword(llvm::StringRef word) {
    static const auto meanings = tableOf(R"table(
define: Gives a function with its body
declare: Names a function whose body is elsewhere
global: A variable that lasts as long as the program
constant: A global that is never written
poison: The value of a broken promise: it spreads through what uses it, and to branch on it is undefined
undef: Any bits at all, which may differ at each use
null: The pointer to nothing
zeroinitializer: All parts are zero
splat: A vector with this value in every lane
tail: The callee does not use the caller's stack, so the call may become a jump
musttail: The call must become a jump
notail: The call must stay a call
inrange: The result is used only within these offsets
atomic: No other thread sees this access half done
unordered: Atomic, with no promise about order
monotonic: Atomic, and all threads agree on the order of the writes to this one address
acquire: Later accesses see what came before the release that this reads from
release: Earlier accesses are seen by whoever acquires this
acq_rel: Both acquires and releases
seq_cst: Acquires and releases, in one order that all threads agree on
syncscope: The threads with which this synchronises
cleanup: This landing pad is entered for every exception, to clean up
catch: This landing pad handles exceptions of this type
filter: Only exceptions of these types may pass
personality: The routine that decides which landing pad an exception goes to
private: Is seen only in this module, and gets no symbol
internal: Is seen only in this module, like static in C
external: Is defined in another module
available_externally: Is defined elsewhere; this copy is only there to be inlined
linkonce linkonce_odr: Several modules may define it and one copy is kept, if it is used; odr says that they are equivalent
weak weak_odr: Several modules may define it and one copy is kept; odr says that they are equivalent
extern_weak: May be defined nowhere, and is null then
common: A zeroed variable that several modules may define
appending: The linker joins the arrays of this name
dso_local: Is in the same executable or library as its users
dso_preemptable: Another library may replace it at run time
hidden: Is not exported from its shared library
protected: Is exported, but cannot be replaced inside its shared library
dllimport: Comes from a Windows DLL
dllexport: Is exported from a Windows DLL
unnamed_addr: Its address does not matter, so it may be merged with an equal one
local_unnamed_addr: Its address does not matter within this module
thread_local: Each thread has its own
comdat: The linker keeps or drops the members of this group together
section: The section of the object file that it goes into
addrspace: The kind of memory that it lies in, by the target's numbers
ccc: The calling convention of C
fastcc: A calling convention that LLVM chooses for speed
coldcc: A calling convention that is cheap for the caller, for rare calls
tailcc swifttailcc: A calling convention in which tail calls are always jumps
swiftcc: The calling convention of Swift
asm: Assembly that is put into the code as it is
sideeffect: The assembly does more than its constraints say, and must be kept
dbg_declare: The source variable lives in memory at this address
dbg_value: From here on, the source variable has this value
dbg_assign: The source variable is assigned this value here, by the store with the same !DIAssignID
dbg_label: A label of the source stands here
)table");
    return meanings.lookup(word);
}

} // namespace irloom
