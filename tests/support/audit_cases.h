#pragma once

#include "ops/jobs/audit/audit.h"
#include "support/exercise.h"
#include "support/job_fixture.h"
#include "support/unreadctl.h"

namespace unread::test {

/// Exports and fleets for the suites that audit from a file.
struct AuditCases {
    static ops::JobSpec against(const std::string& rows, std::optional<Timestamp> asOf = {}) {
        static int serial = 0;
        const QString file = scratchFile("user,type,id,time\n" + rows, QString("export-%1.csv").arg(++serial));
        return {.kind = ops::JobKind::Audit, .repair = true, .truth = ops::TruthSource{file, asOf}.stamped()};
    }

    static ops::JobSpec forced(ops::JobSpec spec) {
        spec.force = true;
        return spec;
    }

    static std::string row(const std::string& user, const std::string& id, std::optional<Timestamp> time = {}) {
        const double seconds = static_cast<double>(unixMillis(time.value_or(Timestamp()))) / 1000;
        return user + ",trade," + id + ',' + (time ? QString::number(seconds, 'f', 3).toStdString() : "") + '\n';
    }

    static std::string rowsOf(const std::string& user, int count, int first = 0) {
        std::string rows;
        for (int number = first; number < first + count; ++number) {
            rows += row(user, idOf(number));
        }
        return rows;
    }

    /// Users 100 and up, each with two messages.
    static std::string fillUsers(Store& store, int users) {
        std::string rows;
        for (int user = 100; user < 100 + users; ++user) {
            fill(store, std::to_string(user), "trade", 2);
            rows += rowsOf(std::to_string(user), 2);
        }
        return rows;
    }

    static ops::AuditFigures figuresOf(const ops::JobReport& report) { return report.audit->summary.lists; }

    static void addSchemes() {
        QTest::addColumn<int>("scheme");
        QTest::addColumn<bool>("counterStore");
        for (const Scheme scheme : allSchemes) {
            const std::string name(schemeNames(scheme));
            QTest::addRow("%s", name.c_str()) << static_cast<int>(scheme) << false;
            if (traitsOf(scheme).counted) {
                QTest::addRow("%s, counter store", name.c_str()) << static_cast<int>(scheme) << true;
            }
        }
    }

    static FleetSpec specOfRow(TestFleet& servers, TestServer& counters) {
        QFETCH(const int, scheme);
        QFETCH(const bool, counterStore);
        servers.spec.config.settings.scheme = static_cast<Scheme>(scheme);
        if (counterStore) {
            servers.spec.config.counters = testSpec({counters.url()}).config.servers;
        }
        return servers.spec;
    }
};

} // namespace unread::test
