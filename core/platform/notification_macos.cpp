#include "platform/notification.h"

#include <QProcess>

namespace unread::platform {

void notifyDesktop(const QString& summary, const QString& body, bool /*critical*/) {
    // The texts are the script's arguments, so nothing in them is run.
    QProcess::startDetached("/usr/bin/osascript",
                            {"-e", "on run texts", "-e",
                             "display notification (item 2 of texts) with title (item 1 of texts)", "-e", "end run",
                             "--", summary, body});
}

} // namespace unread::platform
