#include "support/client_driver.h"

#include "fleetfile/fleet_file.h"
#include "fleetfile/server_settings.h"
#include "support/unreadctl.h"
#include "unread/store.h"

#include <QDir>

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
        return (recorded.expired ? "expired " : recorded.isNew ? "new " : "repeat ") + std::to_string(recorded.count);
    }

    std::string answerTo(const std::string& verb, const std::vector<std::string>& words) {
        if (verb == "open" || verb == "close") {
            store_.reset();
            lead_ = Millis(0);
            if (verb == "open") {
                store_ = std::make_unique<Store>(withServerSettings(loadFleetFile(words.at(0))).config,
                                                 [this] { return systemTime() + lead_.load(); });
            }
            return "ok";
        }
        if (verb == "lead") {
            lead_ = Millis(std::stoll(words.at(0)));
            return "ok";
        }
        if (verb == "record") {
            return textOf(store_->record(words.at(0), words.at(1), words.at(2)));
        }
        if (verb == "contains") {
            return store_->contains(words.at(0), words.at(1), words.at(2)) ? "yes" : "no";
        }
        if (verb == "retract") {
            const Retracted retracted = store_->retract(words.at(0), words.at(1), words.at(2));
            return (retracted.removed ? "removed " : "absent ") + std::to_string(retracted.count);
        }
        if (verb == "read") {
            return std::to_string(words.size() == 1 ? store_->markRead(words[0])
                                                    : store_->markRead(words[0], words[1]));
        }
        return verb == "count"    ? std::to_string(store_->count(words.at(0), words.at(1)))
               : verb == "badge"  ? store_->badge(std::stoll(words.at(0)))
               : verb == "counts" ? counts(words.at(0))
                                  : many(words);
    }

    std::string counts(const std::string& user) {
        std::string text;
        for (const auto& [type, count] : store_->counts(user)) {
            text += (text.empty() ? "" : " ") + QByteArray::fromStdString(type).toPercentEncoding().toStdString() +
                    "=" + std::to_string(count);
        }
        return text.empty() ? "none" : text;
    }

    std::string many(const std::vector<std::string>& words) {
        std::vector<Message> messages;
        for (std::size_t i = 0; i < words.size(); i += 4) {
            const Millis age(std::stoll(words.at(i + 3)));
            messages.push_back({words[i], words[i + 1], words[i + 2],
                                age == Millis(0) ? std::nullopt : std::optional(systemTime() - age)});
        }
        std::string text;
        for (const auto& result : store_->record(messages)) {
            text += (text.empty() ? "" : ", ") + (result.ok() ? textOf(result.value()) : kindWord(result.error()));
        }
        return text;
    }

    std::atomic<Millis> lead_{Millis(0)};
    std::unique_ptr<Store> store_;
};

class ProcessDriver : public ClientDriver {
public:
    explicit ProcessDriver(ClientKind kind) {
        QStringList command = commandFor(kind);
        if (kind == ClientKind::Python || kind == ClientKind::Asyncio) {
            command << UNREAD_SOURCE_DIR "/tests/support/drivers/driver.py"
                    << (kind == ClientKind::Python ? "blocking" : "asyncio");
        } else {
            command
                << QString("org.unreadconsole.client.%1Driver").arg(kind == ClientKind::Jedis ? "Jedis" : "Lettuce");
        }
        process_.start(command.front(), command.mid(1));
    }
    ProcessDriver(const ProcessDriver&) = delete;
    ProcessDriver& operator=(const ProcessDriver&) = delete;
    ~ProcessDriver() override {
        process_.kill();
        process_.waitForFinished();
    }

    std::string ask(const std::string& request) override {
        process_.write(QByteArray::fromStdString(request + "\n"));
        while (!process_.canReadLine()) {
            if (!process_.waitForReadyRead(120'000)) {
                throw Error(ErrorKind::Internal, "no answer to " + request.substr(0, 80) + "; ./dev test builds the " +
                                                     "clients. " + process_.readAllStandardError().toStdString());
            }
        }
        return process_.readLine().trimmed().toStdString();
    }

private:
    QProcess process_;
};

} // namespace

QStringList commandFor(ClientKind kind) {
    const QString built = qEnvironmentVariable("UNREAD_CLIENTS", UNREAD_SOURCE_DIR "/build/clients");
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
    return {"java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", classPath.join(':')};
}

std::unique_ptr<ClientDriver> ClientDriver::start(ClientKind kind) {
    if (kind == ClientKind::Cpp) {
        return std::make_unique<StoreDriver>();
    }
    return std::make_unique<ProcessDriver>(kind);
}

std::string ClientDriver::open(const FleetSpec& spec) {
    return openText(formatFleetFile(spec));
}

std::string ClientDriver::openText(std::string_view fleetFile) {
    return ask("open " + scratchFile(fleetFile, "client.toml").toUtf8().toPercentEncoding().toStdString());
}

} // namespace unread::test
