#pragma once

#include <memory>
#include <string>

class QObject;

namespace irloom {

class Worker;

/// Owns a job under way. Dropping it cancels the job, and no handler is called after that.
class [[nodiscard]] JobHandle {
public:
    JobHandle();
    explicit JobHandle(Worker& worker);
    JobHandle(JobHandle&&) noexcept;
    JobHandle& operator=(JobHandle&&) noexcept;
    ~JobHandle();

    /// Ends the job early. Its answer still comes, and says that it was cancelled.
    void cancel();

    /// For a job that takes commands. It reads them as the `job` of further requests.
    void send(std::string command);

    /// The receiver for connections that are to last only as long as this handle.
    const QObject* context() const;

private:
    struct Tie;
    std::unique_ptr<Tie> m_tie;
};

} // namespace irloom
