define i1 @tgt(i1 %a, i1 %b) {
entry:
  %b.frozen = freeze i1 %b
  %both = and i1 %a, %b.frozen
  ret i1 %both
}
