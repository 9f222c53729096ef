#pragma once

#include "fleetfile/duration.h"

#include <toml++/toml.h>

#include <filesystem>
#include <functional>

namespace unread {

/// One table of a fleet file, read key by key. Every error names the file and the line.
class Section {
public:
    /// Parses TOML. The error gives the cause but none of the text, which may hold a password.
    [[nodiscard]] static toml::table parse(std::string_view text, const std::filesystem::path& file);

    Section(const toml::table& table, const std::filesystem::path& file, std::string name = {})
        : table_(table), file_(file), name_(std::move(name)) {}

    /// Refuses any other key. `homeOf` gives the table in which a stray key belongs, if there is one.
    void allowOnly(const std::vector<std::string_view>& keys,
                   const std::function<std::optional<std::string>(std::string_view)>& homeOf) const;

    [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }
    [[nodiscard]] std::optional<Section> section(std::string_view key) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
    [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
    [[nodiscard]] std::optional<int> integer(std::string_view key) const;
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    [[nodiscard]] std::optional<Millis> duration(std::string_view key) const;
    /// Absolute. `~/` is the home folder, and a relative path starts from the file's folder. Empty if absent.
    [[nodiscard]] std::string path(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
    [[nodiscard]] std::vector<int> integers(std::string_view key) const;

    template <class Enum, std::size_t Size>
    [[nodiscard]] std::optional<Enum> choice(std::string_view key, const EnumNames<Enum, Size>& names) const {
        const auto word = text(key);
        return word ? std::optional(at(key, [&] { return names.parse(*word); })) : std::nullopt;
    }

    /// Runs `work`, and gives its Error the line of `key`, or of that element of it.
    template <class Work>
    auto at(std::string_view key, const Work& work, std::optional<std::size_t> element = {}) const {
        try {
            return work();
        } catch (const Error& error) {
            fail(key, error.phrase(), element);
        }
    }

    /// Throws InvalidInput for the line of `key`, or without one, of the table.
    [[noreturn]] void fail(std::string_view key, const Phrase& cause, std::optional<std::size_t> element = {}) const;
    [[noreturn]] void fail(std::string_view key, const std::string& cause,
                           std::optional<std::size_t> element = {}) const {
        fail(key, Phrase::verbatim(cause), element);
    }

private:
    template <class Value>
    [[nodiscard]] std::optional<Value> valueOf(std::string_view key, const Phrase& complaint) const;
    template <class Value>
    [[nodiscard]] std::vector<Value> listOf(std::string_view key, const Phrase& complaint) const;

    const toml::table& table_;
    const std::filesystem::path& file_;
    std::string name_;
};

} // namespace unread
