#include "model/catalogue/Predicates.h"

namespace irloom {

std::span<const PredicateInfo> predicatesOf(Opcode opcode) {
    using enum llvm::CmpInst::Predicate;
    static const std::vector<PredicateInfo> integers{
        {ICMP_EQ, "equal"},       {ICMP_NE, "not equal"},   {ICMP_SLT, "signed <"},   {ICMP_SLE, "signed <="},
        {ICMP_SGT, "signed >"},   {ICMP_SGE, "signed >="},  {ICMP_ULT, "unsigned <"}, {ICMP_ULE, "unsigned <="},
        {ICMP_UGT, "unsigned >"}, {ICMP_UGE, "unsigned >="}};
    static const std::vector<PredicateInfo> floats{{FCMP_OEQ, "equal"},
                                                   {FCMP_ONE, "not equal, no NaN"},
                                                   {FCMP_OLT, "<"},
                                                   {FCMP_OLE, "<="},
                                                   {FCMP_OGT, ">"},
                                                   {FCMP_OGE, ">="},
                                                   {FCMP_ORD, "no NaN"},
                                                   {FCMP_UEQ, "equal, or NaN"},
                                                   {FCMP_UNE, "not equal, or NaN"},
                                                   {FCMP_ULT, "<, or NaN"},
                                                   {FCMP_ULE, "<=, or NaN"},
                                                   {FCMP_UGT, ">, or NaN"},
                                                   {FCMP_UGE, ">=, or NaN"},
                                                   {FCMP_UNO, "either is NaN"},
                                                   {FCMP_TRUE, "always"},
                                                   {FCMP_FALSE, "never"}};
    return opcode == Opcode::ICmp ? integers : floats;
}

} // namespace irloom
