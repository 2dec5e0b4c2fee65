#include "tests/codegen/step/RandomProgram.h"

#include <rapidcheck.h>

namespace irloom {

namespace {

int below(int limit) {
    return *rc::gen::resize(100, rc::gen::inRange(0, limit));
}

/// Each defines `$r` from the values `$a` and `$b`, all of type `$t`.
const std::vector<std::string> forms = {
    "$r = add $t $a, $b",
    "$r = sub $t $a, $b",
    "$r = mul $t $a, $b",
    "$r = xor $t $a, $b",
    "$r = add nsw $t $a, $b",
    "$r.d = or $t $b, 1\n$r = udiv $t $a, $r.d",
    "$r.d = or $t $b, 1\n$r = srem $t $a, $r.d",
    "$r.n = and $t $b, 3\n$r = shl $t $a, $r.n",
    "$r.n = and $t $b, 3\n$r = ashr $t $a, $r.n",
    "$r.c = icmp slt $t $a, $b\n$r = select i1 $r.c, $t $a, $t $b",
    "$r.s = trunc $t $a to i3\n$r = sext i3 $r.s to $t",
    "store $t $a, ptr %slot\n$r = load $t, ptr %slot",
    "$r = call $t @llvm.fshl.$t($t $a, $t $b, $t $a)",
    "$r = call $t @llvm.sadd.sat.$t($t $a, $t $b)",
    "$r = call $t @llvm.ctlz.$t($t $a, i1 false)",
    "$r = call $t @twice($t $a)",
    "$r = call $t @llvm.bitreverse.$t($t $a)",
    ("$r.o = call {$t, i1} @llvm.umul.with.overflow.$t($t $a, $t $b)\n$r.c = extractvalue {$t, i1} $r.o, 1\n$r = "
     "select "
     "i1 $r.c, $t $a, $t $b"),
    "$r.f = sitofp $t $a to double\n$r.g = fmul double $r.f, 0.75\n$r = call $t @llvm.fptosi.sat.$t.f64(double $r.g)",
    ("$r.v = insertelement <2 x $t> splat ($t 3), $t $a, i32 1\n$r = call $t @llvm.vector.reduce.mul.v2$t(<2 x $t> "
     "$r.v)"),
    "$r.k = and i32 %i, 3\n$r.p = getelementptr inbounds $t, ptr @table, i32 $r.k\n$r = call $t @swap(ptr $r.p, $t $a)",
    ("$r.h = call ptr @malloc(i64 32)\nstore $t $a, ptr $r.h\nstore ptr $r.h, ptr %holder\n"
     "$r.q = load ptr, ptr %holder\n$r = call $t @swap(ptr $r.q, $t $b)\ncall void @free(ptr $r.h)"),
};

std::string filled(std::string text, const std::map<std::string, std::string>& values) {
    for (const auto& [mark, value] : values) {
        for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
            text.replace(at, mark.size(), value);
    }
    return text;
}

} // namespace

std::string randomProgram() {
    constexpr std::array widths = {7, 8, 16, 32, 33, 64, 65, 128};
    const std::string type = "i" + std::to_string(widths.at(below(widths.size())));
    std::vector<std::string> values = {"%x", "%y", std::to_string(below(120) - 60)};
    const auto anyValue = [&] { return values[below(static_cast<int>(values.size()))]; };
    std::string body;
    for (int line = 3 + below(12); line > 0; --line) {
        const std::string& form = forms[below(static_cast<int>(forms.size()))];
        const std::string result = "%v" + std::to_string(line);
        body += filled(form, {{"$r", result}, {"$a", values.back()}, {"$b", anyValue()}}) + "\n";
        values.push_back(result);
    }
    return filled(R"(
define $t @twice($t %n) {
  %r = add $t %n, %n
  ret $t %r
}
@table = global [4 x $t] zeroinitializer
declare ptr @malloc(i64)
declare void @free(ptr)
define $t @swap(ptr noalias captures(none) %p, $t %new) memory(argmem: readwrite) {
  %old = load $t, ptr %p
  store $t %new, ptr %p
  ret $t %old
}
define $t @f() {
entry:
  %slot = alloca $t
  %holder = alloca ptr
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi $t [ 37, %entry ], [ %sum, %loop ]
  %y = phi $t [ -11, %entry ], [ %x, %loop ]
$body
  %sum = add $t %v1, %y
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %done
done:
  ret $t %sum
})",
                  {{"$body", body}, {"$t", type}});
}

} // namespace irloom
