#pragma once

#include <QObject>

#include <functional>
#include <optional>
#include <string>

namespace unread::platform {

/// False in a build without QtKeychain, whose keyring is always missing.
[[nodiscard]] bool builtWithKeyring();

/// The system keyring, for the main thread. Each call answers once, through the event loop, unless `context` goes
/// first. A keyring that is missing, locked or silent gives an empty answer: ask for the password then.
void readKeyring(const std::string& entry, QObject* context,
                 std::function<void(std::optional<std::string> password)> done);

void writeKeyring(const std::string& entry, const std::string& password, QObject* context,
                  const std::function<void(bool stored)>& done);

void clearKeyring(const std::string& entry);

} // namespace unread::platform
