#pragma once

#include "support/preloading.h"
#include "unread/schemes/clock.h"

#include <QTemporaryFile>

#include <array>
#include <thread>

namespace unread::test {

/// The clock of the servers that are started through it. Until it is set, it shows the true time.
class ServerClock {
public:
    ServerClock() {
        if (!file_.open()) {
            throw std::runtime_error("cannot make a temporary file");
        }
        write(0, 0);
    }

    /// Makes a TestServer or a TestFleet. No other thread may start a process meanwhile.
    template <class Servers, class... Arguments>
    Servers start(Arguments... arguments) const {
        qputenv("UNREAD_SERVER_CLOCK", file_.fileName().toUtf8());
        const Preloading preloading(UNREAD_SERVER_CLOCK_LIBRARY);
        return Servers(arguments...);
    }

    void stopAt(Timestamp time) { write(unixMillis(time), 0); }
    /// It runs, and is that far ahead of this machine's.
    void lead(Millis lead) { write(0, lead.count()); }

    /// For a clock that stands still.
    [[nodiscard]] Timestamp now() const { return Timestamp(Millis(setting_[0])); }
    void advance(Millis step) { stopAt(now() + step); }

private:
    void write(std::int64_t stopped, std::int64_t lead) {
        setting_ = {stopped, lead};
        file_.seek(0);
        file_.write(reinterpret_cast<const char*>(setting_.data()), sizeof setting_);
        file_.flush();
        std::this_thread::sleep_for(Millis(2)); // Valkey 9 may go on from its last reading for a moment.
    }

    QTemporaryFile file_;
    std::array<std::int64_t, 2> setting_{};
};

} // namespace unread::test
