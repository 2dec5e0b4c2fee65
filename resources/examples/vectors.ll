; Four lanes at a time: arithmetic, a shuffle and a reduction.

; irloom: format 1
; irloom: expect @dot(<1, 2, 3, 4>, <5, 6, 7, 8>) = 70
; irloom: expect @is_palindrome(<1, 2, 2, 1>) = true
; irloom: expect @is_palindrome(<1, 2, 3, 1>) = false

define i32 @dot(<4 x i32> %a, <4 x i32> %b) {
entry:
  ; The ordinary opcodes work lane by lane.
  %products = mul <4 x i32> %a, %b
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %products)
  ret i32 %sum
}

define i1 @is_palindrome(<4 x i32> %v) {
entry:
  ; The mask says which lane goes to each place.
  %reversed = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %same = icmp eq <4 x i32> %v, %reversed
  %all = call i1 @llvm.vector.reduce.and.v4i1(<4 x i1> %same)
  ret i1 %all
}

declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)

declare i1 @llvm.vector.reduce.and.v4i1(<4 x i1>)
