#include "cli/frame/arguments.h"

#include "fleetfile/duration.h"

#include <QFile>

#include <cmath>

namespace unread::cli {
namespace {

struct TypedShare {
    double value = 0;
    bool hasPercentSign = false;
};

std::optional<TypedShare> parseShare(std::string_view text) {
    text = trimmed(text);
    const bool sign = text.ends_with('%');
    const auto value = parseNumber<double>(trimmed(text.substr(0, text.size() - (sign ? 1 : 0))));
    return value && *value >= 0 && *value <= 100 ? std::optional(TypedShare{*value, sign}) : std::nullopt;
}

} // namespace

std::vector<std::string> Arguments::texts(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::string Arguments::text(std::string_view name) const {
    return has(name) ? texts(name).back() : "";
}

std::vector<std::string> Arguments::allBytes(std::string_view name) const {
    auto values = texts(name);
    if (has("--escaped")) {
        std::ranges::transform(values, values.begin(), fromPrintable);
    }
    return values;
}

std::string Arguments::bytes(std::string_view name) const {
    return has(name) ? allBytes(name).back() : "";
}

QString Arguments::path(std::string_view name) const {
    if (text(name).empty()) {
        throw Error(ErrorKind::InvalidInput, std::string(name) + " needs the name of a file");
    }
    return QFile::decodeName(text(name).c_str());
}

Error Arguments::badValue(std::string_view name, const std::string& expected) const {
    return {ErrorKind::InvalidInput, std::string(name) + " must be " + expected + ", not " + inQuotes(text(name))};
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t least, std::int64_t most) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const auto value = parseNumber<std::int64_t>(trimmed(text(name)));
    if (!value || *value < least || *value > most) {
        throw badValue(name, "a whole number from " + std::to_string(least) +
                                 (most == INT64_MAX ? " up" : " to " + std::to_string(most)) + ", in plain digits");
    }
    return value;
}

std::optional<double> Arguments::number(std::string_view name) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const auto value = parseNumber<double>(trimmed(text(name)));
    if (!value || !std::isfinite(*value)) {
        throw badValue(name, "a number such as 2.5");
    }
    return value;
}

std::optional<double> Arguments::ratio(std::string_view name) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const auto share = parseShare(text(name));
    if (!share || (!share->hasPercentSign && share->value > 1)) {
        throw badValue(name, "a ratio from 0 to 1, such as 0.6 or 60%");
    }
    return share->hasPercentSign ? share->value / 100 : share->value;
}

std::optional<double> Arguments::percentage(std::string_view name) const {
    if (!has(name)) {
        return std::nullopt;
    }
    // Whoever types 0.8 most likely means 80%, and taking it for 0.8% would do far more than they asked.
    const auto share = parseShare(text(name));
    if (!share || (!share->hasPercentSign && share->value < 1)) {
        throw badValue(name, "a percentage from 1 to 100, such as 80");
    }
    return share->value / 100;
}

std::optional<Millis> Arguments::duration(std::string_view name) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const auto value = attempt([&] { return parseDuration(text(name)); });
    if (!value.ok()) {
        throw Error(ErrorKind::InvalidInput, std::string(name) + ": " + value.error().what());
    }
    return value.value();
}

} // namespace unread::cli
