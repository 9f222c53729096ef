#include "fuzz/module_host.h"
#include "unread/schemes/big_endian.h"

#include <array>

namespace unread::fuzz {
namespace {

using namespace std::chrono_literals;

/// Gives choices from an input's bytes, and zeros once they have run out.
class Choices {
public:
    explicit Choices(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool any() const { return !rest_.empty(); }
    std::string bytes(std::size_t most) {
        const std::string_view taken = rest_.substr(0, most);
        rest_.remove_prefix(taken.size());
        return std::string(taken);
    }
    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(bigEndian(bytes(1))) % limit; }
    template <class Item>
    Item among(std::initializer_list<Item> items) {
        return std::data(items)[below(items.size())];
    }

    std::string user() { return among({"a", "b"}); }
    std::string type() { return among({"trade", "chat", "", "x"}); }
    Millis span() { return among<Millis>({1ms, 1s, 1h, 24h}) * below(256); }

private:
    std::string_view rest_;
};

std::string joinedSettings(Choices& choose) {
    std::string settings = '\1' + std::string(8, '\0');
    putNumber(settings, choose.among<Millis>({168h, 2400h, 1ms, 10s, Millis(1LL << 38)}).count(), 8);
    putNumber(settings, choose.among({3, 2, 100, 1000}), 4);
    using namespace std::string_literals;
    return settings + std::string(8, '\0') + "sbcpn\0timed\0\0\0"s;
}

std::vector<std::string> soundCall(Choices& choose, Timestamp now) {
    const std::size_t command = choose.below(5);
    const std::size_t lists = 1 + choose.below(3);
    std::vector<std::string> words{
        std::array{"ur.record", "ur.retract", "ur.read", "ur.count", "ur.counts"}.at(command),
        std::to_string(5 * lists)};
    std::vector<std::string> arguments{joinedSettings(choose)};
    for (std::size_t i = 0; i < lists; ++i) {
        const std::string user = choose.user();
        words.insert(words.end(), {"set " + user, "filter " + user, "counter " + user, "user " + user, "pin " + user});
        arguments.push_back(choose.type());
        if (command < 2) {
            arguments.push_back(std::to_string(choose.below(12)));
        }
        if (command < 3) {
            arguments.push_back(choose.below(4) == 0 ? "" : std::to_string(unixMillis(now + 6min - choose.span())));
        }
    }
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
}

/// Puts other bytes in the place of a few, or of none.
void damage(std::string& text, Choices& choose) {
    const std::size_t at = choose.below(text.size() + 1);
    const std::size_t length = choose.below(10);
    text.replace(at, length, choose.bytes(choose.below(2) == 0 ? length : choose.below(64)));
}

} // namespace

void driveModule(std::string_view bytes) {
    ModuleHost host;
    for (Choices choose(bytes); choose.any();) {
        const std::size_t step = choose.below(10);
        if (step == 0) {
            host.now += choose.span();
        } else if (step == 1) {
            auto& fields = host.keys["user " + choose.user()].fields;
            damage(fields[choose.type()], choose);
        } else if (step == 2) {
            const std::string kind = choose.among({"pin ", "set ", "filter ", "counter ", "user "});
            host.keys[kind + choose.user()] = {.isHash = false};
        } else {
            std::vector<std::string> words = soundCall(choose, host.now);
            if (step == 3) {
                damage(words[1 + choose.below(words.size() - 1)], choose);
            } else if (step == 4) {
                words.resize(1 + choose.below(words.size() + 2));
            }
            host.call(words);
        }
    }
}

} // namespace unread::fuzz
