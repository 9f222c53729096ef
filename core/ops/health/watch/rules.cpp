#include "ops/health/watch/rules.h"

#include "fleetfile/duration.h"
#include "ops/fleet/fleet.h"
#include "ops/support/format.h"
#include "ops/support/paths.h"
#include "words/common.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTime>
#include <QUrl>

namespace unread::ops {
namespace {

using namespace std::chrono_literals;

constexpr qint64 longestRulesFile = 1 << 20;

// Each kind of value, to and from JSON. Shares are written as percentages.

QJsonValue written(bool value) {
    return value;
}
QJsonValue written(std::int64_t value) {
    return qint64{value};
}
QJsonValue written(double share) {
    return std::round(share * 10'000) / 100;
}
QJsonValue written(const std::string& text) {
    return QString::fromStdString(text);
}
QJsonValue written(Millis span) {
    return written(formatDuration(span));
}
QJsonValue written(std::chrono::minutes time) {
    return written(formatTimeOfDay(time));
}
QJsonValue written(WebhookFormat format) {
    return written(std::string(webhookFormatNames(format)));
}
QJsonValue written(SavedDatabase::PasswordFrom source) {
    return written(std::string(passwordFromNames(source)));
}
QJsonValue written(const std::vector<std::string>& names) {
    QJsonArray array;
    for (const std::string& name : names) {
        array.append(displayText(name));
    }
    return array;
}
template <class Value>
QJsonValue written(const std::optional<Value>& value) {
    return value ? written(*value) : QJsonValue();
}

void readValue(const QJsonValue& json, bool& value) {
    requireInput(json.isBool(), WORDING("ruleNeedsFlag", "must be true or false"));
    value = json.toBool();
}
void readValue(const QJsonValue& json, std::int64_t& value) {
    value = json.toInteger(-1);
    requireInput(value >= 0, WORDING("ruleNeedsInteger", "must be a whole number"));
}
void readValue(const QJsonValue& json, double& share) {
    requireInput(json.isDouble(), WORDING("ruleNeedsPercentage", "must be a percentage as a bare number, such as 80"));
    share = json.toDouble() / 100;
}
void readValue(const QJsonValue& json, std::string& text) {
    requireInput(json.isString(), WORDING("ruleNeedsText", "must be text in quotes"));
    text = trimmed(json.toString().toStdString());
}
void readValue(const QJsonValue& json, Millis& span) {
    requireInput(json.isString(), WORDING("ruleNeedsDuration", "must be a duration in quotes, such as \"30s\""));
    span = parseDuration(json.toString().toStdString());
}
void readValue(const QJsonValue& json, std::chrono::minutes& time) {
    time = parseTimeOfDay(json.toString().toStdString());
}
void readValue(const QJsonValue& json, WebhookFormat& format) {
    format = webhookFormatNames.parse(json.toString().toStdString());
}
void readValue(const QJsonValue& json, SavedDatabase::PasswordFrom& source) {
    source = passwordFromNames.parse(json.toString().toStdString());
}
void readValue(const QJsonValue& json, std::vector<std::string>& names) {
    requireInput(json.isArray(), WORDING("ruleNeedsNames", "must be a list of names"));
    for (const QJsonValue name : json.toArray()) {
        readValue(name, names.emplace_back());
        names.back() = fromPrintable(names.back());
    }
}
template <class Value>
void readValue(const QJsonValue& json, std::optional<Value>& value) {
    value.reset();
    if (!json.isNull()) {
        readValue(json, value.emplace());
    }
}

/// The one list of the file's settings.
template <class Rules, class Visit>
void eachSetting(Rules& rules, const Visit& visit) {
    visit("memory_warning_percent", rules.thresholds.memoryWarning);
    visit("memory_critical_percent", rules.thresholds.memoryCritical);
    visit("full_warning", rules.thresholds.fullWarning);
    visit("full_critical", rules.thresholds.fullCritical);
    visit("evictions_per_minute", rules.thresholds.evictionsPerMinute);
    visit("latency_percent", rules.thresholds.latencyShare);
    visit("raise_after", rules.thresholds.raiseAfter);
    visit("clear_after", rules.thresholds.clearAfter);
    visit("writer_errors_percent", rules.thresholds.writerErrors);
    visit("wrong_badges_percent", rules.thresholds.wrongBadges);
    visit("database", rules.database.url);
    visit("database_query", rules.database.query);
    visit("database_password_from", rules.database.passwordFrom);
    visit("database_password_env", rules.database.passwordVariable);
    visit("audit_every", rules.database.auditEvery);
    visit("audit_sample", rules.database.auditSample);
    visit("webhook", rules.webhook);
    visit("webhook_format", rules.webhookFormat);
    visit("webhook_secret", rules.webhookSecret);
    visit("cleanup", rules.cleanup.enabled);
    visit("cleanup_at_percent", rules.cleanup.watermark);
    visit("cleanup_at_time", rules.cleanup.timeOfDay);
    visit("cleanup_cool_down", rules.cleanup.coolDown);
    visit("cleanup_below_percent", rules.cleanup.below);
    visit("cleanup_idle", rules.cleanup.minIdle);
    visit("cleanup_types", rules.cleanup.types);
    visit("cleanup_repair", rules.cleanup.repair);
}

WatchRules parseRules(const QByteArray& text) {
    QJsonParseError failure{};
    const QJsonDocument document = QJsonDocument::fromJson(text, &failure);
    requireInput(!document.isNull(),
                 WORDING("rulesUnreadable",
                         "line %1 cannot be read (%2); the file must be one JSON object, in UTF-8, without comments")(
                     text.left(failure.offset).count('\n') + 1, failure.errorString().toStdString()));
    requireInput(document.isObject(), WORDING("rulesNotAnObject", "it must hold one JSON object"));
    QJsonObject json = document.object();
    const qint64 version = json.contains("version") ? json.take("version").toInteger() : WatchRules::formatVersion;
    requireInput(version >= 1, WORDING("badRulesVersion", "version must be a whole number"));
    requireInput(version <= WatchRules::formatVersion,
                 WORDING("laterRules", "it is in format %1, from a later release")(version));
    WatchRules rules;
    eachSetting(rules, [&](const char* key, auto& value) {
        try {
            if (json.contains(key)) {
                readValue(json.take(key), value);
            }
        } catch (const Error& error) {
            throw Error(ErrorKind::InvalidInput, words::at(key, error.phrase()));
        }
    });
    requireInput(json.isEmpty(),
                 WORDING("unknownRule", "unknown setting %1")(inQuotes(json.keys().value(0).toStdString())));
    rules.validate();
    return rules;
}

} // namespace

JobSpec CleanupRule::job(std::string reason) const {
    return {.kind = JobKind::Cleanup,
            .selection = {.types = types, .minIdle = minIdle},
            .below = below,
            .repair = repair,
            .reason = std::move(reason)};
}

void CleanupRule::requireTypesOf(const Settings& settings) const {
    if (!enabled) {
        return;
    }
    try {
        std::ranges::for_each(types, [&](const std::string& type) { settings.validateKnownType(type); });
    } catch (const Error& error) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("ruleCannotRun", "the cleanup rule cannot run: %1")(error.phrase()));
    }
}

