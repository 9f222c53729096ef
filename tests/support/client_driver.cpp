#include "support/client_driver.h"

#include "fleetfile/fleet_file.h"
#include "fleetfile/server_settings.h"
#include "support/test_fleet.h"
#include "support/unreadctl.h"
#include "unread/moving.h"

#include <QCoreApplication>
#include <QDir>

#include <csignal>
#include <iostream>

namespace unread::test {
namespace {

constexpr std::array kindWords{"InvalidInput", "Unreachable", "OutcomeUnknown", "Auth",       "Denied",   "ReadOnly",
                               "OutOfMemory",  "WrongType",   "Damaged",        "ClockAhead", "Protocol", "Server",
                               "Unsupported",  "Busy",        "Storage",        "Cancelled",  "Mismatch", "Internal"};

std::string kindWord(const Error& error) {
    return kindWords.at(static_cast<std::size_t>(error.kind()));
}

class StoreDriver : public ClientDriver {
public:
    std::string ask(const std::string& request) override {
        std::vector<std::string> words;
        for (const std::string_view word : split(request, ' ')) {
            words.push_back(word == "\"\"" ? "" : percentDecoded(word).value_or("?"));
        }
        const auto answer = attempt([&] { return answerTo(words.front(), {words.begin() + 1, words.end()}); });
        return answer.ok() ? answer.value() : kindWord(answer.error()) + " | " + answer.error().what();
    }

private:
    static std::string textOf(const Recorded& recorded) {
        return (recorded.expired ? "expired "
                : recorded.stale ? "stale "
                : recorded.isNew ? "new "
                                 : "repeat ") +
               std::to_string(recorded.count);
    }

    static std::unique_ptr<Store> storeOf(const std::string& path) {
        return std::make_unique<Store>(withServerSettings(loadFleetFile(path)).config);
    }

    /// A service's own plain sets.
    static Moving::OwnCode ownCode(const std::string& address, Millis timeout) {
        redis::ServerOptions options = testSpec({address}).config.servers;
        options.timeout = timeout;
        const auto server = std::make_shared<redis::Client>(options);
        const auto send = [server](const char* command, auto user, auto type,
                                   const std::vector<std::string>& more = {}) {
            return server
                ->call({},
                       redis::Command{command, "unread:" + std::string(user) + ":" + std::string(type)}.addAll(more))
                .integer();
        };
        return {[send](auto user, auto type, auto id) {
                    const bool isNew = send("SADD", user, type, {std::string(id)}) == 1;
                    send("EXPIRE", user, type, {"7200"});
                    return Recorded{isNew, send("SCARD", user, type)};
                },
                [send](auto user, auto type) { return send("SCARD", user, type); },
                [send](auto user, auto type) { send("DEL", user, type); }};
    }

    std::string answerTo(const std::string& verb, const std::vector<std::string>& words) {
        if (verb == "open" || verb == "moving" || verb == "close") {
            moving_.reset();
            old_.reset();
            store_.reset();
            store_ = words.empty() ? nullptr : storeOf(words.back());
            if (verb == "moving" && words[0].starts_with("own:")) {
                moving_ = std::make_unique<Moving>(
                    ownCode(words[0].substr(4), store_->keyspace().config().servers.timeout), *store_);
            } else if (verb == "moving") {
                old_ = storeOf(words[0]);
                moving_ = std::make_unique<Moving>(*old_, *store_);
            }
            return "ok";
        }
        if (verb == "phase") {
            return std::string(movePhaseNames(moving_->phase())) + " " + std::to_string(moving_->missedWrites());
        }
        return moving_ ? answerOf(moving_.get(), verb, words) : answerOf(store_.get(), verb, words);
    }

    static std::string textOf(const Retracted& retracted) {
        return (retracted.removed ? "removed " : "absent ") + std::to_string(retracted.count);
    }

    template <class Counters>
    static std::string answerOf(Counters* store, const std::string& verb, const std::vector<std::string>& words,
                                EventTime at = {}) {
        if (verb == "at") {
            return answerOf(store, words.at(1), {words.begin() + 2, words.end()},
                            Timestamp(Millis(std::stoll(words[0]))));
        }
        if (verb == "record") {
            return textOf(store->record(words.at(0), words.at(1), words.at(2), at));
        }
        if (verb == "contains") {
            return store->contains(words.at(0), words.at(1), words.at(2)) ? "yes" : "no";
        }
        if (verb == "retract") {
            return textOf(store->retract(words.at(0), words.at(1), words.at(2), at));
        }
        if (verb == "read") {
            return std::to_string(words.size() == 1 ? store->markRead(words[0], at)
                                                    : store->markRead(words[0], words[1], at));
        }
        if (verb == "stats") {
            const Stats stats = store->stats();
            std::string text;
            std::ranges::for_each(callFigures,
                                  [&](auto figure) { text += std::to_string(stats.total().*figure) + ' '; });
            return text + std::to_string(std::reduce(stats.latency.begin(), stats.latency.end()));
        }
        if (verb == "erase") {
            store->erase(words.at(0));
            return "ok";
        }
        if (verb == "retracts" || verb == "everyone") {
            return verb == "retracts" ? textOf(store->retractMany(messagesIn(words)))
                                      : textOf(store->countsMany(words));
        }
        return verb == "count"    ? std::to_string(store->count(words.at(0), words.at(1)))
               : verb == "total"  ? std::to_string(store->total(words.at(0)))
               : verb == "badge"  ? store->badge(std::stoll(words.at(0)))
               : verb == "counts" ? textOf(store->counts(words.at(0)))
                                  : textOf(store->record(messagesIn(words)));
    }

