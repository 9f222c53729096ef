#include "demo/inbox.h"

namespace unread::demo {

Inbox::Inbox(const QString& path)
    : database_(path, {Phrase::verbatim("the demo's database"),
                       {{R"(CREATE TABLE unread_messages (user_id TEXT, type TEXT, id TEXT, sent_at INTEGER,
                                PRIMARY KEY (user_id, type, id)) WITHOUT ROWID)"}},
                       false}) {}

void Inbox::add(std::span<const Message> messages) {
    database_.write([&](ops::Sql& sql) {
        for (const Message& message : messages) {
            sql.run(
                "INSERT OR IGNORE INTO unread_messages VALUES (CAST(? AS TEXT), CAST(? AS TEXT), CAST(? AS TEXT), ?)",
                message.user, message.type, message.id, unixMillis(message.time.value_or(Timestamp())));
        }
    });
}

void Inbox::markRead(const std::string& user) {
    database_.write(
        [&](ops::Sql& sql) { sql.run("DELETE FROM unread_messages WHERE user_id = CAST(? AS TEXT)", user); });
}

} // namespace unread::demo