bool SavedDatabase::lacksPassword(const Fleet& fleet) const {
    return passwordFrom && passwordVariable.empty() && !qEnvironmentVariableIsSet(databasePasswordVariable) &&
           !fleet.databasePassword(url);
}

DatabaseSpec SavedDatabase::login(const Fleet& fleet) const {
    requireInput(!lacksPassword(fleet),
                 WORDING("databasePasswordMissing",
                         "the database's password has not been given; enter it, or set %1")(databasePasswordVariable));
    const std::string variable = passwordVariable.empty() ? databasePasswordVariable : passwordVariable;
    requireInput(passwordVariable.empty() || qEnvironmentVariableIsSet(variable.c_str()),
                 WORDING("databaseVariableUnset",
                         "the variable %1, with the database's password, is not set")(printable(variable)));
    return {url, query, fleet.databasePassword(url).value_or(qgetenv(variable.c_str()).toStdString())};
}

void WatchRules::validate() const {
    const auto requireShare = [](double share, const Phrase& what) {
        requireInput(share >= 0.01 && share <= 1,
                     WORDING("percentOutOfRange", "%1 must be from 1 to 100 percent")(what));
    };
    const auto requireSpan = [](Millis span, Millis least, Millis most, const Phrase& what) {
        requireInput(span >= least && span <= most,
                     words::outOfRange(what, formatDuration(least), formatDuration(most)));
    };
    requireShare(thresholds.memoryWarning, WORDING("memoryWarningRule", "the memory warning"));
    requireShare(thresholds.memoryCritical, WORDING("memoryCriticalRule", "the critical memory mark"));
    requireInput(thresholds.memoryWarning <= thresholds.memoryCritical,
                 WORDING("memoryMarksCrossed", "the memory warning must not be above the critical mark"));
    requireSpan(thresholds.fullWarning, 1s, 90 * 24h, WORDING("fullWarningRule", "the time-to-full warning"));
    requireInput(thresholds.fullCritical <= thresholds.fullWarning,
                 WORDING("fullMarksCrossed", "the critical time to full must not be longer than the warning"));
    requireInput(thresholds.evictionsPerMinute >= 1,
                 WORDING("evictionsTooFew", "evictions a minute must be 1 or more"));
    requireShare(thresholds.latencyShare, WORDING("latencyRule", "the latency mark"));
    requireSpan(thresholds.raiseAfter, 0s, 1h, WORDING("raiseAfterRule", "the wait before raising"));
    requireSpan(thresholds.clearAfter, 0s, 24h, WORDING("clearAfterRule", "the wait before clearing"));
    requireInput(std::min(thresholds.writerErrors, thresholds.wrongBadges) >= 0.0001 &&
                     std::max(thresholds.writerErrors, thresholds.wrongBadges) <= 1,
                 WORDING("serviceMarksOutOfRange",
                         "the shares of failed calls and of wrong badges must be from 0.01 to 100 percent"));
    if (!database.url.empty()) {
        DatabaseSpec{database.url, database.query}.validate();
    }
    requireSpan(database.auditEvery, 5s, 24h, WORDING("auditEveryRule", "the time between audits"));
    requireInput(database.auditSample >= 10 && database.auditSample <= 10'000,
                 words::outOfRange(WORDING("auditSampleRule", "the audit's sample"), 10, formatCount(10'000)));

    const QUrl url(QString::fromStdString(webhook), QUrl::StrictMode);
    requireInput(webhook.empty() ||
                     (url.isValid() && !url.host().isEmpty() && (url.scheme() == "http" || url.scheme() == "https")),
                 WORDING("badWebhook", "the webhook must be a URL that starts with http:// or https://"));

    requireShare(cleanup.below, WORDING("cleanupTargetRule", "the cleanup's target"));
    requireShare(cleanup.watermark.value_or(1), WORDING("watermarkRule", "the cleanup's watermark"));
    requireInput(!cleanup.watermark || cleanup.below < *cleanup.watermark,
                 WORDING("cleanupMarksCrossed", "the cleanup's target must be under its watermark"));
    requireInput(!cleanup.enabled || cleanup.watermark || cleanup.timeOfDay,
                 WORDING("ruleNeedsTrigger", "the cleanup rule needs a watermark or a time of day"));
    requireSpan(cleanup.coolDown, 1min, 30 * 24h, WORDING("coolDownRule", "the cleanup's cool-down"));
    cleanup.job("").selection.validate();
}

QString rulesPath(const FleetSpec& fleet) {
    return configFolder() + "/rules/" + QString::fromStdString(fleet.storageKey()) + ".json";
}

WatchRules loadRules(const QString& path) {
    QFile file(path);
    if (!file.exists()) {
        return {};
    }
    try {
        const bool opened = file.open(QIODevice::ReadOnly);
        requireInput(opened, Phrase::verbatim(file.errorString().toStdString()));
        const QByteArray text = file.read(longestRulesFile + 1);
        requireInput(text.size() <= longestRulesFile, WORDING("rulesTooBig", "it is larger than 1 MiB"));
        return parseRules(text);
    } catch (const Error& error) {
        throw Error(ErrorKind::InvalidInput,
                    WORDING("cannotUseRules", "cannot use the rules in %1: %2")(path.toStdString(), error.phrase()));
    }
}

std::string formatRules(const WatchRules& rules) {
    QJsonObject json{{"version", WatchRules::formatVersion}};
    eachSetting(rules, [&](const char* key, const auto& value) { json[key] = written(value); });
    return QJsonDocument(json).toJson().toStdString();
}

void saveRules(const QString& path, const WatchRules& rules) {
    rules.validate();
    (void)loadRules(path); // What cannot be read must not be lost.
    writeFileAtomically(path, formatRules(rules), Readers::Owner);
}

std::chrono::minutes parseTimeOfDay(std::string_view text) {
    const QTime time = QTime::fromString(QString::fromStdString(std::string(trimmed(text))), "H:mm");
    requireInput(
        time.isValid(),
        WORDING("badTimeOfDay", "%1 is not a time of day; write it for a 24-hour clock, as in 03:30")(inQuotes(text)));
    return std::chrono::minutes(time.hour() * 60 + time.minute());
}

std::string formatTimeOfDay(std::chrono::minutes time) {
    return QTime::fromMSecsSinceStartOfDay(static_cast<int>(Millis(time).count())).toString("HH:mm").toStdString();
}

} // namespace unread::ops