    static std::string textOf(const Counts& counts) {
        std::string text;
        for (const auto& [type, count] : counts) {
            text += (text.empty() ? "" : " ") + QByteArray::fromStdString(type).toPercentEncoding().toStdString() +
                    "=" + std::to_string(count);
        }
        return text.empty() ? "none" : text;
    }

    static std::vector<Message> messagesIn(const std::vector<std::string>& words) {
        std::vector<Message> messages;
        for (std::size_t i = 0; i < words.size(); i += 4) {
            const std::string& age = words.at(i + 3);
            const Timestamp time = age.starts_with('@') ? Timestamp(Millis(std::stoll(age.substr(1))))
                                                        : systemTime() - Millis(std::stoll(age));
            messages.push_back({words[i], words[i + 1], words[i + 2], age == "0" ? std::nullopt : std::optional(time)});
        }
        return messages;
    }

    template <class Value>
    static std::string textOf(const std::vector<Result<Value>>& results) {
        std::string text;
        for (const auto& result : results) {
            text += (text.empty() ? "" : ", ") + (result.ok() ? textOf(result.value()) : kindWord(result.error()));
        }
        return text;
    }

    std::unique_ptr<Store> store_;
    std::unique_ptr<Store> old_;
    std::unique_ptr<Moving> moving_;
};

} // namespace

ClientProcess::ClientProcess(ClientKind kind) {
    QStringList command = commandFor(kind);
    if (kind == ClientKind::Cpp) {
        command = {QCoreApplication::applicationFilePath(), driverArgument};
    } else if (kind == ClientKind::Python || kind == ClientKind::Asyncio) {
        command << UNREAD_SOURCE_DIR "/tests/support/drivers/driver.py"
                << (kind == ClientKind::Python ? "blocking" : "asyncio");
    } else {
        command << QString("org.unreadconsole.client.%1Driver")
                       .arg(kind == ClientKind::Jedis     ? "Jedis"
                            : kind == ClientKind::Lettuce ? "Lettuce"
                                                          : "Sharded");
    }
    process_.start(command.front(), command.mid(1));
}

ClientProcess::~ClientProcess() {
    process_.kill();
    process_.waitForFinished();
}

std::string ClientProcess::ask(const std::string& request) {
    send(request);
    return receive();
}

void ClientProcess::send(const std::string& request) {
    request_ = request;
    process_.write(QByteArray::fromStdString(request + "\n"));
    process_.waitForBytesWritten();
}

std::string ClientProcess::receive() {
    while (!process_.canReadLine()) {
        if (!process_.waitForReadyRead(120'000)) {
            throw Error(ErrorKind::Internal,
                        "no answer to " + request_.substr(0, 80) + " (" + process_.errorString().toStdString() +
                            ", exit " + std::to_string(process_.exitCode()) + "); ./dev test builds the clients. " +
                            process_.readAllStandardError().toStdString());
        }
    }
    return process_.readLine().trimmed().toStdString();
}

void ClientProcess::signal(int number) {
    ::kill(static_cast<pid_t>(process_.processId()), number);
}

std::string ClientProcess::complaints() {
    process_.waitForReadyRead(100);
    return process_.readAllStandardError().toStdString();
}

int answerStandardInput() {
    StoreDriver driver;
    for (std::string request; std::getline(std::cin, request);) {
        std::cout << driver.ask(request) << '\n' << std::flush;
    }
    return 0;
}

QString builtClients() {
    return qEnvironmentVariable("UNREAD_CLIENTS", UNREAD_SOURCE_DIR "/build/clients");
}

QStringList commandFor(ClientKind kind) {
    const QString built = builtClients();
    if (kind == ClientKind::Python || kind == ClientKind::Asyncio) {
        return {built + "/venv/bin/python"};
    }
    // Each library is optional, so the other one is left out.
    QStringList classPath{built + "/java/drivers"};
    const QRegularExpression other(kind == ClientKind::Jedis ? "^(lettuce|netty|react)" : "^(jedis|commons-pool)");
    for (const QString& folder : {built + "/java", built + "/java/dependency"}) {
        for (const QFileInfo& jar : QDir(folder).entryInfoList({"*.jar"})) {
            if (!jar.fileName().contains(other)) {
                classPath << jar.filePath();
            }
        }
    }
    if (kind == ClientKind::ShardedJedis) {
        classPath << built + "/java/sharded/*";
    }
    return {qEnvironmentVariable("UNREAD_JAVA", "java"),
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classPath.join(':')};
}

std::unique_ptr<ClientDriver> ClientDriver::start(ClientKind kind) {
    if (kind == ClientKind::Cpp) {
        return std::make_unique<StoreDriver>();
    }
    return std::make_unique<ClientProcess>(kind);
}

std::string ClientDriver::open(const FleetSpec& spec) {
    return openText(formatFleetFile(spec));
}

std::string ClientDriver::openText(std::string_view fleetFile) {
    return ask("open " + scratchFile(fleetFile, "client.toml").toUtf8().toPercentEncoding().toStdString());
}

} // namespace unread::test
