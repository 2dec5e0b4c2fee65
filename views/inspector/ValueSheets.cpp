#include "model/core/Names.h"
#include "model/edits/ValueEdits.h"
#include "model/listing/Demangle.h"
#include "views/inspector/Sheets.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {

void addName(Sheet& sheet, const llvm::Value& value) {
    Editor& editor = sheet.editor();
    sheet.addText({Sheet::tr("Name"), QString::fromStdString(nameOf(value)),
                   [&editor, id = editor.snapshot().idOf(&value)](const QString& name) {
                       return editor.apply(Rename{id, name.toStdString()});
                   }});
}

namespace {

using Users = llvm::SetVector<const llvm::User*>;

/// Also those that use it within a constant, such as an array or a getelementptr.
Users usersOf(const llvm::Value& value) {
    Users users(value.user_begin(), value.user_end());
    for (std::size_t index = 0; index < users.size() && llvm::isa<llvm::GlobalValue>(value); ++index) {
        const llvm::User* user = users[index];
        if (llvm::isa<llvm::Constant>(user) && !llvm::isa<llvm::GlobalValue>(user))
            users.insert(user->user_begin(), user->user_end());
    }
    return users;
}

/// In the order of the module, which that of a use list is not.
std::vector<const llvm::Function*> functionsUsing(const Users& users, const llvm::Module& module) {
    llvm::SmallPtrSet<const llvm::Function*, 8> hosts;
    for (const llvm::User* user : users) {
        if (llvm::isa<llvm::Instruction>(user))
            hosts.insert(enclosingFunction(*user));
    }
    hosts.erase(nullptr);
    if (hosts.size() <= 1)
        return {hosts.begin(), hosts.end()};
    std::vector<const llvm::Function*> ordered;
    for (const llvm::Function& function : module) {
        if (hosts.contains(&function))
            ordered.push_back(&function);
    }
    return ordered;
}

} // namespace

/// A user in another function goes by that function.
void addUsers(Sheet& sheet, const QString& label, const llvm::Value& value) {
    const Snapshot& snapshot = sheet.editor().snapshot();
    const Users users = usersOf(value);
    const std::vector<const llvm::Function*> hosts = functionsUsing(users, snapshot.module());
    std::vector<std::pair<QString, ValueId>> links;
    if (llvm::any_of(users, llvm::IsaPred<llvm::GlobalValue>)) {
        for (const llvm::GlobalValue& global : snapshot.module().global_values()) {
            if (users.contains(&global))
                links.emplace_back(withSourceNames(QString::fromStdString(nameOf(global))), snapshot.idOf(&global));
        }
    }
    for (const llvm::Function& host : llvm::make_pointee_range(hosts)) {
        const LocalNames names(host);
        for (const llvm::Instruction& user : llvm::instructions(host)) {
            if (!users.contains(&user))
                continue;
            const std::string text = llvm::isa<llvm::GlobalValue>(value)  ? nameOf(host)
                                     : llvm::isa<llvm::BasicBlock>(value) ? names(*user.getParent())
                                     : user.getType()->isVoidTy()         ? user.getOpcodeName()
                                                                          : names(user);
            links.emplace_back(withSourceNames(QString::fromStdString(text)), snapshot.idOf(&user));
        }
    }
    sheet.addLinks(label, links);
}

void fillForBlock(Sheet& sheet, const llvm::BasicBlock& block) {
    sheet.addHeading(Sheet::tr("block"), block.isEntryBlock() ? Sheet::tr("the entry: every call starts here")
                                                              : Sheet::tr("runs from its top to its terminator"));
    addName(sheet, block);
    addUsers(sheet, Sheet::tr("Reached from"), block);
}

} // namespace irloom
