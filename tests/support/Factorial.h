#pragma once

#include <string>

namespace irloom {

/// A function that returns the factorial of `n`, which is a parameter in `signature` or a number.
inline std::string factorialOf(const std::string& n, const std::string& signature) {
    return "define i32 " + signature + R"( {
entry:
  br label %loop

loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %acc = phi i32 [ 1, %entry ], [ %prod, %loop ]
  %prod = mul i32 %acc, %i
  %next = add i32 %i, 1
  %more = icmp sle i32 %next, )" +
           n + R"(
  br i1 %more, label %loop, label %done

done:
  ret i32 %prod
}
)";
}

} // namespace irloom
