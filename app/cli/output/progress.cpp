#include "cli/output/progress.h"

#include "ops/support/format.h"

#include <cmath>
#include <iostream>
#include <sys/ioctl.h>
#include <unistd.h>

namespace unread::cli {
namespace {

constexpr std::string_view eraseLine = "\r\x1b[K";

std::string describeProgress(const Progress& progress, double perSecond) {
    const auto amount = [&](std::int64_t value) {
        return progress.unit.empty() ? ops::formatBytes(value) : ops::formatCount(value);
    };
    const std::int64_t total = std::max(progress.total, progress.done);
    std::string text = progress.activity + ": " + amount(progress.done);
    text += progress.total > 0 ? " of " + amount(total) : "";
    text += (progress.unit.empty() ? "" : " " + progress.unit) + ", " + amount(std::llround(perSecond)) + "/s";
    if (progress.total > 0 && perSecond > 0) {
        const double secondsLeft = static_cast<double>(total - progress.done) / perSecond;
        text += ", " + ops::formatSpan(std::chrono::seconds(std::llround(secondsLeft) + 1)) + " left";
    }
    return text;
}

/// A line that wraps could not be erased.
std::size_t terminalColumns() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

ProgressLine::ProgressLine() : terminal_(isatty(STDERR_FILENO) != 0), due_(started_ + Millis(terminal_ ? 300 : 1000)) {}

ProgressLine::~ProgressLine() {
    if (drawn_) {
        std::cerr << eraseLine;
    }
}

void ProgressLine::show(const Progress& progress) {
    const auto now = SteadyClock::now();
    if (now < due_) {
        return;
    }
    due_ = now + Millis(terminal_ ? 200 : 5000);
    const double average = static_cast<double>(progress.done) / std::chrono::duration<double>(now - started_).count();
    const std::string text = describeProgress(progress, progress.perSecond.value_or(average));
    drawn_ = terminal_;
    std::cerr << (terminal_ ? std::string(eraseLine) + text.substr(0, terminalColumns() - 1) : text + "\n");
}

} // namespace unread::cli
