#include "model/edits/EntryEdits.h"
#include "model/edits/FunctionEdits.h"
#include "model/edits/GlobalEdits.h"
#include "model/edits/module/BodyEdits.h"
#include "model/edits/module/FunctionProperties.h"
#include "model/edits/module/Linkage.h"
#include "model/edits/module/SetTarget.h"
#include "model/edits/module/StructEdits.h"
#include "model/edits/module/VariableEdits.h"
#include "model/text/Fragments.h"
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

Edit attributeEdit(Dice& d) {
    const char* text = d.among(std::array{"", "nounwind", "cold memory(read)", R"("key"="value")", "builtin"});
    const llvm::AttributeSet attributes = llvm::cantFail(parseAttributes(d.snapshot(), text));
    return SetAttributes{d.function(), llvm::AttributeList::get(d.snapshot().context(), attributes, {}, {})};
}

Edit contentsEdit(Dice& d) {
    llvm::Constant* value = d.constant();
    return SetContents{d.global(), d.oneIn(4) ? d.type() : value->getType(), d.oneIn(4) ? nullptr : value};
}

Edit structEdit(Dice& d) {
    const auto& structs = d.snapshot().annotations().structs;
    if (structs.empty() || d.oneIn(3))
        return AddStruct{d.name(), d.oneIn(4) ? nullptr : llvm::StructType::get(d.constant()->getType())};
    const std::string name = d.among(structs)->getName().str();
    return d.oneIn(2) ? Edit(RenameStruct{name, d.name()}) : Edit(DeleteStruct{name});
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
        [](Dice& d) -> Edit { return SetLinkage{d.global(), Linkage(d.below(llvm::GlobalValue::CommonLinkage + 1))}; },
        [](Dice& d) -> Edit { return SetConvention{d.function(), d.among(std::array{0U, 8U, 9U, 200U})}; },
        attributeEdit,
        [](Dice& d) -> Edit { return SetCollector{d.function(), d.name()}; },
        [](Dice& d) -> Edit { return SetPersonality{d.function(), d.snapshot().find(d.global())}; },
        [](Dice& d) -> Edit {
            return d.oneIn(4) ? Edit(RemoveBody{d.function()}) : Edit(AddBody{d.global().as<FunctionId>()});
        },
        [](Dice& d) -> Edit { return DuplicateFunction{d.function()}; },
        [](Dice& d) -> Edit { return AddVariable{d.name(), d.constant(), d.oneIn(2)}; },
        contentsEdit,
        [](Dice& d) -> Edit { return SetConstness{d.global(), d.oneIn(2)}; },
        [](Dice& d) -> Edit { return SetVariableAlignment{d.global(), llvm::MaybeAlign(d.below(3) * 8)}; },
        structEdit,
        [](Dice& d) -> Edit { return SetTarget{d.name(), d.among(std::array{"", "e-p:32:32", "E-i64:64", "x"})}; },
        [](Dice& d) -> Edit { return AddPhiEntry{d.instruction()}; },
        [](Dice& d) -> Edit { return SetPhiBlock{d.slot(), d.block()}; },
        [](Dice& d) -> Edit { return AddFilter{d.instruction()}; },
    };
}

} // namespace irloom
