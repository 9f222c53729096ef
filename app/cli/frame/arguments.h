#pragma once

#include "redis/options.h"

#include <QString>

#include <map>

namespace unread::cli {

/// What was typed for a command's parameters and the global ones, by name: "USER", "--top".
/// The typed readers give nothing for a parameter that was left out, and throw InvalidInput for a bad value.
class Arguments {
public:
    void add(const std::string& name, std::string value) { values_[name].push_back(std::move(value)); }

    [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
    /// The last value, or an empty one.
    [[nodiscard]] std::string text(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
    /// For users, ids, keys and members: likewise, but with `--escaped`, `\xNN` stands for a byte.
    [[nodiscard]] std::string bytes(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> allBytes(std::string_view name) const;
    [[nodiscard]] QString path(std::string_view name) const;

    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least = 0,
                                                      std::int64_t most = INT64_MAX) const;
    /// A finite number.
    [[nodiscard]] std::optional<double> number(std::string_view name) const;
    /// "0.5" or "50%" gives 0.5.
    [[nodiscard]] std::optional<double> ratio(std::string_view name) const;
    /// "80" or "80%" gives 0.8.
    [[nodiscard]] std::optional<double> percentage(std::string_view name) const;
    [[nodiscard]] std::optional<Millis> duration(std::string_view name) const;

private:
    [[nodiscard]] Error badValue(std::string_view name, const std::string& expected) const;

    std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

} // namespace unread::cli
