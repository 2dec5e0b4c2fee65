; A rewrite that every test passes, and that is wrong.

; irloom: format 1
; irloom: title Proving a peephole
; irloom: task @tgt is to replace the select of @src with an “and”. On true and false they agree, yet the badge says Refuted.
; irloom: task 1. Press “Step both”, then F11. A select ignores poison in the arm that it does not choose; “and” passes it on.
; irloom: task 2. Stop the poison by passing %b through a freeze. Type that yourself, or take the repair under the badge.
; irloom: expect @tgt(true, true) = true
; irloom: expect @tgt(true, false) = false
; irloom: expect @tgt(false, true) = false
; irloom: refines @tgt @src
; irloom: forbid select br switch
; irloom: solve @tgt

define i1 @tgt(i1 %a, i1 %b) {
entry:
  %both = and i1 %a, %b
  ret i1 %both
}

define i1 @src(i1 %a, i1 %b) {
entry:
  %both = select i1 %a, i1 %b, i1 false
  ret i1 %both
}
