#include "codegen/jobs/WorkerFailure.h"

#include "codegen/linux/Signals.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <QString>

namespace irloom {

std::string WorkerFailure::describe() const {
    switch (cause) {
    case Cause::NotStarted:
        return "the worker process did not start (" + detail + ")";
    case Cause::Cancelled:
        return "it was stopped";
    case Cause::TimeLimit:
        return "LLVM did not finish in " + describeDuration(time);
    case Cause::MemoryLimit:
        return "LLVM needed more memory than it is allowed";
    case Cause::FatalError:
        return "LLVM gave up (" + llvm::StringRef(detail).trim().str() + ")";
    case Cause::Signal:
        return "LLVM crashed (" + host::describeSignal(code) + ")";
    case Cause::Exited:
        return llvm::formatv("the worker process exited with status {0} and no answer", code);
    }
    llvm_unreachable("every cause is handled");
}

std::string describeDuration(std::chrono::milliseconds duration) {
    return QString::number(std::chrono::duration<double>(duration).count()).toStdString() + " s";
}

} // namespace irloom
