#include "codegen/worker/prove/Isolation.h"

#include "codegen/jobs/Wire.h"
#include "codegen/linux/ProcessCopy.h"
#include "codegen/linux/Signals.h"
#include "codegen/linux/Streams.h"
#include "codegen/worker/prove/Solver.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

namespace irloom::prove {

namespace {

/// From the copy: a question whether to trust a callee, or else the verdict that stands from now on.
struct Message {
    std::optional<std::string> callee;
    Proof proof;

    friend auto fieldsOf(Message& self) { return std::tie(self.callee, self.proof); }
};

template <class Value>
void send(int socket, const Value& value) {
    const std::string bytes = wire::encode(value);
    host::sendAll(socket, wire::encode(bytes.size()) + bytes);
}

template <class Value>
std::optional<Value> receive(int socket) {
    const std::optional<std::string> size = host::receiveExactly(socket, sizeof(std::size_t));
    const auto bytes = size ? host::receiveExactly(socket, *wire::decode<std::size_t>(*size)) : std::nullopt;
    return bytes ? wire::decode<Value>(*bytes) : std::nullopt;
}

/// Running the two functions has a budget besides the solver's, and the rest is for encoding them.
std::chrono::milliseconds timeOfCopy(std::chrono::milliseconds budget) {
    return Solver::longestFor(budget) + budget + std::chrono::seconds(2);
}

void decideAsCopy(Request request, int socket) {
    host::endCopyAfter(timeOfCopy(request.budget));
    request.reached = [socket](const Proof& proof) { send(socket, Message{.proof = proof}); };
    request.trusts = [socket](const std::string& callee) {
        const std::chrono::microseconds left = host::endCopyAfter({});
        send(socket, Message{callee});
        const bool isTrusted = receive<bool>(socket).value_or(false);
        host::endCopyAfter(left);
        return isTrusted;
    };
    request.reached(decide(request));
}

std::string describe(const host::CopyEnding& ending) {
    switch (ending.kind) {
    case host::CopyEnding::Kind::NotStarted:
        return "The system would not start a process for the prover.";
    case host::CopyEnding::Kind::Exited:
        return "The prover needed more memory than it is allowed, or LLVM gave up.";
    case host::CopyEnding::Kind::OutOfTime:
        return std::string(budgetIsSpent);
    case host::CopyEnding::Kind::Crashed:
        return sentence("The prover crashed ({0}).", host::describeSignal(ending.signal));
    }
    llvm_unreachable("every kind is handled");
}

} // namespace

Proof decideInIsolation(const Request& request) {
    // Made here once, and not in every copy. Z3 ends its timer threads before a fork, and starts new ones after it.
    smt();
    std::optional<Proof> standing;
    const auto listen = [&](int socket) {
        while (std::optional<Message> message = receive<Message>(socket)) {
            if (message->callee)
                send(socket, request.trusts && request.trusts(*message->callee));
            else
                standing = std::move(message->proof);
        }
    };
    const host::CopyEnding ending = host::runInCopy(std::bind_front(decideAsCopy, request), listen);
    return standing
               ? *standing
               : Proof{.source = nameOf(request.source), .target = nameOf(request.target), .message = describe(ending)};
}

std::chrono::milliseconds longestInIsolation(std::chrono::milliseconds budget) {
    return timeOfCopy(budget) + std::chrono::seconds(10);
}

} // namespace irloom::prove
