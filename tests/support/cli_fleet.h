#pragma once

#include "support/test_fleet.h"
#include "support/unreadctl.h"

#include <QJsonArray>

namespace unread::test {

/// `--url` for each of the servers in that order, or else for all in theirs.
[[nodiscard]] inline QStringList urlsOf(TestFleet& servers, std::vector<std::size_t> order = {},
                                        const QString& host = "127.0.0.1") {
    for (std::size_t i = order.empty() ? 0 : servers.size(); i < servers.size(); ++i) {
        order.push_back(i);
    }
    QStringList words{"--json"};
    for (const std::size_t i : order) {
        words << "--url" << host + ":" + QString::number(servers.server(i).port());
    }
    return words;
}

/// `--fleet` with a file of the servers' addresses and then `rest`, which starts inside [servers].
[[nodiscard]] inline QStringList fileOf(TestFleet& servers, const std::string& rest = {}) {
    static int serial = 0;
    std::string urls;
    for (std::size_t i = 0; i < servers.size(); ++i) {
        urls += "'" + servers.server(i).url() + "', ";
    }
    return {"--json", "--fleet",
            scratchFile("[servers]\ntimeout = '10s'\nurls = [" + urls + "]\n" + rest,
                        QString("fleet-%1.toml").arg(++serial))};
}

[[nodiscard]] inline CliResult runOn(const QStringList& fleet, const QString& command) {
    return runCli(fleet + command.split(' '));
}

/// All that the doctor says under that check, or nothing.
[[nodiscard]] inline std::string findingsOf(const QStringList& fleet, const QString& check) {
    QStringList words;
    for (const QJsonValue finding : runOn(fleet, "doctor").json()["findings"].toArray()) {
        if (finding["check"] == check) {
            words << finding["message"].toString() << finding["evidence"].toVariant().toStringList()
                  << finding["remedy"].toString();
        }
    }
    return words.join(' ').toStdString();
}

/// The first list that `inspect` shows.
[[nodiscard]] inline QJsonValue firstList(const QStringList& fleet, const QString& user) {
    return runOn(fleet, "inspect " + user).json()["lists"][0];
}

} // namespace unread::test
