#include "model/edits/FunctionEdits.h"
#include "model/edits/GlobalEdits.h"
#include "tests/model/random/RandomEdits.h"

namespace irloom {

namespace {

Signature alteredSignature(Dice& d, FunctionId id) {
    const llvm::Function* function = d.snapshot().find(id);
    Signature signature = function ? signatureOf(*function) : Signature{d.name(), d.type()};
    if (d.oneIn(3))
        signature.result = d.type();
    if (d.oneIn(2))
        signature.parameters.push_back({d.type(), d.name()});
    if (d.oneIn(3))
        std::ranges::reverse(signature.parameters);
    if (d.oneIn(3) && !signature.parameters.empty())
        signature.parameters.pop_back();
    signature.isVariadic ^= d.oneIn(6);
    return signature;
}

} // namespace

EditMakers moduleEditMakers() {
    return {
        [](Dice& d) -> Edit { return AddFunction{alteredSignature(d, {}), d.oneIn(3)}; },
        [](Dice& d) -> Edit {
            const FunctionId id = d.function();
            return ChangeSignature{id, alteredSignature(d, id)};
        },
        [](Dice& d) -> Edit { return AddString{d.name(), d.name()}; },
    };
}

} // namespace irloom
