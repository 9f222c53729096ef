#include "cli/output/streams.h"

#include "redis/error.h"

#include <QJsonDocument>

#include <iostream>
#include <set>

namespace unread::cli {

void writeText(std::string_view text) {
    if (!(std::cout << text << std::flush)) {
        throw Error(ErrorKind::Storage, "cannot write to standard output: " + qt_error_string().toStdString());
    }
}

void writeJson(const QJsonObject& json) {
    writeText(QJsonDocument(json).toJson(QJsonDocument::Compact).append('\n').toStdString());
}

void warn(std::string_view message) {
    static std::set<std::string, std::less<>> said;
    if (said.emplace(message).second) {
        std::cerr << "warning: " << message << '\n';
    }
}

void complain(std::string_view message) {
    std::cerr << "unreadctl: " << message << '\n';
}

} // namespace unread::cli
