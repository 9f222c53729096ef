#include "platform/keyring.h"

#include <QTimer>

namespace unread::platform {

bool builtWithKeyring() {
    return false;
}

void readKeyring(const std::string& /*entry*/, QObject* context,
                 std::function<void(std::optional<std::string> password)> done) {
    QTimer::singleShot(0, context, [done = std::move(done)] { done(std::nullopt); });
}

void writeKeyring(const std::string& /*entry*/, const std::string& /*password*/, QObject* context,
                  const std::function<void(bool stored)>& done) {
    QTimer::singleShot(0, context, [done] { done(false); });
}

void clearKeyring(const std::string& /*entry*/) {}

} // namespace unread::platform
