#include "fleetfile/duration.h"
#include "fuzz/module_host.h"
#include "redis/info.h"
#include "redis/reply.h"
#include "unread/schemes/key_layout.h"
#include "unread/schemes/user_key.h"

#include <cstdlib>

// Each parser must either throw an Error or give something that reads back. An input's first byte picks the parser.
namespace unread::fuzz {
namespace {

/// For what must work once the input has been accepted.
template <class Check>
void require(const Check& check) {
    if (const auto held = attempt(check); !held.ok() || !held.value()) {
        std::abort();
    }
}

void readInfo(std::string_view bytes) {
    const redis::Info info(bytes);
    (void)std::tuple(info.product(), info.mode(), info.isAtLeast(7, 2), info.keyCount(0));
    require([&] { return info.usedBytes().value_or(0) >= 0 && info.maxBytes().value_or(1) > 0; });
}

void readUrl(std::string_view bytes) {
    redis::Endpoint endpoint = redis::parseUrl(bytes);
    endpoint.credentials.password.clear();
    require([&] { return redis::parseUrl(endpoint.url()) == endpoint; });
}

/// A template, a key, a user and a type, with line breaks between.
void readKeyTemplate(std::string_view bytes) {
    auto parts = split(bytes, '\n');
    parts.resize(4);
    const KeyTemplate pattern(parts[0]);
    if (const auto match = pattern.match(parts[1])) {
        require([&] { return pattern.expand(match->user, match->type) == parts[1]; });
    }
    validateUser(parts[2]);
    validateType(parts[3]);
    const KeyLayout ours;
    for (const KeyKind kind : {KeyKind::Set, KeyKind::Filter, KeyKind::Counter}) {
        const ParsedKey named{kind, std::string(parts[2]), std::string(parts[3])};
        require([&] { return ours.parse(ours.key(kind, named.user, named.type)) == named; });
    }
}

void readPacked(std::string_view bytes) {
    for (const PackedEntry& entry : decodePacked(bytes, Timestamp(std::chrono::days(20'000)))) {
        require(
            [&] { return entry.ttl > Millis(0) && entry.ids + entry.carried > 0 && entry.storedBytes < bytes.size(); });
    }
}

/// One field of a user's hash.
void readField(std::string_view bytes) {
    const Timestamp now(std::chrono::days(20'000));
    for (const Entry& entry : entriesOfHash(std::array{std::string("trade"), std::string(bytes)}, now)) {
        require([&] { return !entry.timed || (entry.timed->count() >= 0 && entry.timed->ends() > now); });
    }
}

void readFilter(std::string_view bytes) {
    const double fill = BloomFilter::decode(std::string(bytes), {}).fillRatio();
    require([&] { return fill >= 0 && fill <= 1; });
}

void readReplies(std::string_view bytes) {
    redis::ReplyParser parser;
    for (const auto half : {bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2)}) {
        parser.feed(half);
        while (parser.next()) {
        }
    }
}

void readText(std::string_view bytes) {
    require([&] { return fromPrintable(printable(bytes)) == bytes; });
    const Millis duration = parseDuration(bytes);
    require([&] { return parseDuration(formatDuration(duration)) == duration; });
}

} // namespace
} // namespace unread::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace unread::fuzz;
    constexpr std::array parsers{readInfo,    readUrl,  readKeyTemplate, readPacked, readFilter,
                                 readReplies, readText, readField,       driveModule};
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    if (!input.empty()) {
        (void)unread::attempt([&] { return parsers.at((data[0] & 15U) % parsers.size())(input.substr(1)), true; });
    }
    return 0;
}
