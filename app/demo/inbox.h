#pragma once

#include "ops/support/database.h"
#include "unread/store.h"

namespace unread::demo {

/// The SQLite database of the demo's service, with a row for each unread message. Thread-safe.
class Inbox {
public:
    static constexpr const char* query = "SELECT user_id, type, id, sent_at FROM unread_messages";

    explicit Inbox(const QString& path);

    /// Each must have its time.
    void add(std::span<const Message> messages);
    void markRead(const std::string& user);

private:
    ops::Database database_;
};

} // namespace unread::demo
