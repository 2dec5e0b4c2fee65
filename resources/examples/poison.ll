; How poison arises, spreads and is stopped.
; Step through each pinned run. Then take the freeze out, and see the last one fail.

; irloom: format 1
; irloom: expect @double(50) = 100
; irloom: expect @double(100) = poison
; irloom: expect @double_or_limit(100) = 127
; irloom: expect @lowest_bit(100) = 0

; nsw promises that the sum fits. If it does not, the result is poison, which is no error yet.
define i8 @double(i8 %x) {
entry:
  %sum = add nsw i8 %x, %x
  ret i8 %sum
}

; A select passes poison on only from the side that it chooses.
define i8 @double_or_limit(i8 %x) {
entry:
  %sum = call i8 @double(i8 %x)
  %fits = icmp ult i8 %x, 64
  %result = select i1 %fits, i8 %sum, i8 127
  ret i8 %result
}

; Even poison times 2 is poison. freeze turns it into some fixed value, and twice any value is even.
define i8 @lowest_bit(i8 %x) {
entry:
  %sum = call i8 @double(i8 %x)
  %fixed = freeze i8 %sum
  %twice = mul i8 %fixed, 2
  %bit = and i8 %twice, 1
  ret i8 %bit
}
