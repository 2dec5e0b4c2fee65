#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/calls/ParameterEdits.h"
#include "model/edits/module/BodyEdits.h"
#include "model/edits/module/FunctionProperties.h"
#include "model/text/Fragments.h"
#include "views/dialogs/SignatureDialog.h"
#include "views/inspector/Sheets.h"

namespace irloom {

namespace {

void addSignatureButton(Sheet& sheet, const llvm::Function& function) {
    Editor& editor = sheet.editor();
    sheet.addButton(Sheet::tr("Change signature…"), [&sheet, &editor, id = editor.snapshot().idOf(&function)] {
        SignatureDialog::change(editor, id, sheet.window());
    });
}

std::function<Edit(llvm::AttributeList)> settingAttributes(FunctionId function) {
    return [function](llvm::AttributeList list) { return SetAttributes{function, list}; };
}

void addCollector(Sheet& sheet, const llvm::Function& function, FunctionId id) {
    sheet.addText(
        {Sheet::tr("GC"), function.hasGC() ? textOf(function.getGC()) : QString(),
         [&sheet, id](const QString& text) { return sheet.applying(SetCollector{id, text.trimmed().toStdString()})(); },
         [] { return QStringList{"coreclr", "erlang", "ocaml", "shadow-stack", "statepoint-example"}; },
         Sheet::tr("no garbage collector")});
}

llvm::Expected<Edit> settingPersonality(const Snapshot& snapshot, FunctionId function, const QString& text) {
    SetPersonality edit{function};
    if (!text.isEmpty())
        IRLOOM_TRY(parseConstant(snapshot, llvm::PointerType::getUnqual(snapshot.context()), text.toStdString())
                       .moveInto(edit.personality));
    return edit;
}

void addPersonality(Sheet& sheet, const llvm::Function& function, FunctionId id) {
    const Editor& editor = sheet.editor();
    const auto suggestions = [&editor] {
        QStringList names;
        for (const llvm::Function& each : editor.snapshot().module())
            names << textOf(nameOf(each));
        return names;
    };
    sheet.addText({Sheet::tr("Personality"),
                   function.hasPersonalityFn() ? textOf(nameOf(*function.getPersonalityFn())) : QString(),
                   [&sheet, &editor, id](const QString& text) {
                       return sheet.apply(settingPersonality(editor.snapshot(), id, text.trimmed()));
                   },
                   suggestions, Sheet::tr("@function, for exceptions")});
}

void addDetails(Sheet& sheet, const llvm::Function& function, FunctionId id) {
    sheet.addSection(Sheet::tr("Details"));
    addLinkage(sheet, function);
    addConvention(sheet, function.getCallingConv(), [id](unsigned chosen) { return SetConvention{id, chosen}; });
    addCollector(sheet, function, id);
    if (!function.empty())
        addPersonality(sheet, function, id);
    addAllAttributes(sheet, function.getAttributes(), function.getReturnType(), function.getFunctionType()->params(),
                     settingAttributes(id));
}

} // namespace

void fillForArgument(Sheet& sheet, const llvm::Argument& argument) {
    const llvm::Function& function = *argument.getParent();
    sheet.addHeading(Sheet::tr("argument"), Sheet::tr("a value that the caller passes; drag it onto an operand"));
    addName(sheet, argument);
    sheet.addFact(Sheet::tr("Type"), textOf(nameOf(*argument.getType())));
    addAttributes(sheet, Sheet::tr("Attributes"), function.getAttributes(),
                  llvm::AttributeList::FirstArgIndex + argument.getArgNo(), argument.getType(),
                  settingAttributes(sheet.editor().snapshot().idOf(&function)));
    addUsers(sheet, Sheet::tr("Used by"), argument);
    const ArgumentId id = sheet.editor().snapshot().idOf(&argument);
    sheet.addButtons({{Sheet::tr("Move left"), MoveParameter{id, -1}},
                      {Sheet::tr("Move right"), MoveParameter{id, 1}},
                      {Sheet::tr("Remove"), RemoveParameter{id}}});
    addSignatureButton(sheet, function);
}

void fillForFunction(Sheet& sheet, const llvm::Function& function) {
    const FunctionId id = sheet.editor().snapshot().idOf(&function);
    if (function.empty())
        sheet.addHeading("declare", Sheet::tr("a function whose body is elsewhere"));
    else
        sheet.addHeading("define", Sheet::tr("a function with a body"));
    addName(sheet, function);
    sheet.addFact(Sheet::tr("Type"), textOf(nameOf(*function.getFunctionType())));
    addUsers(sheet, Sheet::tr("Used in"), function);
    if (function.isIntrinsic())
        return;
    addSignatureButton(sheet, function);
    sheet.addButtons({{Sheet::tr("Duplicate"), DuplicateFunction{id}},
                      {Sheet::tr("Add body"), AddBody{id}},
                      {Sheet::tr("Remove body"), RemoveBody{id}}});
    addDetails(sheet, function, id);
}

} // namespace irloom
