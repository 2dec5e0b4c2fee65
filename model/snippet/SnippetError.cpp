#include "model/snippet/SnippetError.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/reading/Explain.h"

#include <QRegularExpression>
#include <QString>

namespace irloom {

namespace {

unsigned snippetLineOf(unsigned wrappingLine, const Wrapping& wrapping) {
    return wrappingLine > 2 * wrapping.lineCount ? wrapping.lineCount : ((wrappingLine - 1) % wrapping.lineCount) + 1;
}

/// Takes out the names and the lines that only the wrapping has.
QString unwrapped(const std::string& words, const Wrapping& wrapping, const llvm::Function* host) {
    const QString prefix = QString::fromStdString(wrappingPrefix.str());
    QString text = QString::fromStdString(words);
    const QRegularExpression wrapper('@' + QRegularExpression::escape(prefix) + "(?!\\d)");
    text = text.split(wrapper).join(host ? QString::fromStdString(nameOf(*host)) : "").remove(prefix);
    static const QRegularExpression line(R"(\bline (\d+))");
    for (auto match = line.match(text); match.hasMatch(); match = line.match(text, match.capturedStart(1)))
        text.replace(match.capturedStart(1), match.capturedLength(1),
                     QString::number(snippetLineOf(match.captured(1).toUInt(), wrapping)));
    return text;
}

} // namespace

llvm::Error explainInSnippet(const llvm::SMDiagnostic& error, const std::string& parsed, const Wrapping& wrapping,
                             const llvm::Function* host) {
    const Diagnostic problem =
        syntax::explainFirstError(parsed, {.code = Code::Syntax,
                                           .llvmMessage = error.getMessage().str(),
                                           .location = {static_cast<unsigned>(std::max(error.getLineNo(), 1)),
                                                        static_cast<unsigned>(std::max(error.getColumnNo(), 0) + 1)}});
    QString text = unwrapped(problem.message, wrapping, host);
    if (problem.location.line > 2 * wrapping.lineCount)
        text.replace("'unreachable'", "the end of the line");
    else if (!problem.repairs.empty())
        text += " Try this: " + unwrapped(problem.repairs.front().title, wrapping, host) + '.';
    if (wrapping.lineCount > 1)
        text.prepend(QString("Line %1: ").arg(snippetLineOf(problem.location.line, wrapping)));
    return refuse("{0}", text.toStdString());
}

} // namespace irloom
