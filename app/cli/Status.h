#pragma once

/// The exit statuses of every subcommand but `run`.
namespace irloom::status {
inline constexpr int fine = 0;
/// The input has errors, is not IR, or passes a limit.
inline constexpr int badInput = 1;
/// Also for a file that cannot be opened or written.
inline constexpr int usage = 2;
/// `prove` has neither a proof nor a counterexample.
inline constexpr int undecided = 3;
} // namespace irloom::status
