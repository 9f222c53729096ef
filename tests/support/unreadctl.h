#pragma once

#include <QJsonObject>
#include <QProcess>

#include <string>

#include <QJsonArray>
#include <QJsonDocument>

namespace unread::test {

struct CliResult {
    int status = -1; ///< -1 if it was killed, or did not end.
    std::string out{};
    std::string err{};

    /// Standard output as one object. If it is anything else, the test fails.
    [[nodiscard]] QJsonValue json() const;
};

/// The real `unreadctl`, with neither a terminal nor a keyring. It is killed when this goes.
class Unreadctl : public QProcess {
public:
    /// `environment` adds to ours, as in `{"NAME=value"}`. `terminal` is the path of one for it to control.
    explicit Unreadctl(const QStringList& arguments, const QStringList& environment = {},
                       const std::string& terminal = {});
    Unreadctl(const Unreadctl&) = delete;
    Unreadctl& operator=(const Unreadctl&) = delete;
    ~Unreadctl() override;

    void signal(int number);
    /// Gives it `input`, closes its standard input, and waits for its end.
    CliResult finish(std::string_view input = {});
};

[[nodiscard]] inline CliResult runCli(const QStringList& arguments, std::string_view input = {}) {
    return Unreadctl(arguments).finish(input);
}

/// Writes a file that lasts as long as the suite, and gives its path.
[[nodiscard]] QString scratchFile(std::string_view contents, const QString& name = "file.csv");
[[nodiscard]] std::string contentsOf(const QString& path);

} // namespace unread::test

/// Checks a result's exit status, and shows its standard error if that differs.
#define VERIFY_EXIT(result, expected)                                                                                  \
    do {                                                                                                               \
        const unread::test::CliResult& ended = (result);                                                               \
        QVERIFY2(ended.status == (expected), ("status " + std::to_string(ended.status) + ": " + ended.err).c_str());   \
    } while (false)
