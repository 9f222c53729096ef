#include "cli/frame/interrupt.h"

#include <QCoreApplication>
#include <QTimer>

#include <array>
#include <atomic>
#include <csignal>
#include <future>
#include <iostream>

namespace unread::cli {
namespace {

constexpr std::array stopSignals{SIGINT, SIGTERM, SIGHUP};
constexpr std::chrono::milliseconds tickInterval(100);

std::atomic<bool> stopSignalled = false;
std::array<struct sigaction, stopSignals.size()> actionsBefore{};

} // namespace

InterruptGuard::InterruptGuard() {
    for (std::size_t i = 0; i < stopSignals.size(); ++i) {
        const int number = stopSignals.at(i);
        sigaction(number, nullptr, &actionsBefore.at(i));
        if (number == SIGHUP && actionsBefore.at(i).sa_handler == SIG_IGN) {
            continue; // Under nohup.
        }
        struct sigaction action {};
        action.sa_handler = [](int) { stopSignalled = true; };
        action.sa_flags = SA_RESTART | (number == SIGINT ? static_cast<int>(SA_RESETHAND) : 0);
        sigaction(number, &action, nullptr);
    }
}

InterruptGuard::~InterruptGuard() {
    for (std::size_t i = 0; i < stopSignals.size(); ++i) {
        sigaction(stopSignals.at(i), &actionsBefore.at(i), nullptr);
    }
}

bool InterruptGuard::interrupted() {
    return stopSignalled;
}

void InterruptGuard::runEventLoop() {
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &timer, [] {
        if (interrupted()) {
            QCoreApplication::quit();
        }
    });
    timer.start(tickInterval);
    QCoreApplication::exec();
}

void superviseWork(const std::function<void(const std::stop_token&)>& work, const std::function<void()>& tick) {
    const InterruptGuard guard;
    std::stop_source stop;
    auto running = std::async(std::launch::async, work, stop.get_token());
    while (running.wait_for(tickInterval) != std::future_status::ready) {
        if (InterruptGuard::interrupted() && stop.request_stop()) {
            std::cerr << "\nStopping after the batch in hand.\n";
        }
        if (tick) {
            tick();
        }
    }
    running.get();
}

} // namespace unread::cli
