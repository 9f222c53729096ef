#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unread {

/// Something that the product says, as a value: a code and its arguments. Copies are cheap.
class Phrase {
public:
    /// Gives the pattern for a code and its count in some language, or nothing to leave it in English.
    using Language = std::function<std::optional<std::string>(const std::string& code, std::int64_t count)>;

    Phrase() = default;
    /// In the English `pattern`, %1 to %9 stand for the arguments and %n for the count.
    Phrase(std::string code, std::string pattern, std::vector<Phrase> arguments = {}, std::int64_t count = 0);
    /// Text that is not ours to word, such as a name, a figure or a server's reply. Its code is empty.
    [[nodiscard]] static Phrase verbatim(std::string text) { return {"", std::move(text)}; }

    [[nodiscard]] bool empty() const { return english().empty(); }
    [[nodiscard]] std::string_view code() const;
    [[nodiscard]] std::span<const Phrase> arguments() const;
    /// The same, with another first argument.
    [[nodiscard]] Phrase about(Phrase subject) const;

    /// The command line and JSON are always in English.
    [[nodiscard]] const std::string& english() const;
    operator std::string_view() const { return english(); }
    [[nodiscard]] std::string in(const Language& language) const;

    /// For a file. fromStored() gives it back, and takes any other text verbatim.
    [[nodiscard]] std::string stored() const;
    [[nodiscard]] static Phrase fromStored(std::string_view text);

    bool operator==(const Phrase& other) const { return english() == other.english(); }
    bool operator==(std::string_view text) const { return english() == text; }

private:
    struct Parts;
    std::shared_ptr<const Parts> parts_;
};

/// "70,000".
[[nodiscard]] std::string withThousands(std::int64_t number);

} // namespace unread
