#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/module/Linkage.h"
#include "model/edits/module/VariableEdits.h"
#include "model/text/Fragments.h"
#include "model/text/Literals.h"
#include "views/inspector/Sheets.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace irloom {

namespace {

/// Longer than this, a value is no longer something to edit in one line.
constexpr qsizetype longestField = 20'000;

/// What `parseStringBytes` reads back as the same bytes.
QString editableString(llvm::StringRef bytes) {
    const auto* start = bytes.bytes_begin();
    const bool isText = llvm::isLegalUTF8String(&start, bytes.bytes_end()) != 0U;
    std::string text;
    for (const char byte : bytes) {
        if (const std::size_t known = llvm::StringRef("\n\t\r\\").find(byte); known != llvm::StringRef::npos)
            text += {'\\', "ntr\\"[known]};
        else if (llvm::isPrint(byte) || (isText && !llvm::isASCII(byte)))
            text += byte;
        else
            text += "\\" + llvm::toHex(llvm::StringRef(&byte, 1));
    }
    return textOf(text);
}

void addUnlessHuge(Sheet& sheet, const Sheet::Field& field) {
    if (field.text.size() > longestField)
        sheet.addFact(field.name, Sheet::tr("too long to show here; see the text"));
    else
        sheet.addText(field);
}

void addString(Sheet& sheet, const llvm::GlobalVariable& variable, const std::string& bytes) {
    addUnlessHuge(sheet, {Sheet::tr("Text"), editableString(bytes), [&sheet, &variable](const QString& text) {
                              Editor& editor = sheet.editor();
                              return editor.apply(
                                  rewording(editor.snapshot(), variable, parseStringBytes(text.toStdString())));
                          }});
}

/// The text may begin with a type of its own, so that an array can change its length.
llvm::Expected<Edit> settingValue(const Snapshot& snapshot, const llvm::GlobalVariable& variable,
                                  llvm::StringRef text) {
    SetContents edit{snapshot.idOf(&variable), variable.getValueType()};
    llvm::StringRef rest = text;
    if (const auto own = llvm::expectedToOptional(takeType(snapshot, rest)); own && !rest.empty()) {
        edit.type = *own;
        text = rest;
    }
    if (!text.empty())
        IRLOOM_TRY(parseConstant(snapshot, edit.type, text).moveInto(edit.initializer));
    return edit;
}

void addContents(Sheet& sheet, const llvm::GlobalVariable& variable) {
    Editor& editor = sheet.editor();
    sheet.addType(Sheet::tr("Type"), *variable.getValueType(), [&sheet, &editor, &variable](llvm::Type* type) {
        return sheet.apply(retyping(editor.snapshot(), variable, type));
    });
    const auto commit = [&sheet, &editor, &variable](const QString& text) {
        return sheet.apply(settingValue(editor.snapshot(), variable, text.trimmed().toStdString()));
    };
    addUnlessHuge(sheet, {Sheet::tr("Value"),
                          variable.hasInitializer() ? textOf(nameOf(*variable.getInitializer())) : QString(), commit,
                          [] { return QStringList{"zeroinitializer"}; }, Sheet::tr("defined elsewhere")});
}

void fillForVariable(Sheet& sheet, const llvm::GlobalVariable& variable) {
    const GlobalId id = sheet.editor().snapshot().idOf(&variable);
    const std::optional<std::string> bytes = stringIn(variable);
    if (bytes)
        sheet.addHeading("string", Sheet::tr("bytes in memory; the length follows the text"));
    else
        sheet.addHeading("global", Sheet::tr("memory that lasts for the whole run; its name is its address"));
    addName(sheet, variable);
    if (bytes)
        addString(sheet, variable, *bytes);
    addContents(sheet, variable);
    sheet.addToggles(Sheet::tr("Flags"), {{"constant", Sheet::tr("Nothing may store to it"), variable.isConstant(),
                                           sheet.applying(SetConstness{id, !variable.isConstant()})}});
    addUsers(sheet, Sheet::tr("Used in"), variable);
    addLayout(sheet, *variable.getValueType());
    sheet.addSection(Sheet::tr("Details"));
    addLinkage(sheet, variable);
    addAlignment(sheet, variable.getAlign(),
                 [id](llvm::MaybeAlign chosen) { return SetVariableAlignment{id, chosen}; });
}

} // namespace

void addLinkage(Sheet& sheet, const llvm::GlobalValue& global) {
    const GlobalId id = sheet.editor().snapshot().idOf(&global);
    std::vector<Sheet::Option> options;
    for (const LinkageInfo& each : linkagesFor(global))
        options.push_back({textOf(each.name), textOf(each.help), each.linkage == global.getLinkage(),
                           sheet.applying(SetLinkage{id, each.linkage})});
    sheet.addChoice(Sheet::tr("Linkage"), options);
}

void fillForGlobal(Sheet& sheet, const llvm::GlobalValue& global) {
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global))
        return fillForVariable(sheet, *variable);
    if (llvm::isa<llvm::GlobalAlias>(global))
        sheet.addHeading("alias", Sheet::tr("another name for an address"));
    else
        sheet.addHeading("ifunc", Sheet::tr("a function that a resolver chooses when the program loads"));
    addName(sheet, global);
    sheet.addFact(Sheet::tr("Type"), textOf(nameOf(*global.getValueType())));
    addUsers(sheet, Sheet::tr("Used in"), global);
    addLinkage(sheet, global);
}

} // namespace irloom
