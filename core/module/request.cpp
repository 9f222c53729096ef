#include "module/request.h"

#include "redis/text.h"
#include "unread/schemes/big_endian.h"

#include <algorithm>

namespace unread::module {

using namespace std::string_view_literals;

std::size_t Request::keyCountIn(std::span<String* const> words) {
    const auto count = words.size() > firstKey ? parseNumber<std::size_t>(Word(words[1]).text()) : std::nullopt;
    return count && *count <= words.size() - firstKey ? *count : 0;
}

std::optional<Request> Request::parse(const Server& server, std::span<String* const> words, std::size_t width) {
    const std::size_t keys = keyCountIn(words);
    if (keys == 0 || keys % keysPerList != 0 || words.size() != firstKey + keys + 1 + keys / keysPerList * width) {
        return std::nullopt;
    }
    const std::string_view settings = Word(words[firstKey + keys]).text();
    constexpr std::size_t numberBytes = 29;
    const std::string_view names = settings.substr(std::min(numberBytes, settings.size()));
    if (!settings.starts_with('\1') || !names.starts_with("sbcpn\0timed\0"sv) || !names.ends_with('\0') ||
        std::ranges::count(names, '\0') != 4 || settings[9] != 0) {
        return std::nullopt;
    }
    const Rules rules{Server::now(), Millis(bigEndian(settings.substr(10, 7))),
                      static_cast<std::size_t>(bigEndian(settings.substr(17, 4)))};
    if (rules.retention < Millis(1) || rules.retention > longestRetention || rules.cap < 2 || rules.cap > 1000) {
        return std::nullopt;
    }
    return Request{server, rules, words.subspan(firstKey, keys), words.subspan(firstKey + keys + 1)};
}

bool Request::readTime(std::string_view text, std::optional<Timestamp>& time) const {
    const auto millis = parseNumber<std::int64_t>(text);
    time = millis ? std::optional(Timestamp(Millis(*millis))) : std::nullopt;
    return text.empty() || (time >= Timestamp() && time <= rules.now + furthestAhead);
}

} // namespace unread::module
