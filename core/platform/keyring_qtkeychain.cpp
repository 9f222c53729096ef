#include "platform/keyring.h"

#include <QTimer>

#include <qt6keychain/keychain.h>

namespace unread::platform {
namespace {

/// Long enough to answer a keyring's own unlock dialog.
constexpr std::chrono::seconds keyringPatience(30);

template <class Job>
Job* keyringJob(const std::string& entry) {
    auto* job = new Job(QStringLiteral("unread-console"));
    job->setKey(QString::fromStdString(entry));
    return job;
}

/// Calls `done` once: with whether the job succeeded, or with false if it stays silent. The job deletes itself.
void startKeyringJob(QKeychain::Job* job, QObject* context, const std::function<void(bool)>& done) {
    auto* deadline = new QTimer(context);
    const auto answer = [deadline, done](bool succeeded) {
        deadline->stop();
        deadline->deleteLater();
        done(succeeded);
    };
    const auto finished = QObject::connect(job, &QKeychain::Job::finished, deadline,
                                           [job, answer] { answer(job->error() == QKeychain::NoError); });
    deadline->callOnTimeout(deadline, [finished, answer] {
        QObject::disconnect(finished);
        answer(false);
    });
    deadline->start(keyringPatience);
    job->start();
}

} // namespace

bool builtWithKeyring() {
    return true;
}

void readKeyring(const std::string& entry, QObject* context,
                 std::function<void(std::optional<std::string> password)> done) {
    auto* job = keyringJob<QKeychain::ReadPasswordJob>(entry);
    startKeyringJob(job, context, [job, done = std::move(done)](bool found) {
        done(found ? std::optional(job->textData().toStdString()) : std::nullopt);
    });
}

void writeKeyring(const std::string& entry, const std::string& password, QObject* context,
                  const std::function<void(bool stored)>& done) {
    auto* job = keyringJob<QKeychain::WritePasswordJob>(entry);
    job->setTextData(QString::fromStdString(password));
    startKeyringJob(job, context, done);
}

void clearKeyring(const std::string& entry) {
    keyringJob<QKeychain::DeletePasswordJob>(entry)->start();
}

} // namespace unread::platform
