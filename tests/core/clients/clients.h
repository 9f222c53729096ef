#pragma once

#include "support/client_driver.h"
#include "support/exercise.h"

namespace unread::test {

/// A suite's clients. Each is started once, since a Java one takes seconds to warm up.
class Clients {
public:
    /// Call it in a `_data` function, to run the test once for each client that is not C++.
    static void addRows() {
        QTest::addColumn<int>("client");
        for (const ClientKind kind : otherLanguages) {
            QTest::newRow(std::string(clientKindNames(kind)).c_str()) << static_cast<int>(kind);
        }
    }

    static void addEveryClient() {
        addRows();
        QTest::newRow("c++") << static_cast<int>(ClientKind::Cpp);
    }

    ClientDriver& operator[](ClientKind kind) {
        auto& driver = drivers_[kind];
        if (!driver) {
            driver = ClientDriver::start(kind);
        }
        return *driver;
    }

    /// Makes the client of a test that has such rows.
    static ClientKind currentKind() {
        QFETCH(const int, client);
        return static_cast<ClientKind>(client);
    }
    ClientDriver& current() { return (*this)[currentKind()]; }

    /// Before a test's servers' ports can go to another test.
    void closeAll() {
        for (const auto& [kind, driver] : drivers_) {
            driver->ask("close");
        }
    }

private:
    std::map<ClientKind, std::unique_ptr<ClientDriver>> drivers_;
};

} // namespace unread::test

#define VERIFY_ANSWER(client, request, expected) QCOMPARE((client).ask(request), std::string(expected))
