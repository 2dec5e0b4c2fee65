#include "model/diagnostics/check/Check.h"
#include "model/document/Document.h"
#include "model/listing/Lister.h"
#include "model/reading/Reader.h"
#include "model/text/TextFile.h"
#include "model/text/splice/LastPrinting.h"
#include "tests/model/random/RandomEdits.h"
#include "tests/model/random/TextProperties.h"
#include "tests/support/PrintedModule.h"

#include <QDir>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/state.h>

namespace irloom {
namespace {

/// Whether an edit applies is only known when it runs, so the texts to expect are kept beside the document.
struct NoModel {};

struct Session {
    explicit Session(const std::string& start) {
        document.load(start);
        RC_ASSERT(!document.textError());
        record();
        follower = start;
        QObject::connect(&document, &Document::changed, [this](const Change& change) {
            follower = change.extent == Change::Extent::Module ? document.text() : spliced(follower, change.splices);
        });
    }

    void expectFreshCaches() {
        const Snapshot& snapshot = document.snapshot();
        for (const llvm::Function& function : snapshot.module()) {
            const FunctionId id = snapshot.idOf(&function);
            const PrintedItem* kept = keptPrinting(snapshot, id);
            const bool printsAlike = !kept || kept->statements == printItem(snapshot, function).statements;
            RC_ASSERT(printsAlike);
            const bool listsAlike =
                listings[id].list(snapshot, id, Detail::Full).blocks == listFunction(snapshot, id).blocks;
            RC_ASSERT(listsAlike);
        }
    }

    void record() {
        texts.resize(document.undoCount());
        texts.emplace_back(document.text(), printedModule(document.snapshot()));
    }

    /// Both what Save would write, and what the module itself prints as.
    void expectRecordedText() {
        expectFreshCaches();
        RC_ASSERT(document.text() == texts.at(document.undoCount()).first);
        RC_ASSERT(follower == document.text());
        RC_ASSERT(printedModule(document.snapshot()) == texts.at(document.undoCount()).second);
    }

    void expectSound() {
        expectFreshCaches();
        const Reading reading = readText(document.text());
        if (reading.error)
            RC_FAIL(reading.error->message + " at line " + std::to_string(reading.error->location.line) + " of\n" +
                    document.text());
        if (document.textError())
            return;
        RC_ASSERT(follower == document.text());
        expectSameModule(document.snapshot(), *reading.snapshot);
        const std::vector<Diagnostic> problems = checkModule(document.snapshot());
        RC_ASSERT(hasErrors(checkModule(*reading.snapshot)) == hasErrors(problems));
        if (hasErrors(document.problems()) != hasErrors(problems))
            RC_FAIL("Only one check finds: " + (hasErrors(problems) ? problems : document.problems()).front().message);
        for (const llvm::Function& function : document.snapshot().module())
            RC_ASSERT(listFunction(document.snapshot(), document.snapshot().idOf(&function)).blocks.size() ==
                      function.size());
    }

    Document document;
    std::unordered_map<FunctionId, ListingCache> listings;
    /// The text as a view has it, which hears only of the splices.
    std::string follower;
    std::vector<std::pair<std::string, std::string>> texts;
};

struct ApplyEdit : rc::state::Command<NoModel, Session> {
    unsigned seed = *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<unsigned>()));

    void run(const NoModel&, Session& session) const override {
        Dice dice(session.document.snapshot(), seed);
        const Edit edit = randomEdit(dice);
        const bool isRefusedAhead = session.document.whyNot(edit).has_value();
        const std::uint64_t revision = session.document.revision();
        const ItemsAsTheyWere before(session.document.snapshot());
        const std::string refusal = llvm::toString(session.document.apply(edit).takeError());
        RC_LOG() << edit.label() << ": " << refusal << "\n";
        RC_ASSERT(!isRefusedAhead || !refusal.empty());
        RC_ASSERT(refusal.empty() || session.document.revision() == revision);
        if (session.document.revision() == revision)
            return session.expectRecordedText();
        session.record();
        session.expectSound();
        before.expectUntouchedToKeepTheirBytes(session.document.snapshot());
    }

    void show(std::ostream& out) const override { out << "edit " << seed; }
};

/// Drops, doubles or comments one line of the text, which may then not parse.
struct ChangeText : rc::state::Command<NoModel, Session> {
    unsigned seed = *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<unsigned>()));
    int how = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 3));
    bool isTyped = *rc::gen::arbitrary<bool>();

    std::string changed(const std::string& text) const {
        QByteArrayList lines = QByteArray::fromStdString(text).split('\n');
        QByteArray& line = lines[seed % lines.size()];
        // LLVM's verifier trusts debug info, so only a worker may be given a damaged one.
        const bool isSafe = !line.contains('!');
        line = how == 0 && isSafe ? QByteArray() : line + (how == 1 && isSafe ? '\n' + line : " ; typed");
        return lines.join('\n').toStdString();
    }

    void run(const NoModel&, Session& session) const override {
        Document& document = session.document;
        const std::string text = changed(document.text());
        if (isTyped) {
            document.type(text);
            document.readTyped();
        } else {
            document.replaceText(text, "Replace");
        }
        RC_ASSERT(document.text() == text);
        RC_ASSERT(document.textError().has_value() == readText(text).error.has_value());
        session.record();
        if (!document.textError())
            return session.expectSound();
        document.undo();
        session.expectRecordedText();
    }

    void show(std::ostream& out) const override { out << "text " << seed << ' ' << how << ' ' << isTyped; }
};

template <void (Document::*Step)()>
struct Travel : rc::state::Command<NoModel, Session> {
    int steps = *rc::gen::inRange(1, 4);

    void run(const NoModel&, Session& session) const override {
        for (int count = 0; count < steps; ++count) {
            (session.document.*Step)();
            session.expectRecordedText();
        }
    }
};

void editAtRandom(const QString& file) {
    using Edits = ApplyEdit;
    RC_LOG() << file.toStdString() << "\n";
    Session session(llvm::cantFail(readFile(file)));
    rc::state::check(NoModel(), session,
                     rc::state::gen::execOneOfWithArgs<Edits, Edits, Edits, Edits, Edits, Edits, Edits, Edits,
                                                       ChangeText, Travel<&Document::undo>, Travel<&Document::redo>>());
    for (; session.document.canUndo(); session.expectRecordedText())
        session.document.undo();
    for (; session.document.canRedo(); session.expectRecordedText())
        session.document.redo();
}

TEST(RandomEditsOfRealModules, KeepThemReadableAndUndoExactly) {
    constexpr qint64 largest = 30'000;
    QFileInfoList files = QDir(qEnvironmentVariable("IRLOOM_CORPUS", IRLOOM_FIXTURES)).entryInfoList({"*.ll"});
    files.removeIf([](const QFileInfo& file) { return file.size() > largest; });
    ASSERT_FALSE(files.empty());
    EXPECT_TRUE(rc::check([&] {
        editAtRandom(
            files[*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::inRange<qsizetype>(0, files.size())))]
                .filePath());
    }));
}

class RandomEdits : public testing::TestWithParam<const char*> {};

TEST_P(RandomEdits, KeepTheModuleReadableAndUndoExactly) {
    EXPECT_TRUE(rc::check([] { editAtRandom(QString(IRLOOM_FIXTURES "/%1.ll").arg(GetParam())); }));
}

INSTANTIATE_TEST_SUITE_P(From, RandomEdits, testing::Values("empty", "every-opcode", "debug-info", "by-hand"),
                         [](const auto& each) { return QString(each.param).remove('-').toStdString(); });

} // namespace
} // namespace irloom
