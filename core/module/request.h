#pragma once

#include "module/server.h"
#include "module/timed_events.h"

namespace unread::module {

/// One list's keys and arguments.
class ListWords {
public:
    ListWords(const Server& server, std::span<String* const> keys, std::span<String* const> arguments)
        : server_(server), keys_(keys), arguments_(arguments) {}

    [[nodiscard]] Word userKey() const { return Word(keys_[3]); }
    [[nodiscard]] Word type() const { return Word(arguments_[0]); }
    [[nodiscard]] std::string_view argument(std::size_t index) const { return Word(arguments_[index]).text(); }

    /// Whether it has a set, a filter or a counter.
    [[nodiscard]] bool hasOwnKeys() const {
        return server_.has(Word(keys_[0])) || server_.has(Word(keys_[1])) || server_.has(Word(keys_[2]));
    }
    [[nodiscard]] bool isPinned() const { return server_.has(Word(keys_[4])); }

private:
    const Server& server_;
    std::span<String* const> keys_;
    std::span<String* const> arguments_;
};

/// A command's words. They are those of EVALSHA after the digest, with the settings in one argument, as
/// `lua/lib/arguments.lua` has them.
class Request {
public:
    static constexpr std::size_t firstKey = 2;
    static constexpr std::size_t keysPerList = 5;

    /// The number of keys, or 0 if the words do not have that many.
    [[nodiscard]] static std::size_t keyCountIn(std::span<String* const> words);
    /// Each list has `width` arguments. Empty unless it is a first try, for whole lists, under the default `timed`.
    [[nodiscard]] static std::optional<Request> parse(const Server& server, std::span<String* const> words,
                                                      std::size_t width);

    [[nodiscard]] std::size_t size() const { return keys.size() / keysPerList; }
    [[nodiscard]] ListWords operator[](std::size_t index) const {
        const std::size_t width = arguments.size() / size();
        return {server, keys.subspan(index * keysPerList, keysPerList), arguments.subspan(index * width, width)};
    }

    /// Reads an event's time, or "" for none. Gives false for one that the scripts must judge.
    [[nodiscard]] bool readTime(std::string_view text, std::optional<Timestamp>& time) const;

    const Server& server;
    Rules rules;
    std::span<String* const> keys;
    std::span<String* const> arguments;
};

} // namespace unread::module
