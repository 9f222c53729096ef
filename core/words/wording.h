#pragma once

#include "words/phrase.h"

#include <algorithm>

// A text of the product, with its code and its English. Calling it with its arguments gives a Phrase. The journal and
// the translations know a phrase by its code, so one whose arguments change needs a new code.
#define WORDING(code, pattern) (::unread::words::Wording<::unread::words::argumentsIn(pattern)>{code, pattern})
#define PLURAL(code, one, many) (::unread::words::Plural<::unread::words::argumentsIn(many)>{code, one, many})

namespace unread::words {

[[nodiscard]] constexpr int argumentsIn(std::string_view pattern) {
    int highest = 0;
    for (std::size_t at = 1; at < pattern.size(); ++at) {
        highest = pattern[at - 1] == '%' && pattern[at] <= '9' ? std::max(highest, pattern[at] - '0') : highest;
    }
    return highest;
}

/// An argument is another phrase, a whole number, or text.
template <class Value>
[[nodiscard]] Phrase argument(const Value& value) {
    if constexpr (std::is_convertible_v<Value, Phrase>) {
        return value;
    } else if constexpr (std::is_integral_v<Value>) {
        return Phrase::verbatim(std::to_string(value));
    } else {
        return Phrase::verbatim(std::string(value));
    }
}

template <int Arguments>
struct Wording {
    const char* code;
    const char* pattern;

    template <class... Values>
    [[nodiscard]] Phrase operator()(const Values&... values) const {
        static_assert(sizeof...(values) == Arguments);
        return {code, pattern, {argument(values)...}};
    }
    operator Phrase() const { return (*this)(); }
};

/// It takes its count before its arguments.
template <int Arguments>
struct Plural {
    const char* code;
    const char* one;
    const char* many;

    template <class... Values>
    [[nodiscard]] Phrase operator()(std::int64_t count, const Values&... values) const {
        static_assert(sizeof...(values) == Arguments);
        return {code, count == 1 ? one : many, {argument(values)...}, count};
    }
};

/// The items one after another, each joined to those before it by `joint`, or the last by `lastJoint`.
template <class Range>
[[nodiscard]] Phrase joined(const Range& items, const Wording<2>& joint, const Wording<2>* lastJoint = nullptr) {
    Phrase whole;
    std::size_t position = 0;
    for (const auto& item : items) {
        const bool last = ++position == std::size(items) && lastJoint != nullptr;
        whole = position == 1 ? argument(item) : (last ? *lastJoint : joint)(whole, item);
    }
    return whole;
}

} // namespace unread::words
