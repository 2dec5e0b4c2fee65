#pragma once

// What the stepper supplies to this library, besides the C library.
extern "C" {

/// Moves outwards through the invokes under way to the next catch clause, from a cursor of 0. Gives 0 if none is left.
/// The type is null for a clause that takes everything.
int __irloom_next_clause(unsigned long long* cursor, const void** type);

/// Unwinds to that clause, by way of each cleanup. Call it from the function that found the clause, outside any `try`
/// and with no cleanup pending there.
[[noreturn]] void __irloom_unwind(void* exception, unsigned long long cursor);

/// Ends the run as crashed.
[[noreturn]] void __irloom_abort(const char* sentence);

/// Ends the run with "The stepper does not model <what>."
[[noreturn]] void __irloom_unsupported(const char* what);
}
