#pragma once

#include <QString>

namespace unread::platform {

/// Shows a notice on the desktop, if that has a service for them. It can block, so call it in the background.
void notifyDesktop(const QString& summary, const QString& body, bool critical);

} // namespace unread::platform
